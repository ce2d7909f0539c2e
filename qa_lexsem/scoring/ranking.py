"""Weighing the plugins' evidence against a host's own confidence."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, permutations

from qa_lexsem.host.candidates import Found
from qa_lexsem.model import Answer, Candidate, Evidence, Question, Support
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.text import key

_FLOOR = -40.0
_ZIPF = 1.3  # how fast belief falls with rank, where a host gives only an order
_DISTRIBUTION = 1.25  # the most that probabilities add up to, allowing for repeats and rounding
_WIDEST_LOGITS = 30.0  # positive scores further apart than this are counts or percentages


def log_chances(candidates: Sequence[Candidate]) -> Sequence[float]:
    """A host's scores as log-probabilities, whether they are probabilities, logits, BM25 or ranks."""
    return _log_chances(_scores(candidates))


def _scores(candidates: Sequence[Candidate]) -> tuple[float, ...]:
    return tuple([float(candidate.score) for candidate in candidates])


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
    best = sorted(candidates, key=lambda candidate: -candidate.score)[:3]
    spans = any(a.text in b.text and a.context == b.context for a, b in permutations(best, 2))
    if _is_order(_scores(candidates)):
        host = "order of spans" if spans else "order"
    else:
        host = "spans" if spans else "sure" if max(log_chances(candidates)) > math.log(0.4) else "unsure"
    return f"rerank {host}" if any(each.context for each in candidates) else f"rerank {host}, no contexts"


def priors(question: Question, candidates: Sequence[Candidate]) -> tuple[list[Features], Features]:
    """What the host's scores say for each candidate, and for none of them being right."""
    if all(isinstance(candidate, Found) for candidate in candidates):
        rest = max(1 - sum(candidate.score for candidate in candidates), 1e-4)
        own = [{"own host": math.log(max(candidate.score, 1e-9))} for candidate in candidates]
        return own, {"own host": math.log(rest), f"none, own host, {question.type}": 1.0}
    logs = log_chances(candidates)
    best = max(logs)
    none = {f"none, {question.type}": 1.0}
    # The further terms let a host that is sure of itself count for more than its log-odds,
    # and its tiniest scores for less.
    none["none, host sure"] = sure = math.exp(best)
    return [
        {
            "host": log,
            "host, sure": math.exp(log),
            "host, first": log == best,
            "host, head": math.log(math.exp(log) + 0.02),
            "host, decisive": sure * math.exp(log),
        }
        for log in logs
    ], none


def combine(
    question: Question, candidates: Sequence[Candidate], supports: Sequence[Sequence[Support]]
) -> list[Answer]:
    """Every candidate as an answer, best first. `supports` has a list from each reranker."""
    if not candidates:
        return []
    model = model_of(candidates)
    features, none = priors(question, candidates)
    given = list(zip(*supports, strict=True)) or [()] * len(candidates)
    logits = [
        weights.score(model, f) + sum(s.weight for s in own) for f, own in zip(features, given, strict=True)
    ]
    if supports:
        chances = weights.shares(logits, weights.score(model, none))
    elif isinstance(candidates[0], Found):
        chances = [candidate.score for candidate in candidates]
    else:
        chances = weights.shares(log_chances(candidates))
    answers = []
    for i in sorted(range(len(candidates)), key=lambda i: (-logits[i], -candidates[i].score)):
        candidate = candidates[i]
        evidence = (
            [Evidence(candidate.doc, candidate.context, getattr(candidate, "date", None))]
            if candidate.context
            else []
        )
        evidence += [
            each for support in given[i] for each in support.evidence if each.sentence != candidate.context
        ]
        reasons = tuple(reason for support in given[i] for reason in support.reasons)
        answers.append(Answer(candidate.text, chances[i], tuple(evidence), reasons, i))
    return answers


def add(reranked: list[Answer], looked_up: Sequence[Answer]) -> list[Answer]:
    """Put answers from the tables among a host's, by confidence. Where both give the same, it gains."""
    answers = list(reranked)
    for answer in looked_up:
        same = next((i for i, other in enumerate(answers) if key(other.text) == key(answer.text)), None)
        if same is None:
            # The host may have the surname alone, and then the full name is the better answer.
            shorter = [
                other.score
                for other in reranked
                if other.text.istitle() and answer.text.endswith(f" {other.text}")
            ]
            answers.append(
                replace(answer, score=max([answer.score, *(math.nextafter(score, 1) for score in shorter)]))
            )
        else:
            other = answers[same]
            score = max(other.score, answer.score)
            score += (1 - score) * min(other.score, answer.score) / 2  # halved: both may rest on one sentence
            evidence = tuple(dict.fromkeys([*other.evidence, *answer.evidence]))
            answers[same] = replace(
                other, score=score, evidence=evidence, reasons=other.reasons + answer.reasons
            )
    return sorted(answers, key=lambda answer: -answer.score)
