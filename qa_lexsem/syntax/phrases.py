"""Noun phrases with their modifiers and complements. They are read off the tags, which are right more often
than the tree."""

from collections.abc import Mapping

from qa_lexsem.languages import Language
from qa_lexsem.syntax.spans import Name, Phrase
from qa_lexsem.syntax.tokens import COMMA, EDGE, GENITIVES, QUOTES, Tokens
from qa_lexsem.text import YEAR, key

REACH = 13  # tokens from a noun to the end of its complements
_MAX_MODIFIERS = 7
_LONGEST_DEGREE = 4  # letters
_LONGEST = _MAX_MODIFIERS + 2  # tokens in a phrase without complements


class Phrases:
    def __init__(self, tokens: Tokens, language: Language, name_at: Mapping[int, Name]) -> None:
        self.tokens, self.language, self.name_at = tokens, language, name_at
        self._small_words = (
            language.stop_words
            | language.particles
            | language.connectors
            | language.calendar
            | language.ordinals.keys()
        )
        self._determiners = language.articles | language.possessives | language.other_possessives
        self._role_phrase_words = {word for phrase in language.role_phrases for word in phrase.split()}
        self._phrases: dict[int, Phrase] = {}

    def is_noun(self, i: int) -> bool:
        t = self.tokens
        tag, word = t.tag[i], t.lower[i]
        if tag not in ("NOUN", "PROPN", "ADJ") or i in self.name_at or word in self._small_words:
            return False
        if len(word) < 2 or not word[-1].isalpha() or (word[0].isdigit() and not self.language.is_role(word)):
            return False
        if tag == "ADJ":
            return self.language.is_role(word) and not self._is_nominal(i + 1)
        return tag == "NOUN" or t.form[i].rpartition("-")[2].islower() or self.language.is_role(word)

    def _is_nominal(self, i: int) -> bool:
        return self.tokens.tag[i] == "NOUN" or (self.tokens.tag[i] == "PROPN" and i not in self.name_at)

    def _modifies(self, i: int) -> bool:
        """Whether a token can stand between an article and its noun."""
        t = self.tokens
        tag, form = t.tag[i], t.form[i]
        if tag == "ADJ" or (
            t.relation[i] == "amod" and tag in ("VERB", "NOUN", "PROPN", "NUM") and t.head[i] > i
        ):
            return True
        if tag == "ADV":
            return t.head[i] == i + 1 and t.tag[i + 1] in ("ADJ", "VERB") and self._modifies(i + 1)
        if form == self.language.conjunction or form == ",":
            shared = t.relation[i - 1] in ("amod", "compound", "nmod") and t.head[i - 1] > i + 1
            return t.form[i - 1].endswith("-") or (shared and (form != "," or t.tag[i - 1] == "ADJ"))
        if self.language.closed_compounds:
            return (form.endswith("-") and len(form) > 1) or t.lower[i] in self.language.ordinals
        return tag in ("NOUN", "PROPN", "NUM") or i in self.name_at or (form in GENITIVES and tag == "PART")

    def noun_from(self, i: int) -> int:
        """The head of the noun phrase that starts here, or 0."""
        t, language = self.tokens, self.language
        while t.tag[i] == "ADV" and t.lower[i] not in language.doubt and not self._modifies(i):
            i += 1
        if self.is_partitive(i):
            i += 2
        if t.lower[i] in self._determiners:
            i = self._past_participle_phrase(i + 1)
        noun = 0
        for j in range(i, i + _LONGEST):
            name = self.name_at.get(j)
            if noun and ((name and name.tag == "PER") or t.lower[j] in language.directions):
                break
            if self.is_noun(j):
                noun = j
                modifies_next = t.relation[j] == "amod" or (t.head[j] == j + 1 and self.is_noun(j + 1))
                if language.closed_compounds and not modifies_next:
                    break
            elif t.form[j] in GENITIVES and self._modifies(j):
                noun = 0
            else:
                is_listed = noun and t.form[j] == language.conjunction and language.is_role(t.lower[noun])
                if is_listed or not (self._modifies(j) or t.tag[j] == "NUM" or self._opens_phrase(j, noun)):
                    break
        return self._head_of_compound(noun)

    def _opens_phrase(self, i: int, noun: int) -> bool:
        """A quotation mark, an adverb or a genitive may come before the modifiers."""
        t, name = self.tokens, self.name_at.get(i)
        if name:
            return t.relation[name.head] == "poss"
        return (
            not noun and (t.form[i] in QUOTES or t.tag[i] == "ADV") and t.lower[i] not in self.language.doubt
        )

    def _past_participle_phrase(self, i: int) -> int:
        """Where the verb comes last, a whole phrase may follow the article: *een in Gent geboren dichter*."""
        t = self.tokens
        if self.language.verb_final and t.tag[i] == "ADP":
            for j in range(i + 2, i + _LONGEST):
                if t.tag[j] in (EDGE, "PUNCT", "AUX"):
                    break
                if t.tag[j] in ("VERB", "ADJ") and t.tag[j - 1] in ("NOUN", "PROPN", "NUM"):
                    return j + 1
        return i

    def _head_of_compound(self, noun: int) -> int:
        """A bracket or a comma may part a modifier from its noun: *a computing (RISC) architecture*."""
        t, head = self.tokens, self.tokens.head[noun]
        is_modifier = t.relation[noun] in ("compound", "amod", "nmod") and noun < head < noun + _LONGEST
        if is_modifier and t.form[noun + 1] in ("(", ",", "/") and not self.language.is_role(t.lower[noun]):
            return head if t.tag[head] == "NOUN" and self.is_noun(head) else noun
        return noun

    def is_portfolio(self, name: Name) -> bool:
        """Whether a name is the field of the role straight before it: *hoofd Financiën*."""
        t, language = self.tokens, self.language
        is_field = t.lower[name.end - 1] in language.portfolios or (
            name.tag != "PER" and t.tag[name.end] == EDGE
        )
        return is_field and language.is_role(t.lower[name.start - 1])

    def is_partitive(self, i: int) -> bool:
        """Whether *one of* starts here."""
        t = self.tokens
        return t.lower[i + 1] == self.language.of and key(t.form[i]) == self.language.one

    def noun_ending_at(self, end: int) -> int:
        """The first noun whose phrase, with its complements, ends here; or 0."""
        t = self.tokens
        first = end - 1
        while end - first < REACH and t.tag[first - 1] not in (EDGE, "AUX", "SCONJ"):
            first -= 1
        for noun in range(first, end):
            may_reach = noun >= end - 3 or t.lower[noun + 1] in self.language.prepositions
            if (
                may_reach
                and t.relation[noun] != "compound"
                and self.is_noun(noun)
                and self.around(noun).end == end
            ):
                return noun
        return 0

    def around(self, noun: int) -> Phrase:
        if phrase := self._phrases.get(noun):
            return phrase
        t = self.tokens
        noun_start, noun_end = self._multiword(noun)
        start = noun_start
        while noun_start - start < _MAX_MODIFIERS and self._modifies(start - 1):
            start -= 1
        while start < noun_start and (
            t.tag[start] in ("CCONJ", "PUNCT", "PART", "ADP")
            or (start in self.name_at and self.name_at[start].start < start)
        ):
            start += 1
        phrase = self._phrases[noun] = Phrase(
            start, noun_start, noun_end, self.past_complements(noun_end, noun)
        )
        return phrase

    def _multiword(self, noun: int) -> tuple[int, int]:
        """*prime minister* and *chief of staff* are one noun."""
        lower = self.tokens.lower
        if lower[noun] in self._role_phrase_words:
            for start, end in (
                (noun - 2, noun + 1),
                (noun - 1, noun + 1),
                (noun, noun + 3),
                (noun, noun + 2),
            ):
                if " ".join(lower[start:end]) in self.language.role_phrases:
                    return start, end
        return noun, noun + 1

    def determiner(self, noun: int) -> str:
        """The word before a noun's phrase."""
        return self.tokens.lower[self.around(noun).start - 1]

    def before(self, noun: int) -> int:
        """The token before a noun's phrase and its determiner."""
        i = self.around(noun).start - 1
        return i - 1 if self.tokens.tag[i] in ("DET", "PRON") else i

    def past_name(self, name: Name) -> int:
        """The first token after a name and what trails it: a closing quote, degrees, brackets."""
        t, i = self.tokens, name.end
        if t.form[i] in QUOTES and t.tag[i] == "PUNCT" and not t.space[i - 1]:
            i += 1
        while self._is_degree(degree := t.skip(i, COMMA), name):
            i = degree + 1
        if t.form[i] == "," and t.form[i + 1] == "(":
            return t.past_brackets(i + 1)
        has_suffix = i > name.end or "," in t.form[name.start : name.end]
        if has_suffix and t.form[i] == "," and t.tag[i + 1] in ("AUX", "VERB"):
            return i + 1  # the comma closes the suffix: Ann Lee, Jr., is
        return t.past_brackets(i)

    def _is_degree(self, i: int, name: Name) -> bool:
        """One of the list, or a few capitals between commas after a person."""
        t, form = self.tokens, self.tokens.form[i]
        is_lettered = name.tag == "PER" and t.form[i - 1] == "," == t.form[i + 1] and form.isupper()
        is_unlisted = is_lettered and len(form) <= _LONGEST_DEGREE and not self.language.is_role(t.lower[i])
        return is_unlisted or form in self.language.postnominals

    def past_complements(self, i: int, noun: int) -> int:
        """The end of the one or two prepositional phrases of `noun` that start at `i`."""
        t, language = self.tokens, self.language
        for is_second in (False, True):
            word = t.lower[i]
            if (
                word not in language.prepositions
                or i in self.name_at
                or not (end := self.past_noun_phrase(i + 1))
            ):
                break
            if word == language.between and t.lower[end] == language.conjunction:
                end = self.past_noun_phrase(end + 1) or end
            if word != language.of:
                attached = any(noun <= t.head[j] < i and t.relation[j] == "nmod" for j in range(i + 1, end))
                if not attached or (is_second and end - 1 not in self.name_at):
                    break
            i = end
        return i

    def past_noun_phrase(self, i: int) -> int:
        """The end of the simple noun phrase or name that starts here, or 0. A date is neither."""
        t, language = self.tokens, self.language
        if i not in self.name_at:
            i = t.skip(i, language.articles)
        end, limit = 0, i + _LONGEST
        while i < limit and (t.lower[i] not in language.calendar or i in self.name_at):
            is_complete = end == i and language.closed_compounds
            if name := self.name_at.get(i):
                if (
                    end == i
                    and name.tag == "PER"
                    and (i - 1 in self.name_at or self._is_no_title(i - 1, name.head))
                ):
                    break  # the speaker of the parliament | Ali Larijani
                i = end = name.end
                if language.closed_compounds:
                    if t.relation[name.head] != "poss":
                        break
                    end = 0  # a genitive: the noun is still to come
            elif self._is_nominal(i) and not is_complete:
                i = end = i + 1
            elif self._modifies(i) and not is_complete and not YEAR.match(t.form[i]):
                i += 1
            elif (
                t.form[i] in QUOTES
                and i + 1 in self.name_at
                and (not end or (end == i and t.space[i - 1] and i - 1 not in self.name_at))
            ):
                return self.name_at[i + 1].end
            else:
                break
        return self._head_of_compound(end - 1) + 1 if end and end - 1 not in self.name_at else end

    def _is_no_title(self, noun: int, name: int) -> bool:
        t, language = self.tokens, self.language
        belongs_further_back = t.relation[name] == "appos" and t.head[name] < noun - 1
        word = t.lower[noun]
        return not language.is_role(word) and (
            belongs_further_back or word in language.kinds or word in language.portfolios
        )
