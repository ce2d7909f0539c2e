"""The wordnet that a knowledge base was built with, and the part of it that answering needs."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import fields
from functools import lru_cache
from typing import TYPE_CHECKING

from qa_lexsem.store.database import Database
from qa_lexsem.text import key

if TYPE_CHECKING:
    from qa_lexsem.wordnet import Wordnet

SCHEMA = """
CREATE TABLE wordnet (zipped_json BLOB);
CREATE TABLE hyponyms (noun TEXT PRIMARY KEY, distances TEXT);
"""
# Rare senses and distant ancestors make nearly anything a kind of anything.
_SENSES, _DISTANCE = 4, 5


def write(connection: sqlite3.Connection, wordnet: Wordnet | None, seen: Collection[str]) -> None:
    """`seen` holds the corpus's labels and names."""
    connection.executescript(SCHEMA)
    if wordnet is None:
        return
    whole = json.dumps({field.name: getattr(wordnet, field.name) for field in fields(wordnet)})
    connection.execute("INSERT INTO wordnet VALUES (?)", (zlib.compress(whole.encode(), 1),))
    below: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for word in sorted(wordnet.senses.keys() & seen):
        entry = word if word.islower() else key(word).upper()  # apart from the noun: Turkey is no bird
        for sense in wordnet.senses[word][:_SENSES]:
            for synset, distance in wordnet.ancestors(sense).items():
                for above in wordnet.words.get(synset, ()) if distance <= _DISTANCE else ():
                    below[above][entry] = min(distance, below[above].get(entry, distance))
    rows = ((noun, json.dumps(distances)) for noun, distances in sorted(below.items()) if noun.islower())
    connection.executemany("INSERT INTO hyponyms VALUES (?, ?)", rows)


class Taxonomy:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.below = lru_cache(2_000)(self._below)

    def _below(self, noun: str) -> dict[str, int]:
        """The labels at or under a noun, and in capitals the keys of the names, each with its distance."""
        return json.loads(
            self._database.value("SELECT distances FROM hyponyms WHERE noun = ?", (noun,)) or "{}"
        )

    def load(self) -> Wordnet | None:
        from qa_lexsem.wordnet import Wordnet

        zipped = self._database.value("SELECT zipped_json FROM wordnet")
        return Wordnet(**json.loads(zlib.decompress(zipped))) if zipped else None
