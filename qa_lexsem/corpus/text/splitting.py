"""Each format of raw text, cut into pieces."""

import hashlib
import html
import io
import re
from collections.abc import Iterator, Mapping
from itertools import batched, chain
from typing import Any

import polars as pl

from qa_lexsem import files
from qa_lexsem.corpus.pieces import Piece
from qa_lexsem.corpus.source import OtherFormatError, Source
from qa_lexsem.corpus.text import conventions, documents, markdown, pdf, plain, web_pages, word
from qa_lexsem.errors import LexsemError
from qa_lexsem.sheets import delimited, tables

_LINES_AT_ONCE = 100_000
_ARTICLE = re.compile(r'<doc((?: \w+="[^"]*")+)>\s*')
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_FIELDS = ("id", "_id", "title", "date", "text")


def split_plain(source: Source) -> Iterator[Piece]:
    return _plain(source, source.lines())


def split_wikiextractor(source: Source) -> Iterator[Piece]:
    """Its files have no suffix to tell whether it was run with --json."""
    first, lines = _peek(source.lines())
    return _records(source, lines) if first.startswith("{") else _plain(source, lines)


def split_records(source: Source) -> Iterator[Piece]:
    """JSON Lines."""
    return _records(source, source.lines())


def split_markdown(source: Source) -> Iterator[Piece]:
    fields, paragraphs = markdown.read(source.text(), source.file, conventions.of(source.lang))
    return documents.pieces({"id": source.name} | fields, paragraphs, source)


def split_web_page(source: Source) -> Iterator[Piece]:
    fields, paragraphs = web_pages.read(source.text(), source.file, conventions.of(source.lang))
    return documents.pieces({"id": source.name} | fields, paragraphs, source)


def split_word(source: Source) -> Iterator[Piece]:
    fields, paragraphs = word.read(source.data(), source.file, conventions.of(source.lang))
    return documents.pieces({"id": source.name} | fields, paragraphs, source)


def split_pdf(source: Source) -> Iterator[Piece]:
    fields, paragraphs, scanned = pdf.read(source.data(), source.file, conventions.of(source.lang))
    if scanned:
        source.account.notes.append(
            f"{source.file}: {len(scanned):,} pages, from page {scanned[0]}, are images without text."
        )
    return documents.pieces({"id": source.name} | fields, paragraphs, source)


def split_delimited(source: Source) -> Iterator[Piece]:
    """CSV or TSV."""
    try:
        table, _ = delimited.read(source.text(), source.file, ["text"])
    except LexsemError as error:
        if str(error) == str(tables.no_header(source.file, ["text"])):
            raise _no_text_column(source) from None
        raise
    for row in table.rows:
        try:
            row.check_width()
        except LexsemError as error:
            source.reject(str(error))
        else:
            yield from split_record({"text": ""} | row.cells, source, row.number)


def split_parquet(source: Source) -> Iterator[Piece]:
    try:
        table = pl.scan_parquet(io.BytesIO(source.data()))
        columns = [name for name in table.collect_schema() if name.strip().lower() in _FIELDS]
        if "text" not in (name.strip().lower() for name in columns):
            raise _no_text_column(source)
        rows = (row for part in table.select(columns).collect_batches() for row in part.iter_rows(named=True))
        for number, row in enumerate(rows, 1):
            yield from _guarded(
                {name: "" if cell is None else cell for name, cell in row.items()}, source, number
            )
    except pl.exceptions.PolarsError as error:
        raise LexsemError(f"{source.file} is no Parquet file, or is damaged. Restore it.") from error


def split_record(record: Mapping[Any, Any], source: Source, line: int = 1) -> Iterator[Piece]:
    fields = fields_of(record, source, line)
    return documents.pieces(fields, plain.of_text(fields["text"], conventions.of(source.lang)), source, line)


def fields_of(record: Mapping[Any, Any], source: Source, line: int = 1) -> dict[str, Any]:
    """A document without an id gets one from its text: a number would shift with each insertion."""
    fields = {str(key).strip().lower(): value for key, value in record.items()}
    if not isinstance(text := fields.get("text"), str):
        raise source.error(line, 'the document has no "text" that is a string. Add one.')
    given = documents.as_text(fields.get("id")) or documents.as_text(
        fields.get("_id")
    )  # the latter is BEIR's
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
    return fields | {"id": given or f"{source.name}#{digest}"}


def _plain(source: Source, lines: Iterator[str]) -> Iterator[Piece]:
    first, lines = _peek(lines)
    if _ARTICLE.fullmatch(first):
        return _articles(source, lines)
    texts = map("\n".join, batched(lines, _LINES_AT_ONCE, strict=False))
    paragraphs = chain.from_iterable(plain.of_text(text, conventions.of(source.lang)) for text in texts)
    return documents.pieces({"id": source.name}, paragraphs, source)


def _articles(source: Source, lines: Iterator[str]) -> Iterator[Piece]:
    """WikiExtractor puts each article in a <doc> element, and repeats the title on its first line."""
    fields, body, start = {"id": source.name}, list[str](), 1
    for number, line in enumerate(chain(lines, ["</doc>"]), 1):
        opening = _ARTICLE.fullmatch(line)
        if opening or line.strip() == "</doc>":
            if body and body[0] == fields.get("title"):
                body[0] = plain.Heading(body[0])
            yield from documents.pieces(
                fields, plain.of_lines(body, conventions.of(source.lang)), source, start
            )
            attributes = _ATTRIBUTE.findall(opening[1]) if opening else []
            fields = {"id": source.name} | {name: html.unescape(value) for name, value in attributes}
            body, start = [], number
        else:
            body.append(html.unescape(line))


def _records(source: Source, lines: Iterator[str]) -> Iterator[Piece]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                record = files.json_object(line, f"{source.file}, line {number}")
            except LexsemError as error:
                source.reject(str(error))
            else:
                yield from _guarded(record, source, number)


def _guarded(record: Mapping[Any, Any], source: Source, line: int) -> Iterator[Piece]:
    try:
        return split_record(record, source, line)
    except LexsemError as error:
        source.reject(str(error))
        return iter(())


def _peek(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first line that is not blank, and all the lines."""
    seen = []
    for line in lines:
        seen.append(line)
        if line.strip():
            break
    return "".join(seen).strip(), chain(seen, lines)


def _no_text_column(source: Source) -> OtherFormatError:
    return OtherFormatError(
        f'{source.file} has no column "text". Give that name to the column of the documents.'
    )
