"""What the holders of one office tell about each other's terms."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median_low

from qa_lexsem.languages import Language
from qa_lexsem.pooling.offices.posts import is_sure
from qa_lexsem.pooling.offices.roles import Role
from qa_lexsem.pooling.offices.terms import Sightings, Tenure, year_of
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

# Years after a holder was last seen, within which the next known start is taken for that of the successor.
_GAP, _GAP_FOR_LIFE = 15, 35
_UNDATED = 10_000.0  # a position after every year
_NUDGE = 0.01  # of a year, to put one term next to another
_OVERLAPS = 0.25  # the share of stated terms that may overlap the next by mistake

type Link = tuple[str, str]
"""The names of a predecessor and a successor."""


def timeline(
    holders: Iterable[Sequence[Claim]], role: Role, links: Iterable[Link], language: Language
) -> list[Tenure]:
    """The terms in order of time, from each holder's claims. Those that nothing dates come last."""
    sightings = [Sightings(claims) for claims in holders]
    is_sole, for_life = role.is_sole(language), role.is_for_life(language)
    starts = {year for each in sightings for year in each.beginnings} if is_sole else set()
    terms = [term for each in sightings for term in each.terms(starts - each.beginnings, for_life)]
    _link(terms, links)
    _drop_odd_ordinals(terms)
    if is_sole and not _overlap(terms):
        _link_ordinals(terms)
        _follow_links(terms)
        terms = in_order(terms)
        _close_gaps(terms, _GAP_FOR_LIFE if for_life else _GAP)
        _mark_current(terms)
        return terms
    for term in terms:
        term.is_current = term.is_present and not term.is_over
    return in_order(terms)


def is_named(term: Tenure, name: str) -> bool:
    """Whether a name, or a part of it, is that of the holder."""
    said = words(name)
    spellings = {term.person, *(claim.spelling for claim in term.claims)}
    return bool(said) and any(_is_short_for(said, words(spelling)) for spelling in spellings)


def _is_short_for(short: list[str], full: list[str]) -> bool:
    return short == full[-len(short) :] or (len(short) > 1 and set(short) <= set(full))


def _link(terms: list[Tenure], links: Iterable[Link]) -> None:
    """Tie the terms that a sentence says to follow each other. Of a person's terms, the nearest is meant."""
    for before, after in links:
        earlier, later = ([term for term in terms if is_named(term, name)] for name in (before, after))
        pairs = [
            (first, second)
            for first in earlier
            for second in later
            if first.key != second.key and not first.successor and not second.predecessor
            if second.successor is not first and _interval(first, second) >= -1
        ]
        if pairs:
            first, second = min(pairs, key=lambda pair: _interval(*pair))
            first.successor, second.predecessor = second, first


def _interval(first: Tenure, second: Tenure) -> int:
    """The years from one term to the next; 0 if either has none."""
    if not first.years or not second.years:
        return 0
    return second.years[0] - (first.until or first.years[0])


def _overlap(terms: list[Tenure]) -> bool:
    """Whether stated terms show that the office has several holders at once after all."""
    stated = sorted((term.since, term.until) for term in terms if term.since and term.until)
    overlapping = [pair for pair in pairwise(stated) if pair[1][0] < pair[0][1] - 1]
    return len(overlapping) > max(_OVERLAPS * len(stated), 1)


def _drop_odd_ordinals(terms: list[Tenure]) -> None:
    """Nobody is the first with several before him: he was the first to do something, or of another series."""
    starts = {term.key: term.years[0] for term in reversed(terms) if term.years and is_sure(term.claims)}
    for term in terms:
        if term.ordinal and term.ordinal > 0 and term.years:
            before = [start for start in starts.values() if start < term.years[0]]
            if len(before) > term.ordinal:
                term.ordinal = None


def _link_ordinals(terms: list[Tenure]) -> None:
    numbered = {term.ordinal: term for term in terms if term.ordinal and term.ordinal > 0}
    for ordinal, first in numbered.items():
        second = numbered.get(ordinal + 1)
        is_free = second and not first.successor and not second.predecessor and second.successor is not first
        if second and is_free and first.key != second.key and -1 <= _interval(first, second) <= _GAP_FOR_LIFE:
            first.successor, second.predecessor = second, first


