"""Where a role is held."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import polars as pl

from qa_lexsem.extraction.names import Name
from qa_lexsem.extraction.phrases import Phrase, Phrases
from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import Language
from qa_lexsem.syntax.tokens import GENITIVES, QUOTES
from qa_lexsem.text import key

_CONJUNCTS = 5


class Deed(NamedTuple):
    """A role that a verb gives: who founded something is its founder."""

    person: Name
    role: str
    organisation: str | None
    """None where the sentence leaves it to its context: *it was designed by*."""
    verb: int


def split_role(word: str, language: Language) -> tuple[str, str]:
    """What stands before a hyphen, and the noun: *NAVO* and *secretaris-generaal*."""
    first, _, rest = word.partition("-")
    return (first, rest) if "-" in rest and rest.lower() in language.roles else word.rpartition("-")[::2]


class Roles:
    def __init__(self, references: References, phrases: Phrases) -> None:
        self.references, self.phrases = references, phrases
        self.tokens, self.language, self.name_at = phrases.tokens, phrases.language, phrases.name_at

    def organisation(self, phrase: Phrase, role: str, name: Name) -> tuple[str, str] | tuple[None, None]:
        """The organisation of a role, and how the sentence links them."""
        t, language = self.tokens, self.language
        prefix = split_role(t.form[phrase.noun_start], language)[0]
        is_word = len(prefix) > 2 or prefix.isupper()  # not Co-author
        if (
            is_word
            and prefix != prefix.lower()
            and not role.startswith(prefix.lower())
            and prefix.lower() not in language.vague
        ):
            first, _, rest = prefix.partition("-")
            prefix = rest if first.lower() in language.statuses else prefix
            before = self.name_at.get(phrase.noun_start - 1)  # Tweede Kamer-lid
            if prefix:
                joined = before and before.tag != "PER" and t.relation[before.head] != "appos"
                return (f"{before.text} {prefix}" if before and joined else prefix), "compound"
        if found := self._complement(phrase.noun_end, phrase.end, role):
            return found, "preposition"
        modifiers = range(phrase.noun_start - 1, phrase.start - 2, -1)
        for before in filter(None, map(self.name_at.get, modifiers)):
            owns = t.relation[before.head] == "poss"
            places = ("ORG", "LOC") if role in language.titles or role in language.offices else ("ORG",)
            within = before.start >= phrase.start and before.tag in places and not t.plural[phrase.noun_start]
            if before is not name and (owns or within):
                return before.full, "modifier"
        if name.start == phrase.noun_end and role not in language.kin:
            end = self.phrases.past_complements(name.end, phrase.noun_end - 1)
            if end - 1 in self.name_at and (found := self._complement(name.end, end, role)):
                return found, "preposition"
            if role in language.nobility and (land := name.text.partition(f" {language.of} ")[2]):
                return land, "name"
        if role in language.offices:
            for i in modifiers[:-1]:
                if i + 1 < phrase.noun_start and t.entity[i + 1] == "NORP" and t.opens_entity[i + 1]:
                    break  # a French Protestant minister
                if place := language.places.get(key(t.text(i - 1, i + 1))) or language.places.get(
                    key(t.form[i])
                ):
                    return place, "adjective"
            for genitive in t.form[phrase.start - 1 : phrase.start + 1]:  # Israëls premier
                if genitive.endswith("s") and genitive[:-1] in language.place_names:
                    return genitive[:-1], "modifier"
        if t.lower[phrase.start - 1] in language.possessives and (
            owner := self.references.owner(phrase.start - 1, name)
        ):
            return owner.full, "possessive"
        return None, None

    def _complement(self, start: int, end: int, role: str) -> str | None:
        t, language = self.tokens, self.language
        if start == end or t.form[end - 1].endswith("-") or t.form[end] in GENITIVES:
            return None
        first_end = self.phrases.past_noun_phrase(start + 1)
        name, last = self.name_at.get(first_end - 1), self.name_at.get(end - 1)
        if (
            last
            and last.tag == "ORG"
            and t.lower[first_end] in language.posts
            and role not in language.offices
        ):
            return last.text  # professor of law at Leiden University
        if t.lower[start] != language.of:
            return (
                name.text if name and name.tag in ("ORG", "") and t.lower[start] in language.posts else None
            )
        inner = start + 1 + (t.lower[start + 1] in language.articles and start + 1 not in self.name_at)
        if name:
            word = name.text.lower()
            half_quoted = t.form[name.start - 1] in QUOTES and t.tag[name.end] != "PUNCT"
            goes_on = (
                word in language.name_heads
                or word in language.kinds
                or (t.lower[first_end] == language.of and name.tag != "PER" and end > first_end)
            )
            if half_quoted or goes_on:
                return t.text(inner, end) if end > first_end else None
            return name.text if role in language.nobility else name.full
        if any(i in self.name_at for i in range(inner, end)):
            return t.text(inner, end)
        portfolio = inner == start + 1 and role in language.offices
        national = key(t.form[inner]) in language.places and inner > start + 1
        return t.text(inner, first_end) if portfolio or national else None

    def deeds(self) -> Iterator[Deed]:
        t, language, references = self.tokens, self.language, self.references
        for verb in t.where((pl.col("tag") == "VERB") & pl.col("lemma").is_in(list(language.role_verbs))):
            role = language.role_verbs[t.lemma[verb]]
            agent, target = self._arguments(verb, role)
            persons = filter(None, map(references.referent, self._with_conjuncts(agent)))
            for person, each in product(persons, self._with_conjuncts(target)):
                thing = self._thing(each, role)
                if thing != person.full and (thing or (each == target and role not in language.kin)):
                    yield Deed(person, role, thing, verb)
                    if role in language.kin and (spouse := references.referent(each)):
                        yield Deed(spouse, role, person.full, verb)
        cue = language.leadership.split()
        for first in t.where(pl.col("lower") == cue[0]):
            if t.lower[first : first + len(cue)] == cue:
                led = self.name_at.get(first - 1 - (t.form[first - 1] == ","))
                leader = self.name_at.get(first + len(cue))
                if led and leader and led.tag != "LOC" and t.relation[led.head] != "conj":
                    yield Deed(leader, language.leader, led.full, first)

    def _with_conjuncts(self, token: int) -> list[int]:
        t = self.tokens
        return (
            [token, *(c for c in t.children(token) if t.relation[c] == "conj")][:_CONJUNCTS] if token else []
        )

    def _arguments(self, verb: int, role: str) -> tuple[int, int]:
        """Who did it, and to what."""
        t = self.tokens
        if any(t.lower[child] in self.language.doubt for child in t.children(verb)):
            return 0, 0
        subject = self.references.subject(verb)
        if agent := t.child(verb, ("obl:agent",)):
            if t.relation[verb] != "acl":
                return agent, subject
            noun = t.head[verb]  # in "X is a game made by Y", Y made X
            return agent, (t.child(noun, ("cop",)) and self.references.subject(noun)) or noun
        target = t.child(verb, ("obj",))
        if role in self.language.kin:  # trouwde met
            partners = (
                c
                for c in t.children(verb)
                if t.relation[c] == "obl" and (n := self.references.referent(c)) and n.tag == "PER"
            )
            return subject, target or next(partners, 0)
        return (subject, target) if t.relation[subject] == "nsubj" else (0, 0)

    def _thing(self, target: int, role: str) -> str | None:
        t, language = self.tokens, self.language
        if name := self.references.referent(target) or self.name_at.get(t.child(target, ("appos",))):
            is_person = name.tag == "PER"
            # One may marry or succeed a person, but hardly design one.
            fits = is_person if role in language.kin else not is_person or role == language.successor
            return name.full if name.tag != "NORP" and fits else None
        # A common noun is seldom the right object, unless it is the subject of a passive.
        if not self.phrases.is_noun(target) or t.relation[target] != "nsubj:pass":
            return None
        phrase = self.phrases.around(target)
        article = t.lower[phrase.start - 1]
        text = f"{self.phrases.modifiers(phrase)} {t.text(phrase.noun_start, phrase.end)}".strip()
        is_named = article in language.articles - language.indefinite and text != text.lower()
        if not is_named or role in language.kin or role == language.leader:
            return None
        return f"{article} {text.removeprefix(f'{article} ')}"
