"""How well a term agrees with the time that a question asks about. None means that it is ruled out."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Literal

from qa_lexsem.languages import Language
from qa_lexsem.model import Question
from qa_lexsem.pooling.offices.roles import Role
from qa_lexsem.pooling.offices.terms import Tenure, year_of
from qa_lexsem.pooling.offices.timeline import recency
from qa_lexsem.scoring.features import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

type Restriction = Literal["succession", "year", "ordinal", "current", "none"]

FEATURES = {
    "within stated term": "sentences give both ends of the term, and the year lies between",
    "within inferred term": "the year lies in the term, of which an end is inferred",
    "within known years": "the holder is known in office before and after the year, or in it",
    "seen then": "a sentence shows the holder in office in that very year",
    "last year of term": "the term ended in that year, which the holder shares with the successor",
    "first year of term": "the term began in that year",
    "years after start": "logarithm of the years from the last that is known, in a term with a start",
    "years apart": "logarithm of the years to the nearest that is known, in any other term",
    "years apart, for life": "the same again, for a role that lasts until death",
    "beyond known years": "the year lies outside those that are known",
    "before known years": "it lies before them",
    "years into inferred term": "logarithm of the years from the holder's last sign, if the end is inferred",
    "context near": "a story that names the holder is nearer to the year than any known year",
    "starts in context": "a sentence tells of the holder's start, in a story of that year",
    "started in context": "in a story of some years before",
    "starts later in context": "or in one of a later year",
    "ended in context": "a sentence tells of the term's end, in a story of an earlier year",
    "asked event undated": "the question asks who took or left office, which this term does not date",
    "still in office": "the holder is the current one, and was so when the year had come",
    "rival nearer": "another holder is known in office between the known years and the one asked for",
    "context then": "the holder is named in a story of about that year",
    "context only": "only the years of surrounding text date the holder",
    "context years apart": "logarithm of the years to the nearest of those",
    "life only": "only the holder's life dates the term",
    "undated, recent year": "nothing dates the holder, and the year is near the corpus's present",
    "asked event then": "the term began or ended in the year in which the question says that it did",
    "asked event next to it": "it began or ended a year apart",
    "asked event elsewhen": "it began or ended at another time",
    "share of period": "the share of an asked period that the known years cover",
    "event named": "the question is dated by an event, which the holder's own sentence names",
    "stated ordinal": "a sentence gives the holder the number asked for",
    "disputed ordinal": "but other sentences, or the holders before, give another",
    "ordinal beside role": "the number only stands before the role somewhere in the sentence",
    "inferred ordinal": "a neighbour's number does",
    "outermost term": "the earliest or latest term that is known, where the first or last is asked for",
    "undated holders": "for that one, the logarithm of the number of holders without years",
    "stated succession": "a sentence says that the one followed the other",
    "terms meet": "the one's term ends in the year that the other's begins, give or take one",
    "holders between": "logarithm of the number of dated holders between the two",
    "start of later known": "the later one's term has a start",
    "next in a document": "a document names the one as the next holder after the other",
    "other neighbour stated": "a sentence gives one of the two another successor or predecessor",
    "neighbour without years": "not even the context dates both",
    "years between terms": "logarithm of the years between the two",
    "undated neighbour": "only the context dates one of the two",
    "latest holder": "the holder of whom the latest is known, in a question in the present tense",
    "later holder known": "another holder took office, or was seen in it, after the last sign of this one",
    "called current": "a sentence calls the holder current",
    "said in present tense": "a sentence says that the holder is in office, or has been since some year",
    "years since last seen": "logarithm of the years from the holder's last sign to the corpus's present",
    "undated news": "a text without any year presents the holder as in office",
    "never dated": "the question is in the present tense, and nothing dates the holder",
    "over, asked present": "the term is over, and the question is in the present tense",
    "over, asked past": "the term is over, and the question is in the past tense",
}
# Years from the nearest evidence, beyond which a holder is no answer.
_NEAR, _NEAR_FOR_LIFE = 12, 40
_EARLIEST_PRESENT = 1900
_PRESENT_SHARE = 0.25  # of the frequency of the corpus's most named year
_PRESENT_MENTIONS = 3  # at least, however small the corpus
_COMPLEMENT = 7  # words after a role
_ENOUGH_TERMS = 3  # for the earliest to be a guess at the first


def restriction_of(question: Question) -> Restriction:
    if question.before or question.after:
        return "succession"
    if question.year:
        return "year"
    if question.ordinal:
        return "ordinal"
    return "current" if question.status == "current" else "none"


def present_year(kb: KnowledgeBase) -> int | None:
    """About when the corpus was written: the last year that it names often."""
    return kb.cached(_present_year)


def _present_year(kb: KnowledgeBase) -> int | None:
    counts = {
        year: kb.words.get(str(year)).frequency for year in range(_EARLIEST_PRESENT, date.today().year + 1)
    }
    often = max(max(counts.values()) * _PRESENT_SHARE, _PRESENT_MENTIONS)
    return max((year for year, count in counts.items() if count >= often), default=None)


def could_hold(term: Tenure, role: Role, year: int, kb: KnowledgeBase) -> bool:
    return in_year(Question("", year=year), term, (), role, kb) is not None


def in_year(
    question: Question, term: Tenure, rivals: Sequence[Tenure], role: Role, kb: KnowledgeBase
) -> Features | None:
    first = question.year or 0
    last = question.until or first
    allowed = [year for year in range(first, last + 1) if term.allows(year)]
    if not allowed:
        return _elected_early(question, term)
    for_life = role.is_for_life(kb.language)
    near = near_for(role, kb)
    if not (known := term.years):
        undated = _undated(term, allowed[len(allowed) // 2], near, for_life, kb)
        return undated and undated | _event(question, term) | _told_in_context(term, first)
    year = min(allowed, key=lambda each: max(known[0] - each, each - known[-1], 0))
    distance = max(known[0] - year, year - known[-1], 0)
    goes_on = term.is_current and known[0] <= year <= (year_of(term.as_of) or 0)
    if distance > near and not goes_on:
        return None
    features: Features = {"context then": any(abs(each - year) <= 1 for each in term.context_years)}
    if question.until:
        covered = min(last, known[-1]) - max(first, known[0]) + 1
        features["share of period"] = max(covered, 0) / (last - first + 1)
    else:
        features |= {
            "seen then": year in term.seen,
            "first year of term": year == term.since and not question.event,
            "last year of term": year == term.until and not question.event,
        }
    if term.since and term.until:
        features["within inferred term" if term.inferred - {"ordinal"} else "within stated term"] = 1.0
        if "until" in term.inferred and not for_life:
            features["years into inferred term"] = math.log1p(max(year - known[-2], 0))
    elif not distance:
        features["within known years"] = 1.0
    else:
        edge = known[0] if year < known[0] else known[-1]
        features |= {
            "beyond known years": 1.0,
            "before known years": year < known[0],
            "context near": min((abs(each - year) for each in term.context_years), default=distance)
            < distance,
            "years after start" if term.since else "years apart": math.log(distance),
            "years apart, for life": math.log(distance) if for_life else 0.0,
            "still in office": goes_on,
            "rival nearer": any(_is_between(rival, edge, year) for rival in rivals if rival.key != term.key),
        }
    return features | _event(question, term) | _told_in_context(term, first)


def _told_in_context(term: Tenure, year: int) -> Features:
    """*Then X took over* has its year in an earlier sentence."""
    starts, ends = (
        [claim.context_year for claim in term.claims if claim.event == event and claim.context_year]
        if not stated
        else []
        for event, stated in (("start", term.since), ("end", term.until))
    )
    return {
        "starts in context": year in starts,
        "started in context": any(0 < year - start <= _NEAR for start in starts),
        "starts later in context": bool(starts) and min(starts) > year,
        "ended in context": bool(ends) and max(ends) < year,
    }


def _is_between(rival: Tenure, edge: int, year: int) -> bool:
    return any(min(edge, year) <= each <= max(edge, year) and each != edge for each in rival.years)


def _elected_early(question: Question, term: Tenure) -> Features | None:
    """Who was elected in one year often takes office in the next."""
    is_next = question.event == "start" and term.since == (question.year or 0) + 1
    return {"asked event next to it": 1.0, "beyond known years": 1.0} if is_next else None


def _event(question: Question, term: Tenure) -> Features:
    if question.until:
        return {"asked event then": (term.since, term.until) == (question.year, question.until)}
    told = {"start": term.since, "end": term.until}.get(question.event or "")
    if not told or not question.year:
        return {"asked event undated": 1.0} if question.event else {}
    apart = abs(told - question.year)
    return {{0: "asked event then", 1: "asked event next to it"}.get(apart, "asked event elsewhen"): 1.0}


def _undated(term: Tenure, year: int, near: int, for_life: bool, kb: KnowledgeBase) -> Features | None:
    distance = min((abs(each - year) for each in term.context_years), default=near + 1)
    if distance <= near / 2:  # a context is weaker evidence than a year of the holder's own
        return {
            "context only": 1.0,
            "before known years": year < term.context_years[0],
            "context then": distance <= 1,
            "context years apart": math.log1p(distance),
        }
    if for_life and term.not_before and term.not_after:
        return {"life only": 1.0}
    present = present_year(kb)
    # The years in a news item are often those of some background.
    in_news = any(not claim.topic and not claim.past and not claim.status for claim in term.claims)
    if (
        (in_news or (term.is_present and not term.context_years))
        and not term.is_over
        and present
        and abs(present - year) <= _NEAR
    ):
        return {"undated, recent year": 1.0, "context years apart": math.log1p(abs(present - year))}
    return None


def as_ordinal(
    question: Question, term: Tenure, terms: Sequence[Tenure], language: Language
) -> Features | None:
    ordinal = question.ordinal or 0
    if term.ordinal == ordinal:
        return {"inferred ordinal" if "ordinal" in term.inferred else "stated ordinal": 1.0}
    if not question.modifiers[1:] and any(
        each.ordinal == ordinal and not each.inferred & {"ordinal"} for each in terms
    ):
        return None
    if any(claim.ordinal == ordinal for claim in term.claims):
        return {"stated ordinal": 1.0, "disputed ordinal": ordinal > 0}  # one may be the ninth and last
    if any(_has_ordinal(claim, question, language) for claim in term.claims):
        return {"stated ordinal": 1.0, "ordinal beside role": 1.0}
    dated = [each for each in terms if each.years]
    is_outermost = len(dated) >= _ENOUGH_TERMS and term in {1: dated[:1], -1: dated[-1:]}.get(ordinal, [])
    if not is_outermost or (ordinal > 0 and term.ordinal):
        return None
    return {"outermost term": 1.0, "undated holders": math.log1p(len(terms) - len(dated))}


def _has_ordinal(claim: Claim, question: Question, language: Language) -> bool:
    """Whether the sentence has *first king*, or the asked *first female mayor*; not *first king to*."""
    said, noun = words(claim.sentence), words(claim.noun)
    if not noun or said.count(noun[-1]) != 1:
        return False
    end = said.index(noun[-1]) + 1
    modifiers = set(words(" ".join(question.modifiers))) - language.ordinals.keys()
    before = next((word for word in reversed(said[: max(end - len(noun), 0)]) if word not in modifiers), "")
    restrictors = language.relatives | {language.purpose}
    is_counted = language.ordinals.get(before) == question.ordinal
    return is_counted and restrictors.isdisjoint(said[end : end + _COMPLEMENT])


def in_succession(earlier: Tenure, later: Tenure, terms: Sequence[Tenure], near: int) -> Features | None:
    if earlier.key == later.key or later.successor is earlier:
        return None
    if earlier.successor is later:
        return {"stated succession": 1.0}
    features: Features = {
        "next in a document": _is_named_next(earlier, later, terms),
        "other neighbour stated": bool(earlier.successor or later.predecessor),
    }
    # An end that was inferred from this very start says nothing more.
    stated = [year for year in earlier.years if year != earlier.until or "until" not in earlier.inferred]
    if not stated or not later.years:
        before, after = stated or earlier.context_years, later.years or later.context_years
        if before and after and 0 <= (gap := after[0] - before[0]) <= near:
            return features | {"undated neighbour": 1.0, "years between terms": math.log1p(gap)}
        return features | {"neighbour without years": 1.0} if features["next in a document"] else None
    gap = later.years[0] - stated[-1]
    if later.years[0] < stated[0] or later.years[-1] < stated[-1] or gap > near:
        return None
    between = terms[terms.index(earlier) + 1 : terms.index(later)]
    return features | {
        "terms meet": later.since is not None and stated[-1] == earlier.until and abs(gap) <= 1,
        "holders between": math.log1p(len([term for term in between if term.years])),
        "years between terms": math.log1p(abs(gap)),
        "start of later known": later.since is not None,
    }


def _is_named_next(earlier: Tenure, later: Tenure, terms: Sequence[Tenure]) -> bool:
    """A history tells of its holders in their order."""
    for doc in {claim.doc for claim in earlier.claims} & {claim.doc for claim in later.claims}:
        named = sorted(
            (claim.sentence_id, claim.sentence.find(claim.mention or claim.name), term.key)
            for term in terms
            for claim in term.claims
            if claim.doc == doc
        )
        if (earlier.key, later.key) in pairwise(person for _, _, person in named):
            return True
    return False


def near_for(role: Role, kb: KnowledgeBase) -> int:
    return _NEAR_FOR_LIFE if role.is_for_life(kb.language) else _NEAR


def at_present(
    question: Question, term: Tenure, rivals: Sequence[Tenure], role: Role, kb: KnowledgeBase
) -> Features | None:
    """For a question without a year."""
    if question.status == "former":
        return None if term.is_current and term.as_of else {"over, asked past": term.is_over}
    if question.past and question.status != "current":
        return {"over, asked past": term.is_over}
    if question.status == "current" and term.is_over:
        return None
    if not role.is_sole(kb.language) and question.status != "current":
        return {"over, asked present": term.is_over}  # a founder stays one, however old the news
    if any(_supersedes(rival, term) for rival in rivals):
        return None
    features: Features = {
        "over, asked present": term.is_over,
        "latest holder": term.is_current and bool(rivals),
        "called current": any(claim.status == "current" for claim in term.claims),
        "said in present tense": term.is_present,
        "later holder known": any(_is_later(rival, term) for rival in rivals),
    }
    last_seen, present = recency(term)[0], present_year(kb)
    if not last_seen and term.is_present:
        return features | {"undated news": 1.0}
    last_seen = last_seen or max(term.context_years, default=0)
    if not last_seen or not present:
        return features | {"never dated": not last_seen}
    return features | {"years since last seen": math.log1p(max(present - last_seen, 0))}


def _is_later(rival: Tenure, term: Tenure) -> bool:
    own = term.years or term.context_years
    return rival.key != term.key and bool(own and rival.years) and rival.years[0] >= own[-1]


def _supersedes(rival: Tenure, term: Tenure) -> bool:
    """The latest document wins over the most frequent."""
    is_dated = any(claim.date and claim.date == rival.as_of for claim in rival.claims)
    is_earlier = bool(term.years) and recency(term) < recency(rival)
    return rival.is_current and is_dated and rival.key != term.key and is_earlier
