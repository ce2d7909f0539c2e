"""A term of office in plain words."""

from qa_lexsem.model import Question
from qa_lexsem.pooling.offices.posts import chances_by_document
from qa_lexsem.pooling.offices.terms import Tenure
from qa_lexsem.scoring.features import Features


def year_name(year: int) -> str:
    return str(year) if year > 0 else f"{-year} BC"


def of_term(term: Tenure) -> str:
    """*In office from 1981 until 1995 (inferred)*, *in office as of 2026-02-01*."""
    parts = [
        f"{word} {year_name(year)}{' (inferred)' if end in term.inferred else ''}"
        for word, end, year in (("from", "since", term.since), ("until", "until", term.until))
        if year
    ]
    if term.is_current and term.as_of:
        is_dated = any(claim.date == term.as_of for claim in term.claims)
        parts.append(f"as of {term.as_of}" if is_dated else f"as of {term.as_of} or later")
    elif term.seen and not (term.since and term.until):
        first, last = year_name(term.seen[0]), year_name(term.seen[-1])
        parts.append(f"at least in {first}" if first == last else f"at least in {first} and in {last}")
    if not parts:
        return "no longer in office" if term.is_over else "the corpus does not date this term"
    return f"in office {', '.join(parts)}"


def of_evidence(term: Tenure, title: str) -> str:
    documents = len(chances_by_document(term.claims))
    subject = "1 document calls" if documents == 1 else f"{documents} documents call"
    return f"{subject} {term.person} {title}"


def of_answer(
    question: Question, person: str, term: Tenure, title: str, features: Features
) -> tuple[str, ...]:
    """Why a person answers a question: first the time that was asked about, then the role."""
    neighbour = question.after or question.before
    direction = "after" if question.after else "before"
    if "stated succession" in features:
        told = [f"the corpus puts {person} directly {direction} {neighbour}"]
    elif neighbour:
        told = [f"the nearest known holder {direction} {neighbour}"]
    elif "stated ordinal" in features:
        told = [
            f"a sentence calls {person} the last"
            if question.ordinal == -1
            else f"a sentence makes {person} number {question.ordinal}"
        ]
    elif "inferred ordinal" in features:
        told = [f"number {question.ordinal}, counted from the holder before or after"]
    elif "outermost term" in features:
        told = [f"the {'earliest' if question.ordinal == 1 else 'latest'} holder that the corpus dates"]
    elif "context only" in features:
        told = [f"named in a passage about {year_name(_nearest(term.context_years, question.year or 0))}"]
    else:
        told = []
    if "converse" in features:
        return (*told, f"{term.person} is called {title}")
    return (
        *told,
        *([of_term(term)] if _is_dated(term, question, features) else []),
        of_evidence(term, title),
    )


def _is_dated(term: Tenure, question: Question, features: Features) -> bool:
    """Whether there is something to say about time. A founder is not in office as of any date."""
    is_present = term.as_of and (question.status == "current" or features.get("latest holder"))
    return bool(term.since or term.until or question.year or is_present)


def _nearest(years: list[int], year: int) -> int:
    return min(years, key=lambda each: abs(each - year))
