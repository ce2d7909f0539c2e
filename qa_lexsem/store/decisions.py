"""People's decisions, the only rows that change after a build: verdicts, chosen senses and corrections.

A decision is the rows that one table has on one subject. All are written in steps. A step is on disk whole
or not at all, and is logged, so that it can be undone. Rebuilds carry over the decisions and the log.
"""

import json
import sqlite3
import stat
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.store.database import Database, connect

type Rows = list[list[Any]]

_COLUMNS = {
    "verdicts": "word TEXT PRIMARY KEY, accepted INTEGER NOT NULL",
    # A sense keeps its words, so that it outlives a rebuild with another wordnet.
    "chosen_senses": "node TEXT, synset TEXT, words TEXT",
    "corrections": "subject TEXT PRIMARY KEY, name TEXT, action TEXT, value TEXT, organisation TEXT, "
    "namesake TEXT",
    "changes": "step TEXT, topic TEXT, subject TEXT, before TEXT, after TEXT, undone INTEGER, "
    "PRIMARY KEY (topic, subject, step)",
}
_SUBJECT = {"verdicts": "word", "chosen_senses": "node", "corrections": "subject"}
_EXISTS = "SELECT 1 FROM sqlite_schema WHERE name = ?"


class Conflict(LexsemError):
    """Someone else decided on the same subject in the meantime. Nothing was saved."""


class Step:
    """Changes that are saved together, and undone together."""

    def __init__(self, connection: sqlite3.Connection, id: str) -> None:
        self.id = id
        self._connection = connection

    def all(self, table: str) -> Rows:
        return [list(row) for row in self._connection.execute(f"SELECT * FROM {table} ORDER BY rowid")]

    def get(self, table: str, subject: str) -> Rows:
        return _get(self._connection, table, subject)

    def put(self, table: str, subject: str, rows: Rows) -> None:
        """Replace the decision on a subject; no rows withdraws it. Agreeing with it is logged too."""
        change = self.id, table, subject, json.dumps(self.get(table, subject)), json.dumps(rows)
        logged = self._connection.execute("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?, ?, 0)", change)
        if logged.rowcount:
            _put(self._connection, table, subject, rows)


@contextmanager
def step(path: Path, id: str | None = None) -> Iterator[Step]:
    """A caller who names the step can safely repeat it when a reply was lost: it is taken once."""
    with _transaction(path) as connection:
        yield Step(connection, id or uuid.uuid4().hex)


def undo(path: Path, step_id: str) -> None:
    """Take a step back, unless a later one stands on the same subject. Repeating this does nothing."""
    own = "SELECT rowid, topic, subject, before, undone FROM changes WHERE step = ?"
    later = "SELECT 1 FROM changes WHERE topic = ? AND subject = ? AND rowid > ? AND NOT undone"
    with _transaction(path) as connection:
        changes = connection.execute(own, (step_id,)).fetchall()
        if not changes:
            raise Conflict(f"{path} has no record of this step, so nothing was undone.")
        for position, table, subject, before, undone in changes:
            if undone:
                return
            if connection.execute(later, (table, subject, position)).fetchone():
                raise Conflict(f"'{subject}' was decided again since, so nothing was undone.")
            _put(connection, table, subject, json.loads(before))
        connection.execute("UPDATE changes SET undone = 1 WHERE step = ?", (step_id,))


def read(database: Database, table: str) -> list[Any]:
    """The decisions in force, oldest first."""
    if not database.live_rows(_EXISTS, (table,)):
        return []
    return database.live_rows(f"SELECT * FROM {table} ORDER BY rowid")


def ever_in_force(database: Database, table: str) -> Rows:
    """The rows of all decisions in the log, also those that were replaced or withdrawn."""
    return [
        row
        for _, topic, _, before, after, _ in read(database, "changes")
        if topic == table
        for row in json.loads(before) + json.loads(after)
    ]


def _get(connection: sqlite3.Connection, table: str, subject: str) -> Rows:
    rows = connection.execute(f"SELECT * FROM {table} WHERE {_SUBJECT[table]} = ?", (subject,))
    return [list(row) for row in rows]


def _put(connection: sqlite3.Connection, table: str, subject: str, rows: Rows) -> None:
    connection.execute(f"DELETE FROM {table} WHERE {_SUBJECT[table]} = ?", (subject,))
    for row in rows:
        _insert(connection, table, row)


def _insert(connection: sqlite3.Connection, table: str, row: list[Any]) -> None:
    connection.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _create_tables(connection: sqlite3.Connection) -> None:
    for table, columns in _COLUMNS.items():
        connection.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")


def locked(path: Path) -> AbstractContextManager[object]:
    """Keeps a decision from landing in a file that a rebuild is about to replace."""
    from filelock import FileLock

    return FileLock(f"{path.resolve()}.lock")


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    read_only = LexsemError(
        f"{path} or its folder is read-only, so nothing was saved. Make both writable, or work on a copy."
    )
    try:
        if not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):  # binds root too
            raise read_only
        with locked(path), closing(connect(path)) as connection, connection:
            connection.execute("PRAGMA synchronous = EXTRA")  # or a power cut could undo the last commit
            connection.execute("BEGIN IMMEDIATE")
            _create_tables(connection)
            yield connection
    except (OSError, sqlite3.DatabaseError) as error:
        if isinstance(error, PermissionError) or "READONLY" in getattr(error, "sqlite_errorname", ""):
            raise read_only from error
        raise LexsemError(f"{path}: nothing was saved: {error}.") from error


def carry_over(old_path: Path, connection: sqlite3.Connection) -> None:
    """Copy all decisions from the file that `connection` is to replace. Hold `locked` meanwhile.

    From a damaged file, what can be read is copied; if that is not all, LexsemError follows.
    """
    _create_tables(connection)
    faults = []
    for table in _COLUMNS if old_path.exists() else ():
        connection.execute(f"DELETE FROM {table}")  # it may have started as a copy
        try:
            _copy(table, old_path, connection)
        except sqlite3.DatabaseError as error:
            faults.append(error)
    connection.commit()
    if faults:
        raise LexsemError(f"{old_path}: not all verdicts and corrections could be read: {faults[0]}.")


def _copy(table: str, old_path: Path, new: sqlite3.Connection) -> None:
    # Opening it for writing also rolls back what a killed writer left.
    with closing(sqlite3.connect(old_path, timeout=30)) as old:
        old.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
        old.execute("PRAGMA cell_size_check = ON")
        if not old.execute(_EXISTS, (table,)).fetchone():
            return
        for row in old.execute(f"SELECT * FROM {table} ORDER BY rowid"):
            _insert(new, table, row)
        # Rows in a page that is partly lost can read as empty without an error.
        if old.execute(f"PRAGMA integrity_check({table})").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(f"the table {table} is damaged")
