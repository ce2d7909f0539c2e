"""The `build` command."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_lexsem.cli.options import MethodOption

if TYPE_CHECKING:
    from qa_lexsem.building import Progress, Summary

app = typer.Typer()


@app.command()
def build(
    corpus: Annotated[
        list[Path],
        typer.Argument(
            metavar="CORPUS...",
            help="Files, folders or archives of Alpino XML, CoNLL-U or text (.txt, .md, .jsonl).",
            readable=False,
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="KB", help="The knowledge base to write.")
    ],
    lang: Annotated[Literal["nl", "en"], typer.Option(help="The language of the corpus.")],
    wordnet: Annotated[
        str | None, typer.Option(metavar="FILE|ID", help="A WN-LMF file, or a lexicon installed in wn.")
    ] = None,
    method: MethodOption = "default",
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
    try:
        from qa_lexsem import building

        with _progress_bar() as progress:
            summary = building.build(
                corpus,
                output,
                lang=lang,
                wordnet=wordnet,
                method=method,
                jobs=jobs,
                skip_bad=skip_bad,
                scheduler=scheduler,
                progress=progress,
            )
    except KeyboardInterrupt:
        typer.echo("Interrupted. Finished shards are kept, so the same command resumes.", err=True)
        os._exit(130)  # all is cleaned up, and a normal exit would wait for the thesaurus's threads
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
            if bar.disable and time.monotonic() > logged + 30:  # a log file gets a line now and then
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
    if ignored := summary.ignored:
        more = f" and {len(ignored) - 5:,} more" if len(ignored) > 5 else ""
        typer.echo(f"Not corpus files, so not read: {', '.join(ignored[:5])}{more}.", err=True)
    for note in summary.notes:
        typer.echo(note, err=True)
    typer.echo(f"Built {summary.path} in {summary.seconds:.1f} s.")
    rows = summary.counts | {f"shards ({summary.reused:,} reused)": summary.shards}
    if summary.skipped:
        rows["broken files or sentences left out"] = len(summary.skipped)
    for name, count in rows.items():
        typer.echo(f"{count:>13,}  {name.replace('_', ' ')}")
