"""Lexico-semantic knowledge for question answering."""

from typing import TYPE_CHECKING, Any

from qa_lexsem import hookspecs
from qa_lexsem.errors import LexsemError
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.lexsem import Lexsem, rank
from qa_lexsem.model import (
    Answer,
    Candidate,
    Entity,
    Evidence,
    Label,
    Neighbour,
    Question,
    Result,
    Support,
    Term,
)
from qa_lexsem.plugins import add_hooks, add_plugins
from qa_lexsem.store import KnowledgeBase

if TYPE_CHECKING:
    from qa_lexsem.building import build

load = Lexsem

__all__ = [
    "Answer", "Candidate", "Entity", "Evidence", "KnowledgeBase", "Label", "Lexsem", "LexsemError",
    "Neighbour", "Question", "Result", "Support", "Term", "add_hooks", "add_plugins", "build", "hookimpl",
    "hookspecs", "load", "rank",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name == "build":  # on demand, since building needs Polars and Numba and asking does not
        from qa_lexsem.building import build

        return build
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
