"""Nouns that follow their name: after a comma, in brackets, or after *is*."""

from collections.abc import Iterator

from qa_lexsem.extraction.patterns.finder import NEAR, PAUSES, Finder, Match
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import EDGE, QUOTES, SUBJECTS


class Following(Finder):
    def opening(self, topic: Name, copula: int) -> Iterator[Match]:
        """An article's first sentence says what its title is, however the sentence spells the name."""
        t = self.tokens
        noun = self.phrases.noun_from(copula + 1)
        if not noun and t.tag[copula + 1] == "ADP":  # is in Belgium the helper of
            starts = range(copula + 2, min(copula + NEAR + 2, t.end_of(copula)))
            article = next((i for i in starts if t.tag[i] == "DET" and t.tag[i - 1] in ("PROPN", "NOUN")), 0)
            noun = article and self.phrases.noun_from(article)
        elif not noun and self.phrases.is_noun(t.head[copula]) and t.tag[copula + 1] != "VERB":
            noun = t.head[copula]
        if t.lower[copula + 1] not in self.language.negation:
            yield from self._each_noun(topic, noun, "opening")

    def matches(self, name: Name) -> Iterator[Match]:
        t, language, phrases = self.tokens, self.language, self.phrases
        i = name.end
        if t.tag[i] == "PUNCT":
            if t.form[bracket := t.skip(i, QUOTES)] == "(":
                yield from self._bracketed(name, bracket + 1)
            i = phrases.past_name(name)
        word = t.lower[i]
        # Where the verb comes last, a noun phrase straight after a name is rather its object.
        has_article = word in language.indefinite or (word in language.definite and self._is_role(i + 1))
        lacks_comma = has_article and name.tag == "PER" and not language.verb_final
        if word in PAUSES or lacks_comma:
            first = t.skip(i, PAUSES)
            if noun := phrases.noun_from(first):
                yield from self._apposed(name, first, noun)
        elif word in language.be:
            yield from self._predicated(name, i)
        elif word == language.conjunction and t.lower[i + 1] == language.other:
            noun = phrases.noun_from(i + 1)
            if noun and t.plural[noun] and t.tag[name.start - 1] != "ADP":
                yield from (Match(each, noun, "example") for each in self._list_ending_in(name) or [name])
        if language.verb_final and (noun := self._role_beside_verb(name, i)):
            yield from self._each_noun(name, noun, "copula" if name.tag == "PER" else "aside", "word order")

    def _bracketed(self, name: Name, first: int) -> Iterator[Match]:
        """*Ann Lee (chairman of Kelmora)*."""
        t, phrases = self.tokens, self.phrases
        noun = phrases.noun_from(first)
        if not noun or t.plural[noun]:
            return
        is_role = self._is_role(noun) and name.tag == "PER"
        is_closed = t.form[phrases.around(noun).end] in (")", ",", self.language.conjunction)
        if is_closed and (is_role or t.lower[first] in self.language.articles):
            end = t.past_brackets(first - 1)
            yield from (match for match in self._each_noun(name, noun, "bracket") if match.noun < end)

    def _predicated(self, name: Name, copula: int) -> Iterator[Match]:
        """*Zeebries is een uitgeverij*, whatever the tree says."""
        t, language = self.tokens, self.language
        opener = t.skip_back(name.start - 1, language.articles)
        is_subject = t.tag[opener] == EDGE or t.relation[name.head] in SUBJECTS
        if not is_subject or t.lower[copula + 1] not in language.articles:
            return
        noun = self.phrases.noun_from(copula + 1)
        is_predicate = t.relation[noun] not in ("obj", *SUBJECTS) or (
            t.head[name.head] == copula and self._is_role(noun)
        )
        if noun and is_predicate and self._is_asserted(noun):
            yield from self._each_noun(name, noun, "copula")

    def _role_beside_verb(self, name: Name, i: int) -> int:
        """*In 2004 werd Kalma premier*, *Kalma, die toen trainer was*: parsers often miss these. Or 0."""
        t, language, phrases = self.tokens, self.language, self.phrases
        is_relative = t.form[i] == "," and t.lower[i + 1] == language.relative["person"]
        follows_verb = t.lemma[name.start - 1] in language.becoming
        is_subordinate = (
            t.tag[name.start - 1] in ("SCONJ", "ADV") and t.lower[name.start - 1] not in language.conditions
        )
        if not (is_relative or follows_verb or is_subordinate):
            return 0
        for first in range(i + 2 if is_relative else i, i + NEAR):
            ends_clause = t.tag[first] in ("PUNCT", "VERB", "AUX", "CCONJ", "PRON", EDGE)
            if ends_clause or first in self.name_at or t.lower[first] in language.doubt:
                break
            if t.tag[first - 1] in ("ADP", "DET", "ADJ") or not (noun := phrases.noun_from(first)):
                continue
            if self._is_role(noun) and not t.plural[noun] and self._is_asserted(noun):
                has_verb = follows_verb or t.lemma[phrases.around(noun).end] in language.becoming
                return noun if has_verb else 0
        return 0

    def _apposed(self, name: Name, first: int, noun: int) -> Iterator[Match]:
        if self.coordination.is_respective(noun):
            yield from self._paired(self._list_ending_in(name), noun, "comma")
        elif pattern := self._apposition(name, first, noun):
            yield from self._each_noun(name, noun, pattern)

    def _list_ending_in(self, last: Name) -> list[Name]:
        first = (
            self.name_at.get(self.tokens.head[last.head])
            if self.tokens.relation[last.head] == "conj"
            else None
        )
        names = self.coordination.names(first)
        return names if names[-1:] == [last] else []

    def _apposition(self, name: Name, first: int, noun: int) -> str:
        """The pattern by which the phrase from `first` describes the name before it, if it does."""
        t, language = self.tokens, self.language
        partitive = t.lower[first + 1] == language.of and noun > first + 1
        anchor = first if partitive else noun
        is_plural = t.plural[noun] and t.lower[noun] not in language.roles
        disagrees = is_plural and not partitive and not t.plural[name.head]
        if disagrees or t.relation[anchor] in SUBJECTS or self._is_anothers(noun, name):
            return ""
        indefinite = t.lower[first] in language.indefinite or partitive
        is_appos = t.relation[anchor] == "appos"
        apposed = is_appos and name.start - 1 <= t.head[anchor] < name.end and t.form[first - 1] != ":"
        if not indefinite and self._is_in_list(name, noun):
            return ""
        if name.tag == "PER" and self._is_role(noun):
            return "apposition" if apposed else "comma"
        if self._opens_clause(name, noun) or (name.tag != "PER" and t.form[first - 1] == ":"):
            return ""
        # In "a front for the liberation of X, an organisation" the phrase is about the front.
        embedded = t.lower[name.start - 1] == language.of and name.tag == "LOC"
        if apposed:
            is_clear = (indefinite and not embedded) or (name.tag == "PER" and self._looks_like_role(noun))
            return "apposition" if is_clear else "aside"
        if embedded or (name.tag != "PER" and not indefinite and t.relation[anchor] == "conj"):
            return ""
        is_elsewhere = (is_appos and t.head[anchor] in self.name_at) or t.relation[anchor] in ("conj", "obj")
        return "comma" if indefinite and not is_elsewhere else "aside"

    def _looks_like_role(self, noun: int) -> bool:
        """*bursar of Ouzel College,* has the shape of a role, although no list knows the noun."""
        t, end = self.tokens, self.phrases.around(noun).end
        return end - 1 in self.name_at and t.lower[noun + 1] == self.language.of and t.tag[end] == "PUNCT"

    def _is_in_list(self, name: Name, noun: int) -> bool:
        """Between two names in a list, a phrase may describe either."""
        t, end = self.tokens, self.phrases.around(noun).end
        following = self.name_at.get(end + 1) if t.form[end] == "," or t.form[end] in QUOTES else None
        listed = (
            t.form[name.start - 1] == "," or t.form[end] in QUOTES or self.phrases.is_noun(name.start - 1)
        )
        return following is not None and following.tag == name.tag and listed

    def _opens_clause(self, name: Name, noun: int) -> bool:
        """After *In Peru,*, *If you visit Peru,* or *Mijnheer Post,* a parser easily takes the subject for
        an apposition."""
        t, language = self.tokens, self.language
        before = t.skip_back(name.start - 1, language.articles)
        if t.lower[before] in language.honorifics and t.tag[before - 1] in (EDGE, "PUNCT"):
            return True
        if t.tag[before] == "ADP" and EDGE in t.tag[before - 2 : before]:
            return name.tag == "LOC" or t.form[self.phrases.around(noun).end] != ","
        return self._is_main_subject(noun)
