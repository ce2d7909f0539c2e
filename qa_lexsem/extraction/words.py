"""Counts of the words of a batch, from which `pooling` learns lemmas and usage."""

import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.languages import Language


def word_counts(batch: Batch, language: Language) -> pl.DataFrame:
    """How often each form occurs with each analysis. `neuter` is null unless a definite article precedes."""
    article = pl.col("form").shift()
    follows_article = (pl.col("tag") == "NOUN") & (pl.col("tag").shift() == "DET") & ~pl.col("plural")
    others = language.definite - {language.neuter_article}
    neuter = (
        pl.when(follows_article & article.is_in(_spellings({language.neuter_article})))
        .then(True)
        .when(follows_article & article.is_in(_spellings(others)))
        .then(False)
    )
    words = batch.tokens.lazy().with_columns(neuter=neuter).filter(pl.col("tag") != "PUNCT")
    return words.group_by("form", "lemma", "last_part", "tag", "plural", "neuter").len("count").collect()


def _spellings(articles: set[str] | frozenset[str]) -> list[str]:
    return [*articles, *map(str.title, articles)]
