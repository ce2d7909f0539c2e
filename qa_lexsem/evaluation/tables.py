"""A report as tables of text, which the terminal and the page both show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from qa_lexsem.evaluation.records import listed
from qa_lexsem.evaluation.report import Report

SMALLEST_P = 0.001  # that three decimals can show
COUNTS = {"# q": "questions", "R": "right", "U": "unsupported", "X": "inexact", "W": "wrong"}
SCORES = {
    "acc.": "accuracy",
    "strict": "strict_accuracy",
    "MRR": "mrr",
    "CWS": "cws",
    "K1": "k1",
    "c@1": "c@1",
}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)


def tables(report: Report) -> Iterator[Table]:
    runs = report["runs"]
    yield _accuracy(report)
    yield from map(_comparison, report["comparisons"])
    yield from map(_measures, runs)
    if any(run["overall"]["nil_questions"] or run["overall"]["nil_given"] for run in runs):
        yield _nil(runs)
    if calibrated := [run for run in runs if run["calibration"]]:
        yield _calibration(calibrated)


def groups(breakdown: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The rows of a table: each type's answerable questions, then the totals."""
    rows = list(breakdown["by_type"].items())
    if breakdown["nil"]["questions"]:
        rows += [("answerable", breakdown["answerable"]), ("NIL", breakdown["nil"])]
    return [(name, group) for name, group in [*rows, ("all", breakdown["overall"])] if group["questions"]]


def figure(value: float | None, layout: str = ".3f") -> str:
    return "-" if value is None else format(value, layout)


def _accuracy(report: Report) -> Table:
    runs = report["runs"]
    rows = []
    for across in zip(*map(groups, runs), strict=True):
        name, first = across[0]
        scores = [f"{figure(group['accuracy'])} ({group['correct']})" for _, group in across]
        rows.append([name, str(first["questions"]), *scores])
    notes = []
    if left_out := report["left_out"]:
        notes.append(f"Left out, since no pattern and no judge decides them: {listed(left_out)}.")
    for run in runs:
        if missing := [question["id"] for question in run["questions"] if question["missing"]]:
            notes.append(f"Missing from {run['name']}, and counted as wrong: {listed(missing)}.")
        if report["judges"]:
            decided = len([question for question in run["questions"] if question["by_judges"]])
            notes.append(
                f"Judges ({report['quorum']} of {report['judges']}) decided {decided} of "
                f"{len(run['questions'])} questions in {run['name']}; the gold decided any others."
            )
    return Table(
        "Accuracy (and number correct)", ["type", "# q", *(run["name"] for run in runs)], rows, notes
    )


def _comparison(comparison: dict[str, Any]) -> Table:
    rows = [
        [
            name,
            figure(group["gain"], "+.3f"),
            figure(group["error_reduction"], ".0%"),
            str(len(group["won"])),
            str(len(group["lost"])),
            f"<{SMALLEST_P}" if group["p_value"] < SMALLEST_P else figure(group["p_value"]),
        ]
        for name, group in groups(comparison)
    ]
    changed = {"Won": comparison["overall"]["won"], "Lost": comparison["overall"]["lost"]}
    return Table(
        f"{comparison['run']} against {comparison['against']}",
        ["type", "gain", "error reduction", "won", "lost", "p (McNemar)"],
        rows,
        [f"{word}: {listed(ids)}." for word, ids in changed.items() if ids],
    )


def _measures(run: dict[str, Any]) -> Table:
    rows = [
        [
            name,
            *(str(group[key]) for key in COUNTS.values()),
            *(figure(group[key]) for key in SCORES.values()),
            figure(group["mean_words"], ".1f"),
        ]
        for name, group in groups(run)
    ]
    notes = [] if run["calibration"] else ["K1 and calibration need a score from 0 to 1 for every answer."]
    return Table(f"Measures of {run['name']}", ["type", *COUNTS, *SCORES, "words"], rows, notes)


def _nil(runs: list[dict[str, Any]]) -> Table:
    def cell(group: dict[str, Any]) -> str:
        precision, recall = figure(group["nil_precision"], ".2f"), figure(group["nil_recall"], ".2f")
        return f"{precision} / {recall} ({group['nil_given']})"

    columns = [[*run["by_type_with_nil"].items(), ("all", run["overall"])] for run in runs]
    rows = [
        [across[0][0], str(across[0][1]["nil_questions"]), *(cell(group) for _, group in across)]
        for across in zip(*columns, strict=True)
    ]
    header = ["type", "# NIL", *(run["name"] for run in runs)]
    return Table("NIL precision / recall (and NILs given)", header, rows)


def _calibration(runs: list[dict[str, Any]]) -> Table:
    rows = [
        [
            f"{bands[0]['from']:.1f} to {bands[0]['to']:.1f}",
            *(f"{figure(band['accuracy'], '.2f')} ({band['answers']})" for band in bands),
        ]
        for bands in zip(*(run["calibration"] for run in runs), strict=True)
    ]
    header = ["confidence", *(run["name"] for run in runs)]
    return Table("Calibration: share correct (and answers)", header, rows)
