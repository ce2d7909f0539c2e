"""`functions`: growing the list of function nouns."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from qa_lexsem.cli.options import KbPath, OptionalMethod
from qa_lexsem.cli.printing import show
from qa_lexsem.cli.reviewing import SheetOutput, applying, note
from qa_lexsem.errors import LexsemError
from qa_lexsem.store import KnowledgeBase, verdicts

if TYPE_CHECKING:
    from qa_lexsem.functions.seeds import Sense, Senses

functions = typer.Typer(help="Propose, judge and count function nouns.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(functions, name="functions")

_SENSE = "as `functions senses` names it. May be repeated."
Leader = Annotated[list[str] | None, typer.Option(metavar="SENSE", help=f"A node of seeds, {_SENSE}")]
Group = Annotated[list[str] | None, typer.Option(metavar="SENSE", help=f"A node of groups, {_SENSE}")]


@functions.command()
def expand(
    kb: KbPath,
    output: SheetOutput,
    seeds: Annotated[
        str | None,
        typer.Option(
            metavar="current|wordnet|FILE",
            help="The current list, the words under leader, or a file of words. "
            "Default: wordnet with --leader or the paper's method, else current.",
        ),
    ] = None,
    leader: Leader = None,
    group: Group = None,
    method: OptionalMethod = None,
    top: Annotated[int, typer.Option(min=1, help="How many to propose.")] = 1000,
) -> None:
    """Write proposals with their evidence to a spreadsheet. Verdicts already in that file are kept."""
    from qa_lexsem.functions import sheet
    from qa_lexsem.functions.proposals import propose
    from qa_lexsem.functions.seeds import Senses
    from qa_lexsem.functions.table import FunctionTable
    from qa_lexsem.functions.wordlist import read_word_list

    with KnowledgeBase(kb, method) as base:
        senses, inputs = Senses(base), []
        seeds = seeds or ("wordnet" if leader else senses.default_source)
        if leader and seeds != "wordnet":
            raise LexsemError(f"--leader takes the seeds from the wordnet. Leave out --seeds {seeds}.")
        if seeds in ("current", "wordnet"):
            words = senses.seeds(seeds, leader or ())
        elif Path(seeds).exists():
            inputs = [Path(seeds)]
            words = read_word_list(Path(seeds))
        else:
            raise LexsemError(f"{seeds}: no such file. Give --seeds current, wordnet or a file of words.")
        target = sheet.VerdictSheet(output, base, sheet.COLUMNS, inputs)
        groups = senses.under("group", group or ())
        if base.method == "paper" and not groups:
            note("There are no words under group to remove. The paper's method needs a build with --wordnet.")
        table = FunctionTable(base)
        proposals = propose(table, words, groups, base.method, top)
        kept = target.write_proposals(table, proposals)
        voting = [word for word in words if word in base.thesaurus]
    note(f"Seeds ({seeds}): {len(words):,}, of which {len(voting):,} are frequent enough to vote.")
    note(f"Wrote {len(proposals):,} proposals to {output}.")
    if kept:
        note(f"Kept the {kept:,} rows in it that someone had filled in.")
    note(*target.differences.notes())
    if proposals:
        note("Put accept or reject in the column `verdict`, then run `qa-lexsem functions apply`.")


@functions.command()
def apply(
    kb: KbPath,
    file: Annotated[Path, typer.Argument(metavar="LIST", help="A sheet with the columns word and verdict.")],
) -> None:
    """Take the verdicts in a spreadsheet: all of them, or none if one is unclear."""
    from qa_lexsem.functions.sheet import NAMES, read_verdicts
    from qa_lexsem.functions.table import SPELLING_HINT, FunctionTable

    with KnowledgeBase(kb) as base:
        with applying():
            given = read_verdicts(file)
        if not given:
            note(f"{file} has no verdicts. Put accept or reject in its column `verdict`.")
            return
        table, before = FunctionTable(base), base.roles.current()
        ever_given = verdicts.ever_given(base.database)
        verdicts.write(kb, given)
        counts = Counter(given.values())
        show(f"Applied {len(given):,} verdicts: {counts[True]:,} accepted, {counts[False]:,} rejected.")
        for word, verdict in given.items():
            if before.verdicts.get(word, verdict) != verdict:
                show(f"Changed from {NAMES[not verdict]} to {NAMES[verdict]}: {word}")
            elif word not in before.verdicts and (word, verdict) in ever_given:
                show(f"Changed from withdrawn to {NAMES[verdict]}: {word}")
        old, new = table.coverage(before), table.coverage(base.roles.current())
        show(f"The function table went from {old.unique:,} to {new.unique:,} unique rows.")
        if unknown := [word for word in given if not table.knows(word)]:
            note(
                "Saved, but without effect here, since this corpus has no such noun: "
                f"{', '.join(unknown)}. {SPELLING_HINT}"
            )


@functions.command()
def export(kb: KbPath, output: SheetOutput) -> None:
    """Write the verdicts, to keep in git or to apply to another knowledge base."""
    from qa_lexsem.functions.sheet import REQUIRED, VerdictSheet

    with KnowledgeBase(kb) as base:
        target = VerdictSheet(output, base, REQUIRED)
        count = target.write_verdicts()
    note(f"Wrote {count:,} verdicts to {output}.", *target.differences.notes())


@functions.command()
def report(kb: KbPath) -> None:
    """Print the paper's Table 4: the function table with the seed list and with the expanded list."""
    from qa_lexsem.functions.table import FunctionTable

    with KnowledgeBase(kb) as base:
        seed, expanded = FunctionTable(base).growth()

    def line(*cells: str) -> None:
        show("| {:<8} | {:>7} | {:>9} | {:>9} |".format(*cells))

    line("list", "nouns", "tuples", "unique")
    line("-" * 8, "-" * 6 + ":", "-" * 8 + ":", "-" * 8 + ":")
    line("seed", *(f"{n:,}" for n in seed))
    line("expanded", *(f"{n:,}" for n in expanded))
    line("growth", *(f"{b / a - 1:+.0%}" if a else "n/a" for a, b in zip(seed, expanded, strict=True)))


