"""The one rule for every file that a command writes.

An output replaces only an earlier output of its own kind that holds no one's work. It appears whole or not
at all, and no one may read it who may not read its inputs or the file that it replaces.
"""

import hashlib
import os
import shutil
import stat
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from xopen import xopen

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import read_text

_STANDARD_STREAMS = (1, 2)
_CHECKSUM = "user.qa_lexsem.sha256"  # an extended attribute
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of output, and how to tell an earlier one."""

    name: str
    """For messages, such as "a run"."""
    recognises: Callable[[Path], bool]
    """Whether a file is such an output, with nothing added. One that it cannot read is not."""
    keeps_edits: bool = False
    """Whether the new output takes over what people changed in the old."""

    @classmethod
    def of_text(cls, name: str, recognises: Callable[[str], object]) -> Kind:
        return cls(name, lambda path: bool(recognises(read_text(path))))


class Output:
    """A file to write. Make it before any long work: a path that the rule forbids is refused at once."""

    def __init__(self, path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> None:
        """`inputs` are all the files that it is made from, the knowledge base too."""
        self.path, self._kind = path, kind
        self._inputs = [source for source in inputs if source.exists()]
        self._approved: tuple[int, ...] | None = None
        self._check()

    def write_lines(self, lines: Iterable[str]) -> None:
        """Write UTF-8 lines, compressed if the suffix says so."""
        with self.writing() as file:
            file.writelines(f"{line}\n" for line in lines)

    @contextmanager
    def writing(self) -> Iterator[TextIO]:
        with (
            self.replacing() as draft,
            xopen(draft, "wt", encoding="utf-8", errors="backslashreplace", newline="", threads=0) as file,
        ):
            yield file

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Yield a path with the same suffix to write to. It becomes the output if all goes well."""
        try:
            with self._appending() if is_stream(self.path) else self._drafting() as draft:
                yield draft
        except OSError as error:
            raise LexsemError(f"{self.path} cannot be written: {error.strerror or error}.") from error

    def _check(self) -> None:
        path = self.path
        if path.is_dir():
            raise LexsemError(f"{path} is a folder. Name a file to write.")
        if not path.parent.is_dir():
            raise LexsemError(f"{path}: the folder {path.parent} does not exist. Make it first.")
        if not path.is_file():
            return
        if any(path.samefile(source) for source in self._inputs):
            raise LexsemError(f"{path} is also an input, and would be overwritten. Choose another name.")
        status = path.stat()
        version = status.st_ino, status.st_size, status.st_mtime_ns
        if is_stream(path) or version == self._approved:
            return
        if not status.st_mode & _WRITABLE:
            raise LexsemError(f"{path} is read-only, so it stays. Choose another name.")
        if status.st_size and not self._is_earlier_output():
            raise LexsemError(
                f"{path} exists, and is not {self._kind.name} as qa-lexsem left it. It may hold someone's "
                "work, so it stays. Choose another name, or remove it first."
            )
        self._approved = version

    def _is_earlier_output(self) -> bool:
        try:
            return self._kind.recognises(self.path) and (self._kind.keeps_edits or not _is_edited(self.path))
        except LexsemError, ValueError:
            return False

    @contextmanager
    def _drafting(self) -> Iterator[Path]:
        target = self.path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex[:12]}{self.path.suffix}")
        try:
            draft.touch()
            if target.exists():
                with suppress(PermissionError):  # then `keep_private` shuts the other group out
                    if target.stat().st_gid != draft.stat().st_gid:
                        shutil.chown(draft, group=target.stat().st_gid)
                shutil.copymode(target, draft)
                keep_private(draft, [target])
            keep_private(draft, self._inputs)
            yield draft
            with suppress(AttributeError, OSError):  # only Linux has them, and not on every file system
                os.setxattr(draft, _CHECKSUM, _checksum(draft))
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            self._check()  # someone may have saved a file here during the work
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def _appending(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, f"draft{self.path.suffix}")
            yield draft
            # A second opening of a redirected stream would have its own position, and be written over.
            descriptor = _standard_stream(self.path)
            stream = self.path.open("ab") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")
            with stream, draft.open("rb") as content:
                shutil.copyfileobj(content, stream)


def _is_edited(path: Path) -> bool:
    """A changed cell or sentence leaves a file of the same kind, but not the checksum that it was given."""
    try:
        return os.getxattr(path, _CHECKSUM) != _checksum(path)
    except AttributeError, OSError:
        return False


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def is_stream(path: Path) -> bool:
    """A pipe, a device, or a file that the shell opened for us. It is written to, never replaced."""
    if not path.exists() or path.is_dir():
        return False
    by_descriptor = path.parent.resolve() == Path("/dev/fd").resolve()
    return by_descriptor or not path.is_file() or _standard_stream(path) is not None


def _standard_stream(path: Path) -> int | None:
    for descriptor in _STANDARD_STREAMS:
        with suppress(OSError):  # it may be closed
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
    return None


def keep_private(path: Path, sources: Iterable[Path]) -> None:
    """Take a file or folder away from those who may not read all of `sources`."""
    own = path.stat()
    mode = stat.S_IMODE(own.st_mode)
    for source in (each.stat() for each in sources):
        if source.st_mode & stat.S_IROTH or not (
            stat.S_ISREG(source.st_mode) or stat.S_ISDIR(source.st_mode)
        ):
            continue
        mode &= ~stat.S_IRWXO
        if not (source.st_mode & stat.S_IRGRP and source.st_gid == own.st_gid):
            mode &= ~stat.S_IRWXG
    if mode != stat.S_IMODE(own.st_mode):
        path.chmod(mode)
