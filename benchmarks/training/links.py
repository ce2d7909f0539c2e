"""The chance that a role is held at the organisation that extraction found."""

import claim_verdicts

from qa_lexsem.languages import CODES
from qa_lexsem.pooling import screening
from qa_lexsem.pooling.class_statistics import LINK_STATISTICS

MODEL = screening.LINK
PENALTY = 2.0
AFTER = ()


def choices(bench):
    for lang in CODES:
        rows = claim_verdicts.labelled(bench.data, lang)
        yield from claim_verdicts.choices(rows, "link_cues", LINK_STATISTICS, "linked")
