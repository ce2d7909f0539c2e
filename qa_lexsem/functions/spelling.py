"""A word as a person typed it, in the spelling of the tables."""

import unicodedata

from qa_lexsem.errors import LexsemError

LONGEST = 100


def is_word(text: str) -> bool:
    return len(text) <= LONGEST and text.isprintable() and any(map(str.isalnum, text))


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", " ".join(typed.split()).lower())


def spell(typed: str, where: str) -> str:
    word = tidy(typed)
    if not is_word(word):
        raise LexsemError(
            f"{where}: {typed[:LONGEST]!r} is not a word. Give a noun of at most {LONGEST} letters."
        )
    return word
