"""One holder's claims to an office, as terms."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median_low

from qa_lexsem.store.claims import Claim

LONGEST_TERM = 70  # years
_RECENT = 2  # years; a story that is older than this at the date of its document is history
_ADULT = 16
_TENSED = ("copula", "inverse", "opening", "pronoun")  # the patterns with a verb *to be*


@dataclass(eq=False)
class Tenure:
    """A term, with all that is known or guessed about it."""

    claims: list[Claim]
    since: int | None = None
    until: int | None = None
    seen: list[int] = field(default_factory=list)
    """Years in office besides the first and the last, ascending."""
    ordinal: int | None = None
    inferred: set[str] = field(default_factory=set)
    not_before: int | None = None
    not_after: int | None = None
    """Bounds on a term that are no part of it: a life, or a year in which the holder is called former."""
    is_present: bool = False
    """Whether a document presents the holder as in office when it was written."""
    as_of: str = ""
    """The latest date, or else year, of such a document."""
    is_over: bool = False
    is_current: bool = False
    predecessor: Tenure | None = None
    successor: Tenure | None = None

    @property
    def key(self) -> str:
        return self.claims[0].key

    @property
    def person(self) -> str:
        return self.claims[0].name

    @property
    def years(self) -> list[int]:
        """All years in which it is known to have been held, ascending."""
        return sorted(filter(None, (self.since, *self.seen, self.until)))

    @property
    def context_years(self) -> list[int]:
        """Weak evidence: when the stories take place in which the holder is named."""
        years = (claim.context_year for claim in self.claims if claim.status != "former")
        return sorted(year for year in years if year and self.allows(year))

    def allows(self, year: int) -> bool:
        first, last = self.since or self.not_before, self.until or self.not_after
        return (first is None or first <= year) and (last is None or year <= last)


class Sightings:
    """The years that a holder's claims give, each with the summed chance of those claims."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.claims = list(claims)
        self.ranges = defaultdict[tuple[int, int], float](float)
        self.starts, self.ends, self.seen = (defaultdict[int, float](float) for _ in range(3))
        self.unstated: set[tuple[str, int]] = set()
        """The starts and ends that only the date of a document gives."""
        for claim in claims:
            self._add(claim)
        self.born, self.died = (self._agreed(event) for event in ("born", "died"))
        last_stated = max([*self.starts, *(until for _, until in self.ranges)], default=None)
        if self.died and last_stated and self.died < last_stated - 1:
            self.born = self.died = None  # the life of a namesake

    def _add(self, claim: Claim) -> None:
        weight, dated = claim.chance, year_of(claim.date)
        for since, until in _stated_terms(claim):
            if since and until:
                if 0 <= until - since <= LONGEST_TERM and (since, until) != (claim.born, claim.died):
                    self.ranges[since, until] += weight
            elif since and claim.status != "former":
                self.starts[since] += weight
            elif until:
                self.ends[until] += weight
        if claim.year and claim.status != "former":
            self.seen[claim.year] += weight
        if dated and is_news(claim) and claim.event and not (claim.since or claim.until or claim.year):
            events = self.starts if claim.event == "start" else self.ends
            if dated not in events:
                self.unstated.add((claim.event, dated))
            events[dated] += weight
        elif dated and is_present(claim):
            self.seen[dated] += weight

    def _agreed(self, event: str) -> int | None:
        years = Counter(filter(None, (getattr(claim, event) for claim in self.claims)))
        return years.most_common(1)[0][0] if years else None

    @property
    def beginnings(self) -> set[int]:
        return {*self.starts, *(since for since, _ in self.ranges)}

    def terms(self, rival_starts: Collection[int], for_life: bool) -> list[Tenure]:
        """In order of time. A second start is a re-election, unless a rival has started in between."""
        terms = self._from_ranges()
        terms += self._from_events(terms, rival_starts)
        terms = sorted(terms, key=lambda term: term.years) or [Tenure([])]
        for term in terms:
            term.not_before = self.born and self.born + (0 if for_life else _ADULT)
            term.not_after = self.died
        self._share_sightings(terms)
        self._share_claims(terms)
        terms = [term for term in terms if term.claims]
        for term in terms:
            _complete(term)
        if for_life and self.died and not terms[-1].until and terms[-1].allows(self.died):
            terms[-1].until = self.died
            terms[-1].inferred.add("until")
        return terms

    def _from_ranges(self) -> list[Tenure]:
        """The best attested first. Another joins one that it overlaps, unless it is much weaker."""
        kept: list[tuple[Tenure, float]] = []
        for (since, until), weight in sorted(self.ranges.items(), key=lambda item: -item[1]):
            for term, strength in kept:
                first, last = term.years[0], term.years[-1]
                if since <= last and first <= until:
                    if since == last or until == first or weight > strength / 2:
                        term.since, term.until = min(first, since), max(last, until)
                    break
            else:
                kept.append((Tenure([], since, until), weight))
        return [term for term, _ in kept]

    def _from_events(self, stated: list[Tenure], rival_starts: Collection[int]) -> list[Tenure]:
        """Pair the starts and ends that fall outside the stated terms. An election may come a year early."""
        events = [(year, "start") for year in self.starts] + [(year, "end") for year in self.ends]
        terms: list[Tenure] = []
        for year, event in sorted(events, key=lambda each: (each[0], each[1] == "end")):
            if any(term.years[0] - 1 <= year <= term.years[-1] for term in stated):
                continue
            last = terms[-1] if terms else None
            goes_on = last is not None and _is_unbroken(last.years[-1], year, rival_starts, stated)
            if last and goes_on and event == "end":
                last.seen += filter(None, [last.until])
                last.until = year
            elif last and goes_on and not last.until:
                if year == last.years[0] + 1 and self.starts[year] >= self.starts.get(year - 1, 0):
                    last.since = year  # elected in one year, installed in the next
                else:
                    last.seen.append(year)
            else:
                terms.append(Tenure([], since=year) if event == "start" else Tenure([], until=year))
        for term in terms:
            ends = {"since": ("start", term.since), "until": ("end", term.until)}
            term.inferred = {name for name, event in ends.items() if event in self.unstated}
        return terms

    def _share_sightings(self, terms: list[Tenure]) -> None:
        """A year that no term allows, or that lies far from the rest, belongs to some other event."""
        years = sorted(self.seen)
        known = [year for term in terms for year in term.years] or [median_low(years or [0])]
        for year in years:
            fitting = [term for term in terms if term.allows(year)]
            if fitting and min(abs(year - each) for each in known) <= LONGEST_TERM / 2:
                min(fitting, key=lambda term: _distance(term, year)).seen.append(year)

    def _share_claims(self, terms: list[Tenure]) -> None:
        """Each claim goes to the terms that it dates, or else to the nearest. The most telling come first."""
        for claim in sorted(self.claims, key=_rank):
            stated = [year for term in _stated_terms(claim) for year in term if year]
            years = stated or [claim.year or year_of(claim.date) or claim.context_year or 0]
            for term in dict.fromkeys(min(terms, key=lambda t: _distance(t, year)) for year in years):
                term.claims.append(claim)


