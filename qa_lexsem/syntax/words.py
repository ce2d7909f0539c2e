"""Tokens into words. Parsers cut hyphenated words in different ways, and patterns should not have to know."""

import numpy as np
import polars as pl

from qa_lexsem.languages import Language

_APOSTROPHES = ["'", "’"]


def join_words(tokens: pl.DataFrame, language: Language) -> tuple[pl.DataFrame, np.ndarray]:
    """One row a word, with the features of the part that heads it; and the word of each original row."""
    if language.separable_verbs:
        tokens = _join_particles(tokens)
    numbers = tokens.lazy().select(word=(~_continues_word(language)).cum_sum() - 1).collect()
    tokens = tokens.drop("last_part").with_row_index("row").hstack(numbers)
    word = tokens["word"].to_numpy()
    first = np.flatnonzero(np.diff(word.astype(np.int64), prepend=-1) > 0)
    last = np.append(first[1:], len(word))[: len(first)] - 1
    # The part nearest to the root heads the word; any other choice could make a cycle.
    parts = np.flatnonzero((last > first)[word])
    by_depth = parts[np.argsort(-_depths(parts, tokens["head"].to_numpy()), kind="stable")]
    head = last.copy()
    head[word[by_depth]] = by_depth
    table = tokens[head].with_columns(
        tokens["opens_entity"].gather(first), tokens["space"].gather(last), first_row=first, last_row=last
    )
    joined = tokens[parts].group_by("word").agg(pl.col("form", "lemma").str.join(""))
    table = table.with_columns(table[c].scatter(joined["word"], joined[c]) for c in ("form", "lemma"))
    return table, word


def _continues_word(language: Language) -> pl.Expr:
    """Whether a token belongs to the one before it: *Ada-Lee*, *D'Hondt*, *'s-Gravenhage*, *Capt.*"""
    form, tight = pl.col("form"), ~pl.col("space") & (pl.col("sentence") == pl.col("sentence").shift(-1))
    solid = pl.col("tag") != "PUNCT"
    inside = tight & tight.shift(1) & solid.shift(1) & solid.shift(-1)
    apostrophe = form.is_in(_APOSTROPHES)
    joiner = inside & ((form == "-") | (apostrophe & (form.shift(1).str.len_bytes() == 1)))
    clipped = apostrophe & tight & form.shift(-1).str.starts_with("s-")
    short = [each.title() for each in (*language.abbreviations, *language.suffixes)]
    stop = (
        (form == ".")
        & tight.shift(1)
        & form.shift(1).is_in(short)
        & (pl.col("sentence") == pl.col("sentence").shift(-1))
    )
    return (joiner | stop | (joiner | clipped).shift(1)).fill_null(False)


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


def _depths(rows: np.ndarray, heads: np.ndarray) -> np.ndarray:
    depths = np.zeros(len(rows), np.int64)
    while (below_root := rows >= 0).any():
        depths[below_root] += 1
        rows = np.where(below_root, heads[rows], -1)
    return depths
