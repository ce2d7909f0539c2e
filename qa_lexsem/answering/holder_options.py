"""The people who may answer a function question, each with the features of the evidence.

They come from the office that the question names, and from claims in a wording like the question's, since
an office may be described rather than named: *the head of Shell in Nigeria*.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.answering import agreement, dating
from qa_lexsem.answering.asked_office import NAMESAKES, AskedOffice
from qa_lexsem.pooling.offices import posts
from qa_lexsem.pooling.offices.roles import role_in
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import timeline
from qa_lexsem.questions import linking
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words

MODEL = Model(
    "offices",
    {
        "none, {restriction}": "no option is right, in a question that is restricted in this way",
        "none, office known": "no option is right, although the corpus knows the office",
        "office": "the person holds the very office that the question names",
        "office, other kind": "of a narrower role, or at a lesser namesake of the organisation",
        "office, implied": "but no sentence names the organisation with the role",
        "office, doubtful": "and the evidence is too weak to list the person",
        "office has others": "the person is no holder of the very office, which has other holders",
        "holds it elsewhere": "the claim names no organisation, and the person has the role at another",
        "converse": "the claim is the converse: the one asked about is this person's son, wife or successor",
        "converse, namesakes": "logarithm of the number of people that the asked name may stand for",
        "documents": "logarithm of the number of documents that bear the claim out",
        "chance": "logarithm of the chance that the best sentence does",
        "no person": "the name is not known to be a person's",
        "one word": "the name has one word",
        "echo": "the question has all words of the name",
        **agreement.FEATURES,
        **dating.FEATURES,
    },
    positive=["office", "documents", "chance", "latest holder", "seen then", "called current"],
    negative=[
        "rival nearer",
        "years apart",
        "years after start",
        "years since last seen",
        "over, asked present",
    ],
)
_CLAIMS, _ENOUGH = 30, 5  # that a search by wording fetches, and after which it need not get looser
_FEW = 3  # holders in all; so rare a role needs no organisation
_TELLING = 8  # of a holder's claims, in which the question's other words are looked for


class Option(NamedTuple):
    person: str
    term: Tenure
    title: str
    """What the evidence calls the person."""
    features: Features


def none_of_them(asked: AskedOffice) -> Features:
    return {f"none, {asked.restriction}": 1.0, "none, office known": bool(asked.offices)}


def of_office(asked: AskedOffice) -> Iterator[Option]:
    """The holders of the office that is named, as far as the time allows."""
    for office in asked.offices:
        role, place = office.post
        is_other = place != asked.offices[0].post.place or role.field != asked.role.field
        for term in office.possible_terms:
            if (features := asked.dated(term, office.possible_terms, role)) is None:
                continue
            if asked.says_more:
                is_placed = role.noun not in asked.vocabulary.unique
                rest = asked.agreement.in_office(term.claims[:_TELLING], is_placed, not asked.question.year)
                if rest is None:
                    continue
                features |= rest
            features |= _of_evidence(term, asked) | {
                "office": 1.0,
                "office, doubtful": not posts.is_sure(term.claims),
                "office, other kind": is_other and not asked.names_no_role,
                "office, implied": place is not None and not any(claim.organisation for claim in term.claims),
            }
            yield Option(term.person, term, office.title, features)


def by_wording(asked: AskedOffice) -> Iterator[Option]:
    """Others, whose claims have the question's words."""
    if asked.restriction == "succession":
        yield from _by_succession(asked)
        return
    holders = {claim.id for office in asked.offices for holder in office.holders for claim in holder}
    nouns = asked.kb.roles.current()
    by_person: defaultdict[tuple[str, str | None], list[tuple[Claim, Features]]] = defaultdict(list)
    for claim in _search(asked):
        is_open = (
            claim.id not in holders and nouns.admits(claim.noun, claim.head) and _may_be_person(claim, asked)
        )
        if is_open and not is_other_office(claim, asked) and (features := asked.agreement.in_wording(claim)):
            by_person[claim.key, claim.organisation_key].append((claim, features))
    for agreeing in by_person.values():
        best, features = max(agreeing, key=lambda each: (each[1]["all in claim"], each[1]["all anywhere"]))
        for term in timeline([[claim for claim, _ in agreeing]], asked.role, (), asked.language):
            if (dated := asked.dated(term, (), asked.role)) is not None:
                rivalry = {"office has others": bool(holders), "holds it elsewhere": is_abroad(best, asked)}
                yield Option(
                    term.person, term, best.phrase, features | dated | rivalry | _of_evidence(term, asked)
                )
    if asked.restriction == "none":
        yield from _by_converse(asked)


def _may_be_person(claim: Claim, asked: AskedOffice) -> bool:
    """In *a former Atari executive who founded X* a parser may take Atari for the founder."""
    entities = {} if claim.person or claim.pattern != "verb" else asked.kb.entities.by_key([claim.key])
    return all(entity.kind not in ("organisation", "place") for entity in entities.values())


def _of_evidence(term: Tenure, asked: AskedOffice) -> Features:
    claims, name = term.claims, words(term.person)
    return {
        "documents": math.log1p(posts.support(claims)),
        "chance": math.log(max(claim.chance for claim in claims)),
        "no person": not claims[0].person,
        "one word": len(name) == 1,
        "echo": asked.words.issuperset(name),
    }


