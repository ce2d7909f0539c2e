"""Claims: a name is a noun, with modifiers, perhaps at an organisation, on the evidence of a sentence.

Labels and functions are two readings of this one table.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.model import Evidence
from qa_lexsem.store.database import Database, insert
from qa_lexsem.store.passages import INDEX_OPTIONS, any_of
from qa_lexsem.text import words

if TYPE_CHECKING:
    import polars as pl

PAPER_PATTERN = "apposition"
PAPER_LINK = "preposition"

SCHEMA = f"""
CREATE TABLE facts (
    id INTEGER PRIMARY KEY, key TEXT, noun TEXT, head TEXT, phrase TEXT, before TEXT, after TEXT, clause TEXT,
    pattern TEXT, count INTEGER, person INTEGER, organisation TEXT, link TEXT, status TEXT, ordinal INTEGER,
    past INTEGER, since INTEGER, until INTEGER, year INTEGER, setting INTEGER, sure INTEGER,
    sentence INTEGER
);
CREATE VIRTUAL TABLE holders USING fts5(role, about, detail=column, {INDEX_OPTIONS});
"""
INDEXES = """
CREATE INDEX facts_by_name ON facts (key, noun);
CREATE INDEX facts_by_noun ON facts (noun);
CREATE INDEX facts_by_head ON facts (head) WHERE head IS NOT NULL;
"""
_SELECT = """
SELECT f.id, f.key, n.name, noun, head, phrase, before, after, clause, pattern, f.count, person,
    organisation, link, status, ordinal, past, since, until, year, setting, sure, sentence,
    s.text, d.name, d.title, d.date, d.topic, s.id - d.start
FROM {source} CROSS JOIN names n ON n.key = f.key CROSS JOIN sentences s ON s.id = sentence
    CROSS JOIN documents d ON d.id = document
WHERE {condition}
"""


class Claim(NamedTuple):
    id: int
    key: str
    name: str
    noun: str
    """Empty where the phrase is what an acronym stands for."""
    head: str | None
    phrase: str
    before: str | None
    after: str | None
    clause: str | None
    pattern: str
    frequency: int
    person: bool
    organisation: str | None
    link: str | None
    """How the sentence ties the role to the organisation."""
    status: str | None
    ordinal: int | None
    past: bool
    since: int | None
    until: int | None
    year: int | None
    context_year: int | None
    """The last year that the text named before it."""
    sure: bool
    """The tables show no other facts, but an answer may rest on one."""
    sentence_id: int
    sentence: str
    doc: str
    title: str | None
    date: str | None
    topic: str | None
    position: int
    """Of the sentence in its document."""

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.doc, self.sentence, self.date)


class Post(NamedTuple):
    key: str
    noun: str
    head: str | None
    organisation: str
    sentence: str


def write(connection: sqlite3.Connection, facts: pl.DataFrame, holders: pl.DataFrame) -> None:
    connection.executescript(SCHEMA)
    insert(
        connection, "facts", facts.drop("topic").rename({"context_year": "setting"}).with_row_index("id", 1)
    )
    insert(connection, "holders", holders.rename({"id": "rowid"}))
    connection.executescript(INDEXES)


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.members = lru_cache(256)(self._members)

    def about(self, key: str, limit: int = -1, *, doubtful: bool = False) -> list[Claim]:
        """The facts about a name, most frequent first."""
        return self._select(
            "f.id IN (SELECT id FROM facts WHERE key = ? AND (sure OR ?) "
            "ORDER BY sure DESC, count DESC, id LIMIT ?) ORDER BY f.count DESC, f.id",
            key,
            doubtful,
            limit,
        )

    def of_class(self, noun: str) -> list[Claim]:
        """The facts with this noun, or with a compound that ends in it."""
        return self._select("(noun = ?1 OR head = ?1) AND sure ORDER BY f.id", noun)

    def _members(self, noun: str) -> frozenset[str]:
        """The names in a class; of a very large one, the first thousands."""
        sql = "SELECT name FROM facts CROSS JOIN names USING (key) WHERE (noun = ?1 OR head = ?1) AND sure"
        return frozenset(name for (name,) in self._database.rows(f"{sql} LIMIT 5000", (noun,)))

    def labelling(self, key: str, noun: str) -> list[Claim]:
        return self._select("f.key = ? AND noun = ? AND sure", key, noun)

    def evidence(self, key: str, noun: str) -> tuple[Evidence, ...]:
        """One sentence for a label."""
        rows = self._database.rows(
            "SELECT d.name, s.text, d.date FROM facts CROSS JOIN sentences s ON s.id = sentence "
            "CROSS JOIN documents d ON d.id = document WHERE key = ? AND noun = ? AND sure LIMIT 1",
            (key, noun),
        )
        return tuple(Evidence(*row) for row in rows)

    def posts(self, keys: Sequence[str]) -> list[Post]:
        """The roles at organisations of some persons."""
        rows = self._database.rows(
            "SELECT facts.key, noun, head, organisation, text FROM json_each(?) "
            "CROSS JOIN facts ON facts.key = value "
            "CROSS JOIN sentences ON sentences.id = sentence "
            "WHERE sure AND person AND organisation IS NOT NULL",
            (json.dumps(keys),),
        )
        return list(map(Post._make, rows))

    def holders(self, roles: Sequence[str], about: Sequence[Sequence[str]], limit: int) -> list[Claim]:
        """Persons with one of the roles, where a word of each group in `about` says where they hold it."""
        query = f"role: ({any_of(''.join(words(role)) for role in roles)})"
        query += "".join(f" AND about: ({any_of(forms)})" for forms in about)
        source = "holders CROSS JOIN facts f ON f.id = holders.rowid"
        return self._select("holders MATCH ? LIMIT ?", query, limit, source=source)

    def __iter__(self) -> Iterator[Claim]:
        """All sure facts, those of one name together."""
        last = 0
        while page := self._select("f.id > ? AND sure ORDER BY f.id LIMIT 10000", last):
            yield from page
            last = page[-1].id

    def _select(self, condition: str, *parameters: object, source: str = "facts f") -> list[Claim]:
        rows = self._database.rows(_SELECT.format(source=source, condition=condition), parameters)
        return list(map(Claim._make, rows))
