"""The years that a sentence names: *in 1990*, *since May 2001*, *from 1861 to 1865*, *(1913–18)*."""

import re
from collections import defaultdict
from typing import NamedTuple

import polars as pl

from qa_lexsem.languages import Language, offices
from qa_lexsem.syntax.tokens import Tokens

_YEARS = r"^(1\d{3}|20\d\d|[1-9]\d{1,2})(?:([-–/])(\d{2,4})?)?\.?$"
_DASHES = ("-", "–", "—")
_LAST_DAY = 31  # a number up to this is a day of the month
_FOUR_DIGITS = 1000
_LONGEST_DATE = 8  # tokens between the two years of a range


class Period(NamedTuple):
    start: int
    """The first token, which is the preposition if there is one."""
    last: int
    """The token of the last year."""
    since: int | None = None
    until: int | None = None
    year: int | None = None
    has_days: bool = False
    is_in_brackets: bool = False

    @property
    def first_year(self) -> int:
        return self.since or self.year or self.until or 0


def find_periods(tokens: Tokens, language: Language) -> dict[int, list[Period]]:
    """The periods of each sentence that has any, in reading order."""
    reader = _Reader(tokens, language)
    found: defaultdict[int, list[Period]] = defaultdict(list)
    for token in tokens.where(pl.col("form").str.contains(_YEARS)):
        if not reader.heads_entry(token) and (period := reader.period_at(token)):
            periods = found[tokens.sentence[token]]
            if periods and (whole := reader.as_range(periods[-1], period)):
                periods[-1] = whole
            else:
                periods.append(period)
    return dict(found)


class _Reader:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens, self.language, self.words = tokens, language, offices.of(language.code)
        self.prepositions = self.words.since | self.words.until | self.words.during | self.words.between

    def period_at(self, token: int) -> Period | None:
        t, words = self.tokens, self.words
        first, mark, second = re.findall(_YEARS, t.form[token])[0]
        year, start = int(first), self._date_start(token)
        is_before_christ = t.lower[token + 1] in words.before_christ
        if year < _FOUR_DIGITS and not is_before_christ and not self._is_early_year(token, start, year):
            return None
        sign = -1 if is_before_christ else 1
        has_days = any(t.lower[i] in self.language.months for i in range(start, token))
        period = Period(start, token, has_days=has_days, is_in_brackets=t.form[token + 1] in (")", ";"))
        if mark in _DASHES:
            # The end may be short (1913–18), or open (2019–).
            until = int(first[: -len(second)] + second) if second and sign > 0 else int(second or 0)
            return period._replace(since=sign * year, until=sign * until or None)
        if t.lower[start] in words.since and not self._is_genitive(start):
            return period._replace(since=sign * year)
        if t.lower[start] in words.until:
            return period._replace(until=sign * year)
        return period._replace(year=sign * year)

    def heads_entry(self, token: int) -> bool:
        """*1922 - Leo Tindemans, premier* is from a list of births or deaths, and says nothing of a term."""
        t, sentence = self.tokens, self.tokens.sentence[token]
        if token != t.start[sentence] or t.form[token + 1] not in _DASHES:
            return False
        return {"VERB", "AUX"}.isdisjoint(t.tag[token : t.start[sentence + 1]])

    def _is_genitive(self, preposition: int) -> bool:
        """Where one word means *from* and *of*, it means *from* only if an end follows."""
        return self.tokens.lower[preposition] == self.language.of

    def _is_early_year(self, token: int, start: int, number: int) -> bool:
        """A small number is a year where it has a year's preposition or bracket, and counts nothing."""
        t = self.tokens
        if t.lower[start - 1] in self.words.reign_marks or t.lower[token - 1] in self.words.after_christ:
            return True
        counts = t.tag[token + 1] in ("NOUN", "ADJ", "NUM") or t.form[token + 1] == "%"
        is_amount = t.relation[token] == "nummod" or (start == token - 1 and self._is_amount(start, token))
        return t.lower[start] in self.prepositions and not counts and not is_amount and number > _LAST_DAY

    def _is_amount(self, preposition: int, token: int) -> bool:
        """*A count of 319 to 219* is no range of years, which opens with *from*."""
        t, words = self.tokens, self.words
        if t.lower[preposition] in words.until:
            return t.form[preposition - 1].isdigit() and t.lower[preposition - 2] not in words.since
        opens_range = t.lower[preposition] in words.since and t.lower[token + 1] in words.until
        return self._is_genitive(preposition) and not opens_range

    def _date_start(self, year: int) -> int:
        """The first token of the date that ends in a year: *until* in *until his death on 5 March 1953*."""
        t, words = self.tokens, self.words
        start = year
        for i in range(year - 1, year - _LONGEST_DATE, -1):
            word = t.lower[i]
            if word in self.prepositions:
                start = i
                if word not in words.during and not self._is_genitive(i):
                    break
            elif word in self.language.months or (word[:1].isdigit() and _is_day(word)):
                start = start if t.lower[start] in self.prepositions else i
            elif word not in words.date_parts and not (word == "," and _is_day(t.lower[i - 1])):
                break
        return start

    def as_range(self, first: Period, second: Period) -> Period | None:
        """The two as one, if the second closes the first."""
        t, words = self.tokens, self.words
        if first.until or (second.since and second.until) or second.last - first.last > _LONGEST_DATE:
            return None
        gap = [word for word in t.lower[first.last + 1 : second.start] if word not in words.before_christ]
        is_between = t.lower[first.start] in words.between and gap == [self.language.conjunction]
        is_dashed = bool(gap) and gap[0] in _DASHES
        if not (is_between or is_dashed or (second.until and not gap)):
            return None
        until = second.first_year
        since = -abs(first.first_year) if until < 0 else first.first_year
        if since > until:
            return None
        has_days = first.has_days or second.has_days
        return second._replace(start=first.start, since=since, until=until, year=None, has_days=has_days)


def _is_day(word: str) -> bool:
    digits = re.match(r"\d+", word)
    return digits is not None and int(digits[0]) <= _LAST_DAY
