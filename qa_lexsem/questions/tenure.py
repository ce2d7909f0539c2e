"""The time that a question about an office asks for: a period, an event, now, or before or after someone."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from qa_lexsem.languages import offices
from qa_lexsem.model import Question
from qa_lexsem.questions import events, linking
from qa_lexsem.store import KnowledgeBase

type Analyse = Callable[[str], Question]
type Time = tuple[tuple[int, int], dict[str, int | str]]
"""Where a text names a time, and the fields of a question that hold it."""

_YEAR = r"\d{3,4}"
_TWO_DIGITS = 100
_CENTURY = 1900  # of *the sixties*
_DECADE = 10


def restrict(question: Question, text: str, analyse: Analyse, kb: KnowledgeBase) -> Question:
    """Add the time to an analysed question. `analyse` reads its tidied `text` anew, with the time cut out."""
    analyse = partial(_as_function, analyse, kb)
    if found := _succession(question, text, analyse, kb):
        return found
    vocabulary = offices.of(kb.language.code)
    if dated := _period(text, kb) or (None if question.year else _event(text, analyse, kb)):
        span, time = dated
        if (rest := analyse(_without(text, span))).focus and (rest.type == "function" or rest.organisation):
            return replace(rest, text=question.text, past=True, **time)  # type: ignore[arg-type]
    if question.type != "function" and not question.organisation:
        return question
    if (now := re.search(vocabulary.present, text)) and (rest := analyse(_without(text, now.span()))).focus:
        return replace(rest, text=question.text, status=rest.status or "current")
    for event, pattern in (("end", vocabulary.end_questions), ("start", vocabulary.start_questions)):
        if question.year and re.search(pattern, text, re.I):
            return replace(question, event=event)  # type: ignore[arg-type]
    return question


def _as_function(analyse: Analyse, kb: KnowledgeBase, text: str) -> Question:
    """*Who was pope* asks what one is; with a time, it asks for a holder."""
    asked = analyse(text)
    role = (asked.focus or "").lower()
    if asked.type == "definition" and kb.language.is_role(role):
        return Question(text, "function", role, expects="person")
    return asked


def _without(text: str, span: tuple[int, int]) -> str:
    return f"{text[: span[0]].rstrip()} {text[span[1] :].lstrip()}".strip()


def _succession(question: Question, text: str, analyse: Analyse, kb: KnowledgeBase) -> Question | None:
    vocabulary = offices.of(kb.language.code)
    sides = (
        ("after", vocabulary.after_questions, vocabulary.successor),
        ("before", vocabulary.before_questions, vocabulary.predecessor),
    )
    for side, patterns, relation in sides:
        for found in filter(None, (re.fullmatch(pattern, text, re.I) for pattern in patterns)):
            name = re.sub(_patterns(kb.language.code, kb.language.months)["year"], "", found["name"]).strip()
            if not _is_person(name, kb):
                continue
            if not found["office"]:
                asked = replace(
                    question, type="function", focus=relation, organisation=name, expects="person"
                )
            elif (asked := _office(found["office"], analyse, kb)).type != "function":
                continue
            asked = replace(asked, text=question.text, names=question.names, year=question.year, past=True)
            asked = replace(asked, unsupported=None)
            return replace(asked, **{side: name})  # type: ignore[arg-type]
    return None


def _is_person(name: str, kb: KnowledgeBase) -> bool:
    """One who is not in the corpus is a person too, of whose successor it says nothing."""
    if kb.language.is_role(name.partition(" ")[0].lower()):
        return True
    if matches := linking.find(name, kb):
        return any(match.entity.kind in ("person", None) for match in matches)
    last = name.rpartition(" ")[2]
    return last != last.lower() and not re.search(r"\d", name)


def _office(phrase: str, analyse: Analyse, kb: KnowledgeBase) -> Question:
    vocabulary = offices.of(kb.language.code)
    if throne := re.fullmatch(vocabulary.throne, phrase, re.I):
        return Question(phrase, "function", vocabulary.monarch, throne[1] or throne[2], expects="person")
    return analyse(vocabulary.office_question.format(phrase))


def _event(text: str, analyse: Analyse, kb: KnowledgeBase) -> Time | None:
    found = re.search(offices.of(kb.language.code).during_questions, text, re.I)
    if not found or analyse(_without(text, found.span())).type != "function":
        return None
    years = events.years_of(found["event"], kb)
    return (found.span(), {"year": years[0], "until": years[1]}) if years else None


def _period(text: str, kb: KnowledgeBase) -> Time | None:
    """Anything more than a plain year."""
    vocabulary, patterns = offices.of(kb.language.code), _patterns(kb.language.code, kb.language.months)
    if found := patterns["range"].search(text):
        first, last = sorted(map(int, (found["first"], found["last"])))
        return found.span(), {"year": first, "until": last}
    if found := re.search(vocabulary.decades, text, re.I):
        digits = re.match(r"\d+", found["decade"])
        first = int(digits[0]) if digits else vocabulary.decade_names.get(found["decade"].lower(), 0)
        first += _CENTURY if 0 < first < _TWO_DIGITS else 0
        return (found.span(), {"year": first, "until": first + _DECADE - 1}) if first else None
    for event in ("start", "end"):
        if found := patterns[event].search(text):
            return found.span(), {"year": int(found["year"]), "event": event}
    if found := patterns["early year"].search(text):
        return found.span(), {"year": -int(found["year"]) if found["era"] else int(found["year"])}
    return None


@cache
def _patterns(code: str, months: frozenset[str]) -> dict[str, re.Pattern[str]]:
    vocabulary = offices.of(code)

    def any_of(*lists: frozenset[str]) -> str:
        return f"(?:{'|'.join(map(re.escape, sorted(frozenset().union(*lists), key=len, reverse=True)))})"

    day = rf"(?:(?:\d\d?,? |{any_of(months)} )*)"
    opening, during = (
        any_of(vocabulary.since, vocabulary.between, vocabulary.during),
        any_of(vocabulary.during),
    )
    joiner, era = r"(?: ?[-–] ?| (?:[^\d ]+ ){1,3}?)", rf"(?P<era>{any_of(vocabulary.before_christ)}\.?)"
    patterns = {
        "range": rf"\b{opening} {day}(?P<first>{_YEAR}){joiner}{day}(?P<last>{_YEAR})\b",
        "start": rf"\b{any_of(vocabulary.since_questions)} {day}(?P<year>{_YEAR})\b",
        "end": rf"\b{any_of(vocabulary.until_questions)} {day}(?P<year>{_YEAR})\b",
        "early year": rf"\b{during} (?P<year>\d{{1,3}})(?: {era}|(?<=\d{{3}}))(?!\w)",
        "year": rf"\b{during} {day}{_YEAR}\b",
    }
    return {name: re.compile(pattern, re.I) for name, pattern in patterns.items()}
