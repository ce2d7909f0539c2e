"""Nouns that come before their name."""

from collections.abc import Collection, Iterator

from qa_lexsem.extraction.names import Name
from qa_lexsem.extraction.patterns.finder import PAUSES, REACH, Finder, Match
from qa_lexsem.extraction.reference import SUBJECTS
from qa_lexsem.syntax.tokens import EDGE, GENITIVES, QUOTES


class Preceding(Finder):
    def matches(self, name: Name) -> Iterator[Match]:
        t, language, phrases = self.tokens, self.language, self.phrases
        i = name.start - 1
        i -= t.form[i] in QUOTES
        while t.lower[i].rstrip(".") in language.honorifics:
            i -= 1
        bare = i
        i -= t.lower[i] in language.articles
        if t.form[name.end] in GENITIVES and t.tag[name.end] == "PART" and name.tag != "PER":
            return
        if t.relation[name.head] == "compound" and t.head[name.head] >= name.end:
            return  # the name only modifies what follows
        if name.tag == "PER" and i == bare and (role := self._role_across_complement(i + 1)):
            yield Match(name, role, "title")
        elif phrases.is_noun(i):
            yield from self._title(name, i, article=i != bare)
        elif t.form[i] in PAUSES:
            yield from self._introduced(name, i)
        elif t.lower[i] == language.of and t.lower[i - 1] in language.of_nouns and i == bare:
            if self._is_plain(i - 1):
                yield Match(name, i - 1, "of")
        elif t.lower[i] in language.be:
            yield from self._equated(name, i)
        elif cue := self._cue(i, language.known_as):
            noun = self._noun_ending_at(cue - (t.form[cue - 1] == ","))
            finite = t.relation[noun] in SUBJECTS and t.head[noun] == cue  # the report named Pakistan
            if noun and not finite and noun + 1 not in self.name_at and t.plural[noun] <= t.plural[name.head]:
                yield Match(name, noun, "named")
        elif cue := self._cue(i, language.examples):
            yield from self._examples(name, cue)
        elif t.tag[i] == "ADJ" and i == bare and name.tag == "PER" and t.form[i].islower():
            yield Match(name, i, "beside")  # a noun before a name is often tagged as an adjective

    def _title(self, name: Name, noun: int, article: bool) -> Iterator[Match]:
        """*de veerboot Estonia*, *President Bush*."""
        t = self.tokens
        apposed = t.relation[name.head] in ("appos", "flat") and noun - 2 <= t.head[name.head] <= noun
        apposed |= t.relation[noun] in ("compound", "nmod") and name.start <= t.head[noun] < name.end
        if t.plural[noun] and t.form[t.past_brackets(name.end)] in (",", self.language.conjunction):
            if apposed:
                yield from (Match(each, noun, "apposition") for each in self._listed(name))
        elif apposed:
            plural = t.plural[noun] and t.lower[noun].endswith(self.language.plural_endings)
            # In English, an article more often opens the next phrase, and "three-year" is a modifier.
            doubtful = not self.language.closed_compounds and (
                article or ("-" in t.form[noun] and not self._is_role(noun))
            )
            yield Match(name, noun, "beside" if plural or doubtful else "apposition")
        elif not article and not t.plural[noun]:
            yield Match(name, noun, "title" if self._is_role(noun) and name.tag == "PER" else "beside")
        if name.tag == "PER" and not article:
            if t.lower[noun - 1] in self.language.kin and self._is_role(noun):
                yield Match(name, noun - 1, "title")  # her father prince Bob
            first = self.phrases.around(noun).start - 2
            if t.lower[first + 1] == self.language.conjunction and self.phrases.is_noun(first):
                shares_name = t.relation[first] in ("compound", "nmod") and t.head[first] > first
                if shares_name or t.head[name.head] == first:
                    yield Match(name, first, "title")

    def _introduced(self, name: Name, pause: int) -> Iterator[Match]:
        """*the chairman of Unilever, Morris Tabaksblat*."""
        t, phrases = self.tokens, self.phrases
        head = t.head[name.head]
        apposed = t.relation[name.head] == "appos" and pause - REACH <= head < pause and phrases.is_noun(head)
        noun = self._noun_ending_at(pause)
        if apposed and not (noun and name.tag == "PER" and self._is_role(noun) and not self._is_role(head)):
            noun = head
        if not noun or noun + 1 in self.name_at:
            return
        phrase = phrases.around(noun)
        opener = phrase.start - 1 - (t.tag[phrase.start - 1] in ("DET", "PRON"))
        before = self.name_at.get(opener - 1) if t.form[opener] == "," else None
        if t.lower[opener] in self.language.honorifics:
            return  # a form of address: mevrouw de voorzitster, mijnheer Dermine
        if t.form[opener - 1 : opener + 1] == [")", ","] or (before and before.tag == name.tag):
            return  # it describes the name before it
        closed = t.tag[t.past_brackets(name.end + (t.form[name.end] in QUOTES))] in ("PUNCT", EDGE)
        if t.plural[noun]:
            if apposed and t.form[name.end] in (",", self.language.conjunction) and phrase.end == pause:
                yield from (Match(each, noun, "example") for each in self._listed(name))
        elif t.tag[phrase.start - 1] == "ADP" or self._locates(name, noun):
            return
        elif name.tag == "PER" and self._is_role(noun):
            if apposed or closed or (opener < phrase.start - 1 and t.tag[opener] == EDGE):
                yield Match(name, noun, "apposition" if noun == head and apposed else "comma")
        elif self._is_role(noun) and closed and name.end - name.start > 1:
            yield Match(name, noun, "aside")  # the tag may be wrong
        elif (
            name.tag == "LOC"
            and t.tag[phrase.end - 1] == "PROPN"
            and t.lower[phrase.noun_end] != self.language.of
        ):
            return
        elif apposed and closed and name.tag != "PER" and t.form[pause] != ":" and phrase.end == pause:
            yield Match(name, noun, "apposition")
        elif (
            (apposed or closed)
            and t.relation[name.head] not in SUBJECTS
            and (apposed or t.relation[name.head] != "conj")
        ):
            yield Match(name, noun, "aside")

    def _examples(self, name: Name, cue: int) -> Iterator[Match]:
        """*banks such as ING and KBC*."""
        t, phrases = self.tokens, self.phrases
        end = cue - (t.form[cue - 1] in (",", "("))
        options = (
            end - 1,
            self._noun_ending_at(end),
            t.head[name.head] * (end - REACH // 2 < t.head[name.head] < end),
        )
        noun = next((noun for noun in options if phrases.is_noun(noun) and t.plural[noun]), 0)
        one_class = (
            t.tag[phrases.around(noun).start - 1] != "CCONJ" or t.relation[noun] != "conj" if noun else False
        )
        if one_class and t.relation[name.head] not in SUBJECTS:
            yield from (Match(each, noun, "example") for each in self._listed(name))

    def _equated(self, name: Name, verb: int) -> Iterator[Match]:
        """*Its highest point is Mount Sage*."""
        t = self.tokens
        if (noun := self._noun_ending_at(verb)) and not t.plural[noun] and self._is_definite(noun):
            start = self.phrases.around(noun).start
            opener = start - 1 - (t.tag[start - 1] in ("DET", "PRON"))
            if t.tag[opener] in (EDGE, "CCONJ", "PUNCT") and t.tag[t.past_brackets(name.end)] in (
                "PUNCT",
                "ADP",
            ):
                yield Match(name, noun, "aside")

    def _role_across_complement(self, end: int) -> int:
        """*Secretary of Defense Leon Panetta*."""
        t = self.tokens
        if end - 1 not in self.name_at and (
            t.tag[end - 1] not in ("NOUN", "PROPN") or self._is_role(end - 1)
        ):
            return 0
        for noun in range(end - 3, max(end - REACH, t.start[t.sentence[end]] - 1), -1):
            if t.tag[noun + 1] == "ADP" and self._is_role(noun) and t.lower[noun] not in self.language.kin:
                return noun * (self.phrases.is_noun(noun) and self.phrases.around(noun).end == end)
        return 0

    def _cue(self, last: int, cues: Collection[str]) -> int:
        """The first token of the cue of one or two words that ends here, or 0."""
        lower = self.tokens.lower
        return last - 1 if f"{lower[last - 1]} {lower[last]}" in cues else last * (lower[last] in cues)

    def _noun_ending_at(self, end: int) -> int:
        """The first noun whose phrase, with its complements, ends here; or 0."""
        t = self.tokens
        for noun in range(max(end - REACH, t.start[t.sentence[end]]), end):
            if (
                self.phrases.is_noun(noun)
                and t.relation[noun] != "compound"
                and self.phrases.around(noun).end == end
            ):
                return noun
        return 0

    def _is_plain(self, noun: int) -> bool:
        """*The largest city of Peru* is not Peru, and neither is *a province of Peru*."""
        t, language = self.tokens, self.language
        start = self.phrases.around(noun).start
        singles_out = any(
            word in language.singling or word in language.ordinals or word.endswith(language.superlative)
            for word in t.lower[start:noun]
        )
        article = t.lower[start - 1]
        return not singles_out and (
            article in language.articles - language.indefinite
            or t.tag[start - 1] in ("PRON", "ADP")
            or t.tag[start] == "PROPN"
        )

    def _locates(self, name: Name, noun: int) -> bool:
        """In *a school in Leeds, England* the place belongs to the place before it."""
        before = self.name_at.get(name.start - 2)
        if not before or not name.tag == before.tag == "LOC":
            return False
        return before.start > noun and self.tokens.lower[before.start - 1] != self.language.of
