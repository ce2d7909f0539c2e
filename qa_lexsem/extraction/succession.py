"""Who comes after whom in a role: *X succeeded Y as mayor*, *after Y's death X became king*."""

from collections import defaultdict
from typing import NamedTuple

import polars as pl

from qa_lexsem.extraction.careers import Careers, clause_of
from qa_lexsem.syntax.spans import Name


class Succession(NamedTuple):
    predicate: int
    """0 where a noun tells of it, and so it goes for the whole sentence."""
    earlier: Name | None
    later: Name | None


class Successions:
    def __init__(self, careers: Careers) -> None:
        self.careers, self.references, self.tokens = careers, careers.references, careers.tokens
        t, words = self.tokens, careers.words
        self._by_sentence: defaultdict[int, list[Succession]] = defaultdict(list)
        verbs = pl.col("lemma").is_in(list(words.succeeding | words.preceding)) & (pl.col("tag") == "VERB")
        for verb in t.where(verbs):
            self._by_sentence[t.sentence[verb]].append(self._by_verb(verb))
        for noun in t.where(pl.col("lower").is_in(list(words.death | words.departure))):
            if found := self._by_vacancy(noun):
                self._by_sentence[t.sentence[noun]].append(found)
        for noun in t.where(pl.col("lower").is_in([words.successor, words.predecessor])):
            self._by_sentence[t.sentence[noun]].append(self._by_noun(noun))

    def neighbours(self, role: int, name: Name) -> dict[str, str]:
        """The `predecessor` or `successor` of a person in the role at a token."""
        t = self.tokens
        found: dict[str, str] = {}
        told = self._by_sentence.get(t.sentence[role], ())
        for predicate, earlier, later in told:
            clause = clause_of(role, t)
            is_tied = clause in (predicate, clause_of(t.head[predicate], t)) or t.head[clause] == predicate
            if earlier and later and earlier.full != later.full and (is_tied or len(told) == 1):
                if name.full == later.full:
                    found.setdefault("predecessor", earlier.full)
                elif name.full == earlier.full:
                    found.setdefault("successor", later.full)
        return found

    def event(self, predicate: int, name: Name) -> str | None:
        """Whether a verb of succession starts or ends a person's term."""
        for verb, earlier, later in self._by_sentence.get(self.tokens.sentence[predicate], ()):
            if verb and verb == predicate:
                if later and later.full == name.full:
                    return "start"
                is_object = later and not earlier  # which the parser has missed
                if is_object or (earlier and earlier.full == name.full):
                    return "end"
        return None

    def _by_verb(self, verb: int) -> Succession:
        t = self.tokens
        subject = self._person(self._subject(verb))
        agent = t.child(verb, ("obl:agent",))
        other = self._person(agent or t.child(verb, ("obj", "iobj")))
        if subject and other and subject.full == other.full:  # *him* is never the subject
            topic = self.references.topics.get(self.references.document_of(verb))
            other = topic if topic and topic.tag == "PER" and topic.full != subject.full else None
        is_passive = bool(agent) or (t.relation[self._subject(verb)] == "nsubj:pass" and not other)
        if is_passive == (t.lemma[verb] in self.careers.words.preceding):
            return Succession(verb, other, subject)
        return Succession(verb, subject, other)

    def _by_noun(self, noun: int) -> Succession:
        """*X became mayor as the successor of Y*, *his successor, X*."""
        t, language = self.tokens, self.references.language
        predicate = clause_of(noun, t)
        is_capacity = t.lower[t.child(noun, ("case", "mark"))] in language.capacity
        bearer = self._person(self._subject(predicate) if is_capacity or predicate == noun else noun)
        owner = self.careers.owner(noun)
        if bearer and t.lower[noun - 1] in language.possessives and (not owner or owner.full == bearer.full):
            owner = self._subject_before(noun, bearer)
        if t.lower[noun] == self.careers.words.successor:
            return Succession(predicate if is_capacity else 0, owner, bearer)
        return Succession(0, bearer, owner)

    def _subject_before(self, token: int, other: Name) -> Name | None:
        """The last person but the other who is a subject in this sentence or the one before."""
        t = self.tokens
        for i in range(token - 1, t.start[max(t.sentence[token] - 1, 0)] - 1, -1):
            name = self._person(i) if t.relation[i] in ("nsubj", "nsubj:pass") else None
            if name and name.tag == "PER" and name.full != other.full:
                return name
        return None

    def _by_vacancy(self, noun: int) -> Succession | None:
        t = self.tokens
        predicate = clause_of(noun, t)
        lemma = t.lemma[t.child(predicate, ("cop",)) or predicate]
        if t.relation[noun] not in ("obl", "obl:mod", "nmod") or lemma not in self.careers.words.starting:
            return None
        if self._person(t.child(predicate, ("obj",))):
            return None  # the subject appointed another
        earlier, later = self.careers.owner(noun), self._person(self._subject(predicate))
        return Succession(predicate, earlier, later) if earlier and later else None

    def _subject(self, verb: int) -> int:
        """A participle has the subject of the clause that it hangs on: *he became mayor, succeeding Y*."""
        t = self.tokens
        return self.references.subject(verb) or self.references.subject(clause_of(t.head[verb], t))

    def _person(self, token: int) -> Name | None:
        """The person that a phrase names: also in *his father, King Y*."""
        t = self.tokens
        for each in (token, t.child(token, ("appos",))) if token else ():
            if each and (name := self.references.referent(each)) and name.tag in ("PER", "MISC", ""):
                return name
        return None
