"""Answering a file of questions, and measuring the answers."""

import json
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import qa_lexsem
from qa_lexsem.cli.options import DisableOption, JsonFlag, KbPath, OptionalMethod, WeightsOption
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Method
from qa_lexsem.plugins import NOT_IN_BASELINE
from qa_lexsem.store import KnowledgeBase

if TYPE_CHECKING:
    from qa_lexsem.evaluation import Gold, Posed
    from qa_lexsem.evaluation.runs import Answerer, Run
    from qa_lexsem.outputs import Output

app = typer.Typer()

COMPARED: dict[str, tuple[Method, Collection[str]]] = {
    "baseline": ("default", NOT_IN_BASELINE),
    "paper": ("paper", ()),
    "contexts": ("default", set(NOT_IN_BASELINE) - {"contexts"}),
    "default": ("default", ()),
}
"""Each run's method, and the plugins that it goes without."""

QuestionsPath = Annotated[
    Path,
    typer.Argument(metavar="QUESTIONS", help="JSON Lines, plain or CLEF lines, DISEQuA, SQuAD, a sheet."),
]
GoldPath = Annotated[Path, typer.Argument(metavar="GOLD", help="Questions with answers, or TREC patterns.")]
RunPaths = Annotated[list[Path], typer.Argument(metavar="RUN...", help="Runs; the baseline first.")]
Wording = Annotated[Path | None, typer.Option(help="The questions, if the gold has only ids and answers.")]
Lang = Annotated[Literal["nl", "en"] | None, typer.Option(help="DISEQuA's language, if the runs do not say.")]
Html = Annotated[Path | None, typer.Option(help="Also write the report to this HTML file.")]
Judgements = Annotated[list[Path] | None, typer.Option(help="A filled judging sheet. Repeat for each judge.")]
Quorum = Annotated[int | None, typer.Option(min=1, help="Judges needed to accept; by default a majority.")]


@app.command()
def run(
    kb: KbPath,
    questions: QuestionsPath,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The run; by default printed.")
    ] = None,
    method: OptionalMethod = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="The host alone, with no strategies.")] = False,
    format: Annotated[Literal["jsonl", "trec"], typer.Option(help="The layout of the run.")] = "jsonl",
    disable: DisableOption = None,
    weights: WeightsOption = None,
) -> None:
    """Answer a file of questions."""
    from qa_lexsem.evaluation import read_questions
    from qa_lexsem.evaluation.runs import RUN, format_run
    from qa_lexsem.files import format_suffix
    from qa_lexsem.outputs import Output

    if output and format_suffix(output) in (".csv", ".tsv", ".xlsx"):
        raise LexsemError(
            f"{output}: a run is no spreadsheet. Write RUN.jsonl, and pass that to `judging-sheet`."
        )
    target = Output(output, RUN, [kb, questions, weights or kb]) if output and output != Path("-") else None
    with qa_lexsem.load(kb, method=method, baseline=baseline, disable=disable or (), weights=weights) as lex:
        name = "baseline" if baseline else lex.kb.method
        posed = read_questions(questions, lex.kb.language.code)
        lines = format_run(_answered(lex.answer, posed, name), format, tag=name)
        if target:
            target.write_lines(lines)
            typer.echo(f"Answered {len(posed):,} questions in {output}.", err=True)
        else:
            for line in lines:
                typer.echo(line.encode())  # UTF-8 whatever the locale


@app.command()
def evaluate(
    gold: GoldPath,
    runs: RunPaths,
    as_json: JsonFlag = False,
    html: Html = None,
    judgements: Judgements = None,
    quorum: Quorum = None,
    questions: Wording = None,
    lang: Lang = None,
) -> None:
    """Judge runs against the gold, and compare them."""
    from qa_lexsem.evaluation import report
    from qa_lexsem.evaluation.panel import read_panel

    page = _page(html, [gold, questions or gold, *runs, *(judgements or [])])
    golds, answers = _read(gold, runs, questions, lang)
    result = report.evaluate(golds, answers, read_panel(judgements or [], golds, quorum))
    _show(result, as_json, page, gold.name)


