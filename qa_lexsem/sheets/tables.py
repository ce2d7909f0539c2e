"""A table in a grid of cells: the notes above it, its header and its rows."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import misspelling

HEADER_WITHIN = 50  # rows; titles and notes may stand above the header

type RowTest = Callable[[Mapping[str, str]], bool]
"""Whether cells, by column, are plainly a row of the table and no note. It finds rows that went astray."""


@dataclass(frozen=True, slots=True)
class Row:
    source: str
    number: int
    header: Sequence[str]
    values: Sequence[str]

    def __getitem__(self, column: str) -> str:
        """The stripped cell under a lower-case column name; empty if there is none."""
        return self.cells.get(column, "")

    @property
    def cells(self) -> dict[str, str]:
        return by_column(self.header, self.values)

    @property
    def where(self) -> str:
        return f"{self.source}, row {self.number}"

    def seen_from(self, other: Row) -> str:
        """Its place, in a message about another row."""
        return f"row {self.number}" if self.source == other.source else self.where

    def check_spelling(self, columns: Sequence[str]) -> None:
        check_once(self.header, columns, self.source)
        if slip := misspelling(self.header, columns):
            raise LexsemError(f"{self.source}: there is a column {slip[0]!r}, but no `{slip[1]}`. Rename it.")

    def check_width(self) -> None:
        """For tables of running text, where a comma without quotes shifts all the cells after it."""
        if any(self.values[len(self.header) :]):
            raise LexsemError(
                f"{self.where}: there are more cells than the header has columns. "
                'Put text that holds the separator in "quotes".'
            )


@dataclass(frozen=True, slots=True)
class Table:
    above: list[list[str]]
    titles: list[str]
    """The header as it was typed."""
    rows: list[Row]
    """Those that are not empty."""

    @property
    def header(self) -> list[str]:
        return column_names(self.titles)


def column_names(titles: Iterable[str]) -> list[str]:
    return [title.casefold() for title in titles]


def by_column(header: Sequence[str], values: Sequence[str]) -> dict[str, str]:
    return {column: value for column, value in zip_longest(header, values, fillvalue="") if column}


def find_table(
    grid: Iterable[list[str]], source: str, required: Sequence[str], is_row: RowTest | None = None
) -> Table | None:
    """The table under the first header that has all the `required` columns."""
    numbered = enumerate(grid, 1)
    above = []
    for number, titles in islice(numbered, HEADER_WITHIN):
        header = column_names(titles)
        if not set(required) <= set(header):
            above.append(titles)
            continue
        check_once(header, required, f"{source}, row {number}")
        check_no_rows(above, source, header, is_row)  # sorting can take the header along
        # Sheets that were pasted together repeat the header.
        rows = [Row(source, n, header, values) for n, values in numbered if any(values) and values != titles]
        return Table(above, titles, rows)
    return None


def check_once(header: Sequence[str], columns: Iterable[str], where: str) -> None:
    if twice := [column for column in columns if header.count(column) > 1]:
        raise LexsemError(f"{where}: two columns are named {twice[0]!r}. Rename one.")


def check_no_rows(grid: list[list[str]], source: str, header: list[str], is_row: RowTest | None) -> None:
    for number, values in enumerate(grid, 1):
        if is_row and is_row(by_column(header, values)):
            raise LexsemError(
                f"{source}, row {number}: this row has no header above it. "
                f"Put the header ({', '.join(filter(None, header))}) first."
            )


def no_header(source: object, required: Sequence[str]) -> LexsemError:
    return LexsemError(
        f"{source}: found no header row with the columns {', '.join(required)}. Add or restore it."
    )


def flat(value: Any) -> Any:
    """A list in one cell."""
    return " | ".join(map(str, value)) if isinstance(value, list | tuple) else value


def as_text(value: Any) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        value = value.date()  # a workbook has no dates without a time
    return "" if value is None else unicodedata.normalize("NFC", str(flat(value))).strip()
