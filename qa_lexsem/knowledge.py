"""The look-ups that need no plugin, on whichever knowledge base is now at a path."""

import gc
import os
import time
from pathlib import Path
from typing import Self

from qa_lexsem import checks, tables
from qa_lexsem.answering import offices
from qa_lexsem.corrections import giving, queue
from qa_lexsem.corrections.doubts import Doubt, Kind
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Answer, Entity, Evidence, Label, Method, Neighbour, Term
from qa_lexsem.questions import linking
from qa_lexsem.scoring.weights import Weights
from qa_lexsem.store import KnowledgeBase, decisions
from qa_lexsem.store.corrections import Action, Correction
from qa_lexsem.thesaurus.lookup import entry_of

_COPY_PAUSE = 1.0  # seconds; a broken file that grew this recently is still being copied


class Knowledge:
    def __init__(
        self,
        path: str | os.PathLike[str],
        method: Method | None = None,
        weights: Weights | str | os.PathLike[str] | None = None,
    ) -> None:
        if method not in (None, "default", "paper"):
            raise LexsemError(f"There is no method '{method}'. Choose default or paper.")
        self._kb = KnowledgeBase(path, method, weights)
        self._path, self._method = Path(path).absolute(), method
        self._process = os.getpid()

    @property
    def kb(self) -> KnowledgeBase:
        """The knowledge base, opened anew after a rebuild, a copy or a fork."""
        if self._kb.is_superseded() or (self._process != os.getpid() and self._path.exists()):
            self._kb, self._process = self._reopened(), os.getpid()
            # Another thread may still be answering from the old file, so it closes with its last reference.
            gc.collect()
        return self._kb

    def _reopened(self) -> KnowledgeBase:
        while True:
            try:
                return KnowledgeBase(self._path, self._method, self._kb.weights)
            except LexsemError:
                if not self._path.exists() or abs(time.time() - self._path.stat().st_mtime) > _COPY_PAUSE:
                    raise
                time.sleep(_COPY_PAUSE / 20)

    def close(self) -> None:
        """Let go of the file. Any later call is an error."""
        self._kb.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def entities(self, name: str) -> list[Entity]:
        """The things that a name may stand for, the most prominent first."""
        return [match.entity for match in linking.find(_checked(name), self.kb)]

    def labels(self, name: str | Entity) -> list[Label]:
        """The classes of a name, most frequent first."""
        return tables.labels(_checked(name), self.kb)

    def passage(self, sentence_id: int, reach: int = 2) -> list[Evidence]:
        """The sentence of an `Evidence`, with up to `reach` others of its document on each side."""
        return [sentence.evidence for sentence in self.kb.passages.around(sentence_id, reach)]

    def members(self, noun: str) -> list[Label]:
        """The names in a class, most frequent first."""
        return tables.members(checks.text(noun, "noun"), self.kb)

    def holders(self, role: str, organisation: str, year: int | None = None) -> list[Answer]:
        """Everyone in an office's timeline, the latest first; with a year, those who may have held it."""
        return offices.holders(*_office(role, organisation), checks.year(year), self.kb)

    def timeline(self, role: str, organisation: str = "") -> list[Term]:
        """The terms of an office in order of time. Those that nothing dates come last."""
        return offices.timeline(*_office(role, organisation), self.kb)

    def roles(self, name: str | Entity) -> list[Term]:
        """A person's terms in every office, the best attested first."""
        return offices.roles(_checked(name), self.kb)

    def neighbours(self, word: str, k: int = 100) -> list[Neighbour]:
        """The words most like a noun or name."""
        kb = self.kb
        return kb.thesaurus.neighbours(entry_of(checks.text(word, "word"), kb) or "", max(k, 0))

    def correct(
        self, name: str, action: Action, value: str, *, organisation: str = "", namesake: str = ""
    ) -> str:
        """Save a correction, which takes effect at once. Returns the step, for `undo`."""
        return giving.give(Correction(name, action, value, organisation, namesake), self.kb)

    def corrections(self) -> list[Correction]:
        """Those in force, oldest first."""
        return list(self.kb.corrections.current())

    def withdraw(self, correction: Correction) -> str:
        """Take a correction back. Returns the step, for `undo`."""
        return giving.withdraw(correction, self.kb)

    def undo(self, step: str) -> None:
        """Restore what stood before a step, unless someone has decided the same thing since."""
        decisions.undo(self.kb.path, step)

    def doubts(self, kind: Kind = "class", top: int = 100) -> list[Doubt]:
        """The doubtful facts (`class`) or merges (`merge`) on which most answers depend."""
        return queue.doubts(self.kb, kind, top)


def _checked(name: str | Entity) -> str | Entity:
    return name if isinstance(name, Entity) else checks.text(name, "name")


def _office(role: str, organisation: str) -> tuple[str, str]:
    return checks.text(role, "role"), checks.text(organisation, "organisation")
