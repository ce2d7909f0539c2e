"""Opening a knowledge base file, and saying what is wrong with one that will not open."""

import sqlite3
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qa_lexsem.errors import LexsemError

if TYPE_CHECKING:
    import polars as pl

APPLICATION_ID = 0x4C58534D  # "LXSM"
FORMAT_VERSION = 1


class Database:
    """One read-only connection, which threads share, so that all see one file even after a rebuild."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._connection = connect(path)
        self._connection.execute("PRAGMA mmap_size = 2147418112")

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(sql, parameters).fetchall()
        except UnicodeEncodeError:
            return []  # half a surrogate pair, as a wrongly set terminal gives, is in no stored text
        except sqlite3.DatabaseError as error:
            raise _unreadable(self.path, error) from error

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def close(self) -> None:
        self._connection.close()


def connect(path: Path) -> sqlite3.Connection:
    """Open an existing knowledge base of a format that this release reads."""
    if not path.exists():
        raise LexsemError(f"{path}: no such knowledge base. Make one with `qa-lexsem build`.")
    if path.is_file() and not path.stat().st_size:
        raise LexsemError(f"{path} is empty, so it is not a knowledge base.")
    try:
        # Not mode=ro: a reader must be able to roll back what a killed writer of verdicts left.
        uri = f"{path.resolve().as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, timeout=30, check_same_thread=False)
        ((application, version, size),) = connection.execute(
            "SELECT application_id, user_version, page_count * page_size FROM pragma_application_id, "
            "pragma_user_version, pragma_page_count, pragma_page_size"
        )
    except sqlite3.DatabaseError as error:
        raise _unreadable(path, error) from error
    if application != APPLICATION_ID:
        raise LexsemError(f"{path} is not a knowledge base.")
    if version > FORMAT_VERSION:
        raise LexsemError(
            f"{path} has the newer format {version}; this release reads up to {FORMAT_VERSION}. "
            "Upgrade qa-lexsem."
        )
    if path.stat().st_size < size:
        raise _truncated(path)
    return connection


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
    marks = ", ".join("?" * frame.width)
    sql = f"INSERT INTO {table} ({', '.join(frame.columns)}) VALUES ({marks})"
    connection.executemany(sql, frame.iter_rows(buffer_size=20_000))
