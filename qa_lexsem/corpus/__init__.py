"""Alpino XML, CoNLL-U and raw text, read into one normal form.

A `Reader` cuts a corpus into pieces, which is cheap. A shard of pieces is read on its own, anywhere.
"""

from collections.abc import Iterator

from qa_lexsem.corpus import alpino, conllu
from qa_lexsem.corpus.normal import Batch
from qa_lexsem.corpus.pieces import Fault, Piece, shards
from qa_lexsem.corpus.reader import Corpus, Reader
from qa_lexsem.corpus.text import documents, parsing


def read(corpus: Corpus, lang: str) -> Iterator[Batch]:
    """Read a corpus in this process, a shard at a time, and stop at the first fault."""
    reader = Reader(corpus, lang)
    for shard in shards(reader):
        if shard[0].format == "text":
            texts = [text for piece in shard for text in documents.texts_of(piece, lang)]
            parses = dict(zip(texts, parsing.parse(texts, lang), strict=True))
            shard = [documents.with_parses(piece, parses, lang) for piece in shard]
        batch, faults = read_shard(shard, lang)
        for fault in faults:
            reader.account.reject(fault.describe(shard))
        if len(batch.tokens):
            yield batch


def read_shard(shard: list[Piece], lang: str) -> tuple[Batch, list[Fault]]:
    """The sound sentences of parsed pieces, and what was wrong with the others."""
    return (alpino if shard[0].format == "alpino" else conllu).read(shard, lang)
