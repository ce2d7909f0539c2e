"""Nouns that a verb says of a name or a pronoun."""

from collections.abc import Iterator

import polars as pl

from qa_lexsem.extraction.patterns.finder import Finder, Match
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA, EDGE
from qa_lexsem.text import key


class Predicates(Finder):
    def matches(self) -> Iterator[Match]:
        """*X is the chairman*, *the chairman is X*, *she was appointed director*, *X served as coach*."""
        t, language = self.tokens, self.language
        becomes = pl.col("lemma").is_in(list(language.becoming))
        for copula in t.where((pl.col("relation") == "cop") & becomes):
            predicate = t.head[copula]
            if (
                t.tag[predicate] in ("NOUN", "PROPN", "NUM")
                or predicate in self.name_at
                or self._is_role(predicate)
            ):
                yield from self._copular(predicate)
        for noun in t.where((pl.col("relation") == "xcomp") & pl.col("tag").is_in(["NOUN", "PROPN"])):
            verb, case = t.head[noun], t.lower[t.child(noun, ("case",))]
            if t.lemma[verb] in language.becoming and (not case or case in language.capacity):
                yield from self._said_of(t.child(verb, ("obj",)) or self._subject(verb), noun, "copula")
        for marker in t.where(pl.col("lower").is_in(list(language.capacity))):
            noun = self.phrases.noun_from(marker + 1)
            if noun and not t.plural[noun] and noun + 1 not in self.name_at:
                yield from self._capacity(marker, noun)

    def _copular(self, predicate: int) -> Iterator[Match]:
        t, language, phrases = self.tokens, self.language, self.phrases
        subject = self._subject(predicate)
        if not subject or (predicate not in self.name_at and not self.references.referent(subject)):
            return
        if not (name := self.name_at.get(predicate)):
            noun = phrases.noun_from(predicate) if t.tag[predicate] == "NUM" else predicate
            is_prepositional = t.child(predicate, ("case",)) or (
                noun == predicate
                and t.tag[t.skip_back(phrases.around(noun).start - 1, language.articles)] == "ADP"
            )
            if not is_prepositional:
                yield from self._said_of(subject, noun, "copula")
            return
        noun = phrases.noun_from(subject) if phrases.is_partitive(subject) else subject
        is_adjective = name.tag == "NORP" or key(name.text) in language.places
        if is_adjective or t.tag[name.start - 1] == "ADP" or not phrases.is_noun(noun):
            return
        if not self._is_asserted(predicate):
            return
        if not self._is_definite(noun):
            yield Match(name, noun, "aside")
        elif t.plural[noun]:
            yield from self._each_name(name, noun, "inverse")
        elif self.coordination.is_respective(noun):
            yield from self._paired(self.coordination.names(name), noun, "inverse")
        elif self._is_person(name, noun):
            yield from self._each_noun(name, noun, "inverse")
        else:
            yield Match(name, noun, "inverse")

    def _capacity(self, marker: int, noun: int) -> Iterator[Match]:
        t, language = self.tokens, self.language
        verb = t.head[noun]
        while verb and t.tag[verb] != "VERB":
            verb = t.head[verb]
        acts = t.lemma[verb] in language.acting
        is_role = self._is_role(noun) and t.lower[marker + 1] not in language.indefinite
        gives_role = (acts and is_role) if t.lower[marker] in language.until else (acts or is_role)
        if not gives_role or t.lower[marker - 1] in language.negation or not self._is_asserted(verb or noun):
            return
        if t.lemma[verb] in language.non_factive and verb < marker:
            return  # she was nominated as judge
        before = self.name_at.get(t.skip_back(marker - 1, COMMA))
        if before and before.tag == "PER" and is_role:
            yield from self._each_noun(before, noun, "capacity", "name before marker")
        if t.lemma[verb] in language.succeeding and is_role:
            end = self.phrases.around(noun).end
            agent = end + 1 if t.lower[end] == language.by else t.child(verb, ("obl:agent",))
            for holder in (self._subject(verb), agent, t.child(verb, ("obj", "iobj"))):
                yield from self._held_by(holder, noun, is_role, "succession")
        elif acts:
            target = 0 if t.lemma[verb] in language.role_verbs else t.child(verb, ("obj",))
            # Whom one appoints is the holder, but who begins a career is so too.
            is_thing = (
                t.tag[target] == "NOUN" and not self.references.referent(target) and not self._is_role(target)
            )
            yield from self._held_by(
                target if target and not is_thing else self._subject(verb), noun, is_role
            )
        elif owner := self._owner_of_term(marker):
            yield from self._each_noun(owner, noun, "capacity", "term of office")
        elif not before and (t.head[noun] == verb or t.tag[marker - 1] == EDGE):
            # Not in "they threatened his place as leader".
            yield from self._held_by(self._subject(verb), noun, is_role, "any verb")

    def _owner_of_term(self, marker: int) -> Name | None:
        """*her term as mayor*, *Venn's resignation as mayor*."""
        t, noun = self.tokens, marker - 1
        if t.lemma[noun] not in self.language.tenures or not (owner := t.child(noun, ("poss",))):
            return None
        name = self.name_at.get(owner) or self.references.referent(owner, possessive=True)
        return name if name and name.tag == "PER" else None

    def _held_by(self, holder: int, noun: int, is_role: bool, *cues: str) -> Iterator[Match]:
        for match in self._said_of(holder, noun, "capacity", *cues):
            if self._is_person(match.name, noun) or not is_role:
                yield match

    def _subject(self, verb: int) -> int:
        """A participle has the subject of its clause: *she moved to Ely, serving as mayor*."""
        t = self.tokens
        if subject := self.references.subject(verb):
            return subject
        if t.relation[verb] == "acl":
            return t.head[verb]
        target = t.child(t.head[verb], ("obj",))
        has_other_person = target and (t.tag[target] != "NOUN" or self._is_role(target))
        is_adverbial = t.relation[verb] == "dep" and not has_other_person
        return self.references.subject(t.head[verb]) if is_adverbial else 0

    def _said_of(self, subject: int, noun: int, pattern: str, *cues: str) -> Iterator[Match]:
        t = self.tokens
        if not self.phrases.is_noun(noun) or not subject:
            return
        has_participle = t.relation[t.head[noun]] == "acl" and t.head[t.head[noun]] == subject
        name = self.references.described_by(subject) if has_participle else self.references.referent(subject)
        if not name or not self._is_asserted(noun):
            return
        if t.tag[subject] == "PRON" and t.lower[subject] not in self.language.relatives:
            if not t.plural[noun] or t.relation[noun] == "nmod":
                yield from self._each_noun(name, noun, "pronoun", *cues)
            return
        names = self.coordination.closed_list(name) if t.child(subject, ("conj",)) else [name]
        if names[1:]:
            yield from self._paired(names, noun, pattern)
        else:
            yield from self._each_noun(name, noun, pattern, *cues)
