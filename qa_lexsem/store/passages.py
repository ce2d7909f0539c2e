"""Documents, their sentences with the names in them, and the search index."""

import json
import sqlite3
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import batched
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.model import Evidence
from qa_lexsem.store.database import Database, insert
from qa_lexsem.text import key

if TYPE_CHECKING:
    import polars as pl

# Text beyond ASCII is folded by `text.key` before it is indexed, as queries are.
INDEX_OPTIONS = "content='', columnsize=0, tokenize='ascii'"
SCHEMA = f"""
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, name TEXT, title TEXT, date TEXT, topic TEXT, topic_key TEXT,
    start INTEGER, size INTEGER
);
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY, document INTEGER, text TEXT, mentions TEXT, tree BLOB
);
CREATE TABLE checksums (checksum INTEGER PRIMARY KEY, sentence INTEGER);
CREATE VIRTUAL TABLE search USING fts5(text, detail=none, {INDEX_OPTIONS});
CREATE VIRTUAL TABLE titles USING fts5(text, detail=none, {INDEX_OPTIONS});
INSERT INTO search (search, rank) VALUES ('hashsize', 64000000);
"""
INDEX = """
CREATE INDEX documents_by_name ON documents (name);
INSERT INTO titles (rowid, text) SELECT id, key(title) FROM documents WHERE title IS NOT NULL;
"""


_INDEXED_AT_ONCE = 250_000
_COLUMNS = "s.id, text, mentions, tree, name, title, date, topic, s.id - start"


class Mention(NamedTuple):
    text: str
    name: str
    """In full."""
    kind: str
    frequency: int
    nouns: str = ""
    """What this sentence calls it, with tabs between."""
    description: str = ""
    """The likeliest phrase that this sentence gives it."""
    key: str = ""
    """Of its entity."""


class Sentence(NamedTuple):
    id: int
    text: str
    packed_mentions: str | None
    tree: bytes
    doc: str
    title: str | None
    date: str | None
    topic: str | None
    position: int
    """Within its document."""

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.doc, self.text, self.date, self.title, self.id)

    @property
    def mentions(self) -> list[Mention]:
        rows = (
            (row.split("\x1f") for row in self.packed_mentions.split("\x1e")) if self.packed_mentions else ()
        )
        return [Mention(text, name or text, kind, int(n), *said) for text, name, kind, n, *said in rows]


def create(connection: sqlite3.Connection, searchable: Iterable[str]) -> None:
    """Make the tables, and index the sentences, which are ASCII or folded."""
    connection.executescript(SCHEMA)
    # Each statement gives the index a segment of its own, so they must be few.
    sql = "INSERT INTO search (rowid, text) SELECT ? + key, value FROM json_each(?)"
    for number, texts in enumerate(batched(searchable, _INDEXED_AT_ONCE, strict=False)):
        connection.execute(sql, (number * _INDEXED_AT_ONCE, json.dumps(texts)))


def write(
    connection: sqlite3.Connection,
    documents: pl.DataFrame,
    shards: Iterable[tuple[pl.DataFrame, pl.DataFrame]],
) -> int:
    """Write the documents, then the sentences and mentions of each shard in turn. Counts the documents."""
    import polars as pl

    insert(connection, "documents", documents.rename({"id": "name", "document": "id"}))
    name = pl.when(pl.col("name") != pl.col("text")).then("name").alias("name")
    fields = [
        pl.col(column).cast(pl.String).fill_null("").str.replace_all("[\x1e\x1f]", " ")
        for column in ("text", "name", "kind", "mentions", "nouns", "description", "key")
    ]
    for sentences, mentions in shards:
        packed = (
            mentions.with_columns(name)
            .select(id="sentence", mentions=pl.concat_str(fields, separator="\x1f"))
            .group_by("id")
            .agg(pl.col("mentions").str.join("\x1e"))
        )
        insert(connection, "sentences", sentences.join(packed, on="id", how="left", maintain_order="left"))
    connection.create_function("key", 1, key, deterministic=True)
    connection.executescript(INDEX)
    # A long document is a row in each shard that it runs through.
    ((distinct,),) = connection.execute(
        "SELECT count(*) FROM documents a WHERE name IS NOT (SELECT name FROM documents WHERE id = a.id - 1)"
    )
    return distinct


