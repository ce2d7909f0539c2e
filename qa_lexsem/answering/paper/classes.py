"""Which-questions as the QA paper answers them: whatever stands in apposition to the noun goes first."""

from collections.abc import Sequence

from qa_lexsem.answering.candidate_names import spans_of
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Candidate, Entity, Question, Support
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_PATTERN

_DECISIVE = 1000.0  # more than any gap between a host's scores


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method != "paper" or question.type != "which" or not question.focus:
        return None
    return [
        _support(span.entity, question.focus, kb) if span.entity and len(span.names) < 2 else Support()
        for span in spans_of(candidates, kb, every=True)
    ]


def _support(entity: Entity, noun: str, kb: KnowledgeBase) -> Support:
    for claim in kb.claims.labelling(entity.key, noun):
        if claim.pattern == PAPER_PATTERN:
            return Support(_DECISIVE, (f"{claim.name} is labelled {noun}",), (claim.evidence,))
    return Support()
