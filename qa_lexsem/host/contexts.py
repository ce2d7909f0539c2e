"""Reranking by word overlap: how well a candidate's own context fits the question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.host.overlap import Reading, echo
from qa_lexsem.model import Candidate, Question, Support
from qa_lexsem.questions.keywords import Keywords, keywords_of
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.reranking import weights_for
from qa_lexsem.store import KnowledgeBase

MODEL = Model("contexts", {"{x}": ""})
_REACH = 400  # characters on each side of the candidate, where a host passes a whole document
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\"”]{2}[.!?])\s+(?=[A-Z\"“])|\n")
_AROUND_CREDIT = 0.5  # for a word of the question that only a neighbouring sentence has


class _Place(NamedTuple):
    """Where a candidate stands."""

    sentence: str
    passage: str
    doc: str | None


class _Context(NamedTuple):
    reading: Reading
    features: Features
    names: dict[str, Features]
    """By key, with what the sentence calls them."""


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method == "paper" or candidates[0].scale == "calibrated":
        return None
    fitted = weights_for(MODEL, candidates, kb.weights)
    return [
        Support(fitted.score(each), _reasons(each, question)) for each in features(question, candidates, kb)
    ]


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    if question.type == "definition":
        return [{} for _ in candidates]
    language, keywords = kb.language, keywords_of(question, kb)
    places = [_place(candidate) for candidate in candidates]
    contexts = _contexts({place for place in places if place}, keywords, kb)
    found = []
    for candidate, place in zip(candidates, places, strict=True):
        spelling = language.name_key(candidate.text)
        each = echo(spelling, keywords, language)
        if place:
            context = contexts[place]
            each |= context.features
            if span := context.reading.span(spelling):
                each |= context.reading.around(*span)
            if spelling in context.names:
                each |= context.names[spelling] | {"whole name": 1.0}
            else:
                each["cuts a name"] = any(spelling in name for name in context.names)
                each["more than a name"] = any(name in spelling for name in context.names)
        found.append(each)
    return found


def _place(candidate: Candidate) -> _Place | None:
    context = candidate.context
    if not context:
        return None
    at = max(context.find(candidate.text), 0)
    start, end = max(at - _REACH, 0), at + len(candidate.text) + _REACH
    passage = context if len(context) <= 2 * _REACH else context[start:end]
    for boundary in _SENTENCE_END.finditer(context, start, end):
        if boundary.end() > at:
            end = boundary.start()
            break
        start = boundary.end()
    doc = None if candidate.doc is None else str(candidate.doc)
    return _Place(context[start:end].strip(), passage, doc)


def _contexts(places: set[_Place], keywords: Keywords, kb: KnowledgeBase) -> dict[_Place, _Context]:
    """A sentence of the corpus brings its tree, its names, its title and its neighbours."""
    stored = kb.passages.with_neighbours({place.sentence for place in places})
    docs = {place.doc for place in places if place.doc and place.sentence not in stored}
    titles = kb.passages.titles(docs) if docs else {}
    contexts = {}
    for place in places:
        sentence, neighbours = stored.get(place.sentence, (None, ""))
        reading = Reading(*((sentence.text, sentence.tree) if sentence else (place.sentence, b"")), keywords)
        nearby = keywords.found_in(f"{neighbours} {place.passage}")
        around = [_AROUND_CREDIT if number in nearby else 0.0 for number in range(len(keywords.all))]
        mentions = sentence.mentions if sentence else []
        title = sentence.title if sentence else titles.get(place.doc or "")
        names = {kb.language.name_key(name): each for name, each in reading.called(mentions).items()}
        contexts[place] = _Context(reading, reading.in_passage(title, around, mentions), names)
    return contexts


def _reasons(each: Features, question: Question) -> tuple[str, ...]:
    reasons = {
        "the question names it": each.get("echo"),
        f"its context calls it {question.focus}": each.get("focus just before")
        or each.get("focus just after"),
        f"its context has {each.get('covered', 0):.0%} of the question": "covered" in each,
        "its context lacks a name from the question": each.get("missing name"),
    }
    return tuple(reason for reason, holds in reasons.items() if holds)
