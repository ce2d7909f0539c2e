"""Raw documents as pieces: a paragraph a line, then a blank line and the document's CoNLL-U comments."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from qa_lexsem import files
from qa_lexsem.corpus.pieces import SHARD_BYTES, Piece, runs
from qa_lexsem.corpus.source import Source
from qa_lexsem.corpus.text import paragraphs
from qa_lexsem.errors import LexsemError


def split_plain(source: Source) -> Iterator[Piece]:
    header = header_of({"id": source.name}, source.name)
    return _pieces(header, paragraphs.of_lines(source.lines()), source.name, source.file, 1)


def split_markdown(source: Source) -> Iterator[Piece]:
    fields, prose = paragraphs.of_markdown("\n".join(source.lines()) + "\n")
    return _pieces(header_of({"id": source.name} | fields, source.name), prose, source.name, source.file, 1)


def split_records(source: Source) -> Iterator[Piece]:
    """JSON Lines."""
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                record = files.json_object(line, f"{source.file}, line {number}")
                pieces = split_record(record, source.name, source.file, number)
            except LexsemError as error:
                source.reject(str(error))
            else:
                yield from pieces


def split_record(record: Mapping[Any, Any], name: str, file: str, line: int) -> Iterator[Piece]:
    fields = {str(key).strip().lower(): value for key, value in record.items()}
    if not isinstance(text := fields.get("text"), str):
        raise LexsemError(f'{file}, line {line}: the document has no "text" that is a string. Add one.')
    return _pieces(header_of(fields, name), paragraphs.of_lines(text.splitlines()), name, file, line)


def header_of(record: Mapping[Any, Any], name: str) -> bytes:
    """A document without an id gets one from its text: a number would shift with each insertion."""
    given = {field: record.get(field) for field in ("id", "title", "date")}
    # NaN, the empty cell of pandas, is the one value that differs from itself.
    id_, title, date = (paragraphs.clean(str(v)) if v is not None and v == v else "" for v in given.values())
    id_ = id_ or f"{name}#{hashlib.sha256(record['text'].encode(errors='replace')).hexdigest()[:10]}"
    return f"# newdoc id = {id_}\n# title = {title}\n# date = {date}\n".encode()


def text_of(piece: Piece) -> bytes:
    return piece.data.rpartition(b"\n\n")[0]


def with_parse(piece: Piece, parse: bytes) -> Piece:
    header = piece.data.rpartition(b"\n\n")[2]
    return piece._replace(format="conllu", data=header + parse, verbatim=False)


def _pieces(header: bytes, prose: Iterable[str], name: str, file: str, line: int) -> Iterator[Piece]:
    for part, run in enumerate(runs(map(str.encode, prose), bytes, SHARD_BYTES["text"])):
        yield Piece("text", name, b"\n".join([*run, b"", header]), file, line, continues=part > 0)
