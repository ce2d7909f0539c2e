"""The hooks. Installed plugins are asked before the built-in ones."""

from collections.abc import Sequence

import pluggy

from qa_lexsem.model import Answer, Candidate, Question, Support
from qa_lexsem.store import KnowledgeBase

PROJECT = "qa_lexsem"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec(firstresult=True)
def lexsem_analyse(text: str, kb: KnowledgeBase) -> Question | None:
    """Say what a question asks for."""


@hookspec(firstresult=True)
def lexsem_candidates(question: Question, kb: KnowledgeBase) -> list[Candidate] | None:
    """Find possible answers. The built-in host is one implementation."""


@hookspec
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> Sequence[Support | float] | None:
    """Give evidence in log-odds for each candidate, in their order. That of all plugins is added up."""


@hookspec(firstresult=True)
def lexsem_define(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    """Answer a definition question. None passes it on; an empty list is NIL."""


@hookspec(firstresult=True)
def lexsem_members(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    """Say whether a name is in a class, or list a class. None passes it on; an empty list is NIL."""


@hookspec(firstresult=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    """Say who holds a role. None passes the question on; an empty list is NIL."""
