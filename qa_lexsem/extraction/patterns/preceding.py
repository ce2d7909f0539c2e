"""Nouns that come before their name."""

from collections.abc import Collection, Iterator

from qa_lexsem.extraction.patterns.finder import NEAR, PAUSES, Finder, Match
from qa_lexsem.syntax.phrases import REACH
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA, EDGE, GENITIVES, QUOTES, SUBJECTS


class Preceding(Finder):
    def matches(self, name: Name) -> Iterator[Match]:
        t, language = self.tokens, self.language
        if t.relation[name.head] == "compound" and t.head[name.head] >= name.end:
            return  # the name only modifies what follows
        if t.form[name.end] in GENITIVES and t.tag[name.end] == "PART" and name.tag != "PER":
            return
        bare = t.skip_back(name.start - 1, QUOTES)
        while t.lower[bare].rstrip(".") in language.honorifics:
            bare -= 1
        i = t.skip_back(bare, language.articles)
        word, has_article = t.lower[i], i != bare
        if name.tag == "PER" and not has_article and (role := self._role_across_complement(i + 1)):
            yield from self._titles(name, role)
        elif self.phrases.is_noun(i):
            yield from self._adjacent(name, i, has_article)
        elif word in PAUSES:
            yield from self._introduced(name, i)
        elif word == language.of:
            if t.lower[i - 1] in language.of_nouns and not has_article and self._is_plain(i - 1):
                yield Match(name, i - 1, "of")
        elif word in language.be:
            yield from self._equated(name, i)
        elif word == language.than:
            yield from self._compared(name, i)
        elif cue := self._cue(i, language.known_as):
            yield from self._named(name, cue)
        elif cue := self._cue(i, language.examples):
            yield from self._examples(name, cue)
        elif t.tag[i] == "ADJ" and not has_article and t.form[i].islower():
            if cue := self._cue(t.skip_back(i - 1, language.articles), language.examples):
                yield from self._examples(name, cue)  # such as the wealthy Maecenas
            if name.tag == "PER" and word not in language.ordinals and word not in language.filler:
                yield Match(name, i, "beside")  # a noun before a name is often tagged as an adjective

    def _adjacent(self, name: Name, noun: int, has_article: bool) -> Iterator[Match]:
        """*de veerboot Estonia*, *President Bush*."""
        t, language = self.tokens, self.language
        if self.phrases.is_portfolio(name) and t.child(noun, ("cop",)):
            return
        name_on_noun = t.relation[name.head] in ("appos", "flat") and noun - 2 <= t.head[name.head] <= noun
        noun_on_name = t.relation[noun] in ("compound", "nmod") and name.start <= t.head[noun] < name.end
        apposed = name_on_noun or noun_on_name
        if t.plural[noun] and t.form[t.past_brackets(name.end)] in (",", language.conjunction):
            yield from self._each_name(name, noun, "apposition" if apposed else "beside")
        elif apposed:
            is_plural = t.plural[noun] and t.lower[noun].endswith(language.plural_endings)
            opens_phrase = has_article and not language.article_in_apposition
            is_modifier = "-" in t.form[noun] and not language.closed_compounds and not self._is_role(noun)
            yield Match(name, noun, "beside" if is_plural or opens_phrase or is_modifier else "apposition")
        elif not has_article and not t.plural[noun]:
            yield Match(name, noun, "title" if self._is_role(noun) and name.tag == "PER" else "beside")
        if name.tag == "PER" and not has_article:
            if t.lower[noun - 1] in language.kin and self._is_role(noun):
                yield Match(name, noun - 1, "title")  # her father prince Bob
            yield from self._earlier_titles(name, noun)

    def _titles(self, name: Name, noun: int) -> Iterator[Match]:
        yield Match(name, noun, "title")
        yield from self._earlier_titles(name, noun)

    def _earlier_titles(self, name: Name, noun: int) -> Iterator[Match]:
        """The *founder* of *founder and chairman Ann Lee*."""
        t = self.tokens
        if not (first := self.coordination.previous_noun(noun)) or t.plural[first]:
            return
        shares_name = t.relation[first] in ("compound", "nmod") and t.head[first] > first
        are_titles = self._is_role(first) and self._is_role(noun) and t.lower[first] not in self.language.kin
        if shares_name or t.head[name.head] == first or (are_titles and first == noun - 2):
            yield Match(name, first, "title", ("later noun",))

    def _introduced(self, name: Name, pause: int) -> Iterator[Match]:
        """*the chairman of Unilever, Morris Tabaksblat*."""
        t, phrases = self.tokens, self.phrases
        head = t.head[name.head]
        apposed = t.relation[name.head] == "appos" and pause - REACH <= head < pause and phrases.is_noun(head)
        if not apposed and t.relation[name.head] == "conj" and name.tag != "PER":
            return
        noun = phrases.noun_ending_at(pause)
        if apposed and not (noun and name.tag == "PER" and self._is_role(noun) and not self._is_role(head)):
            noun = head
        if not noun or noun + 1 in self.name_at or self._describes_another(noun, name):
            return
        phrase = phrases.around(noun)
        if t.plural[noun]:
            is_list = t.form[phrases.past_name(name)] in (",", self.language.conjunction)
            inner = self.name_at.get(pause - 1)  # in "envoys of Peru, Chile and Cuba" the list goes on
            if apposed and is_list and phrase.end == pause and not (inner and inner.tag == name.tag):
                yield from self._each_name(name, noun, "example")
        elif pattern := self._introduction(name, noun, pause, apposed and noun == head):
            yield Match(name, noun, pattern)
            if name.tag == "PER" and pattern != "aside" and (first := self.coordination.previous_noun(noun)):
                yield Match(name, first, "comma", ("later noun",))

    def _introduction(self, name: Name, noun: int, pause: int, apposed: bool) -> str:
        """The pattern by which a singular noun introduces the name after a pause, if it does."""
        t, phrases = self.tokens, self.phrases
        phrase, opener = phrases.around(noun), phrases.before(noun)
        if t.tag[phrase.start - 1] == "ADP" or self._locates(name, noun):
            return ""
        closed = t.tag[phrases.past_name(name)] in ("PUNCT", EDGE)
        if name.tag == "PER" and self._is_role(noun):
            opens_sentence = opener < phrase.start - 1 and t.tag[opener] == EDGE
            is_tied = closed or opens_sentence or t.relation[name.head] == "appos"
            return "apposition" if apposed else "comma" if is_tied else "aside"
        if self._is_role(noun) and closed and name.end - name.start > 1:
            return "aside"  # the tag may be wrong
        if (
            name.tag == "LOC"
            and t.tag[phrase.end - 1] == "PROPN"
            and t.lower[phrase.noun_end] != self.language.of
        ):
            return ""
        if apposed and closed and name.tag != "PER" and t.form[pause] != ":" and phrase.end == pause:
            return "apposition"
        is_free = t.relation[name.head] not in (*SUBJECTS, "conj")
        return "aside" if apposed or (closed and is_free) else ""

    def _describes_another(self, noun: int, name: Name) -> bool:
        """A phrase may be about the name before it, or be a form of address: *mevrouw de voorzitster*."""
        t, opener = self.tokens, self.phrases.before(noun)
        if t.form[opener] != ",":
            return t.lower[opener] in self.language.honorifics
        before = self.name_at.get(opener - 1)
        return t.form[opener - 1] == ")" or (before is not None and before.tag == name.tag)

    def _examples(self, name: Name, cue: int) -> Iterator[Match]:
        """*banks such as ING and KBC*, *owners of hotels such as Orla Venn*."""
        t, phrases = self.tokens, self.phrases
        end, head = t.skip_back(cue - 1, (",", "(")) + 1, t.head[name.head]
        options = (end - 1, phrases.noun_ending_at(end), head if end - NEAR < head < end else 0)
        nouns = list(dict.fromkeys(noun for noun in options if phrases.is_noun(noun) and t.plural[noun]))
        if not nouns or t.relation[name.head] in SUBJECTS or t.tag[cue - 1] == "ADP":
            return
        tags = [each.tag for each in self.coordination.names(name)]
        fitting = [noun for noun in nouns if self._fits(noun, "PER" if "PER" in tags else name.tag)]
        noun = (fitting or nouns)[0]
        is_conjunct = t.tag[phrases.around(noun).start - 1] == "CCONJ" and t.relation[noun] == "conj"
        if not is_conjunct:
            rivals = ("rival noun",) if nouns[1:] and len(fitting) != 1 else ()
            yield from self._each_name(name, noun, "example", *rivals)

    def _fits(self, noun: int, tag: str) -> bool:
        """Whether a noun is known to be a class of names with this tag."""
        language, lemma = self.language, self.tokens.lemma[noun]
        kind = language.kinds.get(lemma)
        if tag == "LOC":
            return kind == "place"
        is_agent = language.is_role(lemma) or lemma.endswith(language.agent_endings)
        return tag in ("PER", "ORG") and (is_agent or (tag == "ORG" and kind == "organisation"))

    def _named(self, name: Name, cue: int) -> Iterator[Match]:
        """*a ship called Estonia*."""
        t = self.tokens
        end = t.skip_back(cue - 1, COMMA) + 1
        noun = self.phrases.noun_ending_at(end)
        if (
            noun
            and self.phrases.is_noun(end - 1)
            and t.head[cue] == end - 1
            and t.tag[self.phrases.around(end - 1).start - 1] == "DET"
        ):
            noun = end - 1  # the daughter of a minister named X
        is_finite = t.relation[noun] in SUBJECTS and t.head[noun] == cue  # the report named Pakistan
        agrees = t.plural[name.head] or not t.plural[noun]
        if noun and agrees and not is_finite and noun + 1 not in self.name_at:
            yield Match(name, noun, "named")

    def _equated(self, name: Name, copula: int) -> Iterator[Match]:
        """*Its highest point is Mount Sage*."""
        t, phrases = self.tokens, self.phrases
        noun = phrases.noun_ending_at(copula)
        if noun and not t.plural[noun] and self._is_definite(noun) and self._is_asserted(name.head):
            opens_clause = t.tag[phrases.before(noun)] in (EDGE, "CCONJ", "PUNCT")
            if opens_clause and t.tag[t.past_brackets(name.end)] in ("PUNCT", "ADP", EDGE):
                yield Match(name, noun, "inverse" if self._is_role(noun) and name.tag == "PER" else "aside")

    def _compared(self, name: Name, than: int) -> Iterator[Match]:
        """*A bigger city than Ghent* makes Ghent a city, but not a bigger one."""
        t, phrases, noun = self.tokens, self.phrases, than - 1
        is_compared = phrases.is_noun(noun) and t.tag[noun - 1] == "ADJ" and not self._is_definite(noun)
        if is_compared and t.lower[phrases.before(noun)] in self.language.be:
            yield Match(name, noun, "comparison")

    def _role_across_complement(self, end: int) -> int:
        """The role in *Secretary of Defense Leon Panetta*, or 0."""
        t = self.tokens
        if end - 1 not in self.name_at and (
            t.tag[end - 1] not in ("NOUN", "PROPN") or self._is_role(end - 1)
        ):
            return 0
        for noun in range(end - 3, max(end - REACH, t.start_of(end) - 1), -1):
            if t.tag[noun + 1] == "ADP" and self._is_role(noun) and t.lower[noun] not in self.language.kin:
                return noun if self.phrases.is_noun(noun) and self.phrases.around(noun).end == end else 0
        return 0

    def _cue(self, last: int, cues: Collection[str]) -> int:
        """The first token of the cue of one or two words that ends here, or 0."""
        lower = self.tokens.lower
        if f"{lower[last - 1]} {lower[last]}" in cues:
            return last - 1
        return last if lower[last] in cues else 0

    def _is_plain(self, noun: int) -> bool:
        """*The largest city of Peru* is not Peru, and neither is *a province of Peru*."""
        t, language = self.tokens, self.language
        start = self.phrases.around(noun).start
        singles_out = any(
            word in language.singling or word in language.ordinals or word.endswith(language.superlative)
            for word in t.lower[start:noun]
        )
        is_definite = t.lower[start - 1] in language.definite or t.tag[start - 1] in ("PRON", "ADP")
        has_own_name = (
            t.entity[noun - 1] == "LOC" and t.tag[noun - 1] == "PROPN"
        )  # the Fens region of England
        return not (singles_out or has_own_name) and (is_definite or t.tag[start] == "PROPN")

    def _locates(self, name: Name, noun: int) -> bool:
        """In *a school in Leeds, England* the place belongs to the place before it."""
        before = self.name_at.get(name.start - 2)
        if not before or not name.tag == before.tag == "LOC":
            return False
        return before.start > noun and self.tokens.lower[before.start - 1] != self.language.of
