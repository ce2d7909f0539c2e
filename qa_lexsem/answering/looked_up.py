"""Reranking by a look-up: a candidate gains if the tables have it in the role that is asked about."""

import math
from collections.abc import Sequence

from qa_lexsem.answering.candidate_names import Span, spans_of
from qa_lexsem.model import Answer, Candidate, Support
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.reranking import weights_for
from qa_lexsem.store import KnowledgeBase

MODEL = Model(
    "holders",
    {
        "holder": "the root of the chance that the tables give it",
        "likeliest holder": "the tables' chance, if it is their first answer",
    },
    positive=["holder", "likeliest holder"],
)


def supports(holders: Sequence[Answer], candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Support]:
    """`holders` are the looked-up answers, best first, the doubtful ones too."""
    fitted = weights_for(MODEL, candidates, kb.weights)
    return [
        Support(
            fitted.score(_features(same, holders)),
            (f"the tables have {same.text} in this role",),
            same.evidence,
        )
        if same
        else Support()
        for same in _matches(holders, candidates, kb)
    ]


def features(holders: Sequence[Answer], candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    return [_features(same, holders) if same else {} for same in _matches(holders, candidates, kb)]


def _features(same: Answer, holders: Sequence[Answer]) -> Features:
    return {"holder": math.sqrt(same.score), "likeliest holder": same.score if same is holders[0] else 0.0}


def _matches(
    holders: Sequence[Answer], candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Answer | None]:
    keys = [(kb.language.name_key(holder.text), holder) for holder in holders]
    return [
        next((holder for key, holder in keys if is_name_of(span, key, kb)), None)
        for span in spans_of(candidates, kb)
    ]


def is_name_of(span: Span, key: str, kb: KnowledgeBase) -> bool:
    """Whether a span is a name, its surname or another spelling of it."""
    if span.key == key or (span.names and key.endswith(f" {span.key}")):
        return True
    return bool(span.is_entity and span.entity and kb.language.name_key(span.entity.name) == key)
