"""The corpus's context counts with words as numbers, and the matrices that settings cut from them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from qa_lexsem.thesaurus.settings import Settings

# In these the other word is no noun, and is not repaired as one: *vragen* is also a verb.
NOT_NOUNS = ["subject", "object", "adjective", "prepositional", "predicative-verb", "grammar"]
SHARE_UNIT = 2520  # divisible by 1 to 10


@dataclass(frozen=True)
class Counts:
    """All that any thesaurus needs of the corpus."""

    words: pl.DataFrame
    """In alphabetical order: `word`, and for a common noun its `head` and `frequency` (0 for others)."""
    contexts: pl.DataFrame
    """`relation`, `marker` and `other`, a row in `words`."""
    cells: pl.DataFrame
    """`word` and `context` as rows of those two, in that order, with `count` and `share`."""

    @classmethod
    def merge(cls, partial: pl.LazyFrame, nouns: pl.DataFrame) -> Counts:
        """Sum the shards' counts, with each noun under its repaired lemma."""
        spelt = pl.concat([partial.select(lemma=column).unique() for column in ("word", "other")]).unique()
        repairs = spelt.collect().join(nouns.select("lemma", "noun"), on="lemma", how="left")
        repairs = repairs.with_columns(noun=pl.coalesce("noun", "lemma"))
        vocabulary = pl.concat([repairs["lemma"], repairs["noun"]]).unique().sort().to_frame("word")
        numbers = vocabulary.with_row_index("id")
        lemmas = (
            repairs.join(numbers.select(lemma="word", plain="id"), on="lemma")
            .join(numbers.select(noun="word", repaired="id"), on="noun")
            .lazy()
        )
        is_plain = pl.col("relation").is_in(NOT_NOUNS)
        keys = ["relation", "marker", "other"]
        summed = (
            partial.join(lemmas.select(word="lemma", row="repaired"), on="word")
            .join(lemmas.select("plain", "repaired", other="lemma"), on="other")
            .select(
                "relation",
                "marker",
                "count",
                # Whole numbers, so that the sum does not depend on how the corpus was sharded.
                share=(pl.col("share").cast(pl.Float64) * SHARE_UNIT).round().cast(pl.Int64),
                word="row",
                other=pl.when(is_plain).then("plain").otherwise("repaired"),
            )
            .group_by("word", *keys)
            .agg(pl.col("count", "share").sum())
            .collect()
        )
        contexts = summed.select(keys).unique().sort(keys)
        cells = (
            summed.join(contexts.with_row_index("context"), on=keys)
            .select("word", "context", "count", share=(pl.col("share") / SHARE_UNIT).cast(pl.Float32))
            .sort("word", "context")
        )
        about = nouns.group_by(word="noun").agg(pl.col("head").min(), frequency=pl.col("count").sum())
        words = vocabulary.join(about, on="word", how="left", maintain_order="left")
        return cls(words.with_columns(pl.col("frequency").fill_null(0)), contexts, cells)

    def matrix(self, settings: Settings, column: str = "count") -> sparse.csr_array:
        """Words by contexts, with only the chosen relations filled."""
        chosen = self.contexts["relation"].is_in(settings.kinds).to_numpy()
        cells = self.cells.filter(chosen[self.cells["context"].to_numpy()])
        lengths = np.bincount(cells["word"].to_numpy(), minlength=self.words.height)
        starts = np.concatenate([[0], lengths.cumsum()]).astype(np.int32)
        values, columns = cells[column].cast(pl.Float32), cells["context"].cast(pl.Int32)
        arrays = values.to_numpy(writable=True), columns.to_numpy(writable=True), starts
        return sparse.csr_array(arrays, shape=(self.words.height, self.contexts.height))

    def named_contexts(self) -> pl.DataFrame:
        """Each context as `relation` and `context`, such as *met beginnen*."""
        other = self.words["word"].gather(self.contexts["other"])
        text = (pl.col("marker") + " " + other).str.strip_prefix(" ")
        return self.contexts.select(pl.col("relation").cast(pl.String), context=text)
