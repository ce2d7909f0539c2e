"""The rerankers, behind every kind of host. All questions count: accuracy.py cross-validates them."""

from collections.abc import Iterator
from itertools import cycle

from question_sets import BEHIND_HOSTS, Bench
from simulated_hosts import best, changed, classical, distinct, unscored, without_contexts

from qa_lexsem.fitting import reranking
from qa_lexsem.fitting.examples import Choice, Example

MODEL, split = reranking.MODEL, reranking.split
PENALTY = 4.0
AFTER = ("host", "offices")
# Hosts that give less must be served too. Each second question is asked once more, in one of these ways.
_POORER = (
    [distinct],
    [distinct, without_contexts],
    [distinct, best(3)],
    [best(1)],
    [unscored],
    [without_contexts],
    [distinct, unscored],
    [distinct, best(5), unscored, without_contexts],
    [distinct, best(3), without_contexts],
    [unscored, without_contexts],
    [distinct, unscored, without_contexts],
)


def poorer(examples: list[Example]) -> list[Example]:
    return [changed(example, *changes) for example, changes in zip(examples[::2], cycle(_POORER))]


def choices(bench: Bench) -> Iterator[Choice]:
    for name in BEHIND_HOSTS:
        examples = bench.examples(name)
        yield from bench.choices(name, reranking.choices, examples + poorer(examples))
    for name in ("own/nl", "own/en"):
        own = [example for example in bench.examples(name) if example.gold.type in ("which", "function")]
        plain = [classical(example, bench.lex(name).kb) for example in own[::2]]
        yield from bench.choices(name, reranking.choices, own[1::2] + plain + poorer(plain))
