"""Noun phrases in unparsed text, from word lists and from how the corpus uses each word."""

import re
from typing import NamedTuple

from qa_lexsem.questions.analysis import frames
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.words import Word
from qa_lexsem.text import YEAR, fold, key

GENITIVES = ("'s", "'")
_TOKEN = re.compile(
    r"""[^\W\d_](?:\.[^\W\d_]\b)+\.?  # U.S., with or without its last dot
    |'s\b(?!-)
    |(?:'(?=[st]\b))?[^\W_]+(?:(?:[-&/]|'(?!s\b))[^\W_]+)*
    |\S""",
    re.VERBOSE,
)
MOSTLY_CAPITAL = 0.8
# Shares of a word's uses in the corpus, as a verb, as an adjective or with a capital.
OFTEN, MOSTLY, CLEARLY, NEARLY_ALWAYS = 0.3, 0.5, 0.6, 0.9
_SEEN, _FAMILIAR = 2, 5  # occurrences, above which those shares say something, and can be relied on
_BENEFIT_OF_THE_DOUBT = 2  # names that are no persons, which a role noun may have been given by mistake


class NounPhrase(NamedTuple):
    """Token positions: the phrase opens at `start`, and its noun runs from `first` to `end`."""

    start: int
    first: int
    end: int
    noun: str


