"""What hosts, plugins and the core hand to each other."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Method = Literal["default", "paper"]
QuestionType = Literal["definition", "function", "which", "membership", "list", "other"]
Expected = Literal["person", "organisation", "place", "date", "amount"]
Scale = Literal["probability", "logit", "share", "order", "calibrated"]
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
    until: int | None = None
    """The end of the period that is asked about; `year` is its start."""
    before: str | None = None
    """The holder whose predecessor is asked for."""
    after: str | None = None
    """The holder whose successor is asked for."""
    event: Literal["start", "end"] | None = None
    """Whether `year` is that of taking or of leaving the role."""
    member: str | None = None
    """The name in *Is Sabena an airline?*, whose `focus` is the class."""
    unsupported: Literal["yes/no", "why", "how", "language"] | None = None
    """Why no answer is sought: a kind of question that we do not answer, or another language."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A host's possible answer. Scores may be on any scale; higher is better."""

    text: str
    score: float | None = None
    """Give all candidates one, or none: then their order counts."""
    doc: str | None = None
    context: str | None = None
    evidence: Evidence | None = None
    """The stored sentence behind `context`, if the host knows it."""
    reasons: tuple[str, ...] = ()
    scale: Scale | None = None
    """What the score means; None lets qa_lexsem guess."""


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
    conflict: bool = False
    """The candidate is known to be something else than what is asked for."""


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
    nil: float | None = None
    """The chance that there is no answer, if the host gave its own doubt."""
    notes: tuple[str, ...] = ()
    """Why an answer is missing, where a verdict or a correction took it away."""

    @property
    def type(self) -> QuestionType:
        return self.question.type

    @property
    def focus(self) -> str | None:
        return self.question.focus

    @property
    def status(self) -> Status:
        if self.answers:
            return "answered"
        return "unsupported" if self.question.unsupported else "unknown"

    def to_dict(self, id: str = "q1") -> dict[str, Any]:
        """The object that `ask --json` and `run` print."""
        result: dict[str, Any] = {
            "id": id,
            "type": self.type,
            "focus": self.focus,
            "status": self.status,
            "answers": [asdict(a) for a in self.answers],
        }
        if self.notes:
            result["notes"] = list(self.notes)
        if self.nil is not None:
            result["nil"] = self.nil
        return result


@dataclass(frozen=True, slots=True)
class Label:
    """A name is a noun: Estonia is a ferry."""

    name: str
    label: str
    count: int
    phrases: tuple[str, ...]
    """The noun with its modifiers, most frequent first."""
    evidence: tuple[Evidence, ...]
    chance: float = 1.0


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
    role: str = ""
    organisation: str | None = None
    ordinal: int | None = None
    attested: tuple[int, ...] = ()
    """The years in which a sentence shows the person in office."""
    inferred: tuple[str, ...] = ()
    """Those of `since`, `until` and `ordinal` that no sentence states."""
    current: bool = False
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing, under all its spellings."""

    name: str
    aliases: tuple[str, ...]
    """Its other spellings, most frequent first."""
    kind: str | None
    """`person`, `organisation`, `place`, `group` or `thing`; `term` for a common noun that is defined."""
    classes: dict[str, float]
    """The chance that it is each noun, the best attested first. A compound also counts for its head."""
    mentions: int
    documents: int
    key: str
    """Tells it from its namesakes, until the next rebuild."""
