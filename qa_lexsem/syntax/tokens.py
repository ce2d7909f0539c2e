"""A batch as plain lists, which patterns walk far faster than a data frame.

Two changes spare every pattern the same checks: a hyphenated word is one token in each language, and an
empty token stands before and after each sentence, so that a neighbour always exists.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.languages import Language

EDGE = "EDGE"  # the tag of the empty token
QUOTES = frozenset("\"'‘’“”„«»")
GENITIVES = ("'s", "’s", "'", "’")
_MARGIN = 4


class Tokens:
    def __init__(self, batch: Batch, language: Language) -> None:
        table, word_of_row = _glue_hyphens(
            _join_particles(batch.tokens) if language.closed_compounds else batch.tokens
        )
        sentence = table["sentence"].to_numpy().astype(np.int64)
        self._at = np.arange(len(table)) + sentence + _MARGIN
        self._size = len(table) + len(batch.sentences) + 2 * _MARGIN
        self._table = table

        self.form: list[str] = self._strings("form", "")
        self.lower: list[str] = self._strings("lower", "")
        self.lemma: list[str] = self._strings("lemma", "")
        self.tag: list[str] = self._strings("tag", EDGE)
        self.relation: list[str] = self._strings("relation", "")
        self.entity: list[str] = self._strings("entity", "")
        self.opens_entity = self._numbers("opens_entity")
        self.plural = self._numbers("plural")
        self.space = self._numbers("space")
        self.sentence = self._numbers("sentence")
        self.row, self.first_row, self.last_row = map(self._numbers, ("row", "first_row", "last_row"))

        head_rows = table["head"].to_numpy()
        head = np.zeros(self._size, np.int64)  # a root hangs on the first empty token
        head[self._at] = np.where(head_rows < 0, 0, self._at[word_of_row[head_rows]])
        self.head = head.data
        self._children = np.argsort(head, kind="stable").data
        self._offsets = np.concatenate([[0], np.bincount(head, minlength=self._size).cumsum()]).data
        sentences = np.arange(len(batch.sentences) + 1)
        self.start: list[int] = (np.searchsorted(sentence, sentences) + sentences + _MARGIN).tolist()
        """The first token of each sentence."""

    def where(self, condition: pl.Expr) -> list[int]:
        return self._at[self._table.select(condition.fill_null(False)).to_series().to_numpy()].tolist()

    def children(self, token: int) -> list[int]:
        return self._children[self._offsets[token] : self._offsets[token + 1]].tolist() if token else []

    def child(self, token: int, relations: Collection[str]) -> int:
        """The first child in one of the relations, or 0."""
        for child in self.children(token):
            if self.relation[child] in relations:
                return child
        return 0

    def text(self, start: int, end: int) -> str:
        if end - start == 1:
            return self.form[start]
        return "".join([self.form[i] + " " * self.space[i] for i in range(start, end)]).rstrip()

    def past_brackets(self, token: int) -> int:
        """The first token from here that is outside brackets."""
        depth, i = 0, token
        while self.form[i] in ("(", "[") or (depth and self.tag[i] != EDGE):
            depth += (self.form[i] in ("(", "[")) - (self.form[i] in (")", "]"))
            i += 1
        return token if depth else i

    def _numbers(self, column: str) -> Any:
        values = self._table[column].to_numpy()
        padded = np.zeros(self._size, values.dtype)
        padded[self._at] = values
        return padded.data

    def _strings(self, column: str, empty: str) -> list[str]:
        # Through the vocabulary, so that equal words share one Python string.
        values = self._table[column]
        kind = values.dtype if isinstance(values.dtype, pl.Enum) else pl.Enum(values.drop_nulls().unique())
        vocabulary = np.array([*kind.categories, empty], dtype=object)
        codes = np.full(self._size, len(vocabulary) - 1)
        codes[self._at] = values.cast(kind).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
        return vocabulary[codes].tolist()


def _join_particles(tokens: pl.DataFrame) -> pl.DataFrame:
    """The lemma of *richtte ... op* is *oprichten*, which not every parser says."""
    particles = tokens.filter(pl.col("relation") == "particle", pl.col("head") >= 0).unique(
        "head", keep="last"
    )
    particles = particles.select(
        "head", particle=pl.col("form").str.to_lowercase(), verb=tokens["lemma"].gather(particles["head"])
    )
    apart = particles.filter(~pl.col("verb").str.starts_with(pl.col("particle")))
    return tokens.with_columns(tokens["lemma"].scatter(apart["head"], apart["particle"] + apart["verb"]))


def _glue_hyphens(tokens: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """One row a word, with the features of the part that heads it; and the word of each original row."""
    form, tight = pl.col("form"), ~pl.col("space") & (pl.col("sentence") == pl.col("sentence").shift(-1))
    solid = pl.col("tag") != "PUNCT"
    hyphen = ((form == "-") & tight & tight.shift(1) & solid.shift(1) & solid.shift(-1)).fill_null(False)
    clipped = form.is_in(["'", "’"]) & tight & form.shift(-1).str.starts_with("s-")  # 's-Gravenhage
    apostrophe = (
        form.is_in(["'", "’"])
        & tight
        & tight.shift(1)
        & (form.shift(1).str.len_chars() == 1)
        & solid.shift(1)
        & solid.shift(-1)
    )
    hyphen |= apostrophe.fill_null(False)  # D'Hondt
    glued = hyphen | (hyphen | clipped).shift(1).fill_null(False)
    tokens = tokens.with_row_index("row").with_columns(word=(~glued).cum_sum() - 1)
    word = tokens["word"].to_numpy()
    heads = tokens["head"].to_numpy()
    opens = np.diff(word.astype(np.int64), prepend=-1) > 0
    first = np.flatnonzero(opens)
    last = np.append(first[1:], len(word))[: len(first)] - 1
    chief = last.copy()
    # The part nearest to the root heads the word; any other choice could make a cycle.
    rows = np.flatnonzero((last > first)[word])
    rows = rows[np.argsort(-_depths(rows, heads), kind="stable")]
    chief[word[rows]] = rows
    table = tokens[chief].with_columns(
        tokens["opens_entity"].gather(first),
        tokens["space"].gather(last),
        first_row=first,
        last_row=last,
    )
    parts = tokens[np.sort(rows)].group_by("word")
    joined = parts.agg(form.str.join(""), lemma=pl.col("lemma").str.join(""))
    table = table.with_columns(table[c].scatter(joined["word"], joined[c]) for c in ("form", "lemma"))
    return table.with_columns(pl.col("lemma").str.to_lowercase(), lower=form.str.to_lowercase()), word


def _depths(rows: np.ndarray, heads: np.ndarray) -> np.ndarray:
    depths = np.zeros(len(rows), np.int64)
    while (below_root := rows >= 0).any():
        depths += below_root
        rows = np.where(below_root, heads[rows], -1)
    return depths
