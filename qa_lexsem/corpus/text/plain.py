"""Plain text, whose paragraphs, rosters and tables show only in its line breaks and tabs."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import Self

from qa_lexsem.corpus.text import entries
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.hyphens import Joiner
from qa_lexsem.corpus.text.pages import without_margins
from qa_lexsem.corpus.text.paragraphs import Paragraph, bounded, clean, ends_sentence, tidy

_NARROWEST, _WIDEST = 30, 130  # in characters, of wrapped text
_FULL = 0.8  # of the width
_CELL_BORDER = re.compile(r"\t\s*| \| | {3}\s*")
_RULE = re.compile(r"[-=|:+ ]+")
_SOFT_BREAK = re.compile("\xad\n")
_LONGEST_ITEM = 8  # words


class Heading(str):
    """A line that is known to be a heading."""

    level: int

    def __new__(cls, text: str, level: int = 1) -> Self:
        heading = super().__new__(cls, text)
        heading.level = level
        return heading


def of_text(text: str, conventions: Conventions) -> Iterator[Paragraph]:
    pages = [page.splitlines() for page in _SOFT_BREAK.sub("", text).split("\f")]
    if len(pages) > 1:
        pages = [page if _runs_on(page) else [*page, ""] for page in without_margins(pages, str)]
    return of_lines(list(chain.from_iterable(pages)), conventions)


def _runs_on(page: list[str]) -> bool:
    return bool(page) and not ends_sentence(page[-1].rstrip())


def of_lines(lines: Sequence[str], conventions: Conventions, widest: int = _WIDEST) -> Iterator[Paragraph]:
    """A blank line ends a paragraph, and so does any other line that was not merely wrapped."""
    joiner = Joiner(lines, conventions)
    for kind, group in groupby(zip(_kinds(lines), lines, strict=True), lambda pair: pair[0]):
        block = [line for _, line in group]
        if kind == "heading" and isinstance(block[0], Heading):
            parts = bounded(tidy(" ".join(block), conventions))
            yield from (Paragraph(part, "heading", level=block[0].level) for part in parts)
        elif kind == "row":
            rows = [[tidy(cell, conventions) for cell in _cells(line)] for line in block]
            has_header = len(rows) > 1 and bool(_RULE.fullmatch("".join(rows[1])))
            if rows := [row for row in rows if not _RULE.fullmatch("".join(row))]:
                yield from entries.of_table(rows, has_header, conventions)
        elif kind == "prose":
            for wrapped in _unwrap(list(map(clean, block)), conventions, widest):
                yield from entries.of_text(tidy(joiner.join(wrapped), conventions), conventions)


def _kinds(lines: Sequence[str]) -> Iterator[str]:
    """Rows come in company: a line alone may hold a stray tab."""
    widths = [0, *(len(_cells(line)) for line in lines), 0]
    for line, before, width, after in zip(lines, widths, widths[1:], widths[2:], strict=False):
        if not clean(line):
            yield "blank"
        elif isinstance(line, Heading):
            yield "heading"
        else:
            yield "row" if width > 1 and width in (before, after) else "prose"


def _cells(line: str) -> list[str]:
    cells = _CELL_BORDER.split(line.strip().strip("|"))
    if _RULE.fullmatch(line.strip()):
        return line.strip("| ").split("|")
    return [line] if entries.BULLET.match(f"{cells[0].strip()} A") else cells


def _unwrap(lines: list[str], conventions: Conventions, widest: int) -> Iterator[list[str]]:
    width = max(map(len, lines))
    items = [False, *(_is_item(line, conventions) for line in lines), False]
    listed = [
        item and (before or after) for before, item, after in zip(items, items[1:], items[2:], strict=False)
    ]
    paragraph = [lines[0]]
    for at, (line, following) in enumerate(pairwise(lines)):
        # A line was wrapped if the next word would hardly have fitted on it.
        full = _NARROWEST <= width <= widest and len(line) + len(following.partition(" ")[0]) > _FULL * width
        goes_on = following[0].islower() or line.endswith(",")
        starts_item = entries.BULLET.match(following) or listed[at + 1]
        if starts_item or not (goes_on or (full and not listed[at])):
            yield paragraph
            paragraph = []
        paragraph.append(following)
    yield paragraph


def _is_item(line: str, conventions: Conventions) -> bool:
    """An entry, or a name with a few words after a comma."""
    name, comma, rest = line.partition(", ")
    if comma and " " in name and entries.is_name(name):
        return len(rest.split()) <= _LONGEST_ITEM and not ends_sentence(rest)
    return not line[0].islower() and entries.recognise(line, conventions) is not None
