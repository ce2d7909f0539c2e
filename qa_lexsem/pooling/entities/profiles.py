"""What is known of each entity once its mentions are together: its name, aliases, kind and classes."""

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.languages.entities import entity_words
from qa_lexsem.pooling.entities import kinds
from qa_lexsem.pooling.entities.surnames import surnames_of
from qa_lexsem.pooling.frames import mapped, most_frequent

TERM = "term"
_FEW = 4  # documents
_CLASSES_KEPT = _ALIASES_KEPT = 40


def profiles(uses: pl.DataFrame, claims: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A row for each entity: key, name, aliases, kind, mentions and documents."""
    kind = most_frequent(kinds.votes(uses, claims, language, "key"), "key", "kind")
    written = (
        uses.group_by("key", "spelling", "name")
        .agg(pl.col("count").sum(), documents=pl.col("document").n_unique())
        .join(kind, on="key", how="left")
        .with_columns(
            is_full=_is_full(language),
            is_standard=pl.col("name").is_in(list(entity_words(language.code).same)),
        )
        .sort(
            "is_standard",
            "is_full",
            "documents",
            "count",
            "name",
            descending=[True, True, True, True, False],
        )
    )
    names = written.group_by("key").agg(
        pl.col("name", "kind").first(),
        aliases=pl.col("name").slice(1, _ALIASES_KEPT).str.join("\n").replace("", None),
    )
    counts = uses.group_by("key").agg(mentions=pl.col("count").sum(), documents=pl.col("document").n_unique())
    is_term = pl.col("key").str.ends_with(f"#{TERM}")
    return names.join(counts, on="key").with_columns(
        kind=pl.when(is_term).then(pl.lit(TERM)).otherwise("kind")
    )


def _is_full(language: Language) -> pl.Expr:
    """A full name comes before a surname or an acronym, unless a single document among many has it."""
    name, documents = pl.col("name"), pl.col("documents")
    is_rare = documents.sum().over("key") <= _FEW
    is_surname = ~name.str.contains(" ") | pl.col("spelling").str.extract(r"^(\w+)").is_in(
        list(language.particles)
    )
    of_person = ~is_surname & (is_rare | (documents > 1))
    of_others = is_rare & (name != name.str.to_uppercase())
    return pl.when(pl.col("kind") == "person").then(of_person).otherwise(of_others)


def with_classes(entities: pl.DataFrame, claims: pl.DataFrame) -> pl.DataFrame:
    """Documents are independent witnesses of a class: it fails only if each one's best claim does."""
    labels = claims.filter(pl.col("noun") != "", pl.col("sure") | pl.col("term"))
    said = pl.concat(labels.select("key", "document", "chance", noun=noun) for noun in ("noun", "head"))
    by_document = said.drop_nulls("noun").group_by("key", "noun", "document").agg(pl.col("chance").max())
    classes = (
        by_document.group_by("key", "noun")
        .agg(doubt=(1 - pl.col("chance").cast(pl.Float64)).clip(1e-3).log().sum().round(6))
        .sort("doubt", "noun")
        .with_columns(chance=(1 - pl.col("doubt").exp()).round(3))
    )
    rows = classes.select(
        "key", classes=pl.concat_str(pl.col("noun").str.replace_all(r"\s", " "), "chance", separator="\t")
    )
    packed = rows.group_by("key").agg(pl.col("classes").head(_CLASSES_KEPT).str.join("\n"))
    return entities.join(packed, on="key", how="left").sort("key")


def class_sizes(claims: pl.DataFrame, entities: pl.DataFrame) -> pl.DataFrame:
    """For each noun, how many entities of each kind it labels, alone or as the head of a compound."""
    sure = claims.filter("sure")
    members = pl.concat([sure.select("key", "noun"), sure.select("key", noun="head")])
    members = members.filter(pl.col("noun") != "").unique().join(entities, on="key")
    return members.group_by("noun", pl.col("kind").fill_null("thing")).len("count").sort("noun", "kind")


def aliases(
    uses: pl.DataFrame, claims: pl.DataFrame, entities: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """Each spelling that leads to an entity: alias, key, how, documents, `described` and `usual`."""
    completed = uses.filter(pl.col("text") != pl.col("name"))
    nicknamed = uses.drop_nulls("alias")
    acronyms = claims.filter(pl.col("pattern") == "acronym")
    persons = entities.filter(pl.col("kind") == "person", pl.col("classes").is_not_null())
    full_names = uses.join(persons, on="key", how="semi").select("spelling", "key").unique()
    possible = [
        (short, key) for name, key in full_names.iter_rows() for short in _short_forms(name, language)
    ]
    ways = [
        uses.select("key", "document", alias="spelling", how=pl.lit("exact")),
        completed.select("key", "document", alias=mapped(completed["text"], language.name_key)),
        nicknamed.select("key", "document", alias=mapped(nicknamed["alias"], language.name_key)),
        acronyms.select("key", alias=mapped(acronyms["phrase"], language.name_key), how=pl.lit("acronym")),
        pl.DataFrame(possible, schema={"alias": pl.String, "key": pl.String}, orient="row"),
    ]
    described = entities.join(claims.filter("sure"), on="key", how="semi").select("key", described=True)
    return (
        pl.concat(ways, how="diagonal")
        .group_by("alias", "key")
        .agg(pl.col("how").fill_null("short").first(), documents=pl.col("document").drop_nulls().n_unique())
        .join(described, on="key", how="left")
        .join(entities.select("key", "kind", "mentions"), on="key")
        .sort("alias", "documents", "mentions", "key", descending=[False, True, True, False])
        .with_columns(usual=_is_usual())
        .drop("kind", "mentions")
    )


def _short_forms(name: str, language: Language) -> list[str]:
    """What a person may be asked about as: the surname, or the name without its middle part."""
    first, surnames = name.partition(" ")[0], list(surnames_of(name, language))
    return surnames + [f"{first} {surname}" for surname in surnames[:1] if first not in language.particles]


def _is_usual() -> pl.Expr:
    """The first name under an alias, unless that is a surname of several people that none is called by."""
    is_name = pl.col("kind").ne_missing(TERM)
    is_first = is_name & (is_name.cum_sum().over("alias") == 1)
    return is_first & ((pl.col("documents") > 0) | (is_name.sum().over("alias") == 1))
