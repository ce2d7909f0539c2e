"""Reranking by class: *Estonia* is a ferry, so it may well answer *which ferry sank*."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from qa_lexsem.answering.asked_class import AskedClass
from qa_lexsem.answering.candidate_names import Span, spans_of
from qa_lexsem.answering.members import lexsem_members as lexsem_members  # a hook of this plugin
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Candidate, Entity, Question, Support
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.reranking import weights_for
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.classes import Weighted

_FOR = {
    "label": "the chance that it is labelled with the noun, a synonym or a compound of it",
    "hyponym": "or else with a noun under it in the wordnet",
    "broader": "or else with the head of the noun",
    "overlap": "or else with a class that shares members with it",
    "neighbour": "or else with one of its neighbours in the thesaurus",
    "main class": "the nearness of its best attested class",
    "member of few": "it is in a small class: that something is a ferry says more than that it is a country",
    "inferred from {source}": "the nearness of the classes inferred from its contexts, conjuncts and so on",
    "noun in name": "its own words have the noun",
    "like word in name": "they open or end with a noun that is near it",
    "in wordnet": "the wordnet has the candidate itself under the noun",
    "kind": "the log-ratio by which the members of the class favour its kind",
    "subject of the verb": "the log-ratio by which the question's verb favours its classes as subject",
    "expected kind": "it is a person for *who*, or a place for *where*",
}
_AGAINST = {
    "labelled otherwise": "the chance of its best attested class, where none is near the noun",
    "excluded": "it is known to be in a class that rules the noun out",
    "alien": "it is known to be a person while the members are not, or the reverse",
    "other word in name": "its own words have another class, such as *Bank*",
    "no name": "it is no name, while the class has names as members",
    "person for a thing": "it is a person, and the members are not",
    "thing for a person": "it is no person, and the members are",
    "{kind} for {expected}": "it is of another kind than *who* or *where* asks for",
}
MODEL = Model("classes", _FOR | _AGAINST, positive=list(_FOR), negative=list(_AGAINST))
_SURE_OF_KIND = math.log(50)  # the kind of a name that is mentioned so often is taken as certain
_MANY = 5.0  # the attestation of a class that is surely one of names
_TELLING = 0.1  # the least value of a feature that is given as a reason
_SOURCES = {
    "contexts": "it is used like",
    "conjuncts": "it is listed with",
    "look-alikes": "it resembles",
    "spelling": "it is spelt like",
}


class _Judgement(NamedTuple):
    features: Features
    reason: str | None = None
    entity: Entity | None = None
    label: str | None = None
    """The class of the entity that the reason rests on."""


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if question.type == "definition" or kb.method == "paper":
        return None
    fitted = weights_for(MODEL, candidates, kb.weights)
    return [
        Support(
            fitted.score(each.features),
            (each.reason,) if each.reason else (),
            kb.claims.evidence(each.entity.key, each.label) if each.entity and each.label else (),
            conflict="alien" in each.features,
        )
        for each in _judgements(question, candidates, kb)
    ]


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    if question.type == "definition":
        return [{} for _ in candidates]
    return [each.features for each in _judgements(question, candidates, kb)]


def _judgements(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[_Judgement]:
    spans = spans_of(candidates, kb)
    entities = {span.entity.key: span.entity for span in spans if span.entity}
    asked = kb.cached(AskedClass, question.focus) if question.focus else None
    subjects = _subjects(question, kb)
    inferred = kb.classes.inferred(entities) if asked or subjects else {}
    by_entity = {}
    for key, entity in entities.items():
        guesses = inferred.get(key, {})
        by_entity[key] = judgement = _by_class(entity, guesses, asked) if asked else _Judgement({})
        judgement.features.update(_by_question(entity, guesses, question, subjects))
    judgements = []
    for span in spans:
        judgement = by_entity[span.entity.key] if span.entity else _Judgement({})
        is_read = span.names or span.before
        judgements.append(_with_words(judgement, span, asked, kb) if asked and is_read else judgement)
    return judgements


def _by_class(entity: Entity, inferred: dict[str, Weighted], asked: AskedClass) -> _Judgement:
    label, found = _by_labels(entity, asked)
    found |= _by_kind(entity, asked)
    for source, nouns in inferred.items():
        fit = sum([chance * asked.nearness(noun) for noun, chance in nouns.items()])
        found[f"inferred from {source}"] = math.sqrt(min(fit, 1.0))
    if asked.excludes(entity):
        found["excluded"] = 1.0
    if asked.is_alien(entity):
        found["alien"] = 1.0
    if "excluded" in found or "alien" in found:
        main = next(iter(entity.classes))
        return _Judgement(found, f"{entity.name} is labelled {main}, which rules out {asked.noun}")
    if label and found["neighbour"] > _TELLING:
        likeness = "" if label == asked.noun else f", which is like {asked.noun}"
        return _Judgement(found, f"{entity.name} is labelled {label}{likeness}", entity, label)
    if entity.classes:
        return _Judgement(found, f"{entity.name} is labelled {next(iter(entity.classes))}, not {asked.noun}")
    source = max(_SOURCES, key=lambda source: found.get(f"inferred from {source}", 0.0))
    if found.get(f"inferred from {source}", 0.0) ** 2 > _TELLING:
        return _Judgement(found, f"{_SOURCES[source]} names of the class {asked.noun}")
    return _Judgement(found)


def _by_labels(entity: Entity, asked: AskedClass) -> tuple[str | None, Features]:
    """The label that fits best. A relation includes the surer ones, so a better label never counts less."""
    main, main_chance = next(iter(entity.classes.items()), ("", 0.0))
    near = [(noun, chance) for noun, chance in entity.classes.items() if asked.reading(noun) in asked.near]
    if not near:
        return None, {"labelled otherwise": main_chance}
    found = {"main class": asked.nearness(asked.reading(main))}
    best, label = 0.0, None
    for relation, nouns in asked.relations.items():
        for noun, chance in near:
            if (fit := chance * nouns.get(asked.reading(noun), 0.0)) > best:
                best, label = fit, noun
        found[relation] = best
    found["member of few"] = found["broader"] / (1 + asked.attestation / _MANY)
    return label, found


def _by_kind(entity: Entity, asked: AskedClass) -> Features:
    if not entity.kind:
        return {}
    found = {"kind": asked.lift_of(entity.kind)}
    if entity.kind == "person":
        found["person for a thing"] = max(-asked.lift_of("person"), 0.0) * _sureness(entity)
    else:
        found["thing for a person"] = max(asked.lift_of("person"), 0.0) * _sureness(entity)
    return found


def _sureness(entity: Entity) -> float:
    """The kind of a name that is seen often is surer than that of a name seen once."""
    return min(math.log1p(entity.mentions + 1) / _SURE_OF_KIND, 1.0)


def _by_question(
    entity: Entity, inferred: dict[str, Weighted], question: Question, subjects: Weighted
) -> Features:
    """What the question's opening word and its verb ask for."""
    found = {}
    if entity.kind and entity.kind == question.expects:
        found["expected kind"] = 1.0
    elif entity.kind and question.expects:
        found[f"{entity.kind} for {question.expects}"] = _sureness(entity)
    if subjects and (classes := entity.classes or inferred.get("contexts")):
        lifts = sum([chance * subjects.get(noun, 0.0) for noun, chance in classes.items()])
        found["subject of the verb"] = lifts / max(sum(classes.values()), 1.0)
    return found