def _search(asked: AskedOffice) -> list[Claim]:
    """From strict to loose, so that a common role at a common place does not crowd out the right one."""
    wording, kb = asked.agreement, asked.kb
    known = (word for n, word in enumerate(wording.keywords.all) if n in wording.content and word.frequency)
    places = [word.forms for word in sorted(known, key=lambda word: (not word.is_name, word.frequency))]
    role, related = [wording.role], list(wording.related)
    searches = [(role, places[:3]), (related, places[:2]), (related, places[:1]), (related, places[1:2])]
    searches = [(roles, wanted) for roles, wanted in searches if wanted or not wording.content]
    if 0 < kb.entities.size_of(wording.role) <= _FEW:
        searches.insert(1, (role, []))
    claims: dict[int, Claim] = {}
    for i, (roles, wanted) in enumerate(searches):
        if len(claims) < _ENOUGH and (roles, wanted) not in searches[:i]:
            claims |= {claim.id: claim for claim in kb.claims.holders(roles, wanted, _CLAIMS)}
    return list(claims.values())


def is_other_office(claim: Claim, asked: AskedOffice) -> bool:
    """A deputy, or the holder in a town whose name only overlaps: East Dunwick is not Dunwick.

    An acting holder is an answer only where the corpus knows no other.
    """
    rank = role_in(claim, asked.language).rank
    stands_in = rank == asked.vocabulary.rank_names["acting"] and not asked.role.rank and not asked.offices
    if rank != asked.role.rank and not stands_in:
        return True
    wanted, own = asked.question.organisation, claim.organisation
    if not wanted or not own or asked.role.noun not in asked.vocabulary.local:
        return False
    overlaps = set(words(wanted)) < set(words(own)) or set(words(own)) < set(words(wanted))
    entity = asked.kb.entities.one(asked.language.name_key(wanted)) if overlaps else None
    return (
        entity is not None and entity.key != claim.organisation_key and not key(own).startswith(key(wanted))
    )


def is_abroad(claim: Claim, asked: AskedOffice) -> bool:
    """*President Reagan* in an article on Iran."""
    role = role_in(claim, asked.language)
    if claim.organisation or role.noun not in asked.vocabulary.national:
        return False
    held = posts.in_role([claim.key], role, asked.kb).get(claim.key, {})
    elsewhere = [post.place for post in held if post.role == role and post.place]
    return bool(elsewhere) and not any(asked.agreement.keywords.found_in(place.name) for place in elsewhere)


def _by_converse(asked: AskedOffice) -> Iterator[Option]:
    """Who is the father of X? The one of whom X is the son."""
    language, question, kb = asked.language, asked.question, asked.kb
    roles = (asked.agreement.role, *language.synonyms_of(asked.agreement.role))
    converses = next((language.converses[role] for role in roles if role in language.converses), None)
    if not converses or not question.names:
        return
    matches = linking.find(question.organisation or "", kb) or linking.find(question.names[-1], kb)
    for claim in kb.claims.with_role(converses, [match.entity.key for match in matches[:NAMESAKES]]):
        if claim.noun in converses and claim.organisation and claim.organisation[0].isupper():
            yield _turned(claim.organisation, claim, {"converse, namesakes": math.log(len(matches))})


def _turned(person: str, claim: Claim, features: Features) -> Option:
    """An answer that is not the subject of its claim."""
    own = {"converse": 1.0, "chance": math.log(claim.chance), "one word": " " not in person}
    return Option(person, Tenure([claim]), claim.phrase, own | features)


def _by_succession(asked: AskedOffice) -> Iterator[Option]:
    """Those who are said to follow or precede the person, though they are not known in the office."""
    kb, language, is_forward = asked.kb, asked.language, bool(asked.question.after)
    relations = (asked.vocabulary.successor, asked.vocabulary.predecessor)
    wanted, converse = relations if is_forward else reversed(relations)
    for person in asked.neighbours:
        for claim in kb.claims.at(person, [wanted]):
            term = Tenure([claim])
            yield Option(claim.name, term, claim.phrase, _of_link(claim, asked) | _of_evidence(term, asked))
    for claim in kb.claims.with_role([converse, *asked.role.wordings(language)], asked.neighbours):
        other = claim.successor if is_forward else claim.predecessor
        if claim.noun == converse:
            other = claim.organisation or other
        if other and (claim.noun == converse or asked.role.covers(role_in(claim, language), language)):
            entity = kb.entities.one(language.name_key(other))
            name = entity.name if entity and entity.kind == "person" else other
            yield _turned(name, claim, _of_link(claim, asked))


def _of_link(claim: Claim, asked: AskedOffice) -> Features:
    """Whether a sentence about a succession is about the office asked for."""
    keywords = asked.agreement.keywords
    return {
        "stated succession": 1.0,
        "role same": asked.names_no_role or keywords.has_focus(claim.sentence),
        "word missing": not asked.agreement.content <= keywords.found_in(f"{claim.sentence} {claim.title}"),
    }