def _complete(term: Tenure) -> None:
    """What a term's claims tell besides its years."""
    claims, known = term.claims, term.years
    for claim in claims:
        if not term.since and _can_bound(term, claim.took_office, known[:1], -1):
            term.since = claim.took_office
            term.inferred.add("since")
        if not term.until and _can_bound(term, claim.left_office, known[-1:], 1):
            term.until = claim.left_office
            term.inferred.add("until")
    term.seen = sorted(set(term.seen))
    ordinals = defaultdict[int, float](float)
    for claim in claims:
        if claim.ordinal:
            ordinals[claim.ordinal] += claim.chance
    term.ordinal = max(ordinals, key=lambda ordinal: (ordinal > 0, ordinals[ordinal]), default=None)

    present = [claim for claim in claims if is_present(claim)]
    term.is_present, term.as_of = bool(present), max(map(_as_of, present), default="")
    endings = [_as_of(claim) for claim in claims if is_ended(claim)]
    former = [year_of(claim.date) for claim in claims if claim.status == "former" and claim.date]
    if later := [year for year in former if year and year >= max(term.years, default=year)]:
        term.not_after = min(*later, term.not_after or later[0])
    was_only = all(claim.past and not claim.event for claim in claims)
    term.is_over = bool(term.until or term.not_after or was_only) or any(at >= term.as_of for at in endings)


def _can_bound(term: Tenure, year: int | None, known: list[int], side: int) -> bool:
    """Whether a year can be the start (-1) or end (1) of a term with these known years."""
    if year is None or not term.allows(year):
        return False
    return all(0 <= side * (year - each) <= LONGEST_TERM / 2 for each in known)


def _is_unbroken(first: int, last: int, rival_starts: Collection[int], stated: list[Tenure]) -> bool:
    breaks = [*rival_starts, *(term.years[0] for term in stated)]
    return last - first <= LONGEST_TERM and not any(first < year < last for year in breaks)


def _distance(term: Tenure, year: int) -> int:
    years = term.years
    return max(years[0] - year, year - years[-1], 0) if years else 0


def _rank(claim: Claim) -> tuple[int, bool, float]:
    facts = (claim.since, claim.until, claim.ordinal, claim.organisation, claim.organisation)
    return -len(list(filter(None, facts))), not claim.sure, -claim.chance


def _stated_terms(claim: Claim) -> Iterator[tuple[int | None, int | None]]:
    yield claim.since, claim.until
    for term in (claim.other_terms or "").split():
        since, _, until = term.partition(":")
        yield int(since), int(until) if until else None


def year_of(date: str | None) -> int | None:
    return int(date[:4]) if date and date[:4].isdigit() else None


def is_news(claim: Claim) -> bool:
    """Whether the sentence is about the time of its document."""
    written = year_of(claim.date) or claim.document_year
    told = claim.year or claim.until or (None if claim.status == "current" else claim.context_year)
    is_history = bool(written and told and written - told > _RECENT)
    return not is_history and claim.status not in ("former", "then") and not claim.died


def is_present(claim: Claim) -> bool:
    """Whether it presents the person as in office when it was written."""
    if claim.until or claim.event == "end" or claim.status in ("former", "then") or claim.died:
        return False
    if claim.status == "current" or (claim.since and not claim.event and not claim.past):
        return True
    # A title has no tense. In the news it is of the day, but an article on some topic may tell of any time.
    is_of_the_day = claim.date or not claim.topic or claim.pattern in _TENSED
    return bool(is_of_the_day and is_news(claim) and (claim.event or not claim.past))


def is_ended(claim: Claim) -> bool:
    return claim.status == "former" or claim.event == "end"


def _as_of(claim: Claim) -> str:
    return claim.date or (f"{claim.document_year:04}" if claim.document_year else "")
