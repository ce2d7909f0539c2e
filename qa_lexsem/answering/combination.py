"""One list from a host's reranked candidates, the names inside them, and what the tables answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qa_lexsem.answering.candidate_names import Name, Span, spans_of
from qa_lexsem.answering.looked_up import is_name_of
from qa_lexsem.answering.spans import asked_for
from qa_lexsem.model import Answer, Candidate, Question
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.scales import beliefs
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

MODEL = Model(
    "combination",
    {
        "reranked": "its chance after reranking",
        "reranked, for a definition": "the same, where a definition is asked for",
        "offered, for {asked}": "the host offers it",
        "words beside a name, for {asked}": "the logarithm of the number of words beside its first name",
        "inside": "the host does not, but has it in longer spans: their chance",
        "inside, for {asked}": "it is such a name, by what is asked for",
        "first in a list": "it opens a list of names in the likeliest of those spans",
        "later in a list": "it stands further on in that list",
        "only name": "it is the only name in that span",
        "opens its span": "that span opens with it",
        "words left out": "the logarithm of the number of that span's other words",
        "full name": "the host gives a shorter name for it",
        "looked up {what}": "the tables give it as a definition or a holder, or the built-in host as a guess",
        "chance of {what}": "the log-odds that it has there",
        "only looked up {what}": "the host does not offer it",
        "other name of the {what}": "the chance of the host's other names for it",
        "words shared": "the chance of the host's spans, by their share of this definition's words",
        "none": "nothing is right",
        "none, reranked": "nothing is right: the chance that reranking leaves for that",
        "none, for a definition": "nothing is right, where a definition is asked for",
        "none, tables": "nothing is right: the tables say that there is no answer",
        "none, host": "nothing is right: the host's own chance that there is no answer",
        "none, host silent": "nothing is right: the host does not say whether there is an answer",
    },
    positive=["reranked", "inside", "chance of {what}", "none, reranked", "none, host", "words shared"],
)
_NEGLIGIBLE = 0.002  # chances well below this count as none
_WORTH_READING = 0.05  # the chance of a span from which its names are offered apart
_WORTH_ADDING = 0.05  # the chance from which such a name, or a guess, is shown
_GUESSES = 3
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
    looked_up: Sequence[Answer] | None
    """Empty if the tables say that there is no answer, and None if they do not say."""
    host_nil: float | None
    adds_names: bool = True
    guesses: Sequence[Answer] = ()
    """The built-in host's second opinion."""


def combine(sources: Sources, kb: KnowledgeBase) -> list[Answer]:
    """Every candidate and every looked-up answer, and the likely names inside candidates, best first."""
    found, none = options(sources, kb)
    chances = kb.weights[MODEL].chances([option.features for option in found], none)
    answers = [
        _rescored(option.answer, chance)
        for option, chance in zip(found, chances, strict=True)
        if chance >= _WORTH_ADDING or option.span or _is_looked_up(option)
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
        # Reranking holds a long span against a candidate, but that is not held against the names in it.
        logs = beliefs(sources.candidates, kb.weights).logs
        for option in offered:
            chance = max(option.answer.score, math.exp(logs[option.answer.candidate or 0]))
            if option.span and chance >= _WORTH_READING and option.answer.score > _NEGLIGIBLE:
                _add_names(option.span, _rescored(option.answer, chance), found, asked, kb)
    for answer in sources.looked_up or ():
        _add_looked_up(answer, "definition" if asked == "definition" else "holder", found, offered, kb)
    for answer in sources.guesses[:_GUESSES]:
        _add_looked_up(answer, "guess", found, offered, kb)
    rest = max(1 - sum([option.answer.score for option in offered]), 0.0)
    none = {
        "none": 1.0,
        "none, reranked": _weight(rest),
        "none, for a definition": float(asked == "definition"),
    }
    none["none, tables"] = sources.looked_up == []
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
            elif span.names and asked != "other":
                spare = span.key.count(" ") - span.names[0].key.count(" ")
                features[f"words beside a name, for {asked}"] = math.log1p(max(spare, 0))
            found[span.key] = Option(answer, features, span)
    return found


def _add_names(span: Span, answer: Answer, found: dict[str, Option], asked: str, kb: KnowledgeBase) -> None:
    """The names inside a span, or the full name for a surname, unless the host offers them itself."""
    names = [(name.text, f"it is named in “{answer.text}”", _place(name, span)) for name in span.names]
    if len(names) == 1 and not span.after and kb.language.articles.issuperset(span.before):
        names = []  # an article makes no other answer
    if span.entity and span.is_entity and span.entity.kind == "person" and " " not in span.key:
        names.append((span.entity.name, f"it is the full name of {answer.text}", {"full name": 1.0}))
    corrections = kb.corrections.current()
    for text, reason, features in names:
        if any(each.action == "is not" for each in corrections.naming([text])):
            continue  # no reranker sees an added name, so none could apply the correction
        new = Option(Answer(text, 0.0, answer.evidence, (reason,)), features | {f"inside, for {asked}": 1.0})
        option = found.setdefault(kb.language.name_key(text), new)
        if option.span is None:
            option.answer = _rescored(option.answer, option.answer.score + answer.score)
            option.features["inside"] = _weight(option.answer.score)


def _place(name: Name, span: Span) -> Features:
    is_first = name is span.names[0]
    features = {"opens its span": float(is_first and not span.before)}
    if any(each.follows == "list" for each in span.names):
        return features | {"first in a list" if is_first else "later in a list": 1.0}
    left_out = span.key.count(" ") - name.key.count(" ")
    return features | {
        "only name": float(len(span.names) == 1),
        "words left out": math.log1p(max(left_out, 0)),
    }


def _add_looked_up(
    answer: Answer, what: str, found: dict[str, Option], offered: list[Option], kb: KnowledgeBase
) -> None:
    key = kb.language.name_key(answer.text)
    if key not in found:
        found[key] = Option(replace(answer, candidate=None), {f"only looked up {what}": 1.0})
    elif f"looked up {what}" in found[key].features:
        return
    else:
        other = found[key].answer
        evidence = tuple(dict.fromkeys([*other.evidence, *answer.evidence]))
        found[key].answer = replace(
            other, evidence=evidence, reasons=tuple(dict.fromkeys([*answer.reasons, *other.reasons]))
        )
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
        features[f"other name of the {what}"] = _weight(sum(each.answer.score for each in same))


def _is_looked_up(option: Option) -> bool:
    return "looked up definition" in option.features or "looked up holder" in option.features


def _weight(chance: float) -> float:
    """A log-probability that starts at 0, so that a source that lacks an answer says nothing of it."""
    return math.log1p(chance / _NEGLIGIBLE)


def _rescored(answer: Answer, score: float) -> Answer:
    return Answer(answer.text, score, answer.evidence, answer.reasons, answer.candidate)
