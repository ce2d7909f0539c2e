"""The plugin `corrections`: what a person has denied is no answer, whoever finds it.

The knowledge base hides a rejected claim, but a host can read the same thing in the sentence.
"""

from collections.abc import Generator, Sequence

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Candidate, Question, Support
from qa_lexsem.pooling.offices import posts
from qa_lexsem.questions import linking
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.corrections import Correction
from qa_lexsem.text import fold, key

CERTAINLY_NOT = -50.0  # log-odds that no other evidence outweighs

type Found = list[Answer] | None


@hookimpl
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if not kb.cached(posts.denials):
        return None
    found = [_denial(candidate.text, question, kb) for candidate in candidates]
    if not any(found):
        return None
    return [
        Support(CERTAINLY_NOT, (f"you gave the correction “{denial}”",), conflict=True)
        if denial
        else Support()
        for denial in found
    ]


@hookimpl(wrapper=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> Generator[None, Found, Found]:
    """A holder can also be inferred, from what a sentence says of a successor."""
    answers = yield
    if not isinstance(answers, list) or not kb.cached(posts.denials):
        return answers
    return [answer for answer in answers if not _denial(answer.text, question, kb)]


def _denial(answer: str, question: Question, kb: KnowledgeBase) -> Correction | None:
    focus, denials = question.focus or "", kb.cached(posts.denials)
    if question.type == "definition":
        of_subject = denials.get(kb.cached(_key_of, focus), ())
        said = (each for each in of_subject if f" {key(each.value)} " in f" {key(answer)} ")
        return next((each for each in said if not each.organisation), None)
    entity = kb.cached(_key_of, answer)
    if entity not in denials:
        return None
    organisation = kb.cached(_key_of, question.organisation or "")
    nouns = {focus, kb.words.get(fold(focus)).head}
    if organisation and not _roles(entity, organisation, kb):  # *who leads* names no one role
        nouns |= _roles(entity, organisation, kb.uncorrected)
    for denial in denials[entity]:
        is_there = not denial.organisation or kb.cached(_key_of, denial.organisation) == organisation
        if is_there and denial.value in nouns:
            return denial
    return None


def _key_of(name: str, kb: KnowledgeBase) -> str:
    """Of the usual bearer of a name; empty if there is none."""
    matches = linking.find(name, kb) if name else []
    return matches[0].entity.key if matches else ""


def _roles(person: str, organisation: str, kb: KnowledgeBase) -> set[str]:
    claims = kb.claims.about(person, doubtful=True)
    return {claim.noun for claim in claims if claim.organisation_key == organisation}
