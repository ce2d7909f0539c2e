"""The mentions and claims of all shards, pooled."""

from dataclasses import dataclass

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.model import Method
from qa_lexsem.pooling import trimming
from qa_lexsem.pooling.claims import pool_claims, said_in_sentences, spell_nouns
from qa_lexsem.pooling.entities import profiles, resolve
from qa_lexsem.pooling.frames import mapped, most_frequent
from qa_lexsem.pooling.screening import screen
from qa_lexsem.store.claims import PAPER_PATTERN


@dataclass(frozen=True)
class Pooled:
    documents: pl.DataFrame
    mentions: pl.DataFrame
    """In reading order, each with its entity and with what its own sentence calls it."""
    entities: pl.DataFrame
    aliases: pl.DataFrame
    class_sizes: pl.DataFrame
    claims: pl.DataFrame


def pool(
    documents: pl.DataFrame,
    mentions: pl.DataFrame,
    claims: pl.DataFrame,
    vocabulary: pl.DataFrame,
    nouns: pl.DataFrame,
    language: Language,
    method: Method,
    inherited: pl.DataFrame | None = None,
) -> Pooled:
    """Sentences and documents count through the whole corpus. `inherited` claims stay as they are."""
    trimmed = trimming.trimmings(_totals(mentions), claims, vocabulary, language)
    titles = trimming.titles(mentions, trimmed)
    claims = pl.concat(
        [trimming.trim(claims, trimmed, "name", "organisation"), titles], how="diagonal_relaxed"
    )
    mentions = trimming.trim(mentions, trimmed, "text", "name")
    mentions = mentions.with_columns(spelling=mapped(mentions["name"], language.name_key))
    mentions = _in_documents(mentions.filter(pl.col("spelling") != ""), documents)

    claims = _in_documents(spell_nouns(claims, nouns, language), documents, "date", "title", "topic")
    if method == "paper":
        claims = claims.filter(pl.col("pattern") == PAPER_PATTERN).with_columns(sure=True, chance=1.0)
    else:
        totals = _totals(mentions, "spelling").rename({"spelling": "key"})
        claims = screen(claims, totals, vocabulary, language)
    if inherited is not None:
        said_again = ["sentence", "key", "noun", "organisation"]
        lost = inherited.join(claims.filter("sure"), on=said_again, how="anti", nulls_equal=True)
        claims = pl.concat(
            [claims, _in_documents(lost, documents, "date", "title", "topic")], how="diagonal_relaxed"
        )
    claims = claims.rename({"key": "spelling"}).with_columns(
        pl.col("term").fill_null(False),
        organisation_spelling=mapped(claims["organisation"], language.name_key),
    )
    documents = documents.with_columns(spelling=mapped(documents["topic"], language.name_key))
    return _linked(documents, mentions, claims, language)


def _linked(
    documents: pl.DataFrame, mentions: pl.DataFrame, claims: pl.DataFrame, language: Language
) -> Pooled:
    names, terms = claims.filter(~pl.col("term")), claims.filter("term")
    uses = _uses(documents, mentions, names)
    links = resolve(uses, mentions, names, documents, language)

    def link(frame: pl.DataFrame) -> pl.DataFrame:
        return frame.join(links, on=["spelling", "document"], how="left", maintain_order="left")

    terms = terms.with_columns(key=pl.col("spelling") + f"#{profiles.TERM}")
    defined = terms.select("key", "spelling", "document", "name", text="name", count=1)
    uses = pl.concat([link(uses), defined], how="diagonal_relaxed")
    claims = _link_organisations(pl.concat([link(names), terms]), links)
    entities = profiles.profiles(uses, claims, language)
    said = said_in_sentences(claims)
    claims = pool_claims(claims, entities, language)
    entities = profiles.with_classes(entities, claims)
    return Pooled(
        link(documents).rename({"key": "topic_key"}).drop("spelling"),
        link(mentions)
        .join(entities.select("key", "kind", "mentions"), on="key", maintain_order="left")
        .join(said, on=["sentence", "spelling"], how="left", maintain_order="left"),
        entities,
        profiles.aliases(uses, claims, entities, language),
        profiles.class_sizes(claims, entities),
        claims,
    )


def _totals(mentions: pl.DataFrame, *more: str) -> pl.DataFrame:
    return mentions.group_by("text", "name", "tag", *more).len("count")


def _in_documents(frame: pl.DataFrame, documents: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Add each row's `document`, and some columns of that."""
    rows = documents["start"].search_sorted(frame["sentence"], side="right") - 1
    return frame.hstack(documents.select("document", *columns)[rows])


def _uses(documents: pl.DataFrame, mentions: pl.DataFrame, claims: pl.DataFrame) -> pl.DataFrame:
    """How often each document has each name. A title or a claim may have one that no mention does."""
    counted = mentions.group_by("document", "spelling", "name", "text", "tag", "gender", "alias").len("count")
    columns = ("document", "spelling", "name")
    topics = documents.with_columns(name="topic").filter(pl.col("spelling") != "")
    others = pl.concat([claims.select(columns), topics.select(columns)]).unique()
    others = others.join(counted, on=columns, how="anti").with_columns(text="name", count=0)
    return pl.concat([counted, others], how="diagonal_relaxed")


def _link_organisations(claims: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Where its document does not name it (*the French president*), a spelling has its usual meaning."""
    links = links.rename({"spelling": "organisation_spelling", "key": "organisation_key"})
    links = links.join(claims, on="organisation_spelling", how="semi")
    usual = most_frequent(links.with_columns(count=1), "organisation_spelling", "organisation_key")
    return (
        claims.join(links, on=["organisation_spelling", "document"], how="left", maintain_order="left")
        .join(usual, on="organisation_spelling", how="left", suffix="_usual", maintain_order="left")
        .with_columns(pl.coalesce("organisation_key", "organisation_key_usual", "organisation_spelling"))
    )
