"""The built-in host: it retrieves sentences, reads them, and offers the answers that they bear out.

Its modules need numpy, which is slow to import, so they are loaded when the host is first asked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Candidate, Question
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.store import KnowledgeBase


class Document(NamedTuple):
    """A text that someone else's retriever found."""

    text: str
    id: str | None = None
    title: str | None = None


@hookimpl(trylast=True)
def lexsem_candidates(question: Question, kb: KnowledgeBase) -> list[Candidate]:
    from qa_lexsem.host import answers, retrieval

    keywords = keywords_of(question, kb)
    return answers.from_hits(retrieval.retrieve(keywords, kb, answers.wanted(question)), keywords, kb)


def in_documents(question: Question, documents: Sequence[Document], kb: KnowledgeBase) -> list[Candidate]:
    """The candidates in some documents, which need not be in the corpus."""
    from qa_lexsem.host import answers, given

    keywords = keywords_of(question, kb)
    return answers.from_hits(given.hits(documents, keywords, kb)[: answers.wanted(question)], keywords, kb)
