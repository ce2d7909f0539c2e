"""Pieces of a corpus, and where to cut a row of them so that one change moves few cuts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Literal, NamedTuple
from zlib import crc32

Format = Literal["conllu", "alpino", "text", "parsed"]  # the last is the CoNLL-U that we made of text

# The most bytes in a shard: some 400,000 parsed tokens, or a second of spaCy's time. Our own parses come in
# slowly, and in smaller shards their extraction keeps up with the parsing.
SHARD_BYTES: dict[Format, int] = {
    "conllu": 22_000_000,
    "alpino": 40_000_000,
    "text": 60_000,
    "parsed": 5_000_000,
}

_LASSY_SENTENCE = re.compile(r"\.((?:p|head)\.\d+)\.s\.\d+(?:[._]\d+)?(?:\.xml)?\Z")


class Piece(NamedTuple):
    """A document, or a part of a file, that can be read without the rest."""

    format: Format
    name: str
    """Stands in for a missing document id. It stays the same when the corpus moves."""
    data: bytes
    file: str
    line: int = 1
    verbatim: bool = True
    """Whether the lines of `data` are those of the file, and not a parse of them."""
    continues: bool = False
    """Whether this is a later part of the document before it."""


@dataclass(frozen=True)
class Fault:
    """Something that could not be read, and was left out."""

    piece: int
    line: int
    """Counted from 0 within the piece, so that it holds wherever the piece is in its file."""
    cause: str

    def describe(self, pieces: list[Piece]) -> str:
        piece = pieces[self.piece]
        line = piece.line + self.line if piece.verbatim else piece.line
        return f"{piece.file}, line {line}: {self.cause}"


def shards(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Group pieces of one format, keeping those of one file or document together if that can be done."""
    for format, alike in groupby(pieces, attrgetter("format")):
        yield from runs(alike, attrgetter("data"), SHARD_BYTES[format], family=_family)


def lassy_place(name: str) -> tuple[str, str] | None:
    """The document and the paragraph, after which the Lassy treebanks name a sentence."""
    found = ".s." in name and _LASSY_SENTENCE.search(name)
    return (name[: found.start()], found[1]) if found else None


def _family(piece: Piece) -> str:
    return place[0] if (place := lassy_place(piece.name)) else piece.name


def runs[T](
    items: Iterable[T], data: Callable[[T], bytes], limit: int, family: Callable[[T], object] = type
) -> Iterator[list[T]]:
    """Group items into runs of between a third of the limit and the limit, in bytes.

    Of all items that could open the next run, the one with the lowest hash does. That choice follows
    the content and not the position, so the cuts after an insertion soon fall where they fell before.
    """
    run: list[T] = []
    size = 0
    for item in items:
        run.append(item)
        size += len(data(item))
        while size > limit and len(run) > 1:
            ends = list(accumulate(len(data(member)) for member in run[:-1]))
            cuts = [cut for cut, end in enumerate(ends, 1) if 3 * end >= limit] or [len(ends)]
            cut = min(
                cuts, key=lambda at: (family(run[at - 1]) == family(run[at]), crc32(data(run[at])[:1024]))
            )
            yield run[:cut]
            run, size = run[cut:], size - ends[cut - 1]
    if run:
        yield run
