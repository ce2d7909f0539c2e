"""What to check first: the doubtful facts and merges on which most answers depend.

People ask about an entity about as often as the corpus mentions it. A fact is ranked by the mentions that
it speaks for, times the chance that it is wrong.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.corrections.doubts import Doubt, Kind, evidence_of
from qa_lexsem.corrections.merges import doubtful_merges
from qa_lexsem.corrections.names import namesake_of
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Entity
from qa_lexsem.pooling.offices.posts import chances_by_document
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.corrections import Correction

PROMINENT = 1000  # entities to look at; the others are mentioned too seldom to reach the top


def doubts(kb: KnowledgeBase, kind: Kind = "class", top: int = 100) -> list[Doubt]:
    """The most urgent of those that no one has decided."""
    if kind not in ("class", "merge"):
        raise LexsemError(f"There is no queue '{kind}'. Choose class or merge.")
    prominent = kb.entities.prominent(PROMINENT)
    ranked = _doubtful_facts(prominent, kb) if kind == "class" else doubtful_merges(prominent, kb)
    decided = set(kb.corrections.current().by_subject)
    found: list[Doubt] = []
    for doubt in ranked:
        if len(found) >= top:
            break
        if doubt.accept.subject not in decided:
            decided.add(doubt.accept.subject)
            found.append(doubt)
    return found


class Fact(NamedTuple):
    holder: Entity
    organisation: str
    claims: list[Claim]
    mentions: float
    chance: float


def _doubtful_facts(prominent: list[Entity], kb: KnowledgeBase) -> Iterator[Doubt]:
    """An entity's classes, and the roles at it."""
    nouns, facts = kb.roles.current(), list[Fact]()
    for entity in prominent:
        labels = [claim for claim in kb.claims.about(entity.key) if claim.noun]
        roles = [c for c in kb.claims.at(entity.key) if c.sure and c.person and nouns.admits(c.noun, c.head)]
        facts += _facts(labels, entity.mentions, "", kb)
        facts += _facts(roles, entity.mentions, entity.name, kb)
    for fact in sorted(facts, key=lambda fact: -fact.mentions * (1 - fact.chance)):
        name, rest = fact.holder.name, (fact.claims[0].noun, fact.organisation, namesake_of(fact.holder, kb))
        accept, reject = Correction(name, "is indeed", *rest), Correction(name, "is not", *rest)
        yield Doubt("class", accept, reject, fact.chance, math.ceil(fact.mentions), evidence_of(fact.claims))


def _facts(claims: list[Claim], mentions: int, organisation: str, kb: KnowledgeBase) -> Iterator[Fact]:
    """Each fact speaks for its share of the mentions, but for no more than its holder has."""
    groups = defaultdict[tuple[str, str], list[Claim]](list)
    for claim in claims:
        groups[claim.key, claim.noun].append(claim)
    holders = kb.entities.by_key({claim.key for claim in claims})
    for (key, _), group in groups.items():
        share = min(mentions * len(group) / len(claims), holders[key].mentions)
        yield Fact(holders[key], organisation, group, share, _chance(group))


def _chance(claims: list[Claim]) -> float:
    """Documents are independent witnesses: the fact fails only if each one's best claim does."""
    return 1 - math.prod(1 - chance for chance in chances_by_document(claims))
