"""Combining a host's candidates with looked-up answers and with the names inside its spans."""

from collections.abc import Iterator

from question_sets import BEHIND_HOSTS, Bench
from simulated_hosts import best, changed, distinct

from qa_lexsem.fitting import combination
from qa_lexsem.fitting.examples import Choice

MODEL = combination.MODEL
PENALTY = 1.0
AFTER = ("reranking", "definitions", "offices")


def choices(bench: Bench) -> Iterator[Choice]:
    for name in BEHIND_HOSTS:
        examples = bench.examples(name)
        if "squad" in name and "strong" not in name:
            examples = examples[::4]  # the tables answer none of them, so they teach little here
        # A host that gives few spans leaves more names to be found inside them.
        fewer = [changed(example, distinct, best(3)) for example in examples[::2]]
        yield from bench.choices(name, combination.choices, examples + fewer)
