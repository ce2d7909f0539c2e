"""Reranking by a candidate's own context, which may label it and may or may not fit the question."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.host.candidates import Found
from qa_lexsem.host.overlap import Reading, echo
from qa_lexsem.model import Candidate, Question, Support
from qa_lexsem.questions.keywords import Terms, terms_of
from qa_lexsem.scoring import ranking, weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase

_WINDOW = 400  # characters on each side of the candidate, where a host passes a whole document
_AROUND_CREDIT = 0.5


class _Context(NamedTuple):
    reading: Reading
    features: Features
    names: dict[str, Features]
    """By key, with what the sentence calls them."""


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method == "paper" or all(isinstance(candidate, Found) for candidate in candidates):
        return None
    model = ranking.model_of(candidates)
    return [
        Support(weights.score(model, each), _reasons(each, question))
        for each in features(question, candidates, kb)
    ]


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    language = kb.language
    keys = [language.name_key(candidate.text) for candidate in candidates]
    found = _repeats(keys, ranking.log_chances(candidates))
    if question.type == "definition":
        return found
    terms = terms_of(question, kb)
    windows = list(map(_window, candidates))
    contexts = _contexts(set(filter(None, windows)), terms, kb)
    for spelling, window, each in zip(keys, windows, found, strict=True):
        each |= echo(spelling, terms, language)
        if question.type != "other":
            each["long"] = min(max(0, spelling.count(" ") - 3) / 4, 3)
            each["date"] = not language.calendar.isdisjoint(spelling.split()) or spelling.isdigit()
        if context := contexts.get(window):
            each |= context.features
            if span := context.reading.span(spelling):
                each |= context.reading.around(*span)
            if spelling in context.names:
                each |= context.names[spelling] | {"whole name": 1.0}
            elif question.type != "other":
                each["part of a name"] = any(spelling in name for name in context.names)
                each["more than a name"] = any(name in spelling for name in context.names)
    return found


def _window(candidate: Candidate) -> str:
    if not candidate.context or len(candidate.context) <= 2 * _WINDOW:
        return candidate.context or ""
    at = max(candidate.context.find(candidate.text), 0)
    return candidate.context[max(at - _WINDOW, 0) : at + len(candidate.text) + _WINDOW]


def _contexts(texts: set[str], terms: Terms, kb: KnowledgeBase) -> dict[str, _Context]:
    """A context that is a sentence of the corpus brings its tree, its names, its title and its neighbours."""
    stored = kb.passages.with_neighbours(texts)
    contexts = {}
    for text in texts:
        sentence, neighbours = stored.get(text, (None, ""))
        reading = Reading(*((sentence.text, sentence.tree) if sentence else (text, b"")), terms)
        nearby = terms.found_in(neighbours)
        around = [_AROUND_CREDIT * (number in nearby) for number in range(len(terms.all))]
        mentions = sentence.mentions if sentence else []
        features = reading.in_passage(sentence.title if sentence else None, around, mentions)
        names = {kb.language.name_key(name): each for name, each in reading.called(mentions).items()}
        contexts[text] = _Context(reading, features, names)
    return contexts


def _repeats(keys: list[str], log_chances: Sequence[float]) -> list[Features]:
    """A host may split its belief over *the Rhine* and *Rhine,*: the best of them gets the sum."""
    groups: dict[str, list[int]] = {}
    for i, spelling in enumerate(keys):
        groups.setdefault(spelling, []).append(i)
    found: list[Features] = [{"repeat": 1.0} for _ in keys]
    for members in groups.values():
        leader = max(members, key=log_chances.__getitem__)
        own, pooled = math.exp(log_chances[leader]), sum(math.exp(log_chances[i]) for i in members)
        found[leader] = {"repeated": math.log(pooled / own), "repeated, gain": pooled - own}
    return found


def _reasons(each: Features, question: Question) -> tuple[str, ...]:
    reasons = {
        "the host gives it more than once": each.get("repeated"),
        "it repeats a better candidate": each.get("repeat"),
        "the question names it": each.get("echo"),
        f"its context calls it {question.focus}": each.get("focus just before")
        or each.get("focus just after"),
        f"its context has {each.get('covered', 0):.0%} of the question": "covered" in each,
        "its context lacks a name from the question": each.get("missing name"),
    }
    return tuple(reason for reason, holds in reasons.items() if holds)
