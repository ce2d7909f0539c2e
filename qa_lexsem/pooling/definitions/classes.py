"""The paper's first phase: the class that independent documents agree on, and that tells what a thing is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qa_lexsem.model import Entity
from qa_lexsem.pooling.definitions import informativeness
from qa_lexsem.scoring.features import Features, Model, softmax
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim

MODEL = Model(
    "definition_classes",
    {
        "bias": "always 1",
        "best claim": "the log-odds that the likeliest sentence bears the class out",
        "agreement": "the logarithm of the number of documents that give the class, each by its chance",
        "family agreement": "the same, with its compounds, its head and its synonyms",
        "share": "its part of the agreement on all the entity's classes",
        "family share": "the same, with its compounds, its head and its synonyms",
        "behind": "how far its family's agreement falls short of the best class's",
        "repeated": "how often its documents say it again",
        "mentions": "the logarithm of the entity's mentions: a well-known name draws many asides",
        "by {pattern}": "the chance of the likeliest claim that this pattern found",
        "own article": "it is said in a document about the entity",
        "own opening": "it is said in the first sentence of such a document",
        "first in opening": "it is the first class of that sentence",
        "other opening": "such a sentence gives only other classes",
        "early": "how near to the start of such a document it is said",
        "modified": "the share of its claims that have a modifier",
        "with nationality": "a claim gives it a nationality",
        "plural": "it is only said of several things at once",
        "term": "the entity is a common noun",
        "in the name": "the name has the noun in it",
        "other kind": "how rarely entities of this kind have the class",
        **informativeness.FEATURES,
    },
    positive=["best claim", "agreement", "family agreement", "own opening"],
)
_SEVERAL, _LIKELY = 3, 0.5
_SUREST = 0.99  # keeps log-odds finite


class Class(NamedTuple):
    noun: str
    claims: list[Claim]
    """The likeliest first."""
    family: frozenset[str]
    """The entity's nouns that say much the same: *stad*, *havenstad* and *hoofdstad*."""
    features: Features
    odds: float
    """The log-odds that it says what the entity is."""

    @property
    def documents(self) -> int:
        return len({claim.doc for claim in self.claims})

    @property
    def chance(self) -> float:
        return softmax([self.odds], none=0.0)[0]


def agreement(claims: Iterable[Claim]) -> float:
    """The expected number of documents that bear one of the claims out. Repeating adds nothing."""
    best: dict[str, float] = {}
    for claim in claims:
        if claim.chance > best.get(claim.doc, 0.0):
            best[claim.doc] = claim.chance
    return sum(best.values())


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def is_own_article(claim: Claim) -> bool:
    return claim.topic_key == claim.key


def classes(entity: Entity, claims: Sequence[Claim], kb: KnowledgeBase) -> list[Class]:
    """Every noun that the claims give the entity, the best first."""
    by_noun = defaultdict[str, list[Claim]](list)
    for claim in sorted(claims, key=lambda claim: -claim.chance):
        if claim.noun and informativeness.is_noun(claim, kb):
            by_noun[claim.noun].append(claim)
    families = _families(by_noun, kb)
    own = {noun: agreement(said) for noun, said in by_noun.items()}
    shared = {
        noun: agreement(claim for kin in family for claim in by_noun[kin]) if len(family) > 1 else own[noun]
        for noun, family in families.items()
    }
    total, most = sum(own.values()), max(shared.values(), default=0.0)
    opening = [claim for claim in claims if claim.noun and not claim.position and is_own_article(claim)]
    first = min(opening, key=lambda claim: claim.sentence.find(claim.phrase), default=None)
    name, weights, found = entity.name.lower(), kb.weights[MODEL], []
    for noun, said in by_noun.items():
        opens = max((claim.chance for claim in opening if claim.noun == noun), default=0.0)
        features = {
            "bias": 1.0,
            "agreement": math.log1p(own[noun]),
            "family agreement": math.log1p(shared[noun]),
            "share": own[noun] / total,
            "family share": shared[noun] / total,
            "behind": math.log1p(most) - math.log1p(shared[noun]),
            "mentions": math.log1p(entity.mentions),
            "own opening": opens,
            "first in opening": first is not None and first.noun == noun,
            "other opening": bool(opening) and not opens,
            "term": entity.kind == "term",
            "in the name": noun in name,
            "other kind": informativeness.misfit(noun, said[0].head, entity.kind, kb),
            **_how_it_is_said(said, kb),
            **kb.cached(informativeness.features, noun, said[0].head),
        }
        found.append(Class(noun, said, families[noun], features, weights.score(features)))
    return sorted(found, key=lambda class_: -class_.odds)


def outvotes(one: Class, other: Class) -> bool:
    """Several documents that agree on a likely class beat one that gives another, unless as its opening."""
    is_agreed = one.documents >= _SEVERAL and one.chance >= _LIKELY and not one.features["vague"]
    is_lone = other.documents == 1 and not other.features["own opening"]
    return is_agreed and is_lone and other.noun not in one.family


def _families(by_noun: dict[str, list[Claim]], kb: KnowledgeBase) -> dict[str, frozenset[str]]:
    by_head = defaultdict[str, set[str]](set)
    for noun, claims in by_noun.items():
        by_head[claims[0].head or noun].add(noun)
    if len(by_noun) == 1:
        return {noun: frozenset([noun]) for noun in by_noun}
    return {
        noun: frozenset(by_head[claims[0].head or noun] | (by_noun.keys() & kb.language.synonyms_of(noun)))
        for noun, claims in by_noun.items()
    }


def _how_it_is_said(claims: list[Claim], kb: KnowledgeBase) -> Features:
    places = kb.language.places
    positions = [claim.position for claim in claims if is_own_article(claim)]
    adjectives = (word for claim in claims if claim.before for word in claim.before.lower().split())
    return {
        **{f"by {claim.pattern}": claim.chance for claim in reversed(claims)},
        "best claim": log_odds(claims[0].chance),
        "repeated": math.log(sum(claim.frequency for claim in claims) / len({claim.doc for claim in claims})),
        "own article": bool(positions),
        "early": 1 / math.sqrt(1 + min(positions)) if positions else 0.0,
        "modified": len([claim for claim in claims if claim.before or claim.after]) / len(claims),
        "with nationality": any(word in places for word in adjectives),
        "plural": all(claim.plural for claim in claims),
    }
