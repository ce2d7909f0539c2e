"""Nouns near a name that no pattern describes. Their path and the words between tell what they are worth."""

from collections import Counter
from collections.abc import Iterator

from qa_lexsem.extraction.patterns.finder import NEAR, PAUSES, Finder, Match
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import GENITIVES, QUOTES, SUBJECTS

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
            for noun in {*self._above(name), *self._below(name), self._before(name), self._after(name)}:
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
        """*racketeer Nucky Johnson*, *a new warship: the Dreadnought*."""
        t, language = self.tokens, self.language
        i = t.skip_back(t.skip_back(name.start - 1, QUOTES), language.filler)
        if t.tag[i] == "NOUN":
            return i
        i = t.skip_back(i, language.articles)
        is_marked = t.form[i] in (":", "(") or (
            t.form[i] == "," and t.lower[name.start - 1] in language.filler
        )
        return self.phrases.noun_ending_at(i) if is_marked and t.tag[i - 1] in ("NOUN", "PROPN") else 0

    def _after(self, name: Name) -> int:
        """*the Hofpleinlijn (spoorweg)*, *de Thalys trein*."""
        t, i = self.tokens, self.tokens.skip(name.end, QUOTES)
        if t.form[i] in _OPENERS:
            noun = self.phrases.noun_from(i + 1) if i + 1 not in self.name_at else 0
            is_conjunct = t.form[i] == "," and t.relation[noun] in ("conj", *SUBJECTS)
            return 0 if is_conjunct or t.plural[noun] or t.form[noun + 1] == ":" else noun
        is_compound = self.language.closed_compounds and t.tag[name.start - 1] in ("DET", "NUM")
        return i if is_compound and t.tag[i] == "NOUN" else 0

    def _may_describe(self, noun: int, name: Name) -> bool:
        t, phrases = self.tokens, self.phrases
        modifies_another = t.relation[noun] == "compound" and t.head[noun] not in self.name_at
        if modifies_another or not phrases.is_noun(noun) or self._is_main_subject(noun):
            return False
        if name.tag == "LOC" and name.start - NEAR < noun < name.start and t.tag[name.start - 1] == "ADP":
            return False
        return not self._is_anothers(noun, name) and self._is_asserted(noun)
