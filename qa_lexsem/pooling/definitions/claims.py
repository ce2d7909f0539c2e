"""An entity's claims as a definition reads them: with what they imply, and without what does not last."""

from collections import Counter

from qa_lexsem.model import Entity
from qa_lexsem.pooling.definitions.complements import of
from qa_lexsem.pooling.definitions.wording import wording_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

AFFILIATION, OTHER_NAMES = "affiliation", ("acronym", "alias")  # patterns
_POSSIBLE, _LIKELY = 0.3, 0.6
_BEST_CLASSES = 4  # of an organisation, which show whether it is a party
_HOME_DOCUMENTS, _HOME_LEAD = 5, 3  # documents; and times as many as any other country has


def claims_about(entity: Entity, kb: KnowledgeBase) -> list[Claim]:
    """With a class where a claim only implies one: *Lee of the Green Party* is a politician."""
    found = []
    for claim in kb.claims.about(entity.key, doubtful=True):
        if entity.kind == "term" and not _is_generic(claim, kb):
            continue
        belongs = claim.pattern == AFFILIATION or claim.noun in wording_of(kb).fellows
        if belongs and claim.organisation and (noun := kb.cached(_member_of, claim.organisation_key)):
            after = claim.after or kb.cached(of, claim.organisation)
            phrase = f"{noun} {after}"
            found.append(
                claim._replace(noun=noun, head=None, before=None, after=after, phrase=phrase, clause=None)
            )
        elif claim.locative and not claim.after and _stays(entity, claim.locative, kb):
            found.append(claim._replace(after=claim.locative, phrase=f"{claim.phrase} {claim.locative}"))
        elif claim.pattern in OTHER_NAMES:
            found.append(claim._replace(noun=""))
        elif claim.pattern != AFFILIATION:
            found.append(claim)
    return _with_home_country(found, kb) if entity.kind == "person" else found


def _stays(entity: Entity, locative: str, kb: KnowledgeBase) -> bool:
    """*The museum Hermitage in St Petersburg* stays there. *Premier Lee in Berlin* is on a visit."""
    is_visit = entity.kind == "person" and locative.partition(" ")[0] in kb.language.locatives
    return not is_visit and entity.name not in kb.language.place_names


def _is_generic(claim: Claim, kb: KnowledgeBase) -> bool:
    """*The river is an estuary* is mostly about one river, so a definite term needs better odds."""
    before = words(claim.sentence.partition(claim.mention or claim.name)[0])
    is_definite = not kb.language.definite.isdisjoint(before[-1:])
    return claim.chance >= (_LIKELY if is_definite else _POSSIBLE)


def _with_home_country(claims: list[Claim], kb: KnowledgeBase) -> list[Claim]:
    """Whom many documents from one country just call *the premier* is theirs, if no claim says otherwise."""
    language = kb.language

    def is_bare(claim: Claim) -> bool:
        return (
            claim.noun in wording_of(kb).heads_of_state
            and claim.phrase.lower() == claim.noun
            and not claim.organisation
        )

    documents = {claim.doc: claim.document_country for claim in claims if is_bare(claim)}
    countries = Counter(filter(None, documents.values()))
    (home, count), (_, second), *_ = *countries.most_common(2), (None, 0), (None, 0)
    if count < max(_HOME_DOCUMENTS, _HOME_LEAD * second):
        return claims
    in_office = [claim for claim in claims if claim.noun in language.offices and claim.sure]
    named = {language.places.get(word) for claim in in_office for word in words(claim.before or "")}
    named |= {claim.organisation for claim in in_office} & language.place_names
    if named - {home, None}:
        return claims
    after = kb.cached(of, home)
    return [
        claim._replace(after=after, phrase=f"{claim.phrase} {after}")
        if is_bare(claim) and claim.document_country == home
        else claim
        for claim in claims
    ]


def _member_of(organisation_key: str, kb: KnowledgeBase) -> str | None:
    """The noun for someone who belongs to an organisation, by its name or else by its best classes."""
    organisation = kb.entities.by_key([organisation_key]).get(organisation_key)
    nouns = [organisation_key, *list(organisation.classes if organisation else ())[:_BEST_CLASSES]]
    members = wording_of(kb).members
    return next((members[kind] for noun in nouns for kind in members if noun.endswith(kind)), None)
