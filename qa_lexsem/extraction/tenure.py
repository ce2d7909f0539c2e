"""When a role is held."""

import re
from typing import Any, NamedTuple

import polars as pl

from qa_lexsem.extraction.names import Name
from qa_lexsem.extraction.reference import References
from qa_lexsem.text import YEAR

COLUMNS = {"since": pl.Int32, "until": pl.Int32, "year": pl.Int32, "context_year": pl.Int32}
_RANGE = re.compile(r"(\d{4})[-–](\d{4})")
_SETTING = 8  # sentences
_LONGEST_TERM = 25  # years; a longer span in brackets is a life


class Term(NamedTuple):
    since: int | None = None
    until: int | None = None
    year: int | None = None
    """A year in which the role was held or given."""


class Tenure:
    def __init__(self, references: References) -> None:
        self.references, self.tokens, self.language = references, references.tokens, references.language
        self._years: dict[int, list[int]] = {}
        for i in self.tokens.where(pl.col("form").str.contains(r"^(1\d|20)\d\d([-–]\d{4})?$")):
            self._years.setdefault(self.tokens.sentence[i], []).append(i)

    def columns(self, token: int, name: Name, noun: str) -> dict[str, Any]:
        """The `COLUMNS` of the claim that `name` is a `noun`, made by the noun or verb at `token`."""
        context_year = self.context_year(self.tokens.sentence[token]) if name.tag == "PER" else None
        return self.term(token, name)._asdict() | {"context_year": context_year}

    def context_year(self, sentence: int) -> int | None:
        """When the story takes place: the last year named up to here, if that was not long ago."""
        document = self.references.document
        for earlier in range(sentence, max(sentence - _SETTING, -1), -1):
            if document[earlier] == document[sentence] and earlier in self._years:
                return int(self.tokens.form[self._years[earlier][-1]][:4])
        return None

    def term(self, token: int, name: Name) -> Term:
        """The years that the sentence gives nearest to `token`."""
        t, language = self.tokens, self.language
        years = self._years.get(t.sentence[token])
        if not years:
            return Term()
        life = range(name.end, t.past_brackets(name.end))
        spans: list[tuple[int, int, Term]] = []
        for i, following in zip(years, [*years[1:], 0], strict=True):
            if spans and i == spans[-1][1]:
                continue
            before = self._word_before_date(i)
            if both := _RANGE.match(t.form[i]):
                term, last = Term(int(both[1]), int(both[2])), i
            elif following and self._closes_range(i, following):
                term, last = Term(int(t.form[i]), int(t.form[following][:4])), following
            elif before in language.since:
                term, last = Term(since=int(t.form[i])), i
            elif before in language.until:
                term, last = Term(until=int(t.form[i])), i
            else:
                term, last = Term(year=int(t.form[i])), i
            if i not in life or (term.since and term.until and term.until - term.since <= _LONGEST_TERM):
                spans.append((abs(i - token), last, term))
        return min(spans)[2] if spans else Term()

    def _word_before_date(self, year: int) -> str:
        t, i = self.tokens, year - 1
        while t.lower[i] in self.language.months or (t.form[i].isdigit() and not YEAR.match(t.form[i])):
            i -= 1
        return t.lower[i]

    def _closes_range(self, first: int, second: int) -> bool:
        t = self.tokens
        joiners = ("-", "–", self.language.conjunction, *self.language.until)
        return second - first < 8 and (
            t.lower[first + 1] in joiners or self._word_before_date(second) in self.language.until
        )
