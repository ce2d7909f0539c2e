"""The `build` command."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_lexsem.cli.options import OptionalMethod
from qa_lexsem.cli.stopping import stoppable

if TYPE_CHECKING:
    from qa_lexsem.building import Progress, Summary

_NAMED = 5  # of the files that were not read
_LOG_SECONDS = 30  # between the lines that a log file gets in place of a progress bar

app = typer.Typer()


@app.command()
def build(
    corpus: Annotated[
        list[Path],
        typer.Argument(
            metavar="CORPUS...",
            help="Files, folders or archives of text, HTML, PDF, Word, CoNLL-U or Alpino XML.",
            readable=False,
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="KB", help="The knowledge base to write.")
    ],
    lang: Annotated[
        Literal["nl", "en"] | None,
        typer.Option(help="The language of the corpus. Needed for the first build."),
    ] = None,
    wordnet: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|ID",
            help="A WN-LMF file, a lexicon installed in wn, or `none`. Default: as it was built.",
        ),
    ] = None,
    method: OptionalMethod = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Go on even if that drops most documents or changes the language."),
    ] = False,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Worker processes.", show_default="one a core")
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Leave out what is broken, and list it, instead of stopping.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    ] = None,
) -> None:
    """Build a knowledge base from a corpus. Run it again to resume, or to take in changed documents."""
    # Dask logs tracebacks for a lost scheduler, which our own error explains.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    with stoppable("Finished shards are kept, so the same command resumes."):
        from qa_lexsem import building

        with _progress_bar() as progress:
            summary = building.build(
                corpus,
                output,
                lang=lang,
                wordnet=wordnet,
                method=method,
                replace=replace,
                jobs=jobs,
                skip_bad=skip_bad,
                scheduler=scheduler,
                progress=progress,
            )
    _report(summary)


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None]]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (*progress.Progress.get_default_columns(), progress.TimeElapsedColumn())
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        reading = bar.add_task("Reading", total=None)

        logged = time.monotonic()

        def show(state: Progress) -> None:
            nonlocal logged
            if bar.disable and time.monotonic() > logged + _LOG_SECONDS:
                logged = time.monotonic()
                typer.echo(
                    f"Read {state.done / 1e6:,.1f} of about {(state.total or 0) / 1e6:,.1f} MB.", err=True
                )
            if state.stage == "merging":
                bar.update(reading, completed=1, total=1)
                bar.add_task("Merging", total=None)
            else:
                bar.update(reading, completed=state.done, total=state.total)

        yield show


def _report(summary: Summary) -> None:
    for message in summary.skipped:
        typer.echo(f"Left out: {message}", err=True)
    for document in summary.foreign:
        typer.echo(f"Left out, as it is in another language: {document}.", err=True)
    if ignored := summary.ignored:
        more = f" and {len(ignored) - _NAMED:,} more" if len(ignored) > _NAMED else ""
        typer.echo(
            f"Not corpus files, or copies, so not read: {', '.join(ignored[:_NAMED])}{more}.", err=True
        )
    for note in summary.notes:
        typer.echo(note, err=True)
    typer.echo(f"Built {summary.path} in {summary.seconds:.1f} s.")
    rows = summary.counts | {f"shards ({summary.reused:,} reused)": summary.shards}
    if summary.skipped:
        rows["broken files or sentences left out"] = len(summary.skipped)
    for name, count in rows.items():
        typer.echo(f"{count:>13,}  {name.replace('_', ' ')}")