@app.command()
def compare(
    kb: KbPath,
    questions: QuestionsPath,
    gold: Annotated[Path | None, typer.Option(help="The gold, if the question file lacks it.")] = None,
    runs: Annotated[Path | None, typer.Option(help="Keep the four runs in this folder.")] = None,
    as_json: JsonFlag = False,
    html: Html = None,
    judgements: Judgements = None,
    quorum: Quorum = None,
    disable: DisableOption = None,
    weights: WeightsOption = None,
) -> None:
    """Compare the baseline, the papers' method, word overlap alone (`contexts`) and the default."""
    from qa_lexsem.evaluation import read_gold, read_questions, report
    from qa_lexsem.evaluation.panel import read_panel
    from qa_lexsem.evaluation.runs import RUN, format_run, from_lines
    from qa_lexsem.outputs import Output

    with KnowledgeBase(kb) as base:
        lang = base.language.code
    posed = read_questions(questions, lang)
    golds = read_gold(gold, lang, questions) if gold else read_gold(questions, lang)
    panel = read_panel(judgements or [], golds, quorum)
    inputs = [kb, weights or kb, questions, gold or questions, *(judgements or [])]
    kept = {}
    if runs:
        runs.mkdir(parents=True, exist_ok=True)
        kept = {name: Output(runs / f"{name}.jsonl", RUN, inputs) for name in COMPARED}
    page = _page(html, inputs)
    answers = []
    for name, (method, without) in COMPARED.items():
        off = [*without, *(disable or ())]
        with qa_lexsem.load(
            kb, method=method, baseline=name == "baseline", disable=off, weights=weights
        ) as lex:
            lines = list(format_run(_answered(lex.answer, posed, name)))
        if name in kept:
            kept[name].write_lines(lines)
        answers.append(from_lines(name, lines))
    _show(report.evaluate(golds, answers, panel), as_json, page, questions.name)


@app.command()
def judging_sheet(
    gold: GoldPath,
    runs: RunPaths,
    output: Annotated[Path, typer.Option("--output", "-o", help="An .xlsx, .csv or .tsv file.")],
    depth: Annotated[int, typer.Option(min=1, help="Answers a question from each run; more for MRR.")] = 1,
    questions: Wording = None,
    lang: Lang = None,
) -> None:
    """Export the runs' answers to a spreadsheet, for people to judge."""
    from qa_lexsem.evaluation.panel import export_answers

    count = export_answers(
        output, *_read(gold, runs, questions, lang), depth, [gold, questions or gold, *runs]
    )
    typer.echo(
        f"Wrote {count:,} answers to {output}. Give each a verdict (R right, U unsupported, X inexact, "
        "W wrong), and pass the file to `evaluate` with --judgements.",
        err=True,
    )


def _answered(answer: Answerer, posed: Sequence[Posed], name: str) -> Iterator[dict[str, Any]]:
    from rich.console import Console
    from rich.progress import Progress

    from qa_lexsem.evaluation.runs import answer_all

    console = Console(stderr=True)
    quiet = not sys.stderr.isatty()
    with Progress(console=console, transient=True, disable=quiet, redirect_stdout=False) as progress:
        yield from answer_all(answer, progress.track(posed, description=name))


def _read(
    gold: Path, paths: list[Path], questions: Path | None, lang: str | None
) -> tuple[list[Gold], list[Run]]:
    from qa_lexsem.evaluation import read_gold
    from qa_lexsem.evaluation.runs import read_runs

    runs = read_runs(paths)
    named = {code for code in (lang, *(run.version for run in runs)) if code}
    if len(named) > 1:
        raise LexsemError("The runs and --lang name different languages. Evaluate one language at a time.")
    golds = read_gold(gold, "en" if "en" in named else "nl", questions)
    if golds[0].version and not named:
        typer.echo(f"Judging by the Dutch answers in {gold}; for the English ones add --lang en.", err=True)
    return golds, runs


def _page(html: Path | None, inputs: list[Path]) -> Output | None:
    from qa_lexsem.evaluation.rendering import REPORT
    from qa_lexsem.outputs import Output

    return Output(html, REPORT, inputs) if html else None


def _show(report: dict[str, Any], as_json: bool, page: Output | None, title: str) -> None:
    from qa_lexsem.evaluation.rendering import as_html, as_text

    if page:
        page.write_lines([as_html(report, title)])
    typer.echo(json.dumps(report, indent=2) if as_json else as_text(report))
