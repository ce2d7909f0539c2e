"""Function questions as the paper answers them: by appositions with the very role, most frequent first."""

from collections import defaultdict

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Question
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_LINK, PAPER_PATTERN, Claim
from qa_lexsem.text import key, words


@hookimpl(trylast=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    role, organisation = question.focus, question.organisation
    if kb.method != "paper" or not role or not organisation or not key(organisation):
        return None
    nouns = kb.roles.current()
    if nouns.verdicts.get(role) is False:
        return []
    by_person: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in _claims_at(role, organisation, kb) if nouns.admits(role) else ():
        is_literal = (claim.pattern, claim.link, claim.noun) == (PAPER_PATTERN, PAPER_LINK, role)
        if is_literal and claim.sure and claim.person:
            by_person[claim.name].append(claim)
    counts = {name: sum(claim.frequency for claim in claims) for name, claims in by_person.items()}
    answers = [
        Answer(
            name,
            count / sum(counts.values()),
            (by_person[name][0].evidence,),
            (f"called {by_person[name][0].phrase} in {count} of {sum(counts.values())} appositions",),
        )
        for name, count in counts.items()
    ]
    return sorted(answers, key=lambda answer: -answer.score) or None


def _claims_at(role: str, organisation: str, kb: KnowledgeBase) -> list[Claim]:
    """The paper compares spellings, and knows no entities but those that a correction makes."""
    entity = kb.entities.one(kb.language.name_key(organisation))
    if entity and kb.entities.is_corrected(entity.key):
        return kb.claims.at(entity.key, [role])
    found = kb.claims.holders([role], [[word] for word in words(organisation)], -1)
    return [claim for claim in found if f" {claim.organisation_spelling} " in f" {key(organisation)} "]
