"""Cutting a CoNLL-U file into documents, without looking at its words."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.conllu.lines import count_lines
from qa_lexsem.corpus.pieces import SHARD_BYTES, Piece, runs
from qa_lexsem.corpus.source import Source
from qa_lexsem.errors import LexsemError

_COLUMNS = b"ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
_PLUS = re.compile(rb"#\s*global\.columns\s*=(.*)")
_ENTITY_COLUMN = re.compile(rb"(.*:)?(NE|NER)")
_NEWDOC = re.compile(rb"(?:\s*#.*\n)*?\s*#\s*newdoc\b")
_SPACED_BLANK = re.compile(rb"\n[ \t]+\n")
_HEADER = re.compile(rb"^#\s*(?:newdoc\b|(?:meta::)?(?:title|date)\s*=).*\n", re.MULTILINE)
_PLAIN_OBLIQUE = re.compile(rb"(\t\d+\tobl)\t")
_SAMPLE_SENTENCES = 1_000  # a treebank that marks complements has one in every few sentences


def split(source: Source) -> Iterator[Piece]:
    """A piece for each document. A document too large for a shard, or a file without any, gives several."""
    documents = 0

    def document_of(sentence: bytes) -> int:
        nonlocal documents
        if b"newdoc" in sentence and _NEWDOC.match(sentence):
            documents += 1
        return documents

    line = 1
    for document, sentences in groupby(_with_adjuncts(_sentences(source)), document_of):
        header = b""
        for run in runs(sentences, bytes, SHARD_BYTES["conllu"]):
            data = b"\n\n".join([*run, b""])
            start, lines = line - header.count(b"\n"), count_lines(data)
            if lines > 100_000 + len(data) // 16:  # the shortest word takes 20 bytes
                raise source.error(
                    line, "the lines from here on are too short to be CoNLL-U. Check the format."
                )
            yield Piece("conllu", source.name, header + data, source.file, start, continues=bool(header))
            line += lines
            if document and not header:
                header = b"".join(_HEADER.findall(run[0] + b"\n"))


def _with_adjuncts(sentences: Iterator[bytes]) -> Iterator[bytes]:
    """In a file that marks complements as `obl:arg`, a plain `obl` is an adjunct."""
    sample = list(islice(sentences, _SAMPLE_SENTENCES))
    sentences = chain(sample, sentences)
    if any(b"\tobl:arg\t" in sentence for sentence in sample):
        return (_PLAIN_OBLIQUE.sub(rb"\1:mod\t", sentence) for sentence in sentences)
    return sentences


def _sentences(source: Source) -> Iterator[bytes]:
    sentences = _bounded(source)
    first = next(sentences)
    sentences = chain([first], sentences)
    plus = _PLUS.match(first)
    if not plus or (columns := plus[1].upper().split()) == _COLUMNS:
        return sentences
    if missing := {b"ID", b"FORM", b"UPOS", b"HEAD", b"DEPREL"}.difference(columns):
        names = b", ".join(sorted(missing)).decode()
        raise source.error(1, f"global.columns lacks {names}. Parse the text first, or give it as raw text.")
    return (b"\n".join(_standard(line, columns) for line in lines.split(b"\n")) for lines in sentences)


def _bounded(source: Source) -> Iterator[bytes]:
    """The sentences, refusing early what would cost a worker a row for every few bytes."""
    scraps = 0
    for record in source.records(b"\n\n"):
        scraps = scraps + 1 if len(record) < 8 else 0
        if scraps > limits.SENTENCE_TOKENS:
            raise LexsemError(f"{source.file} has thousands of lines in a row without a word. Remove them.")
        if len(record) < 100_000:
            yield record
        else:  # perhaps the blank lines hold spaces
            yield from _SPACED_BLANK.split(record)


def _standard(line: bytes, columns: list[bytes]) -> bytes:
    """A line of CoNLL-U Plus in the ten usual columns."""
    values = line.split(b"\t")
    if line.startswith(b"#") or len(values) != len(columns):
        return line
    fields = dict(zip(columns, values, strict=True))
    for column in filter(_ENTITY_COLUMN.fullmatch, columns):
        fields[b"MISC"] = b"%b|NER=%b" % (fields.get(b"MISC", b"_"), fields[column])
    return b"\t".join(fields.get(column, b"_") for column in _COLUMNS)
