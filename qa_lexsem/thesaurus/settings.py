"""The choices that make a thesaurus. Light to import, for the command line and the store."""

import json
from dataclasses import dataclass
from typing import Literal

from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Method

Weight = Literal["identity", "mi", "t-test"]
Measure = Literal["dice", "cosine"]

NEIGHBOURS = 100
PAPER_RELATIONS = ("subject", "object", "adjective", "coordination", "apposition", "prepositional")
RELATIONS = (*PAPER_RELATIONS, "predicative", "modifier", "compound", "grammar")
# A relation that runs both ways has a kind of context for each: in *premier Kok*, Kok has the context
# ⟨apposition, premier⟩ and premier has ⟨apposition-head, Kok⟩.
CONTEXT_KINDS = (
    *RELATIONS,
    "apposition-head",
    "predicative-head",
    "predicative-verb",
    "modifier-head",
    "compound-head",
)


def relation_of(kind: str) -> str:
    return kind.partition("-")[0]


@dataclass(frozen=True)
class Settings:
    """By default, the paper's best: Dice† and MI on its six relations."""

    weight: Weight = "mi"
    measure: Measure = "dice"
    relations: tuple[str, ...] = PAPER_RELATIONS
    cutoff: int = 10
    refined: bool = False
    """Whether to smooth the weights and rerank the neighbours, which the paper does not."""

    def __post_init__(self) -> None:
        if unknown := [relation for relation in self.relations if relation not in RELATIONS]:
            raise LexsemError(f"'{unknown[0]}' is no relation. Choose from {', '.join(RELATIONS)}.")
        if not self.relations:
            raise LexsemError(f"Give one or more of the relations {', '.join(RELATIONS)}.")

    @classmethod
    def of(cls, method: Method) -> Settings:
        return cls() if method == "paper" else cls(measure="cosine", relations=RELATIONS, refined=True)

    @classmethod
    def from_json(cls, text: str) -> Settings:
        stored = json.loads(text)
        return cls(**stored | {"relations": tuple(stored["relations"])})

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in CONTEXT_KINDS if relation_of(kind) in self.relations]

    def __str__(self) -> str:
        name = f"{self.measure} + {self.weight}{', refined' if self.refined else ''}"
        return f"{name}; cut-off {self.cutoff}; relations {', '.join(self.relations)}"
