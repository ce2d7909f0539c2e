"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from qa_lexsem.model import Method

KbPath = Annotated[Path, typer.Argument(metavar="KB", help="A knowledge base.", show_default=False)]
MethodOption = Annotated[Method, typer.Option(help="`paper` follows the papers to the letter.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OptionalMethod = Annotated[
    Method | None, typer.Option(help="`paper` follows the papers to the letter. Default: as it was built.")
]
DisableOption = Annotated[
    list[str] | None, typer.Option(metavar="PLUGIN", help="Switch a plugin off.", envvar="QA_LEXSEM_DISABLE")
]
WeightsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Weights of your own, from `qa-lexsem fit`.")
]
