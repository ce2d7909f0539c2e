"""How the corpus uses each spelling: in which documents, as what, and near which other names."""

from typing import Any

import numpy as np
import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.pooling.entities import kinds
from qa_lexsem.pooling.frames import most_frequent

type Use = tuple[str, int]
"""A spelling and a document."""

_REACH = 2  # sentences on each side of a mention
_SAMPLED = 4  # mentions of one use whose surroundings are read
_CLASS = 2  # names that make a noun a class
_WIDEST = 40  # names on each side; more make a list, which says little of its members


def _by_spelling(frame: pl.DataFrame, value: pl.Expr) -> dict[str, Any]:
    grouped = frame.group_by("spelling").agg(value.alias("value"))
    return dict(zip(grouped["spelling"].to_list(), grouped["value"].to_list(), strict=True))


class Usage:
    def __init__(
        self,
        uses: pl.DataFrame,
        mentions: pl.DataFrame,
        claims: pl.DataFrame,
        documents: pl.DataFrame,
        language: Language,
    ) -> None:
        self.language = language
        self.documents: dict[str, list[int]] = _by_spelling(uses, pl.col("document").unique().sort())
        self.mentions: dict[str, int] = _by_spelling(uses, pl.col("count").sum())
        self.written: dict[str, str] = dict(most_frequent(uses, "spelling", "name").iter_rows())
        self.gender: dict[str, str] = dict(most_frequent(uses, "spelling", "gender").iter_rows())
        votes = kinds.votes(uses, claims, language, "spelling", "document")
        self.kind: dict[str, str] = dict(most_frequent(votes, "spelling", "kind").iter_rows())
        as_person = (pl.col("count") * (pl.col("kind") == "person")).sum() * 2 > pl.col("count").sum()
        personal = votes.group_by("spelling", "document").agg(as_person.alias("personal")).filter("personal")
        self.as_person: dict[str, list[int]] = _by_spelling(personal, pl.col("document").sort())
        """The documents in which a spelling is mostly a person."""
        labels = claims.filter("sure", pl.col("noun") != "", ~pl.col("noun").is_in(list(language.vague)))
        self.nouns: dict[str, list[str]] = _by_spelling(labels, pl.coalesce("head", "noun").unique())
        cased = uses.group_by("spelling", "document").agg(
            word=pl.col("name").str.contains(r"^\p{Lu}\p{Ll}+\W?$").all()
        )
        cased = cased.filter(pl.col("word") & ~pl.col("word").all().over("spelling"))
        self.as_word: set[Use] = set(cased.select("spelling", "document").iter_rows())
        """Where a spelling that is in capitals elsewhere has only one: *Act* beside *ACT*."""
        sizes = labels.group_by("noun").agg(members=pl.col("spelling").n_unique())
        self.classes: set[str] = set(sizes.filter(pl.col("members") >= _CLASS)["noun"])
        self.described: set[Use] = set(claims.filter("sure").select("spelling", "document").iter_rows())
        self.articles: dict[str, list[int]] = _by_spelling(
            documents.drop_nulls("spelling"), pl.col("document")
        )
        """The documents whose title it is."""
        self.titles: list[str | None] = documents["title"].to_list()
        self._topics: list[str | None] = documents["spelling"].to_list()
        self.sentences = int(documents["size"].sum())
        self._index(mentions)

    def _index(self, mentions: pl.DataFrame) -> None:
        self._spellings = mentions["spelling"].to_numpy()
        sentence, document = mentions["sentence"].to_numpy().astype(np.int64), mentions["document"].to_numpy()
        row = np.arange(len(mentions))
        first = np.maximum(sentence.searchsorted(sentence - _REACH), document.searchsorted(document))
        end = np.minimum(
            sentence.searchsorted(sentence + _REACH, "right"), document.searchsorted(document, "right")
        )
        table = mentions.select("spelling", "document", "sentence").with_columns(
            first=np.maximum(first, row - _WIDEST), end=np.minimum(end, row + _WIDEST)
        )
        table = table.sort("spelling", maintain_order=True)
        self._rows = table.drop("spelling").to_numpy()
        runs = table["spelling"].rle().struct.unnest()
        ends = runs["len"].cum_sum()
        self._runs = dict(
            zip(runs["value"].to_list(), map(slice, ends - runs["len"], ends, strict=True), strict=True)
        )
        self._contexts: dict[str, dict[int, set[str]]] = {}

    def _mentions_of(self, spelling: str) -> np.ndarray:
        return self._rows[self._runs.get(spelling, slice(0))]

    def share_a_sentence(self, one: str, other: str) -> bool:
        return not set(self._mentions_of(one)[:, 1].tolist()).isdisjoint(
            self._mentions_of(other)[:, 1].tolist()
        )

    def context(self, use: Use) -> set[str]:
        """The other names around a use, and the topic of its document."""
        spelling, document = use
        if spelling not in self._contexts:
            self._contexts[spelling] = self._read_contexts(spelling)
        return self._contexts[spelling].get(document, set())

    def _read_contexts(self, spelling: str) -> dict[int, set[str]]:
        windows: dict[int, list[slice]] = {}
        for document, _, first, end in self._mentions_of(spelling).tolist():
            windows.setdefault(document, []).append(slice(first, end))
        contexts = {}
        for document, spans in windows.items():
            names = {name for span in spans[:_SAMPLED] for name in self._spellings[span]}
            contexts[document] = (names | {self._topics[document] or spelling}) - {spelling}
        return contexts

    def chance_nearby(self, spelling: str) -> float:
        """That a name is in the context of a random mention."""
        return min(max(self.mentions.get(spelling, 1), 1) * (2 * _REACH + 1) / self.sentences, 1.0)
