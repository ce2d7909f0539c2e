"""Names, pooled over the corpus: their kinds, labels and aliases."""

import json
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.store.database import Database, insert

if TYPE_CHECKING:
    import polars as pl

SCHEMA = """
CREATE TABLE names (key TEXT PRIMARY KEY, name TEXT, kind TEXT, count INTEGER, labels TEXT) WITHOUT ROWID;
CREATE INDEX names_by_length ON names (length(key), key) WHERE labels IS NOT NULL;
CREATE TABLE aliases (alias TEXT, key TEXT, how TEXT, PRIMARY KEY (alias, key, how)) WITHOUT ROWID;
CREATE TABLE classes (noun TEXT, kind TEXT, count INTEGER, PRIMARY KEY (noun, kind)) WITHOUT ROWID;
"""
_COLUMNS = "names.key, name, kind, count, labels"


class Entity(NamedTuple):
    key: str
    name: str
    kind: str | None
    """person, organisation, place, group or thing."""
    frequency: int
    packed_labels: str | None

    @property
    def labels(self) -> list[tuple[str, str, int]]:
        """Noun, compound head and count of the most frequent labels."""
        rows = (row.split("\t") for row in self.packed_labels.split("\n")) if self.packed_labels else ()
        return [(noun, head, int(count)) for noun, head, count in rows]


def write(
    connection: sqlite3.Connection, names: pl.DataFrame, aliases: pl.DataFrame, classes: pl.DataFrame
) -> None:
    connection.executescript(SCHEMA)
    for table, frame in (("names", names), ("aliases", aliases), ("classes", classes)):
        insert(connection, table, frame)


class Entities:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.kinds_of = lru_cache(20_000)(self._kinds_of)

    def get(self, keys: Iterable[str]) -> dict[str, Entity]:
        sql = f"SELECT {_COLUMNS} FROM json_each(?) CROSS JOIN names ON names.key = value"
        return {row[0]: Entity(*row) for row in self._database.rows(sql, (json.dumps(list(keys)),))}

    def one(self, key: str) -> Entity | None:
        return self.get([key]).get(key)

    def aliases(self, alias: str) -> list[tuple[str, str]]:
        """The keys that a spelling is `short` for, or that are its `expansion` or `acronym`."""
        return self._database.rows("SELECT key, how FROM aliases WHERE alias = ?", (alias,))

    def by_sole_alias(self, aliases: Iterable[str]) -> dict[str, Entity]:
        """The names of those spellings that stand for one name alone."""
        sole = "SELECT key FROM aliases WHERE alias = value GROUP BY alias HAVING count(*) = 1"
        sql = f"SELECT value, {_COLUMNS} FROM json_each(?) CROSS JOIN names ON names.key = ({sole})"
        return {
            row[0]: Entity._make(row[1:]) for row in self._database.rows(sql, (json.dumps(list(aliases)),))
        }

    def starting_with(self, key: str) -> list[Entity]:
        """Labelled names that go on after these words."""
        longer = "key > ?1 || ' ' AND key < ?1 || '!'"
        sql = f"SELECT {_COLUMNS} FROM names WHERE {longer} AND labels IS NOT NULL LIMIT 20"
        return [Entity(*row) for row in self._database.rows(sql, (key,))]

    def keys_of_length(self, shortest: int, longest: int) -> list[str]:
        sql = "SELECT key FROM names WHERE length(key) BETWEEN ? AND ? AND labels IS NOT NULL"
        return [key for (key,) in self._database.rows(sql, (shortest, longest))]

    def size_of(self, noun: str) -> int:
        """How many names a class has."""
        return sum(self.kinds_of(noun).values())

    def _kinds_of(self, noun: str) -> dict[str, int]:
        """How many names of each kind a class has."""
        return dict(self._database.rows("SELECT kind, count FROM classes WHERE noun = ?", (noun,)))
