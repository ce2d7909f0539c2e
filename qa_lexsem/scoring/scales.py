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
_HOPELESS = math.log(1_000)  # a candidate that is so many times less likely than the best is never first


class Beliefs(NamedTuple):
    """What a host thinks of its candidates."""

    logs: list[float]
    """The log-probability of each, given that one of them is right."""
    total: float
    """The probability that one of them is; 1 where the scale cannot tell."""
    plausible: list[bool]
    """Whether evidence could yet make each the answer. The built-in rerankers spend no time on the others."""
    host: str
    """The kind of host that they seem to come from. Evidence has other weights behind each kind."""


def beliefs(candidates: Sequence[Candidate], weights: Weights) -> Beliefs:
    return _beliefs(_Same(tuple(candidates)), weights.backwards)


class _Same(NamedTuple):
    """Candidates as the key of a cache. Comparing them by identity is much quicker than hashing each."""

    candidates: tuple[Candidate, ...]

    def __hash__(self) -> int:
        return id(self.candidates)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.candidates is self.candidates


@lru_cache(8)  # each plugin asks
def _beliefs(given: _Same, backwards: bool) -> Beliefs:
    candidates = given.candidates
    if not candidates:
        return Beliefs([], 0.0, [], "")
    scores = [float(candidate.score or 0.0) for candidate in candidates]
    scale, logs, total = _read(scores, candidates[0].scale, backwards)
    least = max(logs) - _HOPELESS
    return Beliefs(logs, total, [log > least for log in logs], _kind_of_host(candidates, scale, logs))


def _kind_of_host(candidates: Sequence[Candidate], scale: Scale, logs: list[float]) -> str:
    if scale == "calibrated":
        return scale
    best = [candidates[i] for i in sorted(range(len(logs)), key=logs.__getitem__, reverse=True)[:_BEST_FEW]]
    # A reader offers one place in a text cut in several ways, and has weighed the context already.
    if any(_is_cut_from(a, b) for a, b in permutations(best, 2)):
        kind = "spans"
    elif scale == "order":
        kind = "phrases" if any(each.text[:1].islower() for each in candidates) else "names"
    else:
        kind = "sure" if math.exp(max(logs)) > _SURE else "unsure"
    if scale == "order":
        kind = f"order of {kind}"
    return kind if any(candidate.context for candidate in candidates) else f"{kind}, no contexts"


def _is_cut_from(shorter: Candidate, longer: Candidate) -> bool:
    """Without a context, a surname beside a full name is no sign of that."""
    is_telling = bool(longer.context) or not longer.text.istitle()
    return is_telling and shorter.text in longer.text and shorter.context == longer.context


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
