"""What all patterns share."""

from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.extraction.reference import References
from qa_lexsem.syntax.coordination import Coordination
from qa_lexsem.syntax.modality import is_asserted
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import SUBJECTS

PAUSES = frozenset((",", "—", "–", ":"))
NEAR = 6  # tokens


class Match(NamedTuple):
    name: Name
    noun: int
    pattern: str
    cues: tuple[str, ...] = ()
    """What only the pattern knows of its own odds; see `cues.CUES`."""
    rank: int | None = None
    """In a sentence with *respectively*: which of the organisations is this name's."""


class Finder:
    def __init__(self, references: References) -> None:
        self.references, self.phrases = references, references.phrases
        self.tokens, self.language, self.name_at = references.tokens, references.language, references.names.at
        self.coordination = Coordination(self.phrases)

    def _each_noun(self, name: Name, first: int, pattern: str, *cues: str) -> Iterator[Match]:
        """A name with a noun and with those coordinated with it."""
        for noun in self.coordination.nouns(first, of_person=self._is_person(name, first)) if first else ():
            if self._is_anothers(noun, name):
                return
            yield Match(name, noun, pattern, cues if noun == first else (*cues, "later noun"))

    def _each_name(self, first: Name, noun: int, pattern: str, *cues: str) -> Iterator[Match]:
        """A noun with a name and with those listed after it."""
        for name in self.coordination.names(first):
            yield Match(name, noun, pattern, cues if name is first else (*cues, "later name"))

    def _paired(self, names: list[Name], first: int, pattern: str) -> Iterator[Match]:
        """*A and B are chairman and treasurer* gives each a role; *A and B are founders* gives both one."""
        nouns = self.coordination.nouns(first, of_person=True)
        is_respective = self.coordination.is_respective(first)
        if self.tokens.plural[first]:
            for rank, name in enumerate(names):
                yield from (Match(name, noun, pattern, (), rank if is_respective else None) for noun in nouns)
        elif len(nouns) == len(names):
            yield from (Match(name, noun, pattern) for name, noun in zip(names, nouns, strict=True))
        elif is_respective and len(nouns) == 1:
            yield from (Match(name, first, pattern, (), rank) for rank, name in enumerate(names))

    def _is_anothers(self, noun: int, name: Name) -> bool:
        """Whether the noun is the title of the next name: *..., Secretary of Defense Leon Panetta*."""
        following = self.name_at.get(self.phrases.around(noun).end)
        if following is None or following.full == name.full or self.phrases.is_portfolio(following):
            return False
        are_persons = following.tag == "PER" == name.tag
        return following.start == noun + 1 or (
            are_persons and self.tokens.relation[following.head] not in SUBJECTS
        )

    def _is_main_subject(self, noun: int) -> bool:
        """Whether the noun comes after the one comma that ends an opening *if* or *when* clause."""
        t, start = self.tokens, self.tokens.start_of(noun)
        is_subordinate = t.tag[start] == "SCONJ" or t.lower[start] in self.language.conditions
        return (
            is_subordinate
            and t.form[self.phrases.before(noun)] == ","
            and t.form[start : t.end_of(noun)].count(",") == 1
        )

    def _is_person(self, name: Name, noun: int) -> bool:
        """A tagger takes many a person for a firm or a place, but a role gives it away."""
        return name.tag == "PER" or (" " in name.full and name.tag != "NORP" and self._is_role(noun))

    def _is_role(self, noun: int) -> bool:
        return self.language.is_role(self.tokens.lower[noun])

    def _is_definite(self, noun: int) -> bool:
        return self.phrases.determiner(noun) not in self.language.indefinite

    def _is_asserted(self, predicate: int) -> bool:
        return is_asserted(predicate, self.tokens, self.language)
