"""The thesaurus in the knowledge base: the counts as Parquet, and a row of packed arrays for each word."""

import io
import json
import os
import sqlite3
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Neighbour
from qa_lexsem.store.database import Database, connect
from qa_lexsem.text import fold
from qa_lexsem.thesaurus.settings import NEIGHBOURS, Settings

if TYPE_CHECKING:
    from qa_lexsem.thesaurus.counts import Counts
    from qa_lexsem.thesaurus.learning import Thesaurus

ROWS_PER_BLOB = 4_000_000  # SQLite takes no blob over a gigabyte
COUNT_TABLES = ("words", "contexts", "cells")
# What the settings decide. Arrays are little-endian: ids as int32, scores and weights as float32.
DERIVED_TABLES = {
    "thesaurus_settings": "settings TEXT",
    "thesaurus_words": "id INTEGER PRIMARY KEY, word TEXT UNIQUE",
    "thesaurus_neighbours": "word INTEGER PRIMARY KEY, ids BLOB, scores BLOB",
    "thesaurus_vectors": "word INTEGER PRIMARY KEY, ids BLOB, weights BLOB",
    "thesaurus_contexts": "id INTEGER PRIMARY KEY, relation TEXT, context TEXT",
}


@dataclass(frozen=True, slots=True)
class SharedContext:
    """A context of two words, with the lesser of their two weights for it."""

    relation: str
    context: str
    weight: float


def write(connection: sqlite3.Connection, thesaurus: Thesaurus) -> dict[str, int]:
    """Create and fill the thesaurus's tables. Returns counts for the summary."""
    counts = thesaurus.space.counts
    connection.execute("CREATE TABLE thesaurus_counts (name TEXT, parquet BLOB)")
    for name in COUNT_TABLES:
        frame = getattr(counts, name)
        for start in range(0, frame.height or 1, ROWS_PER_BLOB):
            frame.slice(start, ROWS_PER_BLOB).write_parquet(blob := io.BytesIO(), compression_level=1)
            connection.execute("INSERT INTO thesaurus_counts VALUES (?, ?)", (name, blob.getbuffer()))
    _write_derived(connection, thesaurus)
    in_use = counts.contexts["relation"].is_in(thesaurus.space.settings.kinds).gather(counts.cells["context"])
    return {"contexts": int(in_use.sum()), "thesaurus words": len(thesaurus.space.words)}


def recompute(path: Path, settings: Settings, notify: Callable[[str], None]) -> int:
    """Replace a knowledge base by a copy with another thesaurus. Returns its number of words."""
    from qa_lexsem.store.writing import replacing
    from qa_lexsem.thesaurus.learning import Thesaurus

    path = path.resolve()
    with closing(Database(path)) as database, closing(connect(path)) as source:
        opened = path.stat()
        thesaurus = Thesaurus.of(ThesaurusTables(database).counts(), settings)
        if not thesaurus.space.words:
            raise LexsemError(
                f"No word has {settings.cutoff} contexts in these relations, so {path.name} stays as it is. "
                "Lower the cut-off, or add relations."
            )
        with (
            TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent) as folder,
            replacing(path, Path(folder, "draft"), notify) as draft,
        ):
            source.backup(draft)
            _write_derived(draft, thesaurus)
            if not os.path.samestat(opened, path.stat()):
                raise LexsemError(f"{path} was replaced in the meantime. Run the command again.")
    return len(thesaurus.space.words)


def _write_derived(connection: sqlite3.Connection, thesaurus: Thesaurus) -> None:
    import numpy as np

    space = thesaurus.space
    # A context that one word alone has is never shared.
    shared = np.flatnonzero(np.bincount(space.weights.indices) > 1)
    vectors = space.weights[:, shared]
    lengths = (thesaurus.indices >= 0).sum(axis=1)

    def packed(row: int, ids: np.ndarray, values: np.ndarray) -> tuple[int, bytes, bytes]:
        return row, ids.astype("<i4").tobytes(), values.astype("<f4").tobytes()

    spans = map(slice, vectors.indptr[:-1], vectors.indptr[1:], strict=False)
    rows: dict[str, Iterable[Any]] = {
        "thesaurus_settings": [[json.dumps(asdict(space.settings))]],
        "thesaurus_words": enumerate(space.words),
        "thesaurus_neighbours": (
            packed(row, thesaurus.indices[row, :n], thesaurus.scores[row, :n])
            for row, n in enumerate(lengths)
        ),
        "thesaurus_vectors": (
            packed(row, vectors.indices[s], vectors.data[s]) for row, s in enumerate(spans)
        ),
        "thesaurus_contexts": space.counts.named_contexts()[shared].with_row_index().iter_rows(),
    }
    for table, columns in DERIVED_TABLES.items():
        connection.execute(f"DROP TABLE IF EXISTS {table}")
        connection.execute(f"CREATE TABLE {table} ({columns})")
        marks = ", ".join("?" for _ in columns.split(","))
        connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows[table])


