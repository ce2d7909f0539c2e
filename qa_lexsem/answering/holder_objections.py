"""Why a host's candidate cannot be the holder that a question asks for."""

import re

from qa_lexsem.answering import term_reasons
from qa_lexsem.answering.asked_office import AskedOffice
from qa_lexsem.answering.holder_options import is_abroad, is_other_office
from qa_lexsem.model import Entity
from qa_lexsem.pooling.offices.terms import Tenure

_YEAR = re.compile(r"\b\d{3,4}\b")


def objection_to(entity: Entity | None, context: str, asked: AskedOffice) -> str | None:
    """It is known in this office at another time or in another office, or nothing ties it to the year."""
    terms = [term for office in asked.offices for term in office.terms]
    own = [term for term in terms if entity and term.key == entity.key]
    if own and (objection := _in_time(own, terms, asked)):
        return objection
    is_dated_by_terms = any(asked.dated(term, terms, asked.role) is not None for term in own)
    if terms and not is_dated_by_terms and not _has_year(context, asked):
        return f"nothing places it in this office in {term_reasons.year_name(asked.question.year or 0)}"
    return _in_place(entity, context, asked) if entity and entity.kind == "person" and not own else None


def _has_year(context: str, asked: AskedOffice) -> bool:
    """The year of an event is our own estimate, so a context need not have it."""
    first = asked.question.year
    if not first or str(abs(first)) not in asked.words:
        return True
    years = [int(year) for year in _YEAR.findall(context)]
    return bool(years) and min(years) <= abs(asked.question.until or first) and abs(first) <= max(years)


def _in_time(own: list[Tenure], terms: list[Tenure], asked: AskedOffice) -> str | None:
    question, told = asked.question, term_reasons.of_term(own[0])
    if asked.neighbour:
        years = [year for term in own for year in term.years]
        other = [year for term in terms if term.key in asked.neighbours for year in term.years]
        if years and other and question.after and max(years) <= min(other):
            return f"{told}, so not after {asked.neighbour}"
        if years and other and question.before and min(years) >= max(other):
            return f"{told}, so not before {asked.neighbour}"
    elif question.year and not question.until and not any(term.allows(question.year) for term in own):
        return f"{told}, so not in {term_reasons.year_name(question.year)}"
    elif question.ordinal and not asked.says_more:
        is_counted = any(asked.dated(term, terms, asked.role) for term in own)
        return None if is_counted else "no sentence gives it that number among the holders"
    return None


def _in_place(entity: Entity, context: str, asked: AskedOffice) -> str | None:
    wording = asked.agreement
    for claim in asked.kb.claims.with_role(wording.related, [entity.key]):
        if not claim.sure or claim.sentence not in context:
            continue
        if claim.organisation:
            lacks_name = wording.names.isdisjoint(wording.keywords.found_in(claim.sentence))
            if is_other_office(claim, asked) or (lacks_name and not wording.in_wording(claim)):
                return f"its context is about the {claim.noun} of {claim.organisation}"
        elif asked.question.organisation and is_abroad(claim, asked):
            return f"it is known as the {claim.noun} of another country"
    return None
