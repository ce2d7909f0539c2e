"""Whether to give no answer behind a host that has doubts of its own."""

import math

from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.weights import Weights

MODEL = Model(
    "abstention",
    {
        "bias": "always 1",
        "host": "the host's own chance that there is no answer",
        "best": "the chance of the best answer, with all evidence weighed",
        "best, log": "its logarithm",
    },
    positive=["host"],
    negative=["best", "best, log"],
)
_LEAST = 0.01  # lower chances are all alike


def features(host_nil: float, best: float) -> Features:
    return {"bias": 1.0, "host": host_nil, "best": best, "best, log": math.log(max(best, _LEAST))}


def chance_of_nil(host_nil: float, best: float, weights: Weights) -> float:
    """On the scale of the answers' scores: it passes `best` where NIL is likelier to be right."""
    against_best = weights[MODEL].chance(features(host_nil, best))
    # The model weighs the two against each other, and their chances cannot add up to more than 1.
    if against_best >= 1 - best:
        return against_best
    return max(best, _LEAST) * against_best / (1 - against_best)
