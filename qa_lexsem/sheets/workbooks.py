"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lxml.etree import SerialisationError
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import Cell, WriteOnlyCell
from openpyxl.utils import get_column_letter

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import read_bytes
from qa_lexsem.sheets.tables import RowTest, Table, as_text, check_no_rows, find_table, flat, no_header

EXCEL_ROWS = 1_048_576
WIDEST_COLUMN, MARGIN = 60, 3  # characters
MEASURED_ROWS = 100  # they decide the widths
# The archive's comment. No program keeps it, so it shows that no one has saved the workbook since.
_SEAL = b"As written by qa-lexsem"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(path: Path, required: Sequence[str], is_row: RowTest | None = None) -> dict[str, Table]:
    """The table of each worksheet that has one."""
    tables, others = {}, {}
    grids = _grids(path)
    for title, grid in grids.items():
        source = f"{path}, worksheet {title!r}" if len(grids) > 1 else str(path)
        if table := find_table(grid, source, required, is_row):
            tables[title] = table
        else:
            others[source] = grid
    if not tables:
        raise no_header(path, required)
    for source, grid in others.items():
        check_no_rows(grid, source, next(iter(tables.values())).header, is_row)
    return tables


def _grids(path: Path) -> dict[str, list[list[str]]]:
    grids = {}
    with opened(path, read_only=True, data_only=True) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record them wrongly
            grid = [[as_text(value) for value in values] for values in sheet.values]
            width = max(map(len, grid), default=0)
            grids[sheet.title] = [values + [""] * (width - len(values)) for values in grid]
    return grids


@contextmanager
def opened(path: Path, **options: bool) -> Iterator[Workbook]:
    data = io.BytesIO(read_bytes(path))
    try:
        # The warnings are about styles and other things that we do not read.
        with warnings.catch_warnings(action="ignore"), closing(load_workbook(data, **options)) as book:
            yield book
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise LexsemError(f"{path} is not a readable workbook ({error}). Save it again as .xlsx.") from error


def untouched_header(path: Path) -> list[str]:
    """The first row of a workbook that is still as `write` left it; of any other, nothing."""
    if not path.read_bytes().endswith(_SEAL):
        return []
    with opened(path, read_only=True) as book:
        return [as_text(value) for value in next(book.worksheets[0].values)]


def write(path: Path, grid: Iterable[Sequence[Any]]) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    grid = iter(grid)
    sample = list(islice(grid, MEASURED_ROWS))
    for index, column in enumerate(zip(*sample, strict=True), 1):
        widest = max(len(as_text(value)) for value in column)
        sheet.column_dimensions[get_column_letter(index)].width = min(WIDEST_COLUMN, widest + MARGIN)
    with _as_os_error():
        try:
            for number, values in enumerate(chain(sample, grid), 1):
                if number > EXCEL_ROWS:
                    raise LexsemError(
                        f"An .xlsx file holds at most {EXCEL_ROWS:,} rows. Write .csv or .jsonl."
                    )
                sheet.append([fill(WriteOnlyCell(sheet), value) for value in values])
        except BaseException:
            with suppress(Exception):  # its stream must end now, or it fails again when it is collected
                sheet.close()
            raise
    save(book, path, _SEAL)


def save(book: Workbook, path: Path, comment: bytes = b"") -> None:
    data = io.BytesIO()
    with _as_os_error():
        book.save(data)
    with zipfile.ZipFile(data, "a") as archive:
        archive.comment = comment
    path.write_bytes(data.getvalue())


@contextmanager
def _as_os_error() -> Iterator[None]:
    """openpyxl has lxml write each worksheet to a temporary file, and lxml has its own error for that."""
    try:
        yield
    except SerialisationError as error:
        raise OSError(f"no room for it in the folder for temporary files ({error})") from error


def fill(cell: Cell, value: Any) -> Cell:
    value = flat(value)
    if isinstance(value, str):
        cell.value = _NOT_IN_XML.sub(" ", value)
        cell.data_type = "s"  # openpyxl would make a formula of =x
    else:
        cell.value = value
    return cell
