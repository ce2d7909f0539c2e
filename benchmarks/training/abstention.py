"""Giving NIL behind a host that doubts. Only one file has both a host's doubt and unanswerable questions."""

from collections.abc import Iterator

from question_sets import Bench

from qa_lexsem.fitting import abstention
from qa_lexsem.fitting.examples import Choice

MODEL = abstention.MODEL
PENALTY = 0.3
AFTER = ("combination",)
_FILE = "en/candidates-strong"


def choices(bench: Bench) -> Iterator[Choice]:
    yield from bench.choices(_FILE, abstention.choices, bench.examples(_FILE))
