"""An office with its terms, and finding the people who held it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from qa_lexsem.languages import Language, offices
from qa_lexsem.model import Term
from qa_lexsem.pooling.offices.bare_titles import presumptions
from qa_lexsem.pooling.offices.namesakes import Holder, merge_holders
from qa_lexsem.pooling.offices.places import Place, adjectives_of, is_country
from qa_lexsem.pooling.offices.posts import (
    Post,
    Posts,
    by_person,
    chances_by_document,
    in_role,
    is_sure,
    posts_of,
)
from qa_lexsem.pooling.offices.roles import Role, role_in
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import Link, timeline
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

EVIDENCE = 5  # sentences shown for a term
_LARGE = 5  # holders
_FIRM = 0.85  # the chance that a holder without a start or a number needs in a large office


class Office:
    def __init__(self, post: Post, holders: list[Holder], links: Iterable[Link], language: Language) -> None:
        """`links` are successions that no sentence ties to an office."""
        self.post, self.language = post, language
        self.role = post.role.name(language)
        self.organisation = post.place.name if post.place else None
        self.holders = merge_holders(holders, language) if post.role.is_sole(language) else holders
        self._links = dict.fromkeys([*(link for holder in self.holders for link in _links(holder)), *links])

    @cached_property
    def possible_terms(self) -> list[Tenure]:
        """In order of time, with those of doubtful holders, who are not listed but may be an answer."""
        return timeline(self.holders, self.post.role, self._links, self.language)

    @cached_property
    def terms(self) -> list[Tenure]:
        """The listed terms. Among many holders, some weak claims are bound to be misreadings."""
        sure = list(filter(is_sure, self.holders))
        is_large = len(sure) >= _LARGE and self.post.role.is_sole(self.language)
        listed = {holder[0].key for holder in sure if not is_large or _is_firm(holder)}
        return [term for term in self.possible_terms if term.key in listed]

    @property
    def title(self) -> str:
        """*President of France*."""
        if self.organisation and self.post.role.has_portfolio(self.language):
            return f"{self.role} ({self.organisation})"
        return f"{self.role} {self.language.of} {self.organisation}" if self.organisation else self.role

    def shown(self, term: Tenure) -> Term:
        """A term as users get it. Its score is the chance that at least one document bears it out."""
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
            score=_pooled_chance(term.claims),
        )


def _pooled_chance(claims: Iterable[Claim]) -> float:
    return 1 - math.prod(1 - chance for chance in chances_by_document(claims))


def _is_firm(holder: Holder) -> bool:
    return _pooled_chance(holder) >= _FIRM or any(claim.since or claim.ordinal for claim in holder)


def offices_of(role: Role, place: Place | None, kb: KnowledgeBase) -> list[Office]:
    """The offices that a role covers at a place, or without one anywhere. The best attested come first."""
    return kb.cached(_offices_of, role, place)


def office_of(post: Post, kb: KnowledgeBase) -> Office | None:
    return next((office for office in offices_of(post.role, post.place, kb) if office.post == post), None)


def _offices_of(role: Role, place: Place | None, kb: KnowledgeBase) -> list[Office]:
    language = kb.language
    holders: defaultdict[Post, list[Holder]] = defaultdict(list)
    links: list[Link] = []
    for posts in _possible_holders(role, place, kb).values():
        own = [post for post in posts if role.covers(post.role, language) and _is_at(post, place)]
        for post in own:
            # Kings and queens, asked for as monarchs, follow each other in one office.
            holders[post._replace(role=role) if role.is_broad(language) else post].append(posts[post])
        links += _successions(posts, language) if own else ()
    found = [Office(post, own, links, language) for post, own in holders.items()]
    return sorted(found, key=lambda office: -sum(map(len, office.holders)))


def _is_at(post: Post, place: Place | None) -> bool:
    return place is None or (post.place is not None and post.place.key == place.key)


def _possible_holders(role: Role, place: Place | None, kb: KnowledgeBase) -> dict[str, Posts]:
    """The offices of all who may hold a role at a place, and of some who do not."""
    language, nouns = kb.language, sorted(role.wordings(kb.language))
    if place is None:
        return by_person(kb.claims.with_role(nouns), kb)
    claims = {claim.id: claim for claim in kb.claims.at(place.key, nouns)}
    may_be_implied = role.is_seat(language) or is_country(place, kb) or not claims
    if may_be_implied:  # by a title, an adjective or a phrase that is no entity
        name = [[word] for word in words(place.name) if word not in language.stop_words]
        for wanted in (name, [adjectives_of(place, kb)]):
            found = kb.claims.holders(nouns, wanted, -1) if wanted and wanted[0] else []
            claims |= {claim.id: claim for claim in found}
    if not role.is_seat(language):
        return by_person(claims.values(), kb)

    persons = {claim.key for claim in claims.values() if role.covers(role_in(claim, language), language)}
    for noun in nouns if is_country(place, kb) or role.noun in offices.of(language.code).local else ():
        presumed = presumptions(role._replace(noun=noun), kb)
        persons |= {person for person in presumed if presumed[person].place.key == place.key}
    holders = in_role(persons, role, kb) if persons else {}
    # A predecessor or successor may be known by a bare title only.
    placed = (own for posts in holders.values() for post, own in posts.items() if _is_at(post, place))
    names = {name for own in placed for link in _links(own) for name in link}
    neighbours = (
        {entity.key for entity in kb.entities.get(map(language.name_key, names)).values()} if names else set()
    )
    return holders | (in_role(neighbours - persons, role, kb) if neighbours - persons else {})


def _links(claims: Iterable[Claim]) -> Iterator[Link]:
    for claim in claims:
        if claim.predecessor and claim.status != "former":
            yield claim.predecessor, claim.name
        if claim.successor:
            yield claim.name, claim.successor


def _successions(posts: Posts, language: Language) -> Iterator[Link]:
    """Whom a person is said to follow or precede, in no named office."""
    vocabulary = offices.of(language.code)
    for post, claims in posts.items():
        if post.place and post.role == Role(vocabulary.successor):
            yield post.place.name, claims[0].name
        elif post.place and post.role == Role(vocabulary.predecessor):
            yield claims[0].name, post.place.name


def all_offices(kb: KnowledgeBase) -> Iterator[Office]:
    """In alphabetical order of organisation and role. Being somebody's son or successor is no office."""
    language, vocabulary = kb.language, offices.of(kb.language.code)
    relations = language.kin | {vocabulary.successor, vocabulary.predecessor}
    holders: defaultdict[Post, list[Holder]] = defaultdict(list)
    links: defaultdict[Post, list[Link]] = defaultdict(list)
    for person in dict.fromkeys(claim.key for claim in kb.claims if claim.person):
        posts = posts_of(person, kb)
        for post in posts:
            if post.role.noun not in relations:
                holders[post].append(posts[post])
                links[post] += _successions(posts, language)
    for post in sorted(holders, key=lambda post: (post.place or ("", ""), post.role)):
        yield Office(post, holders[post], links[post], language)
