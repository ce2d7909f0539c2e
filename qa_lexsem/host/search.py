"""Sentence search, for callers that read the sentences themselves."""

from qa_lexsem.model import Evidence
from qa_lexsem.questions.analysis import lexsem_analyse
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.store import KnowledgeBase


def sentences(query: str, kb: KnowledgeBase, count: int = 10) -> list[tuple[Evidence, float]]:
    """The sentences that match a question or some keywords, best first, each with its retrieval score."""
    from qa_lexsem.host.retrieval import retrieve  # numpy is slow to import, and look-ups do without it

    hits = retrieve(keywords_of(lexsem_analyse(query, kb), kb), kb, count)
    return [(hit.sentence.evidence, hit.score) for hit in hits]
