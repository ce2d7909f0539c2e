"""The corpus's words, with what the parser made of them."""

import sqlite3
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.store.database import Database, insert

if TYPE_CHECKING:
    import polars as pl

SCHEMA = """
CREATE TABLE words (
    form TEXT PRIMARY KEY, count INTEGER, noun TEXT, head TEXT, family TEXT,
    verb REAL, adjective REAL, capital REAL, neuter REAL DEFAULT 0
) WITHOUT ROWID
"""


class Word(NamedTuple):
    frequency: int = 0
    noun: str | None = None
    """The singular, if the word was ever a noun."""
    head: str | None = None
    family: str | None = None
    verb: float = 0.0
    """The share of its uses as a verb; likewise the next two."""
    adjective: float = 0.0
    capital: float = 0.0
    neuter: float = 0.0
    """The share of its definite articles that are neuter."""


def write(connection: sqlite3.Connection, vocabulary: pl.DataFrame) -> None:
    connection.execute(SCHEMA)
    insert(connection, "words", vocabulary.fill_null(0))
    connection.execute("CREATE INDEX words_by_family ON words (family, count)")


class Words:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(50_000)(self._get)
        self.family = lru_cache(50_000)(self._family)

    def _get(self, form: str) -> Word:
        """What is known of a folded form; its frequency is 0 if the corpus lacks it."""
        sql = "SELECT count, noun, head, family, verb, adjective, capital, neuter FROM words WHERE form = ?"
        rows = self._database.rows(sql, (form,))
        return Word(*rows[0]) if rows else Word()

    def _family(self, family: str) -> dict[str, int]:
        """The most frequent forms of a family, with their counts."""
        sql = "SELECT form, count FROM words WHERE family = ? ORDER BY count DESC LIMIT 10"
        return dict(self._database.rows(sql, (family,)))
