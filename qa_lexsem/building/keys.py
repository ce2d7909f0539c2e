"""Names for stored work that change whenever the work would come out otherwise."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from qa_lexsem.corpus.pieces import Piece
from qa_lexsem.corpus.text.parsing import MODELS

_PACKAGE = Path(__file__).parent.parent
_SHARD_CODE = (
    "corpus/**/*.py",
    "extraction/**/*.py",
    "languages/**/*.*",
    "syntax/**/*.py",
    "pooling/lemmas.py",
    "scoring/fitted/claims.json",
    "store/*.py",
    "text.py",
    "building/shards.py",
)
_SHARD_LIBRARIES = ("polars", "lxml", "pystemmer")
_OTHER_LIBRARIES = ("numpy", "scipy", "markdown-it-py", "py3langid", "pypdfium2", "mammoth", "spacy")

# Parses take hours, so their key does not follow the source: a reworded comment must not cost them.
# Change this when `parsing.parse` gives other CoNLL-U for the same text and model.
_PARSE_FORMAT = "58ce14fedde70ffa00da216037d1f94b"


def shard_key(pieces: list[Piece], lang: str) -> str:
    parts = (part for piece in pieces for part in (f"{piece.continues} {piece.name}".encode(), piece.data))
    return digest([f"{code_version()} {lang} {pieces[0].format}".encode(), *parts])


def parse_key(text: bytes, parser: str) -> str:
    return digest([f"{_PARSE_FORMAT} {parser}".encode(), text])


def wordnet_key(path: Path) -> str | None:
    return digest([_source_digest("wordnet.py").encode(), path.read_bytes()]) if path.is_file() else None


def build_key(*inputs: object) -> str:
    """For a whole build, on which all of the code has a bearing."""
    names = (*_OTHER_LIBRARIES, *MODELS.values())
    libraries = [found.version for name in names for found in metadata.distributions(name=name)]
    code = code_version(), _source_digest("**/*.py", "**/*.json"), libraries
    return digest([ascii((code, inputs)).encode()])


def file_version(status: os.stat_result) -> tuple[int, ...]:
    """With the time of the last change, which unlike the time of modification cannot be set back."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@cache
def code_version() -> str:
    """Follows the source itself, since a checkout changes while its version number does not."""
    return " ".join([_source_digest(*_SHARD_CODE), *map(metadata.version, _SHARD_LIBRARIES)])


@cache
def _source_digest(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern))
    return digest(path.read_bytes() for path in paths if "__pycache__" not in path.parts)


def digest(parts: Iterable[bytes]) -> str:
    state = hashlib.sha256()
    for part in parts:
        state.update(b"%d:" % len(part))
        state.update(part)
    return state.hexdigest()[:32]
