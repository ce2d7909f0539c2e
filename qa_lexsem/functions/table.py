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
        facts = self.kb.claims.of_class(word)
        rows = Counter[tuple[str, str, str]]()
        for fact in facts:
            if is_function(fact, accepted) and not is_function(fact, rejected):
                rows[fact.name, fact.noun, fact.organisation or ""] += fact.frequency
        return Card(
            word=word,
            head=use.head,
            listed=FunctionNouns(nouns.seeds, others).admits(word, use.head),
            persons=use.persons,
            others=use.others,
            examples=self._examples(word, facts),
            row_count=len(rows),
            rows=[row for row, _ in rows.most_common(ROWS)],
        )

    def _examples(self, word: str, facts: list[Claim]) -> list[Evidence]:
        """Sentences that say the word of a person come first; any that hold it fill up."""

        def rank(fact: Claim) -> tuple[bool, ...]:
            long = len(fact.sentence) > READABLE
            return fact.noun != word, not fact.person, long, fact.pattern != PAPER_PATTERN

        found = {fact.sentence: fact.evidence for fact in sorted(facts, key=rank)}
        if len(found) < EXAMPLES and words(word):
            for sentence in self.kb.passages.containing_all(words(word), 4 * EXAMPLES):
                if word in sentence.text.lower():
                    found.setdefault(sentence.text, sentence.evidence)
        return list(found.values())[:EXAMPLES]
