"""Where someone holds an office, if no sentence says so: *President Lincoln*, *premier Kok*.

A text leaves out the country of its own leaders and names that of others. So each document that gives a
person the bare title votes for its own country.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from qa_lexsem.languages import offices
from qa_lexsem.model import Entity
from qa_lexsem.pooling.offices.places import (
    Place,
    country_among,
    governed_place,
    is_bare,
    is_country,
    place_of,
)
from qa_lexsem.pooling.offices.roles import Role, role_in
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

_AGREEING = 4  # documents that make a place sure
_LEAD = 2  # times the votes for any other


class Presumption(NamedTuple):
    place: Place
    is_sure: bool


def presumptions(role: Role, kb: KnowledgeBase) -> dict[str, Presumption]:
    """By key, the place of each person who has this role in bare titles only."""
    vocabulary = offices.of(kb.language.code)
    is_public = role.noun in vocabulary.national | vocabulary.local and not role.field
    return kb.cached(_presumptions, role) if is_public else {}


def _presumptions(role: Role, kb: KnowledgeBase) -> dict[str, Presumption]:
    stated: defaultdict[str, Counter[Place]] = defaultdict(Counter)
    documents: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in kb.claims.with_role(role.wordings(kb.language)):
        if claim.sure and role_in(claim, kb.language) == role:
            if place := place_of(claim, role, kb):
                stated[claim.key][place] += 1
            elif is_bare(claim, kb):
                documents[claim.doc].append(claim)
    homes = {person: places.most_common(1)[0][0] for person, places in stated.items()}
    topics = kb.entities.by_key({topic for claims in documents.values() if (topic := claims[0].topic_key)})
    first = _vote(documents.values(), topics, homes, role, kb)
    # Those whose place is now sure tell in turn what the other titles in their documents mean.
    homes |= {person: each.place for person, each in first.items() if each.is_sure}
    return first | _vote(documents.values(), topics, homes, role, kb)


def _vote(
    documents: Iterable[list[Claim]],
    topics: dict[str, Entity],
    homes: dict[str, Place],
    role: Role,
    kb: KnowledgeBase,
) -> dict[str, Presumption]:
    votes: defaultdict[str, Counter[Place]] = defaultdict(Counter)
    told: set[tuple[str, Place]] = set()
    for claims in documents:
        unplaced = [claim for claim in claims if claim.key not in homes]
        topic = topics.get(claims[0].topic_key or "")
        own = unplaced and _own_place(claims[0].title, topic, role, homes, kb)
        if place := unplaced and (
            own or _named_country(claims[0], role, homes, kb) or _usual_place(claims, homes)
        ):
            for person in {claim.key for claim in unplaced}:
                votes[person][place] += 1
        if own:
            told |= {(claim.key, own) for claim in unplaced if is_told(claim) or claim.key == claim.topic_key}
    return {person: _presumption(person, own, told) for person, own in votes.items()}


def _presumption(person: str, votes: Counter[Place], told: set[tuple[str, Place]]) -> Presumption:
    place = max(votes, key=lambda place: ((person, place) in told, votes[place]))
    rivals = [_LEAD * count for other, count in votes.items() if other != place]
    is_agreed = votes[place] >= max([_AGREEING, *rivals])
    return Presumption(place, (person, place) in told or is_agreed)


def is_told(claim: Claim) -> bool:
    """A text tells who takes or leaves its own offices, and only mentions the holders of others."""
    is_dated = claim.since or claim.until or (claim.event and (claim.date or claim.context_year))
    return bool(is_dated or claim.ordinal or claim.status == "current")


def _own_place(
    title: str | None, topic: Entity | None, role: Role, homes: dict[str, Place], kb: KnowledgeBase
) -> Place | None:
    """What a document is about: a place, its government or president, or one of its people."""
    is_national = role.noun in offices.of(kb.language.code).national
    if is_national and (place := governed_place((title or "").lower().removeprefix(role.noun), kb)):
        return place
    if not topic:
        return None
    place = Place(topic.key, topic.name)
    if topic.kind != "person":
        is_town = topic.kind == "place" and not is_country(place, kb)
        return place if (is_country(place, kb) if is_national else is_town) else None
    if topic.key in homes or not is_national or role.noun in kb.language.leading:
        return homes.get(topic.key)  # an American who becomes president may well be that of a company
    return _nationality(topic, kb)


def _named_country(claim: Claim, role: Role, homes: dict[str, Place], kb: KnowledgeBase) -> Place | None:
    """The country that a document names most, if that is known to have the office at all."""
    is_national = role.noun in offices.of(kb.language.code).national
    place = country_among(words(claim.document_country or ""), kb) if is_national else None
    return place if place in homes.values() else None


def _nationality(person: Entity, kb: KnowledgeBase) -> Place | None:
    own = (claim for claim in kb.claims.about(person.key) if claim.topic_key == person.key)
    opening = min(own, key=lambda claim: claim.position, default=None)
    return country_among(words(opening.before or ""), kb) if opening else None


def _usual_place(claims: Iterable[Claim], homes: dict[str, Place]) -> Place | None:
    """The place of most others to whom a document gives the bare title."""
    places = Counter(homes[person] for person in {claim.key for claim in claims} if person in homes)
    return next((place for place, count in places.items() if count > places.total() / 2), None)
