"""Names for stored work that change whenever the work would come out otherwise."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from qa_lexsem.corpus.pieces import Piece

_PACKAGE = Path(__file__).parent.parent
_SHARD_CODE = (
    "corpus/**/*.py",
    "extraction/**/*.py",
    "languages/**/*.*",
    "syntax/**/*.py",
    "pooling/lemmas.py",
    "store/*.py",
    "text.py",
    "building/shards.py",
)
_SHARD_LIBRARIES = ("polars", "lxml", "pystemmer")


def shard_key(pieces: list[Piece], lang: str) -> str:
    parts = (part for piece in pieces for part in (f"{piece.continues} {piece.name}".encode(), piece.data))
    return _digest([f"{code_version()} {lang} {pieces[0].format}".encode(), *parts])


def parse_key(text: bytes, parser: str) -> str:
    return _digest([f"{_source_digest('corpus/text/parsing.py')} {parser}".encode(), text])


@cache
def code_version() -> str:
    """Follows the source itself, since a checkout changes while its version number does not."""
    return " ".join([_source_digest(*_SHARD_CODE), *map(metadata.version, _SHARD_LIBRARIES)])


@cache
def _source_digest(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern))
    return _digest(path.read_bytes() for path in paths if "__pycache__" not in path.parts)


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()[:32]
