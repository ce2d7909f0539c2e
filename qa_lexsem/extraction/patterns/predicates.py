"""Nouns that a verb says of a name or a pronoun."""

from collections.abc import Iterator

import polars as pl

from qa_lexsem.extraction.patterns.finder import Finder, Match
from qa_lexsem.syntax.tokens import EDGE
from qa_lexsem.text import key


class Predicates(Finder):
    def matches(self) -> Iterator[Match]:
        """*X is the chairman*, *the chairman is X*, *she was appointed director*, *X served as coach*."""
        t, language, references = self.tokens, self.language, self.references
        for copula in t.where(pl.col("relation") == "cop"):
            predicate = t.head[copula]
            if t.tag[predicate] not in ("NOUN", "PROPN", "NUM") or t.lemma[copula] not in language.becoming:
                continue
            if (t.child(predicate, ("case",)) and predicate not in self.name_at) or self._is_doubted(
                predicate
            ):
                continue
            subject = references.subject(predicate)
            if name := self.name_at.get(predicate):
                one_of = key(t.form[subject]) == language.one and t.lower[subject + 1] == language.of
                subject = self.phrases.noun_from(subject) if one_of else subject
                if (
                    name.tag != "NORP"
                    and key(name.text) not in language.places
                    and self.phrases.is_noun(subject)
                    and t.tag[name.start - 1] != "ADP"
                    and self._is_definite(subject)
                ):
                    names = self._listed(name) if t.plural[subject] else [name]
                    yield from (Match(each, subject, "inverse") for each in names)
            else:
                noun = self.phrases.noun_from(predicate) if t.tag[predicate] == "NUM" else predicate
                yield from self._said_of(subject, noun, "copula")
        for noun in t.where((pl.col("relation") == "xcomp") & pl.col("tag").is_in(["NOUN", "PROPN"])):
            verb = t.head[noun]
            if t.lemma[verb] in language.becoming and not self._is_doubted(verb):
                yield from self._said_of(t.child(verb, ("obj",)) or references.subject(verb), noun, "copula")
        for marker in t.where(pl.col("lower").is_in(list(language.capacity))):
            noun = self.phrases.noun_from(marker + 1)
            if noun and not t.plural[noun] and noun + 1 not in self.name_at:
                yield from self._capacity(marker, noun)

    def _capacity(self, marker: int, noun: int) -> Iterator[Match]:
        t, language = self.tokens, self.language
        verb = t.head[noun]
        while verb and t.tag[verb] != "VERB":
            verb = t.head[verb]
        acts = t.lemma[verb] in language.acting
        is_role = self._is_role(noun) and t.lower[marker + 1] not in language.indefinite
        gives_role = acts and is_role if t.lower[marker] in language.until else acts or is_role
        if not gives_role or self._is_doubted(verb) or t.lower[marker - 1] in language.doubt:
            return
        before = self.name_at.get(marker - 1 - (t.form[marker - 1] == ","))
        is_agent = before and language.by in (
            t.lower[c]
            for word in (before.head, t.head[before.head])
            for c in t.children(word)
            if t.relation[c] == "case"
        )
        if before and before.tag == "PER" and is_role and not is_agent:
            yield from self._each(before, noun, "capacity")
        target = t.child(verb, ("obj",)) if acts and language.role_verbs.get(t.lemma[verb]) is None else 0
        holder = target or self.references.subject(verb)  # whom one appoints is the holder
        # In "they threatened his place as leader" the leader is not the subject.
        of_subject = not before and (t.head[noun] == verb or t.tag[marker - 1] == EDGE)
        if acts or of_subject:
            for match in self._said_of(holder, noun, "capacity"):
                if match.name.tag == "PER" or not is_role:
                    yield match

    def _said_of(self, subject: int, noun: int, pattern: str) -> Iterator[Match]:
        if not self.phrases.is_noun(noun) or not (name := self.references.referent(subject)):
            return
        t = self.tokens
        if t.tag[subject] == "PRON" and t.lower[subject] not in self.language.relatives:
            if t.plural[noun] and t.relation[noun] != "nmod":
                return
            pattern = "pronoun"
        yield from self._each(name, noun, pattern)
