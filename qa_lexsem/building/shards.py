"""What a worker makes of a shard, and the folder that keeps it for later builds."""

import io
import json
import re
import shutil
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl
from filelock import FileLock, Timeout

from qa_lexsem import languages, text
from qa_lexsem.corpus import read_shard
from qa_lexsem.corpus.finding import SHARD_FOLDER_SUFFIX
from qa_lexsem.corpus.normal import Batch
from qa_lexsem.corpus.pieces import Fault, Piece
from qa_lexsem.errors import LexsemError

_KEY = re.compile(r"[0-9a-f]{32}")
_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600


@dataclass(frozen=True)
class Manifest:
    tokens: int
    unknown: int
    """Tokens whose tag or relation is of no scheme that we read."""
    articles: dict[str, int]
    """Of each language, which shows a wrong --lang."""
    faults: list[Fault]
    checksums: dict[str, int]
    """Of each frame, so that a shard that was cut short or damaged is done again."""


def make_shard(pieces: list[Piece], lang: str) -> tuple[Manifest, dict[str, bytes]]:
    """Read and extract. This is the one function that processes and clusters run on parsed text."""
    batch, faults = read_shard(pieces, lang)
    frames = {}
    if len(batch.tokens):
        for name, frame in tables_of(batch, lang).items():
            frame.write_ipc(buffer := io.BytesIO(), compression="zstd")
            frames[name] = buffer.getvalue()
    checksums = {name: zlib.crc32(data) for name, data in frames.items()}
    forms = batch.tokens["form"]
    articles = {code: int(forms.is_in(list(languages.get(code).articles)).sum()) for code in languages.CODES}
    unknown = (batch.tokens["tag"] == "X") | (batch.tokens["relation"] == "dep")
    return Manifest(len(forms), int(unknown.sum()), articles, faults, checksums), frames


def tables_of(batch: Batch, lang: str) -> dict[str, pl.DataFrame]:
    """All that the merge needs of a batch."""
    from qa_lexsem.extraction import extract  # a build with nothing to do need not load it

    tables = extract(batch, lang)
    # The search index folds only ASCII by itself.
    folded = [None if sentence.isascii() else text.key(sentence) for sentence in tables["sentences"]["text"]]
    return tables | {"folded": pl.DataFrame({"folded": folded}, {"folded": pl.String})}


class ShardFolder:
    """`news.kb.shards`, beside `news.kb`. It holds the text of the corpus, so only its owner may read it."""

    def __init__(self, output: Path) -> None:
        self.output = output
        self.path = output.with_name(output.name + SHARD_FOLDER_SUFFIX)
        self.parses = self.path / "parses.sqlite"
        self.draft = self.path / "draft.sqlite"
        self.receipt = self.path / "receipt.json"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The system drops the lock when its holder dies, so none is ever stale."""
        self.path.mkdir(_OWNER_ONLY_FOLDER, exist_ok=True)
        self.path.chmod(_OWNER_ONLY_FOLDER)
        try:
            lock = FileLock(self.path / "build.lock", mode=_OWNER_ONLY_FILE).acquire(blocking=False)
        except Timeout:
            raise LexsemError(
                f"Another build is writing {self.output}. Wait for it, or choose another output."
            ) from None
        with lock:
            yield

    def find(self, key: str) -> Manifest | None:
        try:
            stored = json.loads((self.path / key / "manifest.json").read_bytes())
            manifest = Manifest(**stored | {"faults": [Fault(**fault) for fault in stored["faults"]]})
            found = {name: zlib.crc32(path.read_bytes()) for name, path in self.frames(key, manifest).items()}
        except OSError, ValueError, KeyError, TypeError:
            return None
        return manifest if found == manifest.checksums else None

    def store(self, key: str, manifest: Manifest, frames: dict[str, bytes]) -> None:
        (self.path / key).mkdir(_OWNER_ONLY_FOLDER, exist_ok=True)
        for name, path in self.frames(key, manifest).items():
            self.write(path, frames[name])
        self.write(self.path / key / "manifest.json", json.dumps(asdict(manifest)).encode())

    def write(self, path: Path, data: bytes) -> None:
        path.touch(_OWNER_ONLY_FILE)
        path.write_bytes(data)

    def frames(self, key: str, manifest: Manifest) -> dict[str, Path]:
        return {name: self.path / key / f"{name}.arrow" for name in manifest.checksums}

    def keep_only(self, keys: Collection[str]) -> None:
        for path in self.path.iterdir():
            if _KEY.fullmatch(path.name) and path.name not in keys:
                shutil.rmtree(path, ignore_errors=True)
