"""Weighing the plugins' evidence against a host's own confidence."""

import math
from collections.abc import Sequence

from qa_lexsem.model import Answer, Candidate, Evidence, Question, Support
from qa_lexsem.scoring.features import Features, Fitted, Model, softmax
from qa_lexsem.scoring.scales import Beliefs, beliefs
from qa_lexsem.scoring.weights import Weights
from qa_lexsem.text import key

MODEL = Model(
    "scores",
    {
        "log-probability": "the host's own, for this candidate",
        "probability": "the same without the logarithm, so that a sure host may count for more",
        "log-probability of the head": "the same with tiny scores levelled, since their gaps mean less",
        "implausible": "the host gives it next to nothing, so that the built-in rerankers leave it unread",
        "ruled out": "a reranker knows it to be something else than what is asked for",
        "none, {type}": "no candidate is right, for this type of question",
        "none, best": "no candidate is right: the probability of the host's best",
        "none, left over": "no candidate is right: the log-odds that the host leaves to other answers",
    },
    positive=["log-probability", "probability", "log-probability of the head", "none, left over"],
    negative=["implausible", "ruled out"],
)
_TAIL = 0.02  # probabilities well below this are levelled
_ROUNDING = 0.01  # of a total probability


def weights_for(model: Model, candidates: Sequence[Candidate], weights: Weights) -> Fitted:
    """A reranker's weights behind the kind of host that gave these candidates."""
    return weights[model].variant(beliefs(candidates, weights).host)


def features(question: Question, host: Beliefs, conflicts: Sequence[bool]) -> tuple[list[Features], Features]:
    """What the host's scores say for each candidate, and for none of them being right."""
    options = [
        {
            "log-probability": log,
            "probability": math.exp(log),
            "log-probability of the head": math.log(math.exp(log) + _TAIL),
            "implausible": not is_plausible,
            "ruled out": conflict,
        }
        for log, is_plausible, conflict in zip(host.logs, host.plausible, conflicts, strict=True)
    ]
    return options, {
        f"none, {question.type}": 1.0,
        "none, best": host.total * math.exp(max(host.logs)),
        "none, left over": math.log((1 - host.total) / _ROUNDING + 1) - math.log(host.total + _ROUNDING),
    }


def rerank(
    question: Question,
    candidates: Sequence[Candidate],
    supports: Sequence[Sequence[Support]],
    weights: Weights,
    meanings: Sequence[str] | None = None,
) -> list[Answer]:
    """Every candidate as an answer, best first.

    `supports` has a list from each reranker. Candidates with the same one of `meanings` are one answer.
    """
    if not candidates:
        return []
    host = beliefs(candidates, weights)
    given = list(zip(*supports, strict=True)) or [()] * len(candidates)
    if supports:
        fitted = weights[MODEL].variant(host.host)
        options, none = features(question, host, [any(each.conflict for each in own) for own in given])
        logits = [
            fitted.score(own) + sum([support.weight for support in evidence])
            for own, evidence in zip(options, given, strict=True)
        ]
        meanings = meanings or [key(candidate.text) for candidate in candidates]
        chances = _pool_repeats(softmax(logits, fitted.score(none)), meanings)
    else:
        logits = host.logs
        chances = [host.total * math.exp(log) for log in host.logs]
    order = sorted(range(len(candidates)), key=lambda i: (-chances[i], -logits[i], -host.logs[i]))
    return [_answer(i, candidates[i], chances[i], given[i]) for i in order]


def _pool_repeats(chances: list[float], meanings: Sequence[str]) -> list[float]:
    """*Rhine* and *Rhine,* are right or wrong together, so the likelier gets the chances of both."""
    pooled = list(chances)
    likeliest: dict[str, int] = {}
    for i in sorted(range(len(chances)), key=chances.__getitem__, reverse=True):
        first = likeliest.setdefault(meanings[i], i)
        if first != i:
            pooled[first] = min(pooled[first] + chances[i], 1.0)
    return pooled


def _answer(position: int, candidate: Candidate, chance: float, supports: Sequence[Support]) -> Answer:
    evidence = []
    if candidate.evidence or candidate.context:
        evidence.append(candidate.evidence or Evidence(candidate.doc, candidate.context or ""))
    reasons = list(candidate.reasons)
    for support in supports:
        evidence += [each for each in support.evidence if each.sentence != candidate.context]
        reasons += support.reasons
    return Answer(candidate.text, chance, tuple(evidence), tuple(reasons or ["the host offers it"]), position)
