"""Archives and compressed files, read as streams and within a limit. Nothing is written to disk."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from xopen import xopen

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.finding import File, reading_order
from qa_lexsem.errors import LexsemError

# RuntimeError is zipfile's word for a password or an unknown compression.
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, tarfile.TarError)


class Member(NamedTuple):
    name: str
    siblings: set[str]
    open: Callable[[], Any]


class Unpacker:
    """Counts all that comes out of one file."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._left = limits.unpacked_bytes(file.status.st_size)

    def decompress(self, stream: IO[bytes]) -> Any:
        return _Metered(xopen(stream, "rb", threads=0), self._spend)

    def zip_members(self, raw: IO[bytes]) -> Iterator[Member]:
        with zipfile.ZipFile(raw) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            self._spend(sum(member.file_size for member in members))  # zipfile reads no more than is declared
            names = set(archive.namelist())
            for member in sorted(members, key=lambda member: reading_order(member.filename)):
                yield Member(member.filename, names, partial(archive.open, member))

    def tar_members(self, raw: IO[bytes]) -> Iterator[Member]:
        """In the archive's own order, since a compressed one can only be read forwards."""
        names: set[str] = set()
        with tarfile.open(fileobj=self.decompress(raw), mode="r|") as archive:
            for member in archive:
                if member.issparse():  # its holes do not pass through the stream
                    self._spend(member.size)
                if member.isfile():
                    names.add(member.name)
                    yield Member(member.name, names, partial(archive.extractfile, member))

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise LexsemError(f"{self._file.path} {limits.LARGE_UNPACKED}")


class _Metered:
    def __init__(self, stream: IO[bytes], spend: Callable[[int], None]) -> None:
        self._stream, self._spend = stream, spend

    def read(self, size: int) -> bytes:
        data = read_block(self._stream, size)
        self._spend(len(data))
        return data


def read_block(stream: IO[bytes], size: int) -> bytes:
    try:
        return stream.read(size)
    except LexsemError, OSError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise OSError(str(error)) from error
