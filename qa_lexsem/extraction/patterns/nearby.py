"""Nouns near a name that no pattern describes. Their path and the words between tell what they are worth."""

from collections import Counter
from collections.abc import Iterator

from qa_lexsem.extraction.patterns.finder import NEAR, PAUSES, Finder, Match
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA, GENITIVES, QUOTES, SUBJECTS

_LOOKS = 2  # mentions of a name in a document; later ones take it as known
_BESIDE = ("appos", "dep", "flat", "nmod", "amod", "det")
_OPENERS = PAUSES | {"("}


class Nearby(Finder):
    def matches(self, mentions: list[Name], described: set[str]) -> Iterator[Match]:
        """For the mentions of one document, but for the names that it has `described`."""
        t, looks = self.tokens, Counter[str]()
        for name in mentions:
            if name.full in described or name.tag == "NORP" or name.full in self.language.place_names:
                continue
            is_acronym = t.form[name.start - 1] == "(" and name.text.isupper()
            if is_acronym or t.tag[name.end - 1] == "ADJ":
                continue
            looks[name.full] += 1
            if looks[name.full] > _LOOKS or t.form[name.end] in GENITIVES[:2]:
                continue
            by_order = self._before(name), self._after(name), self._past_aside(name), self._in_capacity(name)
            for noun in sorted({*self._above(name), *self._below(name), *by_order}):
                if noun and self._may_describe(noun, name):
                    yield Match(name, noun, "near")

    def _above(self, name: Name) -> list[int]:
        """The noun that the name hangs on, or those that its verb links it to."""
        t, language = self.tokens, self.language
        word = t.head[name.head] if t.relation[name.head] == "conj" else name.head
        relation, head = t.relation[word], t.head[word]
        if relation == "compound":  # the Sun Tran bus system
            is_thing = name.tag in ("MISC", "ORG", "") and not name.text.isupper()
            return (
                [head] if is_thing and not t.plural[head] and t.tag[name.start - 1] in ("DET", "PART") else []
            )
        if relation in _BESIDE:
            marker = t.child(word, ("case",))
            is_apposed = not marker or marker in self.name_at or t.lower[marker] in language.examples
            is_attribute = relation in ("amod", "nmod") and head > word
            return [head] if is_apposed and not is_attribute else []
        if t.lower[head] in language.known_as or t.lemma[head] in language.naming or t.tag[head] == "AUX":
            return [
                t.head[head],
                *(child for child in t.children(head) if t.relation[child] in (*SUBJECTS, "xcomp")),
            ]
        if relation not in SUBJECTS:
            return []
        return self._predicates(head)

    def _below(self, name: Name) -> Iterator[int]:
        t = self.tokens
        for child in t.children(name.head):
            relation = t.relation[child]
            if relation in _BESIDE and t.tag[child] == "NOUN" and not t.child(child, ("case",)):
                yield child
            elif relation in ("relcl", "acl"):
                yield from self._predicates(child)

    def _predicates(self, predicate: int) -> list[int]:
        t = self.tokens
        if t.tag[predicate] == "NUM":
            return [self.phrases.noun_from(predicate)]
        if t.tag[predicate] != "VERB":
            return [] if t.child(predicate, ("case",)) else [predicate]
        return [
            child
            for child in t.children(predicate)
            if t.tag[child] == "NOUN"
            and (
                t.relation[child] == "xcomp"
                or t.lower[t.child(child, ("case", "mark"))] in self.language.capacity - self.language.until
            )
        ]

    def _before(self, name: Name) -> int:
        """*racketeer Nucky Johnson*, *a new warship: the Dreadnought*, *a cartel known as the Hostmen*."""
        t, language = self.tokens, self.language
        i = t.skip_back(t.skip_back(name.start - 1, QUOTES), language.filler)
        if t.tag[i] == "NOUN":
            return i
        i = t.skip_back(i, language.articles)
        if f"{t.lower[i - 1]} {t.lower[i]}" in language.known_as or t.lower[i - 1] in language.known_as:
            return self._ending_at(t.skip_back(i - 2, COMMA) + 1)
        if t.lower[i] in language.known_as:
            return self._ending_at(t.skip_back(i - 1, COMMA) + 1)
        if self._is_named_after(name):  # een vrouw, Ann Lee geheten; een gebied dat Inland Empire heet
            is_link = t.tag[i] == "AUX" or t.lower[i] in language.relatives
            return self._ending_at(t.skip_back(i - 1 if is_link else i, COMMA) + 1)
        return self._ending_at(i) if t.form[i] in _OPENERS and self._is_set_apart(name, i) else 0

    def _ending_at(self, end: int) -> int:
        """Where the verb comes last, it may part a noun from what describes it."""
        t = self.tokens
        if self.language.verb_final and t.tag[end - 1] == "VERB":
            end -= 1
        return self.phrases.noun_ending_at(end) if t.tag[end - 1] in ("NOUN", "PROPN") else 0

    def _is_named_after(self, name: Name) -> bool:
        t, language = self.tokens, self.language
        verb = t.skip(t.skip(name.end, QUOTES), language.auxiliaries)
        return language.verb_final and (
            t.lower[verb] in language.known_as or t.lemma[verb] in language.naming
        )

    def _is_set_apart(self, name: Name, opener: int) -> bool:
        """After a comma, a name may also go on with a list or open the main clause."""
        t = self.tokens
        if t.form[opener] != ",":
            return True
        end = self.phrases.past_name(name)
        if t.tag[end] == "PUNCT":
            following = t.skip(end + 1, self.language.articles)
            is_listed = t.form[end] == "," and (following in self.name_at or t.tag[following] == "CCONJ")
            return not is_listed and (
                t.tag[opener - 1] == "NOUN"
                or t.tag[name.start - 1] == "DET"
                or self._follows_role(name, opener)
            )
        return (
            t.tag[end] == "ADP" and t.relation[name.head] not in SUBJECTS and opener - 1 not in self.name_at
        )

    def _follows_role(self, name: Name, comma: int) -> bool:
        return name.tag == "PER" and self._is_role(self._ending_at(comma))

    def _after(self, name: Name) -> int:
        """*the Hofpleinlijn (spoorweg)*, *de Thalys trein*, *the Sun Tran bus system*."""
        t, i = self.tokens, self.phrases.past_name(name)
        if t.form[t.skip(name.end, QUOTES)] == "(":
            i = t.skip(name.end, QUOTES)
        if t.form[i] in _OPENERS:
            start = i + 2 if t.relation[i + 1] == "poss" and t.tag[i + 1] == "PRON" else i + 1
            noun = self.phrases.noun_from(start) if start not in self.name_at else 0
            is_conjunct = t.form[i] == "," and t.relation[noun] in ("conj", *SUBJECTS) and self._goes_on(noun)
            return 0 if is_conjunct or t.plural[noun] or t.form[noun + 1] == ":" else noun
        opener = t.skip_back(name.start - 1, QUOTES)
        if t.tag[i] != "NOUN" or t.tag[opener] not in ("DET", "NUM", "PART"):
            return 0
        if self.language.closed_compounds:
            return i
        # An organisation mostly owns the noun after it: the World Bank report.
        if name.tag in ("PER", "ORG") or name.text.isupper() or t.lower[opener] in self.language.indefinite:
            return 0
        noun = self.phrases.noun_from(i)
        return 0 if t.plural[noun] or self._is_role(noun) else noun

    def _goes_on(self, noun: int) -> bool:
        """Whether a noun's phrase has no indefinite article, or is followed by more of a list or a clause."""
        t, end = self.tokens, self.phrases.around(noun).end
        return self._is_definite(noun) or t.tag[end] in ("CCONJ", "AUX", "VERB")

    def _past_aside(self, name: Name) -> int:
        """*Ruth Lee, codenamed Sonia, a spy* and *Spruce Knob 4,863 ft, the highest point*."""
        t, start = self.tokens, self.phrases.past_name(name)
        is_participle = t.form[start] == "," and t.tag[start + 1] == "VERB"
        if not is_participle and t.tag[start] != "NUM":
            return 0
        for i in range(start + 1, min(start + 2 * NEAR, t.end_of(name.start))):
            if t.form[i] == "," and t.lower[i + 1] in self.language.articles:
                noun = self.phrases.noun_from(i + 1)
                return 0 if t.plural[noun] or t.relation[noun] in SUBJECTS else noun
        return 0

    def _in_capacity(self, name: Name) -> int:
        """*Lee zal als analist optreden*, whatever the parser hangs the noun on."""
        t, language = self.tokens, self.language
        if name.tag != "PER" or t.tag[name.start - 1] == "ADP":
            return 0
        for i in range(name.end, min(name.end + NEAR, t.end_of(name.start))):
            if i in self.name_at or t.tag[i] in ("PUNCT", "NOUN"):
                break
            if t.lower[i] in language.capacity and t.lower[i] not in language.until:
                return self.phrases.noun_from(i + 1)
        return 0

    def _may_describe(self, noun: int, name: Name) -> bool:
        t, phrases = self.tokens, self.phrases
        modifies_another = t.relation[noun] == "compound" and t.head[noun] not in self.name_at
        if modifies_another or not phrases.is_noun(noun) or self._is_main_subject(noun):
            return False
        marker = name.start - 1
        is_located = t.tag[marker] == "ADP" and t.lower[marker] not in self.language.capacity
        if name.tag == "LOC" and name.start - NEAR < noun < name.start and is_located:
            return False
        return not self._is_anothers(noun, name) and self._is_asserted(noun)
