"""Mentions into entities."""

import polars as pl

from qa_lexsem.languages import Language


def resolve(
    uses: pl.DataFrame,
    mentions: pl.DataFrame,
    claims: pl.DataFrame,
    documents: pl.DataFrame,
    language: Language,
) -> pl.DataFrame:
    """The entity `key` of each `spelling` in each `document`."""
    return uses.select("spelling", "document").unique().with_columns(key="spelling")
