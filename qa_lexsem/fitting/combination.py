"""Choices among all that there is to combine behind a host."""

from collections.abc import Iterator

from qa_lexsem.answering import combination
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem

MODEL = combination.MODEL
_CAUTION = 1.4  # a confident wrong answer does more harm than a modest right one, so it weighs more


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    posed = example.posed
    if posed.candidates:
        sources = lex.sources(lex.analyse(posed.text), posed.candidates, posed.host_nil, lex.kb)
        options, none = combination.options(sources, lex.kb)
        right = [example.is_right(option.answer.text) for option in options]
        yield Choice([option.features for option in options], right, none, 1.0 if any(right) else _CAUTION)
