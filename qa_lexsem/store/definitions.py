"""The descriptions of much-described entities, ready made; and how the claims use each class noun."""

import json
import os
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import NamedTuple

from qa_lexsem.model import Evidence
from qa_lexsem.store.database import Database

_SCHEMA = """
CREATE TABLE class_nouns (noun TEXT PRIMARY KEY, members, openings, completed) WITHOUT ROWID;
INSERT INTO class_nouns
    SELECT noun, count(DISTINCT key), count(DISTINCT key) FILTER (WHERE pattern = 'opening'),
        count(DISTINCT key) FILTER (WHERE after != '')
    FROM claims NOT INDEXED WHERE sure GROUP BY noun;
CREATE TABLE descriptions (key TEXT PRIMARY KEY, version INTEGER, descriptions TEXT);
"""


class NounUse(NamedTuple):
    members: int = 0
    """The entities that have this class."""
    openings: int = 0
    """Those of them that get it in the first sentence of an article."""
    completed: int = 0
    """Those of them that get it with a prepositional phrase."""


class Description(NamedTuple):
    """A phrase that may define an entity."""

    text: str
    noun: str
    """Empty for what an acronym stands for."""
    personal: float
    """The chance that the noun is one for a person."""
    features: dict[str, float]
    support: tuple[tuple[str, int], ...]
    """The noun and then each modifier, with the number of documents that give it."""
    evidence: tuple[Evidence, ...]


def create(connection: sqlite3.Connection) -> None:
    """Once the claims are written."""
    connection.executescript(_SCHEMA)


def path_of(connection: sqlite3.Connection) -> str:
    sql = "SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'"  # it need not be UTF-8
    return os.fsdecode(connection.execute(sql).fetchone()[0])


def write(
    connection: sqlite3.Connection, described: Iterable[tuple[str, Sequence[Description]]], version: int
) -> None:
    """`version` stands for the weights that they were made with."""
    rows = [(key, version, json.dumps(descriptions, default=astuple)) for key, descriptions in described]
    connection.executemany("INSERT OR REPLACE INTO descriptions VALUES (?, ?, ?)", rows)


class Definitions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def use_of(self, noun: str) -> NounUse:
        sql = "SELECT members, openings, completed FROM class_nouns WHERE noun = ?"
        return next(map(NounUse._make, self._database.rows(sql, (noun,))), NounUse())

    def much_described(self, claims: int) -> list[str]:
        """The keys of the entities that have at least so many claims."""
        sql = "SELECT key FROM claims GROUP BY key HAVING count(*) >= ?"
        return [key for (key,) in self._database.rows(sql, (claims,))]

    def stored(self, key: str, version: int) -> list[Description] | None:
        """None unless the build stored them, and with these weights."""
        sql = "SELECT descriptions FROM descriptions WHERE key = ? AND version = ?"
        if (packed := self._database.value(sql, (key, version))) is None:
            return None
        return [
            Description(*fields, tuple(map(tuple, support)), tuple(Evidence(*each) for each in evidence))  # type: ignore[call-arg]
            for *fields, support, evidence in json.loads(packed)
        ]
