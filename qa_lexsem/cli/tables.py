"""`labels`, `members` and `export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import qa_lexsem
from qa_lexsem import tables
from qa_lexsem.cli.options import KbPath
from qa_lexsem.cli.printing import show, show_evidence
from qa_lexsem.model import Label

app = typer.Typer()
Top = Annotated[int, typer.Option(min=1, help="How many to show.")]


@app.command()
def labels(kb: KbPath, name: str, top: Top = 20) -> None:
    """Show what a name is, with counts, modifiers and sentences."""
    _show(qa_lexsem.load(kb).labels(name), top, f"The corpus gives no label for '{name}'.")


@app.command()
def members(kb: KbPath, noun: Annotated[str, typer.Argument(metavar="CLASS")], top: Top = 20) -> None:
    """Show the names in a class."""
    _show(qa_lexsem.load(kb).members(noun), top, f"The corpus calls nothing '{noun}'.")


def _show(found: list[Label], top: int, nothing: str) -> None:
    for label in found[:top]:
        modified = "; ".join([phrase for phrase in label.phrases if phrase != label.label][:3])
        show(f"{label.name}: {label.label}  {label.count}×  {modified}".rstrip())
        show_evidence(label.evidence[:1])
    if not found or len(found) > top:
        print(f"{len(found) - top:,} more; see --top." if found else nothing, file=sys.stderr)


@app.command()
def export(
    kb: KbPath,
    table: Literal["labels", "functions", "entities", "offices", "neighbours", "contexts"],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .csv, .tsv, .jsonl or .xlsx file.")],
) -> None:
    """Write a whole table to a file."""
    from qa_lexsem.sheets import write_sheet

    count = write_sheet(output, tables.COLUMNS[table], tables.rows(table, qa_lexsem.load(kb).kb), inputs=[kb])
    print(f"Wrote {count:,} rows to {output}.", file=sys.stderr)
