"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TextIO

from qa_lexsem.errors import LexsemError
from qa_lexsem.sheets.tables import (
    HEADER_WITHIN,
    RowTest,
    Table,
    as_text,
    by_column,
    column_names,
    find_table,
    flat,
    no_header,
)

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes the file for Windows-1252
_DELIMITERS = ",;\t"
# Apostrophes of the text's own count too, so that taking one off restores any text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def write(file: TextIO, grid: Iterable[Sequence[Any]], delimiter: str) -> None:
    file.write(BYTE_ORDER_MARK)
    csv.writer(file, delimiter=delimiter).writerows(map(_escaped, values) for values in grid)


def rows(text: str, source: str, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by lower-case column name."""
    table, _ = read(text, source, required)
    for row in table.rows:
        row.check_width()
        yield row.number, row.cells


def read(text: str, source: str, required: Sequence[str], is_row: RowTest | None = None) -> tuple[Table, str]:
    """The table and its delimiter. Of those that Excel uses, the header shows which is meant."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text).readlines()
    for delimiter in _DELIMITERS:
        for titles in islice(_reader(lines, delimiter), HEADER_WITHIN):
            header = column_names(map(as_text, titles))
            # Where Excel saves with semicolons, it leaves the commas in a single column without quotes.
            is_single = len(header) == 1 and delimiter != _DELIMITERS[-1]
            if set(required) <= set(header) and not (is_single and _splits(lines, delimiter)):
                grid = _checked_grid(lines, delimiter, source, header, is_row)
                if table := find_table(grid, source, required, is_row):
                    return table, delimiter
    raise no_header(source, required)


def _reader(lines: Iterable[str], delimiter: str, **options: Any) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **options)


def _splits(lines: list[str], delimiter: str) -> bool:
    return any(len(values) > 1 for values in _reader(lines, delimiter))


def _checked_grid(
    lines: list[str], delimiter: str, source: str, header: list[str], is_row: RowTest | None
) -> Iterator[list[str]]:
    """A quotation mark that opens a cell by mistake swallows all rows up to the next one."""
    reader, start = _reader(lines, delimiter), 0
    for values in reader:
        own = lines[start : reader.line_num]
        holds_rows = is_row and any(is_row(by_column(header, row)) for row in _inner_rows(values, delimiter))
        if holds_rows or _is_left_open(own, delimiter):
            raise LexsemError(
                f"{source}, line {start + 1}: a quotation mark opens a cell and is never closed there, so it "
                "swallows what follows. Remove it, or close it."
            )
        yield [as_text(_unescaped(value)) for value in values]
        start = reader.line_num


def _is_left_open(record: list[str], delimiter: str) -> bool:
    if len(record) == 1:  # `"Jaws" is a film` breaks the rules, but loses nothing
        return len(list(_reader([*record, "next"], delimiter))) == 1
    try:
        next(_reader(record, delimiter, strict=True))
    except csv.Error:
        return True
    return False


def _inner_rows(values: list[str], delimiter: str) -> Iterator[list[str]]:
    """The rows that the lines inside a cell would be without its quotes."""
    for position, value in enumerate(values):
        if "\n" in value:
            first, *later = (
                [cell.strip().strip('"') for cell in line.split(delimiter)] for line in value.split("\n")
            )
            if len(first) > 1:
                yield [""] * position + first
            yield from (cells for cells in later if len(cells) > 1)


def _escaped(value: Any) -> Any:
    cell = flat(value)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
