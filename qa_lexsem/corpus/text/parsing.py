"""Parsing with spaCy."""

from contextlib import AbstractContextManager
from functools import cache
from importlib import metadata
from typing import Any

import numpy as np

from qa_lexsem.errors import LexsemError, import_extra

MODELS = {"nl": "nl_core_news_md", "en": "en_core_web_md"}
NEW_PARAGRAPH = b"# newpar\n"
_BATCH = 64  # paragraphs; larger batches fall out of the processor's cache
_BEGINS = 3  # spaCy's code for the first token of an entity
_ATTRIBUTES = ["ORTH", "LEMMA", "POS", "MORPH", "DEP", "ENT_TYPE"]


def version(lang: str) -> str:
    """What a parse depends on, found without loading anything."""
    try:
        return " ".join(f"{name} {metadata.version(name)}" for name in ("spacy", MODELS[lang]))
    except metadata.PackageNotFoundError:
        import_extra("spacy", "text")
        raise _missing_model(lang) from None


def parse(paragraphs: list[str], lang: str) -> list[bytes]:
    """CoNLL-U for each paragraph."""
    model = _model(lang)
    with _numpy_products():
        return [as_conllu(doc) for doc in model.pipe(paragraphs, batch_size=_BATCH)]


def as_conllu(doc: Any) -> bytes:
    """A parsed Doc without its white-space tokens. Arrays are ten times as fast as Token objects."""
    strings = doc.vocab.strings
    codes, places = np.unique(doc.to_array(_ATTRIBUTES), return_inverse=True)
    values = np.array([" ".join(strings[code].split()) for code in codes.tolist()], dtype=object)
    rows = values[places.reshape(-1, len(_ATTRIBUTES))].tolist()
    offsets, marks, spaces = doc.to_array(["HEAD", "ENT_IOB", "SPACY"]).astype(np.int64).T.tolist()
    lines = ["# newpar\n"]
    for sentence in doc.sents:
        words = [i for i in range(sentence.start, sentence.end) if rows[i][0]]
        numbers = {i: number for number, i in enumerate(words, 1)}
        for i, number in numbers.items():
            form, lemma, tag, features, label, entity = rows[i]
            head = i + offsets[i]
            for _ in range(sentence.start, sentence.end):  # past white space, and out of any cycle
                if rows[head][0]:
                    break
                head += offsets[head]
            gap = i + 1 < len(rows) and not rows[i + 1][0]
            misc = f"NER={'B' if marks[i] == _BEGINS else 'I'}-{entity}" if entity else "_"
            misc += "" if spaces[i] or gap else "|SpaceAfter=No"
            governor = 0 if head == i else numbers.get(head, 0)
            lines.append(f"{number}\t{form}\t{lemma}\t{tag}\t_\t{features}\t{governor}\t{label}\t_\t{misc}\n")
        lines.append("\n")
        if "\n" in doc[sentence.end - 1].text:
            lines.append("# newpar\n")
    return "".join([*lines, "\n"]).encode(errors="replace")


@cache
def _model(lang: str) -> Any:
    try:
        with _numpy_products():
            return import_extra("spacy", "text").load(MODELS[lang])
    except OSError as error:
        raise _missing_model(lang) from error


def _numpy_products() -> AbstractContextManager[None]:
    """NumPy multiplies matrices twice as fast as Thinc's BLIS. A caller's own spaCy keeps its settings."""
    return import_extra("thinc.api", "text").use_ops("numpy", use_blis=False)


def _missing_model(lang: str) -> LexsemError:
    return LexsemError(
        f"Raw text needs the spaCy model {MODELS[lang]}. Install it with `python -m spacy download "
        f"{MODELS[lang]}`, or with `conda install -c conda-forge spacy-model-{MODELS[lang]}`."
    )
