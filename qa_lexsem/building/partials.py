"""The tables of all shards, read as one corpus."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import polars as pl

Shard = Mapping[str, Path]


class Partials:
    def __init__(self, shards: Sequence[Shard]) -> None:
        self._shards = shards
        self._first_sentences = self._offsets("sentences")
        self._first_documents = self._offsets("documents")

    def scan(self, table: str) -> pl.LazyFrame:
        return pl.concat(_scan(shard, table) for shard in self._shards)

    def numbered(self, table: str) -> pl.DataFrame:
        """A table whose `sentence` counts through the whole corpus."""
        shards = zip(self._shards, self._first_sentences, strict=False)
        parts = (_scan(shard, table).with_columns(pl.col("sentence") + first) for shard, first in shards)
        return pl.concat(parts, how="diagonal_relaxed").collect()

    def words(self) -> pl.DataFrame:
        totals = self.scan("words").group_by(pl.exclude("count")).agg(pl.col("count").sum())
        return totals.collect(engine="streaming")

    def documents(self) -> pl.DataFrame:
        """Each with its number, and the `start` and `size` of its run of sentences."""
        spans = pl.concat(self._sentences(number) for number in range(len(self._shards)))
        spans = spans.group_by("document").agg(start=pl.col("id").min(), size=pl.len())
        documents = self.scan("documents").select("id", "title", "date", "topic").with_row_index("document")
        return documents.join(spans, on="document", maintain_order="left").collect()

    def passages(self, mentions: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Each shard's sentences, with those of `mentions` that stand in them."""
        bounds = mentions["sentence"].search_sorted(pl.Series(self._first_sentences, dtype=pl.UInt32))
        for number in range(len(self._shards)):
            yield self._sentences(number).collect(), mentions[bounds[number] : bounds[number + 1]]

    def searchable(self) -> Iterator[str]:
        """Each sentence as the search index needs it."""
        for shard in self._shards:
            texts = _scan(shard, "sentences").select("text").collect()["text"]
            yield from _scan(shard, "folded").collect()["folded"].fill_null(texts).to_list()

    def _sentences(self, number: int) -> pl.LazyFrame:
        sentences = _scan(self._shards[number], "sentences").with_row_index(
            "id", self._first_sentences[number]
        )
        return sentences.with_columns(pl.col("document") + self._first_documents[number])

    def _offsets(self, table: str) -> list[int]:
        sizes = (_scan(shard, table).select(pl.len()).collect().item() for shard in self._shards)
        return list(accumulate(sizes, initial=0))


def _scan(shard: Shard, table: str) -> pl.LazyFrame:
    # As bytes, since Polars takes no path that is not UTF-8.
    return pl.scan_ipc(shard[table].read_bytes())
