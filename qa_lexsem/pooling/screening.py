"""The chance that a claim's sentence bears it out, by two logistic regressions: one for the noun, and one
for the organisation if the noun is right."""

import polars as pl

from qa_lexsem.extraction.cues import CUES, LINK_CUES, SEPARATOR
from qa_lexsem.languages import Language
from qa_lexsem.pooling.class_statistics import LINK_STATISTICS, STATISTICS, statistics
from qa_lexsem.scoring.features import Fitted, Model
from qa_lexsem.scoring.weights import shipped

LABEL = Model("claims", {"bias": "always 1", "by {pattern}": "the pattern that found it"} | CUES | STATISTICS)
LINK = Model("links", {"bias": "always 1"} | LINK_CUES | LINK_STATISTICS)

SURE = 0.75  # the tables show no claim below this
_HOPELESS = 0.05  # no answer could rest on less
_FAMILIAR = 30  # mentions; such a name has better claims than guesses
GUESSES = ("near", "own")
_UNLISTED = ("own", "alias")  # they are about the name itself, and no labels for the tables
# These patterns weigh the features in a way of their own.
_VARIANTS = {
    "near": "near",
    "aside": "near",
    "beside": "near",
    "genus": "genus",
    "own": "own",
    "alias": "alias",
    "acronym": "acronym",
}
_DEFAULTS = {
    "cues": pl.String,
    "link_cues": pl.String,
    "term": pl.Boolean,
    "sure": pl.Boolean,
    "chance": pl.Float64,
}


def screen(
    claims: pl.DataFrame, mentions: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """Add `chance` and `sure`, and drop what is hopeless. A row that has either of the two keeps it."""
    claims = completed(claims)
    table = features(claims, mentions, vocabulary, language)
    claims = claims.with_columns(
        label=_chances(table, "cues", STATISTICS, shipped(LABEL)),
        linked=_chances(table, "link_cues", LINK_STATISTICS, shipped(LINK)),
        given=pl.col("sure").is_not_null() | pl.col("chance").is_not_null(),
    )
    claims = _judged(_with_bare_labels(claims))
    familiar = mentions.group_by("key").agg(pl.col("count").sum()).filter(pl.col("count") >= _FAMILIAR)["key"]
    is_needless = pl.col("pattern").is_in(GUESSES) & pl.col("key").is_in(familiar.implode())
    is_kept = pl.col("given") | pl.col("sure") | ((pl.col("chance") >= _HOPELESS) & ~is_needless)
    return claims.filter(is_kept).drop("label", "linked", "given", "cues", "link_cues")


def completed(claims: pl.DataFrame) -> pl.DataFrame:
    """With the columns that a claim from an older knowledge base lacks."""
    missing = (pl.lit(None, kind).alias(name) for name, kind in _DEFAULTS.items() if name not in claims)
    return claims.with_columns(missing).with_columns(pl.col("term").fill_null(False))


def features(
    claims: pl.DataFrame, mentions: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """For each claim its `variant`, the lists `cues` and `link_cues`, and a column for each statistic."""

    def listed(*parts: pl.Expr) -> pl.Expr:
        cues = (part.replace("", None) for part in (pl.lit("bias"), *parts))
        return pl.concat_str(cues, separator=SEPARATOR, ignore_nulls=True).str.split(SEPARATOR)

    return claims.select(
        variant=pl.col("pattern").replace_strict(_VARIANTS, default="", return_dtype=pl.String),
        cues=listed("by " + pl.col("pattern"), pl.col("cues")),
        link_cues=listed(pl.col("link_cues")),
    ).hstack(statistics(claims, mentions, vocabulary, language))


def _chances(table: pl.DataFrame, cues: str, numbers: dict[str, str], fitted: Fitted) -> pl.Series:
    """`Fitted.chance` for a whole table at once."""
    scores = []
    for variant in ("", *fitted.variants):
        weights = fitted.variant(variant).weights
        is_own = pl.col("variant") == variant if variant else ~pl.col("variant").is_in(list(fitted.variants))
        weighed = pl.col(cues).list.eval(
            pl.element().replace_strict(weights, default=0.0, return_dtype=pl.Float64)
        )
        score = pl.sum_horizontal(
            weighed.list.sum(), *(pl.col(name) * weights.get(name, 0.0) for name in numbers)
        )
        scores.append(table.with_row_index().filter(is_own).select("index", score=score))
    return 1 / (1 + (-pl.concat(scores).sort("index")["score"]).exp())


def _with_bare_labels(claims: pl.DataFrame) -> pl.DataFrame:
    """A doubtful organisation must not take its label down: the label gets a row of its own."""
    is_doubtful = (
        pl.col("organisation").is_not_null()
        & ~pl.col("given")
        & (pl.col("pattern") != "verb")
        & (pl.col("label") >= SURE)
        & (pl.col("label") * pl.col("linked") < SURE)
    )
    unlinked = pl.lit(None, pl.String)
    return pl.concat([claims, claims.filter(is_doubtful).with_columns(organisation=unlinked, link=unlinked)])


def _judged(claims: pl.DataFrame) -> pl.DataFrame:
    has_organisation = pl.col("organisation").is_not_null()
    fitted = pl.when(has_organisation).then(pl.col("label") * pl.col("linked")).otherwise("label")
    # An earlier verdict on a row stands, so its chance must lie on the same side.
    chance = (
        pl.when("sure")
        .then(pl.max_horizontal(fitted, SURE))
        .when(~pl.col("sure"))
        .then(fitted * SURE)
        .otherwise(fitted)
    )
    # "Designer" alone is true, but only of use with the document's topic.
    is_listed = ~pl.col("pattern").is_in(_UNLISTED) & (has_organisation | (pl.col("pattern") != "verb"))
    is_sure = pl.col("chance").is_null() & (fitted >= SURE) & is_listed
    return claims.with_columns(
        chance=pl.coalesce("chance", chance.round(3)), sure=pl.coalesce("sure", is_sure)
    )
