"""Roles that a verb gives: who founded something is its founder."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import polars as pl

from qa_lexsem.extraction.organisations import Organisation
from qa_lexsem.extraction.patterns.finder import Finder
from qa_lexsem.syntax.modifiers import modifiers
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA

_CONJUNCTS = 6


class RoleVerb(NamedTuple):
    person: Name
    role: str
    organisation: Organisation | None
    """None where the sentence leaves it to its context: *it was designed by*."""
    verb: int


class Verbs(Finder):
    def matches(self) -> Iterator[RoleVerb]:
        t, language = self.tokens, self.language
        # A tagger takes "co-founded" for anything.
        is_verb = (pl.col("tag") == "VERB") | pl.col("form").str.contains("-", literal=True)
        for verb in t.where(is_verb & pl.col("lemma").is_in(list(language.role_verbs))):
            if self._is_asserted(verb):
                yield from self._roles(verb, language.role_verbs[t.lemma[verb]])
        for noun in t.where(pl.col("lower").is_in(list(language.tenure_nouns))):
            if holder := self._holder_of_tenure(noun):
                yield RoleVerb(holder, language.tenure_nouns[t.lower[noun]], None, noun)
        cue = language.leadership.split()
        for first in t.where(pl.col("lower") == cue[0]):
            if t.lower[first : first + len(cue)] == cue:
                led = self.name_at.get(t.skip_back(first - 1, COMMA))
                leader = self.name_at.get(first + len(cue))
                if led and leader and led.tag != "LOC" and t.relation[led.head] != "conj":
                    yield RoleVerb(leader, language.leader, Organisation(led.full, "verb", led), first)

    def _holder_of_tenure(self, noun: int) -> Name | None:
        """*her presidency*, *the presidency of Ida Marsh*."""
        t = self.tokens
        name = self.references.referent(t.child(noun, ("poss",)), possessive=True)
        if not name and t.lower[noun + 1] == self.language.of:
            name = self.name_at.get(noun + 2)
        return name if name and name.tag == "PER" else None

    def _roles(self, verb: int, role: str) -> Iterator[RoleVerb]:
        agent, target = self._arguments(verb, role)
        persons = self._persons(agent) + self._partners(verb, role)
        targets = self.coordination.conjuncts(target)[:_CONJUNCTS]
        is_paired = len(persons) == len(targets) and self.coordination.is_respective(verb)
        is_marriage = role in self.language.kin
        for person, each in zip(persons, targets, strict=True) if is_paired else product(persons, targets):
            thing = self._thing(each, role)
            if thing and thing.text != person.full:
                yield RoleVerb(person, role, thing, verb)
                if is_marriage and thing.name:
                    yield RoleVerb(thing.name, role, Organisation(person.full, "verb", person), verb)
            elif not thing and each == target and not is_marriage:
                yield RoleVerb(person, role, None, verb)

    def _persons(self, agent: int) -> list[Name]:
        """The names in *Ann Lee and Bob Ray*, or in *the brothers Tom and Bob Ray*."""
        t, referent = self.tokens, self.references.referent
        if t.tag[agent] == "NOUN" and not referent(agent):
            agent = t.child(agent, ("appos",)) or (agent + 1 if agent + 1 in self.name_at else 0)
        names = [name for each in self.coordination.conjuncts(agent) if (name := referent(each))]
        if names and agent in self.name_at and self.tokens.relation[agent] == "obl:agent":
            names += [name for name in self.coordination.closed_list(names[0]) if name not in names]
        return names[:_CONJUNCTS]

    def _partners(self, verb: int, role: str) -> list[Name]:
        """*She founded Kelmora with Bob Ray*."""
        t, target = self.tokens, self.tokens.child(verb, ("obj",))
        if role not in self.language.positions or t.relation[self.references.subject(verb)] != "nsubj":
            return []
        phrases = [*t.children(verb), *t.children(target)]
        partner = next(
            (i for i in phrases if t.lower[t.child(i, ("case",))] == self.language.together_with), 0
        )
        return [name for name in self._persons(partner) if name.tag == "PER"]

    def _described(self, noun: int) -> int:
        """In *X is a game made by Y* and *X, a game made by Y*, Y made X."""
        t, top = self.tokens, noun
        while t.relation[top] in ("nmod", "obl", "acl", "conj"):  # a firm based in Ely that was founded by
            top = t.head[top]
        is_named = noun in self.name_at and self.name_at[noun].tag != "LOC"
        described = noun if is_named or t.child(noun, ("appos", "cop")) else top
        if t.child(described, ("cop",)):
            return self.references.subject(described) or noun
        return (
            t.head[described]
            if t.relation[described] == "appos" and t.head[described] in self.name_at and not is_named
            else noun
        )

    def _arguments(self, verb: int, role: str) -> tuple[int, int]:
        """Who did it, and to what."""
        t, references = self.tokens, self.references
        subject, governor = references.subject(verb), t.head[verb]
        if agent := self._agent(verb):
            clause = governor if t.relation[verb] == "conj" else verb
            if t.relation[clause] == "acl" or (
                t.relation[clause] == "relcl" and t.lower[subject] in self.language.relatives
            ):
                return agent, self._described(t.head[clause])
            return agent, subject or references.subject(governor)  # Founded by Y, X is ...
        if t.relation[verb] == "amod" and verb - 1 in self.name_at and verb + 1 in self.name_at:
            return verb - 1, verb + 1  # the parser took the verb for a participle
        target = t.child(verb, ("obj",))
        if role in self.language.kin:  # trouwde met
            obliques = (child for child in t.children(verb) if t.relation[child].startswith("obl"))
            partners = (
                each for each in obliques if (name := references.referent(each)) and name.tag == "PER"
            )
            return subject, target or next(partners, 0)
        if t.relation[subject] != "nsubj":
            return 0, 0
        if (
            t.relation[verb] == "relcl"
            and t.lower[subject] not in self.language.relatives
            and t.tag[target] not in ("NOUN", "PROPN")
        ):
            # Kelmora, a firm that she founded
            return subject, t.head[governor] if t.relation[governor] == "appos" else governor
        sharer = t.child(verb, ("conj",))
        if not target and sharer == verb + 2:  # she founded and led Kelmora
            target = t.child(sharer, ("obj",))
        return subject, target

    def _agent(self, verb: int) -> int:
        """A parser often hangs *by Y* on the date in *founded in 1990 by Y*."""
        t = self.tokens
        if agent := t.child(verb, ("obl:agent",)):
            return agent
        if t.child(verb, ("obj",)):
            return 0
        for child in t.children(verb):
            for each in (child, *t.children(child)) if t.relation[child].startswith("obl") else ():
                if t.lower[t.child(each, ("case",))] == self.language.by and each in self.name_at:
                    return each
        return 0

    def _thing(self, target: int, role: str) -> Organisation | None:
        t, language, references = self.tokens, self.language, self.references
        # The Evening Standard newspaper.
        modifier = self.name_at.get(target - 1) if t.lower[target] in language.kinds else None
        if name := references.referent(target) or self.name_at.get(t.child(target, ("appos",))) or modifier:
            is_person = name.tag == "PER"
            # One may marry or succeed a person, but hardly design one; a firm's name is often tagged so.
            is_firm = role in language.positions and not name.gender and name.full == name.text
            fits = (
                is_person if role in language.kin else not is_person or is_firm or role == language.successor
            )
            return Organisation(name.full, "verb", name) if name.tag != "NORP" and fits else None
        if role in language.kin:
            return None
        verb = t.head[target]
        if (
            t.tag[target] == "PRON"
            and t.relation[verb] == "conj"
            and (earlier := t.child(t.head[verb], ("obj",)))
        ):
            return self._thing(earlier, role)  # she founded Kelmora and led it
        if name := references.thing_before(target):
            return Organisation(name.full, "reference", name)
        # A common noun is seldom the right object, unless it is the subject of a passive.
        if not self.phrases.is_noun(target) or t.relation[target] != "nsubj:pass" or role == language.leader:
            return None
        phrase, article = self.phrases.around(target), self.phrases.determiner(target)
        text = f"{modifiers(phrase, self.phrases)} {t.quotation(phrase.noun_start, phrase.end)}".strip()
        if article not in language.definite or text.islower():
            return None
        return Organisation(f"{article} {text.removeprefix(f'{article} ')}", "verb")
