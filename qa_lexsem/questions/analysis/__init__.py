"""Question analysis, without a parser: parsers misread short questions, and are slow to load."""

import re
from dataclasses import replace
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Expected, Question
from qa_lexsem.questions import tenure
from qa_lexsem.questions.analysis import frames, naming, nouns, scope
from qa_lexsem.questions.analysis.syntax import Span
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import YEAR, fold, key

MAX_QUESTION = 1_000  # characters
_OWNED = re.compile(r"^((?:[a-z-]+ ){0,2}[a-z-]+)'s .*")  # "which club's keeper" asks for a club


@hookimpl(trylast=True)
def lexsem_analyse(text: str, kb: KnowledgeBase) -> Question:
    if len(text) > MAX_QUESTION:
        raise LexsemError(f"The question has {len(text):,} characters; the limit is {MAX_QUESTION:,}.")
    if not key(text):
        raise LexsemError("The question is empty.")
    analysis = _Analysis(text, kb)
    question = analysis.question()
    return tenure.restrict(question, analysis.text, lambda rest: _Analysis(rest, kb).question(), kb)


class _Analysis:
    def __init__(self, text: str, kb: KnowledgeBase) -> None:
        self.kb, self.language, self.frames = kb, kb.language, frames.of(kb.language.code)
        self.text = self.frames.tidy(text)
        self.whole = self._span(self.text)
        year = YEAR.search(self.text)
        past = not self.language.past.isdisjoint(self.whole.lower)
        self.base = Question(text, year=int(year[0]) if year else None, past=past, names=self.whole.names())

    def _span(self, text: str) -> Span:
        return Span(text, self.kb, cased=self.text[1:] != self.text[1:].lower())

    def _rest(self, patterns: tuple[str, ...]) -> str | None:
        return frames.gap(patterns, self.text)

    def question(self) -> Question:
        if scope.is_foreign(self.whole):
            return replace(self.base, unsupported="language")
        if name := self._rest(self.frames.definitions):
            return self._definition(name)
        if naming.is_bare(self.whole):
            return self._definition(self.text)
        if found := self._membership() or self._list():
            return found
        expects: Any = frames.opening(self.frames.expects, self.text)
        is_request = expects or self._rest(self.frames.naming)
        unsupported: Any = None if is_request else scope.unsupported(self.whole, self.text)
        if unsupported:
            return replace(self.base, unsupported=unsupported)
        return self._factoid(expects)

    def _factoid(self, expects: Expected | None) -> Question:
        if (rest := self._rest(self.frames.naming)) and (found := self._described(self._span(rest))):
            return found
        if rest := self._rest(self.frames.who):
            return self._who(self._span(rest)) or self._definition(rest, person=True)
        if rest := self._rest(self.frames.what):
            span = self._span(rest)
            return self._definition(rest) if naming.is_term(span) else self._described(span) or self.base
        if expects:
            span = self._span(self._rest(self.frames.agent) or "")
            return self._succession(span) or self._agent(span) or replace(self.base, expects=expects)
        span = self._span(_OWNED.sub(r"\1", self._rest(self.frames.which) or ""))
        if phrase := span.noun_phrase(0):
            return nouns.which(self.base, span, phrase)
        return self._query() or self.base

    def _query(self) -> Question | None:
        """A description typed as a search: *voorzitter van Unilever*, *French president*."""
        span, phrase = self.whole, self.whole.noun_phrase(0)
        if not phrase:
            return None
        follower = span.lower[phrase.end]
        is_described = follower == self.language.of or follower in self.language.relatives
        if span.is_role(phrase.noun) and (is_described or not follower or follower.isdigit()):
            function = nouns.function(self.base, span, phrase)
            if function.organisation or follower == self.language.of:
                return function
        return self._described(span) if is_described else None

    def _membership(self) -> Question | None:
        found = re.fullmatch(self.frames.membership, self.text, re.I)
        if found and naming.is_term(self._span(found[1])) and (asked := self._class(found[2])):
            return replace(asked, type="membership", member=self._definition(found[1]).focus)
        return None

    def _list(self) -> Question | None:
        asked = self._class(self._rest(self.frames.lists) or "")
        return replace(asked, type="list") if asked else None

    def _class(self, text: str) -> Question | None:
        """A noun with its modifiers and at most a name after it: *airlines*, *a river in Peru*."""
        span = self._span(text)
        phrase = span.noun_phrase(0)
        if not phrase:
            return None
        complement = [span.form[i] for i in range(phrase.end, span.size) if span.is_content(i)]
        is_plain = span.lower[phrase.end] in self.language.prepositions and naming.is_name(
            span, phrase.end + 1
        )
        if phrase.end < span.size and not is_plain:
            return None
        modifiers = (*span.form[phrase.start : phrase.first], *complement)
        return replace(nouns.restricted(self.base, span, phrase), modifiers=modifiers)

    def _definition(self, name: str, person: bool = False) -> Question:
        article, _, rest = name.partition(" ")
        is_surname = (
            person and article in self.language.particles and self.kb.entities.named(key(name))
        )  # de Boer
        if rest and article in self.language.articles and not is_surname:
            name = rest
        name = name.strip('" ')
        name = name[1:-1].strip() if name[:1] == name[-1:] == "'" else name
        expects: Any = "person" if person else None
        return replace(self.base, type="definition", focus=name, names=(name,), year=None, expects=expects)

    def _who(self, span: Span) -> Question | None:
        """The question after *who is*; None if that is a name."""
        language, start = self.language, nouns.past_adverbials(span)
        if span.lower[start : start + 2] == [language.one, language.of] and (
            part := span.noun_phrase(start + 2)
        ):
            return nouns.function(self.base, span, part)
        phrase = span.noun_phrase(start)
        if phrase and span.is_role(phrase.noun):
            return (
                None
                if not start and naming.is_name_with_role(span, phrase)
                else nouns.function(self.base, span, phrase)
            )
        dated_office = self.base.year and language.of in span.lower
        if not start and ((naming.is_name(span) and not dated_office) or naming.is_stored(span)):
            return None
        if not phrase or not span.is_noun(phrase):
            return replace(self.base, expects="person")
        function = nouns.function(self.base, span, phrase)
        if function.organisation and not any(map(span.is_superlative, range(phrase.start, phrase.first))):
            return function
        return replace(nouns.which(self.base, span, phrase), expects="person")

    def _described(self, span: Span) -> Question | None:
        language, phrase = self.language, span.noun_phrase(nouns.past_adverbials(span))
        if not phrase or not span.is_noun(phrase):
            return None
        # The first man on the moon is nobody's husband.
        unrelated = phrase.noun in language.kin and span.lower[phrase.end] not in (language.of, "")
        if span.is_role(phrase.noun) and not unrelated:
            function = nouns.function(self.base, span, phrase)
            if function.organisation:
                return function
        return nouns.which(self.base, span, phrase)

    def _succession(self, span: Span) -> Question | None:
        """*Who succeeded X as coach of Y*, *who is at the head of Y*."""
        for i in range(1, span.size):
            cued = span.lower[i - 1] in self.language.capacity or span.lower[i] in self.frames.heads
            if cued and (phrase := span.noun_phrase(i)) and span.is_role(phrase.noun):
                function = nouns.function(self.base, span, phrase)
                if function.organisation:
                    return function
        return None

    def _agent(self, span: Span) -> Question | None:
        """*Who founded Apple* asks for its founder."""
        roles, last = self.language.role_families, span.size - 1
        for i in (0, last) if span.size and self.base.names else ():
            verb = fold(span.form[i].rpartition("-")[2])
            family = self.kb.words.get(verb).family or self.language.stem(verb)
            role = roles.get(span.lower[last] + family) or roles.get(family)  # wie richtte ... op
            if role and not span.is_capital(i):
                name = nouns.name_after_verb(span, self.base.names[0])
                return replace(self.base, focus=role, organisation=name, expects="person")
        return None