def _subjects(question: Question, kb: KnowledgeBase) -> Weighted:
    keywords = keywords_of(question, kb)
    verb = next((keyword.word for keyword in keywords.all if keyword.is_verb), None)
    if not verb or keywords.shape != "subject":
        return {}
    return kb.cached(_subjects_of, verb)


def _subjects_of(verb: str, kb: KnowledgeBase) -> Weighted:
    return kb.classes.subjects(kb.words.get(verb).family or verb)


def _with_words(judgement: _Judgement, span: Span, asked: AskedClass, kb: KnowledgeBase) -> _Judgement:
    """Add what the candidate's own words say."""
    language, words = kb.language, span.key.split() or [""]
    ends = {words[0], words[-1]} if len(words) > 1 else set()
    ends.update(head for _, head in language.compound_splits(words[-1]))
    has_noun = asked.head in ends or (len(words) > 1 and (asked.noun in words or asked.head in words))
    found = {
        "noun in name": has_noun,
        "like word in name": 1.0 if has_noun else max(map(asked.nearness, ends), default=0.0),
        "in wordnet": span.key.upper() in asked.below or (span.key in asked.below and span.key != asked.noun),
        "no name": 0.0 if span.names or span.entity else min(asked.attestation / _MANY, 1.0),
    }
    if span.names and not found["like word in name"]:
        found["other word in name"] = any(end in language.name_heads or end in language.kinds for end in ends)
    features, reason, entity, label = judgement
    if has_noun or found["in wordnet"]:
        features = {name: value for name, value in features.items() if name not in ("excluded", "alien")}
        if not features.get("label"):
            source = "its own words suggest the class" if has_noun else "the wordnet has it under"
            reason, label = f"{source} {asked.noun}", None
    return _Judgement(features | found, reason or f"it is not known as {asked.noun}", entity, label)
