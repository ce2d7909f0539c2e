"""The web application: the look-up API with its pages, and the review of what was learnt."""

from collections.abc import Collection
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from qa_lexsem.errors import LexsemError
from qa_lexsem.integrations.arguments import explain
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.store.decisions import Conflict
from qa_lexsem.web import api, corrections, review
from qa_lexsem.web.guards import Guard
from qa_lexsem.web.pages import STATIC, STATIC_FILES

MAX_REQUEST_BYTES = 2_000_000


def create_app(
    lex: Lexsem, *, allowed_hosts: Collection[str] = (), max_request_bytes: int = MAX_REQUEST_BYTES
) -> FastAPI:
    """The application answers to loopback names, and to `allowed_hosts`."""
    app = FastAPI(
        title="qa-lexsem",
        version=version("qa-lexsem"),
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN
        redoc_url=None,
        max_body_size=max_request_bytes,
        exception_handlers={LexsemError: _mistake, RequestValidationError: _invalid},
    )
    app.add_middleware(Guard, allowed_hosts=allowed_hosts)
    app.mount(STATIC, StaticFiles(directory=STATIC_FILES))
    app.include_router(api.router(lex))
    app.include_router(review.router(lex))
    app.include_router(corrections.router(lex))
    return app


async def _mistake(request: Request, error: LexsemError) -> JSONResponse:
    return _detail(str(error), 409 if isinstance(error, Conflict) else 400)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own reply repeats the input, and fails where that is NaN or half a surrogate pair."""
    if isinstance(error.body, bytes):
        return _detail("Send the body with the header Content-Type: application/json.", 422)
    return _detail(explain(error.errors()), 422)


def _detail(message: str, status: int) -> JSONResponse:
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status)