@functions.command()
def senses(
    kb: KbPath, word: Annotated[str | None, typer.Argument(help="Default: leader and group.")] = None
) -> None:
    """Show a word's senses in the wordnet. A star marks those in use."""
    from qa_lexsem.functions.seeds import Senses

    with KnowledgeBase(kb) as base:
        if word:
            _show_senses(Senses(base).of_word(word))
        else:
            _show_nodes(Senses(base))


@functions.command()
def choose(
    kb: KbPath,
    leader: Leader = None,
    group: Group = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the widest sense of each.")] = False,
) -> None:
    """Set the senses that the knowledge base uses. Its seed list changes at once, and a rebuild keeps it."""
    from qa_lexsem.functions.seeds import NODES, Senses

    if not (leader or group or reset):
        raise LexsemError("Give --leader, --group or --reset. `qa-lexsem functions senses` shows the senses.")
    given = zip(NODES, (leader, group), strict=True)
    with KnowledgeBase(kb) as base:
        known = Senses(base)
        known.choose({node: names or () for node, names in given if names or reset})
        _show_nodes(known)


def _show_nodes(known: Senses) -> None:
    for node, found in known.of_nodes().items():
        show(f"--{node}")
        _show_senses(found)


def _show_senses(found: list[Sense]) -> None:
    for sense in found:
        show(f"{'*' if sense.chosen else ' '} {sense.name}  {', '.join(sense.synonyms)}  [{sense.synset}]")
        if sense.gloss:
            show(f"      {sense.gloss}")
        if sense.samples:
            show(f"      {sense.size:,} words, such as {', '.join(sense.samples)}")
