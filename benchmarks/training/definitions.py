"""Which description answers a definition question."""

from collections.abc import Iterator

import definition_sets
from question_sets import Bench

from qa_lexsem.fitting import definitions
from qa_lexsem.fitting.examples import Choice

MODEL = definitions.MODEL
PENALTY = 1.0
AFTER = ("definition_traits",)


def choices(bench: Bench) -> Iterator[Choice]:
    return definition_sets.choices(bench, definitions.choices)
