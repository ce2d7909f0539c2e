"""Acronyms beside their expansions: *World Trade Organization (WTO)* and the other way round."""

from collections.abc import Iterator

from qa_lexsem.extraction.names import Names
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import EDGE, QUOTES
from qa_lexsem.text import fold

_SHORTEST, _LONGEST = 2, 12  # characters
_SMALL_WORDS = 5  # in an expansion, beside one word for each letter
_LONG_WORD = 5  # letters; such a word nearly always gives one to the acronym
_LONG_NAME = 3  # words; the acronym of a longer name may be that of another language
_CLIPPED = 4  # letters of the phrase for each of the acronym, where it is cut from one or two words


def acronyms(names: Names) -> Iterator[tuple[Name, str]]:
    """Each acronym with its expansion."""
    for name in names.all:
        is_short = name.end - name.start == 1 and _SHORTEST <= len(name.text) <= _LONGEST
        is_set_off = names.tokens.tag[name.end] == "PUNCT" or names.tokens.form[name.end] == ":"
        if is_short and is_set_off and (expansion := _expansion(name, names)):
            yield name, expansion


def _expansion(name: Name, names: Names) -> str | None:
    t, short = names.tokens, name.text
    long = names.at.get(name.start - 2) if t.form[name.start - 1] == "(" and t.form[name.end] == ")" else None
    is_body = long and long.tag == "ORG" and long.end - long.start > _LONG_NAME and name.tag != "LOC"
    if long and is_body and (short.isupper() or _abbreviates(short, t.form[long.start : long.end])):
        return long.text
    if sum(map(str.isupper, short)) < _SHORTEST:
        return None
    spans = [
        (start, end)
        for start, end in _spans(name, names)
        if start < end
        and t.lower[start] not in names.language.stop_words
        and not any(t.tag[i] == EDGE or t.form[i] in "();:" for i in range(start, end))
        and _abbreviates(short, t.form[start:end])
    ]
    if not spans:
        return None
    letters = fold(short)
    initialisms = (span for span in spans if _initials(range(*span), names) == letters)
    start, end = next(initialisms, spans[0])
    if (inside := names.at.get(start)) and len(short) > end - start:
        start = inside.start
    return t.quotation(start, end).rstrip(",")


def _spans(name: Name, names: Names) -> list[tuple[int, int]]:
    """Where the expansion could stand, the shortest first."""
    t = names.tokens
    if t.form[name.end] == ":":  # the line of a glossary, or a key before its code: (IATA: DWK)
        end = t.skip_back(t.end_of(name.start) - 1, (".",)) + 1
        return [(name.end + 1, end)] if t.tag[name.start - 1] == EDGE else []
    if t.form[name.start - 1] == "(":
        end = t.skip_back(name.start - 2, QUOTES) + 1
        first = max(end - len(name.text) - _SMALL_WORDS, t.start_of(name.start))
        return [(start, end) for start in range(end - 1, first - 1, -1)]
    if t.form[name.end] == "(":
        end = t.past_brackets(name.end) - 1
        comma = next((i for i in range(name.end, end) if t.form[i] == ","), end)
        return [(name.end + 1, comma), (name.end + 1, end)]
    after = names.at.get(name.end + 2) or names.at.get(name.end + 1)
    if t.form[name.end] == "," and after and after.end - after.start > _SHORTEST:
        return [(after.start, after.end)]
    return []


def _initials(span: range, names: Names) -> str:
    words = (names.tokens.lower[i] for i in span)
    parts = (part for word in words if word not in names.language.stop_words for part in word.split("-"))
    return fold("".join(part[0] for part in parts if part[:1].isalnum()))


def _abbreviates(short: str, words: list[str]) -> bool:
    """Whether the letters come in order, the first opens the phrase, and few long words go unused."""
    letters = [letter for letter in fold(short) if letter.isalnum()]
    phrase = fold(" ".join(words))
    if not letters or len(phrase) <= 2 * len(letters) + 1 or phrase[0] != letters[0]:
        return False
    unused = [word for word in words if len(word) >= _LONG_WORD and fold(word)[:1] not in letters]
    initials = [word for word in words if fold(word)[:1] in letters]
    is_clipped = len(words) <= 2 and len(phrase) > _CLIPPED * len(letters)
    remaining = iter(phrase)
    is_in_order = all(letter in remaining for letter in letters)
    return is_in_order and len(unused) <= 1 and (2 * len(initials) >= len(letters) or is_clipped)
