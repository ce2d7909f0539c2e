"""The parses of paragraphs, kept beside the shards because they take the longest to make."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from qa_lexsem.errors import LexsemError


class Parses:
    """The file appears with the first parse."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._used: set[str] = set()

    def lacking(self, keys: Iterable[str]) -> set[str]:
        with self._transaction() as connection:
            return {
                key
                for key in keys
                if not connection.execute("SELECT 1 FROM parses WHERE key = ?", (key,)).fetchone()
            }

    def find(self, keys: Iterable[str], in_use: bool = True) -> dict[str, bytes]:
        """Those that are `in_use` outlast `drop_unused`."""
        found = {}
        with self._transaction() as connection:
            for key in keys:
                if in_use:
                    self._used.add(key)
                for (data,) in connection.execute("SELECT data FROM parses WHERE key = ?", (key,)):
                    found[key] = zlib.decompress(data)
        return found

    def add(self, parses: Mapping[str, bytes]) -> None:
        with self._transaction() as connection:
            rows = ((key, zlib.compress(data, 3)) for key, data in parses.items())
            connection.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)

    def drop_unused(self) -> None:
        """A removed document must not stay readable here."""
        if self.path.exists():
            with self._transaction() as connection:
                unused = [
                    row for row in connection.execute("SELECT key FROM parses") if row[0] not in self._used
                ]
                connection.executemany("DELETE FROM parses WHERE key = ?", unused)

    def close(self) -> None:
        if "_connection" in vars(self):
            self._connection.close()

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        self.path.touch(0o600)
        connection = sqlite3.connect(self.path)
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA auto_vacuum = FULL")
        connection.execute("CREATE TABLE IF NOT EXISTS parses (key TEXT PRIMARY KEY, data BLOB NOT NULL)")
        return connection

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._connection as connection:
                yield connection
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
        except (sqlite3.DatabaseError, zlib.error) as error:
            raise LexsemError(f"{self.path} is damaged. Delete it to parse the text again.") from error
