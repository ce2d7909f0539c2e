"""Refusing what a caller or a plugin hands over in the wrong form, before it can give a wrong answer."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral, Real
from reprlib import repr as brief
from types import UnionType
from typing import Any, get_args

from qa_lexsem.errors import LexsemError
from qa_lexsem.host.candidates import Document
from qa_lexsem.model import Answer, Candidate, Evidence, Question, Scale, Support

MAX_CANDIDATES = 10_000
MAX_CHARACTERS = 5_000_000  # in the documents for one question
SCALES = get_args(Scale)
_HIGHEST = {"probability": 1.0, "calibrated": 1.0, "share": math.inf}  # of the scales that start at 0
_ROUNDING = 1e-6
_HEAVIEST = 1e100  # so that the evidence of all plugins has a finite sum
_PLUGINS = "`qa-lexsem plugins` lists the plugins."


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise LexsemError(f"The {what} is {brief(value)}. Give a string.")
    return value


def year(value: object) -> int | None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise LexsemError(f"The year is {brief(value)}. Give a whole number, such as 1990.")
    return None if value is None else int(value)


def host_nil(value: Any) -> float | None:
    if value is None:
        return None
    # NumPy's booleans are no numbers, but equal 0 or 1.
    if not (_is_finite(value) or type(value).__name__ == "bool") or not 0 <= value <= 1:
        raise LexsemError(f"host_nil is {brief(value)}. Give a probability from 0 to 1, True or False.")
    return float(value)


def candidates(value: object, scale: Scale | None = None) -> tuple[Candidate, ...]:
    """A host's candidates, each with the declared `scale`."""
    given = _items(value, "The candidates must be a list of Candidate(text, score)")
    if len(given) > MAX_CANDIDATES:
        raise LexsemError(f"There are {len(given):,} candidates; the limit is {MAX_CANDIDATES:,}.")
    for candidate in given:
        _check_fields(candidate)
    scales = [scale, *(candidate.scale for candidate in given)]
    for unknown in (each for each in scales if each is not None and each not in SCALES):
        raise LexsemError(f"There is no scale {brief(unknown)}. Choose from: {', '.join(SCALES)}.")
    declared = {each for each in scales if each}
    if len(declared) > 1:
        raise LexsemError(f"The scales {' and '.join(sorted(declared))} are mixed. Give all candidates one.")
    scale = next(iter(declared), None)
    _check_scores(given, scale)
    return tuple(each if each.scale == scale else replace(each, scale=scale) for each in given)


def _check_fields(candidate: object) -> None:
    if not isinstance(candidate, Candidate) or not isinstance(candidate.text, str):
        raise LexsemError(f"{brief(candidate)} is not a Candidate(text, score).")
    if candidate.score is not None and not _is_finite(candidate.score):
        raise _bad_field(candidate, "score", "a finite number")
    if not isinstance(candidate.context, str | None):
        raise _bad_field(candidate, "context", "a string or None")
    if not isinstance(candidate.doc, str | Integral | None):
        raise _bad_field(candidate, "doc", "a string or None")
    if not isinstance(candidate.evidence, Evidence | None):
        raise _bad_field(candidate, "evidence", "an Evidence or None")
    if not _holds(candidate.reasons, str):
        raise _bad_field(candidate, "reasons", "a tuple of strings")


def _check_scores(given: tuple[Candidate, ...], scale: Scale | None) -> None:
    if scale == "order" or (scale is None and all(candidate.score is None for candidate in given)):
        return
    for candidate in given:
        if candidate.score is None:
            raise LexsemError(
                f"The candidate {brief(candidate.text)} has no score. Give all candidates one, or none."
            )
        if scale in _HIGHEST and not 0 <= candidate.score <= _HIGHEST[scale] + _ROUNDING:
            raise _bad_field(candidate, "score", f"one that fits the scale '{scale}', or another scale")


def _bad_field(candidate: Candidate, field: str, wanted: str) -> LexsemError:
    value = brief(getattr(candidate, field))
    return LexsemError(f"The candidate {brief(candidate.text)} has the {field} {value}. Give {wanted}.")


def documents(value: object) -> tuple[Document, ...]:
    """A retriever's documents, as the built-in host takes them."""
    rule = "The documents must be a list of strings, or of Document(text, id, title)"
    given = [Document(each) if isinstance(each, str) else each for each in _items(value, rule)]
    for each in given:
        if not (isinstance(each, Document) and isinstance(each.text, str) and _holds(each, str | None)):
            raise LexsemError(f"{rule}, not {brief(each)}.")
    if (size := sum(len(each.text) for each in given)) > MAX_CHARACTERS:
        raise LexsemError(f"The documents have {size:,} characters; the limit is {MAX_CHARACTERS:,}.")
    return tuple(given)


def question(value: object) -> Question:
    if value is None:
        raise LexsemError("No plugin analyses questions. Switch the plugin 'analysis' back on.")
    if not isinstance(value, Question):
        raise LexsemError(f"A plugin's lexsem_analyse must give a Question, not {brief(value)}. {_PLUGINS}")
    return value


def answers(value: object, hook: str) -> list[Answer]:
    """What a look-up hook gave."""
    rule = f"A plugin's {hook} must give a list of Answer(text, score), with scores from 0 to 1"
    given = _items(value, rule)
    for answer in given:
        if not (
            isinstance(answer, Answer)
            and isinstance(answer.text, str)
            and _is_finite(answer.score)
            and 0 <= answer.score <= 1 + _ROUNDING
            and _is_explained(answer)
        ):
            raise LexsemError(f"{rule}, not {answer!r:.200}. {_PLUGINS}")
    return list(given)


def supports(value: object, count: int) -> list[Support]:
    """What one `lexsem_rerank` gave for so many candidates."""
    rule = "A plugin's lexsem_rerank must give one finite weight for each candidate"
    given = [each if isinstance(each, Support) else Support(each) for each in _items(value, rule)]
    if len(given) != count:
        raise LexsemError(f"{rule}, not {len(given)} for {count}. {_PLUGINS}")
    for support in given:
        if not (_is_finite(support.weight) and abs(support.weight) < _HEAVIEST and _is_explained(support)):
            raise LexsemError(f"{rule}, not {support!r:.200}. {_PLUGINS}")
    return given


def _items(value: object, rule: str) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise LexsemError(f"{rule}, not {brief(value)}.")
    return tuple(value)


def _is_finite(value: object) -> bool:
    return (type(value) is float or isinstance(value, Real)) and -math.inf < value < math.inf  # type: ignore[operator]


def _is_explained(result: Answer | Support) -> bool:
    return _holds(result.reasons, str) and _holds(result.evidence, Evidence)


def _holds(values: object, kind: type | UnionType) -> bool:
    if not isinstance(values, (tuple, list)):
        return False
    return not values or all(isinstance(each, kind) for each in values)
