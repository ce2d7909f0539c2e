"""Shards into one knowledge base."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from qa_lexsem import languages, thesaurus
from qa_lexsem.building.partials import Partials, Shard
from qa_lexsem.model import Method
from qa_lexsem.pooling import classes, lemmas
from qa_lexsem.pooling.claims import describe_holders
from qa_lexsem.pooling.corpus import pool
from qa_lexsem.pooling.definitions import store_ready_made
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
    """Fill a fresh database.

    SQLite, Polars and Numba all let go of the interpreter, so writing and learning the thesaurus overlap
    with the pooling.
    """
    language, partials = languages.get(lang), Partials(shards)
    checksums = inherited.checksums if inherited else partials.numbered("checksums")
    with _writer(connection) as write:
        write(settings.write, lang, method)
        write(passages.create, partials.searchable())
        write(passages.write_checksums, checksums)
        write(roles.write, language, wordnet)

        words = partials.words()
        nouns = lemmas.nouns(words, lang)
        beside = ThreadPoolExecutor(1)
        if inherited:
            learning = beside.submit(Thesaurus.of, inherited.counts, thesaurus_settings)
        else:
            learning = beside.submit(thesaurus.learn, partials.scan("contexts"), nouns, thesaurus_settings)
        beside.shutdown(wait=False)  # Ctrl-C or an error below must not wait for the thesaurus

        usage = vocabulary(words, nouns, language)
        write(word_tables.write, usage)
        mentions, claims = partials.numbered("mentions"), partials.numbered("facts")
        kept = inherited.claims if inherited else None
        pooled = pool(partials.documents(), mentions, claims, usage, nouns, language, method, kept)
        documents = write(passages.write, pooled.documents, partials.passages(pooled.mentions))
        write(entity_tables.write, pooled.entities, pooled.aliases, pooled.class_sizes)
        write(claim_tables.write, pooled.claims, describe_holders(pooled.claims, pooled.entities, language))
        write(definitions.create)
        seen = {*pooled.claims["noun"], *pooled.claims["head"].drop_nulls(), *pooled.entities["name"]}
        write(taxonomy.write, wordnet, seen)

        learnt = learning.result()
        thesaurus_counts = write(thesaurus_tables.write, learnt)
        write(class_tables.write, *classes.learn(pooled.entities, pooled.aliases, learnt, language))

    if method != "paper":
        store_ready_made(connection)

    sure = pooled.claims.filter("sure")
    counts = {
        "documents": documents.result(),
        "sentences": len(checksums),  # as the corpus cut them
        "words": int(words["count"].sum()),
        "names": len(pooled.entities),
        "labels": sure.n_unique(["key", "noun"]),
    }
    return Merged(counts, thesaurus_counts.result(), _posts(sure))


@contextmanager
def _writer(connection: sqlite3.Connection) -> Iterator[Callable[..., Future[Any]]]:
    """Gives a function that queues `function(connection, *arguments)` for a thread, in order."""
    thread = ThreadPoolExecutor(1)
    queued: list[Future[Any]] = []

    def write(function: Callable[..., Any], *arguments: object) -> Future[Any]:
        queued.append(thread.submit(function, connection, *arguments))
        return queued[-1]

    try:
        yield write
        for future in queued:
            future.result()
    except BaseException:
        connection.interrupt()
        raise
    finally:
        thread.shutdown(cancel_futures=True)


def _posts(claims: pl.DataFrame) -> pl.DataFrame:
    posts = claims.filter("person", pl.col("organisation").is_not_null())
    return (
        posts.unique(["key", "noun", "organisation", "status", "since", "until"])
        .group_by("noun", "head")
        .len("rows")
    )