def write_checksums(connection: sqlite3.Connection, checksums: pl.DataFrame) -> None:
    """Of the sentences as the corpus cut them, by which a host's context is recognised."""
    insert(connection, "checksums", checksums.group_by("checksum").min().sort("checksum"))


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def any_of(words: Iterable[str]) -> str:
    """A search for any of the words, each of them quoted, so that none is read as syntax."""
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in words)


class Passages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.size: int = database.value("SELECT coalesce(max(id) + 1, 0) FROM sentences")

    @cached_property
    def starts(self) -> array[int]:
        """The first sentence of each document, and then the number of sentences."""
        return array(
            "q",
            [
                *(start for (start,) in self._database.rows("SELECT start FROM documents ORDER BY id")),
                self.size,
            ],
        )

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        """In the order asked for."""
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM json_each(?) "
            "CROSS JOIN sentences s ON s.id = value CROSS JOIN documents d ON d.id = document",
            (json.dumps(ids),),
        )
        return [Sentence(*row) for row in rows]

    def around(self, id: int, reach: int = 2) -> list[Sentence]:
        """A sentence with up to `reach` others of its document on each side; none if there is no such one."""
        if not 0 <= id < self.size:
            return []
        near = self.sentences(list(range(max(id - reach, 0), id + reach + 1)))
        doc = next(sentence.doc for sentence in near if sentence.id == id)
        return [sentence for sentence in near if sentence.doc == doc]

    def containing(self, forms: Sequence[str], limit: int = -1) -> str:
        """The ids of the sentences with any of the words, ascending, with spaces between.

        One string is many times quicker to fetch than a row for each.
        """
        sql = "SELECT group_concat(rowid, ' ') FROM (SELECT rowid FROM search WHERE search MATCH ? LIMIT ?)"
        return self._database.value(sql, (any_of(forms), limit)) or ""

    def containing_all(self, words: Sequence[str], limit: int) -> list[Sentence]:
        query = " AND ".join(any_of([word]) for word in words)
        rows = self._database.rows("SELECT rowid FROM search WHERE search MATCH ? LIMIT ?", (query, limit))
        return self.sentences([id for (id,) in rows])

    def with_phrase(self, words: Sequence[str], limit: int) -> list[Sentence]:
        """Sentences that have the words in a row. The index holds no positions, so this reads some more."""
        phrase = f" {' '.join(words)} "
        found = self.containing_all(words, limit if len(words) == 1 else 4 * limit)
        return [sentence for sentence in found if phrase in f" {key(sentence.text)} "][:limit]

    def with_neighbours(self, texts: Iterable[str]) -> dict[str, tuple[Sentence, str]]:
        """For each text that the corpus has as a sentence: the stored one, and the text around that."""
        by_checksum = {checksum(text): text for text in texts}
        rows = self._database.rows(
            f"SELECT value, {_COLUMNS}, (SELECT group_concat(text, ' ') FROM sentences "
            "WHERE id IN (s.id - 2, s.id - 1, s.id + 1) AND document = s.document) "
            "FROM json_each(?) CROSS JOIN checksums ON checksum = value "
            "CROSS JOIN sentences s ON s.id = sentence CROSS JOIN documents d ON d.id = document",
            (json.dumps(list(by_checksum)),),
        )
        found = ((by_checksum[row[0]], Sentence._make(row[1:-1]), row[-1] or "") for row in rows)
        return {text: (sentence, around) for text, sentence, around in found if text in sentence.text}

    def titles(self, docs: Iterable[str]) -> dict[str, str]:
        """Of those documents that the corpus has, with a title."""
        sql = "SELECT name, title FROM json_each(?) CROSS JOIN documents ON name = value WHERE title != ''"
        return dict(self._database.rows(sql, (json.dumps(list(docs)),)))

    def titled(self, forms: Sequence[str], limit: int) -> list[tuple[int, int]]:
        """The first sentence and the length of the documents whose title has any of the words."""
        sql = "SELECT start, size FROM titles(?) CROSS JOIN documents ON id = titles.rowid LIMIT ?"
        return self._database.rows(sql, (any_of(forms), limit))
