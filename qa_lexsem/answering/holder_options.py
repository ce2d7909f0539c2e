"""The people who may answer a function question, each with the features of the evidence.

They come from the office that the question names, and from claims in a wording like the question's, since
an office may be described rather than named: *the head of Shell in Nigeria*.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_lexsem.answering import agreement, dating, offices
from qa_lexsem.answering.agreement import Agreement
from qa_lexsem.languages import offices as office_words
from qa_lexsem.model import Question
from qa_lexsem.pooling.offices import places, posts
from qa_lexsem.pooling.offices.office import Office, offices_of
from qa_lexsem.pooling.offices.roles import Role, role_in, role_of
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import is_named, timeline
from qa_lexsem.questions import linking
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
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
_CLAIMS, _ENOUGH = 40, 5  # that a search by wording fetches, and after which it need not get looser
_FEW = 3  # holders in all; so rare a role needs no organisation
_NAMESAKES = 3
_TELLING = 5  # of a holder's claims, in which the question's other words are looked for


class Option(NamedTuple):
    person: str
    term: Tenure
    title: str
    """What the evidence calls the person."""
    features: Features


class Options:
    def __init__(self, question: Question, kb: KnowledgeBase) -> None:
        self.question, self.kb, self.language = question, kb, kb.language
        self.vocabulary = office_words.of(kb.language.code)
        self.restriction = dating.restriction_of(question)
        self.agreement = Agreement(question, kb)
        complement = f"{self.language.of} {question.organisation}" if question.organisation else ""
        modifiers = " ".join(question.modifiers)
        self.role = role_of(question.focus or "", question.status, modifiers, complement, self.language)
        during = re.search(self.vocabulary.during_questions, question.text, re.I)
        self._event = key(during["event"]) if during else ""
        self.neighbours = self._neighbours()
        self.offices = self._offices()
        self.none: Features = {f"none, {self.restriction}": 1.0, "none, office known": bool(self.offices)}

    def _neighbours(self) -> list[str]:
        """The keys of those whom the question may mean by *before X* or *after X*."""
        name = self.question.before or self.question.after
        return [match.entity.key for match in linking.find(name, self.kb)] if name else []

    def _offices(self) -> list[Office]:
        question, kb, role = self.question, self.kb, self.role
        if self._asks_only_neighbour():
            return self._offices_of_neighbour(None)
        if role.has_portfolio(self.language):
            return offices.find(role, " ".join(self._country_words() or [question.organisation or ""]), kb)
        if question.organisation or role.noun in self.vocabulary.unique:
            return offices.find(role, question.organisation or "", kb) or self._offices_of_neighbour(role)
        return self._offices_of_neighbour(role)

    def _country_words(self) -> list[str]:
        country = places.country_among(words(self.question.text), self.kb)
        return [country.name] if country else []

    def _asks_only_neighbour(self) -> bool:
        is_bare = self.role.noun in (self.vocabulary.successor, self.vocabulary.predecessor)
        return is_bare and self.restriction == "succession"

    def _offices_of_neighbour(self, role: Role | None) -> list[Office]:
        """*Who succeeded X as mayor* means the town of which X is best known to have been mayor."""
        held = {
            post: claims
            for person in self.neighbours[:_NAMESAKES]
            for post, claims in posts.posts_of(person, self.kb).items()
            if (role.covers(post.role, self.language) if role else post.role.is_sole(self.language))
        }
        named = self.agreement.of_organisation
        if role and named:
            found_in = self.agreement.keywords.found_in
            held = {
                post: own for post, own in held.items() if post.place and named & found_in(post.place.name)
            }
        best = sorted(held, key=lambda post: -len(held[post]))[: _NAMESAKES if role else 1]
        if role and role.is_for_life(self.language):  # a king may follow a queen
            best = [post._replace(role=Role(self.vocabulary.monarch)) for post in best if post.place] + best
        return [office for post in best for office in offices_of(post.role, post.place, self.kb)]

    def of_office(self) -> list[Option]:
        """The holders of the office that is named, as far as the time allows."""
        found = []
        for office in self.offices:
            is_other = office.post.role != self.role or office.post.place != self.offices[0].post.place
            title, is_placed = office.title, office.post.role.noun not in self.vocabulary.unique
            for term in office.possible_terms:
                if (features := self._dated(term, office.possible_terms, office.post.role)) is not None:
                    features |= self._of_evidence(term) | self.agreement.in_office(
                        term.claims[:_TELLING], is_placed
                    )
                    features |= {
                        "office": 1.0,
                        "office, doubtful": not posts.is_sure(term.claims),
                        "office, other kind": is_other and not self._asks_only_neighbour(),
                        "office, implied": office.post.place is not None
                        and not any(claim.organisation for claim in term.claims),
                    }
                    found.append(Option(term.person, term, title, features))
        return found

    def by_wording(self) -> list[Option]:
        """Others, whose claims have the question's words."""
        if self.restriction == "succession":
            return list(self._by_succession())
        holders = {term.key for office in self.offices for term in office.possible_terms}
        nouns = self.kb.roles.current()
        by_person: defaultdict[tuple[str, str | None], list[tuple[Claim, Features]]] = defaultdict(list)
        for claim in self._claims():
            if (
                claim.key in holders
                or not nouns.admits(claim.noun, claim.head)
                or self._is_other_office(claim)
            ):
                continue
            if (features := self.agreement.in_wording(claim)) is not None:
                by_person[claim.key, claim.organisation_key].append((claim, features))
        found = []
        for agreeing in by_person.values():
            best, features = max(
                agreeing, key=lambda each: (each[1]["all in claim"], each[1]["all anywhere"])
            )
            for term in timeline([[claim for claim, _ in agreeing]], self.role, (), self.language):
                if (dated := self._dated(term, (), self.role)) is not None:
                    evidence = self._of_evidence(term) | {
                        "office has others": bool(holders),
                        "holds it elsewhere": not best.organisation and self._holds_it_elsewhere(best),
                    }
                    found.append(Option(term.person, term, best.phrase, features | dated | evidence))
        return found + (list(self._converse()) if self.restriction == "none" else [])

    def _holds_it_elsewhere(self, claim: Claim) -> bool:
        role, found_in = role_in(claim, self.language), self.agreement.keywords.found_in
        held = posts.posts_of(claim.key, self.kb) if role.is_sole(self.language) else {}
        elsewhere = [post.place for post in held if post.role == role and post.place]
        return bool(elsewhere) and not any(found_in(place.name) for place in elsewhere)

    def is_elsewhere(self, claim: Claim) -> bool:
        """Whether a claim is of a deputy, or of another place in a sentence that lacks the asked one."""
        asked = self.agreement
        lacks_name = asked.names.isdisjoint(asked.keywords.found_in(claim.sentence))
        return self._is_other_office(claim) or (lacks_name and asked.in_wording(claim) is None)

    def _is_other_office(self, claim: Claim) -> bool:
        """A deputy, or the holder at a place whose name only overlaps: East Dunwick is not Dunwick."""
        if role_in(claim, self.language).rank != self.role.rank:
            return True
        asked, own = self.question.organisation, claim.organisation
        if not asked or not own or not claim.organisation_key or key(asked) == key(own):
            return False
        overlaps = set(words(asked)) < set(words(own)) or set(words(own)) < set(words(asked))
        entity = self.kb.entities.one(self.language.name_key(asked)) if overlaps else None
        if not entity or entity.key == claim.organisation_key:
            return False
        return entity.kind == "place" and self.role.noun in self.vocabulary.local

    def _claims(self) -> list[Claim]:
        """From strict to loose, so that a common role at a common place does not crowd out the right one."""
        asked, kb = self.agreement, self.kb
        known = (word for n, word in enumerate(asked.keywords.all) if n in asked.content and word.frequency)
        places = [word.forms for word in sorted(known, key=lambda word: (not word.is_name, word.frequency))]
        role, related = [asked.role], list(asked.related)
        searches = [(role, places[:3]), (related, places[:2]), (related, places[:1]), (related, places[1:2])]
        searches = [(roles, wanted) for roles, wanted in searches if wanted or not asked.content]
        if 0 < kb.entities.size_of(asked.role) <= _FEW:
            searches.insert(1, (role, []))
        claims: dict[int, Claim] = {}
        for roles, wanted in searches:
            if len(claims) < _ENOUGH:
                claims |= {claim.id: claim for claim in kb.claims.holders(roles, wanted, _CLAIMS)}
        return list(claims.values())

    def _converse(self) -> Iterator[Option]:
        """Who is the father of X? The one of whom X is the son."""
        language, question = self.language, self.question
        roles = (self.agreement.role, *language.synonyms_of(self.agreement.role))
        converses = next((language.converses[role] for role in roles if role in language.converses), None)
        if not converses or not question.names:
            return
        matches = linking.find(question.organisation or "", self.kb) or linking.find(
            question.names[-1], self.kb
        )
        for match in matches[:_NAMESAKES]:
            for claim in self.kb.claims.about(match.entity.key, doubtful=True):
                if claim.noun in converses and claim.organisation and claim.organisation[0].isupper():
                    option = self._turned(claim.organisation, claim)
                    yield option._replace(
                        features=option.features | {"converse, namesakes": math.log(len(matches))}
                    )

    def _turned(self, person: str, claim: Claim) -> Option:
        features = {"converse": 1.0, "chance": math.log(claim.chance), "one word": " " not in person}
        return Option(person, Tenure([claim]), claim.phrase, features)

    def _by_succession(self) -> Iterator[Option]:
        """Those who are said to follow or precede the person, though they are not known in the office."""
        kb, forward = self.kb, bool(self.question.after)
        wanted, converse = self.vocabulary.successor, self.vocabulary.predecessor
        wanted, converse = (wanted, converse) if forward else (converse, wanted)
        stated = {"stated succession": 1.0}
        for person in self.neighbours[:_NAMESAKES]:
            for claim in kb.claims.at(person, [wanted]):
                term = Tenure([claim])
                yield Option(
                    claim.name, term, claim.phrase, stated | self._of_evidence(term) | self._of_role(claim)
                )
            for claim in kb.claims.about(person, doubtful=True):
                other = claim.successor if forward else claim.predecessor
                if claim.noun == converse and claim.organisation:
                    other = claim.organisation
                elif not self.role.covers(role_in(claim, self.language), self.language):
                    continue
                if other:
                    option = self._turned(self._full_name(other), claim)
                    yield option._replace(features=option.features | stated | self._of_role(claim))

    def _full_name(self, name: str) -> str:
        entity = self.kb.entities.one(self.language.name_key(name))
        return entity.name if entity and entity.kind == "person" else name

    def _of_role(self, claim: Claim) -> Features:
        """Whether a sentence about a succession is about the office asked for."""
        keywords, said = self.agreement.keywords, f"{claim.sentence} {claim.title}"
        has_role = self._asks_only_neighbour() or keywords.has_focus(claim.sentence)
        wanted = self.agreement.content
        return {"role same": has_role, "word missing": not wanted <= keywords.found_in(said)}

    def _dated(self, term: Tenure, terms: Sequence[Tenure], role: Role) -> Features | None:
        question = self.question
        rivals = terms if role.is_sole(self.language) else ()
        match self.restriction:
            case "year" if self._names_event(term):
                return {"event named": 1.0, "within known years": 1.0}
            case "year":
                return dating.in_year(question, term, rivals, role, self.kb)
            case "ordinal":
                return dating.as_ordinal(question.ordinal or 0, term, terms)
            case "succession":
                return self._next_to_neighbour(term, terms, role)
        return dating.at_present(question, term, rivals, role, self.kb)

    def _names_event(self, term: Tenure) -> bool:
        event = self._event
        return bool(event) and any(event in key(f"{claim.sentence} {claim.title}") for claim in term.claims)

    def _next_to_neighbour(self, term: Tenure, terms: Sequence[Tenure], role: Role) -> Features | None:
        name = self.question.before or self.question.after or ""
        own = [each for each in terms if each.key in self.neighbours]
        for other in own or [each for each in terms if is_named(each, name)]:
            earlier, later = (other, term) if self.question.after else (term, other)
            if features := dating.in_succession(earlier, later, terms, dating.near_for(role, self.kb)):
                return features
        return None

    def _of_evidence(self, term: Tenure) -> Features:
        claims, name = term.claims, words(term.person)
        return {
            "documents": math.log1p(posts.support(claims)),
            "chance": math.log(max(claim.chance for claim in claims)),
            "no person": not claims[0].person,
            "one word": len(name) == 1,
            "echo": self.agreement.keywords.vocabulary.issuperset(name),
        }
