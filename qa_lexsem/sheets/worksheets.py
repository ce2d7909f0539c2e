"""Changing the table on a worksheet in place, so that comments, formats and other worksheets stay."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openpyxl.cell.cell import Cell
from openpyxl.worksheet.cell_range import CellRange

from qa_lexsem.errors import LexsemError
from qa_lexsem.sheets import workbooks
from qa_lexsem.sheets.tables import Row, RowTest

_BOOLEANS = {"=TRUE()": True, "=FALSE()": False}  # as LibreOffice saves them
_LOST_BY_OPENPYXL = ("xl/drawings/drawing", "xl/media/", "xl/embeddings/")


class Worksheet:
    def __init__(self, path: Path, required: Sequence[str], is_row: RowTest) -> None:
        (title, table), *others = workbooks.read(path, required, is_row).items()
        if others:
            raise LexsemError(f"{path} has this table on several worksheets.")
        with zipfile.ZipFile(path) as archive:
            if any(name.startswith(_LOST_BY_OPENPYXL) for name in archive.namelist()):
                raise LexsemError(f"{path} has charts or pictures, which would be lost.")
        with workbooks.opened(path, rich_text=True) as book:
            self._book, self._sheet = book, book[title]
        self._header_row = len(table.above) + 1
        if any(merged.max_row > self._header_row for merged in self._sheet.merged_cells.ranges):
            raise LexsemError(f"{path} has merged cells in the table, so its rows cannot be moved.")
        cells = [cell for row in self._sheet.iter_rows(min_row=self._header_row + 1) for cell in row]
        for cell in cells:
            if cell.data_type == "f" and cell.value in _BOOLEANS:
                cell.value = _BOOLEANS[cell.value]
        read_back = {table.header.index(column) + 1 for column in required}
        if any(cell.data_type == "f" and cell.column in read_back for cell in cells):
            raise LexsemError(
                f"{path} has formulas under {' or '.join(required)}, whose values would be lost."
            )
        self.marked_rows = {cell.row for cell in cells if _is_marked(cell)}
        rows = {number: Row(str(path), number, table.header, ()) for number in self.marked_rows}
        rows |= {row.number: row for row in table.rows}
        self.table = replace(table, rows=[rows[number] for number in sorted(rows)])

    def save(
        self, path: Path, titles: Sequence[str], rows: Sequence[tuple[Row | None, Mapping[int, Any]]]
    ) -> None:
        """Each row is an existing one or a new one, with the cells to change by their position."""
        sheet = self._sheet
        first, width = self._header_row + 1, max(len(titles), sheet.max_column)
        # The rows are put in their new order below the table, and then moved up over it.
        below = max(sheet.max_row + 1, first + len(rows))
        for number, (row, _) in enumerate(rows, below):
            if row:
                self._move(row.number, 1, number, width)
        if rows:
            self._move(below, len(rows), first, width)
        sheet.delete_rows(first + len(rows), sheet.max_row)
        for position in range(len(self.table.titles), len(titles)):
            workbooks.fill(sheet.cell(self._header_row, position + 1), titles[position])
        for number, (_, changed) in enumerate(rows, first):
            for position, value in changed.items():
                workbooks.fill(sheet.cell(number, position + 1), value)
            sheet.row_dimensions[number].hidden = False  # a filter hid another row in this place
            for cell in (sheet.cell(number, column) for column in range(1, width + 1)):
                if cell.hyperlink:
                    cell.hyperlink.ref = cell.coordinate
        workbooks.save(self._book, path)

    def _move(self, start: int, count: int, target: int, width: int) -> None:
        cells = CellRange(min_col=1, min_row=start, max_col=width, max_row=start + count - 1)
        self._sheet.move_range(cells, rows=target - start, translate=True)


def _is_marked(cell: Cell) -> bool:
    return bool(cell.comment or cell.hyperlink or cell.fill.fill_type or cell.data_type == "f")
