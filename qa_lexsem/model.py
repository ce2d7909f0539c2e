"""What hosts, plugins and the core hand to each other."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Method = Literal["default", "paper"]
QuestionType = Literal["definition", "function", "which", "other"]
Expected = Literal["person", "organisation", "place", "date", "amount"]
Status = Literal["answered", "unknown", "unsupported"]


@dataclass(frozen=True, slots=True)
class Question:
    """An analysed question."""

    text: str
    type: QuestionType = "other"
    focus: str | None = None
    """The name to define, or the role or class noun in the singular."""
    organisation: str | None = None
    modifiers: tuple[str, ...] = ()
    """The words before the focus noun: *Russian* in *which Russian president*."""
    year: int | None = None
    ordinal: int | None = None
    """1 for *first*, -1 for *last*."""
    status: str | None = None
    """`former`, `current`, `vice` or `candidate`."""
    past: bool = False
    expects: Expected | None = None
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Candidate:
    """A host's possible answer. Scores may be on any scale; higher is better."""

    text: str
    score: float = 0.0
    doc: str | None = None
    context: str | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence that supports a fact or an answer."""

    doc: str | None
    sentence: str
    date: str | None = None
    title: str | None = None
    sentence_id: int | None = None
    """Opens the passage around the sentence, until the next rebuild. None for a host's own context."""
    mention: str | None = None
    """The words that stand for the entity: its name, a surname or a pronoun."""
    referent: str | None = None
    """Whom `mention` was taken to mean, if it is not the full name."""


@dataclass(frozen=True, slots=True)
class Support:
    """What a reranker holds for (weight above 0) or against a candidate, in log-odds."""

    weight: float = 0.0
    reasons: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer with a confidence from 0 to 1."""

    text: str
    score: float
    evidence: tuple[Evidence, ...] = ()
    reasons: tuple[str, ...] = ()
    candidate: int | None = None
    """The position in the host's list of the candidate that this is; None for an added answer."""


@dataclass(frozen=True, slots=True)
class Result:
    """The answers to one question, best first. No answers means NIL."""

    question: Question
    answers: list[Answer]

    @property
    def type(self) -> QuestionType:
        return self.question.type

    @property
    def focus(self) -> str | None:
        return self.question.focus

    def to_dict(self, id: str = "q1") -> dict[str, Any]:
        """The object that `ask --json` and `run` print."""
        return {
            "id": id,
            "type": self.type,
            "focus": self.focus,
            "answers": [asdict(a) for a in self.answers],
        }


@dataclass(frozen=True, slots=True)
class Label:
    """A name is a noun: Estonia is a ferry."""

    name: str
    label: str
    count: int
    phrases: tuple[str, ...]
    """The noun with its modifiers, most frequent first."""
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Neighbour:
    word: str
    rank: int
    score: float


@dataclass(frozen=True, slots=True)
class Term:
    """One person's time in an office."""

    person: str
    since: int | None
    until: int | None
    evidence: tuple[Evidence, ...]
