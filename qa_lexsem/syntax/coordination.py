"""Lists of names and of nouns."""

from qa_lexsem.syntax.phrases import Phrases
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA, GENITIVES, QUOTES, SUBJECTS
from qa_lexsem.text import YEAR

LONGEST_LIST = 50  # a longer one is a table
_JOINERS = ("&", "/")


class Coordination:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.tokens, self.language = phrases, phrases.tokens, phrases.language
        self.name_at = phrases.name_at
        self._conjunctions = (self.language.conjunction, *_JOINERS)

    def conjuncts(self, token: int) -> list[int]:
        """A token and those that the tree coordinates with it."""
        t = self.tokens
        others = [child for child in t.children(token) if t.relation[child] == "conj"]
        return [token, *others[:LONGEST_LIST]] if token else []

    def is_respective(self, token: int) -> bool:
        """Whether the sentence pairs its lists one to one."""
        t = self.tokens
        return self.language.respectively in t.lower[t.start_of(token) : t.end_of(token)]

    def names(self, name: Name | None) -> list[Name]:
        """A name and those that follow it in a list."""
        t = self.tokens
        found: list[Name] = []
        is_last = False
        while name and t.form[name.end] not in GENITIVES[:2] and t.relation[name.head] != "compound":
            found.append(name)
            after = self.phrases.past_name(name)
            i = t.skip(after, COMMA)
            if closes := t.tag[i] == "CCONJ":
                i += 1
            if is_last or i == after or len(found) == LONGEST_LIST:
                break
            if i not in self.name_at:
                i = t.skip(t.skip(i, self.language.articles), QUOTES)
            name, is_last = self.name_at.get(i), closes
        return found

    def closed_list(self, name: Name) -> list[Name]:
        """The same if a conjunction closes the list; *Austin, Texas* is no list."""
        t = self.tokens
        names = self.names(name)
        if len(names) < 2:
            return [name]
        last = names[-1]
        is_closed = self.language.conjunction in t.lower[names[-2].end : last.start]
        return names if is_closed and t.relation[last.head] not in SUBJECTS else [name]

    def nouns(self, first: int, of_person: bool) -> list[int]:
        """A noun and those coordinated with it: *actor, singer and writer*."""
        t, phrases = self.tokens, self.phrases
        nouns = [first]
        while len(nouns) < LONGEST_LIST:
            end = phrases.around(nouns[-1]).end
            inner = self.name_at.get(end - 1)
            if inner and inner.tag == "PER" and t.form[end] == "," and t.tag[end + 1] != "CCONJ":
                return nouns  # son of Henry, Duke of Bavaria
            noun = self.next_noun(nouns[-1])
            is_conjunct = t.relation[noun] == "conj" and t.head[noun] == first
            if (
                not noun
                or not self._is_like(noun, first)
                or not (is_conjunct or self._is_role(noun, of_person))
            ):
                break
            nouns.append(noun)
        # The tree finds roles beyond dates and long complements.
        further = (each for each in self.conjuncts(first) if each > nouns[-1] and phrases.is_noun(each))
        return nouns + [
            noun
            for noun in further
            if self._is_role(noun, of_person)
            and self._is_like(noun, first)
            and t.tag[phrases.before(noun)] != "ADP"
        ]

    def next_noun(self, noun: int) -> int:
        """The noun of the phrase that a comma or a conjunction puts after this one's, or 0."""
        t = self.tokens
        end = t.past_brackets(t.skip(self.phrases.around(noun).end, QUOTES))
        end = self._past_dates(end)
        start = t.skip(t.skip(end, COMMA), self._conjunctions)
        return self.phrases.noun_from(self._past_dates(start)) if start > end else 0

    def _past_dates(self, i: int) -> int:
        """*from May 1983 to 1984*."""
        t, end = self.tokens, i
        while t.tag[i] in ("ADP", "NUM") or t.lower[i] in self.language.months:
            i += 1
            end = i if YEAR.match(t.form[i - 1]) else end
        return end

    def previous_noun(self, noun: int) -> int:
        """The *founder* of *founder and chairman*, or 0."""
        t, phrases = self.tokens, self.phrases
        phrase = phrases.around(noun)
        for joiner in range(phrase.noun_start - 1, phrase.start - 2, -1):
            if t.lower[joiner] in self._conjunctions and phrases.is_noun(
                first := t.skip_back(joiner - 1, COMMA)
            ):
                return first
        return 0

    def past_list(self, start: int, end: int) -> int:
        """The end of a complement with the conjuncts of its last noun: *of law | and economics*."""
        t, phrases = self.tokens, self.phrases
        if end == start:
            return end
        if name := self.name_at.get(end - 1):
            return self.closed_list(name)[-1].end
        for conjunct in self.conjuncts(end - 1)[:0:-1]:
            stop = phrases.past_noun_phrase(conjunct)
            words = range(end, stop)
            is_plain = all(t.tag[i] in ("NOUN", "ADJ", "CCONJ") or t.form[i] == "," for i in words)
            if words and is_plain and not self.language.is_role(t.lower[stop - 1]):
                return stop
        return end

    def _is_role(self, noun: int, of_person: bool) -> bool:
        return of_person and self.language.is_role(self.tokens.lower[noun])

    def _is_like(self, noun: int, first: int) -> bool:
        t = self.tokens
        opens_clause = t.child(noun, (*SUBJECTS, "cop")) or t.relation[noun] in SUBJECTS
        return not opens_clause and t.plural[noun] == t.plural[first]
