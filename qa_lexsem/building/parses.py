"""Raw text to CoNLL-U, parsing each paragraph only once, in this build or an earlier one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from qa_lexsem.building.keys import parse_key
from qa_lexsem.building.pool import Call, Pool, in_order
from qa_lexsem.corpus.pieces import SHARD_BYTES, Piece, shards
from qa_lexsem.corpus.text import documents, parsing
from qa_lexsem.errors import LexsemError
from qa_lexsem.store.parses import Parses


@dataclass(frozen=True)
class _Job:
    pieces: list[Piece]
    keys: dict[str, str]
    """Of each text that the pieces need parsed."""
    missing: list[str]
    """The keys of the texts that this job parses."""


class Parser:
    def __init__(self, pool: Pool, parses: Parses, lang: str, advance: Callable[[int], None]) -> None:
        self.pool, self.parses, self.lang, self.advance = pool, parses, lang, advance
        self.parsed = 0
        self._under_way: set[str] = set()

    @cached_property
    def version(self) -> str:
        """That of the workers: on a cluster, this machine needs no spaCy."""
        return str(self.pool.submit(parsing.version, self.lang).result())

    def warm_up(self, size: int) -> None:
        """Have the workers that `size` bytes of text will need load spaCy, while the text is being read."""
        if self.pool.size > 1:
            for _ in range(min(self.pool.size, size // SHARD_BYTES["text"])):
                self.pool.submit(parsing.parse, [], self.lang)

    def __call__(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for raw, group in groupby(pieces, lambda piece: piece.format == "text"):
            yield from (self._parse if raw else iter)(group)

    def _parse(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Results come in order, so what an earlier job had under way is stored by the time it is needed."""
        for job, result in in_order(self.pool, map(self._job, shards(pieces))):
            self.parses.add(dict(zip(job.missing, result or (), strict=True)))
            self._under_way.difference_update(job.missing)
            self.advance(sum(len(piece.data) for piece in job.pieces))
            stored = self.parses.find(job.keys.values())
            parses = {text: stored[key] for text, key in job.keys.items()}
            yield from (documents.with_parses(piece, parses, self.lang) for piece in job.pieces)

    def _job(self, pieces: list[Piece]) -> tuple[_Job, Call | None]:
        keys: dict[str, str] = {}
        missing: dict[str, str] = {}
        for piece in pieces:
            own = {text: self._key(text) for text in documents.texts_of(piece, self.lang)}
            if self.parses.lacking(own.values()):
                self._split_stored_document(piece)
            lacking = self.parses.lacking(own.values()) - self._under_way
            missing |= {key: text for text, key in own.items() if key in lacking}
            self._under_way |= lacking
            keys |= own
            if lacking:
                self.parsed += 1
        call = (_parse, list(missing.values()), self.lang, self.version) if missing else None
        return _Job(pieces, keys, list(missing)), call

    def _split_stored_document(self, piece: Piece) -> None:
        """Release 0.1.0 stored one parse for all the paragraphs of a document."""
        texts = [paragraph.text for paragraph in documents.paragraphs_of(piece)]
        for whole in self.parses.find([self._key("\n".join(texts))], in_use=False).values():
            parts = [parsing.NEW_PARAGRAPH + part for part in whole.split(parsing.NEW_PARAGRAPH)[1:]]
            if len(parts) == len(texts):
                self.parses.add(dict(zip(map(self._key, texts), parts, strict=True)))

    def _key(self, text: str) -> str:
        return parse_key(text.encode(), self.version)


def _parse(texts: list[str], lang: str, version: str) -> list[bytes]:
    if (own := parsing.version(lang)) != version:
        raise LexsemError(f"One worker has {version} and another {own}. Install the same everywhere.")
    return parsing.parse(texts, lang)
