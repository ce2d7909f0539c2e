"""A person's role claims, sorted by the office that each is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qa_lexsem.languages import offices
from qa_lexsem.pooling.offices.roles import Role, is_portfolio, role_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words

_OUTVOTED = 3  # so many times the documents for one country make a single one for another a mistake


class Place(NamedTuple):
    """The entity at which an office is held."""

    key: str
    name: str


class Post(NamedTuple):
    """What identifies an office. A pope, or a minister of an unnamed country, has no place."""

    role: Role
    place: Place | None


def posts_of(person: str, kb: KnowledgeBase) -> dict[Post, list[Claim]]:
    """The offices of the entity with this key."""
    return kb.cached(_posts_of, person)


def _posts_of(person: str, kb: KnowledgeBase) -> dict[Post, list[Claim]]:
    return sort_claims(kb.claims.about(person, doubtful=True), kb)


def sort_claims(claims: Iterable[Claim], kb: KnowledgeBase) -> dict[Post, list[Claim]]:
    """One person's claims by office. An office needs a sure claim; doubtful ones only add to it."""
    posts, unplaced = _stated(claims, kb)
    for role, own in unplaced.items():
        stated = [post for post in posts if role.covers(post.role, kb.language)]
        for claim in own:
            if post := _own_post(claim, stated, posts) if stated else _implied_post(claim, role, kb):
                posts.setdefault(post, []).append(claim)
    return {post: own for post, own in posts.items() if any(claim.sure for claim in own)}


def role_in(claim: Claim, kb: KnowledgeBase) -> Role:
    return role_of(claim.noun, claim.status, claim.before or "", claim.after or "", kb.language)


def support(claims: Iterable[Claim]) -> float:
    """The expected number of documents that bear out one of the claims."""
    return sum(chances_by_document(claims))


def chances_by_document(claims: Iterable[Claim]) -> list[float]:
    best: dict[str, float] = {}
    for claim in claims:
        best[claim.doc] = max(best.get(claim.doc, 0.0), claim.chance)
    return list(best.values())


def _stated(
    claims: Iterable[Claim], kb: KnowledgeBase
) -> tuple[dict[Post, list[Claim]], dict[Role, list[Claim]]]:
    """The claims that say in which office, and the rest: *President Lincoln*."""
    nouns, vocabulary = kb.roles.current(), offices.of(kb.language.code)
    posts: defaultdict[Post, list[Claim]] = defaultdict(list)
    unplaced: defaultdict[Role, list[Claim]] = defaultdict(list)
    for claim in claims:
        if not claim.person or not nouns.admits(claim.noun, claim.head):
            continue
        role = role_in(claim, kb)
        if role.noun in vocabulary.unique:
            posts[Post(role, None)].append(claim)
        elif place := _place(claim, role, kb):
            posts[Post(role, place)].append(claim)
        elif role.has_portfolio(kb.language) or not _names_another_place(claim, kb):
            unplaced[role].append(claim)
    standing = {
        post: own
        for post, own in posts.items()
        if any(claim.sure for claim in own) and not _is_outvoted(post, posts, kb)
    }
    return standing, unplaced


def _names_another_place(claim: Claim, kb: KnowledgeBase) -> bool:
    """*President of the club* is not said of the country that the person also presides over."""
    complement = words(claim.after or "")
    if complement[:1] != [kb.language.of]:
        return False
    return complement[-1] not in offices.of(kb.language.code).governments


def _place(claim: Claim, role: Role, kb: KnowledgeBase) -> Place | None:
    if role.has_portfolio(kb.language):
        land = country_among(words(f"{claim.before or ''} {claim.after or ''}"), kb)
        if land or is_portfolio(claim.organisation or "", role, kb.language):
            return land
    if not claim.organisation:
        return None
    named = Place(claim.organisation_key or kb.language.name_key(claim.organisation), claim.organisation)
    return kb.cached(governed_place, claim.organisation) or named


def country_among(said: Sequence[str], kb: KnowledgeBase) -> Place | None:
    spans = (" ".join(said[i : i + size]) for size in (2, 1) for i in range(len(said) - size + 1))
    return next(filter(None, (country(span, kb) for span in spans)), None)


def country(spelling: str, kb: KnowledgeBase) -> Place | None:
    """The country that a name or an adjective stands for, as a key."""
    name = kb.cached(_countries).get(spelling)
    return kb.cached(_named_place, name) if name else None


