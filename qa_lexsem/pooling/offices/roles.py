"""One name for all wordings of a role: *premier* is *prime minister*, but *deputy premier* is not."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from qa_lexsem.languages import Language, offices
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words


class Role(NamedTuple):
    noun: str
    rank: str = ""
    """What makes it another role than its noun, as it is written before that: *vice*, *acting*."""
    field: str = ""
    """What makes it one kind of its noun: *finance* of a minister, *artistic* of a director."""

    def name(self, language: Language) -> str:
        if not self.field:
            return self.rank + self.noun
        if self.has_portfolio(language):
            return f"{self.rank}{self.noun} {language.of} {self.field}"
        return f"{self.rank}{self.field} {self.noun}"

    def has_portfolio(self, language: Language) -> bool:
        return bool(self.field) and self.noun in offices.of(language.code).with_portfolio

    def is_sole(self, language: Language) -> bool:
        """Whether one person holds it at a time."""
        if self.rank or self.noun not in offices.of(language.code).with_portfolio:
            return not self.rank and self.noun in offices.of(language.code).sole
        return bool(self.field)

    def is_seat(self, language: Language) -> bool:
        """Whether it is a sole role, or a kind or deputy of one."""
        return self.noun in offices.of(language.code).sole or self.has_portfolio(language)

    def is_for_life(self, language: Language) -> bool:
        return not self.rank and self.noun in offices.of(language.code).for_life

    def is_broad(self, language: Language) -> bool:
        """Whether it stands for several roles, as *monarch* does."""
        return self.noun in offices.of(language.code).broader_roles

    def covers(self, other: Role, language: Language) -> bool:
        """Whether whoever holds the other role holds this one: an artistic director is a director."""
        is_kind = set(words(self.field)) <= set(words(other.field))
        return self.rank == other.rank and is_kind and other.noun in self.wordings(language)

    def wordings(self, language: Language) -> frozenset[str]:
        """The nouns of the claims that may be about it."""
        return _wordings(self.noun, language)


@cache
def _wordings(noun: str, language: Language) -> frozenset[str]:
    vocabulary = offices.of(language.code)
    nouns = {noun, *vocabulary.broader_roles.get(noun, ())}
    return frozenset(nouns.union(*(group for group in vocabulary.same_roles if group[0] in nouns)))


@cache
def _usual_wordings(language: Language) -> dict[str, str]:
    vocabulary = offices.of(language.code)
    groups = (*vocabulary.same_roles, *vocabulary.same_portfolios)
    return {wording: group[0] for group in groups for wording in group}


def role_in(claim: Claim, language: Language) -> Role:
    return role_of(claim.noun, claim.status, claim.before or "", claim.after or "", language)


@lru_cache(1 << 14)
def role_of(noun: str, status: str | None, before: str, after: str, language: Language) -> Role:
    """The role in a noun phrase: its noun, its status, and the words before and after the noun."""
    vocabulary, usual = offices.of(language.code), _usual_wordings(language)
    modifiers = before.lower().split()
    own_status, noun = language.split_status(noun)
    if modifiers and f"{modifiers[-1]} {noun}" in usual.keys() | vocabulary.sole:
        noun = f"{modifiers.pop()} {noun}"
    for modifier, head in language.compound_splits(noun):  # defensieminister
        if head in vocabulary.with_portfolio and _is_field(modifier, language):
            noun, modifiers = head, [*modifiers, modifier]
            break
    noun = usual.get(noun, noun)

    statuses = [own_status, status, *map(language.statuses.get, modifiers[-2:])]
    ranks = [vocabulary.rank_names[each] for each in vocabulary.rank_names if each in statuses]
    ranks += [f"{modifier} " for modifier in modifiers[-1:] if modifier in vocabulary.ranks]
    if noun in vocabulary.with_portfolio:
        field = _portfolio(modifiers, after.lower().split(), language)
    else:
        field = " ".join(modifier for modifier in modifiers[-2:] if modifier in vocabulary.qualifiers)
    return Role(noun, "".join(reversed(ranks)), usual.get(field, field))


def _portfolio(before: Sequence[str], after: Sequence[str], language: Language) -> str:
    """*Finance minister* and *minister of finance for Ghana* are both of finance."""
    if after and after[0] in language.posts | {language.of}:
        named = takewhile(lambda word: word not in language.prepositions, after[1:])
        field = [word for word in named if word not in language.articles]
        if any(_is_field(word, language) for word in field):
            return " ".join(field)
    return " ".join(word for word in before if _is_field(word, language))


def is_portfolio(organisation: str, role: Role, language: Language) -> bool:
    """Whether what stands as a minister's organisation is in fact the portfolio."""
    said = words(organisation)
    return not set(words(role.field)).isdisjoint(said) or any(_is_field(word, language) for word in said)


def _is_field(word: str, language: Language) -> bool:
    return key(word) in _portfolios(language)


@cache
def _portfolios(language: Language) -> frozenset[str]:
    groups = offices.of(language.code).same_portfolios
    return frozenset(map(key, language.portfolios.union(*groups)))


def parse_role(text: str, language: Language) -> Role:
    """A role as someone types it: *former deputy Prime Minister*, *minister of finance*."""
    text = " ".join(text.lower().split())
    known = language.role_phrases | _usual_wordings(language).keys()
    phrase = max(
        (each for each in known if " " in each and f" {text}".endswith(f" {each}")), key=len, default=""
    )
    main, of, complement = (text, "", "") if phrase else text.partition(f" {language.of} ")
    noun = phrase or main.rpartition(" ")[2]
    return role_of(noun, None, main.removesuffix(noun), of + complement, language)
