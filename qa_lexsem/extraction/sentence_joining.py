"""Joining what a sentence splitter cut in the middle, as it often does before an unknown name."""

from dataclasses import replace

import polars as pl

from qa_lexsem.corpus.normal import Batch

_PIECES = 4  # at most, since a list or a poem may never come to a full stop


def mend(batch: Batch) -> tuple[Batch, pl.Series]:
    """Within a paragraph, a sentence that stops on a word, a comma or a colon runs on into the next.
    Also gives the new number of each old sentence."""
    # Without paragraph marks, a heading cannot be told from a cut.
    has_paragraphs = (pl.col("opens_paragraph").sum() > 1).over("document")
    runs_on = has_paragraphs & ~pl.col("opens_paragraph") & pl.col("text").shift().str.contains(r"[\w,:]$")
    pieces = batch.sentences.with_columns(run=(~runs_on).cum_sum())
    opens = pieces.select(pl.int_range(pl.len()).over("run") % _PIECES == 0).to_series()
    number = opens.cum_sum() - 1
    closes = batch.tokens["sentence"].is_last_distinct()
    gap = batch.tokens["space"].filter(closes) & ~opens.shift(-1, fill_value=True)
    sentences = (
        pieces.with_columns(pl.col("text") + pl.when(gap).then(pl.lit(" ")).otherwise(pl.lit("")))
        .group_by(number.alias("number"), maintain_order=True)
        .agg(pl.col("document", "opens_paragraph").first(), pl.col("text").str.join(""))
    )
    tokens = batch.tokens.with_columns(sentence=number.gather(batch.tokens["sentence"]))
    return replace(batch, sentences=sentences.drop("number"), tokens=tokens), number
