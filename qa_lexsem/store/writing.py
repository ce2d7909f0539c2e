"""Writing a knowledge base so that its path always holds a whole one."""

import itertools
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.outputs import keep_private
from qa_lexsem.store import decisions
from qa_lexsem.store.database import APPLICATION_ID, FORMAT_VERSION, stamp

# A draft that fails is thrown away, so it needs no journal and is synced only once.
_BULK_LOAD = f"""
    PRAGMA page_size = 8192;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -131072;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
"""
_DISK_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


def check_replaceable(path: Path) -> None:
    """Refuse a path unless it is free, empty, or a knowledge base (damaged or not) that we understand."""
    if path.is_dir():
        raise LexsemError(f"{path} is a folder. Name a file to write, such as {path / 'corpus.kb'}.")
    if not path.parent.is_dir():
        raise LexsemError(f"{path}: the folder {path.parent} does not exist. Make it first.")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    header = b""
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(72)
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:]) != APPLICATION_ID:
        raise LexsemError(f"{path} exists and is not a knowledge base, so it stays. Choose another name.")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise LexsemError(f"{path} comes from a newer release. Upgrade qa-lexsem, or choose another name.")


@contextmanager
def replacing(
    path: Path,
    draft: Path,
    notify: Callable[[str], None],
    *,
    sources: Iterable[Path] = (),
    other_language: str | None = None,
) -> Iterator[sqlite3.Connection]:
    """An empty database at `draft`. If all goes well, it takes over the decisions and the place of `path`.

    No one may read it who may not read its `sources`.
    Decisions on words of an `other_language` are of no use, and stay in a copy of the old file.
    """
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft, check_same_thread=False)) as connection:
            connection.executescript(_BULK_LOAD)
            yield connection
            stamp(connection)
            connection.commit()
            _sync(draft)  # the bulk, before anyone has to wait for the lock
            with decisions.locked(path):
                check_replaceable(path)
                if other_language:
                    kept = _set_aside(path, other_language)
                    notify(f"The old {path.name}, with its verdicts and corrections, is now {kept}.")
                else:
                    _inherit(path, connection, notify)
                connection.close()
                _sync(draft)
                if path.exists():
                    shutil.copymode(path, draft)
                    keep_private(draft, [path])
                keep_private(draft, sources)
                Path(f"{path}-journal").unlink(missing_ok=True)  # it would be played back into the new file
                draft.replace(path)
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DISK_ERRORS):
            raise OSError(str(error)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def _inherit(path: Path, connection: sqlite3.Connection, notify: Callable[[str], None]) -> None:
    try:
        decisions.carry_over(path, connection)
    except LexsemError:
        connection.commit()
        kept = _set_aside(path, "damaged")
        notify(f"Not all verdicts in the old {path.name} could be read. That file is now {kept}.")


def _set_aside(path: Path, suffix: str) -> Path:
    names = (Path(f"{path}.{suffix}{number or ''}") for number in itertools.count())
    kept = next(name for name in names if not name.exists())
    kept.touch(0o600)
    shutil.copy(path, kept)
    return kept


def _sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
