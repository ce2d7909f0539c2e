"""Definitions: of the descriptions that were pooled for a name's bearers, the likeliest to answer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from qa_lexsem.answering.corrected import given_definitions
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Entity, Expected, Question
from qa_lexsem.pooling import definitions as pooled
from qa_lexsem.questions import linking
from qa_lexsem.questions.linking import Match
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.definitions import Description
from qa_lexsem.text import key, words

MODEL = Model(
    "definitions",
    {
        "bias": "always 1",
        "matched {how}": "how the name in the question leads to the entity",
        "namesake share": "the logarithm of the entity's part in the mentions of the name's bearers",
        "surname of a thing": "the question is about a thing, and the name is somebody's surname",
        "wrong kind": "the chance that the noun is for a thing if the question asks *who*, and the reverse",
        "repeats name": "it has the name in it",
        "adds nothing": "all its words are in the name",
        **pooled.FEATURES,
    },
    positive=["class", "class chance", "namesake share"],
    negative=["wrong kind"],
)
ANSWERS = 5
# A description with a lower chance is no answer, unless its class is likely and it merely says too little.
_GUESS, _LIKELY = 0.2, 0.5
_NAMESAKES = 5
_NEARLY = 0.85  # of the best chance; a fuller phrase for the same class is worth that risk


class Option(NamedTuple):
    match: Match
    description: Description
    features: Features


@hookimpl(trylast=True)
def lexsem_define(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if question.type != "definition" or kb.method == "paper":
        return None
    return _define(question, bearers(question, kb), kb)


def of_entity(entity: Entity, kb: KnowledgeBase) -> list[Answer]:
    """What one bearer of a name is, best first."""
    expects: Expected | None = "person" if entity.kind == "person" else None
    question = Question(entity.name, "definition", entity.name, expects=expects)
    return _define(question, [Match(entity, "exact")], kb)


def _define(question: Question, matches: Sequence[Match], kb: KnowledgeBase) -> list[Answer]:
    """Each bearer's definition, the most prominent first; then what else they are."""
    given = given_definitions(question.focus or "", matches, kb)
    firsts, others = [given[None]] if None in given else [], list[Answer]()
    found = options(question, matches, kb)
    for match in matches:
        if match.entity.key in given:
            firsts.append(given[match.entity.key])
        else:
            own = [option for option in found if option.match is match]
            answers = [_answer(*pair, len(matches) > 1) for pair in _best_of_each_class(own, kb)]
            firsts += answers[:1]
            others += answers[1:]
    # A prominent bearer of which little is known gives way to one that is well described.
    weak = max((answer.score / 2 for answer in firsts), default=0.0)
    firsts.sort(key=lambda answer: answer.score < weak)
    return (firsts + sorted(others, key=lambda answer: -answer.score))[:ANSWERS]


def bearers(question: Question, kb: KnowledgeBase) -> list[Match]:
    """The entities that the question may be about. *A glacier* is the term, never a thing of that name."""
    focus = question.focus or ""
    matches = linking.find(focus, kb)
    terms = [match for match in matches if match.entity.kind == "term"]
    names = [match for match in matches if match.entity.kind != "term"]
    before = words(question.text.rpartition(focus)[0]) if focus else []
    if focus.islower() and not kb.language.indefinite.isdisjoint([*before[-1:], *words(focus)[:1]]):
        return terms
    if not focus.islower():
        return (names + terms)[:_NAMESAKES]
    word = kb.words.get(key(focus))
    is_common_noun = word.noun is not None and word.capital < _LIKELY
    return terms if is_common_noun else (terms + names)[:_NAMESAKES]


def options(question: Question, matches: Sequence[Match], kb: KnowledgeBase) -> list[Option]:
    asked = key(question.focus or "")
    asked_words, asks_person = set(asked.split()), question.expects == "person"
    mentions = sum(match.entity.mentions + 1 for match in matches)
    found = []
    for match in matches:
        of_match = {
            "bias": 1.0,
            f"matched {match.how}": 1.0,
            "namesake share": math.log((match.entity.mentions + 1) / mentions),
            "surname of a thing": match.how == "short" and not asks_person,
        }
        for description in pooled.descriptions(match.entity, kb):
            text = key(description.text)
            is_asked = text == asked or ("acronym" in description.features and len(text) <= 2 * len(asked))
            if is_asked:
                continue
            features = description.features | of_match
            if description.noun:
                features["wrong kind"] = 1 - description.personal if asks_person else description.personal
                features["repeats name"] = f" {asked} " in f" {text} "
                features["adds nothing"] = asked_words.issuperset(text.split())
            found.append(Option(match, description, features))
    return found


def _best_of_each_class(found: Sequence[Option], kb: KnowledgeBase) -> list[tuple[Option, float]]:
    weights = kb.weights[MODEL]
    rated = [(option, weights.chance(option.features)) for option in found]
    best: dict[str, tuple[Option, float]] = {}
    fuller: dict[str, tuple[Option, float]] = {}
    for option, chance in sorted(rated, key=lambda pair: -pair[1]):
        if chance >= _GUESS or _has_sure_class(option):
            noun = option.description.noun
            _, highest = best.setdefault(noun, (option, chance))
            chosen, _ = fuller.get(noun, best[noun])
            if chance >= _NEARLY * highest and _says_more(option.description, chosen.description):
                fuller[noun] = option, chance
    return list((best | fuller).values())


def _has_sure_class(option: Option) -> bool:
    """A noun alone scores low, but is better than NIL where documents agree on it or none is better."""
    features, (_, documents) = option.features, option.description.support[0]
    is_meant = option.match.how == "exact" or not features["namesake share"]
    is_attested = documents > 1 or features.get("class behind") == 0.0
    return (
        is_meant and is_attested and "clause" not in features and features.get("class chance", 0.0) >= _LIKELY
    )


def _says_more(one: Description, other: Description) -> bool:
    """*Iranian news agency* says more than *Iranian agency*. A second class is not worth the words."""
    return "listed" not in one.features and set(one.text.split()) > set(other.text.split())


def _answer(option: Option, chance: float, has_namesakes: bool) -> Answer:
    match, description, _ = option
    reasons = _agreement(match.entity, description)
    if match.how != "exact" or has_namesakes:
        reasons.insert(0, f"read as {match.entity.name}")
    return Answer(description.text, chance, description.evidence, tuple(reasons))


def _agreement(entity: Entity, description: Description) -> list[str]:
    (noun, documents), *modifiers = description.support
    if not description.noun:
        return [f"{_documents(documents, 'spell')} the name out as “{noun}”"]
    return [
        f"{_documents(documents, 'call')} {entity.name} “{noun}”",
        *(f"{_documents(count, 'say')} “{modifier}”" for modifier, count in modifiers),
    ]


def _documents(count: int, verb: str) -> str:
    return f"1 document {verb}s" if count == 1 else f"{count} documents {verb}"
