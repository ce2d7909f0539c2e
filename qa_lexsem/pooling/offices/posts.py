"""A person's role claims, sorted by the office that each is about."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from qa_lexsem.languages import offices
from qa_lexsem.pooling.offices.bare_titles import Presumption, is_told, presumptions
from qa_lexsem.pooling.offices.places import Place, is_bare, is_country, place_of, short_form
from qa_lexsem.pooling.offices.roles import Role, parse_role, role_in
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.corrections import Correction

_DATED_CHANCE = 0.4  # suffices for a claim with a whole term of office beside the role
_OUTVOTED = 3  # so many times the evidence for one office make that for another negligible


class Post(NamedTuple):
    """What identifies an office. A pope, or a minister of an unnamed country, has no place."""

    role: Role
    place: Place | None


type Posts = dict[Post, list[Claim]]


def posts_of(person: str, kb: KnowledgeBase) -> Posts:
    """The offices of the entity with this key. Those without a sure claim are doubtful."""
    return sort_claims(kb.claims.about(person, doubtful=True), kb)


def in_role(persons: Collection[str], role: Role, kb: KnowledgeBase) -> dict[str, Posts]:
    """Of several people, the offices with this role's noun, and whom they succeeded."""
    vocabulary = offices.of(kb.language.code)
    nouns = [*role.wordings(kb.language), vocabulary.successor, vocabulary.predecessor]
    return by_person(kb.claims.with_role(nouns, persons), kb)


def by_person(claims: Iterable[Claim], kb: KnowledgeBase) -> dict[str, Posts]:
    own = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.id):
        own[claim.key].append(claim)
    return {person: sort_claims(own[person], kb) for person in own}


def sort_claims(all_claims: list[Claim], kb: KnowledgeBase) -> Posts:
    """One person's claims by office."""
    stated, unplaced = _stated(all_claims, kb)
    posts = {post: list(claims) for post, claims in stated.items()}
    for role, claims in unplaced.items():
        if not role.is_seat(kb.language):
            continue  # someone is a member or a son of too many to guess which
        own = {post: stated[post] for post in stated if post.role == role and is_sure(stated[post])}
        is_statesman = any(is_country(post.place, kb) for post in own)  # and so not president of a band too
        for claim in claims:
            post = _own_post(claim, role, own, kb) or _implied_post(claim, role, kb)
            if not post and not is_statesman and (presumed := _presumption(claim, role, kb)):
                post, claim = Post(role, presumed.place), claim._replace(sure=claim.sure and presumed.is_sure)
            if post:
                posts.setdefault(post, []).append(claim)
    posts |= {
        post: [claim._replace(sure=False) for claim in claims]
        for post, claims in posts.items()
        if post.role.is_seat(kb.language) and _is_stray(post, posts)
    }
    denied = kb.cached(denials).get(all_claims[0].key, ()) if posts else ()
    return {post: posts[post] for post in posts if not any(_denies(each, post, kb) for each in denied)}


def _is_stray(post: Post, posts: Posts) -> bool:
    """One document is too little if it is read by guesswork, or if another has the person as the deputy."""
    claims = posts[post]
    if len(chances_by_document(claims)) > 1 or any(
        claim.ordinal or (claim.since and claim.until) for claim in claims
    ):
        return False
    ranked = (other for other in posts if other.place == post.place and other.role.rank)
    is_deputy = not post.role.rank and any(other.role.noun == post.role.noun for other in ranked)
    return all(map(_is_guessed, claims)) or (
        is_deputy and not any(claim.since or claim.until for claim in claims)
    )


def _is_guessed(claim: Claim) -> bool:
    """A noun that only stands near the name, or a pronoun in an article about someone or something else."""
    is_pronoun = claim.mention is not None and claim.pattern == "pronoun"
    return claim.pattern == "near" or (is_pronoun and claim.topic_key not in (None, claim.key))


def denials(kb: KnowledgeBase) -> dict[str, list[Correction]]:
    """The corrections `is not`, by the key of the entity."""
    found = defaultdict(list)
    for correction in kb.corrections.current().of("is not"):
        for entity in kb.entities.meant(correction):
            found[entity.key].append(correction)
    return dict(found)


def _denies(correction: Correction, post: Post, kb: KnowledgeBase) -> bool:
    """The store hides the claims in the correction's own words. The office goes in every wording."""
    if not parse_role(correction.value, kb.language).covers(post.role, kb.language):
        return False
    if not correction.organisation or not post.place:
        return True
    spelling = kb.language.name_key(correction.organisation)
    return post.place.key in (spelling, *(entity.key for entity in kb.entities.named(spelling)))


def is_sure(claims: Iterable[Claim]) -> bool:
    return any(claim.sure for claim in claims)


