"""The measures of TREC and CLEF. A share of nothing is None."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from scipy.special import bdtr

from qa_lexsem.evaluation.judging import Verdict
from qa_lexsem.evaluation.outcomes import Outcome

BANDS = 5  # of confidence, in the calibration table


def summary(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    total = len(outcomes)
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    correct = _correct(outcomes)
    lengths = [len(outcome.answer.text.split()) for outcome in outcomes if outcome.answer]
    nil_questions = len([outcome for outcome in outcomes if outcome.gold.nil])
    nils = [outcome for outcome in outcomes if outcome.said_nil]
    nil_given, nil_correct = len(nils), _correct(nils)
    return {
        "questions": total,
        "correct": correct,
        **{verdict.name.lower(): verdicts[verdict] for verdict in Verdict},
        "missing": len([outcome for outcome in outcomes if outcome.missing]),
        "accuracy": _share(correct, total),
        "strict_accuracy": _share(verdicts[Verdict.RIGHT], total),
        "mrr": _share(sum(1 / outcome.rank for outcome in outcomes if outcome.rank), total),
        "cws": confidence_weighted_score(outcomes),
        "k1": k1(outcomes),
        "c@1": c_at_1(correct, nil_given - nil_correct, total),
        "mean_words": _share(sum(lengths), len(lengths)),
        "nil_questions": nil_questions,
        "nil_given": nil_given,
        "nil_correct": nil_correct,
        "nil_precision": _share(nil_correct, nil_given),
        "nil_recall": _share(nil_correct, nil_questions),
    }


def confidence_weighted_score(outcomes: Sequence[Outcome]) -> float | None:
    """The mean, over i, of the accuracy of the i most confident answers. Ties keep the gold's order."""
    if any(outcome.confidence is None for outcome in outcomes):
        return None
    # On a scale below 0 too, what has no score comes last.
    ranked = sorted(outcomes, key=lambda o: (not o.answer and o.nil_score is None, -(o.confidence or 0)))
    correct_so_far = accumulate(1 if outcome.correct else 0 for outcome in ranked)
    return _share(sum(correct / i for i, correct in enumerate(correct_so_far, 1)), len(ranked))


def k1(outcomes: Sequence[Outcome]) -> float | None:
    """The mean confidence, counted for a correct answer and against any other."""
    if not _confidences_are_probabilities(outcomes):
        return None
    signed = ((each.confidence or 0) * (1 if each.correct else -1) for each in outcomes)
    return _share(sum(signed), len(outcomes))


def c_at_1(correct: int, unanswered: int, total: int) -> float | None:
    """Accuracy, where an unanswered question earns the run's accuracy instead of nothing."""
    return (correct + unanswered * correct / total) / total if total else None


def calibration(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """How often answers other than NIL are correct, by band of confidence."""
    if not _confidences_are_probabilities(outcomes):
        return []
    bands: list[list[Outcome]] = [[] for _ in range(BANDS)]
    for outcome in outcomes:
        if outcome.answer:
            bands[min(int((outcome.confidence or 0) * BANDS), BANDS - 1)].append(outcome)
    return [
        {
            "from": index / BANDS,
            "to": (index + 1) / BANDS,
            "answers": len(band),
            "confidence": _share(sum(outcome.confidence or 0 for outcome in band), len(band)),
            "accuracy": _share(_correct(band), len(band)),
        }
        for index, band in enumerate(bands)
    ]


def difference(before: Sequence[Outcome], after: Sequence[Outcome]) -> dict[str, Any]:
    """How a run differs from an earlier one on the same questions."""
    pairs = list(zip(before, after, strict=True))
    won = [new.gold.id for old, new in pairs if new.correct and not old.correct]
    lost = [new.gold.id for old, new in pairs if old.correct and not new.correct]
    return {
        "questions": len(pairs),
        "gain": _share(len(won) - len(lost), len(pairs)),
        "error_reduction": _share(len(won) - len(lost), len(before) - _correct(before)),
        "p_value": mcnemar(len(won), len(lost)),
        "won": won,
        "lost": lost,
    }


def mcnemar(won: int, lost: int) -> float:
    """The exact two-sided test: the chance that fair coins split the changed questions this unevenly."""
    return min(1.0, 2 * float(bdtr(min(won, lost), won + lost, 0.5)))


def _correct(outcomes: Sequence[Outcome]) -> int:
    return len([outcome for outcome in outcomes if outcome.correct])


def _confidences_are_probabilities(outcomes: Sequence[Outcome]) -> bool:
    return all(outcome.confidence is not None and 0 <= outcome.confidence <= 1 for outcome in outcomes)


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None
