"""What a Python caller may pass as a corpus."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from qa_lexsem.corpus.pieces import Piece
from qa_lexsem.corpus.source import Source
from qa_lexsem.corpus.text import documents, parsing, splitting
from qa_lexsem.corpus.text.paragraphs import ends_sentence
from qa_lexsem.errors import LexsemError

_USUAL_PATH, _LONGEST_PATH = 3, 30  # in words
_PATH_SIGNS = re.compile(r"[/\\]|\.\w{1,8}\Z")
_PATH_START = re.compile(r"[/\\~]|\.\.?[/\\]|\w:[/\\]")


def items_of(corpus: Any) -> Iterable[object]:
    if isinstance(corpus, str | bytes | os.PathLike | Mapping) or _is_doc(corpus):
        return [corpus]
    if not isinstance(corpus, Iterable):
        return [corpus]
    # A set has another order in each run, and would never find its shards again.
    return sorted(corpus, key=str) if isinstance(corpus, set | frozenset) else corpus


def as_path(item: object) -> Path | None:
    """The path that an item names. A string is text only if it could not be a mistyped path."""
    if isinstance(item, os.PathLike):
        return Path(os.path.expanduser(item))  # noqa: PTH111  Path's own raises for an unknown user
    if not isinstance(item, str) or not (line := item.strip()):
        return None
    if os.path.lexists(os.path.expanduser(item)):  # noqa: PTH111
        return as_path(Path(item))
    words = len(line.split(maxsplit=_LONGEST_PATH))
    if (
        "\n" in line
        or words > _LONGEST_PATH
        or (words > 1 and ends_sentence(line) and not _PATH_START.match(line))
    ):
        return None
    if words > _USUAL_PATH and not _PATH_SIGNS.search(line):
        warnings.warn(f"{line!r} is no file or folder, so it is read as text.", stacklevel=2)
        return None
    raise LexsemError(f'{line}: no such file or folder. If it is meant as text, pass {{"text": ...}}.')


def pieces_of(item: Any, source: Source) -> Iterator[Piece]:
    where, lang = source.file, source.lang
    if _is_doc(item):
        if item.lang_ not in (lang, "xx", ""):
            raise LexsemError(f"{where} is a spaCy Doc in '{item.lang_}', not '{lang}'. Pass the right lang.")
        record = {**item.user_data, "text": item.text}
        if item.has_annotation("DEP") and item.has_annotation("POS"):
            header = documents.header_of(splitting.fields_of(record, source)).encode()
            return iter([Piece("conllu", "text", header + parsing.as_conllu(item), where, verbatim=False)])
        item = record
    if isinstance(item, str):
        item = {"text": item}
    if not isinstance(item, Mapping):
        raise LexsemError(
            f"{where} is of type {type(item).__name__}. Pass a path, text, a spaCy Doc or a dict with `text`."
        )
    return splitting.split_record(item, source)


def _is_doc(item: object) -> bool:
    return hasattr(item, "has_annotation")
