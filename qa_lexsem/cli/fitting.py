"""`fit`: adapting the weights to gold questions."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import qa_lexsem
from qa_lexsem.cli.options import DisableOption, KbPath
from qa_lexsem.errors import LexsemError
from qa_lexsem.scoring import weights

if TYPE_CHECKING:
    from qa_lexsem.fitting.examples import Example

app = typer.Typer()


@app.command()
def fit(
    kb: KbPath,
    questions: Annotated[
        list[Path], typer.Argument(help="Questions with their answers, and perhaps your host's candidates.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The weights file to write.")],
    disable: DisableOption = None,
) -> None:
    """Adapt the weights to your own questions and host, for use with --weights."""
    from qa_lexsem.fitting.adaptation import adapt
    from qa_lexsem.fitting.examples import read_examples
    from qa_lexsem.outputs import Kind, Output

    target = Output(output, Kind.of_text("a weights file", _is_weights), [kb, *questions])
    with qa_lexsem.KnowledgeBase(kb) as opened:
        lang = opened.language.code
        if opened.method == "paper":
            raise LexsemError(
                f"{kb} follows the papers, which use no weights. Build it with --method default."
            )
    examples = [example for path in questions for example in read_examples(path, lang)]
    result = adapt(examples, lambda own: qa_lexsem.load(kb, weights=own, disable=disable or ()), _track)
    count = result.questions
    record = {
        "knowledge base": kb.name,
        "files": [path.name for path in questions],
        "questions": count,
        "right with the shipped weights": result.shipped,
        "right when adapted, cross-validated": result.adapted,
    }
    target.write_lines(weights.dumps(result.weights.own, result.weights.backwards, record).splitlines())
    print(f"First answer right, of {count:,} questions:")
    print(f"  shipped weights           {result.shipped / count:.3f}")
    print(f"  adapted, cross-validated  {result.adapted / count:.3f}")
    print(f"  gain                     {(result.adapted - result.shipped) / count:+.3f}")
    if result.weights.backwards:
        print("The host's scores run backwards: its lowest is its best.")
    if result.helps:
        print(f"Wrote {output}. Use it with --weights.")
    else:
        print(f"Adapting does not help here, so {output} keeps the shipped weights.")


def _is_weights(text: str) -> bool:
    content = json.loads(text)
    return isinstance(content, dict) and content.get("format") == weights.FORMAT


def _track(examples: Sequence[Example], step: str) -> Iterable[Example]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(examples, step, console=console, transient=True, disable=not console.is_terminal)
