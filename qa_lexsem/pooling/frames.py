"""Two things that pooling does to data frames again and again."""

from collections.abc import Callable

import polars as pl


def mapped(column: pl.Series, function: Callable[[str], str | None]) -> pl.Series:
    """Apply a function once to each distinct string."""
    distinct = column.drop_nulls().unique()
    results = pl.Series([function(text) for text in distinct], dtype=pl.String)
    return column.replace_strict(distinct, results, default=None, return_dtype=pl.String)


def most_frequent(frame: pl.DataFrame, by: str, column: str) -> pl.DataFrame:
    """For each value of `by`, the value of `column` with the highest total `count`."""
    totals = frame.drop_nulls(column).group_by(by, column).agg(pl.col("count").sum())
    return totals.sort("count", column, descending=[True, False]).unique(by, keep="first").drop("count")
