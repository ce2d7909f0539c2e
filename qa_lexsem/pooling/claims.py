"""Claims once the whole corpus is in view: their nouns repaired, and repeats within a document counted."""

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.pooling.frames import mapped
from qa_lexsem.store.claims import STORED
from qa_lexsem.text import key

# What may differ between the sentences of one row.
_OF_THE_SENTENCE = ("sentence_id", "spelling", "mention", "before", "after", "locative", "plural", "chance")


def spell_nouns(claims: pl.DataFrame, nouns: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Repair each claim's noun, and add the noun's head, the name's key and the whole phrase."""
    repaired = pl.col("noun").replace(nouns["lemma"], nouns["noun"])
    claims = claims.with_columns(noun=pl.when("plural").then(repaired).otherwise("noun"))
    heads = dict(nouns.select("noun", "head").drop_nulls().iter_rows())
    parts = [pl.col("before"), pl.col("word").fill_null(pl.col("noun")), pl.col("after")]
    return claims.with_columns(
        key=mapped(claims["name"], language.name_key),
        head=mapped(claims["noun"], lambda noun: _head(noun, heads, language)),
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


def pool_claims(claims: pl.DataFrame, entities: pl.DataFrame, language: Language) -> pl.DataFrame:
    """What a document says in the same words is one row, with a count and its likeliest sentence."""
    names = entities.select("key", "name", "kind")
    is_label = ~pl.col("term") | (pl.col("pattern") == "opening")  # an article's title counts as a name
    claims = (
        claims.drop("name")
        .join(names, on="key")
        .join(names.select(organisation_key="key", canonical="name"), on="organisation_key", how="left")
        .with_columns(
            organisation=pl.coalesce("canonical", "organisation"),
            person=_is_person(language),
            sentence_id="sentence",
            frequency=pl.lit(1, pl.UInt32),
        )
        .with_columns(pl.col("sure") & is_label & (pl.col("person") | ~_needs_person(language)))
    )
    claims = claims.with_columns(pl.lit(None).alias(column) for column in STORED if column not in claims)
    same = [column for column in STORED if column not in (*_OF_THE_SENTENCE, "frequency")]
    return (
        claims.sort(-pl.col("chance"), "sentence", "noun", "phrase", "pattern", "key", maintain_order=True)
        .group_by("document", *same, maintain_order=True)
        .agg(pl.col("title", *_OF_THE_SENTENCE).first(), pl.col("frequency").sum())
        .sort("key", "sentence_id", "noun", "phrase", "pattern", "organisation", maintain_order=True)
    )


def _is_person(language: Language) -> pl.Expr:
    by_verb = pl.col("pattern") == "verb"
    tagged = (pl.col("tag") == "PER") & _is_role(language) & pl.col("kind").ne_missing("place") & ~by_verb
    untagged_agent = by_verb & pl.col("kind").is_null() & pl.col("spelling").str.contains(" ")
    # The Treaty of Hidalgo and the Lord Protector are no persons, whatever their tags.
    opens_with_noun = pl.col("spelling").str.extract(r"^(\w+) ").is_in(list(language.name_heads))
    is_noun = pl.col("spelling").is_in(list(language.roles | language.portfolios))
    is_thing = opens_with_noun.fill_null(False) | is_noun
    return ((pl.col("kind").eq_missing("person") | tagged | untagged_agent) & ~is_thing).fill_null(False)


def _needs_person(language: Language) -> pl.Expr:
    """Japan is nobody's son, whatever the parse says."""
    is_place = pl.col("kind").eq_missing("place")
    return (pl.col("pattern") == "verb") | (pl.col("noun").is_in(list(language.kin)) & is_place)


def _is_role(language: Language) -> pl.Expr:
    return pl.col("noun").is_in(list(language.roles)) | pl.col("head").is_in(list(language.roles))


def said_in_sentences(claims: pl.DataFrame) -> pl.DataFrame:
    """For each sentence and name, the nouns that this very sentence gives it, and the likeliest phrase."""
    return (
        claims.sort("chance", "phrase", descending=[True, False])
        .group_by("sentence", "spelling")
        .agg(
            nouns=pl.col("noun")
            .filter(pl.col("pattern") != "near", pl.col("noun") != "")
            .unique()
            .sort()
            .str.join("\t"),
            description=pl.col("phrase").filter("sure").first(),
        )
    )


def describe_holders(claims: pl.DataFrame, entities: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The words under which a person's claim is found: its roles, and all that says where they are held."""
    # A tagger misses many a person, so a role is enough to be looked at.
    rows = claims.with_row_index("id", 1).filter(pl.col("person") | _is_role(language))
    rows = rows.join(
        entities.select("aliases", organisation_key="key"),
        on="organisation_key",
        how="left",
        maintain_order="left",
    )
    # Senaatsvoorzitter says where, with or without the s.
    first_part = pl.col("noun").str.strip_suffix(pl.col("head"))
    places = ["organisation", "aliases", "title", "phrase", first_part, first_part.str.strip_suffix("s")]
    about = rows.select(pl.concat_str(places, separator=" ", ignore_nulls=True)).to_series()
    roles = [mapped(rows[c], lambda noun: key(noun).replace(" ", "")) for c in ("noun", "head")]
    return rows.select(
        "id", role=pl.concat_str(roles, separator=" ", ignore_nulls=True), about=mapped(about, key)
    )
