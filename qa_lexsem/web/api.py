"""The JSON API, the front page that uses it, and the page that documents it."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from qa_lexsem.integrations.lookups import Answers, Candidates, Lookups, QuestionText
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.questions.analysis import MAX_QUESTION
from qa_lexsem.web.pages import page

_QUESTIONS = {"nl": "Welke veerboot zonk?", "en": "Which ferry sank?"}
_CANDIDATES = [{"text": "Tallinn", "score": 0.5}, {"text": "Estonia", "score": 0.4}]


# Extra fields are refused: a misspelt `candidates` must not pass for a question without any.
class AnswerRequest(BaseModel, extra="forbid"):
    question: QuestionText
    candidates: Candidates | None = None


class RerankRequest(BaseModel):
    question: QuestionText
    candidates: Candidates


class Mistake(BaseModel):
    detail: str


def router(lex: Lexsem) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Mistake, "description": "Refused"}}
    routes = APIRouter(responses=refusals, generate_unique_id_function=lambda route: route.name)
    lookups = Lookups(lex)
    example = {"question": _QUESTIONS.get(lex.kb.language.code, "")}

    @routes.post("/api/answer", description=lookups.answer.__doc__)
    def answer(request: Annotated[AnswerRequest, Body(examples=[example])]) -> Answers:
        return lookups.answer(request.question, request.candidates)

    @routes.post("/api/rerank", description=lookups.rerank.__doc__)
    def rerank(
        request: Annotated[RerankRequest, Body(examples=[{**example, "candidates": _CANDIDATES}])],
    ) -> Answers:
        return lookups.rerank(request.question, request.candidates)

    for lookup in lookups.of_words:
        routes.get(f"/api/{lookup.__name__}")(lookup)

    @routes.get("/", include_in_schema=False)
    def front_page() -> HTMLResponse:
        return page("front.html", kb=lex.kb, max_question=MAX_QUESTION)

    @routes.get("/docs", include_in_schema=False)
    def api_page(request: Request) -> HTMLResponse:
        # From this router alone: the review has a page of its own.
        document = get_openapi(title=request.app.title, version=request.app.version, routes=routes.routes)
        operations = [
            (method.upper(), path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        schemas = document["components"]["schemas"]
        return page("api.html", operations=operations, schemas=schemas, max_bytes=request.app.max_body_size)

    return routes
