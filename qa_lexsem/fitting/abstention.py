"""Choices between the best answer and NIL, where the host has given its own doubt."""

from collections.abc import Iterator

from qa_lexsem.answering import abstention
from qa_lexsem.answering.combination import combine
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem

MODEL = abstention.MODEL


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    """Only where one of the two is right, since elsewhere the decision changes nothing."""
    posed = example.posed
    if posed.candidates and posed.host_nil:
        sources = lex.sources(lex.analyse(posed.text), posed.candidates, posed.host_nil, lex.kb)
        best = combine(sources, lex.kb)[0]
        if example.is_right(None) or example.is_right(best.text):
            yield Choice.binary(
                abstention.features(sources, best), example.is_right(None), float(posed.host_nil)
            )
