"""The arguments and results of the look-ups, with their limits, as HTTP and MCP publish them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from qa_lexsem.integrations.arguments import Arguments
from qa_lexsem.model import (
    Answer,
    Evidence,
    QuestionType,
    Scale,
    Status,
    Term,
)
from qa_lexsem.questions.analysis import MAX_QUESTION
from qa_lexsem.store.thesaurus import SharedContext

MAX_CANDIDATES = 1_000
MAX_CONTEXT = 20_000  # characters
MAX_NAME = 200  # characters
MAX_ROWS = 1_000
MAX_REACH = 50  # sentences

Words = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
QuestionText = Annotated[
    str, Field(min_length=1, max_length=MAX_QUESTION, description="In the language of the corpus.")
]
EntityKey = Annotated[
    str | None, Field(max_length=MAX_QUESTION, description="A `key` from `entities`, to choose a namesake.")
]
Organisation = Annotated[
    str, Field(max_length=MAX_NAME, description="Empty for a role that is held at none, such as pope.")
]
HostNil = Annotated[
    FiniteFloat | None,
    Field(ge=0, le=1, description="The chance of no answer, by the system that found the candidates."),
]
DeclaredScale = Annotated[Scale | None, Field(description="What their scores mean. Left out, it is guessed.")]
Year = Annotated[int, Field(ge=1, le=9999)]
SentenceId = Annotated[int, Field(ge=0, description="From a piece of evidence, or from `search`.")]
Reach = Annotated[int, Field(ge=0, le=MAX_REACH, description="Sentences on each side.")]
Limit = Annotated[int, Field(ge=1, le=MAX_ROWS, description="How many to return.")]
Offset = Annotated[int, Field(ge=0, description="How many to skip.")]


class HostCandidate(Arguments):
    """A possible answer that another system found."""

    text: str = Field(max_length=MAX_QUESTION)
    score: FiniteFloat | None = Field(None, description="Higher is better. Give all a score, or none.")
    doc: str | None = Field(None, max_length=MAX_QUESTION)
    context: str | None = Field(None, max_length=MAX_CONTEXT, description="The text that it was found in.")


Candidates = Annotated[list[HostCandidate], Field(max_length=MAX_CANDIDATES)]


class Answers(BaseModel):
    """Best first."""

    type: QuestionType
    focus: str | None
    organisation: str | None
    answers: list[Answer]
    status: Status = Field(
        description="`unknown`: the corpus does not say. `unsupported`: it was not searched."
    )
    unsupported: str | None = Field(description="Why not: a yes/no, why or how question, or its language.")
    nil: float | None = Field(description="The chance that there is no answer, if `host_nil` was given.")
    notes: tuple[str, ...] = Field(description="Which answers a verdict or a correction has taken away.")


class Page[T](BaseModel):
    """Part of a list, with the length of the whole."""

    total: int
    items: list[T]


class Holders(Page[Answer]):
    notes: tuple[str, ...] = Field(description="Which holders a verdict or a correction has taken away.")


@dataclass(frozen=True, kw_only=True)
class Role(Term):
    """A term in a person's list of roles."""

    organisation: str
    phrase: str


@dataclass(frozen=True, kw_only=True)
class Hit(Evidence):
    score: float


@dataclass(frozen=True)
class Similar:
    word: str
    rank: int
    score: float
    shared: list[SharedContext]
