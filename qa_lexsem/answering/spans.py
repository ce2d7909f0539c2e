"""Reranking by the span itself: one whole name is a better answer than a clause, a list or half a name."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from qa_lexsem.answering.candidate_names import Span, spans_of
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.languages import Language
from qa_lexsem.model import Candidate, Question, Support
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.reranking import weights_for
from qa_lexsem.scoring.scales import beliefs
from qa_lexsem.store import KnowledgeBase

_SHAPES = {
    "one name": "it is one name and nothing else",
    "no name": "it has no capitalised word",
    "list": "it lists several names",
    "several names": "it has several names with other words between them",
    "words before": "it has words before its name",
    "words after": "it has words after its name",
    "honorific": "it opens with a form of address",
    "one word": "it is one word",
    "length": "the logarithm of its number of words",
    "number": "it is a number or a date",
    "bracket": "it has a bracket",
    "loose end": "it opens or ends with a preposition, a conjunction or a comma",
    "ends in focus": "its last word is the noun that is asked for",
    "entity": "the corpus has it as a name",
    "holds an entity": "the corpus has only its first name",
    "short for an entity": "the corpus has a longer name for it",
}
MODEL = Model(
    "spans",
    {
        **_SHAPES,
        **{f"{name}, for {{asked}}": f"{meaning}, by what is asked for" for name, meaning in _SHAPES.items()},
        "repeat": "the host gives the same words a better score",
        "repeated": "the log-ratio by which the host's repeats of it raise its probability",
        "variants": "likewise for the other candidates that name the same entity",
        "in longer spans": "the probability of the candidates that have it inside them",
        "in longer spans, log": "the log-ratio by which those raise its own",
        "around shorter spans": "the probability of the candidates inside it",
        "first in a list": "the probability of the lists of names that it opens",
        "later in a list": "the probability of the lists that have it further on",
        "part of a name": "the probability of the candidates with a longer name that it is part of",
    },
    positive=["repeated", "variants"],
)
_LINKS = {"list": "list", "words": "several names"}
_COMPARED = 10  # the host's best candidates, with which each is compared
_TAIL = 0.02  # probabilities well below this are levelled
_WORTH_TELLING = 0.1  # the log-ratio from which variants are given as a reason


class _Rival(NamedTuple):
    words: str
    """Its key between spaces, so that only whole words are found in it."""
    entity: str | None
    span: Span
    chance: float


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method == "paper":
        return None
    fitted = weights_for(MODEL, candidates, kb.weights)
    return [Support(fitted.score(each), _reasons(each)) for each in features(question, candidates, kb)]


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    host, asked = beliefs(candidates, kb.weights), asked_for(question)
    spans = list(compress(spans_of(candidates, kb), host.plausible))
    found = _among_rivals(spans, [math.exp(log) for log in compress(host.logs, host.plausible)])
    for span, each in zip(spans, found, strict=True):
        for name, value in _shape(span, question, kb.language).items():
            each[f"{name}, for {asked}"] = value
            if asked != "definition":  # a definition is a span of another sort altogether
                each[name] = value
    remaining = iter(found)
    return [next(remaining) if is_plausible else {} for is_plausible in host.plausible]


def asked_for(question: Question) -> str:
    if question.type == "definition":
        return "definition"
    return question.expects or ("which" if question.type == "which" else "other")


def _shape(span: Span, question: Question, language: Language) -> Features:
    words = span.key.split() or [""]
    shapes = _arrangement(span, language) if span.names else ["no name"]
    if span.entity:
        shapes.append("entity" if span.is_entity else "holds an entity")
        if span.is_entity and span.entity.name.count(" ") >= len(words):
            shapes.append("short for an entity")
    if all(word.isdigit() or word in language.calendar for word in words):
        shapes.append("number")
    if len(words) > 1 and words[-1] == question.focus:
        shapes.append("ends in focus")
    if span.before or span.after:
        ends = (*span.before[:1], *span.after[-1:], words[-1])
        if any(end in language.prepositions or end in (",", language.conjunction) for end in ends):
            shapes.append("loose end")
    return dict.fromkeys(shapes, 1.0) | ({"length": math.log(len(words))} if words[1:] else {"one word": 1.0})


def _arrangement(span: Span, language: Language) -> list[str]:
    """How a span's names stand among its other words."""
    shapes = [_LINKS[link] for link in {name.follows for name in span.names[1:]}]
    if before := [word for word in span.before if word.isalnum() and word not in language.articles]:
        shapes.append("honorific" if language.honorifics.issuperset(before) else "words before")
    if any(map(str.isalnum, span.after)):
        shapes.append("words after")
    shapes = sorted(shapes) or ["one name"]
    return [*shapes, "bracket"] if "(" in span.after or ")" in span.after else shapes


def _among_rivals(spans: list[Span], chances: list[float]) -> list[Features]:
    """A host splits its belief over *the Rhine*, *Rhine,* and *the Rhine and the Meuse*."""
    best: dict[str, int] = {}
    pooled: dict[str, float] = {}
    for i in sorted(range(len(spans)), key=chances.__getitem__, reverse=True):
        best.setdefault(spans[i].key, i)
        pooled[spans[i].key] = pooled.get(spans[i].key, 0.0) + chances[i]
    rivals = [_Rival(f" {key} ", _entity_key(spans[i]), spans[i], pooled[key]) for key, i in best.items()]
    found: list[Features] = [{"repeat": 1.0} for _ in spans]
    for rival, i in zip(rivals, best.values(), strict=True):
        found[i] = _overlaps(rival, rivals[:_COMPARED])
        if rival.chance > chances[i]:
            found[i]["repeated"] = math.log((rival.chance + _TAIL) / (chances[i] + _TAIL))
    return found


def _entity_key(span: Span) -> str | None:
    return span.entity.key if span.entity and span.is_entity else None


def _overlaps(own: _Rival, rivals: list[_Rival]) -> Features:
    found: Features = {}
    own_words, own_entity = own.words, own.entity
    for words, entity, span, chance in rivals:
        if words is own_words:
            continue
        if own_words in words:
            for relation in _inside(own.span, span):
                found[relation] = found.get(relation, 0.0) + chance
        elif words in own_words:
            found["around shorter spans"] = found.get("around shorter spans", 0.0) + chance
        if entity and entity == own_entity:
            found["variants"] = found.get("variants", 0.0) + chance
    if "variants" in found:
        found["variants"] = math.log1p(found["variants"] / (own.chance + _TAIL))
    if "in longer spans" in found:
        found["in longer spans, log"] = math.log1p(found["in longer spans"] / (own.chance + _TAIL))
    return found


def _inside(span: Span, longer: Span) -> list[str]:
    keys = [name.key for name in longer.names]
    if span.key not in keys:
        is_part = any(span.key in key for key in keys)
        return ["in longer spans", "part of a name"] if is_part else ["in longer spans"]
    if any(name.follows == "list" for name in longer.names):
        return ["in longer spans", "first in a list" if span.key == keys[0] else "later in a list"]
    return ["in longer spans"]


def _reasons(each: Features) -> tuple[str, ...]:
    if "repeat" in each:
        return ("it repeats a better candidate",)
    if each.get("variants", 0.0) > _WORTH_TELLING:
        return ("the host also gives it under another name",)
    return ()
