"""What keeps other sites that are open in the user's browser away from this server."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from qa_lexsem.web.pages import STATIC

LOOPBACK = {"localhost", "127.0.0.1", "::1"}
EVERY_INTERFACE = {"0.0.0.0", "::"}
RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Refuses a foreign Host (DNS rebinding) and a write from another origin (request forgery)."""

    def __init__(self, app: ASGIApp, allowed_hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = LOOPBACK | {host.lower() for host in allowed_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "max-age=86400, immutable" if scope["path"].startswith(STATIC) else "no-cache"
                MutableHeaders(scope=message).update(RESPONSE_HEADERS | {"Cache-Control": caching})
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            detail = "This server does not answer to that host name. `serve --allow-host NAME` adds one."
            return JSONResponse({"detail": detail}, 400)
        if method not in ("GET", "HEAD") and _is_cross_origin(headers, host):
            return JSONResponse({"detail": "Requests from other sites are refused."}, 403)
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # A number cannot be rebound, so a server on every interface may answer to any.
            return name in self._hosts or bool(self._hosts & EVERY_INTERFACE and ipaddress.ip_address(name))
        except ValueError:
            return False


def _is_cross_origin(headers: Headers, host: str) -> bool:
    """Browsers say where a request comes from. Other clients say nothing, and are no one's deputy."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
