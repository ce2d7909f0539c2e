"""What the commands for verdicts and for corrections share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from qa_lexsem.cli.printing import show
from qa_lexsem.errors import LexsemError

SheetOutput = Annotated[Path, typer.Option("--output", "-o", help="A .csv, .tsv, .xlsx or .jsonl file.")]


def note(*lines: str) -> None:
    with redirect_stdout(sys.stderr):
        for line in lines:
            show(line)


@contextmanager
def applying() -> Iterator[None]:
    try:
        yield
    except LexsemError as error:
        raise LexsemError(f"{error} Nothing was applied.") from error
