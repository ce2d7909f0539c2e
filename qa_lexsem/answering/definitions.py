"""Definitions, in the paper's two phases: choose a class, then give it its modifiers."""

import math
from collections import Counter
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from qa_lexsem.answering import informativeness
from qa_lexsem.answering.descriptions import descriptions
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.languages import Language
from qa_lexsem.model import Answer, Evidence, Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.linking import Match
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_PATTERN, Claim
from qa_lexsem.text import key, words

MODEL = "definition"
ANSWERS = 5
SURE = 0.8  # below this, or for a noun alone, the text is read as well
_GUESS = 0.4  # below this a description is no answer
_SECOND = 0.5  # a second description joins the first if it is likelier than not
_FACTS, _NAMESAKES = 40, 5
_JOINED_WORDS, _MAX_WORDS = 10, 14


class Option(NamedTuple):
    text: str
    noun: str
    """Empty for what an acronym stands for."""
    evidence: Evidence
    features: Features
    reasons: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        """Several descriptions may be right, so each has a chance of its own."""
        return weights.chances(MODEL, [self.features], {})[0]


@hookimpl(trylast=True)
def lexsem_define(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if question.type != "definition":
        return None
    if kb.method == "paper":
        return _as_the_paper(question, kb)
    found = from_tables(question, kb)
    if not any(option.chance >= SURE and not option.features.get("bare") for option in found):
        found += from_text(question, kb, found)
    if answers := ranked(found, kb.language):
        return answers
    # A name that is mentioned and not described is left to the host.
    return None if found or linking.is_mentioned(question.focus or "", kb) else []


def ranked(found: list[Option], language: Language) -> list[Answer]:
    scored = sorted(((option.chance, option) for option in found), key=lambda pair: -pair[0])
    best: dict[str, tuple[float, Option]] = {}
    for chance, option in takewhile(lambda pair: pair[0] >= _GUESS, scored):
        # The paper's second phase: another sentence may give the same class its modifiers.
        own = set(words(option.text))
        fuller = (
            other
            for its_chance, other in scored
            if its_chance > chance / 2
            and (other.noun, other.reasons) == (option.noun, option.reasons)
            and own < set(words(other.text))
        )
        option = next(fuller, option)
        best.setdefault(key(option.text), (chance, option))
        if len(best) == ANSWERS:
            break
    top = list(best.values())
    answers = [Answer(option.text, chance, (option.evidence,), option.reasons) for chance, option in top]
    second = next((o for chance, o in top[1:] if chance >= _SECOND and _adds(o, top[0][1], language)), None)
    if second:
        evidence = tuple(dict.fromkeys([*answers[0].evidence, second.evidence]))
        answers[0] = replace(
            answers[0], text=f"{answers[0].text} {language.conjunction} {second.text}", evidence=evidence
        )
    return answers


def _adds(second: Option, first: Option, language: Language) -> bool:
    """Whether *first and second* is a short phrase about one thing that says nothing twice."""
    both = [word for word in words(f"{first.text} {second.text}") if word not in language.stop_words]
    return (
        bool(first.noun and second.noun)
        and first.reasons == second.reasons
        and not any(
            each.features.get(odd) for each in (first, second) for odd in ("wrong kind", "text: a name")
        )
        and not (second.features["vague"] or second.text in language.kinds)
        and len(both) == len(set(both))
        and not (first.noun.endswith(second.noun) or second.noun.endswith(first.noun))
        and f" {language.conjunction} " not in first.text + second.text
        and len(f"{first.text} {second.text}".split()) < _JOINED_WORDS
    )


def from_tables(question: Question, kb: KnowledgeBase) -> list[Option]:
    matches = _namesakes(question, kb)[:_NAMESAKES]
    mentions = sum(match.name.frequency + 1 for match in matches)
    found = []
    for match in matches:
        facts = kb.claims.about(match.name.key, _FACTS, doubtful=True)
        nouns = Counter[str]()
        for fact in facts:
            nouns[_class_of(fact)] += fact.frequency
        about_name = {
            f"matched {match.how}": 1.0,
            "namesake share": math.log((match.name.frequency + 1) / mentions),
            "surname of a thing": match.how == "short" and question.expects != "person",
            "facts": math.log1p(len(facts)),
        }
        for fact in facts:
            if key(fact.phrase) == key(question.focus or "") or not (
                fact.sure or informativeness.is_noun(fact.noun, kb)
            ):
                continue
            text, count = _phrase(fact, facts, kb), nouns[_class_of(fact)]
            features = about_name | _features(fact, text, question, kb.language)
            features |= {"class count": math.log(count), "class share": count / nouns.total()}
            features |= informativeness.features(fact.noun, text, question, kb) if fact.noun else {}
            found.append(Option(text, fact.noun, fact.evidence, features, _reasons(match)))
    return found


def from_text(question: Question, kb: KnowledgeBase, known: list[Option]) -> list[Option]:
    """What the sentences with the name say beside the `known` facts."""
    labels = {option.noun for option in known}
    tabled = {(option.noun, option.evidence.sentence) for option in known}
    found = []
    for noun, text, sentence, features in descriptions(question, kb):
        if noun in kb.language.relational or noun in kb.language.offices:
            text = informativeness.with_topic(text, noun, sentence.topic, bool(features.get("possessed")), kb)
        general = informativeness.features(noun, text, question, kb)
        features |= general | {
            "bias": 1.0,
            "a label too": noun in labels,
            "a label here": (noun, sentence.text) in tabled,
            "other labels": bool(labels),
        }
        own = {f"text: {name}": value for name, value in features.items()}
        longer = (
            each.name
            for each in sentence.mentions
            if key(each.name).endswith(f" {key(question.focus or '')}")
        )
        reasons = tuple(f"read as {name}" for name in longer)[:1]
        found.append(Option(text, noun, sentence.evidence, general | own, reasons))
    return found


def _namesakes(question: Question, kb: KnowledgeBase) -> list[Match]:
    return sorted(linking.find(question.focus or "", kb), key=lambda m: (m.how != "exact", -m.name.frequency))


def _class_of(fact: Claim) -> str:
    return fact.head or fact.noun or key(fact.phrase)


def _phrase(fact: Claim, facts: list[Claim], kb: KnowledgeBase) -> str:
    """A fact's phrase, with the clause or topic that its noun needs, or the labels listed with it."""
    text, language = fact.phrase, kb.language
    if (
        fact.clause
        and fact.key not in key(fact.clause)
        and (
            fact.noun in language.vague
            or language.kinds.get(fact.noun) == "organisation"
            or fact.clause.startswith(f"{language.purpose} ")
            or (not fact.before and not fact.after)
        )
    ):
        longer = f"{text} {fact.clause}"
        return longer if len(longer.split()) <= _MAX_WORDS else text
    parts = [text]
    for other in facts:
        listed = (
            other.sentence_id == fact.sentence_id
            and other.pattern == fact.pattern != "verb"
            and other.noun != fact.noun
            and other.sure
        )
        after = listed and other.sentence.find(other.phrase) > fact.sentence.find(fact.phrase) >= 0
        if after and len(" ".join([*parts, other.phrase]).split()) < _JOINED_WORDS and len(parts) < 3:
            parts.append(other.phrase)
    parts.sort(key=fact.sentence.find)
    if parts[1:]:
        return f"{', '.join(parts[:-1])} {language.conjunction} {parts[-1]}"
    # Someone who turns up in other documents too may just be a visitor in this one.
    is_local = 2 * sum(other.doc == fact.doc for other in facts) > len(facts)
    if not (fact.noun and fact.topic and is_local) or fact.key == language.name_key(fact.topic):
        return text
    before = words(fact.sentence.partition(fact.phrase)[0])
    return informativeness.with_topic(
        text, fact.noun, fact.topic, not language.possessives.isdisjoint(before[-3:]), kb
    )


def _features(fact: Claim, text: str, question: Question, language: Language) -> Features:
    return {
        "bias": 1.0,
        f"by {fact.pattern}": 1.0,
        "doubtful": not fact.sure,
        "said again": math.log(fact.frequency),
        "modified": bool(fact.before),
        "nationality": any(word in language.places for word in key(fact.before or "").split()),
        "complement": bool(fact.after),
        "organisation": fact.organisation is not None,
        "lengthened": len(text) > len(fact.phrase),
        "other kind": (question.expects == "person") != bool(fact.person),
        "own article": fact.title is not None and fact.key in key(fact.title),
        "repeats name": fact.key in key(text),
    }


def _reasons(match: Match) -> tuple[str, ...]:
    return () if match.how == "exact" else (f"read as {match.name.name}",)


def _as_the_paper(question: Question, kb: KnowledgeBase) -> list[Answer]:
    """The most frequent class in appositions, with its most frequent adjectives and prepositional phrases."""
    for match in _namesakes(question, kb):
        facts = [fact for fact in kb.claims.about(match.name.key) if fact.pattern == PAPER_PATTERN]
        nouns = Counter[str]()
        for fact in facts:
            nouns[fact.noun] += fact.frequency
        for noun, count in nouns.most_common(1):
            fact = max(
                (f for f in facts if f.noun == noun), key=lambda f: (bool(f.before or f.after), f.frequency)
            )
            return [Answer(fact.phrase, count / nouns.total(), (fact.evidence,), _reasons(match))]
    return []