def _countries(kb: KnowledgeBase) -> dict[str, str]:
    return {key(name): name for name in kb.language.place_names} | kb.language.places


def _named_place(name: str, kb: KnowledgeBase) -> Place:
    spelling = kb.language.name_key(name)
    entities = kb.entities.named(spelling)
    entity = next((each for each in entities if each.kind == "place"), entities[0] if entities else None)
    return Place(entity.key, entity.name) if entity else Place(spelling, name)


def governed_place(name: str, kb: KnowledgeBase) -> Place | None:
    """The country behind *the Belgians*, *the French Republic* or *Politics of Gabon*."""
    language = kb.language
    skipped = offices.of(language.code).governments | language.articles | {language.of}
    rest = " ".join(word for word in words(name) if word not in skipped)
    return country(rest, kb) if rest != language.name_key(name) or rest in language.places else None


def _is_outvoted(post: Post, posts: dict[Post, list[Claim]], kb: KnowledgeBase) -> bool:
    """A monarch may wear two crowns, but the president of one country is hardly that of another too."""
    language, claims = kb.language, posts[post]
    if post.role.is_for_life(language) or not post.role.is_sole(language) or not _is_country(post.place, kb):
        return False
    if len(chances_by_document(claims)) > 1 or any(claim.since or claim.ordinal for claim in claims):
        return False
    rivals = (own for other, own in posts.items() if other.role == post.role and _is_country(other.place, kb))
    return any(support(own) >= _OUTVOTED * support(claims) for own in rivals)


def _is_country(place: Place | None, kb: KnowledgeBase) -> bool:
    return place is not None and key(place.name) in kb.cached(_countries)


def _own_post(claim: Claim, stated: list[Post], posts: dict[Post, list[Claim]]) -> Post | None:
    """Which of a person's own offices a bare title means: the document's, the only, or by far the usual."""
    here = [
        post
        for post in stated
        if (post.place and post.place.key == claim.topic_key)
        or any(other.doc == claim.doc for other in posts[post])
    ]
    ranked = sorted(here or stated, key=lambda post: -len(posts[post]))
    is_clear = len(ranked) == 1 or len(posts[ranked[0]]) >= _OUTVOTED * len(posts[ranked[1]])
    return ranked[0] if is_clear else None


def _implied_post(claim: Claim, role: Role, kb: KnowledgeBase) -> Post | None:
    """The office of someone whose place no sentence names: that of a predecessor, or of the document."""
    if role.has_portfolio(kb.language):
        return Post(role, None)
    if not role._replace(rank="").is_sole(kb.language):
        return None
    for neighbour in filter(None, (claim.predecessor, claim.successor)):
        entity = kb.entities.one(kb.language.name_key(neighbour))
        same = [post for post in kb.cached(_stated_posts, entity.key) if post.role == role] if entity else []
        if len(same) == 1:
            return same[0]
    place = _document_place(claim, role, kb)
    return Post(role, place) if place else None


def _stated_posts(person: str, kb: KnowledgeBase) -> list[Post]:
    return list(_stated(kb.claims.about(person), kb)[0])


def _document_place(claim: Claim, role: Role, kb: KnowledgeBase) -> Place | None:
    """A text about a country or a club tells who becomes its own president, and only mentions others."""
    is_told = claim.event or claim.since or claim.ordinal or claim.status == "current"
    if not is_told or not claim.title:
        return None
    vocabulary = offices.of(kb.language.code)
    if place := kb.cached(governed_place, claim.title):
        return place if role.noun in vocabulary.national else None
    topic = kb.cached(_topic, claim.topic_key) if claim.topic_key else None
    if not topic:
        return None
    place, kind = topic
    is_public = role.noun in kb.language.offices
    if _is_country(place, kb):
        return place if role.noun in vocabulary.national else None
    if kind == "place":
        return place if role.noun in vocabulary.local else None
    return place if kind == "organisation" and (not is_public or role.noun in kb.language.leading) else None


def _topic(entity_key: str, kb: KnowledgeBase) -> tuple[Place, str | None] | None:
    entity = kb.entities.by_key([entity_key]).get(entity_key)
    return (Place(entity.key, entity.name), entity.kind) if entity else None
