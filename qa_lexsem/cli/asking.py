"""`ask` and `plugins`."""

import json
from typing import Annotated

import typer

import qa_lexsem
from qa_lexsem.cli.options import DisableOption, JsonFlag, KbPath, OptionalMethod, WeightsOption
from qa_lexsem.cli.printing import show, show_answer
from qa_lexsem.plugins import load_plugins

app = typer.Typer()

_LISTED = 20
_FACTS_ONLY = "ask who, what, which, where, when or how many"
_UNSUPPORTED = {
    "why": f"questions for a reason are not answered; {_FACTS_ONLY}",
    "how": f"questions for a manner are not answered; {_FACTS_ONLY}",
    "yes/no": f"of yes/no questions, only whether a name is in a class is answered; {_FACTS_ONLY}",
    "language": "the question is not in the language of the knowledge base, which is '{language}'",
}


@app.command()
def ask(
    kb: KbPath,
    question: str,
    as_json: JsonFlag = False,
    method: OptionalMethod = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="Use the built-in host alone.")] = False,
    disable: DisableOption = None,
    weights: WeightsOption = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, help=f"How many answers to show: 1, or {_LISTED} of a list. JSON has all."),
    ] = None,
) -> None:
    """Answer a question, with the sentence that supports the answer."""
    with qa_lexsem.load(kb, method=method, baseline=baseline, disable=disable or (), weights=weights) as lex:
        result = lex.answer(question)
        language = lex.kb.language.code
    if as_json:
        print(json.dumps(result.to_dict()))
        return
    shown = top or (_LISTED if result.type == "list" else 1)
    for answer in result.answers[:shown]:
        show_answer(answer)
    if result.type == "list" and (more := len(result.answers[shown:])):
        show(f"And {more:,} more: --top {len(result.answers)} shows all.")
    if unsupported := result.question.unsupported:
        show(f"Unsupported  ({_UNSUPPORTED[unsupported].format(language=language)})")
    elif not result.answers:
        show("NIL  (the corpus does not say)")
    for note in result.notes:
        show(note)


@app.command()
def plugins(disable: DisableOption = None) -> None:
    """List the installed plugins and their hooks."""
    for plugin in load_plugins(disable or ())[1]:
        show(f"{plugin.name:18} {plugin.distribution:22} {plugin.state}  {', '.join(plugin.hooks)}".rstrip())