def _follow_links(terms: list[Tenure]) -> None:
    """A successor's start ends the term before it, and the other way round; and it has the next number."""
    for first in terms:
        if not (second := first.successor):
            continue
        first.is_over = True
        if second.since and not first.until and first.allows(second.since):
            _infer(first, "until", second.since)
        elif first.until and not second.since and second.allows(first.until):
            _infer(second, "since", first.until)
    taken = {term.ordinal for term in terms}
    for term in [term for term in terms if term.ordinal and term.ordinal > 0]:
        for neighbour, step in ((term.successor, 1), (term.predecessor, -1)):
            ordinal = (term.ordinal or 0) + step
            if neighbour and not neighbour.ordinal and ordinal > 0 and ordinal not in taken:
                _infer(neighbour, "ordinal", ordinal)


def _infer(term: Tenure, attribute: str, value: int) -> None:
    setattr(term, attribute, value)
    term.inferred.add(attribute)
    term.seen = [year for year in term.seen if term.allows(year)]
    term.is_over = term.is_over or attribute == "until"


def in_order(terms: list[Tenure]) -> list[Tenure]:
    """By their own years; failing those by a neighbour or a number, and last by the context."""
    positions = {term: _position(term) for term in terms if term.years}
    numbered = [term for term in positions if term.ordinal and term.ordinal > 0]
    for term in terms:
        if term not in positions and term.ordinal and term.ordinal > 0 and numbered:
            nearest = min(numbered, key=lambda other: abs((other.ordinal or 0) - (term.ordinal or 0)))
            positions[term] = positions[nearest] + _NUDGE * (term.ordinal - (nearest.ordinal or 0))
    for term in list(positions):
        _place_neighbours(term, positions)
    for term in terms:
        if term not in positions:
            guesses = term.context_years or list(filter(None, [term.not_after]))
            positions[term] = median_low(guesses) if guesses else _UNDATED + (term.ordinal or _UNDATED)
            _place_neighbours(term, positions)
    ordered = sorted(terms, key=lambda term: (positions[term], term.person))
    for i, (first, second) in enumerate(pairwise(ordered)):
        if first.predecessor is second:
            ordered[i : i + 2] = second, first
    return ordered


def _position(term: Tenure) -> float:
    """Within one year a term that ends comes before one that goes on."""
    first = term.since or median_low(term.seen or term.years)
    return first + _NUDGE * min(term.years[-1] - first, 1) + (0 if term.until else _NUDGE)


def _place_neighbours(term: Tenure, positions: dict[Tenure, float]) -> None:
    for side, step in (("successor", _NUDGE), ("predecessor", -_NUDGE)):
        placed = term
        while (neighbour := getattr(placed, side)) and neighbour not in positions:
            positions[neighbour], placed = positions[placed] + step, neighbour


def _close_gaps(terms: list[Tenure], gap: int) -> None:
    """A term without an end lasts until the next one starts, if that is soon and nobody comes between."""
    for first, second in pairwise(terms):
        if first.until or not first.years or not second.since or first.key == second.key:
            continue
        skips = first.ordinal and second.ordinal and abs(second.ordinal - first.ordinal) > 1
        is_tied = first.successor not in (None, second) or second.predecessor not in (None, first)
        is_soon = -1 <= second.since - first.years[-1] <= gap
        if is_soon and first.allows(second.since) and not skips and not is_tied:
            _infer(first, "until", second.since)


def _mark_current(terms: list[Tenure]) -> None:
    """The holder of whom the latest is known is the current one, unless that term is over too."""
    listed = [term for term in terms if is_sure(term.claims)]
    candidates = [term for term in listed if term.is_present and not term.is_over]
    if candidates:
        latest = max(candidates, key=recency)
        last_start = max((term.since or 0 for term in listed if term is not latest), default=0)
        latest.is_current = not recency(latest)[0] or recency(latest)[0] >= last_start


def recency(term: Tenure) -> tuple[int, str, int, bool]:
    """Sorts terms by how late they are known to have gone on. Of one date, the later start is the later."""
    is_called_current = any(claim.status == "current" for claim in term.claims)
    is_dated = is_called_current or any(claim.date for claim in term.claims)
    year = max([*term.years, year_of(term.as_of) or 0])
    return year, term.as_of if is_dated else "", term.since or 0, is_called_current
