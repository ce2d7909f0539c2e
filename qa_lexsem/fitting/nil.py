"""Fitting the last word on the built-in host's answers: is the first one right, or is there none?"""

from collections.abc import Iterator

from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.scoring import nil

MODEL = nil.MODEL
_CAUTION = 1.6  # a confident wrong answer does more harm than a modest right one, so it weighs more


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    question, kb = lex.analyse(example.posed.text), lex.kb
    if question.unsupported or question.type in ("definition", "membership", "list"):
        return
    is_looked_up = lex.hook.lexsem_function_holders(question=question, kb=kb) is not None
    if not is_looked_up and (answers := lex.guesses(question, kb)):
        right = [example.is_right(answers[0].text), example.is_right(None)]
        yield Choice(nil.outcomes(question, answers, kb), right, weight=1.0 if any(right) else _CAUTION)
