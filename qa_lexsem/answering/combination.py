"""One list from a host's reranked candidates, the names inside them, and what the tables answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qa_lexsem.answering.candidate_names import Span, spans_of
from qa_lexsem.answering.looked_up import is_name_of
from qa_lexsem.answering.spans import asked_for
from qa_lexsem.model import Answer, Candidate, Question
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

MODEL = Model(
    "combination",
    {
        "reranked": "its chance after reranking",
        "reranked, for a definition": "the same, where a definition is asked for",
        "offered, for {asked}": "the host offers it",
        "inside": "the host does not, but has it in longer spans: their chance",
        "inside, for {asked}": "it is such a name, by what is asked for",
        "first in a list": "it opens a list of names in the likeliest of those spans",
        "later in a list": "it stands further on in that list",
        "only name": "it is the only name in that span",
        "full name": "the host gives a shorter name for it",
        "looked up {what}": "the tables give it, as a definition or as a holder",
        "chance of {what}": "the log-odds that the tables give it",
        "only looked up {what}": "the host does not offer it",
        "other name of the holder": "the chance of the host's other names for the same holder",
        "words shared": "the chance of the host's spans, by their share of this definition's words",
        "none": "nothing is right",
        "none, reranked": "nothing is right: the chance that reranking leaves for that",
        "none, for a definition": "nothing is right, where a definition is asked for",
        "none, host": "nothing is right: the host's own chance that there is no answer",
        "none, host silent": "nothing is right: the host does not say whether there is an answer",
    },
    positive=["reranked", "inside", "chance of {what}", "none, reranked", "none, host", "words shared"],
)
_NEGLIGIBLE = 0.002  # chances well below this count as none
_WORTH_READING = 0.05  # the chance of a span from which its names are offered apart
_WORTH_ADDING = 0.1  # the chance from which such a name is shown
_SUREST = 0.99  # a look-up's log-odds stay finite


@dataclass
class Option:
    answer: Answer
    features: Features = field(default_factory=dict)
    span: Span | None = None


@dataclass(frozen=True)
class Sources:
    """What there is to combine for one question."""

    question: Question
    candidates: Sequence[Candidate]
    reranked: list[Answer]
    looked_up: Sequence[Answer]
    host_nil: float | None
    adds_names: bool = True


def combine(sources: Sources, kb: KnowledgeBase) -> list[Answer]:
    """Every candidate and every looked-up answer, and the likely names inside candidates, best first."""
    found, none = options(sources, kb)
    chances = kb.weights[MODEL].chances([option.features for option in found], none)
    answers = [
        _rescored(option.answer, chance)
        for option, chance in zip(found, chances, strict=True)
        if chance >= _WORTH_ADDING or "inside" not in option.features or _is_looked_up(option)
    ]
    placed = {answer.candidate: answer for answer in answers}
    spans = spans_of(sources.candidates, kb)
    scores = {spans[i].key: answer.score for i, answer in placed.items() if i is not None}
    for answer in sources.reranked:
        if answer.candidate is not None and answer.candidate not in placed:  # it repeats a better one
            answers.append(_rescored(answer, min(answer.score, scores[spans[answer.candidate].key])))
    return sorted(answers, key=lambda answer: -answer.score)


def options(sources: Sources, kb: KnowledgeBase) -> tuple[list[Option], Features]:
    """One for each distinct answer, and the signs that none is right."""
    asked = asked_for(sources.question)
    found = _offered(sources, asked, kb)
    offered = list(found.values())
    if sources.adds_names and asked not in ("definition", "date", "amount"):
        for option in offered:
            _add_names(option, found, asked, kb)
    for answer in sources.looked_up:
        _add_looked_up(answer, found, offered, asked, kb)
    rest = max(1 - sum([option.answer.score for option in offered]), 0.0)
    none = {
        "none": 1.0,
        "none, reranked": _weight(rest),
        "none, for a definition": float(asked == "definition"),
    }
    none |= {"none, host silent": 1.0} if sources.host_nil is None else {"none, host": sources.host_nil}
    return list(found.values()), none


def _offered(sources: Sources, asked: str, kb: KnowledgeBase) -> dict[str, Option]:
    spans = spans_of(sources.candidates, kb)
    found: dict[str, Option] = {}
    for answer in sources.reranked:
        span = spans[answer.candidate or 0]
        if span.key not in found:
            features = {"reranked": _weight(answer.score), f"offered, for {asked}": 1.0}
            if asked == "definition":
                features["reranked, for a definition"] = features["reranked"]
            found[span.key] = Option(answer, features, span)
    return found


def _add_names(source: Option, found: dict[str, Option], asked: str, kb: KnowledgeBase) -> None:
    """The names inside a span, or the full name for a surname, unless the host offers them itself."""
    span, answer = source.span, source.answer
    if span is None or answer.score < _WORTH_READING:
        return
    is_list = any(name.follows == "list" for name in span.names)
    names = [
        (name.text, name.key, "only name" if len(span.names) == 1 else None)
        if not is_list
        else (name.text, name.key, "first in a list" if name is span.names[0] else "later in a list")
        for name in span.names
    ]
    if span.entity and span.is_entity and span.entity.kind == "person" and " " not in span.key:
        names.append((span.entity.name, kb.language.name_key(span.entity.name), "full name"))
    for text, key, place in names:
        if key not in found:
            reason = (
                f"it is the full name of {answer.text}"
                if place == "full name"
                else f"it is named in “{answer.text}”"
            )
            features = {"inside": 0.0, f"inside, for {asked}": 1.0} | ({place: 1.0} if place else {})
            found[key] = Option(Answer(text, 0.0, answer.evidence, (reason,)), features)
        if "inside" in (option := found[key]).features:
            option.answer = _rescored(option.answer, option.answer.score + answer.score)
            option.features["inside"] = _weight(option.answer.score)


def _add_looked_up(
    answer: Answer, found: dict[str, Option], offered: list[Option], asked: str, kb: KnowledgeBase
) -> None:
    what = "definition" if asked == "definition" else "holder"
    key = kb.language.name_key(answer.text)
    if key not in found:
        found[key] = Option(replace(answer, candidate=None), {f"only looked up {what}": 1.0})
    elif _is_looked_up(found[key]):
        return
    else:
        other = found[key].answer
        evidence = tuple(dict.fromkeys([*other.evidence, *answer.evidence]))
        found[key].answer = replace(other, evidence=evidence, reasons=(*answer.reasons, *other.reasons))
    chance = min(max(answer.score, 1 - _SUREST), _SUREST)
    features = found[key].features
    features |= {f"looked up {what}": 1.0, f"chance of {what}": math.log(chance / (1 - chance))}
    if what == "definition":
        own = set(words(answer.text)) - kb.language.stop_words
        shared = sum(each.answer.score * len(own.intersection(words(each.answer.text))) for each in offered)
        features["words shared"] = shared / max(len(own), 1)
    else:
        same = [
            each for each in offered if each.span and each.span.key != key and is_name_of(each.span, key, kb)
        ]
        features["other name of the holder"] = _weight(sum(each.answer.score for each in same))


def _is_looked_up(option: Option) -> bool:
    return "looked up definition" in option.features or "looked up holder" in option.features


def _weight(chance: float) -> float:
    """A log-probability that starts at 0, so that a source that lacks an answer says nothing of it."""
    return math.log1p(chance / _NEGLIGIBLE)


def _rescored(answer: Answer, score: float) -> Answer:
    return Answer(answer.text, score, answer.evidence, answer.reasons, answer.candidate)
