"""The JSON API, the front page that uses it, and the page that documents it."""

from collections.abc import Callable
from inspect import getdoc, signature
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from qa_lexsem.answering import corrected
from qa_lexsem.integrations.arguments import Arguments, arguments_of
from qa_lexsem.integrations.lookups import Lookups
from qa_lexsem.integrations.schemas import MAX_NAME, MAX_ROWS
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.questions.analysis import MAX_QUESTION
from qa_lexsem.scoring.nil import LIKELY, WEAK
from qa_lexsem.web.examples import Examples
from qa_lexsem.web.pages import page

# What the front page's scripts must agree on with the Python side.
_SETTINGS = {
    "limits": {"question": MAX_QUESTION, "name": MAX_NAME, "rows": MAX_ROWS, "weak": WEAK, "likely": LIKELY},
    "ownReason": corrected.REASON,
}


class Mistake(BaseModel):
    detail: str


def router(lex: Lexsem) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Mistake, "description": "Refused"}}
    routes = APIRouter(responses=refusals, generate_unique_id_function=lambda route: route.name)
    lookups = Lookups(lex)
    for lookup in lookups.of_questions:
        routes.post(f"/api/{lookup.__name__}", **_described(lookup))(_from_body(lookup))
    for lookup in lookups.of_words:
        routes.get(f"/api/{lookup.__name__}", **_described(lookup))(_from_query(lookup))

    @routes.get("/", include_in_schema=False)
    def front_page(request: Request) -> HTMLResponse:
        examples = None if request.query_params else Examples(lex.kb)
        return page("front.html", kb=lex.kb, settings=_SETTINGS, examples=examples)

    @routes.get("/docs", include_in_schema=False)
    def api_page(request: Request) -> HTMLResponse:
        # From this router alone: the review has a page of its own.
        document = get_openapi(title=request.app.title, version=request.app.version, routes=routes.routes)
        operations = [
            (method.upper(), path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        return page(
            "api.html",
            kb=lex.kb,
            operations=operations,
            schemas=document["components"]["schemas"],
            examples=Examples(lex.kb).requests(),
            max_bytes=request.app.max_body_size,
        )

    return routes


def _described(lookup: Callable[..., BaseModel]) -> dict[str, Any]:
    returns = signature(lookup).return_annotation
    return {"name": lookup.__name__, "description": getdoc(lookup), "response_model": returns}


def _from_query(lookup: Callable[..., BaseModel]) -> Callable[..., BaseModel]:
    model: Any = arguments_of(lookup)

    def endpoint(arguments: Annotated[model, Query()]) -> BaseModel:
        return lookup(**dict(arguments))

    return endpoint


def _from_body(lookup: Callable[..., BaseModel]) -> Callable[..., BaseModel]:
    model: Any = arguments_of(lookup)

    def endpoint(arguments: Annotated[model, Body()], no_query: Annotated[Arguments, Query()]) -> BaseModel:
        return lookup(**dict(arguments))

    return endpoint
