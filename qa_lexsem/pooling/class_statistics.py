"""What the rest of the corpus says of a claim's name, noun and organisation, as features of its chance."""

import polars as pl

from qa_lexsem.extraction.patterns import TENTATIVE
from qa_lexsem.languages import Language
from qa_lexsem.pooling.frames import mapped, most_frequent
from qa_lexsem.text import fold

_PROOF = 3  # names that make a noun a class
_MANY = 30  # beyond this, a count tells nothing new
_RAREST = 0.001  # names in a class, for each use of its noun
_HALF_TRUST = 1000  # claims in a corpus whose counts weigh half

STATISTICS = {
    "small corpus": "from 0 to 1: how far the counts are discounted",
    "listed class": "the noun is a role or a kind on the language's lists",
    "class size": "the log of the number of names that firm patterns give the noun",
    "class share": "the log of that number for each use of the noun",
    "kind agrees": "from -1 to 1: the noun's other names are persons if this one is",
    "vague noun": "the noun says little",
    "noun is no noun": "the share of the noun's uses as a verb or an adjective",
    "name is no name": "the share of the name's uses in lower case",
    "name is two names": "each half of the name is a person",
    "name is part": "the name is rare, and the start of a longer one",
    "name frequency": "the log of the number of mentions of the name, or of uses of the term",
    "said again": "the log of the number of sentences that give the name this class",
    "said otherwise": "the log of the number of firm claims about the name, if none has this class",
}
LINK_STATISTICS = {
    "small corpus": STATISTICS["small corpus"],
    "organisation is no name": "the share of its uses in lower case, or as a verb or an adjective",
    "organisation is portfolio": "it is the field of a minister or the like",
    "organisation is known": "the corpus mentions it more than once",
    "link said again": "the log of the number of sentences that tie the name to it",
    "listed role": "the noun is a role on the starter list",
}


