"""Refit the shipped weights, or those of some models: python benchmarks/fit_weights.py DATA KBS [MODEL...]"""

import argparse
import importlib
import pkgutil
import sys
import time
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path
from statistics import fmean
from types import ModuleType

import training
from question_sets import Bench

from qa_lexsem.fitting import logit
from qa_lexsem.fitting.examples import Choice
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.features import Fitted

COMMAND = "python benchmarks/fit_weights.py DATA KBS"


def recipes() -> dict[str, ModuleType]:
    """The modules of training/, each after those that it depends on."""
    found = {
        module.name: importlib.import_module(f"training.{module.name}")
        for module in pkgutil.iter_modules(training.__path__)
    }
    order = TopologicalSorter({name: recipe.AFTER for name, recipe in found.items()}).static_order()
    return {name: found[name] for name in order if name in found}


def parts(recipe: ModuleType, fitted: Fitted) -> dict[str, Fitted]:
    return recipe.split(fitted) if hasattr(recipe, "split") else {recipe.MODEL.name: fitted}


def refit(recipe: ModuleType, choices: list[Choice]) -> None:
    fitted = logit.fit(recipe.MODEL, choices, recipe.PENALTY)
    fitted.provenance["command"] = COMMAND
    for name, part in parts(recipe, fitted).items():
        (weights.SHIPPED / f"{name}.json").write_text(weights.dumps({name: part}), encoding="utf-8")
    weights.shipped.cache_clear()


def report(recipe: ModuleType, choices: list[Choice]) -> None:
    """How often the likeliest option is right, and how often one with a chance of .8 or more is."""
    outcomes = defaultdict(list)
    validated = logit.cross_validate(recipe.MODEL, choices, recipe.PENALTY)
    for choice, chances in zip(choices, validated, strict=True):
        best = max(zip(chances, choice.right, strict=True), key=lambda pair: pair[0], default=(0.0, False))
        outcomes[choice.source].append(best)
    for source, firsts in outcomes.items():
        sure = [right for chance, right in firsts if chance >= 0.8]
        share = fmean(right for _, right in firsts)
        print(f"{source}: {share:.3f} of {len(firsts)} right; {sum(sure)} of {len(sure)} at .8 or more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kbs", type=Path, help="a folder with nl.kb, en.kb, nq.kb and knowledgenet.kb")
    parser.add_argument("models", nargs="*", choices=recipes())
    parser.add_argument("--validate", action="store_true", help="also cross-validate by document")
    arguments = parser.parse_args()
    for name, recipe in recipes().items():
        if name in arguments.models or not arguments.models:
            start = time.process_time()
            bench = Bench(arguments.data, arguments.kbs)
            if hasattr(recipe, "refit"):
                recipe.refit(bench)
            else:
                choices = list(recipe.choices(bench))
                refit(recipe, choices)
                if arguments.validate:
                    report(recipe, choices)
            print(f"{name}: {time.process_time() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
