"""The ways in which a language puts questions, from its questions.toml."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from qa_lexsem.languages import schema

_QUOTES = str.maketrans(dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”„«»", '"'))
_TOKENISED = re.compile(r" (?=[,;:)]|'s\b(?!-))|(?<=\() ")
_FULL_STOP = re.compile(r"(?<!\.[^\W\d_]) ?\.$")  # but not the last dot of U.S.


@dataclass(frozen=True)
class Frames:
    """The file says what each key is for."""

    padding: str
    definitions: tuple[str, ...]
    who: tuple[str, ...]
    what: tuple[str, ...]
    naming: tuple[str, ...]
    which: tuple[str, ...]
    agent: tuple[str, ...]
    lists: tuple[str, ...]
    membership: str
    yes: str
    no: str
    endings: dict[str, str]
    adverbs: frozenset[str]
    heads: frozenset[str]
    frame_words: frozenset[str]
    interrogatives: frozenset[str]
    foreign: frozenset[str]
    expects: dict[str, str]
    unsupported: dict[str, str]
    nouns: dict[str, frozenset[str]]

    def tidy(self, text: str) -> str:
        """Undo tokenising, shouting and decoration, and drop the question mark."""
        text = " ".join(unicodedata.normalize("NFC", text).translate(_QUOTES).split())
        text = _FULL_STOP.sub("", _TOKENISED.sub("", text).strip(" ?!¿\ufeff"))
        is_shouted = text.isupper() and " " in text
        return re.sub(self.padding, "", text.lower() if is_shouted else text, flags=re.I)

    @cached_property
    def asked_by_noun(self) -> dict[str, str]:
        """What a noun asks for, where that is no name: *year* asks for a date."""
        return {noun: kind for kind, nouns in self.nouns.items() for noun in nouns}


def of(code: str) -> Frames:
    return schema.load(code, "questions", Frames)


def gap(patterns: Iterable[str], text: str) -> str | None:
    """What stands in the gap of the first frame that the text has."""
    matches = (re.fullmatch(pattern, text, re.I) for pattern in patterns)
    return next((match[1] for match in matches if match), None)


def opening(patterns: dict[str, str], text: str) -> str | None:
    """The name of the first pattern that the text opens with."""
    return next((name for name, pattern in patterns.items() if re.match(pattern, text, re.I)), None)
