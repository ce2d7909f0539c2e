"""Looking up offices by the words that someone types: timelines, holders, and a person's roles."""

from collections.abc import Iterator
from typing import Any

from qa_lexsem.answering import term_reasons
from qa_lexsem.answering.dating import could_hold
from qa_lexsem.languages import offices as office_words
from qa_lexsem.model import Answer, Entity, Term
from qa_lexsem.pooling.offices import places, posts
from qa_lexsem.pooling.offices.office import Office, all_offices, office_of, offices_of
from qa_lexsem.pooling.offices.places import Place
from qa_lexsem.pooling.offices.roles import Role, is_portfolio, parse_role
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import in_order, recency
from qa_lexsem.questions import linking
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words

COLUMNS = (
    *("role", "organisation", "person", "since", "until", "ordinal", "inferred", "attested", "current"),
    *("chance", "doc", "date", "sentence"),
)


def find(role: Role, organisation: str, kb: KnowledgeBase) -> list[Office]:
    """The offices of a role at whatever a name stands for, those of its usual meaning first."""
    return kb.cached(_find, role, organisation)


def _find(role: Role, organisation: str, kb: KnowledgeBase) -> list[Office]:
    language = kb.language
    if role.has_portfolio(language):
        country = places.country_among(words(organisation), kb)
        if country or is_portfolio(organisation, role, language):
            return offices_of(role, country, kb)
    if role.noun in office_words.of(language.code).unique or not key(organisation):
        return offices_of(role, None, kb)
    return [office for place in _places(organisation, kb) for office in offices_of(role, place, kb)]


def _places(name: str, kb: KnowledgeBase) -> list[Place]:
    entities = [Place(match.entity.key, match.entity.name) for match in linking.find(name, kb)]
    plain = Place(kb.language.name_key(name), name)  # not every organisation is an entity
    entities += [places.short_form(place, kb) for place in entities[:1]]
    by_key: dict[str, Place] = {}
    for place in filter(None, (places.governed_place(name, kb), *entities, plain)):
        by_key.setdefault(place.key, place)
    return list(by_key.values())


def _typed(role: str, organisation: str, kb: KnowledgeBase) -> list[Office]:
    """The organisation of a minister may be a portfolio."""
    language = kb.language
    with_portfolio = parse_role(f"{role} {language.of} {organisation}", language)
    asked = with_portfolio if with_portfolio.has_portfolio(language) else parse_role(role, language)
    return find(asked, organisation, kb) if key(role) else []


def timeline(role: str, organisation: str, kb: KnowledgeBase) -> list[Term]:
    """The terms of an office in order of time. Those that nothing dates come last."""
    found = _typed(role, organisation, kb)
    office_of = {term: office for office in found for term in office.terms}
    terms = list(office_of) if len(found) == 1 else in_order(list(office_of))
    return [office_of[term].shown(term) for term in terms]


def holders(role: str, organisation: str, year: int | None, kb: KnowledgeBase) -> list[Answer]:
    """Each person in the timeline once, the latest first; with a year, those who may have held it then."""
    terms = [(term, office) for office in _typed(role, organisation, kb) for term in office.terms]
    if year is not None:
        terms = [(term, office) for term, office in terms if could_hold(term, office.post.role, year, kb)]
        certain = [(term, office) for term, office in terms if _spans(term, year)]
        terms = certain if certain and certain[0][1].post.role.is_sole(kb.language) else terms
    terms.sort(key=lambda each: _rank(each[0], year), reverse=True)
    answers: dict[str, Answer] = {}
    for term, office in terms:
        shown = office.shown(term)
        told = (term_reasons.of_term(term), term_reasons.of_evidence(term, office.title))
        answers.setdefault(term.key, Answer(term.person, shown.score, shown.evidence, told))
    return list(answers.values())


def _spans(term: Tenure, year: int) -> bool:
    return bool(term.years) and term.years[0] <= year <= term.years[-1]


def _rank(term: Tenure, year: int | None) -> tuple[object, ...]:
    if year is None:
        return term.is_current, recency(term), len(term.claims)
    distance = min((abs(year - each) for each in term.years), default=year)
    return _spans(term, year), term.until != year, -distance, len(term.claims)


def roles(name: str | Entity, kb: KnowledgeBase) -> list[Term]:
    """A person's terms in every office, the best attested first."""
    found: list[tuple[int, Term]] = []
    for match in linking.find(name, kb):
        for post, claims in posts.posts_of(match.entity.key, kb).items():
            if posts.is_sure(claims) and (office := office_of(post, kb)):
                found += [(len(term.claims), office.shown(term)) for term in _terms_with(claims, office)]
    return list(dict.fromkeys(term for _, term in sorted(found, key=lambda each: -each[0])))


def _terms_with(claims: list[Claim], office: Office) -> list[Tenure]:
    """By claim and not by key, since an office may know the person under a better name."""
    ids = {claim.id for claim in claims}
    return [term for term in office.terms if any(claim.id in ids for claim in term.claims)]


def functions(person: str, kb: KnowledgeBase) -> Iterator[Claim]:
    """The sure claims that give the entity with this key a role at an organisation, and stand on pooling.

    `holders` has the person under the noun and organisation of each.
    """
    for post, claims in posts.posts_of(person, kb).items():
        stated = [claim for claim in claims if claim.sure and claim.organisation]
        name = claims[0].name
        if stated and post.role.is_sole(kb.language):
            office = office_of(post, kb)
            name = next((term.person for term in _terms_with(stated, office)), "") if office else ""
        for claim in stated if name else ():
            if post.place and places.is_topic_renamed(claim):
                claim = claim._replace(organisation=post.place.name)
            # The noun of *shadow minister* or *general secretary* is another role than the whole.
            is_whole = parse_role(claim.noun, kb.language).covers(post.role, kb.language)
            yield claim._replace(name=name, noun=claim.noun if is_whole else post.role.rank + post.role.noun)


def rows(kb: KnowledgeBase) -> Iterator[dict[str, Any]]:
    """Every term of every office, under `COLUMNS`."""
    for office in all_offices(kb):
        for term in map(office.shown, office.terms):
            source = term.evidence[0]
            yield {
                "role": term.role,
                "organisation": term.organisation,
                "person": term.person,
                "since": term.since,
                "until": term.until,
                "ordinal": term.ordinal,
                "inferred": " ".join(term.inferred),
                "attested": " ".join(map(str, term.attested)),
                "current": term.current,
                "chance": round(term.score, 3),
                "doc": source.doc,
                "date": source.date,
                "sentence": source.sentence,
            }
