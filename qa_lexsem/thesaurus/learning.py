"""From counts to each word's neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse
from threadpoolctl import threadpool_limits

from qa_lexsem.model import Method, Neighbour
from qa_lexsem.thesaurus.counts import Counts
from qa_lexsem.thesaurus.refining import Refiner
from qa_lexsem.thesaurus.search import nearest, no_neighbours
from qa_lexsem.thesaurus.settings import NEIGHBOURS, Settings
from qa_lexsem.thesaurus.weights import weigh, weigh_discounted


class Space:
    """The words that pass the cut-off, as weighted vectors."""

    def __init__(self, counts: Counts, settings: Settings) -> None:
        self.counts, self.settings = counts, settings
        matrix = counts.matrix(settings)
        self._kept = np.flatnonzero(_passing(counts, matrix, settings))
        if settings.refined:
            matrix = counts.matrix(settings, "share")
            kinds = counts.contexts["relation"].to_physical().to_numpy()
            self._shares = matrix[self._kept]
            self.weights = weigh_discounted(matrix, self._kept, kinds, settings.weight)
        else:
            self.weights = weigh(matrix, self._kept, settings.weight)
        self.words: list[str] = counts.words["word"].gather(self._kept).to_list()
        self.rows = {word: row for row, word in enumerate(self.words)}

    def nearest(self, rows: list[int] | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The neighbours of all rows or of some, as `search.nearest` gives them."""
        if not self.settings.refined:
            return nearest(self.weights, NEIGHBOURS, self.settings.measure, rows)
        queries = np.arange(len(self.words)) if rows is None else np.array(rows, np.intp)
        indices, scores = no_neighbours(len(queries), NEIGHBOURS)
        for group, refiner in self._refiners:
            asked = np.isin(queries, group)
            found, scores[asked] = refiner.nearest(np.searchsorted(group, queries[asked]))
            indices[asked] = np.where(found >= 0, group[found], -1)
        return indices, scores

    def similarity(self, a: str, b: str) -> float | None:
        """How alike two words are, neighbours or not; None if they cannot be compared."""
        if a not in self.rows or b not in self.rows:
            return None
        pair = [self.rows[a], self.rows[b]]
        if not self.settings.refined:
            return float(nearest(self.weights[pair], 1, self.settings.measure)[1][0, 0])
        for group, refiner in self._refiners:
            if np.isin(pair, group).all():
                one, other = np.searchsorted(group, pair)
                return (refiner.score(one, other) + refiner.score(other, one)) / 2
        return None

    @cached_property
    def _refiners(self) -> list[tuple[np.ndarray, Refiner]]:
        """One for the nouns and one for the names, if both groups can fill their words' lists."""
        named = np.array([word != word.lower() for word in self.words], bool)
        groups = [np.flatnonzero(~named), np.flatnonzero(named)]
        if min(map(len, groups)) <= NEIGHBOURS:
            groups = [np.arange(len(named))] if self.words else []
        return [(group, self._refiner(group)) for group in groups]

    def _refiner(self, group: np.ndarray) -> Refiner:
        rows = self._kept[group]
        return Refiner(self.counts, self.settings, self._shares[group], rows, self.weights[group])

    def neighbours(self, words: Iterable[str]) -> dict[str, list[Neighbour]]:
        """The neighbours of those of `words` that pass the cut-off."""
        known = [word for word in words if word in self.rows]
        indices, scores = self.nearest([self.rows[word] for word in known])
        return {
            word: [
                Neighbour(self.words[row], rank, score)
                for rank, (row, score) in enumerate(zip(rows, values, strict=True), 1)
                if row >= 0
            ]
            for word, rows, values in zip(known, indices.tolist(), scores.tolist(), strict=True)
        }


def _passing(counts: Counts, matrix: sparse.csr_array, settings: Settings) -> np.ndarray:
    """For each word, whether it passes the cut-off."""
    cutoff = max(settings.cutoff, 1)
    if not settings.refined:
        return matrix.sum(axis=1) >= cutoff
    # Articles are no contexts to count, but a noun that is seen that often stays.
    contexts = matrix @ (counts.contexts["relation"] != "grammar").to_numpy()
    frequent = (counts.words["frequency"] >= cutoff).to_numpy() & (np.diff(matrix.indptr) > 0)
    return frequent | (contexts >= cutoff)


@dataclass(frozen=True)
class Thesaurus:
    """A space with the neighbours of all its words, as `nearest` gives them."""

    space: Space
    indices: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, counts: Counts, settings: Settings) -> Thesaurus:
        space = Space(counts, settings)
        # The search has its own threads, and those of BLAS would only spin beside them.
        with threadpool_limits(1, "blas"):
            return cls(space, *space.nearest())


def learn(contexts: pl.LazyFrame, nouns: pl.DataFrame, settings: Settings | Method) -> Thesaurus:
    """The thesaurus of a corpus, from all its shards' context counts and its table of nouns."""
    return Thesaurus.of(
        Counts.merge(contexts, nouns), Settings.of(settings) if isinstance(settings, str) else settings
    )
