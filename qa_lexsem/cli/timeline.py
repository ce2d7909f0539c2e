"""`timeline`."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

import qa_lexsem
from qa_lexsem.cli.options import KbPath
from qa_lexsem.cli.printing import show, show_evidence
from qa_lexsem.model import Term

app = typer.Typer()


@app.command()
def timeline(
    kb: KbPath,
    role: str,
    organisation: Annotated[str, typer.Argument(help="Leave out for a role such as pope.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each term.")] = False,
) -> None:
    """Show who held an office, in order of time. Years in brackets are inferred."""
    with qa_lexsem.load(kb) as lex:
        terms = lex.timeline(role, organisation)
    is_mixed = len({(term.role, term.organisation) for term in terms}) > 1
    for term in terms:
        if as_json:
            print(json.dumps(asdict(term), ensure_ascii=False))
        else:
            notes = _notes(term) + (
                [", ".join(filter(None, (term.role, term.organisation)))] if is_mixed else []
            )
            show(f"{_end(term, 'since'):>6} – {_end(term, 'until'):<6}  {'  '.join([term.person, *notes])}")
            show_evidence(term.evidence[:1])
    if not terms:
        where = f" at '{organisation}'" if organisation else ""
        print(f"The corpus names no holder of the role '{role}'{where}.", file=sys.stderr)


def _end(term: Term, field: str) -> str:
    year = getattr(term, field)
    if year is None:
        return "" if field == "until" and term.current else "?"
    return f"({year})" if field in term.inferred else str(year)


def _notes(term: Term) -> list[str]:
    notes = []
    if term.ordinal:
        number = "last" if term.ordinal < 0 else f"no. {term.ordinal}"
        notes.append(f"({number})" if "ordinal" in term.inferred else number)
    if term.attested and not (term.since and term.until):
        notes.append(f"in office in {', '.join(map(str, term.attested))}")
    return [*notes, "current"] if term.current else notes
