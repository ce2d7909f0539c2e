"""Acronyms beside their expansions: *World Trade Organization (WTO)* and the other way round."""

from collections.abc import Iterator

from qa_lexsem.extraction.names import Names
from qa_lexsem.syntax.tokens import EDGE, QUOTES
from qa_lexsem.text import fold


def acronyms(names: Names) -> Iterator[tuple[str, str, int]]:
    """Acronym, expansion and sentence."""
    t = names.tokens
    for name in names.all:
        short = name.text
        if name.end - name.start > 1 or not 2 <= len(short) <= 12:
            continue
        long = (
            names.at.get(name.start - 2)
            if t.form[name.start - 1] == "(" and t.form[name.end] == ")"
            else None
        )
        if (
            long
            and long.tag == "ORG"
            and long.end - long.start > 3
            and name.tag != "LOC"
            and (short.isupper() or _abbreviates(short, t.form[long.start : long.end]))
        ):
            yield short, long.text, t.sentence[name.start]  # the letters may be those of another language
            continue
        if sum(map(str.isupper, short)) < 2:
            continue
        spans: list[tuple[int, int]] = []
        if t.form[name.start - 1] == "(" and t.tag[name.end] == "PUNCT":
            end = name.start - 1 - (t.form[name.start - 2] in QUOTES)
            first = max(end - len(short) - 5, t.start[t.sentence[name.start]])
            spans = [(start, end) for start in range(end - 1, first - 1, -1)]
        elif t.form[name.end] == "(":
            end = t.past_brackets(name.end) - 1
            spans = [
                (name.end + 1, next((i for i in range(name.end, end) if t.form[i] == ","), end)),
                (name.end + 1, end),
            ]
        elif t.form[name.end] == "," and (after := names.at.get(name.end + 2) or names.at.get(name.end + 1)):
            spans = [(after.start, after.end)] if after.end - after.start > 2 else []
        for start, end in spans:
            inside = names.at.get(start)
            if start >= end or t.lower[start] in names.language.stop_words:
                continue
            if any(t.tag[i] == EDGE or t.form[i] in "();:" for i in range(start, end)):
                break
            if _abbreviates(short, t.form[start:end]):
                start = inside.start if inside and len(short) > end - start else start
                yield short, t.text(start, end), t.sentence[name.start]
                break


def _abbreviates(short: str, words: list[str]) -> bool:
    """Whether the letters come in order, the first opens the phrase, and few long words go unused."""
    letters = [letter for letter in fold(short) if letter.isalnum()]
    phrase = fold(" ".join(words))
    if len(phrase) < 2 * len(letters) + 2 or phrase[0] != letters[0]:
        return False
    remaining = iter(phrase)
    long_words = [fold(word) for word in words if len(word) > 4]
    unused = sum(word[0] not in letters for word in long_words)
    initials = sum(fold(word)[:1] in letters for word in words)
    enough = 2 * initials >= len(letters) or (len(words) <= 2 and len(phrase) > 4 * len(letters))
    return all(letter in remaining for letter in letters) and unused <= 1 and enough
