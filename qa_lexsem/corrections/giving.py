"""Giving and withdrawing one correction, for the Python interface."""

import warnings

from qa_lexsem.corrections.names import warning
from qa_lexsem.errors import LexsemError
from qa_lexsem.store import KnowledgeBase, corrections
from qa_lexsem.store.corrections import Correction


def give(correction: Correction, kb: KnowledgeBase) -> str:
    step = corrections.write(kb.path, [correction])
    if cause := warning(correction, kb):
        warnings.warn(f"Saved, but without effect here: “{correction}”, since {cause}", stacklevel=3)
    return step


def withdraw(correction: Correction, kb: KnowledgeBase) -> str:
    if not isinstance(correction, Correction):
        raise LexsemError(f"{correction!r} is not a Correction. `corrections()` lists them.")
    present = kb.corrections.current().by_subject.get(correction.subject)
    if not correction.agrees_with(present):
        raise LexsemError(f"“{correction}” is not in force, so it cannot be withdrawn.")
    return corrections.write(kb.path, withdrawn=[correction], expected={correction.subject: present})
