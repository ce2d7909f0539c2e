"""An entity's descriptions, in the paper's two phases: choose a class, then give it its modifiers."""

import json
import math
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from qa_lexsem.model import Entity
from qa_lexsem.pooling.definitions import classes, composition, informativeness, modifiers, traits
from qa_lexsem.pooling.definitions.claims import OTHER_NAMES, claims_about
from qa_lexsem.pooling.definitions.classes import Class, agreement, log_odds
from qa_lexsem.pooling.definitions.composition import Composer, Draft, Rated
from qa_lexsem.pooling.definitions.wording import wording_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.definitions import Description, path_of, write
from qa_lexsem.text import key

FEATURES = {
    "class": "the log-odds that its noun is a good class",
    "class chance": "the same as a chance",
    "class behind": "how far those log-odds fall short of the best class's",
    "best claim": "the log-odds that the least likely of its sentences bears it out",
    "mentions": "the logarithm of the entity's mentions",
    "vague": "its noun is true of too many things",
    "acronym": "it is what an acronym stands for",
    "alias": "it is a longer name for the same thing",
    "expansion agreement": "the logarithm of the number of documents that give either",
    "expansion share": "their share of those that give any longer name",
    **composition.FEATURES,
}
_MANY_CLAIMS = 12
_CLASSES = 4  # that are given their modifiers


def descriptions(entity: Entity, kb: KnowledgeBase) -> list[Description]:
    """As `describe` gives them; but ready made if the build stored them, and nothing has changed since."""
    stored = None
    if entity.mentions > 1 and not kb.entities.is_corrected(entity.key):
        stored = kb.definitions.stored(entity.key, kb.cached(_version))
    return describe(entity, kb) if stored is None else stored


def store_ready_made(connection: sqlite3.Connection) -> None:
    """The build's last step: store the descriptions that would take long to compose on reading."""
    connection.commit()
    with KnowledgeBase(path_of(connection)) as kb:
        entities = kb.entities.by_key(kb.definitions.much_described(_MANY_CLAIMS))
        described = [(key, describe(entity, kb)) for key, entity in sorted(entities.items())]
        version = _version(kb)
    write(connection, described, version)


def _version(kb: KnowledgeBase) -> int:
    """Differs for other weights and other wording."""
    weights = [kb.weights[model].weights for model in (classes.MODEL, traits.MODEL)]
    return zlib.crc32(json.dumps([weights, vars(wording_of(kb))], default=sorted, sort_keys=True).encode())


def phrases_in(claims: list[Claim], kb: KnowledgeBase) -> list[modifiers.Phrase]:
    return [modifiers.read(claim, kb) for claim in claims if claim.pattern not in OTHER_NAMES]


def describe(entity: Entity, kb: KnowledgeBase) -> list[Description]:
    """The phrases from which a definition is chosen."""
    claims = claims_about(entity, kb)
    drafted = list(islice(_drafted(entity, claims, kb), _CLASSES))
    with_traits = [class_ for class_, drafts in drafted if any(draft.traits for draft in drafts)]
    found = {each.text: each for each in _expansions(entity, claims)}
    for class_, drafts in drafted:
        if not any(classes.outvotes(other, class_) for other in with_traits):
            for draft in drafts:
                if draft.text not in found:
                    found[draft.text] = _description(draft, class_, drafted[0][0], kb)
    return list(found.values())


def _drafted(entity: Entity, claims: list[Claim], kb: KnowledgeBase) -> Iterator[tuple[Class, list[Draft]]]:
    """The classes that can be put into words, the best first."""
    ranked, phrases = classes.classes(entity, claims, kb), phrases_in(claims, kb)
    all_traits, weights = traits.Traits(entity, phrases, ranked, kb), kb.weights[traits.MODEL]
    for class_ in ranked:
        rated = [Rated(weights.chance(trait.features), trait) for trait in all_traits.of(class_)]
        if drafts := list(Composer(class_, rated, phrases, ranked, kb).drafts()):
            yield class_, drafts


def _description(draft: Draft, class_: Class, best: Class, kb: KnowledgeBase) -> Description:
    features = draft.features | {
        "class": class_.odds,
        "class chance": class_.chance,
        "class behind": best.odds - class_.odds,
        "best claim": log_odds(min(claim.chance for claim in draft.claims)),
        "mentions": class_.features["mentions"],
        "vague": class_.features["vague"],
    }
    support = [(class_.noun, class_.documents)]
    support += [(trait.modifier.text, trait.documents) for trait in draft.traits]
    evidence = {claim.sentence_id: claim.evidence for claim in draft.claims}
    personal = informativeness.personal(class_.noun, class_.claims[0].head, kb)
    return Description(draft.text, class_.noun, personal, features, tuple(support), tuple(evidence.values()))


def _expansions(entity: Entity, claims: list[Claim]) -> Iterator[Description]:
    by_wording = defaultdict[str, list[Claim]](list)
    for claim in claims:
        if claim.pattern in OTHER_NAMES:
            by_wording[key(claim.phrase)].append(claim)
    total = sum(map(agreement, by_wording.values()))
    for said in by_wording.values():
        best = max(said, key=lambda claim: claim.chance)
        features = {
            best.pattern: 1.0,
            "expansion agreement": math.log1p(agreement(said)),
            "expansion share": agreement(said) / total,
            "best claim": log_odds(best.chance),
            "mentions": math.log1p(entity.mentions),
        }
        support = ((best.phrase, len({claim.doc for claim in said})),)
        yield Description(best.phrase, "", 0.0, features, support, (best.evidence,))
