"""When and where a text takes place, by the years and the countries that it names."""

from collections import Counter, defaultdict
from typing import Any

from qa_lexsem.extraction.periods import Period
from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import offices
from qa_lexsem.text import key

_CONTEXT = 8  # sentences, for which a year goes on to set the scene
_FORECASTS = 0.05  # the share of a document's years that may lie in its future unmarked
_LEAD = 1.5  # times the mentions of the next country


class Setting:
    def __init__(self, references: References, periods: dict[int, list[Period]]) -> None:
        self.references, self.tokens, self.periods = references, references.tokens, periods
        self.words = offices.of(references.language.code)
        self._years, self._countries = self._document_years(), self._document_countries()

    def of_document(self, document: int) -> dict[str, Any]:
        return {"document_year": self._years.get(document), "document_country": self._countries.get(document)}

    def context_year(self, sentence: int) -> int | None:
        """When the story takes place: the last year named up to here, if that was not long ago."""
        document = self.references.document
        for earlier in range(sentence, max(sentence - _CONTEXT, -1), -1):
            if document[earlier] != document[sentence]:
                break
            for period in reversed(self.periods.get(earlier, ())):
                if not period.is_in_brackets:
                    return period.first_year
        return None

    def _document_years(self) -> dict[int, int]:
        """A document is no older than the years that it names, but for a few forecasts."""
        years: defaultdict[int, list[int]] = defaultdict(list)
        for sentence, periods in self.periods.items():
            for period in filter(self._has_passed, periods):
                years[self.references.document[sentence]].append(period.first_year)
        return {
            document: sorted(named, reverse=True)[int(len(named) * _FORECASTS)]
            for document, named in years.items()
        }

    def _has_passed(self, period: Period) -> bool:
        t = self.tokens
        before = t.lower[t.start[t.sentence[period.last]] : period.last]
        return (
            self.words.future.isdisjoint(before)
            and bool(period.since or period.year)
            and not period.is_in_brackets
        )

    def _document_countries(self) -> dict[int, str]:
        language, references = self.references.language, self.references
        mentions: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for name in references.names.all:
            country = name.full if name.full in language.place_names else language.places.get(key(name.text))
            if country and country not in self.words.continents:
                mentions[references.document_of(name.start)][country] += 1
        found = {}
        for document, counts in mentions.items():
            (first, count), *others = counts.most_common(2)
            if all(count >= _LEAD * other for _, other in others):
                found[document] = first
        return found
