"""Opening a knowledge base file, and saying what is wrong with one that will not open."""

import os
import sqlite3
import threading
import uuid
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qa_lexsem.errors import LexsemError

if TYPE_CHECKING:
    import polars as pl

APPLICATION_ID = 0x4C58534D  # "LXSM"
FORMAT_VERSION = 2
_VALUES_AT_ONCE = 8_000
_CACHE_KIB = 65_536
_CHANGE_COUNTER = 4, 24  # its length and offset in SQLite's header
_STAMP = "SELECT sql FROM sqlite_schema WHERE name = 'stamp'"


class Database:
    """The file that was at a path when it was opened. Threads share its one connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._absolute = path.absolute()
        self._lock = threading.Lock()
        with ExitStack() as resources:
            connect(path).close()  # says what is wrong with the file, and rolls back a killed writer
            # What a build wrote never changes. So this connection needs no locks, and must leave alone a
            # journal at the path, which after a rebuild is another file's.
            uri = f"{path.resolve().as_uri()}?immutable=1"
            self._connection = resources.enter_context(
                closing(sqlite3.connect(uri, uri=True, check_same_thread=False))
            )
            self._file = resources.enter_context(path.open("rb", buffering=0))
            self.close = weakref.finalize(self, resources.pop_all().close)
        # No memory map: reading one kills the process if someone overwrites the file.
        self._connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self._opened = self._checked = os.fstat(self._file.fileno())
        self._last_read: dict[tuple[object, ...], list[Any]] = {}
        self._stamp: list[Any] = []
        self._stamp = self.rows(_STAMP)
        self.version: int = self.value("PRAGMA user_version")

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """From the tables that only a build writes."""
        try:
            with self._lock:
                self._check_open()
                return self._connection.execute(sql, parameters).fetchall()
        except UnicodeEncodeError:
            return []  # half a surrogate pair, as a wrongly set terminal gives, is in no stored text
        except sqlite3.DatabaseError as error:
            raise _unreadable(self.path, error) from error
        finally:
            if self._is_overwritten():
                raise LexsemError(f"{self.path} was overwritten while it was open. Open it again.")

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def live_rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """From the tables of people's work, which any process may have changed."""
        if not self._is_at_path():  # then no one writes it any more, and the journal is another file's
            last = self._last_read.get((sql, *parameters))
            return self.rows(sql, parameters) if last is None else last
        try:
            with closing(connect(self._absolute)) as connection:
                rows = self._last_read[sql, *parameters] = connection.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise _unreadable(self.path, error) from error
        return rows

    def revision(self) -> tuple[bytes, int]:
        """Changes whenever `live_rows` may give something new."""
        self._check_open()
        file = self._file.fileno()
        return os.pread(file, *_CHANGE_COUNTER), os.fstat(file).st_mtime_ns

    def is_superseded(self) -> bool:
        """Whether the path now holds another knowledge base, by a rebuild or a copy."""
        self._check_open()
        return self._is_overwritten() or (not self._is_at_path() and self._absolute.exists())

    def _check_open(self) -> None:
        if self._file.closed:
            raise LexsemError(f"{self.path} has been closed. Load it again.")

    def _is_at_path(self) -> bool:
        try:
            return os.path.samestat(self._opened, self._absolute.stat())
        except OSError:
            return False

    def _is_overwritten(self) -> bool:
        """A verdict changes the file too, but leaves its stamp."""
        if self._file.closed:
            return False
        now = os.fstat(self._file.fileno())
        if (now.st_mtime_ns, now.st_size) == (self._checked.st_mtime_ns, self._checked.st_size):
            return False
        try:
            if self._is_at_path() and self.live_rows(_STAMP) != self._stamp:
                return True
        except LexsemError:
            return True  # the copy is under way
        self._checked = now
        return False


def connect(path: Path) -> sqlite3.Connection:
    """Open an existing knowledge base of a format that this release reads."""
    if not path.exists():
        raise LexsemError(f"{path}: no such knowledge base. Make one with `qa-lexsem build`.")
    if path.is_file() and not path.stat().st_size:
        raise LexsemError(f"{path} is empty, so it is not a knowledge base.")
    with ExitStack() as on_failure:
        try:
            # Not mode=ro: a reader must be able to roll back what a killed writer of verdicts left.
            uri = f"{path.resolve().as_uri()}?mode=rw"
            connection = sqlite3.connect(uri, uri=True, timeout=30, check_same_thread=False)
            on_failure.callback(connection.close)
            _check_header(path, connection)
        except sqlite3.DatabaseError as error:
            raise _unreadable(path, error) from error
        on_failure.pop_all()
    return connection


def _check_header(path: Path, connection: sqlite3.Connection) -> None:
    ((application, version, size),) = connection.execute(
        "SELECT application_id, user_version, page_count * page_size FROM pragma_application_id, "
        "pragma_user_version, pragma_page_count, pragma_page_size"
    )
    if application != APPLICATION_ID:
        raise LexsemError(f"{path} is not a knowledge base.")
    if version > FORMAT_VERSION:
        raise LexsemError(
            f"{path} has the newer format {version}; this release reads up to {FORMAT_VERSION}. "
            "Upgrade qa-lexsem."
        )
    if path.stat().st_size < size:
        raise _truncated(path)


def stamp(connection: sqlite3.Connection) -> None:
    """Mark a new file, so that readers notice when it is copied over the one that they have open."""
    connection.execute("DROP VIEW IF EXISTS stamp")
    connection.execute(f"CREATE VIEW stamp AS SELECT '{uuid.uuid4()}'")


def _unreadable(path: Path, error: sqlite3.DatabaseError) -> LexsemError:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_NOTADB or path.is_dir():
        return LexsemError(f"{path} is not a knowledge base.")
    if code == sqlite3.SQLITE_CORRUPT:
        return _truncated(path)
    return LexsemError(f"{path} cannot be read: {error}.")


def _truncated(path: Path) -> LexsemError:
    return LexsemError(f"{path} is truncated or damaged. Copy it again, or build it anew.")


def insert(connection: sqlite3.Connection, table: str, frame: pl.DataFrame) -> None:
    """Write a frame's rows to the columns of the same names."""
    # Many rows to a statement, which takes half the time and leaves the interpreter to other threads.
    marks = f"({', '.join('?' * frame.width)})"
    for part in frame.iter_slices(_VALUES_AT_ONCE // frame.width):
        values: list[object] = [None] * (part.height * part.width)
        for at, column in enumerate(part):
            values[at :: part.width] = column.to_list()
        rows = ", ".join([marks] * part.height)
        connection.execute(f"INSERT INTO {table} ({', '.join(frame.columns)}) VALUES {rows}", values)
