"""What a name says of itself: by a noun inside it, or by a longer name beside it."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from qa_lexsem.extraction.patterns.finder import Finder
from qa_lexsem.extraction.reference import References
from qa_lexsem.syntax.clauses import Clauses
from qa_lexsem.syntax.paths import Paths
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import QUOTES, SUBJECTS
from qa_lexsem.text import key

_GAP = 4  # tokens between two names for one thing
_SHORTEST_SPELLING = 3  # letters; fewer come in order in any name


class NameClaim(NamedTuple):
    name: Name
    pattern: str
    noun: str
    word: str
    after: str = ""
    clause: str = ""
    cues: tuple[str, ...] = ()


class NameClaims(Finder):
    def __init__(self, references: References) -> None:
        super().__init__(references)
        self.clauses, self.paths = Clauses(self.phrases), Paths(self.tokens, self.language)

    def matches(self) -> Iterator[NameClaim]:
        previous = None
        for name in self.references.names.all:
            if name.tag not in ("PER", "NORP") and (claim := self._own_noun(name)):
                yield claim
            if previous and 0 < name.start - previous.end <= _GAP and (claim := self._alias(previous, name)):
                yield claim
            previous = name
        yield from self._compounds()

    def _compounds(self) -> Iterator[NameClaim]:
        """*Het EuroMOMO-netwerk* is a netwerk. *De NAVO-top* is not NAVO, which has mentions of its own."""
        t, language = self.tokens, self.language
        if not language.closed_compounds:
            return
        mentioned = {name.text for name in self.references.names.all}
        for i in t.where(pl.col("form").str.contains(r"^\p{Lu}\w{2,}-\p{Ll}{4,}$")):
            first, _, noun = t.form[i].partition("-")
            is_thing = t.lower[i - 1] in language.definite and not t.plural[i] and not language.is_role(noun)
            if (
                is_thing
                and first not in mentioned
                and not first.isupper()
                and key(first) not in language.places
            ):
                yield NameClaim(
                    Name(i, i + 1, i, first, "MISC", first), "own", noun, noun, cues=("name in compound",)
                )

    def _own_noun(self, name: Name) -> NameClaim | None:
        """*The Marshall Plan, which rebuilt Europe* is a plan which rebuilt Europe."""
        t, language, end = self.tokens, self.language, name.end
        is_subject = t.relation[name.head] in SUBJECTS and t.tag[end] == "VERB"
        is_followed = t.lower[end] in language.prepositions or t.lower[end] in language.relatives
        if not (is_subject or is_followed or t.lower[end + 1] in language.relatives):
            return None
        if not (noun := self._noun_in(name)):
            return None
        stop = self.phrases.past_complements(end, name.head)
        if stop - 1 not in self.name_at and t.lower[end] in language.locatives:
            stop = end  # in the early days
        after = t.quotation(end, self.coordination.past_list(end, stop)) if stop > end else ""
        clause = self.clauses.after(stop, name.head)
        if is_subject:
            clause = self.clauses.predicate(name.head, end, t.lower[name.start - 1])
        return NameClaim(name, "own", noun, noun, after, clause) if after or clause else None

    def _noun_in(self, name: Name) -> str:
        """The word of a name that could be its class; the corpus will tell whether it is one."""
        t, language = self.tokens, self.language
        words = t.lower[name.start : name.end]
        if len(words) == 1:
            heads = (head for _, head in language.compound_splits(words[0]))
            return next((head for head in heads if head in language.name_heads or head in language.kinds), "")
        if words[0] in language.name_heads or words[0] in language.kinds:
            return words[0]
        head = next((i for i, word in enumerate(words[1:]) if word in language.prepositions), len(words) - 1)
        return words[head] if words[head].isalpha() and name.text not in language.place_names else ""

    def _alias(self, first: Name, second: Name) -> NameClaim | None:
        """*the Fishing League (Fishle)*, *the Achates River, now called Dirillo*."""
        t, language = self.tokens, self.language
        between = t.lower[first.end : second.start]
        opens = [word for word in between if word not in QUOTES][:1] == ["("]
        is_bracket = opens and t.tag[second.end] == "PUNCT" and "NUM" not in t.tag[first.end : second.start]
        is_named = not language.known_as.isdisjoint([*between, " ".join(between[-2:])])
        if not (is_bracket or is_named) or "" in between or ":" in between or t.form[second.end] == ":":
            return None
        short, long = sorted((first, second), key=lambda name: len(name.text))
        if (
            long.tag == "PER"
            or long.end - long.start <= short.end - short.start
            or short.text in language.place_names
        ):
            return None
        letters, spelling = key(short.text).replace(" ", ""), iter(key(long.text))
        is_spelt_out = len(letters) >= _SHORTEST_SPELLING and all(letter in spelling for letter in letters)
        shape = f"{'after' if short is first else 'before'} {self.paths.shape(first.end, second.start)}"
        cues = (shape, "spelt out") if is_spelt_out else (shape,)
        return NameClaim(short, "alias", self._noun_in(long), long.text, cues=cues)