def statistics(
    claims: pl.DataFrame, mentions: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """A row for each claim, and a column for each of the `STATISTICS` and `LINK_STATISTICS`."""
    tags = most_frequent(mentions.filter(pl.col("tag") != ""), "key", "tag")
    names = mentions.group_by("key").agg(mentions=pl.col("count").sum())
    names = names.join(tags.select("key", human=pl.col("tag") == "PER"), on="key", how="left")
    claims = claims.select(
        "key", "name", "noun", "head", "pattern", "term", "sentence", "organisation", "link"
    )
    claims = claims.join(names, on="key", how="left", maintain_order="left")
    for column in ("noun", "name", "organisation"):
        claims = _with_usage(claims, column, vocabulary)
    is_firm = ~pl.col("pattern").is_in([*TENTATIVE, "acronym", "verb", "own", "alias", "genus"]) & (
        pl.col("noun") != ""
    )
    claims = _with_classes(claims.with_columns(firm=is_firm), language)
    claims = claims.with_columns(organisation_key=mapped(claims["organisation"], language.name_key))
    features = _of_labels(names, language) | _of_links(names, language)
    table = claims.select(
        feature.cast(pl.Float64).fill_null(0).alias(name) for name, feature in features.items()
    )
    return discounted(table, trust=len(claims) / (len(claims) + _HALF_TRUST))


def discounted(table: pl.DataFrame, trust: float) -> pl.DataFrame:
    """In a small corpus a low count is no evidence against a claim."""
    agreement = pl.col("kind agrees")
    return table.with_columns(
        pl.col("class size", "class share", "name frequency", "organisation is known") * trust,
        pl.when(pl.col("listed class") > 0).then(agreement).otherwise(agreement * trust),
        pl.lit(1 - trust, pl.Float64).alias("small corpus"),
    )


def _of_labels(names: pl.DataFrame, language: Language) -> dict[str, pl.Expr]:
    same_class = ("key", pl.coalesce("head", "noun"))
    said = pl.col("sentence").filter(~pl.col("pattern").is_in(["near", "own"])).n_unique().over(same_class)
    others = pl.col("firm").sum().over("key") - pl.col("firm").sum().over(same_class)
    personal = 2 * pl.col("humans") - 1
    # A tagger takes many an unknown person for a firm or a place.
    may_be_person = (personal > 0) & (pl.col("mentions") < _PROOF) & pl.col("key").str.contains(r"^\w+ \w+$")
    persons = names.filter("human")["key"].implode()
    halves = pl.col("key").str.extract_groups(r"^(\w{3,} \w{3,}) (\w{3,} \w{3,})$").struct
    starts = (
        names.filter(pl.col("mentions") >= _PROOF)["key"].str.extract(r"^(.+ .+) \w+$").drop_nulls().implode()
    )
    return {
        "listed class": _is_listed(language.roles | language.kinds.keys()),
        "class size": pl.when(pl.col("noun") != "").then(_log(pl.col("members"))),
        "class share": (pl.col("members") / pl.col("noun_count")).clip(_RAREST, 1).log(),
        "kind agrees": pl.when("human")
        .then(personal)
        .when(~pl.col("human") & ~may_be_person)
        .then(-personal),
        "vague noun": pl.col("noun").is_in(list(language.vague)),
        "noun is no noun": pl.col("noun_other"),
        "name is no name": pl.when(~pl.col("term")).then(1 - pl.col("name_capital")),
        "name is two names": halves[0].is_in(persons) & halves[1].is_in(persons),
        "name is part": pl.col("key").is_in(starts) & (pl.col("mentions") < _PROOF),
        "name frequency": _log(pl.when("term").then("name_count").otherwise("mentions")),
        "said again": _log(said),
        "said otherwise": pl.when(said <= 1).then(_log(others)),
    }


def _of_links(names: pl.DataFrame, language: Language) -> dict[str, pl.Expr]:
    organisation = pl.col("organisation")
    is_field = organisation.str.to_lowercase().str.contains_any(list(language.portfolios))
    is_portfolio = pl.col("noun").is_in(list(language.offices)) & is_field
    is_common = pl.max_horizontal(1 - pl.col("organisation_capital"), "organisation_other")
    known = names.filter(pl.col("mentions") > 1)["key"].implode()
    return {
        "organisation is no name": pl.when(~is_portfolio).then(is_common),
        "organisation is portfolio": is_portfolio,
        "organisation is known": pl.col("organisation_key").is_in(known),
        "link said again": _log(pl.col("sentence").n_unique().over("key", "organisation_key")),
        "listed role": _is_listed(language.roles),
    }


def _log(count: pl.Expr) -> pl.Expr:
    return count.clip(1, _MANY).log()


def _is_listed(nouns: frozenset[str] | set[str]) -> pl.Expr:
    return pl.col("noun").is_in(list(nouns)) | pl.col("head").is_in(list(nouns))


def _with_usage(claims: pl.DataFrame, column: str, vocabulary: pl.DataFrame) -> pl.DataFrame:
    """How the corpus uses a column's word: how often, with a capital, and as a verb or adjective."""
    usage = vocabulary.select("form", "count", "capital", other=pl.col("verb") + pl.col("adjective"))
    usage = usage.rename(lambda name: f"{column}_{name}")
    folded = mapped(claims[column], fold).alias(f"{column}_form")
    return claims.with_columns(folded).join(usage, on=folded.name, how="left", maintain_order="left")


def _with_classes(claims: pl.DataFrame, language: Language) -> pl.DataFrame:
    """How many names the firm patterns give each noun, and which share of those are persons."""
    firm = claims.filter("firm")
    members = pl.concat([firm.select("key", "human", "noun"), firm.select("key", "human", noun="head")])
    classes = members.drop_nulls("noun").unique().group_by("noun")
    sizes = classes.agg(members=pl.len(), humans=pl.col("human").mean())
    proven = sizes.filter(pl.col("members") >= _PROOF).select("noun", "humans")
    listed = dict.fromkeys(language.kinds, 0.0) | dict.fromkeys(language.roles - language.impersonal, 1.0)
    shares = listed | dict(proven.iter_rows())
    humans = (
        pl.col(c).replace_strict(shares, default=None, return_dtype=pl.Float64) for c in ("noun", "head")
    )
    claims = claims.join(sizes.drop("humans"), on="noun", how="left", maintain_order="left")
    return claims.with_columns(pl.col("members").fill_null(1), humans=pl.coalesce(humans))
