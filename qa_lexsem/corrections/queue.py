"""What to check first: the doubtful facts and merges on which most answers depend.

People ask about an entity about as often as the corpus mentions it. A fact is ranked by the mentions that
it speaks for, times the chance that it is wrong.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

from qa_lexsem.corrections.doubts import Doubt, Kind, evidence_of
from qa_lexsem.corrections.merges import doubtful_merges
from qa_lexsem.corrections.names import namesake_of
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.corrections import Correction

PROMINENT = 1000  # entities to look at; the others are mentioned too seldom to reach the top


def doubts(kb: KnowledgeBase, kind: Kind = "class", top: int = 100) -> list[Doubt]:
    """The most urgent of those that no one has decided."""
    if kind not in ("class", "merge"):
        raise LexsemError(f"There is no queue '{kind}'. Choose class or merge.")
    prominent = kb.entities.prominent(PROMINENT)
    ranked = _facts(prominent, kb) if kind == "class" else doubtful_merges(prominent, kb)
    decided = set(kb.corrections.current().by_subject)
    found: list[Doubt] = []
    for doubt in ranked:
        if len(found) >= top:
            break
        if doubt.accept.subject not in decided:
            decided.add(doubt.accept.subject)
            found.append(doubt)
    return found


def _facts(prominent: list[Entity], kb: KnowledgeBase) -> Iterator[Doubt]:
    """An entity's classes, and the roles at it. Each speaks for its share of what is claimed."""
    facts = []
    nouns = kb.roles.current()
    for entity in prominent:
        labels = [claim for claim in kb.claims.about(entity.key) if claim.noun]
        roles = [c for c in kb.claims.at(entity.key) if c.sure and c.person and nouns.admits(c.noun, c.head)]
        for claims, organisation in ((labels, ""), (roles, entity.name)):
            groups = defaultdict[tuple[str, str], list[Claim]](list)
            for claim in claims:
                groups[claim.key, claim.noun].append(claim)
            for group in groups.values():
                facts.append(
                    (entity.mentions * len(group) / len(claims), _chance(group), organisation, group)
                )
    for mentions, chance, organisation, group in sorted(facts, key=lambda fact: -fact[0] * (1 - fact[1])):
        (entity,) = kb.entities.by_key([group[0].key]).values()
        rest = group[0].noun, organisation, namesake_of(entity, kb)
        accept, reject = Correction(entity.name, "is indeed", *rest), Correction(entity.name, "is not", *rest)
        yield Doubt("class", accept, reject, chance, math.ceil(mentions), evidence_of(group))


def _chance(claims: list[Claim]) -> float:
    """Documents are independent witnesses: the fact fails only if each one's best claim does."""
    best = {claim.doc: claim.chance for claim in sorted(claims, key=lambda claim: claim.chance)}
    return 1 - math.prod(1 - chance for chance in best.values())
