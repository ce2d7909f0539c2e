"""What models learn from: gold questions, and the choices between options that those pose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation import Gold, Posed, is_right, read_gold, read_questions
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import Result
from qa_lexsem.scoring.features import Features


@dataclass(frozen=True)
class Example:
    """A question with its gold."""

    posed: Posed
    gold: Gold
    judge: Callable[[str | None, Gold], bool] = is_right
    source: str = ""
    """The name of its file."""

    def is_right(self, answer: str | None) -> bool:
        """None stands for NIL."""
        return self.judge(answer, self.gold)

    def ask(self, lex: Lexsem) -> Result:
        posed = self.posed
        return lex.answer(posed.text, posed.candidates, host_nil=posed.host_nil)

    def is_answered_by(self, lex: Lexsem) -> bool:
        answers = self.ask(lex).answers
        return self.is_right(answers[0].text if answers else None)

    @property
    def document(self) -> str:
        """Questions on one document are alike, so cross-validation keeps them together."""
        cited = (str(candidate.doc) for candidate in self.posed.candidates or () if candidate.doc)
        return self.gold.docs[0] if self.gold.docs else next(cited, self.posed.text)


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
    pairs = zip(read_questions(path, lang), read_gold(path, lang), strict=True)
    examples = [Example(posed, gold, source=path.name) for posed, gold in pairs]
    for example in examples:
        if example.gold.nil is None:
            raise LexsemError(
                f"{example.posed.where}: the question has no `answers` to learn from. "
                "Give them, or NIL where there is none."
            )
    return examples
