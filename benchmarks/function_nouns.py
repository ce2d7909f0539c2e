"""How many proposals denote a person's role, function or relation, and what accepting them does to the table.

python benchmarks/function_nouns.py KBS

KBS holds nl.kb and en.kb, each built with a wordnet.
The words in function_nouns/ are model-labelled. A word with no label counts as wrong.
*Held out* is the share among the fifth of the words that the weights were not fitted on.
"""

import argparse
import sys
from pathlib import Path

from training.function_nouns import HELD_OUT, labelled

from qa_lexsem.fitting.logit import fold_of
from qa_lexsem.functions.proposals import propose
from qa_lexsem.functions.seeds import Senses
from qa_lexsem.functions.table import FunctionTable
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.roles import FunctionNouns

CUTS = (100, 300, 600)
RUNS = (("paper", "wordnet"), ("default", "wordnet"), ("default", "current"))
HEADER = (
    "language",
    "method",
    "seeds",
    *(f"first {cut}" for cut in CUTS),
    "held out",
    "unlabelled",
    "unique rows, seeds",
    f"with the right ones of {CUTS[-1]}",
)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def measure(kb: KnowledgeBase) -> None:
    lang, table, senses = kb.language.code, FunctionTable(kb), Senses(kb)
    roles, others = labelled(lang, "roles"), labelled(lang, "others")
    for method, source in RUNS:
        seeds = senses.seeds(source)
        words = [each.word for each in propose(table, seeds, senses.under("group"), method, CUTS[-1])]
        shares = (f"{len(roles.intersection(words[:cut])) / cut:.1%}" for cut in CUTS)
        held_out = {word for word in words if fold_of(word) == HELD_OUT}
        fair = f"{len(held_out & roles) / len(held_out):.1%} of {len(held_out)}"
        unlabelled = sorted(set(words) - roles - others)
        listed = dict.fromkeys(seeds, source)
        before = table.coverage(FunctionNouns(listed, {})).unique
        after = table.coverage(FunctionNouns(listed, dict.fromkeys(roles.intersection(words), True))).unique
        growth = f"{after:,} ({after / before - 1:+.0%})"
        print_row(lang, method, source, *shares, fair, len(unlabelled), f"{before:,}", growth)
        if unlabelled:
            print("Unlabelled:", ", ".join(unlabelled), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kbs", type=Path)
    args = parser.parse_args()
    print_row(*HEADER)
    print_row(*["---"] * len(HEADER))
    for lang in ("nl", "en"):
        with KnowledgeBase(args.kbs / f"{lang}.kb") as kb:
            measure(kb)


if __name__ == "__main__":
    main()
