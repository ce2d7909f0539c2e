"""What is learnt about classes: those inferred for each name, their overlaps, and their verbs."""

import json
import sqlite3
from collections.abc import Iterable
from typing import TYPE_CHECKING

from qa_lexsem.store.database import Database, insert

if TYPE_CHECKING:
    import polars as pl

type Weighted = dict[str, float]
"""A number for each of some nouns."""

# Each row has its nouns packed, as "ferry\t0.4\nship\t0.2".
_SCHEMA = """
CREATE TABLE inferred_classes (key TEXT, source TEXT, nouns TEXT, PRIMARY KEY (key, source)) WITHOUT ROWID;
CREATE TABLE class_overlaps (other TEXT PRIMARY KEY, nouns TEXT);
CREATE TABLE verb_subjects (verb TEXT PRIMARY KEY, nouns TEXT);
"""


def write(
    connection: sqlite3.Connection, inferred: pl.DataFrame, overlaps: pl.DataFrame, subjects: pl.DataFrame
) -> None:
    import polars as pl

    connection.executescript(_SCHEMA)
    for table, frame, keys, number in (
        ("inferred_classes", inferred, ["key", "source"], "chance"),
        ("class_overlaps", overlaps, ["other"], "chance"),
        ("verb_subjects", subjects, ["verb"], "lift"),
    ):
        packed = frame.with_columns(nouns=pl.concat_str("noun", number, separator="\t")).group_by(keys)
        insert(connection, table, packed.agg(pl.col("nouns").str.join("\n")).sort(keys))


def _unpacked(nouns: str | None) -> Weighted:
    rows = [row.rpartition("\t") for row in nouns.split("\n")] if nouns else ()
    return {noun: float(number) for noun, _, number in rows}


class ClassTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def inferred(self, keys: Iterable[str]) -> dict[str, dict[str, Weighted]]:
        """For each entity, the chances of its likeliest classes by each source."""
        sql = "SELECT c.key, source, nouns FROM json_each(?) CROSS JOIN inferred_classes c ON c.key = value"
        found: dict[str, dict[str, Weighted]] = {}
        for key, source, nouns in self._database.rows(sql, (json.dumps(list(keys)),)):
            found.setdefault(key, {})[source] = _unpacked(nouns)
        return found

    def overlapping(self, noun: str) -> Weighted:
        """The classes that share members with this one, with the share of the smaller that is in both."""
        return _unpacked(self._database.value("SELECT nouns FROM class_overlaps WHERE other = ?", (noun,)))

    def subjects(self, verb: str) -> Weighted:
        """For a verb's stem, the log-ratio by which each class is its subject more often than by chance."""
        return _unpacked(self._database.value("SELECT nouns FROM verb_subjects WHERE verb = ?", (verb,)))
