"""Combining a host's candidates with looked-up answers and with the names inside its spans."""

from collections.abc import Iterator

from question_sets import BEHIND_HOSTS, Bench
from simulated_hosts import best, changed, distinct

from qa_lexsem.fitting import combination
from qa_lexsem.fitting.examples import Choice
from training.reranking import behind_plain_host

MODEL = combination.MODEL
PENALTY = 1.0
AFTER = ("nil", "reranking", "definitions", "offices")


def choices(bench: Bench) -> Iterator[Choice]:
    for name in BEHIND_HOSTS:
        examples = bench.examples(name)
        if name in ("en/squad-which-neural", "en/squad-which-classical"):
            examples = examples[::6]  # the tables answer none of them, so they teach little here
        # A host that gives few spans leaves more names to be found inside them.
        fewer = [
            changed(example, distinct, best(1 + number % 3)) for number, example in enumerate(examples[::2])
        ]
        yield from bench.choices(name, combination.choices, examples + fewer)
    for lang in ("nl", "en"):
        yield from bench.choices(f"own/{lang}", combination.choices, behind_plain_host(bench, lang, step=9))
