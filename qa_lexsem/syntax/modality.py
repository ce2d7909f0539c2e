"""Whether a sentence asserts a predicate, or denies, asks, supposes or hopes for it."""

from collections.abc import Collection, Sequence
from typing import Protocol

from qa_lexsem.languages import Language

SUBJECTS = ("nsubj", "nsubj:pass")
_VERBS = ("VERB", "AUX")
_EMBEDDED = ("xcomp", "acl", "dep", "obl", "nmod")


class Parse(Protocol):
    """What this module needs of `Tokens`. Answering has it of a stored tree, without Polars."""

    @property
    def form(self) -> Sequence[str]: ...
    @property
    def lower(self) -> Sequence[str]: ...
    @property
    def lemma(self) -> Sequence[str]: ...
    @property
    def tag(self) -> Sequence[str]: ...
    @property
    def relation(self) -> Sequence[str]: ...
    @property
    def head(self) -> Sequence[int]: ...
    def children(self, token: int) -> list[int]: ...
    def child(self, token: int, relations: Collection[str]) -> int: ...
    def start_of(self, token: int) -> int: ...
    def end_of(self, token: int) -> int: ...


def is_asserted(predicate: int, t: Parse, language: Language) -> bool:
    """Not so in *is not mayor*, *may be mayor*, *if she is mayor*, *failed to become mayor*."""
    if t.form[t.end_of(predicate) - 1] == "?" or _is_in_opening_condition(predicate, t, language):
        return False
    while not _is_cancelled(predicate, t, language):
        governor, relation = t.head[predicate], t.relation[predicate]
        has_subject = t.child(predicate, SUBJECTS)
        if relation == "conj" and not has_subject and not t.child(predicate, ("aux", "cop", "advmod")):
            # "He was no king but a duke": the second half stands alone.
            if t.lower[t.child(predicate, ("cc",))] not in ("", language.conjunction, language.alternative):
                return True
        elif relation not in _EMBEDDED:
            return True
        elif t.lemma[governor] in language.non_factive and _is_complement(predicate, t, language):
            return False
        elif has_subject or relation in ("acl", "nmod"):
            return True
        predicate = governor
    return False


def _is_in_opening_condition(predicate: int, t: Parse, language: Language) -> bool:
    """By word order, since a parser often hangs *if* on the wrong word."""
    start = t.start_of(predicate)
    if t.lower[start] not in language.conditions or "," in t.form[start:predicate]:
        return False
    first = next((i for i in range(start, predicate) if t.relation[i] in SUBJECTS or t.tag[i] in _VERBS), 0)
    return t.relation[first] in SUBJECTS


def _is_complement(predicate: int, t: Parse, language: Language) -> bool:
    """In *as mayor, she tried again* the role is outside what was tried."""
    return predicate > t.head[predicate] or t.lower[t.child(predicate, ("mark",))] == language.purpose


def _is_cancelled(predicate: int, t: Parse, language: Language) -> bool:
    for child in t.children(predicate):
        word = t.lower[child]
        if word in language.negation and t.lower[child + 1] not in language.not_negation:
            return True
        if word in language.modals and t.tag[child] not in ("NOUN", "PROPN"):
            return True
        # A Dutch "als" gives a role too, but then no subject follows.
        if word in language.conditions and t.relation[child] == "mark" and t.child(predicate, SUBJECTS):
            return True
    return False
