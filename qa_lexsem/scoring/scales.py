"""Reading a host's scores as probabilities, on the scale that it declares or else the one that they show."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from qa_lexsem.model import Candidate, Scale
from qa_lexsem.scoring.weights import Weights

_LOWEST_LOGIT = -40.0  # behind the best candidate's
_ZIPF = 1.3  # how fast belief falls with rank, where a host gives only an order
_LARGEST_TOTAL = 1.25  # of probabilities, allowing for repeats and rounding
_WIDEST_LOGITS = 30.0  # positive scores further apart than this are counts or percentages
_SURE = 0.4  # a reader's best span mostly has more than this, and a word-overlap host's best name less
_BEST_FEW = 3


class Beliefs(NamedTuple):
    """What a host thinks of its candidates."""

    logs: list[float]
    """The log-probability of each, given that one of them is right."""
    total: float
    """The probability that one of them is; 1 where the scale cannot tell."""
    host: str
    """The kind of host that they seem to come from. Evidence has other weights behind each kind."""


def beliefs(candidates: Sequence[Candidate], weights: Weights) -> Beliefs:
    scores = tuple([float(candidate.score or 0.0) for candidate in candidates])
    scale, logs, total = _read(scores, candidates[0].scale, weights.backwards)
    if scale == "calibrated":
        return Beliefs(logs, total, scale)
    best = [candidates[i] for i in sorted(range(len(logs)), key=logs.__getitem__, reverse=True)[:_BEST_FEW]]
    # A reader offers one place in a text cut in several ways, and has weighed the context already.
    is_reader = any(a.text in b.text and a.context == b.context for a, b in permutations(best, 2))
    if scale == "order":
        host = "order of spans" if is_reader else "order"
    elif is_reader:
        host = "spans"
    else:
        host = "sure" if math.exp(max(logs)) > _SURE else "unsure"
    has_contexts = any(candidate.context for candidate in candidates)
    return Beliefs(logs, total, host if has_contexts else f"{host}, no contexts")


@lru_cache(16)  # each plugin asks
def _read(
    scores: Sequence[float], declared: Scale | None, backwards: bool
) -> tuple[Scale, list[float], float]:
    backwards = backwards and declared != "calibrated"
    if declared == "order":
        scores = range(len(scores)) if backwards else range(len(scores), 0, -1)
    elif backwards:
        are_errors = all(0 <= score <= 1 for score in scores) and any(scores)
        scores = [1 - score if are_errors else -score for score in scores]
    scale = declared if declared and not backwards else guess(scores)
    logits = _logits(scores, scale)
    log_total = math.log(sum(map(math.exp, logits)))
    total = min(sum(scores), 1.0) if scale in ("probability", "calibrated") else 1.0
    return scale, [logit - log_total for logit in logits], total


def guess(scores: Sequence[float]) -> Scale:
    low, high = min(scores), max(scores)
    steps = {b - a for a, b in pairwise(sorted(scores))}
    if low >= 0 and high <= 1 and 0 < sum(scores) <= _LARGEST_TOTAL:
        return "probability"
    # Gaps between equal scores, ranks or similarities say nothing.
    if steps <= {0} or steps == {1} or (low >= 0 and high <= 1):
        return "order"
    return "share" if low >= 0 and high - low > _WIDEST_LOGITS else "logit"


def _logits(scores: Sequence[float], scale: Scale) -> list[float]:
    """The best is 0."""
    high = max(scores)
    if scale == "order":
        logits = [0.0] * len(scores)
        for rank, i in enumerate(sorted(range(len(scores)), key=lambda i: -scores[i]), 1):
            logits[i] = -_ZIPF * math.log(rank)
        return logits
    if scale == "logit" or not high:
        return [max(score - high, _LOWEST_LOGIT) for score in scores]
    return [math.log(max(score / high, math.exp(_LOWEST_LOGIT))) for score in scores]
