"""Writing a new sheet of any format."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import format_suffix, json_lines, read_bytes, read_text
from qa_lexsem.outputs import Kind, Output
from qa_lexsem.sheets import delimited

DELIMITERS = {".csv": ",", ".tsv": "\t"}
NAMING_COLUMNS = 3  # the first columns tell which table it is; a release may add others


def write_sheet(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    inputs: Iterable[Path] = (),
    to_fill_in: str | None = None,
) -> int:
    """Stream rows to .csv, .tsv, .jsonl (each perhaps compressed) or .xlsx, and return their number.

    An earlier file is replaced only if it is the same table, with nothing added or put in `to_fill_in`.
    """
    check_format(path)
    kind = Kind("this same table", partial(_is_untouched, columns=columns, to_fill_in=to_fill_in))
    return write_rows(Output(path, kind, inputs), columns, rows)


def check_format(path: Path) -> None:
    if format_suffix(path) not in (".jsonl", *DELIMITERS) and path.suffix.lower() != ".xlsx":
        raise LexsemError(f"{path}: unknown format. End the name in .csv, .tsv, .jsonl or .xlsx.")


def write_rows(output: Output, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> int:
    count = 0

    def values() -> Iterator[list[Any]]:
        nonlocal count
        for row in rows:
            count += 1
            yield [row.get(column) for column in columns]

    suffix = format_suffix(output.path)
    if suffix == ".jsonl":
        write_records(output, (dict(zip(columns, row, strict=True)) for row in values()))
    elif suffix in DELIMITERS:
        with output.writing() as file:
            delimited.write(file, chain([columns], values()), DELIMITERS[suffix])
    else:
        from qa_lexsem.sheets import workbooks

        with output.replacing() as draft:
            workbooks.write(draft, chain([columns], values()))
    return count


def write_records(output: Output, records: Iterable[Mapping[str, Any]]) -> None:
    output.write_lines(json.dumps(record, ensure_ascii=False) for record in records)


def _is_untouched(path: Path, columns: Sequence[str], to_fill_in: str | None) -> bool:
    def is_ours(header: list[str]) -> bool:
        return header[:NAMING_COLUMNS] == list(columns[:NAMING_COLUMNS]) and set(header) <= set(columns)

    suffix = format_suffix(path)
    if suffix == ".jsonl":
        records = (record for _, record in json_lines(read_text(path), path))
        return all(is_ours(list(record)) and not record.get(to_fill_in or "") for record in records)
    if suffix in DELIMITERS:
        text = read_bytes(path).decode()
        table, delimiter = delimited.read(
            text.removeprefix(delimited.BYTE_ORDER_MARK), str(path), columns[:1]
        )
        return (
            text.startswith(delimited.BYTE_ORDER_MARK)
            and delimiter == DELIMITERS[suffix]
            and not table.above
            and is_ours(table.titles)
            and all(len(row.values) == len(table.titles) for row in table.rows)
            and not (to_fill_in and any(row[to_fill_in] for row in table.rows))
        )
    from qa_lexsem.sheets import workbooks

    return is_ours(workbooks.untouched_header(path))
