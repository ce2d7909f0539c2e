"""The review of function nouns in the browser. All state is in the knowledge base, none in the server."""

import weakref
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from qa_lexsem.functions.proposals import TOP, propose
from qa_lexsem.functions.seeds import Node, Sense, Senses
from qa_lexsem.functions.spelling import spell
from qa_lexsem.functions.table import Card, FunctionTable
from qa_lexsem.integrations.arguments import Arguments
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import Method
from qa_lexsem.store import KnowledgeBase, decisions, verdicts
from qa_lexsem.web.pages import page

Verdict = Literal["accept", "reject"] | None
StepId = Annotated[str, Field(min_length=1, max_length=100)]
Synsets = dict[Node, Annotated[list[str], Field(max_length=50)]]
_ACCEPTED = {"accept": True, "reject": False, None: None}


class Decision(Arguments):
    word: str
    verdict: Verdict
    """None withdraws it."""
    previous: Verdict = None
    """If given, the verdict that the reviewer saw. Should it have changed since, the reply is 409."""
    step: StepId | None = None
    """The client's name for this write. With it, the write can be repeated and undone."""


class Undo(Arguments):
    step: StepId


class SenseChoice(Arguments):
    chosen: Synsets
    seen: Synsets


def _once_for_each[T](make: Callable[[KnowledgeBase], T]) -> Callable[[KnowledgeBase], T]:
    """For what reads much at first use and outlives a verdict. It keeps no replaced knowledge base open."""
    made = weakref.WeakKeyDictionary[KnowledgeBase, T]()
    return lambda kb: made.setdefault(kb, make(weakref.proxy(kb)))


def router(lex: Lexsem) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    table_of, senses_of = _once_for_each(FunctionTable), _once_for_each(Senses)

    @routes.get("/review")
    def review_page(queue: Literal["nouns", "facts", "merges"] = "nouns") -> HTMLResponse:
        return page("review.html", kb=lex.kb, queue=queue)

    @routes.get("/api/review/proposals")
    def proposals(
        seeds: Literal["current", "wordnet"] | None = None, method: Method | None = None
    ) -> dict[str, Any]:
        kb = lex.kb
        senses = senses_of(kb)
        source, method = seeds or senses.default_source, method or kb.method
        found = propose(table_of(kb), senses.seeds(source), senses.under("group"), method)
        return {
            "source": source,
            "method": method,
            "top": TOP,
            "seeds": sorted(kb.roles.current().seeds),
            "proposals": [asdict(proposal) for proposal in found],
        }

    @routes.get("/api/review/card")
    def card(word: str) -> Card:
        return table_of(lex.kb).card(spell(word, "Search"))

    @routes.get("/api/review/verdicts")
    def progress() -> dict[str, Any]:
        """All verdicts, oldest first, and the table's size with the seed list and now."""
        kb = lex.kb
        seed, now = table_of(kb).growth()
        given = kb.roles.current().verdicts
        return {
            "verdicts": [(word, "accept" if accepted else "reject") for word, accepted in given.items()],
            "seed": seed._asdict(),
            "now": now._asdict(),
        }

    @routes.post("/api/review/verdicts")
    def decide(decision: Decision) -> None:
        """Replies only when the verdict is on disk."""
        word = spell(decision.word, "Verdict")
        expected = {word: _ACCEPTED[decision.previous]} if "previous" in decision.model_fields_set else None
        verdicts.write(lex.kb.path, {word: _ACCEPTED[decision.verdict]}, expected, decision.step)

    @routes.post("/api/review/undo")
    def undo(request: Undo) -> None:
        decisions.undo(lex.kb.path, request.step)

    @routes.get("/api/review/senses")
    def senses() -> dict[Node, list[Sense]]:
        known = senses_of(lex.kb)
        return known.of_nodes() if known.available else {}

    @routes.post("/api/review/senses")
    def choose(choice: SenseChoice) -> None:
        senses_of(lex.kb).choose(choice.chosen, choice.seen)

    return routes
