"""Paragraphs as a parser needs them: each on one line, of a bounded length, without footnote markers."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.text.conventions import Conventions

LOWEST_LEVEL = 7  # under HTML's six
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LAST_SENTENCE_END = re.compile(r".*\w\w\w[.!?][\"'’”)]* ")
_ENDS_SENTENCE = re.compile(r"[.!?…][\"'’”»)]*\Z")
_BRACKETED = re.compile(r" ?\[([^\[\]]{1,30})\]")
_NOTE_NUMBER = re.compile(r"\^[\w-]+|(?:[^\W\d]{1,4} )?\d{1,3}(?: ?[,–-] ?\d{1,3})*")
_NOTE_SIGN = re.compile(
    r"""
      (?: (?<=[^\W\d⁰¹²³⁴-⁹]{3}) | (?<=[.,;:)"'’”]) ) [⁰¹²³⁴-⁹]+ (?:,[⁰¹²³⁴-⁹]+)*    # but not in km²
    | (?<=[^\W\d]) [†‡]+
    | (?<=[A-Za-z][a-z]{3}[.,]) \d{1,2} (?=\ [A-Z]|\Z)    # a raised number that was copied as a plain one
    """,
    re.VERBOSE,
)
_STARRED = re.compile(r"(?<=[^\W\d]{2})\*(?=[\s.,;:]|\Z)")


class Paragraph(NamedTuple):
    text: str
    layout: Literal["prose", "heading", "entry", "cell"] = "prose"
    """A cell is what a table holds besides its entries."""
    separator: int = 0
    """In an entry, the place of the character between its two sides."""
    heading: str = ""
    level: int = LOWEST_LEVEL
    """Of a heading, from 1."""


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def tidy(text: str, conventions: Conventions) -> str:
    """Clean, and without footnote markers, which a parser would take for part of the word before."""

    def unless_footnote(found: re.Match[str]) -> str:
        inside, after = found[1], found.string[found.end() : found.end() + 1]
        # An editor's letters, as in "[t]he word[s]", stay.
        lettered = len(inside) == 1 and inside.islower() and inside != "s" and not after.isalpha()
        if lettered or _NOTE_NUMBER.fullmatch(inside) or inside.lower() in conventions.footnotes:
            return " " if after.isalnum() else ""
        return found[0]

    text = _NOTE_SIGN.sub("", _BRACKETED.sub(unless_footnote, clean(text)))
    if text.count("*") == 1:  # a pair marks emphasis
        text = _STARRED.sub("", text)
    return text.strip()


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-8:]))


def bounded(paragraph: str) -> Iterator[str]:
    """Cut a long paragraph after a sentence if possible, and else after a word."""
    start = 0
    while (end := start + limits.PARAGRAPH_CHARACTERS) < len(paragraph):
        sentence = _LAST_SENTENCE_END.match(paragraph, start, end)
        end = sentence.end() if sentence else paragraph.rfind(" ", start, end) + 1 or end
        if part := paragraph[start:end].strip():
            yield part
        start = end
    if part := paragraph[start:].strip():
        yield part
