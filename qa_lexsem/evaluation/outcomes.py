"""What became of each question in each run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.judging import Verdict, judge
from qa_lexsem.evaluation.panel import Panel
from qa_lexsem.evaluation.questions import Gold
from qa_lexsem.evaluation.records import id_key, listed
from qa_lexsem.evaluation.runs import Given, Run


@dataclass(frozen=True, slots=True)
class Outcome:
    gold: Gold
    answer: Given | None
    """The first answer; None for NIL and for a question that the run lacks."""
    verdict: Verdict
    rank: int | None = None
    """Of the first correct answer, from 1."""
    missing: bool = False
    by_judges: bool = False
    nil_score: float | None = None

    @property
    def correct(self) -> bool:
        return self.verdict.correct

    @property
    def said_nil(self) -> bool:
        return self.answer is None and not self.missing

    @property
    def confidence(self) -> float | None:
        """A NIL without a score claims nothing, so it counts as 0."""
        return self.answer.score if self.answer else self.nil_score or 0.0


def judge_runs(golds: Sequence[Gold], runs: Sequence[Run], panel: Panel) -> list[list[Outcome]]:
    """For each run, an outcome for every gold question that counts."""
    for run in runs:
        run.check_ids(golds)
    amended = [_amended(gold, runs, panel) for gold in golds]
    outcomes = [[_outcome(gold, run, panel) for gold in amended] for run in runs]
    if panel.sheets and not any(outcome.by_judges for run in outcomes for outcome in run):
        raise LexsemError("The judges' sheets decide none of these answers. Were they made for other runs?")
    undecided = [
        gold.id
        for gold, *results in zip(golds, *outcomes, strict=True)
        if gold.nil is None and not _is_decided(results)
    ]
    left_out = set(undecided) & {gold.id for gold in golds if gold.patternless}
    if undecided := [id for id in undecided if id not in left_out]:
        raise LexsemError(
            f"No gold answer and no judges' verdict for {listed(undecided)}. Give them `answers` (an empty "
            "list for NIL), or fill in a `qa-lexsem judging-sheet` and pass it with --judgements."
        )
    return [[outcome for outcome in run if outcome.gold.id not in left_out] for run in outcomes]


def _is_decided(results: Sequence[Outcome]) -> bool:
    """A question that no run answers is wrong whatever judges would say, if it counts at all."""
    given = [outcome for outcome in results if not outcome.missing]
    return all(outcome.by_judges for outcome in given) if given else not results[0].gold.patternless


def _amended(gold: Gold, runs: Sequence[Run], panel: Panel) -> Gold:
    """As in CLEF, a question is NIL only as long as no system is found to have answered it."""
    texts = (answer.text for run in runs for answer in run.answers.get(id_key(gold.id), []))
    if any((verdict := panel.verdict(gold.id, text)) and verdict.correct for text in texts):
        return replace(gold, nil=False)
    on_nil = panel.verdict(gold.id, None)
    return replace(gold, nil=on_nil.correct if on_nil else bool(gold.nil))


def _outcome(gold: Gold, run: Run, panel: Panel) -> Outcome:
    answers = run.answers.get(id_key(gold.id))
    if answers is None:
        return Outcome(gold, None, Verdict.WRONG, missing=True)
    verdicts = [
        panel.verdict(gold.id, answer.text) or judge(answer.text, gold, [e.doc for e in answer.evidence])
        for answer in answers
    ] or [judge(None, gold)]
    first = answers[0] if answers else None
    rank = next((rank for rank, verdict in enumerate(verdicts, 1) if verdict.correct), None)
    by_judges = panel.verdict(gold.id, first.text if first else None) is not None
    nil_score = run.nil_scores.get(id_key(gold.id))
    return Outcome(gold, first, verdicts[0], rank, by_judges=by_judges, nil_score=nil_score)
