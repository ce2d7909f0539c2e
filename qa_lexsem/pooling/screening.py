"""Telling sure facts from those that the rest of the corpus makes unlikely."""

import polars as pl

from qa_lexsem.extraction.patterns import TENTATIVE
from qa_lexsem.languages import Language
from qa_lexsem.pooling.claims import mapped, most_frequent
from qa_lexsem.text import fold

_PROOF = 3  # names that make a noun a class
_MANY = 20  # names that do so however frequent the noun is
_RARELY, _OFTEN = 0.02, 0.25  # names in a class, for each use of its noun


def screen(
    facts: pl.DataFrame, mentions: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """Add `sure`. The tables show sure facts only; the others may answer where nothing better does."""
    columns = facts.columns
    tags = most_frequent(mentions.filter(pl.col("tag") != ""), "key", "tag")
    facts = facts.join(
        tags.select("key", human=pl.col("tag") == "PER"), on="key", how="left", maintain_order="left"
    )
    for column in ("noun", "name", "organisation"):
        facts = _with_usage(facts, column, vocabulary)
    facts = _with_classes(facts, language)

    listed = list(language.roles | language.kinds.keys())
    trusted = pl.col("pattern").is_in(["opening", "acronym", "verb"]) | pl.col("noun").is_in(listed)
    share = pl.col("members") / pl.col("noun_count").fill_null(1)
    # "Het voorstel" is said thousands of times; the few names beside it are there by accident.
    no_class = (share < _RARELY) & (pl.col("members") < _MANY) & (pl.col("pattern") != "copula")
    no_noun = pl.col("noun_other") > 0.6
    no_name = (pl.col("name_capital") < 0.3) & (pl.col("pattern") != "opening")
    unlikely = (~trusted & (no_class | no_noun)) | (no_name & (pl.col("pattern") != "acronym"))

    # A tentative fact needs a noun that sure ones give to several names, mostly of this kind.
    alike = (
        pl.when("human")
        .then(pl.col("humans") > 0.5)
        .otherwise((pl.col("humans") < 0.5) & (trusted | (share > _OFTEN)))
    )
    # A tagger takes many a band or firm for a person, but seldom the other way round.
    mistagged = (
        (pl.col("pattern") == "beside")
        & ~pl.col("key").str.contains(" ")
        & pl.col("noun").is_in(list(language.kinds))
    )
    unproven = pl.col("pattern").is_in(TENTATIVE) & ~(alike.fill_null(False) | mistagged)

    names_field = pl.col("organisation").str.to_lowercase().str.contains_any(list(language.portfolios))
    is_capital = pl.col("organisation") != pl.col("organisation").str.to_lowercase()
    is_portfolio = (
        pl.col("noun").is_in(list(language.offices))
        & (pl.col("link") == "preposition")
        & (names_field | is_capital)
    )
    is_common = (pl.col("organisation_capital") < 0.5) | (pl.col("organisation_other") > 0.5)
    no_organisation = (is_common & ~is_portfolio).fill_null(False) | (pl.col("pattern") == "aside")
    no_object = (pl.col("pattern") == "verb") & pl.col("organisation").is_null()
    sure = ~unlikely.fill_null(False) & ~unproven & ~no_object & ~_is_two_names(mentions)
    return facts.with_columns(
        pl.when(~no_organisation).then(pl.col("organisation", "link")), sure=sure
    ).select(*columns, "sure")


def _is_two_names(mentions: pl.DataFrame) -> pl.Expr:
    """In *volgde Ann Lee Bob Ray op*, two persons run together."""
    known = mentions.filter(pl.col("tag") == "PER")["key"].unique().implode()
    halves = pl.col("key").str.extract_groups(r"^(\w{3,} \w{3,}) (\w{3,} \w{3,})$").struct
    return (halves[0].is_in(known) & halves[1].is_in(known)).fill_null(False)


def _with_usage(facts: pl.DataFrame, column: str, vocabulary: pl.DataFrame) -> pl.DataFrame:
    """How the corpus uses a column's word: how often, with a capital, and as a verb or adjective."""
    usage = vocabulary.select("form", "count", "capital", other=pl.col("verb") + pl.col("adjective"))
    usage = usage.rename(lambda name: f"{column}_{name}")
    folded = mapped(facts[column], fold).alias(f"{column}_form")
    return facts.with_columns(folded).join(usage, on=folded.name, how="left", maintain_order="left")


def _with_classes(facts: pl.DataFrame, language: Language) -> pl.DataFrame:
    """How many names the sure patterns give each noun, and which share of those are persons."""
    sure = facts.filter(~pl.col("pattern").is_in([*TENTATIVE, "acronym", "verb"]))
    members = pl.concat([sure.select("key", "human", "noun"), sure.select("key", "human", noun="head")])
    classes = (
        members.drop_nulls("noun")
        .unique()
        .group_by("noun")
        .agg(members=pl.len(), humans=pl.col("human").mean())
    )
    proven = classes.filter(pl.col("members") >= _PROOF)
    shares = dict.fromkeys(language.kinds, 0.0) | dict(proven.select("noun", "humans").iter_rows())
    humans = (
        pl.col(c).replace_strict(shares, default=None, return_dtype=pl.Float64) for c in ("noun", "head")
    )
    facts = facts.join(classes.drop("humans"), on="noun", how="left", maintain_order="left")
    return facts.with_columns(pl.col("members").fill_null(1), humans=pl.coalesce(humans))
