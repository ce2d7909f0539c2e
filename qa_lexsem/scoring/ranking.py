"""Weighing the plugins' evidence against a host's own confidence."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from qa_lexsem.host.candidates import Found
from qa_lexsem.model import Candidate

_FLOOR = -40.0
_ZIPF = 1.3  # how fast belief falls with rank, where a host gives only an order
_DISTRIBUTION = 1.25  # the most that probabilities add up to, allowing for repeats and rounding
_WIDEST_LOGITS = 30.0  # positive scores further apart than this are counts or percentages


def log_chances(candidates: Sequence[Candidate]) -> Sequence[float]:
    """A host's scores as log-probabilities, whether they are probabilities, logits, BM25 or ranks."""
    return _log_chances(_scores(candidates))


def _scores(candidates: Sequence[Candidate]) -> tuple[float, ...]:
    return tuple([float(candidate.score or 0) for candidate in candidates])


@lru_cache(16)  # each plugin asks
def _log_chances(scores: tuple[float, ...]) -> Sequence[float]:
    low, high = min(scores), max(scores)
    if _is_order(scores):
        logits = [0.0] * len(scores)
        for rank, i in enumerate(sorted(range(len(scores)), key=lambda i: -scores[i]), 1):
            logits[i] = -_ZIPF * math.log(rank)
    elif low >= 0 and (high <= 1 or high - low > _WIDEST_LOGITS):
        logits = [max(math.log(score / high), _FLOOR) if score / high > 0 else _FLOOR for score in scores]
    else:
        logits = [max(score - high, _FLOOR) for score in scores]
    total = math.log(sum(map(math.exp, logits)))
    return [logit - total for logit in logits]


@lru_cache(16)
def _is_order(scores: tuple[float, ...]) -> bool:
    """Whether the gaps say nothing: equal scores, ranks, or similarities that are no distribution."""
    steps = {a - b for a, b in pairwise(sorted(scores))}
    similarities = min(scores) >= 0 and max(scores) <= 1 and sum(scores) > _DISTRIBUTION
    return steps <= {0} or steps == {-1} or similarities


def model_of(candidates: Sequence[Candidate]) -> str:
    """Evidence counts differently behind different hosts. Only their candidates show which kind one is."""
    if all(isinstance(candidate, Found) for candidate in candidates):
        return "rerank own"
    # A reader offers the same place in a text cut in several ways, and has weighed the context already.
    best = sorted(candidates, key=lambda candidate: -(candidate.score or 0))[:3]
    spans = any(a.text in b.text and a.context == b.context for a, b in permutations(best, 2))
    if _is_order(_scores(candidates)):
        host = "order of spans" if spans else "order"
    else:
        host = "spans" if spans else "sure" if max(log_chances(candidates)) > math.log(0.4) else "unsure"
    return f"rerank {host}" if any(each.context for each in candidates) else f"rerank {host}, no contexts"
