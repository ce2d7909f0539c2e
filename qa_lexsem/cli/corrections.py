"""`corrections`: mending what the knowledge base has learnt."""

from pathlib import Path
from typing import Annotated

import typer

from qa_lexsem.cli.options import KbPath
from qa_lexsem.cli.printing import show
from qa_lexsem.cli.reviewing import SheetOutput, applying, note
from qa_lexsem.store import KnowledgeBase, corrections

group = typer.Typer(help="Correct labels, roles, definitions and merged names.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(group, name="corrections")


@group.command()
def apply(
    kb: KbPath,
    file: Annotated[
        Path, typer.Argument(metavar="LIST", help="A sheet with the columns name, action and value.")
    ],
) -> None:
    """Take the corrections in a spreadsheet: all of them, or none if one is unclear.

    The actions are `is`, `is not`, `is indeed`, `same as`, `not same as` and `withdraw`.
    """
    from qa_lexsem.corrections.names import warning
    from qa_lexsem.corrections.sheet import read_corrections

    with KnowledgeBase(kb) as base:
        before, ever_given = base.corrections.current(), base.corrections.ever_given()
        with applying():
            given, withdrawn = read_corrections(file, before)
            if not given and not withdrawn:
                note(f"{file} has nothing to apply. Give each row a `name`, an `action` and a `value`.")
                return
            seen = {each.subject: before.by_subject.get(each.subject) for each in (*given, *withdrawn)}
            corrections.write(kb, given, withdrawn, expected=seen)
        show(f"Applied {len(given):,} corrections.")
        for correction in withdrawn:
            show(f"Withdrawn: {correction}")
        for correction in given:
            earlier = seen[correction.subject]
            if earlier and not earlier.agrees_with(correction):
                show(f"Changed from “{earlier}” to “{correction}”")
            elif not earlier and correction in ever_given:
                show(f"Changed from withdrawn to “{correction}”")
            if cause := warning(correction, base):
                note(f"Saved, but without effect here: “{correction}”, since {cause}")


@group.command()
def export(kb: KbPath, output: SheetOutput) -> None:
    """Write the corrections, to keep in git or to apply to another knowledge base."""
    from qa_lexsem.corrections.sheet import write_corrections

    with KnowledgeBase(kb) as base:
        differences = write_corrections(output, base)
        note(f"Wrote {len(base.corrections.current()):,} corrections to {output}.", *differences.notes())
