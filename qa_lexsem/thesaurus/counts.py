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
        # As categories, so that each string is looked up once, and all the rest is arithmetic.
        spelling = pl.Categorical(pl.Categories.random())
        rows = partial.cast(dict.fromkeys(("word", "other", "marker"), spelling)).collect(engine="streaming")
        lemmas = pl.concat([rows["word"].unique(), rows["other"].unique()]).unique()
        plain = lemmas.cast(pl.String)
        repaired = plain.replace(nouns["lemma"], nouns["noun"])
        vocabulary = pl.concat([plain, repaired]).unique().sort().to_frame("word")
        as_plain, as_noun = (_numbering(lemmas, each, vocabulary["word"]) for each in (plain, repaired))

        other = _codes(rows["other"])
        other = np.where(rows["relation"].is_in(NOT_NOUNS).to_numpy(), as_plain[other], as_noun[other])
        contexts, context = _contexts(rows["relation"], rows["marker"], other)
        cells = _cells(as_noun[_codes(rows["word"])], context, rows["count"], rows["share"])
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


def _codes(categorical: pl.Series) -> np.ndarray:
    return categorical.to_physical().to_numpy()


def _numbering(categories: pl.Series, spellings: pl.Series, vocabulary: pl.Series) -> np.ndarray:
    """For the code of each category, the row that its spelling has in the vocabulary."""
    codes = _codes(categories)
    rows = np.zeros(codes.max(initial=0) + 1, np.uint32)
    rows[codes] = _codes(spellings.cast(pl.Enum(vocabulary)))
    return rows


def _contexts(relation: pl.Series, marker: pl.Series, other: np.ndarray) -> tuple[pl.DataFrame, np.ndarray]:
    """The distinct contexts in order, and the number of each row's."""
    markers = marker.unique()
    spelt = markers.cast(pl.String)
    marker_rank = _numbering(markers, spelt, spelt.sort())[_codes(marker)]
    columns = _codes(relation), marker_rank, other
    keys = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    numbers = pl.Series(keys).rank("dense").to_numpy() - 1
    examples = np.zeros(int(numbers.max()) + 1 if len(numbers) else 0, np.uint32)
    examples[numbers] = np.arange(len(numbers))
    contexts = pl.DataFrame([relation[examples], marker[examples].cast(pl.String)])
    return contexts.with_columns(other=other[examples]), numbers


def _cells(word: np.ndarray, context: np.ndarray, count: pl.Series, share: pl.Series) -> pl.DataFrame:
    """Sparse matrices sum and sort their cells in linear time."""
    shape = int(word.max(initial=0)) + 1, int(context.max(initial=0)) + 1
    # Whole numbers, so that the sum does not depend on how the corpus was sharded.
    units = (share.cast(pl.Float64) * SHARE_UNIT).round().cast(pl.Int64)
    counts, shares = (sparse.csr_array((each.to_numpy(), (word, context)), shape) for each in (count, units))
    return pl.DataFrame(
        {
            "word": np.repeat(np.arange(shape[0], dtype=np.uint32), np.diff(counts.indptr)),
            "context": counts.indices.astype(np.uint32),
            "count": counts.data,
            "share": (shares.data / SHARE_UNIT).astype(np.float32),
        }
    )
