"""Where an office is held: the organisation of a claim, with a country under all its names."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from qa_lexsem.languages import Language, offices
from qa_lexsem.pooling.offices.roles import Role, is_portfolio
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words


class Place(NamedTuple):
    """The entity at which an office is held."""

    key: str
    name: str


def place_of(claim: Claim, role: Role, kb: KnowledgeBase) -> Place | None:
    """None where the sentence does not say."""
    if role.has_portfolio(kb.language):
        land = country_among(words(f"{claim.before or ''} {claim.after or ''}"), kb)
        if land or is_portfolio(claim.organisation or "", role, kb.language):
            return land
    if not claim.organisation:
        return None
    if is_topic_renamed(claim) and (topic := kb.entities.by_key([claim.topic_key or ""])):
        return next(Place(entity.key, entity.name) for entity in topic.values())
    named = Place(claim.organisation_key or kb.language.name_key(claim.organisation), claim.organisation)
    return governed_place(claim.organisation, kb) or (
        short_form(named, kb) if role.is_seat(kb.language) else named
    )


def is_topic_renamed(claim: Claim) -> bool:
    """*The company* in an article on Apple is Apple, also where it was last called Apple Computer."""
    is_longer = (claim.organisation_key or "").startswith(f"{claim.topic_key} ")
    return claim.link in ("reference", "context") and is_longer


def is_bare(claim: Claim, kb: KnowledgeBase) -> bool:
    """Whether a claim leaves its place open. *President of the club* does not mean a country."""
    complement = words(claim.after or "")
    is_elsewhere = complement[:1] == [kb.language.of]
    return not claim.organisation and (not is_elsewhere or complement[-1] in _governments(kb))


def governed_place(name: str, kb: KnowledgeBase) -> Place | None:
    """The country behind *the Belgians*, *the French Republic* or *Politics of Gabon*."""
    language = kb.language
    skipped = _governments(kb) | language.articles | {language.of}
    rest = " ".join(word for word in words(name) if word not in skipped)
    is_indirect = rest in language.places or rest in offices.of(language.code).other_country_names
    return _country(rest, kb) if is_indirect or rest != language.name_key(name) else None


def short_form(place: Place, kb: KnowledgeBase) -> Place:
    """*AFC Ajax* and *Apple Inc.* go by their short names."""
    language = kb.language
    kept = (
        word for word in place.name.split() if not word.isupper() and key(word) not in language.legal_forms
    )
    short = " ".join(kept).rstrip(",")
    entity = kb.entities.one(language.name_key(short)) if short and short != place.name else None
    return Place(entity.key, entity.name) if entity and entity.kind == "organisation" else place


def country_among(said: Sequence[str], kb: KnowledgeBase) -> Place | None:
    """The first country that some words name, or are the adjective of."""
    spans = (" ".join(said[i : i + size]) for size in (3, 2, 1) for i in range(len(said) - size + 1))
    return next(filter(None, (_country(span, kb) for span in spans)), None)


def is_country(place: Place | None, kb: KnowledgeBase) -> bool:
    return place is not None and kb.language.name_key(place.name) in _countries(kb.language)


def adjectives_of(place: Place, kb: KnowledgeBase) -> list[str]:
    return _adjectives(kb.language).get(kb.language.name_key(place.name), [])


def _governments(kb: KnowledgeBase) -> frozenset[str]:
    return offices.of(kb.language.code).governments


def _country(spelling: str, kb: KnowledgeBase) -> Place | None:
    name = _countries(kb.language).get(spelling)
    return kb.cached(_named_place, name) if name else None


@cache
def _countries(language: Language) -> dict[str, str]:
    other_names = offices.of(language.code).other_country_names
    return {key(name): name for name in language.place_names} | language.places | other_names


@cache
def _adjectives(language: Language) -> dict[str, list[str]]:
    found = defaultdict(list)
    for adjective, place in (language.places | offices.of(language.code).other_country_names).items():
        found[key(place)].append(adjective.rpartition(" ")[2])
    return found


def _named_place(name: str, kb: KnowledgeBase) -> Place:
    spelling = kb.language.name_key(name)
    entities = kb.entities.named(spelling)
    entity = next((each for each in entities if each.kind == "place"), entities[0] if entities else None)
    return Place(entity.key, entity.name) if entity else Place(spelling, name)
