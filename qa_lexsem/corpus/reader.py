"""Files, folders, archives and Python objects as one stream of pieces."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from qa_lexsem.corpus import alpino, conllu, objects
from qa_lexsem.corpus.finding import File, files_of, is_clutter, is_content, is_packed, kind_of, unpacked_name
from qa_lexsem.corpus.pieces import Piece
from qa_lexsem.corpus.source import Account, OtherFormatError, RejectedError, Source
from qa_lexsem.corpus.text import splitting as text
from qa_lexsem.corpus.unpacking import DAMAGE, Unpacker, read_block
from qa_lexsem.errors import LexsemError

Corpus = str | os.PathLike[str] | Iterable[Any]
"""A path, a text, a spaCy Doc, a mapping with `text` (and `id`, `title`, `date`), or any number of them."""

_SPLITTERS: dict[str | None, Callable[[Source], Iterator[Piece]]] = {
    "conllu": conllu.split,
    "alpino": alpino.split,
    "plain": text.split_plain,
    "markdown": text.split_markdown,
    "records": text.split_records,
    "wikiextractor": text.split_wikiextractor,
    "html": text.split_web_page,
    "pdf": text.split_pdf,
    "word": text.split_word,
    "delimited": text.split_delimited,
    "parquet": text.split_parquet,
}
_PLAIN_TEXT = ("plain", "markdown", "records", "wikiextractor")
_BLOCK = 2**20


class Reader:
    """Reads a corpus once, and keeps account of what it left out."""

    def __init__(self, corpus: Corpus, lang: str, skip_bad: bool = False, output: Path | None = None) -> None:
        """`output` may lie among the files, and is passed over without a word."""
        self.lang = lang
        self.account = Account(skip_bad)
        self._output = output
        self._sources: dict[object, Path] = {}
        self._names: set[str] = set()
        self._paths: dict[str, str] = {}
        self._size = self._size_read = self._unpacked = 0
        self._raw: IO[bytes] | None = None
        items = objects.items_of(corpus)
        found = map(self._find, items)
        # A mistyped path in a list is found now; a generator may be too large to hold.
        self._items: Iterable[Any] = found if isinstance(items, Iterator) else list(found)
        self.files: list[File] | None = None
        """All of the corpus, if that is known before reading."""
        if isinstance(self._items, list) and all(isinstance(item, _Files) for item in self._items):
            self.files = [file for files in self._items for file in files]

    def __iter__(self) -> Generator[Piece]:
        for number, item in enumerate(self._items, 1):
            if isinstance(item, _Files):
                for file in item:
                    with self._guarding(file.path, file.named):
                        yield from self._read(file)
                    self._size_read += file.status.st_size
            else:
                with self._guarding(f"item {number}", named=True):
                    source = Source("text", f"item {number} of the corpus", iter(()), self.lang, self.account)
                    yield from objects.pieces_of(item, source)

    @property
    def sources(self) -> list[Path]:
        """Enough of the files and folders to tell who may read the corpus."""
        return list(self._sources.values())

    def plain_text_bytes(self) -> int:
        """How much raw text there is at least."""
        return sum(file.status.st_size for file in self.files or () if kind_of(file.name) in _PLAIN_TEXT)

    def expected_bytes(self) -> int | None:
        """The size of all files once unpacked, judging by those read so far."""
        read = self._size_read + (self._raw.tell() if self._raw and not self._raw.closed else 0)
        return self._size * self._unpacked // read if read else None

    def _find(self, item: object) -> object:
        path = objects.as_path(item)
        if path is None:
            return item
        # Names leave out the folders above, so that a corpus can move, unless two would be the same.
        parts = Path(os.path.abspath(path)).parts  # noqa: PTH100  resolving would give a link's target
        names = ("/".join(parts[-length:]) for length in range(1, len(parts) + 1))
        name = next((name for name in names if name not in self._names), str(path))
        self._names.add(name)
        ignored: list[str] = []
        files = _Files()
        if path.is_dir():
            self._sources[path] = path
        for file in files_of(path, name, ignored):
            if self._is_new(os.path.abspath(file.path), file.path):  # noqa: PTH100
                self._size += file.status.st_size
                self._note_access(file)
                files.append(file)
        self.account.ignored += [file for file in ignored if Path(file).resolve() != self._output]
        return files

    def _is_new(self, path: str, shown: str) -> bool:
        """A file is read once, even if it is there both plain and compressed."""
        name = unpacked_name(path)
        if name not in self._paths:
            self._paths[name] = path
            return True
        if self._paths[name] != path:
            self.account.ignored.append(shown)
        return False

    def _note_access(self, file: File) -> None:
        access = file.status.st_mode, file.status.st_gid
        if access not in self._sources and Path(file.path).exists():
            self._sources[access] = Path(file.path)
        if not file.named and (folder := file.path.rpartition(os.sep)[0]) not in self._sources:
            self._sources[folder] = Path(folder)

    @contextmanager
    def _guarding(self, file: str, named: bool) -> Iterator[None]:
        try:
            yield
        except RejectedError:
            raise
        except LexsemError as error:
            if isinstance(error, OtherFormatError) and not named:
                self.account.ignored.append(file)
            else:
                self.account.reject(str(error))
        except DAMAGE as error:
            cause = getattr(error, "strerror", None) or f"{error}. It may be damaged or cut short"
            self.account.reject(f"{file} cannot be read: {cause}. Restore it.")

    def _read(self, file: File) -> Iterator[Piece]:
        kind, unpacker = kind_of(file.name), Unpacker(file)
        with open(file.path, "rb") as self._raw:  # noqa: PTH123  a Path costs as much as a small file
            if kind not in ("zip", "tar"):
                yield from self._split(self._raw, file.name, file.path, unpacker)
                return
            for member in (unpacker.zip_members if kind == "zip" else unpacker.tar_members)(self._raw):
                shown = f"{file.path}/{member.name}"
                if any(is_clutter(part) for part in member.name.split("/") if part.strip(".")):
                    continue
                if not is_content(member.name, member.siblings):
                    self.account.ignored.append(shown)
                    continue
                if not self._is_new(shown, shown):
                    continue
                with self._guarding(shown, named=False), member.open() as stream:
                    yield from self._split(stream, f"{file.name}/{member.name}", shown, unpacker)

    def _split(self, stream: IO[bytes], name: str, file: str, unpacker: Unpacker) -> Iterator[Piece]:
        kind = kind_of(name)
        if kind == "dact":
            raise LexsemError(
                f"{file} is a Dact corpus, which is a Berkeley database. Export it as XML files with "
                "alpinocorpus: `alpinocorpus-extract NAME.dact FOLDER`."
            )
        if kind not in _SPLITTERS:
            raise LexsemError(f"{file} is an archive within an archive. Unpack the outer one.")
        blocks = self._blocks(unpacker.decompress(stream) if is_packed(name) else stream)
        name = name.encode(errors="replace").decode()  # a file name need not be Unicode
        before = self._unpacked
        yield from _SPLITTERS[kind](Source(name, file, blocks, self.lang, self.account))
        if self._unpacked == before:
            self.account.empty.append(file)

    def _blocks(self, stream: IO[bytes]) -> Iterator[bytes]:
        while block := read_block(stream, _BLOCK):
            self._unpacked += len(block)
            yield block


class _Files(list[File]):
    """What a path stands for, as against a list that the caller passed."""
