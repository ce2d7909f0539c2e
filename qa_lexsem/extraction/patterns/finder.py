"""What all patterns share."""

from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.extraction.names import Name
from qa_lexsem.extraction.phrases import Phrases
from qa_lexsem.extraction.reference import SUBJECTS, References
from qa_lexsem.syntax.tokens import GENITIVES, QUOTES

REACH = 13  # tokens between a noun and its name
PAUSES = (",", "—", "–", ":")


class Match(NamedTuple):
    name: Name
    noun: int
    pattern: str


class Finder:
    def __init__(self, references: References, phrases: Phrases) -> None:
        self.references, self.phrases = references, phrases
        self.tokens, self.language, self.name_at = phrases.tokens, phrases.language, phrases.name_at

    def _each(self, name: Name, noun: int, pattern: str) -> Iterator[Match]:
        """A noun and those coordinated with it: *actor, singer and writer*."""
        t, first = self.tokens, noun
        while noun and not self._is_anothers(noun, name):
            yield Match(name, noun, pattern)
            i = after = self.phrases.around(noun).end
            inner = self.name_at.get(i - 1)
            if inner and inner.tag == "PER" and t.form[i] == "," and t.tag[i + 1] != "CCONJ":
                return  # son of Henry, Duke of Bavaria
            i += t.form[i] == ","
            i += t.form[i] == self.language.conjunction
            noun = self.phrases.noun_from(i) if i > after else 0
            clause = t.child(noun, (*SUBJECTS, "cop")) or t.relation[noun] in SUBJECTS
            alike = (t.relation[noun] == "conj" and t.head[noun] == first) or (
                name.tag == "PER" and self._is_role(noun)
            )
            if clause or not alike or t.plural[noun] != t.plural[first]:
                return

    def _listed(self, name: Name | None) -> Iterator[Name]:
        """A name and those that follow it in a list."""
        t = self.tokens
        last = False
        while name and t.form[name.end] not in GENITIVES[:2] and t.relation[name.head] != "compound":
            yield name
            i = after = t.past_brackets(name.end + (t.form[name.end] in QUOTES))
            i += t.form[i] == ","
            closes = t.tag[i] == "CCONJ"
            i += closes
            if last or i == after:
                return
            i += t.lower[i] in self.language.articles and i not in self.name_at
            name, last = self.name_at.get(i + (t.form[i] in QUOTES)), closes

    def _is_anothers(self, noun: int, name: Name) -> bool:
        """Whether the noun is the title of the next name: *..., Secretary of Defense Leon Panetta*."""
        following = self.name_at.get(self.phrases.around(noun).end)
        return (
            following is not None
            and following is not name
            and (
                following.start == noun + 1
                or (
                    following.tag == "PER" == name.tag
                    and self.tokens.relation[following.head] not in SUBJECTS
                )
            )
        )

    def _is_role(self, noun: int) -> bool:
        return self.language.is_role(self.tokens.lower[noun])

    def _is_definite(self, noun: int) -> bool:
        t = self.tokens
        return t.lower[self.phrases.around(noun).start - 1] not in self.language.indefinite

    def _is_doubted(self, predicate: int) -> bool:
        t, doubt = self.tokens, self.language.doubt
        if t.form[t.start[t.sentence[predicate] + 1] - 2] == "?":
            return True
        heads = [predicate, t.head[predicate]] if t.relation[predicate] == "xcomp" else [predicate]
        return any(t.lower[child] in doubt for head in heads for child in t.children(head))
