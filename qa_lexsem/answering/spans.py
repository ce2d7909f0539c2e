"""Reranking by the span itself: one whole name is a better answer than a clause, a list or half a name."""

import math
from collections.abc import Sequence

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
        "variants": "the probability of the other candidates that name the same entity",
        "in longer spans": "the probability of the candidates that have it inside them",
        "in longer spans, log": "the log-ratio by which those raise its own",
        "around shorter spans": "the probability of the candidates inside it",
        "first in a list": "the probability of the lists of names that it opens",
        "later in a list": "the probability of the lists that have it further on",
        "part of a name": "the probability of the candidates with a longer name that it is part of",
    },
    positive=["repeated", "variants"],
)
_COMPARED = 30  # the host's best candidates, with which each is compared
_TAIL = 0.02  # probabilities well below this are levelled
_WORTH_TELLING = 0.05  # the probability that variants must add to be given as a reason


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method == "paper":
        return None
    fitted = weights_for(MODEL, candidates, kb.weights)
    return [Support(fitted.score(each), _reasons(each)) for each in features(question, candidates, kb)]


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    spans = spans_of(candidates, kb)
    chances = [math.exp(log) for log in beliefs(candidates, kb.weights).logs]
    asked = asked_for(question)
    found = _among_rivals(spans, chances)
    for span, each in zip(spans, found, strict=True):
        for name, value in _shape(span, question, kb.language).items():
            if value:
                each[f"{name}, for {asked}"] = value
                if asked != "definition":  # a definition is a span of another sort altogether
                    each[name] = value
    return found


def asked_for(question: Question) -> str:
    if question.type == "definition":
        return "definition"
    return question.expects or ("which" if question.type == "which" else "other")


def _shape(span: Span, question: Question, language: Language) -> Features:
    words = span.key.split()
    links = {name.follows for name in span.names}
    before = [word for word in span.before if word.isalnum() and word not in language.articles]
    is_addressed = bool(span.names and before) and language.honorifics.issuperset(before)
    has_after = any(word.isalnum() for word in span.after)
    ends = {*span.before[:1], *span.after[-1:], *words[-1:]}
    return {
        "one name": len(span.names) == 1 and not before and not has_after,
        "no name": not span.names,
        "list": "list" in links,
        "several names": "words" in links,
        "words before": bool(span.names and before) and not is_addressed,
        "words after": has_after,
        "honorific": is_addressed,
        "one word": len(words) == 1,
        "length": math.log(len(words) or 1),
        "number": bool(words) and all(word.isdigit() or word in language.calendar for word in words),
        "bracket": "(" in span.after or ")" in span.after or "(" in span.before,
        "loose end": any(end in language.prepositions or end in (",", language.conjunction) for end in ends),
        "ends in focus": len(words) > 1 and words[-1] == question.focus,
        "entity": span.is_entity,
        "holds an entity": span.entity is not None and not span.is_entity,
        "short for an entity": bool(
            span.is_entity and span.entity and span.entity.name.count(" ") >= len(words)
        ),
    }


def _among_rivals(spans: list[Span], chances: list[float]) -> list[Features]:
    """A host splits its belief over *the Rhine*, *Rhine,* and *the Rhine and the Meuse*."""
    best: dict[str, int] = {}
    pooled: dict[str, float] = {}
    for i in sorted(range(len(spans)), key=chances.__getitem__, reverse=True):
        best.setdefault(spans[i].key, i)
        pooled[spans[i].key] = pooled.get(spans[i].key, 0.0) + chances[i]
    rivals = [(f" {key} ", spans[i], pooled[key]) for key, i in best.items()][:_COMPARED]
    found: list[Features] = [{"repeat": 1.0} for _ in spans]
    for key, i in best.items():
        found[i] = _overlaps(spans[i], pooled[key], rivals)
        if pooled[key] > chances[i]:
            found[i]["repeated"] = math.log((pooled[key] + _TAIL) / (chances[i] + _TAIL))
    return found


def _overlaps(span: Span, chance: float, rivals: list[tuple[str, Span, float]]) -> Features:
    found: Features = {}
    own, entity = f" {span.key} ", span.entity.key if span.entity and span.is_entity else None
    for words, rival, rival_chance in rivals:
        if own in words:
            relations = _inside(span, rival) if own != words else []
        else:
            relations = ["around shorter spans"] if words in own else []
        if entity and rival.is_entity and rival.entity and rival.entity.key == entity and rival is not span:
            relations.append("variants")
        for relation in relations:
            found[relation] = found.get(relation, 0.0) + rival_chance
    if "in longer spans" in found:
        found["in longer spans, log"] = math.log1p(found["in longer spans"] / (chance + _TAIL))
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
