"""Reading a sheet of any format."""

from collections.abc import Sequence
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import format_suffix, json_lines, read_text
from qa_lexsem.sheets import delimited
from qa_lexsem.sheets.tables import Row, RowTest, Table, as_text, check_once, column_names

WORKBOOKS = (".xlsx", ".xlsm")


def read_sheet(path: Path, required: Sequence[str], is_row: RowTest | None = None) -> list[Row]:
    """The filled rows, on all worksheets, under a header that has the `required` (lower-case) columns."""
    suffix = format_suffix(path)
    if suffix == ".jsonl":
        return read_records(path, required).rows
    if suffix in (".xls", ".ods", ".numbers"):
        raise LexsemError(f"{path}: {suffix} files cannot be read. Save it as .xlsx or .csv.")
    if suffix in WORKBOOKS:
        from qa_lexsem.sheets import workbooks

        return [row for table in workbooks.read(path, required, is_row).values() for row in table.rows]
    table, _ = delimited.read(read_text(path), str(path), required, is_row)
    return table.rows


def read_records(path: Path, required: Sequence[str]) -> Table:
    """JSON Lines as a table with a column for each key."""
    records = dict(json_lines(read_text(path), path))
    titles = list(dict.fromkeys(title for record in records.values() for title in record))
    header = column_names(map(as_text, titles))
    if records and (missing := [column for column in required if column not in header]):
        raise LexsemError(f"{path}: no line has {missing[0]!r}. Each needs {', '.join(required)}.")
    check_once(header, required, str(path))
    rows = [
        Row(str(path), number, header, [as_text(record.get(title)) for title in titles])
        for number, record in records.items()
    ]
    return Table([], titles, rows)
