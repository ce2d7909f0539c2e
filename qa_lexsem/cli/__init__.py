"""The `qa-lexsem` command. Each module imports its heavy libraries inside its commands."""

import io
import sys
import warnings

import typer

from qa_lexsem.cli import (
    asking,
    building,
    corrections,
    evaluating,
    fitting,
    functions,
    serving,
    tables,
    thesaurus,
    timeline,
)
from qa_lexsem.errors import LexsemError

app = typer.Typer(
    help="Learn from a corpus what named things are, and answer questions with it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
# In the order of the help.
for module in (
    building,
    asking,
    tables,
    timeline,
    thesaurus,
    functions,
    corrections,
    evaluating,
    fitting,
    serving,
):
    app.add_typer(module.app)


def main(arguments: list[str] | None = None) -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack the letters of a name, and notes on standard error must not overtake results.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        app(arguments, prog_name="qa-lexsem")
    except (LexsemError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
