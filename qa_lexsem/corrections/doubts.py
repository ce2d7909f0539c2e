"""A fact or a merge to check."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from qa_lexsem.model import Evidence
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.corrections import Correction

type Kind = Literal["class", "merge"]

EVIDENCE = 3  # sentences for each side


@dataclass(frozen=True, slots=True)
class Doubt:
    kind: Kind
    accept: Correction
    """What to save if it is right."""
    reject: Correction
    chance: float | None
    """That a class or role is right. A merge is made by rule, and has none."""
    mentions: int
    """Those that the decision bears on."""
    evidence: tuple[Evidence, ...]
    other_evidence: tuple[Evidence, ...] = ()
    """For the second name of a merge."""
    merged: bool = False
    """Whether the two names of a merge are one entity now."""


def evidence_of(claims: Iterable[Claim]) -> tuple[Evidence, ...]:
    likeliest = sorted(claims, key=lambda claim: -claim.chance)
    return tuple({claim.sentence: claim.evidence for claim in likeliest}.values())[:EVIDENCE]
