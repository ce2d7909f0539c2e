"""Nouns that follow their name: after a comma, in brackets, or after *is*."""

from collections.abc import Iterator

from qa_lexsem.extraction.names import Name
from qa_lexsem.extraction.patterns.finder import PAUSES, REACH, Finder, Match
from qa_lexsem.extraction.reference import SUBJECTS
from qa_lexsem.syntax.tokens import EDGE, QUOTES


class Following(Finder):
    def matches(self, name: Name) -> Iterator[Match]:
        t, language, phrases = self.tokens, self.language, self.phrases
        end = name.end + (t.form[name.end] in QUOTES and t.tag[name.end] == "PUNCT")
        if t.form[end] == "(" and (noun := phrases.noun_from(end + 1)) and not t.plural[noun]:
            described = t.lower[end + 1] in language.articles or (self._is_role(noun) and name.tag == "PER")
            if described and t.form[phrases.around(noun).end] in (")", ","):
                yield Match(name, noun, "bracket")
        i = t.past_brackets(end)
        unmarked = t.lower[i] in language.indefinite and name.tag == "PER" and not language.closed_compounds
        if t.form[i] in PAUSES or unmarked:
            first = i + (t.form[i] in PAUSES)
            if (noun := phrases.noun_from(first)) and (pattern := self._apposition(name, first, noun)):
                yield from self._each(name, noun, pattern)
        elif t.lower[i] in language.be:
            opener = name.start - 1 - (t.lower[name.start - 1] in language.articles)
            is_subject = t.tag[opener] == EDGE or t.relation[name.head] in SUBJECTS
            if is_subject and t.lower[i + 1] in language.articles:
                noun = phrases.noun_from(i + 1)
                if noun and not self._is_doubted(noun) and t.relation[noun] not in ("obj", *SUBJECTS):
                    yield from self._each(name, noun, "copula")
        elif t.lower[i] == language.conjunction and t.lower[i + 1] == language.other:
            noun = phrases.noun_from(i + 1)
            if noun and t.plural[noun] and t.tag[name.start - 1] != "ADP":
                yield Match(name, noun, "example")
        if language.verb_final and (noun := self._role_beside_verb(name, i)):
            yield from self._each(name, noun, "copula" if name.tag == "PER" else "aside")

    def _role_beside_verb(self, name: Name, i: int) -> int:
        """*In 2004 werd Kalma premier*, *Kalma, die toen trainer was*: parsers often miss these. Or 0."""
        t, language = self.tokens, self.language
        is_relative = t.form[i] == "," and t.lower[i + 1] == language.relative["person"]
        follows_verb = t.lemma[name.start - 1] in language.becoming
        if not (is_relative or follows_verb or t.tag[name.start - 1] in ("SCONJ", "ADV")):
            return 0
        for first in range(i + 2 * is_relative, i + REACH // 2):
            if (
                t.tag[first] in ("PUNCT", "VERB", "AUX", "CCONJ", "PRON", EDGE)
                or first in self.name_at
                or t.lower[first] in language.doubt
            ):
                break
            if t.tag[first - 1] in ("ADP", "DET", "ADJ") or not (noun := self.phrases.noun_from(first)):
                continue
            if self._is_role(noun) and not t.plural[noun] and not self._is_doubted(noun):
                return noun * (follows_verb or t.lemma[self.phrases.around(noun).end] in language.becoming)
        return 0

    def _apposition(self, name: Name, first: int, noun: int) -> str:
        """The pattern by which the phrase from `first` describes the name before it, if it does."""
        t, language = self.tokens, self.language
        partitive = t.lower[first + 1] == language.of and noun > first + 1
        anchor = first if partitive else noun
        disagrees = t.plural[noun] and not partitive and not t.plural[name.head]
        if disagrees or t.relation[anchor] in SUBJECTS or self._is_anothers(noun, name):
            return ""
        is_role = name.tag == "PER" and self._is_role(noun)
        indefinite = t.lower[first] in language.indefinite or partitive
        apposed = (
            t.relation[anchor] == "appos"
            and name.start - 1 <= t.head[anchor] < name.end
            and t.form[first - 1] != ":"
        )
        if not indefinite and self._is_in_list(name, noun):
            return ""
        if is_role:
            return "apposition" if apposed else "comma"
        if self._opens_clause(name, noun) or (name.tag != "PER" and t.form[first - 1] == ":"):
            return ""
        # In "a front for the liberation of X, an organisation" the phrase is about the front.
        embedded = t.lower[name.start - 1] == language.of and name.tag == "LOC"
        if apposed:
            sure = (indefinite and not embedded) or (name.tag == "PER" and self._is_post(noun))
            return "apposition" if sure else "aside"
        elsewhere = t.relation[anchor] == "appos" and t.head[anchor] in self.name_at
        if embedded or (name.tag != "PER" and not indefinite and t.relation[anchor] == "conj"):
            return ""
        return (
            "comma" if indefinite and not elsewhere and t.relation[anchor] not in ("conj", "obj") else "aside"
        )

    def _is_post(self, noun: int) -> bool:
        """*bursar of Ouzel College,* has the shape of a role, although no list knows the noun."""
        t, end = self.tokens, self.phrases.around(noun).end
        body = self.name_at.get(end - 1)
        return body is not None and t.lower[noun + 1] == self.language.of and t.tag[end] == "PUNCT"

    def _is_in_list(self, name: Name, noun: int) -> bool:
        """Between two names in a list, a phrase may describe either."""
        t, end = self.tokens, self.phrases.around(noun).end
        following = self.name_at.get(end + 1) if t.form[end] == "," or t.form[end] in QUOTES else None
        listed = (
            t.form[name.start - 1] == "," or t.form[end] in QUOTES or self.phrases.is_noun(name.start - 1)
        )
        return following is not None and following.tag == name.tag and listed

    def _opens_clause(self, name: Name, noun: int) -> bool:
        """After *In Peru,* or *Mijnheer Post,* a parser easily takes the subject for an apposition."""
        t, language = self.tokens, self.language
        before = name.start - 1 - (t.lower[name.start - 1] in language.articles)
        addressed = t.lower[before] in language.honorifics and t.tag[before - 1] in (EDGE, "PUNCT")
        fronted = t.tag[before] == "ADP" and EDGE in t.tag[before - 2 : before]
        return (
            addressed
            or (fronted and t.form[self.phrases.around(noun).end] != ",")
            or (fronted and name.tag == "LOC")
        )

    def opening(self, topic: Name, verb: int) -> Iterator[Match]:
        """An article's first sentence says what its title is, however the sentence spells the name."""
        return self._each(topic, self.phrases.noun_from(verb + 1), "opening")
