"""Model-labelled claims with their features, on which the chance of a claim is fitted.

claim_verdicts/LANG.tsv names each claim by its document, the checksum of its sentence, its name, noun and
organisation. `label` is 1 if the sentence bears out that the name is the noun, by the rules in
table_trust.py; `link` is 1 if the organisation is right too. The rows were drawn at random within patterns.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import polars as pl

from qa_lexsem import corpus, languages
from qa_lexsem.extraction import extract
from qa_lexsem.fitting.examples import Choice
from qa_lexsem.pooling import lemmas, screening, trimming
from qa_lexsem.pooling.claims import spell_nouns
from qa_lexsem.pooling.class_statistics import discounted
from qa_lexsem.pooling.frames import mapped
from qa_lexsem.pooling.vocabulary import vocabulary
from qa_lexsem.store.passages import checksum

VERDICTS = Path(__file__).with_suffix("")
KEY = ["doc", "checksum", "name", "noun", "organisation"]


def extracted(shards: Iterable[dict[str, pl.DataFrame]], lang: str) -> pl.DataFrame:
    """The claims of a whole corpus, each with its sentence and with the features that screening sees."""
    language, claims, mentions, words, first = languages.get(lang), [], [], [], 0
    for shard in shards:
        sentences = (
            shard["sentences"]
            .select("text")
            .hstack(shard["documents"].select("title", doc="id")[shard["sentences"]["document"]])
        )
        found = shard["facts"].hstack(sentences[shard["facts"]["sentence"]])
        claims.append(found.with_columns(pl.col("sentence") + first))
        mentions.append(shard["mentions"])
        words.append(shard["words"])
        first += len(sentences)
    counts = pl.concat(words).group_by(pl.exclude("count")).agg(pl.col("count").sum())
    nouns = lemmas.nouns(counts, lang)
    usage = vocabulary(counts, nouns, language)
    totals = pl.concat(mentions).group_by("text", "name", "tag").len("count")
    trimmed = trimming.trimmings(totals, pl.concat(claims), usage, language)
    totals = trimming.trim(totals, trimmed, "text", "name")
    totals = totals.with_columns(key=mapped(totals["name"], language.name_key))
    table = spell_nouns(trimming.trim(pl.concat(claims), trimmed, "name", "organisation"), nouns, language)
    table = screening.completed(table)
    features = screening.features(table, totals, usage, language)
    checksums = pl.Series("checksum", map(checksum, table["text"]), pl.Int64)
    return table.drop("cues", "link_cues").hstack(features).with_columns(checksums)


@cache
def labelled(data: Path, lang: str) -> pl.DataFrame:
    shards = (extract(batch, lang) for batch in corpus.read(data / lang / "corpus", lang))
    return with_verdicts(extracted(shards, lang), lang)


def with_verdicts(claims: pl.DataFrame, lang: str) -> pl.DataFrame:
    verdicts = pl.read_csv(VERDICTS / f"{lang}.tsv", separator="\t", infer_schema_length=None)
    judged = claims.join(verdicts.rename({"link": "linked"}), on=KEY, nulls_equal=True, maintain_order="left")
    return judged.unique(KEY, keep="first", maintain_order=True).with_columns(lang=pl.lit(lang))


def choices(rows: pl.DataFrame, cues: str, statistics: Iterable[str], verdict: str) -> Iterator[Choice]:
    """Each row twice: with the counts of its corpus, and as a small corpus would show it."""
    rows = rows.drop_nulls(verdict)
    for row in pl.concat([rows, discounted(rows, trust=0)], how="diagonal").iter_rows(named=True):
        features = dict.fromkeys(row[cues], 1.0) | {name: row[name] for name in statistics if row.get(name)}
        variant = row["variant"] if verdict == "label" else ""
        source = f"claim_verdicts/{row['lang']}.tsv"
        yield Choice([features], [bool(row[verdict])], {}, 0.5, variant, row["doc"], source)
