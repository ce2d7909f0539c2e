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
_NAMES = "en/squad-train-names"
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


def behind_plain_host(bench: Bench, lang: str, step: int) -> list[Example]:
    """Some of our own questions for a name, behind a simulated host."""
    own = bench.examples(f"own/{lang}") + bench.examples(f"own/{lang}-offices")
    kb = bench.load(lang).kb
    return [classical(each, kb) for each in own[::step] if each.gold.type in ("which", "function")]


def choices(bench: Bench) -> Iterator[Choice]:
    for name in BEHIND_HOSTS:
        examples = bench.examples(name)
        if name == "en/squad-which-neural":
            examples = examples[::2]  # two other hosts have the same questions
        yield from bench.choices(name, reranking.choices, examples + poorer(examples))
    for lang, step in (("nl", 2), ("en", 4)):
        plain = behind_plain_host(bench, lang, step)
        alone = [each for each in bench.examples(f"own/{lang}")[1::2] if each.gold.type != "definition"]
        yield from bench.choices(f"own/{lang}", reranking.choices, plain + poorer(plain) + alone)
    # The built-in host is too sure of the questions that it has learnt from, which these are not.
    yield from bench.choices(_NAMES, reranking.choices, bench.examples(_NAMES)[1::40])