class Span:
    """A stretch of text as tokens. Empty ones follow the last, so that looking ahead needs no check."""

    def __init__(self, text: str, kb: KnowledgeBase, cased: bool = True) -> None:
        self.kb, self.language, self.frames = kb, kb.language, frames.of(kb.language.code)
        self.cased = cased
        """Whether the writer uses capitals at all."""
        self._text, self._matches = text, list(_TOKEN.finditer(text))
        self.size = len(self._matches)
        self.form = [match[0] for match in self._matches] + [""] * 4
        self.lower = [form.lower() for form in self.form]

    def text(self, start: int, end: int) -> str:
        matches = self._matches[start:end]
        return self._text[matches[0].start() : matches[-1].end()] if matches else ""

    def word(self, i: int) -> Word:
        return self.kb.words.get(fold(self.form[i]))

    def is_capital(self, i: int) -> bool:
        return self.form[i] != self.lower[i]

    def is_content(self, i: int) -> bool:
        word = self.lower[i]
        is_stop_word = word in self.language.stop_words and not self.form[i][1:].isupper()
        return any(map(str.isalnum, word)) and word not in GENITIVES and not is_stop_word

    def is_superlative(self, i: int) -> bool:
        return (
            self.lower[i].endswith(self.language.superlative) and self.lower[i] not in self.language.ordinals
        )

    def is_role(self, noun: str) -> bool:
        language = self.language
        base = language.split_status(noun)[1]
        head = language.compound_role(base) or re.split("[- ]", base)[-1]
        if noun in language.roles or not self.kb.roles.current().admits(base, head):
            return noun in language.roles
        # A wordnet has some rare sense of many a noun under "leader"; the corpus knows better.
        kinds = self.kb.entities.kinds_of(base)
        persons = kinds.get("person", 0)
        return sum(kinds.values()) - persons <= persons + _BENEFIT_OF_THE_DOUBT

    def is_noun(self, phrase: NounPhrase) -> bool:
        word, language = self.word(phrase.end - 1), self.language
        nominal = word.verb + word.adjective < MOSTLY and (word.noun or self.lower[phrase.end] == language.of)
        return bool(nominal) or self.lower[phrase.start - 1] in language.articles

    def place(self, i: int) -> str | None:
        """The place that an adjective stands for."""
        places = self.language.places
        return (
            places.get(key(f"{self.form[i - 1]} {self.form[i]}")) or places.get(key(self.form[i]))
            if self.form[i]
            else None
        )

    def names(self) -> tuple[str, ...]:
        """Runs of capitalised words, other than the first word and adjectives of places."""
        language = self.language
        runs: list[tuple[int, int]] = []
        for i in range(1, self.size):
            capital = self.is_capital(i) if self.cased else self.word(i).capital > MOSTLY_CAPITAL
            if not capital or not self.is_content(i) or self._is_date(i):
                continue
            between = self.lower[runs[-1][1] : i] if runs else [language.of]
            if len(between) < 3 and between != [language.of] and language.particles.issuperset(between):
                runs[-1] = (runs[-1][0], i + 1)
            else:
                runs.append((i, i + 1))
        return tuple(name for run in runs if key(name := self.text(*run)) not in language.places)

    def _is_date(self, i: int) -> bool:
        """*In August* is a date; *emperor Augustus* and *Theresa May* are not."""
        language, previous = self.language, self.lower[i - 1]
        follows_name = self.is_role(previous) or (i > 1 and self.is_capital(i - 1))
        return self.lower[i] in language.calendar and (self.form[i + 1].isdigit() or not follows_name)

    def singular(self, word: str) -> str:
        language, words = self.language, self.kb.words
        if word in language.roles:
            return word
        if known := words.get(fold(word)).noun:
            return known
        prefix, hyphen, last = word.rpartition("-")
        if hyphen and words.get(fold(last)).noun:
            return prefix + hyphen + self.singular(last)
        guesses = [
            word.removesuffix(ending) + one for ending, one in language.plurals if word.endswith(ending)
        ]
        for guess in guesses:
            if guess in language.roles or words.get(fold(guess)).noun == guess:
                return guess
        for modifier, head in language.compound_splits(word):
            if noun := words.get(fold(head)).noun:
                return modifier + noun
        return guesses[0] if guesses and not words.get(fold(word)).capital else word

    def noun_phrase(self, start: int) -> NounPhrase | None:
        """The noun phrase that opens at `start`, up to its noun."""
        if self.lower[start] in self.language.articles:
            start += 1
        last = self._first_noun(start) if self.language.closed_compounds else self._last_noun(start)
        if last is None:
            return None
        for first, end in ((last - 2, last + 1), (last, last + 3), (last - 1, last + 1), (last, last + 2)):
            phrase = " ".join(self.lower[first:end])
            for noun in (phrase, phrase.removesuffix(self.frames.endings["plural"])):
                if first >= start and noun in self.language.role_phrases:
                    return NounPhrase(start, first, end, noun)
        return NounPhrase(start, last, last + 1, self.singular(self.lower[last]))

    def _first_noun(self, start: int) -> int | None:
        """Where compounds are one word, the noun is the first word that is no modifier."""
        last = None
        for i in range(start, self.size):
            elided = (
                self.lower[i] == self.language.conjunction and self.form[i - 1] == "-"
            )  # honk- en softbal
            if elided or self.form[i] in ("-", '"', *GENITIVES) or self.lower[i] in self.language.filler:
                continue
            if not self.is_content(i) or (last is not None and self._follows_noun(last, i)):
                break
            last = i
            if not self._is_modifier(i):
                break
        return last

    def _follows_noun(self, previous: int, i: int) -> bool:
        """Whether the adjective before was the noun after all: *deskundige Jansen*, *deskundige verdween*."""
        if self.is_capital(i):
            return (
                bool(self.word(previous).noun) and not self.is_capital(previous) and not self._is_modifier(i)
            )
        is_attributive = self.lower[i].endswith(self.frames.endings["attributive"])
        before_noun = is_attributive and self.form[i + 1].islower() and self.word(i + 1).noun
        is_participle = before_noun and self.is_content(i + 1) and not self.word(previous).noun
        is_verb = self.word(i).verb > MOSTLY and self.word(i).frequency > _FAMILIAR and not is_participle
        return is_verb and self.word(previous).adjective < NEARLY_ALWAYS

    def _is_modifier(self, i: int) -> bool:
        language, lower, word = self.language, self.lower[i], self.word(i)
        if self.is_role(lower):
            return False
        lists = (language.numbers, language.ordinals, language.statuses, language.filler)
        is_number = lower[0].isdigit() and "-" not in lower
        if (
            is_number
            or any(lower in each for each in lists)
            or self.place(i)
            or self.form[i + 1] in ("-", *GENITIVES)
        ):
            return True
        if self.is_capital(i) and not self.form[i].rpartition("-")[2].islower():
            return not word.noun or word.adjective > OFTEN or self.form[i].isupper()
        if word.frequency > _SEEN:
            return word.adjective + word.verb > MOSTLY or (not word.noun and word.capital < MOSTLY)
        return lower.endswith(tuple(language.adjective_endings))

    def _last_noun(self, start: int) -> int | None:
        """Where compounds are several words, the noun is the last word before the verb."""
        owner = start
        while self.is_content(owner) and (self.is_capital(owner) or self.is_capital(owner + 1)):
            owner += 1
        last: int | None = None
        for i in range(
            owner + 1 if self.form[owner] in GENITIVES and self.is_content(owner + 1) else start, self.size
        ):
            if self.form[i] in GENITIVES:
                last = None
            elif (
                self.form[i] in ('"', ".")
                or (last is None and self.lower[i] in self.language.filler)
                or (
                    last is not None
                    and self.lower[i] == self.language.conjunction
                    and self._is_modifier(last)
                )
            ):
                continue
            elif not self.is_content(i) or (last is not None and self._ends_compound(last, i)):
                break
            else:
                last = i
        return last

    def _ends_compound(self, previous: int, i: int) -> bool:
        """*Which highway links Kathmandu*: a word that can be a noun too is a verb if an object follows."""
        language, lower, word, following = self.language, self.lower[i], self.word(i), self.word(i + 1)
        common = not self.is_capital(previous) or self.is_role(self.lower[previous])
        after_noun = common and not self._is_modifier(previous)
        if self.is_capital(i) or YEAR.match(lower):
            return after_noun and not self.is_role(lower)
        if lower in language.roles or (word.adjective > MOSTLY and self.lower[i + 1] in language.roles):
            return False
        has_object = self.is_capital(i + 1) or self.lower[i + 1] in language.articles
        plural = self.frames.endings["plural"]
        if not word.frequency:
            return lower.endswith(tuple(language.verb_endings)) or (has_object and lower.endswith(plural))
        if not word.noun and word.adjective < MOSTLY:
            before_noun = self.is_content(i + 1) and not self.is_capital(i + 1) and following.noun
            return after_noun or (word.verb > MOSTLY and not before_noun)
        if self.lower[i + 1] in language.auxiliaries | language.be or (
            following.verb > NEARLY_ALWAYS and not has_object
        ):
            return False
        agrees = lower.endswith(plural) != self.lower[previous].endswith(plural)
        if after_noun:
            return (
                word.verb > CLEARLY
                or word.adjective > CLEARLY
                or (has_object and word.verb > OFTEN)
                or (agrees and (has_object or (word.verb > OFTEN and lower.endswith(plural))))
            )
        return word.verb > CLEARLY and has_object
