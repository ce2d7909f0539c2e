"""Joining what a sentence splitter cut in the middle, as it often does before an unknown name."""

from dataclasses import replace

import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.languages import Language

_PIECES = 4  # at most, since a list or a poem may never come to a full stop


def join_sentences(batch: Batch, language: Language) -> tuple[Batch, pl.Series]:
    """Within a paragraph, a sentence that stops on a word, a comma, a colon or an abbreviated title
    runs on into the next. Also gives the new number of each old sentence."""
    # Without paragraph marks, a heading cannot be told from a cut.
    has_paragraphs = (pl.col("opens_paragraph").sum() > 1).over("document")
    short = "|".join(each.title() for each in sorted({*language.abbreviations, *language.marital}))
    previous, is_prose = pl.col("text").shift(), pl.col("layout") == "prose"
    is_cut = (has_paragraphs & previous.str.contains(r"([\w,:]|[^.!?]\))$")) | previous.str.contains(
        rf"(\b({short})\.|^\w+ \(\w+\))$"  # a title, or a name with its nickname
    )
    continues = ~pl.col("opens_paragraph") & (pl.col("document") == pl.col("document").shift())
    runs_on = (continues & is_cut & is_prose & is_prose.shift()).fill_null(False)
    pieces = batch.sentences.with_columns(run=(~runs_on).cum_sum())
    opens = pieces.select(pl.int_range(pl.len()).over("run") % _PIECES == 0).to_series()
    number = opens.cum_sum() - 1
    closes = batch.tokens["sentence"].is_last_distinct()
    gap = batch.tokens["space"].filter(closes) & ~opens.shift(-1, fill_value=True)
    sentences = (
        pieces.with_columns(pl.col("text") + pl.when(gap).then(pl.lit(" ")).otherwise(pl.lit("")))
        .group_by(number.alias("number"), maintain_order=True)
        .agg(pl.col("document", "opens_paragraph", "layout", "heading").first(), pl.col("text").str.join(""))
    )
    tokens = batch.tokens.with_columns(sentence=number.gather(batch.tokens["sentence"]))
    return replace(batch, sentences=sentences.drop("number"), tokens=tokens), number
