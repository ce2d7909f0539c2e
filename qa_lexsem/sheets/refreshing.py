"""Writing over a sheet that people work in: our columns change, and all that they added stays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import format_suffix, json_lines, read_text
from qa_lexsem.outputs import Kind, Output, is_stream
from qa_lexsem.sheets import delimited
from qa_lexsem.sheets.reading import read_records
from qa_lexsem.sheets.tables import Row, RowTest, Table, column_names
from qa_lexsem.sheets.writing import check_format, write_records, write_rows

ASIDE = "not_applied"


class Entry(NamedTuple):
    """A row to write: an existing one, if any, with these cells changed."""

    row: Row | None
    changes: Mapping[str, Any]

    def cell(self, column: str) -> Any:
        return self.changes.get(column, self.row[column] if self.row else "")


@dataclass(frozen=True, slots=True)
class Differences:
    """Where an existing sheet and the knowledge base disagreed."""

    outdated: list[str] = field(default_factory=list)
    """Rows with a decision that has since been changed or withdrawn. They were brought up to date."""
    unapplied: list[str] = field(default_factory=list)
    """Rows with a decision that the knowledge base never had. They stay as they are."""
    set_aside: list[str] = field(default_factory=list)
    """The same, where the knowledge base has another decision, which the row now shows."""

    def notes(self) -> Iterator[str]:
        if self.outdated:
            yield "These rows were decided otherwise in the knowledge base, and now show that:"
            yield from (f"  {line}" for line in self.outdated)
        if self.unapplied:
            yield "These rows have not been applied, and stay as they are:"
            yield from (f"  {line}" for line in self.unapplied)
        if self.set_aside:
            yield f"The knowledge base has other decisions than these edits, which moved to `{ASIDE}`:"
            yield from (f"  {line}" for line in self.set_aside)


class WorkingSheet:
    """The sheet at a path, which need not exist yet."""

    def __init__(
        self,
        path: Path,
        columns: Sequence[str],
        required: Sequence[str],
        is_row: RowTest,
        inputs: Iterable[Path] = (),
    ) -> None:
        check_format(path)
        self._columns = columns
        self._table: Table | None = None
        self._marked: set[int] = set()
        content = path.read_bytes() if path.is_file() and not is_stream(path) else b""
        # Whatever is saved after this reading would be lost, so then the file stays.
        as_read = Kind("the sheet", lambda path: path.read_bytes() == content, keeps_edits=True)
        self._output = Output(path, as_read, inputs)
        if content:
            try:
                self._read(path, required, is_row)
            except LexsemError as error:
                raise LexsemError(
                    f"{error} It may hold someone's work, so it stays; or choose another name."
                ) from error

    def _read(self, path: Path, required: Sequence[str], is_row: RowTest) -> None:
        if format_suffix(path) == ".jsonl":
            self._table = read_records(path, required)
        elif format_suffix(path) == ".xlsx":
            from qa_lexsem.sheets.worksheets import Worksheet

            self._worksheet = Worksheet(path, required, is_row)
            self._table, self._marked = self._worksheet.table, self._worksheet.marked_rows
        else:
            self._table, self._delimiter = delimited.read(read_text(path), str(path), required, is_row)

    @property
    def header(self) -> list[str]:
        return self._table.header if self._table else []

    @property
    def rows(self) -> list[Row]:
        return self._table.rows if self._table else []

    def is_annotated(self, row: Row) -> bool:
        """Whether it has a comment, a colour, or text outside our columns."""
        ours = {row.header.index(column) for column in self._columns if column in row.header}
        return row.number in self._marked or any(
            value for position, value in enumerate(row.values) if position not in ours
        )

    def write(self, entries: Sequence[Entry]) -> None:
        """Make these the rows. Any column that they fill and the sheet lacks is added at the end."""
        table, path = self._table, self._output.path
        if table is None:
            write_rows(self._output, self._columns, (entry.changes for entry in entries))
            return
        width = max(map(len, [table.titles, *(row.values for row in table.rows)]))
        filled = {column for entry in entries for column, value in entry.changes.items() if value}
        added = [
            column for column in (*self._columns, ASIDE) if column in filled and column not in table.header
        ]
        titles = [*table.titles, *[""] * (width - len(table.titles)), *added]
        header = column_names(titles)
        changes = [
            {header.index(column): value for column, value in entry.changes.items() if column in header}
            for entry in entries
        ]
        rows = list(zip((entry.row for entry in entries), changes, strict=True))
        if format_suffix(path) == ".jsonl":
            self._write_records(titles, rows)
        elif format_suffix(path) == ".xlsx":
            with self._output.replacing() as draft:
                self._worksheet.save(draft, titles, rows)
        else:
            grid = [_values(row, changed, len(titles)) for row, changed in rows]
            with self._output.writing() as file:
                delimited.write(file, [*table.above, titles, *grid], self._delimiter)

    def _write_records(self, titles: list[str], rows: list[tuple[Row | None, dict[int, Any]]]) -> None:
        path = self._output.path
        old = dict(json_lines(read_text(path), path))
        records = [
            (old[row.number] if row else {})
            | {titles[position]: value for position, value in changed.items()}
            for row, changed in rows
        ]
        write_records(self._output, records)


def _values(row: Row | None, changed: Mapping[int, Any], width: int) -> list[Any]:
    values = dict(enumerate(row.values if row else ())) | dict(changed)
    return [values.get(position) for position in range(width)]
