"""Definitions as section 6 of the paper makes them: the most frequent class, with its adjacent modifiers."""

from collections import Counter

from qa_lexsem.answering.corrected import given_definitions
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Evidence, Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.linking import Match
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_PATTERN


@hookimpl(trylast=True)
def lexsem_define(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if question.type != "definition" or kb.method != "paper":
        return None
    matches = linking.find(question.focus or "", kb)
    given = given_definitions(question.focus or "", matches, kb)
    answers = (given.get(match.entity.key) or _define(match, kb) for match in matches)
    answer = given.get(None) or next(filter(None, answers), None)
    return [answer] if answer else []


def _define(match: Match, kb: KnowledgeBase) -> Answer | None:
    """Its score is the class's relative frequency, not a probability."""
    entity = match.entity
    claims = kb.claims.about(entity.key, doubtful=True)  # the paper screens none
    appositions = [claim for claim in claims if claim.pattern == PAPER_PATTERN]
    if not appositions:
        return None
    nouns = Counter[str]()
    for claim in appositions:
        nouns[claim.noun] += claim.frequency
    ((noun, count),) = nouns.most_common(1)

    # A phrase lacks what the name cuts off from the noun: the museum Hermitage *in St Petersburg*.
    phrases, sources = Counter[str](), dict[str, Evidence]()
    for claim in appositions:
        if claim.noun == noun:
            phrases[claim.phrase] += claim.frequency
            sources.setdefault(claim.phrase, claim.evidence)
    phrase = max(phrases, key=lambda phrase: (phrase.lower() != noun, phrases[phrase]))

    reasons = [] if match.how == "exact" else [f"read as {entity.name}"]
    reasons.append(f"“{noun}” stands beside {entity.name} in {count} of {nouns.total()} appositions")
    return Answer(phrase, count / nouns.total(), (sources[phrase],), tuple(reasons))
