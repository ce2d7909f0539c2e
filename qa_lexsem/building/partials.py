"""The tables of all shards, read as one corpus."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import polars as pl

from qa_lexsem.pooling import trimming

Shard = Mapping[str, Path]


class Partials:
    def __init__(self, shards: Sequence[Shard]) -> None:
        self._shards = shards
        sizes = (_scan(shard, "sentences").select(pl.len()).collect().item() for shard in shards)
        self._starts = list(accumulate(sizes, initial=0))
        """The number of each shard's first sentence in the whole corpus."""

    def scan(self, table: str) -> pl.LazyFrame:
        return pl.concat(_scan(shard, table) for shard in self._shards)

    def words(self) -> pl.DataFrame:
        totals = self.scan("words").group_by(pl.exclude("count")).agg(pl.col("count").sum())
        return totals.collect(engine="streaming")

    def mentions(self) -> pl.DataFrame:
        return self.scan("mentions").group_by("text", "name", "tag").len("count").collect(engine="streaming")

    def checksums(self) -> pl.DataFrame:
        return pl.concat(_shifted(_read(shard, "checksums"), start) for shard, start, _ in self._numbered())

    def facts(self, trimmed: pl.DataFrame) -> pl.DataFrame:
        """With their document's date and topic."""
        found = []
        for shard, start, _ in self._numbered():
            facts = trimming.trim(_read(shard, "facts"), trimmed, "name", "organisation")
            facts = pl.concat([facts, trimming.titles(_read(shard, "mentions"), trimmed)], how="diagonal")
            document = _scan(shard, "sentences").select("document").collect().to_series()
            about = _read(shard, "documents").select("date", "topic")[document.gather(facts["sentence"])]
            found.append(_shifted(facts.hstack(about), start))
        return pl.concat(found)

    def passages(
        self, trimmed: pl.DataFrame, kinds: pl.DataFrame, said: pl.DataFrame
    ) -> Iterator[tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]]:
        """Each shard's documents, sentences and mentions; the last with their kinds and labels."""
        for shard, start, end in self._numbered():
            here = said.filter(pl.col("sentence").is_between(start, end, closed="left"))
            here = here.with_columns(pl.col("sentence") - start)
            mentions = (
                trimming.trim(_read(shard, "mentions"), trimmed, "text", "name")
                .join(kinds, "name", maintain_order="left")
                .join(here, ["sentence", "key"], "left", maintain_order="left")
            )
            yield _read(shard, "documents"), _read(shard, "sentences"), mentions

    def _numbered(self) -> Iterator[tuple[Shard, int, int]]:
        return zip(self._shards, self._starts, self._starts[1:], strict=False)


def _scan(shard: Shard, table: str) -> pl.LazyFrame:
    return pl.scan_ipc(shard[table], glob=False)


def _read(shard: Shard, table: str) -> pl.DataFrame:
    return _scan(shard, table).collect()


def _shifted(frame: pl.DataFrame, start: int) -> pl.DataFrame:
    return frame.with_columns(pl.col("sentence") + start)
