"""`similar`, and the `thesaurus` commands."""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from qa_lexsem.cli.options import JsonFlag, KbPath
from qa_lexsem.cli.printing import show
from qa_lexsem.cli.stopping import stoppable
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Method
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store import thesaurus as stored
from qa_lexsem.thesaurus.lookup import entry_of
from qa_lexsem.thesaurus.settings import RELATIONS, Measure, Settings, Weight

_LIKE_A_TYPO = 75  # on the scale of rapidfuzz

app = typer.Typer()
group = typer.Typer(help="Recompute and evaluate the similar words.", no_args_is_help=True)
app.add_typer(group, name="thesaurus")


@app.command()
def similar(
    kb: KbPath,
    word: str,
    top: Annotated[int, typer.Option(min=1, help="How many neighbours to show; 100 are stored.")] = 20,
    contexts: Annotated[int, typer.Option(min=0, help="How many shared contexts to show for each.")] = 3,
    as_json: JsonFlag = False,
) -> None:
    """Show the words most like a word, with the contexts that they share."""
    base = KnowledgeBase(kb)
    thesaurus, word = base.thesaurus, _entry(word, base)
    found = [(n, thesaurus.shared_contexts(word, n.word, contexts)) for n in thesaurus.neighbours(word, top)]
    if as_json:
        neighbours = [asdict(n) | {"contexts": list(map(asdict, shared))} for n, shared in found]
        print(json.dumps({"word": word, "neighbours": neighbours}, ensure_ascii=False))
        return
    if not found:
        print("No other word shares a context with it.", file=sys.stderr)
    width = max((len(neighbour.word) for neighbour, _ in found), default=0)
    for neighbour, shared in found:
        reasons = ", ".join(f"{each.context} ({each.relation})" for each in shared)
        show(f"{neighbour.rank:3}  {neighbour.word:{width}}  {neighbour.score:.3f}  {reasons}".rstrip())


def _entry(typed: str, kb: KnowledgeBase) -> str:
    if entry := entry_of(typed, kb):
        return entry
    from rapidfuzz import fuzz, process

    matches = process.extract(
        typed, kb.thesaurus.words(), scorer=fuzz.ratio, limit=3, score_cutoff=_LIKE_A_TYPO
    )
    close = " or ".join(repr(word) for word, *_ in matches)
    raise LexsemError(
        f"{typed!r} is not in the thesaurus, which has the nouns and names with at least "
        f"{kb.thesaurus.settings.cutoff} contexts. "
        + (f"Did you mean {close}? " if close else "")
        + "`qa-lexsem thesaurus recompute KB --cutoff N` lets rarer words in."
    )


@group.command()
def recompute(
    kb: KbPath,
    method: Annotated[Method | None, typer.Option(help="Start from this method's settings.")] = None,
    weight: Annotated[Weight | None, typer.Option(help="Negative weights are dropped.")] = None,
    measure: Annotated[Measure | None, typer.Option(help="`dice` is the paper's Dice†.")] = None,
    relations: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help=f"Some of {', '.join(RELATIONS)}.")
    ] = None,
    cutoff: Annotated[int | None, typer.Option(min=1, help="The fewest contexts that a word needs.")] = None,
    refined: Annotated[
        bool | None, typer.Option("--refined/--plain", help="Discount and rerank, or keep to the formulas.")
    ] = None,
) -> None:
    """Compute the neighbours anew from the stored counts. What you do not name stays as it is."""
    current = KnowledgeBase(kb).thesaurus.settings
    chosen = relations and tuple(dict.fromkeys(" ".join(relations).lower().replace(",", " ").split()))
    given = {"weight": weight, "measure": measure, "relations": chosen, "cutoff": cutoff, "refined": refined}
    changes: dict = {name: value for name, value in given.items() if value is not None}
    settings = replace(Settings.of(method) if method else current, **changes)
    with stoppable(f"{kb} stays as it was."):
        words = stored.recompute(kb, settings, lambda message: print(message, file=sys.stderr))
    print(f"{words:,} words; {settings}")


@group.command()
def evaluate(
    kb: KbPath,
    wordnet: Annotated[
        str | None, typer.Option(metavar="FILE|ID", help="The judge. Default: the one it was built with.")
    ] = None,
    targets: Annotated[
        Path | None, typer.Option(help="One word a line. Default: 1,000 random wordnet nouns.")
    ] = None,
    ratings: Annotated[
        Path | None, typer.Option(help="Word pairs with human ratings, such as SimLex-999.")
    ] = None,
    cutoff: Annotated[int, typer.Option(min=1, help="The cut-off in the experiments.")] = 10,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A folder for the tables, the plot and JSON.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Repeat the paper's experiments (its Tables 4 to 8), and score the stored neighbours."""
    from rich.console import Console
    from rich.progress import track

    from qa_lexsem import wordnet as wordnets
    from qa_lexsem.evaluation.thesaurus import experiments, inputs, report

    base = KnowledgeBase(kb)
    words = inputs.read_targets(targets) if targets else []
    pairs = inputs.read_ratings(ratings) if ratings else []
    judge = wordnets.load(wordnet, base.language.code) if wordnet else base.wordnet.load()
    if judge is None:
        raise LexsemError(f"{kb} was built without a wordnet. Name one with --wordnet.")
    sources = [Path(path) for path in (kb, wordnet, targets, ratings) if path]
    folder = report.Folder(output, sources) if output else None
    console = Console(stderr=True)
    findings = experiments.run(
        base.thesaurus,
        judge,
        words,
        pairs,
        cutoff,
        lambda steps: track(steps, "Experiments", console=console, disable=not console.is_terminal),
    )
    print(report.as_json(findings) if as_json else report.as_markdown(findings))
    if folder:
        folder.write(findings)
        print(f"Wrote {', '.join(report.FILES)} in {output}.", file=sys.stderr)