def support(claims: Iterable[Claim]) -> float:
    """The expected number of documents that bear out one of the claims."""
    return sum(chances_by_document(claims))


def chances_by_document(claims: Iterable[Claim]) -> list[float]:
    best: dict[str, float] = {}
    for claim in claims:
        best[claim.doc] = max(best.get(claim.doc, 0.0), claim.chance)
    return list(best.values())


def _stated(claims: Iterable[Claim], kb: KnowledgeBase) -> tuple[Posts, dict[Role, list[Claim]]]:
    """The claims that say in which office, and the rest: *President Lincoln*."""
    nouns, language = kb.roles.current(), kb.language
    posts: Posts = defaultdict(list)
    unplaced: dict[Role, list[Claim]] = defaultdict(list)
    for claim in claims:
        if not claim.person or not nouns.admits(claim.noun, claim.head):
            continue
        role = role_in(claim, language)
        if role.is_seat(language) and _is_no_name(claim.name, kb):
            continue
        if role.noun in offices.of(language.code).unique:
            posts[Post(role, None)].append(claim)
        elif place := place_of(claim, role, kb):
            is_dated = claim.since and claim.until and claim.chance >= _DATED_CHANCE
            posts[Post(role, place)].append(claim._replace(sure=True) if is_dated else claim)
        elif role.has_portfolio(language) or is_bare(claim, kb):
            unplaced[role].append(claim)
    return {post: own for post, own in posts.items() if not _is_outvoted(post, posts, kb)}, unplaced


def _is_no_name(name: str, kb: KnowledgeBase) -> bool:
    """What follows a title is not always a person: *Premier League*, *premier (PSOE)*."""
    first, _, last = name.rpartition(" ")
    if first:
        return last.lower() in kb.language.kin or not first.strip("IVX")  # Founding Father, V Doukas
    return name.isupper() or name.lower() in kb.language.name_heads


def _is_outvoted(post: Post, posts: Posts, kb: KnowledgeBase) -> bool:
    """A monarch may wear two crowns, but the president of one country is hardly that of another too."""
    language, claims = kb.language, posts[post]
    if post.role.is_for_life(language) or not post.role.is_sole(language) or not is_country(post.place, kb):
        return False
    if len(chances_by_document(claims)) > 1 or any(claim.since or claim.ordinal for claim in claims):
        return False
    rivals = (own for other, own in posts.items() if other.role == post.role and is_country(other.place, kb))
    return any(support(own) >= _OUTVOTED * support(claims) for own in rivals)


def _own_post(claim: Claim, role: Role, own: Posts, kb: KnowledgeBase) -> Post | None:
    """Which of a person's stated offices a bare title means: the document's, or by far the usual one."""
    if at_topic := [post for post in own if post.place and post.place.key == claim.topic_key]:
        return at_topic[0]
    fitting = [post for post, claims in own.items() if any(other.doc == claim.doc for other in claims)]
    vocabulary = offices.of(kb.language.code)
    # A coach or a director moves on, so a title in another document may well be of another employer.
    if not fitting and (role.noun in vocabulary.national | vocabulary.local or role.field or claim.date):
        fitting = list(own)
    ranked = sorted(fitting, key=lambda post: -len(own[post]))
    if len(ranked) > 1 and len(own[ranked[0]]) < _OUTVOTED * len(own[ranked[1]]):
        return None
    return ranked[0] if ranked else None


def _implied_post(claim: Claim, role: Role, kb: KnowledgeBase) -> Post | None:
    """The office that a predecessor or successor is known in."""
    language = kb.language
    if role.has_portfolio(language):
        return Post(role, None)
    for neighbour in filter(None, (claim.predecessor, claim.successor)):
        entity = kb.entities.one(language.name_key(neighbour))
        stated = _stated(kb.claims.with_role(role.wordings(language), [entity.key]), kb)[0] if entity else {}
        same = [post for post, claims in stated.items() if post.role == role and is_sure(claims)]
        if len(same) == 1:
            return same[0]
    return None


def _presumption(claim: Claim, role: Role, kb: KnowledgeBase) -> Presumption | None:
    """A text about an organisation means its own chairman or coach, but not its own king."""
    language = kb.language
    is_public = role.noun in language.offices and role.noun not in language.leading
    may_be_own = claim.topic_key and not is_public
    place = kb.cached(_organisation, claim.topic_key) if may_be_own else None
    if place and is_told(claim):
        return Presumption(place, is_sure=True)
    return presumptions(role, kb).get(claim.key) or (place and Presumption(place, is_sure=False))


def _organisation(entity_key: str, kb: KnowledgeBase) -> Place | None:
    entity = kb.entities.by_key([entity_key]).get(entity_key)
    if not entity or entity.kind != "organisation":
        return None
    return short_form(Place(entity.key, entity.name), kb)
