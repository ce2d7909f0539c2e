"""A raw document as pieces, and a piece with its parses as CoNLL-U."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from qa_lexsem import languages
from qa_lexsem.corpus.pieces import SHARD_BYTES, Piece, runs
from qa_lexsem.corpus.source import Source
from qa_lexsem.corpus.text import clauses, foreign, neighbours
from qa_lexsem.corpus.text.paragraphs import Paragraph, clean

_SENTENCE_START = re.compile(rb"^(?=1\t)", re.MULTILINE)


def as_text(value: object) -> str:
    # NaN, the empty cell of pandas, is the one value that differs from itself.
    return clean(str(value)) if value is not None and value == value else ""


def header_of(fields: Mapping[Any, Any]) -> str:
    """The CoNLL-U comments that open a document."""
    id_, title, date = (as_text(fields.get(field)) for field in ("id", "title", "date"))
    return f"# newdoc id = {id_}\n# title = {title}\n# date = {date}\n"


def pieces(
    fields: Mapping[Any, Any], paragraphs: Iterable[Paragraph], source: Source, line: int = 1
) -> Iterator[Piece]:
    """Text in another language is left out, and listed."""
    header, continues = header_of(fields), False
    left_out, total, other = 0, 0, None
    paragraphs = neighbours.with_headings(neighbours.with_cards(paragraphs, languages.get(source.lang)))
    for run in runs(paragraphs, lambda each: each.text.encode(), SHARD_BYTES["text"]):
        kept, code = foreign.native_part(run, source.lang)
        left_out, total, other = left_out + len(run) - len(kept), total + len(run), other or code
        if kept:
            data = json.dumps([neighbours.without_speakers(kept), header], ensure_ascii=False).encode()
            yield Piece("text", source.name, data, source.file, line, continues=continues)
            continues = True
    if left_out:
        place = source.file if fields["id"] == source.name else f"{source.file}, {fields['id']}"
        part = f", {left_out:,} of {total:,} paragraphs" if left_out < total else ""
        source.account.foreign.append(f"{place} ({other}{part})")


def paragraphs_of(piece: Piece) -> list[Paragraph]:
    return [Paragraph(*fields) for fields in json.loads(piece.data)[0]]


def texts_of(piece: Piece, lang: str) -> list[str]:
    """All that must be parsed: each paragraph, and each entry as a clause too."""
    found = paragraphs_of(piece)
    return [each.text for each in found] + [
        clauses.of(each, lang) for each in found if each.layout == "entry"
    ]


def with_parses(piece: Piece, parses: Mapping[str, bytes], lang: str) -> Piece:
    """`parses` has the CoNLL-U of each of the piece's texts."""
    parts, heading = [json.loads(piece.data)[1].encode()], ""
    for paragraph in paragraphs_of(piece):
        parse = parses[paragraph.text]
        if paragraph.heading != heading:
            heading = paragraph.heading
            parts.append(f"# heading = {heading}\n".encode())
        if paragraph.layout == "heading":
            parse = _SENTENCE_START.sub(b"# layout = heading\n", parse)
        elif paragraph.layout == "entry" and (clause := clauses.as_written(paragraph, parses, lang)):
            parse = b"# layout = entry\n" + clause
        parts.append(parse)
    return piece._replace(format="parsed", data=b"".join(parts), verbatim=False)
