"""The function table under any list of nouns: its size, and what one noun means to it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from qa_lexsem.model import Evidence
from qa_lexsem.store import KnowledgeBase, usage
from qa_lexsem.store.claims import PAPER_PATTERN, Claim
from qa_lexsem.store.roles import FunctionNouns
from qa_lexsem.store.usage import Usage
from qa_lexsem.tables import is_function
from qa_lexsem.text import fold, words

EXAMPLES, ROWS = 3, 5
SPELLING_HINT = "Nouns count in the singular, and with their accents."
SEARCHED = 12  # sentences, to find examples of a word that no claim has
READABLE = 160  # characters; longer sentences are shown last


class Coverage(NamedTuple):
    nouns: int
    tuples: int
    unique: int


@dataclass(frozen=True, slots=True)
class Card:
    """What a person needs to judge a word."""

    word: str
    head: str | None
    listed: bool
    """Whether it counts with no verdict of its own: as a seed, or by its head."""
    persons: int
    others: int
    examples: list[Evidence]
    row_count: int
    """The unique rows that hang on its verdict."""
    rows: list[tuple[str, str, str]]
    """The most frequent of them, as person, role and organisation."""
    warning: str | None
    """Why a verdict on it would have no effect."""
    singular: str | None
    """The noun that was probably meant, if the corpus has none in this spelling."""


class FunctionTable:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb

    @cached_property
    def usage(self) -> dict[str, Usage]:
        return usage.read(self.kb.database)

    @cached_property
    def _with_rows(self) -> dict[str, Usage]:
        return {noun: use for noun, use in self.usage.items() if use.tuples}

    def knows(self, word: str) -> bool:
        """Whether the corpus has this noun, in this spelling, or a compound of it."""
        return word in self._nouns_and_heads or self.kb.words.get(fold(word)).noun == word

    def noun_meant(self, word: str) -> str | None:
        """For a plural, or a word without its accents, the noun that the corpus has."""
        return None if self.knows(word) else self.kb.words.get(fold(word)).noun

    @cached_property
    def _nouns_and_heads(self) -> set[str | None]:
        return {*self.usage, *(use.head for use in self.usage.values())}

    def coverage(self, nouns: FunctionNouns) -> Coverage:
        admitted = [use for noun, use in self._with_rows.items() if nouns.admits(noun, use.head)]
        return Coverage(
            len(nouns.words()), sum(use.tuples for use in admitted), sum(use.unique for use in admitted)
        )

    def growth(self) -> tuple[Coverage, Coverage]:
        """With the seed list, and with the list as the verdicts have made it."""
        nouns = self.kb.roles.current()
        return self.coverage(FunctionNouns(nouns.seeds, {})), self.coverage(nouns)

    def card(self, word: str) -> Card:
        nouns, use = self.kb.roles.current(), self.usage.get(word, Usage())
        others = {other: verdict for other, verdict in nouns.verdicts.items() if other != word}
        accepted, rejected = (FunctionNouns(nouns.seeds, others | {word: each}) for each in (True, False))
        claims = self.kb.claims.of_class(word)
        rows = Counter[tuple[str, str, str]]()
        for claim in claims:
            if is_function(claim, accepted) and not is_function(claim, rejected):
                rows[claim.name, claim.noun, claim.organisation or ""] += claim.frequency
        return Card(
            word=word,
            head=use.head,
            listed=FunctionNouns(nouns.seeds, others).admits(word, use.head),
            persons=use.persons,
            others=use.others,
            examples=self._examples(word, claims),
            row_count=len(rows),
            rows=[row for row, _ in rows.most_common(ROWS)],
            warning=None if self.knows(word) else f"This corpus has no such noun. {SPELLING_HINT}",
            singular=self.noun_meant(word),
        )

    def _examples(self, word: str, claims: list[Claim]) -> list[Evidence]:
        """Sentences that say the word of a person come first; any that hold it fill up."""

        def rank(claim: Claim) -> tuple[bool, ...]:
            long = len(claim.sentence) > READABLE
            return claim.noun != word, not claim.person, long, claim.pattern != PAPER_PATTERN

        found = {claim.sentence: claim.evidence for claim in sorted(claims, key=rank)}
        if len(found) < EXAMPLES and words(word):
            for sentence in self.kb.passages.containing_all(words(word), SEARCHED):
                if word in sentence.text.lower():
                    found.setdefault(sentence.text, sentence.evidence)
        return list(found.values())[:EXAMPLES]
