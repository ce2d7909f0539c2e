"""Abstaining, and the final scores of the built-in host's answers."""

from collections.abc import Iterator

from question_sets import Bench

from qa_lexsem.fitting import nil
from qa_lexsem.fitting.examples import Choice

MODEL = nil.MODEL
PENALTY = 1.0
AFTER = ("reranking",)
_FILES = (
    *("own/nl", "own/en", "nl/questions", "en/questions", "nl/offices", "en/offices"),
    *("en/squad-which-strong", "en/nq-strong", "en/knowledgenet-strong"),
)


def choices(bench: Bench) -> Iterator[Choice]:
    for name in _FILES:
        yield from bench.choices(name, nil.choices)
