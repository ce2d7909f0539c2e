"""The web server. Its libraries are an extra, so they load only when it starts."""

import os
import socket
import sys
from collections.abc import Collection
from typing import Any

import qa_lexsem
from qa_lexsem.errors import LexsemError, import_extra


def serve(
    path: str | os.PathLike[str],
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    allowed_hosts: Collection[str] = (),
    **options: Any,
) -> None:
    """Serve a knowledge base until interrupted. Port 0 takes a free one; `options` go to `load`."""
    import_extra("fastapi", "web")
    uvicorn = import_extra("uvicorn", "web")
    from qa_lexsem.web.app import create_app

    with qa_lexsem.load(path, **options) as lex, listen(host, port) as listener:
        app = create_app(lex, allowed_hosts=[host, *allowed_hosts])
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        print(f"Serving {path} at {address}/ (review: {address}/review). Ctrl+C stops.", file=sys.stderr)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise LexsemError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from error
    # Connections inherit this; without it, each small reply waits for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
