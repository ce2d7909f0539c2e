"""Whether something is a person, an organisation or a place: a vote of its entity tags and its labels."""

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.languages.entities import entity_words

KINDS = {"PER": "person", "ORG": "organisation", "LOC": "place", "MISC": "thing", "NORP": "group"}
_PLACES = ("country", "division", "settlement", "river", "mountain")
_LABEL_VOTES = 3  # a label, or a form of address, outweighs a few entity tags


def kind_of(category: str) -> str:
    if category in ("person", "organisation"):
        return category
    return "place" if category in _PLACES else "thing"


def _kind_of_noun(language: Language) -> pl.Expr:
    categories = entity_words(language.code).categories
    kinds = {noun: kind_of(category) for category, nouns in categories.items() for noun in nouns}
    kinds |= dict.fromkeys(language.roles - language.impersonal, "person") | language.kinds
    return pl.coalesce(pl.col(column).replace_strict(kinds, default=None) for column in ("noun", "head"))


def votes(uses: pl.DataFrame, claims: pl.DataFrame, language: Language, *by: str) -> pl.DataFrame:
    """The columns `by`, with a `count` for a `kind`."""
    labels = claims.filter("sure", ~pl.col("pattern").is_in(["acronym", "verb"]))
    return pl.concat(
        [
            # A tagger repeats its mistakes within a document.
            uses.select(
                *by, pl.col("count").sqrt().ceil(), kind=pl.col("tag").replace_strict(KINDS, default=None)
            ),
            uses.drop_nulls("gender").select(
                *by, count=_LABEL_VOTES * pl.col("count"), kind=pl.lit("person")
            ),
            labels.select(*by, count=pl.lit(_LABEL_VOTES), kind=_kind_of_noun(language)),
        ],
        how="vertical_relaxed",
    ).drop_nulls("kind")
