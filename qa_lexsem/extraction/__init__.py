"""From the normal form to one shard's partial counts and evidence."""

import polars as pl

from qa_lexsem import languages
from qa_lexsem.corpus.normal import Batch
from qa_lexsem.extraction.claims import Claims
from qa_lexsem.extraction.contexts import contexts
from qa_lexsem.extraction.names import find_names
from qa_lexsem.extraction.reference import References
from qa_lexsem.extraction.sentence_joining import join_sentences
from qa_lexsem.extraction.trees import trees
from qa_lexsem.extraction.words import word_counts
from qa_lexsem.store.passages import checksum

MENTIONS = pl.Schema(
    {
        "sentence": pl.UInt32,
        "text": pl.String,
        "name": pl.String,
        "tag": pl.String,
        "gender": pl.String,
        "alias": pl.String,
    }
)


def extract(batch: Batch, lang: str) -> dict[str, pl.DataFrame]:
    language = languages.get(lang)
    checksums = pl.Series(list(map(checksum, batch.sentences["text"])), dtype=pl.UInt32)
    batch, numbers = join_sentences(batch, language)
    names = find_names(batch, language)
    references = References(batch, names)
    topics = [
        topic.full if (topic := references.topics.get(d)) else None for d in range(len(batch.documents))
    ]
    mentions = [
        (names.tokens.sentence[name.start], name.text, name.full, name.tag, name.gender, name.alias)
        for name in names.all
    ]
    return {
        "documents": batch.documents.with_columns(topic=pl.Series(topics, dtype=pl.String)),
        "sentences": batch.sentences.select("document", "text", trees(batch)),
        "checksums": pl.DataFrame({"checksum": checksums, "sentence": numbers}),
        "mentions": pl.DataFrame(mentions, schema=MENTIONS, orient="row"),
        "facts": Claims(references).frame(),
        "contexts": contexts(batch, names.frame),
        "words": word_counts(batch, language),
    }
