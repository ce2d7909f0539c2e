"""Judging one answer against the gold."""

from collections.abc import Iterable
from enum import StrEnum

from qa_lexsem.evaluation.comparing import normalise
from qa_lexsem.evaluation.questions import Gold

MAX_WORDS = 15  # for a pattern; any long enough passage would match
SEARCHED = 2000  # characters; patterns with lookaheads take quadratic time


class Verdict(StrEnum):
    RIGHT = "R"
    UNSUPPORTED = "U"
    INEXACT = "X"
    WRONG = "W"

    @property
    def correct(self) -> bool:
        """Whether the answer itself is right, whatever document it cites."""
        return self in (Verdict.RIGHT, Verdict.UNSUPPORTED)


def is_right(answer: str | None, gold: Gold) -> bool:
    """The rule behind accuracy. None is NIL."""
    if answer is None:
        return bool(gold.nil)
    if gold.patterns:
        return len(answer.split()) <= MAX_WORDS and _matches(answer, gold)
    return any(map(normalise(answer).equals, map(normalise, gold.answers)))


def judge(answer: str | None, gold: Gold, docs: Iterable[str | None] = ()) -> Verdict:
    """CLEF's verdict on an answer that cites `docs`."""
    if is_right(answer, gold):
        supported = answer is None or not gold.docs or not set(gold.docs).isdisjoint(docs)
        return Verdict.RIGHT if supported else Verdict.UNSUPPORTED
    return Verdict.INEXACT if answer is not None and _overlaps(answer, gold) else Verdict.WRONG


def _matches(answer: str, gold: Gold) -> bool:
    return any(pattern.search(answer[:SEARCHED]) for pattern in gold.patterns)


def _overlaps(answer: str, gold: Gold) -> bool:
    """Whether the answer holds a right one and more, or is a part of one."""
    given, expected = normalise(answer), map(normalise, gold.answers)
    return _matches(answer, gold) or any(given.contains(each) or each.contains(given) for each in expected)
