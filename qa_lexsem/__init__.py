"""Lexico-semantic knowledge for question answering."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qa_lexsem import hookspecs
    from qa_lexsem.building import build
    from qa_lexsem.errors import LexsemError
    from qa_lexsem.hookspecs import hookimpl
    from qa_lexsem.lexsem import Lexsem, rank
    from qa_lexsem.lexsem import Lexsem as load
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
    from qa_lexsem.store.corrections import Correction

__all__ = [
    "Answer", "Candidate", "Correction", "Entity", "Evidence", "KnowledgeBase", "Label", "Lexsem",
    "LexsemError", "Neighbour", "Question", "Result", "Support", "Term", "add_hooks", "add_plugins", "build",
    "hookimpl", "hookspecs", "load", "rank",
]  # fmt: skip
_OUTSIDE_THE_MODEL = {
    "Correction": "store.corrections", "KnowledgeBase": "store", "Lexsem": "lexsem", "LexsemError": "errors",
    "add_hooks": "plugins", "add_plugins": "plugins", "build": "building", "hookimpl": "hookspecs",
    "load": "lexsem", "rank": "lexsem",
}  # fmt: skip


def __getattr__(name: str) -> Any:
    """Each name is imported on first use: a worker needs few of them, and asking needs no Polars."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "hookspecs":
        return import_module(f"{__name__}.{name}")
    module = import_module(f"{__name__}.{_OUTSIDE_THE_MODEL.get(name, 'model')}")
    value = globals()[name] = getattr(module, "Lexsem" if name == "load" else name)
    return value


def __dir__() -> list[str]:
    return __all__
