"""What models learn from: gold questions, and the choices between options that those pose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qa_lexsem.evaluation import Gold, Posed, is_right, read_gold, read_questions
from qa_lexsem.scoring.features import Features


@dataclass(frozen=True)
class Example:
    """A question with its gold."""

    posed: Posed
    gold: Gold
    judge: Callable[[str | None, Gold], bool] = is_right

    def is_right(self, answer: str | None) -> bool:
        """None stands for NIL."""
        return self.judge(answer, self.gold)

    @property
    def document(self) -> str:
        """Questions on one document are alike, so cross-validation keeps them together."""
        return self.gold.docs[0] if self.gold.docs else self.posed.text


@dataclass(frozen=True)
class Choice:
    """Rival options, of which any number may be right. If none is, `none` is the right choice."""

    options: Sequence[Features]
    right: Sequence[bool]
    none: Features = field(default_factory=dict)
    weight: float = 1.0
    variant: str = ""
    """The special case that this is, if it gets weights of its own: see `Fitted.variant`."""
    document: str = ""
    source: str = ""
    """The file that it comes from, for the record."""

    @classmethod
    def binary(
        cls, features: Features, right: bool, weight: float = 1.0, document: str = "", source: str = ""
    ) -> Choice:
        """A case for plain logistic regression. Its features need a constant one for the intercept."""
        return cls([features], [right], weight=weight, document=document, source=source)


def read_examples(path: Path, lang: str) -> list[Example]:
    return [Example(*pair) for pair in zip(read_questions(path, lang), read_gold(path, lang), strict=True)]
