"""The definition questions that the three models of definitions are fitted on."""

from collections.abc import Callable, Iterable, Iterator

import known
from question_sets import Bench, is_held_out, language_of

from qa_lexsem import Lexsem
from qa_lexsem.answering.definitions import bearers
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.model import Entity

WELL_KNOWN = ("own/en-known", "own/nl-known", "en/known", "nl/known")
RARE = ("own/en", "own/nl", "en/questions", "nl/questions")


def examples(bench: Bench, name: str) -> list[Example]:
    """The definition questions of a file."""
    if "known" in name:
        return known.examples(bench.path(name), language_of(name))
    return [each for each in bench.examples(name) if each.gold.type == "definition"]


def choices(bench: Bench, pose: Callable[[Example, Lexsem], Iterable[Choice]]) -> Iterator[Choice]:
    for name in (*WELL_KNOWN, *RARE):
        is_own = name.startswith("own/")
        training = [each for each in examples(bench, name) if is_own or not is_held_out(each.gold.id)]
        yield from bench.choices(name, pose, training)


def meant(example: Example, lex: Lexsem) -> list[Entity]:
    """The usual bearer of the name, if the question has an answer."""
    matches = bearers(lex.analyse(example.posed.text), lex.kb) if example.gold.answers else []
    return [match.entity for match in matches if match.entity.classes][:1] or [m.entity for m in matches[:1]]


def gold_text(example: Example) -> str:
    """All the words that the gold answers and patterns use."""
    patterns = (pattern.pattern.replace(r"\b", " ") for pattern in example.gold.patterns)
    return known.normal(" ".join([*example.gold.answers, *patterns]))
