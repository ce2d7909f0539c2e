"""Whether to give no answer behind a host that has doubts of its own."""

import math

from qa_lexsem.answering.combination import Sources
from qa_lexsem.model import Answer
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.weights import Weights

MODEL = Model(
    "abstention",
    {
        "bias": "always 1",
        "best": "the logarithm of the best answer's chance",
        "none of ours": "neither the tables nor the built-in host have an answer",
    },
    positive=["none of ours"],
    negative=["best"],
)
"""Where the host is sure that there is no answer: the chance that it is right, against our best answer."""
_LEAST = 0.01  # lower chances are all alike


def features(sources: Sources, best: Answer) -> Features:
    return {
        "bias": 1.0,
        "best": math.log(max(best.score, _LEAST)),
        "none of ours": not sources.looked_up and not sources.guesses,
    }


def chance_of_nil(sources: Sources, best: Answer, weights: Weights) -> float:
    """On the scale of the answers' scores: it passes the best one's where NIL is likelier to be right."""
    if not sources.host_nil:
        return 0.0
    share = sources.host_nil * weights[MODEL].chance(features(sources, best))
    # That is NIL's share of the two alone, and their chances cannot add up to more than 1.
    return share if share >= 1 - best.score else best.score * share / (1 - share)
