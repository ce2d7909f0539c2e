"""An office with its terms, and finding the people who held it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from qa_lexsem.languages import Language, offices
from qa_lexsem.model import Term
from qa_lexsem.pooling.offices.posts import Place, Post, chances_by_document, posts_of, role_in, sort_claims
from qa_lexsem.pooling.offices.roles import Role
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import Link, timeline
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words

EVIDENCE = 5  # sentences shown for a term


@dataclass(frozen=True, eq=False)
class Office:
    post: Post
    role: str
    terms: list[Tenure]
    """In order of time."""

    @property
    def organisation(self) -> str | None:
        return self.post.place.name if self.post.place else None

    def title(self, language: Language) -> str:
        """*President of France*."""
        if self.organisation and self.post.role.has_portfolio(language):
            return f"{self.role} ({self.organisation})"
        return f"{self.role} {language.of} {self.organisation}" if self.organisation else self.role

    def shown(self, term: Tenure) -> Term:
        """A term as users get it."""
        return Term(
            term.person,
            term.since,
            term.until,
            tuple(dict.fromkeys(claim.evidence for claim in term.claims))[:EVIDENCE],
            role=self.role,
            organisation=self.organisation,
            ordinal=term.ordinal,
            attested=tuple(term.seen),
            inferred=tuple(sorted(term.inferred)),
            current=term.is_current,
            score=chance_of(term),
        )


def chance_of(term: Tenure) -> float:
    """That at least one document bears the term out."""
    return 1 - math.prod(1 - chance for chance in chances_by_document(term.claims))


def offices_of(role: Role, place: Place | None, kb: KnowledgeBase) -> list[Office]:
    """The offices that a role covers at a place, or without one anywhere. The best attested come first."""
    return kb.cached(_offices_of, role, place)


def _offices_of(role: Role, place: Place | None, kb: KnowledgeBase) -> list[Office]:
    holders: defaultdict[Post, list[list[Claim]]] = defaultdict(list)
    links: list[Link] = []
    waiting = list(dict.fromkeys(claim.key for claim in _mentions(role, place, kb) if claim.person))
    for person in waiting:  # grows, as holders name their neighbours
        posts = posts_of(person, kb)
        own = [post for post in posts if role.covers(post.role, kb.language) and _is_at(post, place)]
        for post in own:
            holders[post].append(posts[post])
        if own and own[0].role.is_sole(kb.language):
            named = [*_links(claim for post in own for claim in posts[post]), *successions(posts, kb)]
            links += named
            spellings = {kb.language.name_key(name) for link in named for name in link}
            found = kb.entities.get(spellings).values() if spellings else ()
            waiting += sorted({entity.key for entity in found}.difference(waiting))
    found_offices = [_office(post, claims, links, kb) for post, claims in holders.items()]
    return sorted(found_offices, key=lambda office: -sum(len(term.claims) for term in office.terms))


def _is_at(post: Post, place: Place | None) -> bool:
    return place is None or (post.place is not None and post.place.key == place.key)


def _mentions(role: Role, place: Place | None, kb: KnowledgeBase) -> list[Claim]:
    """Claims about all who may hold a role at a place, and about some who do not."""
    language, nouns = kb.language, sorted(role.wordings(kb.language))
    if place is None:
        claims = kb.claims.with_role(nouns)
    else:
        name = [[word] for word in words(place.name) if word not in language.stop_words]
        adjectives = kb.cached(_adjectives).get(key(place.name))
        claims = kb.claims.at(place.key, nouns)
        for wanted in filter(None, (name, adjectives and [adjectives])):
            claims += kb.claims.holders(nouns, wanted, -1)
    return [claim for claim in claims if role.covers(role_in(claim, kb), language)]


def _adjectives(kb: KnowledgeBase) -> dict[str, list[str]]:
    found = defaultdict(list)
    for adjective, place in kb.language.places.items():
        found[key(place)].append(adjective.rpartition(" ")[2])
    return found


def _links(claims: Iterable[Claim]) -> Iterator[Link]:
    for claim in claims:
        if claim.predecessor:
            yield claim.predecessor, claim.name
        if claim.successor:
            yield claim.name, claim.successor


def successions(posts: dict[Post, list[Claim]], kb: KnowledgeBase) -> Iterator[Link]:
    """Whom a person is said to follow or precede, in no named office."""
    vocabulary = offices.of(kb.language.code)
    for post, claims in posts.items():
        if post.place and post.role == Role(vocabulary.successor):
            yield post.place.name, claims[0].name
        elif post.place and post.role == Role(vocabulary.predecessor):
            yield claims[0].name, post.place.name


def _office(post: Post, holders: Sequence[list[Claim]], links: Iterable[Link], kb: KnowledgeBase) -> Office:
    own = [link for claims in holders for link in _links(claims)]
    terms = timeline(holders, post.role, dict.fromkeys([*own, *links]), kb.language)
    return Office(post, post.role.name(kb.language), terms)


def is_office(role: Role, kb: KnowledgeBase) -> bool:
    """Being somebody's son or successor is a role, but no office."""
    vocabulary = offices.of(kb.language.code)
    return role.noun not in kb.language.kin | {vocabulary.successor, vocabulary.predecessor}


def all_offices(kb: KnowledgeBase) -> Iterator[Office]:
    """In alphabetical order of organisation and role."""
    holders: defaultdict[Post, list[list[Claim]]] = defaultdict(list)
    links: defaultdict[Post, list[Link]] = defaultdict(list)
    for person, claims in groupby(kb.claims, lambda claim: claim.key):
        if not any(claim.person for claim in claims):
            continue
        posts = sort_claims(kb.claims.about(person, doubtful=True), kb)
        for post in posts:
            if is_office(post.role, kb):
                holders[post].append(posts[post])
                links[post] += successions(posts, kb)
    for post in sorted(holders, key=lambda post: (post.place or ("", ""), post.role)):
        yield _office(post, holders[post], links[post], kb)
