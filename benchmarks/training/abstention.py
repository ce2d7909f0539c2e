"""Giving NIL behind a host that doubts. Only one file has both a host's doubt and unanswerable questions."""

from collections.abc import Iterator

from question_sets import Bench

from qa_lexsem.fitting import abstention
from qa_lexsem.fitting.examples import Choice

MODEL = abstention.MODEL
PENALTY = 0.3
AFTER = ("combination",)
# Those that are answerable by design count for little, or NIL would seem rarer than it is in use.
_FILES = {"en/candidates-strong": 1.0} | {
    f"en/{name}-strong": 0.15 for name in ("nq", "squad-which", "knowledgenet")
}


def choices(bench: Bench) -> Iterator[Choice]:
    for name, weight in _FILES.items():
        yield from bench.choices(name, abstention.choices, bench.examples(name), weight)
