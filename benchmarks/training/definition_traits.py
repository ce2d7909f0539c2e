"""Which modifiers of a right class belong in its definition."""

from collections.abc import Iterator

import definition_sets
from known import LINKS, Known, normal
from question_sets import Bench

from qa_lexsem import Lexsem
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.pooling.definitions import claims_about, classes, phrases_in, traits
from training import definition_classes

MODEL = traits.MODEL
PENALTY = 1.0
AFTER = ("definition_classes",)
CLASSES = 2  # of each entity


def choices(bench: Bench) -> Iterator[Choice]:
    return definition_sets.choices(bench, pose)


def pose(example: Example, lex: Lexsem) -> Iterator[Choice]:
    for entity in definition_sets.meant(example, lex):
        claims = claims_about(entity, lex.kb)
        ranked = classes.classes(entity, claims, lex.kb)
        all_traits = traits.Traits(entity, phrases_in(claims, lex.kb), ranked, lex.kb)
        for class_ in ranked[:CLASSES]:
            if definition_classes.is_right(class_.noun, example):
                found = all_traits.of(class_)
                for trait in found:
                    yield Choice.binary(
                        trait.features, is_right(trait.modifier.text, example), len(found) ** -0.5
                    )


def is_right(modifier: str, example: Example) -> bool:
    if isinstance(example.judge, Known):
        has_trait, others = example.judge.parts(normal(modifier))
        return has_trait and not others
    content = set(normal(modifier).split()) - LINKS
    gold = definition_sets.gold_text(example)
    return 2 * len([word for word in content if word in gold]) >= len(content)
