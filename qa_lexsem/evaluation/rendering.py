"""A report as terminal text, or as one HTML page that needs no other file."""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files

from qa_lexsem.evaluation.report import Report
from qa_lexsem.evaluation.tables import figure, groups, tables
from qa_lexsem.outputs import Kind

_OPENING = re.compile(r"<!doctype html>\n(?:<(?:html|head|meta)\b.*\n)+<title>Evaluation on ")
REPORT = Kind.of_text("a report", _OPENING.match)


def as_text(report: Report) -> str:
    """Plain columns, never cut or wrapped, so that they can be pasted and piped."""
    blocks = [[table.title, *_aligned(table.header, table.rows), *table.notes] for table in tables(report)]
    return "\n\n".join("\n".join(map(_printable, block)) for block in blocks)


def as_html(report: Report, title: str) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    runs = report["runs"]
    return template.render(
        title=title,
        names=[run["name"] for run in runs],
        chart=zip(*map(groups, runs), strict=True),
        tables=tables(report),
        questions=zip(*(run["questions"] for run in runs), strict=True),
        figure=figure,
    )


def _aligned(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for first, *rest in (header, ["-" * width for width in widths], *rows):
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:], strict=False)])


def _printable(line: str) -> str:
    """Ids and types come from files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
