"""The chance that a sentence says that a name is a noun."""

import claim_verdicts

from qa_lexsem.languages import CODES
from qa_lexsem.pooling import screening
from qa_lexsem.pooling.class_statistics import STATISTICS

MODEL = screening.LABEL
PENALTY = 2.0
AFTER = ()


def choices(bench):
    for lang in CODES:
        rows = claim_verdicts.labelled(bench.data, lang)
        yield from claim_verdicts.choices(rows, "cues", STATISTICS, "label")
