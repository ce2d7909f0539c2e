"""What only the whole corpus can tell: a name's spelling, kind and aliases, and how often a fact is said."""

from collections.abc import Callable, Iterator

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.text import key

KINDS = {"PER": "person", "ORG": "organisation", "LOC": "place", "MISC": "thing", "NORP": "group"}
_LABEL_VOTES = 2  # a sentence that says what a name is outweighs one entity tag
_LABELS_KEPT = 40


def mapped(column: pl.Series, function: Callable[[str], str | None]) -> pl.Series:
    """Apply a function once to each distinct string."""
    distinct = column.drop_nulls().unique()
    results = pl.Series([function(text) for text in distinct], dtype=pl.String)
    return column.replace_strict(distinct, results, default=None, return_dtype=pl.String)


def most_frequent(frame: pl.DataFrame, by: str, column: str) -> pl.DataFrame:
    totals = frame.drop_nulls(column).group_by(by, column).agg(pl.col("count").sum())
    return totals.sort("count", column, descending=[True, False]).unique(by, keep="first").drop("count")


def spell_nouns(facts: pl.DataFrame, nouns: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Repair each fact's noun, and add the noun's head, the name's key and the whole phrase."""
    repaired = pl.col("noun").replace(nouns["lemma"], nouns["noun"])
    facts = facts.with_columns(noun=pl.when("plural").then(repaired).otherwise("noun"))
    heads = dict(nouns.select("noun", "head").drop_nulls().iter_rows())
    parts = [pl.col("before"), pl.col("word").fill_null(pl.col("noun")), pl.col("after")]
    return facts.with_columns(
        key=mapped(facts["name"], language.name_key),
        head=mapped(facts["noun"], lambda noun: _head(noun, heads, language)),
        phrase=pl.concat_str([part.replace("", None) for part in parts], separator=" ", ignore_nulls=True),
        past=pl.col("past").fill_null(False),
    ).filter(pl.col("key") != "")


def _head(noun: str, heads: dict[str, str], language: Language) -> str | None:
    status, rest = language.split_status(noun)
    if status:
        return rest
    if noun in language.role_phrases:
        return None  # a prime minister is not the minister of anything
    if "-" in noun:
        first, last = noun.partition("-")[0], noun.rpartition("-")[2]
        return first if first in language.roles and last not in language.roles else last
    return heads.get(noun) or language.compound_role(noun)


def pool_names(mentions: pl.DataFrame, facts: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A row for each name: key, name, kind, count and labels. `mentions` has key, name, tag and count."""
    labels = facts.filter("sure", pl.col("pattern") != "acronym")
    by_class = dict.fromkeys(language.roles - language.impersonal, "person") | language.kinds
    label_kind = pl.coalesce(pl.col(c).replace_strict(by_class, default=None) for c in ("noun", "head"))
    votes = pl.concat(
        [
            mentions.select("key", "count", kind=pl.col("tag").replace_strict(KINDS, default=None)),
            labels.filter(pl.col("pattern") != "verb").select(
                "key", count=pl.lit(_LABEL_VOTES), kind=label_kind
            ),
        ],
        how="vertical_relaxed",
    )
    uses = pl.concat(
        [mentions.select("key", "name", "count"), facts.select("key", "name", count=0)],
        how="vertical_relaxed",
    )
    packed = (
        labels.group_by("key", "noun", "head")
        .len()
        .sort("len", "noun", descending=[True, False])
        .group_by("key")
        .agg(
            labels=pl.concat_str("noun", pl.col("head").fill_null(""), "len", separator="\t")
            .head(_LABELS_KEPT)
            .str.join("\n")
        )
    )
    return (
        most_frequent(uses, "key", "name")
        .join(most_frequent(votes, "key", "kind"), on="key", how="left")
        .join(uses.group_by("key").agg(pl.col("count").sum()), on="key")
        .join(packed, on="key", how="left")
        .sort("key")
    )


def pool_facts(facts: pl.DataFrame, names: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Facts said in the same words are one row, with a count and the first sentence that says it."""
    tagged_person = (
        (pl.col("tag") == "PER")
        & _is_role(language)
        & pl.col("kind").ne_missing("place")
        & (pl.col("pattern") != "verb")
    )
    untagged_doer = (pl.col("pattern") == "verb") & pl.col("kind").is_null() & pl.col("key").str.contains(" ")
    # The Treaty of Hidalgo and the Lord Protector are no persons, whatever their tags.
    first_word = pl.col("key").str.extract(r"^(\w+) ")
    is_thing = first_word.is_in(list(language.name_heads)).fill_null(False) | pl.col("key").is_in(
        list(language.roles | language.portfolios)
    )
    facts = facts.join(names.select("key", "kind"), on="key", how="left").with_columns(
        person=((pl.col("kind").eq_missing("person") | tagged_person | untagged_doer) & ~is_thing).fill_null(
            False
        )
    )
    # Japan is nobody's son, whatever the parse says.
    needs_person = (pl.col("pattern") == "verb") | (
        pl.col("noun").is_in(list(language.kin)) & (pl.col("tag") == "LOC") & (pl.col("kind") == "place")
    ).fill_null(False)
    is_label = pl.col("person") | ~needs_person
    same = ["key", "noun", "head", "phrase", "clause", "pattern", "person", "organisation", "link"]
    same += ["status", "ordinal", "past", "since", "until", "year", "context_year", "date", "topic", "sure"]
    return (
        facts.with_columns(pl.col("sure") & is_label)
        .group_by(same)
        .agg(pl.col("sentence").min(), pl.col("before", "after").min(), count=pl.len())
        .drop("date")
        .sort("key", "sentence", pl.exclude("key", "sentence"))
    )


def _is_role(language: Language) -> pl.Expr:
    return pl.col("noun").is_in(list(language.roles)) | pl.col("head").is_in(list(language.roles))


def said_in_sentences(facts: pl.DataFrame) -> pl.DataFrame:
    """For each sentence and name, the nouns that this very sentence gives it."""
    return facts.group_by("sentence", "key").agg(nouns=pl.col("noun").unique().sort().str.join("\t"))


def pool_classes(facts: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """For each noun, how many names of each kind it labels, alone or as the head of a compound."""
    members = pl.concat([facts.select("key", "noun"), facts.select("key", noun="head")])
    members = members.filter(pl.col("noun") != "").unique().join(names, on="key")
    return members.group_by("noun", pl.col("kind").fill_null("thing")).len("count").sort("noun", "kind")


def pool_aliases(
    mentions: pl.DataFrame, facts: pl.DataFrame, names: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """Other spellings that lead to a name: alias, key, and how they relate."""
    completed = mentions.filter(pl.col("text") != pl.col("name"))
    acronyms = facts.filter(pl.col("pattern") == "acronym")
    expansion = mapped(acronyms["phrase"], language.name_key)
    persons = names.filter(pl.col("kind") == "person", pl.col("labels").is_not_null())
    shortened = [(alias, name) for name in persons["key"] for alias in _short_forms(name, language)]
    return (
        pl.concat(
            [
                pl.DataFrame(
                    shortened, schema={"alias": pl.String, "key": pl.String}, orient="row"
                ).with_columns(how=pl.lit("short")),
                completed.select(
                    alias=mapped(completed["text"], language.name_key), key="key", how=pl.lit("short")
                ),
                acronyms.select(alias="key", key=expansion, how=pl.lit("expansion")),
                acronyms.select(alias=expansion, key="key", how=pl.lit("acronym")),
            ]
        )
        .filter(pl.col("alias") != pl.col("key"))
        .unique()
        .sort("alias", "key", "how")
    )


def _short_forms(name: str, language: Language) -> Iterator[str]:
    """*louis van gaal* gives *van gaal* and *gaal*; *james dewey watson* also gives *james watson*."""
    parts = name.split()
    if len(parts) < 2 or parts[-1].isdigit() or not parts[-1].strip("ivx"):
        return
    yield from (" ".join(parts[cut:]) for cut in range(1, len(parts)))
    if len(parts) > 2 and parts[0] not in language.particles:
        surname = next((i for i in range(1, len(parts)) if parts[i] in language.particles), len(parts) - 1)
        yield " ".join([parts[0], *parts[surname:]])


def describe_holders(facts: pl.DataFrame, aliases: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The words under which a person's fact is found: its roles, and all that says where the role is held."""
    acronyms = dict(aliases.filter(pl.col("how") == "acronym").select("alias", "key").iter_rows())
    # A tagger misses many a person, so a role is enough to be looked at.
    rows = facts.with_row_index("id", 1).filter(pl.col("person") | _is_role(language))
    places = ["organisation", "topic"]
    short = [mapped(rows[c], lambda name: acronyms.get(language.name_key(name))) for c in places]
    # Senaatsvoorzitter says where, with or without the s.
    first_part = pl.col("noun").str.strip_suffix(pl.col("head"))
    owner = pl.concat_str(first_part, first_part.str.strip_suffix("s"), separator=" ")
    roles = [mapped(rows[c], lambda noun: key(noun).replace(" ", "")) for c in ("noun", "head")]
    return rows.select(
        "id",
        role=pl.concat_str(roles, separator=" ", ignore_nulls=True),
        about=pl.concat_str([*places, "phrase", *short, owner], separator=" ", ignore_nulls=True),
    )
