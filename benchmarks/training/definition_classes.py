"""Which of an entity's nouns says what it is."""

from collections.abc import Iterator

import definition_sets
from known import Known, normal
from question_sets import Bench

from qa_lexsem import Lexsem
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.pooling.definitions import claims_about, classes

MODEL = classes.MODEL
PENALTY = 1.0
AFTER = ("claims",)


def choices(bench: Bench) -> Iterator[Choice]:
    return definition_sets.choices(bench, pose)


def pose(example: Example, lex: Lexsem) -> Iterator[Choice]:
    for entity in definition_sets.meant(example, lex):
        found = classes.classes(entity, claims_about(entity, lex.kb), lex.kb)
        for class_ in found:
            yield Choice.binary(class_.features, is_right(class_.noun, example), len(found) ** -0.5)


def is_right(noun: str, example: Example) -> bool:
    if isinstance(example.judge, Known):
        return example.judge.has_class(normal(noun))
    return example.is_right(noun) or normal(noun) in definition_sets.gold_text(example)