def _unpacked(ids: bytes, values: bytes) -> dict[int, float]:
    n = len(ids) // 4
    return dict(zip(struct.unpack(f"<{n}i", ids), struct.unpack(f"<{n}f", values), strict=True))


class ThesaurusTables:
    """Similar words. Only `counts` and what rests on it load Polars and Numba."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __contains__(self, word: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM thesaurus_words WHERE word = ?", (word,)))

    @property
    def settings(self) -> Settings:
        return Settings.from_json(self._database.value("SELECT settings FROM thesaurus_settings"))

    def words(self) -> list[str]:
        """The words that passed the cut-off, in alphabetical order."""
        return [word for (word,) in self._database.rows("SELECT word FROM thesaurus_words ORDER BY id")]

    @cached_property
    def by_folded(self) -> dict[str, str]:
        """The same, by their spelling without case and accents."""
        return {fold(word): word for word in self.words()}

    def neighbours(self, word: str, k: int = NEIGHBOURS) -> list[Neighbour]:
        """The words most like `word`, best first; none if it is unknown. Nouns are in lower case."""
        scores = self._arrays("thesaurus_neighbours", word)
        found = self._database.rows(
            "SELECT word FROM json_each(?) AS wanted CROSS JOIN thesaurus_words AS w ON w.id = value "
            "ORDER BY wanted.key",
            (json.dumps(list(scores)[:k]),),
        )
        ranked = enumerate(zip(found, scores.values(), strict=False), 1)
        return [Neighbour(other, rank, round(score, 6)) for rank, ((other,), score) in ranked]

    def shared_contexts(self, a: str, b: str, k: int = 5) -> list[SharedContext]:
        """The contexts that do most to make two words alike."""
        of_a, of_b = self._arrays("thesaurus_vectors", a), self._arrays("thesaurus_vectors", b)
        shared = {context: min(weight, of_b[context]) for context, weight in of_a.items() if context in of_b}
        found = []
        for context in sorted(shared, key=shared.__getitem__, reverse=True)[:k]:
            sql = "SELECT relation, context FROM thesaurus_contexts WHERE id = ?"
            ((relation, text),) = self._database.rows(sql, (context,))
            found.append(SharedContext(relation, text, shared[context]))
        return found

    def paper_neighbours(self, words: Iterable[str]) -> dict[str, list[Neighbour]]:
        """The paper's Dice† + MI neighbours of those `words` that pass its cut-off, whatever is stored."""
        from qa_lexsem.thesaurus.learning import Space

        return Space(self.counts(), Settings.of("paper")).neighbours(words)

    def counts(self) -> Counts:
        """The counts of all relations and all words, from which any thesaurus can be computed."""
        import polars as pl

        from qa_lexsem.thesaurus.counts import Counts

        sql = "SELECT parquet FROM thesaurus_counts WHERE name = ? ORDER BY rowid"
        blobs = (self._database.rows(sql, (name,)) for name in COUNT_TABLES)
        return Counts(*(pl.concat(pl.read_parquet(blob) for (blob,) in table) for table in blobs))

    def neighbour_rows(self) -> Iterator[dict[str, Any]]:
        words = self.words()
        for word in words:
            for rank, (row, score) in enumerate(self._arrays("thesaurus_neighbours", word).items(), 1):
                yield {"word": word, "neighbour": words[row], "rank": rank, "score": round(score, 6)}

    def context_rows(self) -> Iterator[dict[str, Any]]:
        """`word`, `relation`, `context` and `count`, for the relations that the thesaurus uses."""
        counts, kinds = self.counts(), self.settings.kinds
        named = counts.named_contexts()
        for cells in counts.cells.iter_slices(100_000):
            words = counts.words.select("word")[cells["word"]]
            rows = words.hstack(named[cells["context"]]).with_columns(cells["count"])
            yield from rows.filter(rows["relation"].is_in(kinds)).iter_rows(named=True)

    def _arrays(self, table: str, word: str) -> dict[int, float]:
        sql = f"SELECT * FROM {table} WHERE word = (SELECT id FROM thesaurus_words WHERE word = ?)"
        rows = self._database.rows(sql, (word,))
        return _unpacked(*rows[0][1:]) if rows else {}
