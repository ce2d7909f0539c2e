"""Holders of one office who are one person.

Across a corpus *Clinton* may be anyone, so it is an entity of its own. Among the presidents it is not.
"""

from collections.abc import Iterable
from statistics import median

from rapidfuzz.distance import OSA

from qa_lexsem.languages import Language
from qa_lexsem.pooling.offices.posts import chances_by_document, is_sure, support
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import NUMERAL, words

type Holder = list[Claim]

_SHORTEST_RESPELT = 5  # letters
_NEAR = 10  # years between the evidence for two spellings of one holder


def merge_holders(holders: Iterable[Holder], language: Language) -> list[Holder]:
    """The claims of each person under the best name. A part of several holders' names is left out."""
    kept: list[Holder] = []
    for holder in sorted(holders, key=_standing, reverse=True):
        same = [other for other in kept if _may_be(holder, other, language)]
        if len(same) > 1 and (dated := [other for other in same if _are_near(holder, other)]):
            same = dated
        if not same:
            kept.append(list(holder))
        elif len(same) == 1:
            first = same[0][0]
            same[0] += [claim._replace(key=first.key, name=first.name) for claim in holder]
    return kept


def _standing(holder: Holder) -> tuple[bool, bool, float, int]:
    """A full name before a surname, and then the best attested."""
    length = len(words(holder[0].name))
    return is_sure(holder), length > 1, support(holder), -length


def _may_be(lesser: Holder, greater: Holder, language: Language) -> bool:
    own, other = words(lesser[0].name), words(greater[0].name)
    if _is_respelt(own, other):
        return _are_near(lesser, greater) or not _years(lesser)
    if set(own).isdisjoint(other):
        return False
    if _numerals(own) and _numerals(other) and _numerals(own) != _numerals(other):
        return False
    if _years(lesser) and _years(greater) and not _are_near(lesser, greater):
        return False
    if own == other[-len(own) :] or other == own[-len(other) :] or own == other[: len(own)]:
        return True  # Clinton; Sir Robert Peel; Elizabeth for Elizabeth II
    if other == own[: len(other)]:  # Henry II of England; a name that has run on into the next
        rest, is_rare = own[len(other) :], len(chances_by_document(lesser)) == 1
        return rest[0] == language.of or (is_rare and language.generations.isdisjoint(rest))
    if own[0] == other[0] and (_numerals(own) or _numerals(other)):  # Mehmed the Conqueror, Mehmed II
        return _numerals(own) == _numerals(other) or _coincide(lesser, greater)
    if own[0] == other[-1] and len(lesser) == 1:  # a surname that has run on into the next name
        return True
    if own[0] == other[0] and _has_initials(own) and _has_initials(other):
        return False  # George W. Bush, George H. W. Bush
    if _differ_in_spelling(own, other, language):
        return True
    # Only their years show that John Calvin Coolidge is Calvin Coolidge, and John Quincy Adams not John.
    is_within = set(own) <= set(other) or set(other) <= set(own)
    return is_within and (_are_near(lesser, greater) or (len(own) < len(other) and not _years(lesser)))


def _coincide(first: Holder, second: Holder) -> bool:
    """Whether the one is placed within the years of the other, in an office that has one holder at a time."""
    for one, other in ((first, second), (second, first)):
        own = _years(one) or [claim.context_year for claim in one if claim.context_year]
        known = _years(other)
        if own and known and min(known) <= median(own) <= max(known):
            return True
    return False


def _is_respelt(own: list[str], other: list[str]) -> bool:
    """Yitzhak and Yitzchak Rabin, Mehmed and Mehmet II: one letter apart, and not in a numeral or initial."""
    if len(own) > len(other) or (1 < len(own) < len(other)):
        return False
    differing = [pair for pair in zip(reversed(own), reversed(other), strict=False) if pair[0] != pair[1]]
    if len(differing) != 1 or min(map(len, differing[0])) < _SHORTEST_RESPELT:
        return False
    return differing[0][0][0] == differing[0][1][0] and OSA.distance(*differing[0]) == 1


def _differ_in_spelling(own: list[str], other: list[str], language: Language) -> bool:
    """Gamal Abdel Nasser and Gamal Abdul Nasser; Anwar Sadat and Anwar El Sadat."""
    if (own[0], own[-1]) != (other[0], other[-1]):
        return False
    return len(own) == len(other) or language.particles.issuperset(set(own) ^ set(other))


def _has_initials(name: list[str]) -> bool:
    return any(len(word) == 1 for word in name[1:-1])


def _numerals(name: list[str]) -> list[str]:
    return NUMERAL.findall(" ".join(name[1:]))


def _years(holder: Holder) -> list[int]:
    return [year for claim in holder for year in (claim.since, claim.until, claim.year) if year]


def _are_near(first: Holder, second: Holder) -> bool:
    years = _years(second)
    return any(abs(year - other) <= _NEAR for year in _years(first) for other in years)
