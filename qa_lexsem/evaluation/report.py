"""The whole evaluation as plain data: what `--json` prints, and the tables and the page show."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from qa_lexsem.evaluation.measures import calibration, difference, summary
from qa_lexsem.evaluation.outcomes import Outcome, judge_runs
from qa_lexsem.evaluation.panel import Panel
from qa_lexsem.evaluation.questions import Gold
from qa_lexsem.evaluation.runs import Run

Report = dict[str, Any]


def evaluate(golds: Sequence[Gold], runs: Sequence[Run], panel: Panel | None = None) -> Report:
    """Measure each run, and compare it with the first run and the one before it; the last with all."""
    panel = panel or Panel()
    outcomes = judge_runs(golds, runs, panel)
    last = len(runs) - 1
    pairs = [pair for pair in combinations(range(len(runs)), 2) if _are_compared(*pair, last)]
    counted = {outcome.gold.id for outcome in outcomes[0]}
    return {
        "judges": len(panel.sheets),
        "quorum": panel.quorum if panel.sheets else None,
        "left_out": [gold.id for gold in golds if gold.id not in counted],
        "runs": [
            {
                "name": run.name,
                **_breakdown(summary, results),
                "calibration": calibration(results),
                "questions": [_question(outcome) for outcome in results],
            }
            for run, results in zip(runs, outcomes, strict=True)
        ],
        "comparisons": [
            {"run": runs[after].name, "against": runs[before].name}
            | _breakdown(difference, outcomes[before], outcomes[after])
            for before, after in pairs
        ],
    }


def _are_compared(before: int, after: int, last: int) -> bool:
    return before in (0, after - 1) or after == last


def _breakdown(measure: Callable[..., dict[str, Any]], *runs: Sequence[Outcome]) -> dict[str, Any]:
    golds = [outcome.gold for outcome in runs[0]]
    types = defaultdict(list)
    if any(gold.type for gold in golds):
        for index, gold in enumerate(golds):
            types[gold.type or "untyped"].append(index)

    def on(indices: Sequence[int], nil: bool | None = None) -> dict[str, Any]:
        chosen = [index for index in indices if nil in (None, golds[index].nil)]
        return measure(*([run[index] for index in chosen] for run in runs))

    everything = range(len(golds))
    return {
        "overall": on(everything),
        "answerable": on(everything, nil=False),
        "nil": on(everything, nil=True),
        "by_type": {name: on(types[name], nil=False) for name in sorted(types)},
        "by_type_with_nil": {name: on(types[name]) for name in sorted(types)},
    }


def _question(outcome: Outcome) -> dict[str, Any]:
    gold = outcome.gold
    return {
        "id": gold.id,
        "type": gold.type,
        "question": gold.question,
        "gold": list(gold.answers or (pattern.pattern for pattern in gold.patterns)),
        "nil": gold.nil,
        "answer": asdict(outcome.answer) if outcome.answer else None,
        "verdict": outcome.verdict.value,
        "correct": outcome.correct,
        "rank": outcome.rank,
        "missing": outcome.missing,
        "by_judges": outcome.by_judges,
    }
