"""Examples for the pages, drawn from the knowledge base itself, so that each of them finds something."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from qa_lexsem.languages import schema
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.tables import is_function

BLANK = "…"


@dataclass(frozen=True)
class Wordings:
    """`languages/CODE/examples.toml`."""

    roles: tuple[str, ...]
    definition: str
    function: str
    which: str


class Examples:
    def __init__(self, kb: KnowledgeBase) -> None:
        wordings = schema.load(kb.language.code, "examples", Wordings)
        self.person, self.role, self.organisation, self.sentence_id = kb.cached(_best_known, wordings.roles)
        self.definition = wordings.definition.format(name=self.person)
        self.function = wordings.function.format(role=self.role, organisation=self.organisation)
        self.which = wordings.which
        self.is_blank = self.person == BLANK

    def requests(self) -> dict[str, dict[str, Any]]:
        """The arguments for each look-up."""
        name = {"name": self.person}
        office = {"role": self.role, "organisation": self.organisation}
        candidates = [{"text": self.organisation, "score": 0.5}, {"text": self.person, "score": 0.4}]
        return {
            "answer": {"question": self.definition},
            "rerank": {"question": self.function, "candidates": candidates},
            "define": name,
            "entities": name,
            "labels": name,
            "roles": name,
            "members": {"noun": self.role},
            "neighbours": {"word": self.role},
            "holders": office,
            "timeline": office,
            "search": {"query": f"{self.person} {self.organisation}"},
            "passage": {"sentence_id": self.sentence_id},
        }


def _best_known(roles: tuple[str, ...], kb: KnowledgeBase) -> tuple[str, str, str, int]:
    """The most often stated row of the first role that has any, or else of any role, and its sentence."""
    nouns = kb.roles.current()
    sources: Iterable[Iterable[Claim]] = chain(map(kb.claims.of_class, roles), [kb.claims])
    for source in sources:
        claims = [claim for claim in source if is_function(claim, nouns)]
        sentences = {
            (claim.name, claim.noun, claim.organisation or ""): claim.sentence_id for claim in claims
        }
        rows = Counter((claim.name, claim.noun, claim.organisation or "") for claim in claims)
        if rows:
            ((row, _),) = rows.most_common(1)
            return *row, sentences[row]
    return BLANK, roles[0], BLANK, 0
