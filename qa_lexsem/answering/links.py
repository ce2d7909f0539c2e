"""The signs that a noun describes a name: the path between them, and the words on the way."""

import math
from functools import cache
from itertools import groupby

from qa_lexsem.answering.parsed import Parsed
from qa_lexsem.languages import Language
from qa_lexsem.scoring.weights import Features

_STEPS, _SHAPE = 4, 4  # the longest path and run of words that are features by themselves
_FAR = 12  # words


def features(parsed: Parsed, name: range, noun: int, phrase: range) -> Features:
    """`phrase` is the noun with the modifiers before it."""
    side, start, end = (
        ("before", phrase.stop, name.start) if noun < name.start else ("after", name.stop, phrase.start)
    )
    found = _path(parsed.path(parsed.chief(name), noun))
    found |= {side: 1.0, f"distance {side}": math.log1p(max(end - start, 0))}
    if end - start <= _FAR and len(shape := _shape(parsed, start, end)) <= _SHAPE:
        found[f"{side} [{' '.join(shape)}]"] = 1.0
    return found


def _path(path: list[str] | None) -> Features:
    if path is None or len(path) > _STEPS:
        return {"far": 1.0}
    plain = [step for step in path if step[1:] != "conj"]
    found = {f"steps {len(path)}": 1.0, f"path {' '.join(plain)}": float(len(plain) <= 2)}
    return found | ({f"first {path[0]}": 1.0, f"last {path[-1]}": 1.0} if path else {})


def _shape(parsed: Parsed, start: int, end: int) -> list[str]:
    """Punctuation and small words, with `_` for a run of others: *of _ ,* for *of the board,*."""
    classes = _small_words(parsed.language)
    shape = []
    for i in range(start, end + 1):
        shape += [mark for mark in parsed.gap(i) if mark in ",:;(" or (mark == "-" and start == end)]
        if i < end and (small := classes.get(parsed.lower[i], "_")) != "the":
            shape.append("does" if small == "_" and parsed.tag[i] == "VERB" else small)
    return [each for each, _ in groupby(shape)]


@cache
def _small_words(language: Language) -> dict[str, str]:
    """Under names that the languages share, so that each learns from the other."""
    groups = {
        "in": language.prepositions,
        "who": language.relatives,
        "and": (language.conjunction,),
        "of": (language.of,),
        "by": (language.by,),
        "called": language.known_as,
        "as": language.capacity | language.examples,
        "has": language.auxiliaries,
        "is": language.be,
        "the": language.articles,
        "a": language.indefinite,
    }
    return {word: name for name, group in groups.items() for word in group}
