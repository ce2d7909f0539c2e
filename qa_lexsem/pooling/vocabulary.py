"""What the parser made of each word, so that a question can be analysed without one."""

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.pooling.frames import mapped, most_frequent
from qa_lexsem.text import fold

MOSTLY = 0.5


def vocabulary(words: pl.DataFrame, nouns: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A row for each folded form. Forms of one `family` match each other in a search."""
    words = words.select(
        "tag",
        pl.col("neuter") if "neuter" in words else pl.lit(None, pl.Boolean).alias("neuter"),
        pl.col("count").cast(pl.Int64),
        capital=pl.col("form") != pl.col("form").str.to_lowercase(),
        form=mapped(words["form"], fold),
        lemma=pl.col("lemma").str.to_lowercase(),
    ).with_columns(pl.col("tag").cast(pl.String))

    def share(condition: pl.Expr) -> pl.Expr:
        """Of the uses for which the condition is known."""
        count = pl.col("count")
        return (count.filter(condition).sum() / count.filter(condition.is_not_null()).sum()).fill_nan(None)

    shares = words.group_by("form").agg(
        pl.col("count").sum(),
        verb=share(pl.col("tag").is_in(["VERB", "AUX"])),
        adjective=share(pl.col("tag") == "ADJ"),
        capital=share(pl.col("capital")),
        neuter=share(pl.col("neuter")),
    )
    as_noun = words.filter(pl.col("tag") == "NOUN").join(nouns.select("lemma", "noun"), on="lemma")
    table = (
        shares.join(most_frequent(words, "form", "lemma"), on="form")
        .join(most_frequent(as_noun, "form", "noun"), on="form", how="left")
        .join(nouns.select("noun", "head").unique("noun"), on="noun", how="left")
    )
    base = table.select(
        pl.when(pl.col("verb") < MOSTLY).then(pl.coalesce("noun", "lemma")).otherwise("lemma")
    )
    table = table.with_columns(family=mapped(base.to_series(), lambda lemma: language.stem(fold(lemma))))

    # The search index cuts Unilever-topman in two, so both parts must count as seen.
    parts = (
        table.filter(pl.col("form").str.contains(r"\W"))
        .select(pl.col("form").str.extract_all(r"[^\W_]+"), "count", "capital")
        .explode("form")
        .drop_nulls()
        .group_by("form")
        .agg(pl.col("count").sum(), capital=pl.col("capital").mean())
    )
    whole = table.join(parts.select("form", extra="count"), on="form", how="left")
    whole = whole.with_columns(pl.col("count") + pl.col("extra").fill_null(0)).drop("extra", "lemma")
    unseen = parts.join(table, on="form", how="anti").with_columns(family="form")
    return pl.concat([whole, unseen], how="diagonal").sort("form")
