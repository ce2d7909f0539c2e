"""What a gold question teaches about choosing a definition."""

from collections.abc import Iterator

from qa_lexsem.answering import definitions
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem

MODEL = definitions.MODEL
_SPARE_WORDS = 5


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    """Several descriptions may be right, so each is a case of its own; together they count for one."""
    question = lex.analyse(example.posed.text)
    if question.type != "definition":
        return
    options = definitions.options(question, definitions.bearers(question, lex.kb), lex.kb)
    for option in options:
        yield Choice.binary(
            option.features, _is_right(option.description.text, example), len(options) ** -0.5
        )


def _is_right(text: str, example: Example) -> bool:
    """A pattern passes any phrase that is long enough, so one that is far longer than the gold is wrong."""
    longest = max((len(answer.split()) for answer in example.gold.answers), default=0)
    is_padded = bool(example.gold.patterns and longest) and len(text.split()) > longest + _SPARE_WORDS
    return example.is_right(text) and not is_padded
