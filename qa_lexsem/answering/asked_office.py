"""The office that a function question is about, and the time that it asks for."""

import re
from collections.abc import Sequence
from functools import cached_property

from qa_lexsem.answering import dating, offices
from qa_lexsem.answering.agreement import Agreement
from qa_lexsem.languages import offices as office_words
from qa_lexsem.model import Question
from qa_lexsem.pooling.offices import places, posts
from qa_lexsem.pooling.offices.office import Office, offices_of
from qa_lexsem.pooling.offices.roles import Role, role_of
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.pooling.offices.timeline import is_named
from qa_lexsem.questions import linking
from qa_lexsem.scoring.features import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key, words

NAMESAKES = 3  # of those that a name may stand for, how many are looked at


class AskedOffice:
    def __init__(self, question: Question, kb: KnowledgeBase) -> None:
        self.question, self.kb, self.language = question, kb, kb.language
        self.vocabulary = office_words.of(kb.language.code)
        self.words = frozenset(words(question.text))
        self.restriction = dating.restriction_of(question)
        complement = f"{self.language.of} {question.organisation}" if question.organisation else ""
        modifiers = " ".join(question.modifiers)
        self.role = role_of(question.focus or "", question.status, modifiers, complement, self.language)

        self.neighbour = question.before or question.after or ""
        matches = linking.find(self.neighbour, kb) if self.neighbour else []
        self.neighbours = [match.entity.key for match in matches[:NAMESAKES]]
        """The keys of those whom the question may mean by *before X* or *after X*."""
        relations = (self.vocabulary.successor, self.vocabulary.predecessor)
        self.names_no_role = bool(self.neighbour) and self.role.noun in relations
        self.offices = self._offices()

    @cached_property
    def agreement(self) -> Agreement:
        return Agreement(self.question, self.kb)

    @cached_property
    def says_more(self) -> bool:
        """Whether the question has words besides the office and the time: *in Super Bowl III*."""
        question, language = self.question, self.language
        known = f"{question.focus} {self.role.field} {self.neighbour}"
        if self.role.noun not in self.vocabulary.unique:
            known += f" {question.organisation or ''}"
        lists = (language.stop_words, language.places, language.ordinals, language.statuses, language.months)
        unknown = self.words.difference(words(known))
        rest = {word for word in unknown if len(word) > 1 and not any(word in each for each in lists)}
        has_verb = question.type != "function" or question.event or self.neighbour  # founded, succeeded
        return len([word for word in rest if not word[0].isdigit()]) > (1 if has_verb else 0)

    def _offices(self) -> list[Office]:
        organisation, role, kb = self.question.organisation, self.role, self.kb
        if self.names_no_role:
            return self._offices_of_neighbour(None)
        if role.has_portfolio(self.language):
            country = places.country_among(words(self.question.text), kb)
            return offices.find(role, country.name if country else organisation or role.field, kb)
        is_named = organisation or role.noun in self.vocabulary.unique
        found = offices.find(role, organisation or "", kb) if is_named else []
        if self.neighbour and role.is_for_life(self.language):  # a king may follow a queen
            found = self._thrones(found or self._offices_of_neighbour(role))
        return found or (self._offices_of_neighbour(role) if self.neighbour else [])

    def _thrones(self, found: list[Office]) -> list[Office]:
        monarch = Role(self.vocabulary.monarch)
        if not found or not found[0].post.place or not monarch.covers(self.role, self.language):
            return found
        return offices_of(monarch, found[0].post.place, self.kb)

    def _offices_of_neighbour(self, role: Role | None) -> list[Office]:
        """*Who succeeded X as mayor* means the town of which X is best known to have been mayor."""
        held = {
            post: claims
            for person in self.neighbours
            for post, claims in posts.posts_of(person, self.kb).items()
            if (role.covers(post.role, self.language) if role else post.role.is_sole(self.language))
            and (not role or self._may_be_at(post.place))
        }
        best = sorted(held, key=lambda post: -len(held[post]))[: NAMESAKES if role else 1]
        return [office for post in best for office in offices_of(post.role, post.place, self.kb)]

    def _may_be_at(self, place: places.Place | None) -> bool:
        asked = set(words(self.question.organisation or "")) - self.language.stop_words
        return not asked or (place is not None and not asked.isdisjoint(words(place.name)))

    def dated(self, term: Tenure, terms: Sequence[Tenure], role: Role) -> Features | None:
        """How well one of an office's terms fits the time. None if it is ruled out."""
        question = self.question
        rivals = terms if role.is_sole(self.language) else ()
        match self.restriction:
            case "year" if self._names_event(term):
                return {"event named": 1.0, "within known years": 1.0}
            case "year":
                return dating.in_year(question, term, rivals, role, self.kb)
            case "ordinal":
                return dating.as_ordinal(question, term, terms, self.language)
            case "succession":
                return self._next_to_neighbour(term, terms, role)
        return dating.at_present(question, term, rivals, role, self.kb)

    @cached_property
    def _event(self) -> str:
        during = re.search(self.vocabulary.during_questions, self.question.text, re.I)
        return key(during["event"]) if during else ""

    def _names_event(self, term: Tenure) -> bool:
        event = self._event
        return bool(event) and any(event in key(f"{claim.sentence} {claim.title}") for claim in term.claims)

    def _next_to_neighbour(self, term: Tenure, terms: Sequence[Tenure], role: Role) -> Features | None:
        own = [each for each in terms if each.key in self.neighbours]
        for other in own or [each for each in terms if is_named(each, self.neighbour)]:
            earlier, later = (other, term) if self.question.after else (term, other)
            if features := dating.in_succession(earlier, later, terms, dating.near_for(role, self.kb)):
                return features
        return None
