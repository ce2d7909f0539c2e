"""`serve` and `mcp`."""

import signal
import sys
from typing import Annotated

import typer

import qa_lexsem
from qa_lexsem import web
from qa_lexsem.cli.options import DisableOption, KbPath, OptionalMethod, WeightsOption

app = typer.Typer()


@app.command()
def serve(
    kb: KbPath,
    host: Annotated[str, typer.Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another host name to answer to.")
    ] = None,
    method: OptionalMethod = None,
    disable: DisableOption = None,
    weights: WeightsOption = None,
) -> None:
    """Ask, browse and review in the browser, and offer a JSON API."""
    web.serve(
        kb, host, port, allowed_hosts=allow_host or (), method=method, disable=disable or (), weights=weights
    )


@app.command()
def mcp(
    kb: KbPath, method: OptionalMethod = None, disable: DisableOption = None, weights: WeightsOption = None
) -> None:
    """Offer the look-ups to an LLM agent as MCP tools, on standard input and output."""
    from qa_lexsem.integrations.mcp import create_server

    with qa_lexsem.load(kb, method=method, disable=disable or (), weights=weights) as lex:
        server = create_server(lex)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # or the SDK would wait for one more line of input
        print(f"Serving {kb} to an MCP client on standard input and output. Ctrl+C stops.", file=sys.stderr)
        server.run()
