"""Corrections from the browser: given on a name's page, or as verdicts on doubtful facts and merges."""

from dataclasses import asdict
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from qa_lexsem.corrections import names
from qa_lexsem.integrations.arguments import Arguments
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.store import corrections
from qa_lexsem.store.corrections import Correction
from qa_lexsem.web.review import StepId

ROUND = 100  # doubts


class Change(Arguments):
    given: list[Correction] = Field(default_factory=list)
    withdrawn: list[Correction] = Field(default_factory=list)
    seen: list[Correction]
    """The corrections that the page showed. Should another stand on the same subject, the reply is 409."""
    step: StepId


def router(lex: Lexsem) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/api/review/doubts")
    def doubts(queue: Literal["facts", "merges"]) -> dict[str, Any]:
        found = lex.doubts("class" if queue == "facts" else "merge", ROUND)
        return {"top": ROUND, "doubts": [asdict(each) | {"subject": each.accept.subject} for each in found]}

    @routes.get("/api/review/corrections")
    def in_force() -> list[dict[str, Any]]:
        return [{"subject": each.subject, "correction": each} for each in lex.corrections()]

    @routes.get("/api/review/name")
    def on_name(name: str, entity: str | None = None) -> dict[str, Any]:
        """The corrections on a name in any spelling, and the word that tells it from its namesakes."""
        kb = lex.kb
        meant = next((each for each in lex.entities(name) if each.key == entity), None)
        spellings = (name, meant.name, *meant.aliases) if meant else (name,)
        return {
            "namesake": names.namesake_of(meant, kb) if meant else "",
            "corrections": [
                {"correction": each, "text": str(each), "warning": names.warning(each, kb)}
                for each in kb.corrections.current().naming(spellings)
            ],
        }

    @routes.post("/api/review/corrections")
    def correct(change: Change) -> None:
        """Replies only when the change is on disk."""
        seen = {each.subject: each for each in change.seen}
        expected = {each.subject: seen.get(each.subject) for each in (*change.given, *change.withdrawn)}
        corrections.write(lex.kb.path, change.given, change.withdrawn, expected, change.step)

    return routes
