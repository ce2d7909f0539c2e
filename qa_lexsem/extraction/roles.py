"""What the words around a noun say of a role: *former*, *vice*, *acting*, *44th*."""

from typing import NamedTuple

from qa_lexsem.extraction.organisations import split_role
from qa_lexsem.syntax.phrases import Phrases
from qa_lexsem.syntax.spans import Phrase
from qa_lexsem.syntax.tokens import GENITIVES
from qa_lexsem.text import key


class Role(NamedTuple):
    noun: str
    status: str | None
    ordinal: int | None
    past: bool


def read_role(phrase: Phrase, written: str, noun: str, phrases: Phrases) -> Role:
    """`noun` is the singular of what is `written`, in lower case."""
    t, language = phrases.tokens, phrases.language
    noun, status = _within_word(written, noun, phrases)
    is_past = status == "former"
    for i in range(phrase.start, phrase.noun_start):
        found = language.statuses.get(t.lower[i].rstrip("-"))
        is_past = is_past or found == "former"
        if found in ("vice", "candidate") and i == phrase.noun_start - 1:
            noun, status = f"{t.lower[i]} {noun}", found
        elif found == "acting" and status in (None, "former", "current"):
            status = found
        elif found in ("former", "current", "candidate"):
            status = status or found
    if language.statuses.get(t.lower[phrase.noun_end]) == "candidate":  # president elect
        status = "candidate"
    return Role(noun, status, _ordinal(phrase, phrases), is_past)


def _within_word(written: str, noun: str, phrases: Phrases) -> tuple[str, str | None]:
    """The class and status in a word: *oud-VVD-leider* is a former *leider*."""
    language = phrases.language
    first, _, rest = noun.partition("-")
    if first in language.filler and language.is_role(rest):  # then-president
        written, noun = written.partition("-")[2], rest
    elif language.statuses.get(rest) == "candidate":  # president-elect
        return noun, "candidate"
    status, rest = language.split_status(noun)
    prefix, last = split_role(written, language)
    if prefix[1:] != prefix[1:].lower() or (prefix[:1].isupper() and rest not in language.roles):
        rest = noun = "-".join(noun.split("-")[-1 - last.count("-") :])
    return (rest if status in ("former", "acting") else noun), status


def _ordinal(phrase: Phrase, phrases: Phrases) -> int | None:
    """A holder's place in the series. *The first black mayor* and *the first mayor to resign* have none."""
    t, language = phrases.tokens, phrases.language
    counted = (i for i in range(phrase.start, phrase.noun_start) if t.lower[i] in language.ordinals)
    first = next((i for i in counted if i not in phrases.name_at), 0)
    if not first or t.plural[phrase.noun_end - 1]:
        return None
    after = t.skip(phrase.end, language.ever)
    is_restricted = t.lower[after] == language.purpose or t.lower[after] in language.relatives
    is_restricted = is_restricted or (t.relation[after] == "acl" and t.tag[after] == "VERB")
    if is_restricted or not all(_keeps_series(i, phrases) for i in range(first + 1, phrase.noun_start)):
        return None
    return language.ordinals[t.lower[first]]


def _keeps_series(i: int, phrases: Phrases) -> bool:
    """Whether a modifier says which office it is, and does not pick out some of its holders."""
    t, language, word = phrases.tokens, phrases.language, phrases.tokens.lower[i]
    is_place = key(word) in language.places or i in phrases.name_at or word in GENITIVES
    is_neutral = word in language.statuses or word in language.ordinals or word in language.ever
    return is_place or is_neutral or (t.tag[i] in ("CCONJ", "PROPN") and t.entity[i] != "NORP")
