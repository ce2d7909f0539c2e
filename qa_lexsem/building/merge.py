"""Shards into one knowledge base."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from qa_lexsem import languages, thesaurus
from qa_lexsem.building.partials import Partials, Shard
from qa_lexsem.model import Method
from qa_lexsem.pooling import classes, lemmas
from qa_lexsem.pooling.claims import describe_holders
from qa_lexsem.pooling.corpus import pool
from qa_lexsem.pooling.vocabulary import vocabulary
from qa_lexsem.store import claims as claim_tables
from qa_lexsem.store import classes as class_tables
from qa_lexsem.store import definitions, passages, roles, settings, taxonomy
from qa_lexsem.store import entities as entity_tables
from qa_lexsem.store import thesaurus as thesaurus_tables
from qa_lexsem.store import words as word_tables
from qa_lexsem.store.database import Database
from qa_lexsem.thesaurus.counts import Counts
from qa_lexsem.thesaurus.learning import Thesaurus
from qa_lexsem.wordnet import Wordnet


@dataclass(frozen=True)
class Merged:
    counts: dict[str, int]
    thesaurus_counts: dict[str, int]
    posts: pl.DataFrame
    """For each `noun` and its `head`, the `rows` that it gives if it is a function noun."""

    def summary(self, path: Path) -> dict[str, int]:
        """The counts once the knowledge base is at `path`, where it has its predecessor's verdicts."""
        with closing(Database(path)) as database:
            nouns = roles.RoleTables(database).current()
        functions = sum(rows for noun, head, rows in self.posts.iter_rows() if nouns.admits(noun, head))
        return self.counts | {"functions": functions} | self.thesaurus_counts


@dataclass(frozen=True)
class Inherited:
    """What a file of an earlier format knows, beyond what its sentences give again."""

    claims: pl.DataFrame
    checksums: pl.DataFrame
    counts: Counts


def merge(
    shards: Sequence[Shard],
    connection: sqlite3.Connection,
    *,
    lang: str,
    method: Method,
    wordnet: Wordnet | None,
    thesaurus_settings: thesaurus.Settings,
    inherited: Inherited | None = None,
) -> Merged:
    """Fill a fresh database."""
    language, partials = languages.get(lang), Partials(shards)
    words = partials.words()
    nouns = lemmas.nouns(words, lang)
    # SQLite, Polars and Numba all let go of the interpreter, so the writing and the arithmetic overlap.
    beside = ThreadPoolExecutor(1)
    if inherited:
        learning = beside.submit(Thesaurus.of, inherited.counts, thesaurus_settings)
    else:
        learning = beside.submit(thesaurus.learn, partials.scan("contexts"), nouns, thesaurus_settings)
    beside.shutdown(wait=False)  # Ctrl-C or an error below must not wait for the thesaurus

    usage = vocabulary(words, nouns, language)
    documents = partials.documents()
    mentions, claims = partials.numbered("mentions"), partials.numbered("facts")
    pooled = pool(
        documents, mentions, claims, usage, nouns, language, method, inherited.claims if inherited else None
    )
    sure = pooled.claims.filter("sure")

    settings.write(connection, lang, method)
    document_count = passages.write(connection, pooled.documents, partials.passages(pooled.mentions))
    checksums = inherited.checksums if inherited else partials.numbered("checksums")
    passages.write_checksums(connection, checksums)
    entity_tables.write(connection, pooled.entities, pooled.aliases, pooled.class_sizes)
    claim_tables.write(connection, pooled.claims, describe_holders(pooled.claims, pooled.entities, language))
    definitions.create(connection)
    word_tables.write(connection, usage)
    taxonomy.write(
        connection,
        wordnet,
        {*pooled.claims["noun"], *pooled.claims["head"].drop_nulls(), *pooled.entities["name"]},
    )
    roles.write(connection, language, wordnet)
    learnt = learning.result()
    class_tables.write(connection, *classes.learn(pooled.entities, pooled.aliases, learnt, language))

    counts = {
        "documents": document_count,
        "sentences": len(checksums),  # as the corpus cut them
        "words": int(words["count"].sum()),
        "names": len(pooled.entities),
        "labels": sure.n_unique(["key", "noun"]),
    }
    return Merged(counts, thesaurus_tables.write(connection, learnt), _posts(sure))


def _posts(claims: pl.DataFrame) -> pl.DataFrame:
    posts = claims.filter("person", pl.col("organisation").is_not_null())
    return (
        posts.unique(["key", "noun", "organisation", "status", "since", "until"])
        .group_by("noun", "head")
        .len("rows")
    )
