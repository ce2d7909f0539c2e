"""The look-ups that need no plugin, on whichever knowledge base is now at a path."""

import os
from pathlib import Path

from qa_lexsem import tables
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Label, Method, Neighbour
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.thesaurus.lookup import entry_of


class Knowledge:
    def __init__(self, path: str | os.PathLike[str], method: Method | None = None) -> None:
        if method not in (None, "default", "paper"):
            raise LexsemError(f"There is no method '{method}'. Choose default or paper.")
        self._kb = KnowledgeBase(path, method)
        self._path, self._method = Path(path).absolute(), method
        self._identity = self._identify()

    @property
    def kb(self) -> KnowledgeBase:
        """The knowledge base, opened anew after a rebuild or a fork."""
        if (identity := self._identify()) not in (self._identity, None):
            self._kb = KnowledgeBase(self._path, self._method)
            self._identity = identity
        return self._kb

    def _identify(self) -> tuple[int, int] | None:
        try:
            return os.getpid(), self._path.stat().st_ino
        except OSError:
            return None  # the open file still answers

    def labels(self, name: str) -> list[Label]:
        """The classes of a name, most frequent first."""
        return tables.labels(name, self.kb)

    def members(self, noun: str) -> list[Label]:
        """The names in a class, most frequent first."""
        return tables.members(noun, self.kb)

    def neighbours(self, word: str, k: int = 100) -> list[Neighbour]:
        """The words most like a noun or name."""
        kb = self.kb
        return kb.thesaurus.neighbours(entry_of(word, kb) or "", max(k, 0))
