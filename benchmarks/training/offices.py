"""Who holds an office: fitted on the function questions, with and without a time."""

from collections.abc import Iterator

from question_sets import Bench

from qa_lexsem.fitting import offices
from qa_lexsem.fitting.examples import Choice

MODEL = offices.MODEL
PENALTY = 1.0
AFTER = ("claims",)
FILES = (
    *("own/en", "own/nl", "own/en-offices", "own/nl-offices"),
    *("en/questions", "nl/questions", "en/offices", "nl/offices", "en/knowledgenet-strong"),
)


def choices(bench: Bench) -> Iterator[Choice]:
    for name in FILES:
        examples = [example for example in bench.training(name) if example.gold.type != "definition"]
        yield from bench.choices(name, offices.choices, examples=examples)
