"""When two answers are the same: case, accents, punctuation and articles aside, but no number or symbol."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from qa_lexsem.evaluation.wording import ARTICLES, PARTICLES

_NUMBER = r"""
    (?: (?<![\w%.,]) (?P<minus> [-−–] ) (?P<currency> [$£€¥] )? )?
    (?P<digits> (?: (?<![\w.,]) \. )? \d+ (?: [.,:/⁄^] \d+ )* )
"""
_PIECE = re.compile(rf"{_NUMBER} | .", re.VERBOSE | re.DOTALL)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?!\d|\1)")
_DATE = re.compile(r"\d+([./])\d+\1\d+")
# Their compatibility forms are plain digits, which would make 102 of 10² and 11/2 of 1½.
_EXPONENT = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹])")
_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_SYMBOLS = "#%‰"  # Unicode files them under punctuation
_NO_SYMBOLS = str.maketrans("", "", "™®©´`^")  # and these under symbols


@dataclass(frozen=True, slots=True)
class Normalised:
    words: list[str]
    """Without articles."""
    with_articles: list[str]
    names: set[tuple[str, str]]
    """An article that is part of a name, with the word after it: *De Niro*, *hepatitis A virus*."""

    def equals(self, other: Normalised) -> bool:
        return self.words == other.words and self._has_names_of(other) and other._has_names_of(self)

    def contains(self, other: Normalised) -> bool:
        return f" {' '.join(other.words)} " in f" {' '.join(self.words)} "

    def _has_names_of(self, other: Normalised) -> bool:
        return other.names <= set(pairwise(self.with_articles))


def normalise(text: str) -> Normalised:
    typed = _words(text) or [text]
    words = [word.casefold() for word in typed]
    names = set()
    for position, (word, following) in enumerate(pairwise(typed)):
        is_particle = word.casefold() in PARTICLES and following[0].isupper()
        is_letter = position > 0 and len(word) == 1
        if word.casefold() in ARTICLES and word[0].isupper() and (is_particle or is_letter):
            names.add((word.casefold(), following.casefold()))
    # The last word is no article: vitamin A.
    return Normalised([word for word in words[:-1] if word not in ARTICLES] + words[-1:], words, names)


def _words(text: str) -> list[str]:
    text = _FRACTION.sub(" ", _EXPONENT.sub("^", text.translate(_NO_SYMBOLS)))
    return _PIECE.sub(_spelt, unicodedata.normalize("NFKD", text)).split()


def _spelt(piece: re.Match[str]) -> str:
    """Numbers and symbols become words of their own. Decomposed accents go with the punctuation."""
    if piece["digits"]:
        return f" {piece['currency'] or ''} {'-' if piece['minus'] else ''}{_number(piece['digits'])} "
    character = piece[0]
    category = unicodedata.category(character)
    if character in _SYMBOLS or category.startswith("S"):
        return f" {character} "
    return character if character.isalnum() or character.isspace() or category == "Mc" else ""


def _number(digits: str) -> str:
    """One spelling for the Dutch 1.000,5 and the English 1,000.5."""
    if thousands := _THOUSANDS.match(digits):
        digits = thousands[0].replace(thousands[1], "") + digits[thousands.end() :]
    elif date := _DATE.fullmatch(digits):
        return digits.replace(date[1], " ")
    elif digits.startswith("."):
        digits = f"0{digits}"
    return digits.replace(",", ".").replace("⁄", "/")
