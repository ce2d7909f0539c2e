"""The look-ups that HTTP and MCP both offer. Their schemas and help are made from these signatures."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from qa_lexsem.corrections.effects import missing_holders
from qa_lexsem.errors import LexsemError
from qa_lexsem.host import search
from qa_lexsem.integrations.arguments import Arguments
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import (
    Answer,
    Candidate,
    Entity,
    Evidence,
    Label,
    QuestionType,
    Result,
    Scale,
    Status,
    Term,
)
from qa_lexsem.questions.analysis import MAX_QUESTION
from qa_lexsem.store.thesaurus import SharedContext
from qa_lexsem.thesaurus.lookup import entry_of

MAX_CANDIDATES = 1_000
MAX_CONTEXT = 20_000  # characters
MAX_NAME = 200  # characters
MAX_ROWS = 1_000
MAX_HITS = 100  # sentences that a search finds
MAX_REACH = 50  # sentences
SHARED_CONTEXTS = 3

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


class Lookups:
    def __init__(self, lex: Lexsem) -> None:
        self._lex = lex
        self.of_questions: tuple[Callable[..., BaseModel], ...] = (self.answer, self.rerank)
        self.of_words: tuple[Callable[..., BaseModel], ...] = (
            self.define, self.labels, self.members, self.holders, self.roles, self.neighbours,
            self.entities, self.timeline, self.search, self.passage,
        )  # fmt: skip

    def answer(
        self,
        question: QuestionText,
        candidates: Candidates | None = None,
        host_nil: HostNil = None,
        scale: DeclaredScale = None,
    ) -> Answers:
        """Answer a question, with source sentences. Given candidates are reranked, and answers from the
        tables added; if left out, the corpus is searched. Without answers, `status` says why."""
        given = None if candidates is None else _given(candidates)
        return _answers(self._lex.answer(question, given, host_nil=host_nil, scale=scale))

    def rerank(self, question: QuestionText, candidates: Candidates, scale: DeclaredScale = None) -> Answers:
        """Reorder possible answers by what the corpus knows of them. None is dropped and none added.
        Each answer has the position of its candidate, and the reasons why it moved."""
        return _answers(self._lex.rerank(question, _given(candidates), scale=scale))

    def entities(self, name: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Entity]:
        """List the things that a name may stand for, most prominent first, with aliases, kind and classes."""
        return _page(self._lex.entities(name), limit, offset)

    def define(
        self, name: Words, entity: EntityKey = None, limit: Limit = 20, offset: Offset = 0
    ) -> Page[Answer]:
        """Say in a short phrase who or what a name is, best first, with source sentences."""
        return _page(self._lex.define(name), limit, offset)

    def labels(
        self, name: Words, entity: EntityKey = None, limit: Limit = 20, offset: Offset = 0
    ) -> Page[Label]:
        """List the nouns that the corpus calls a name, most frequent first, with source sentences."""
        return _page(self._lex.labels(self._meant(name, entity)), limit, offset)

    def members(self, noun: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Label]:
        """List the names that the corpus calls by a noun, most frequent first, with source sentences."""
        return _page(self._lex.members(noun), limit, offset)

    def holders(
        self,
        role: Words,
        organisation: Organisation,
        year: Annotated[int, Field(ge=1, le=9999)] | None = None,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> Holders:
        """List all who hold or held a role at an organisation or place, the latest first, with source
        sentences. With a year, only those who may have held it then."""
        page = _page(self._lex.holders(role, organisation, year), limit, offset)
        return Holders(**dict(page), notes=missing_holders(role, organisation, self._lex.kb))

    def timeline(
        self, role: Words, organisation: Organisation, limit: Limit = 20, offset: Offset = 0
    ) -> Page[Term]:
        """List the terms of an office in order of time, with their years and source sentences. Those that
        nothing dates come last."""
        return _page(self._lex.timeline(role, organisation), limit, offset)

    def roles(
        self, name: Words, entity: EntityKey = None, limit: Limit = 20, offset: Offset = 0
    ) -> Page[Role]:
        """List the roles that a person holds or held, where and when, with source sentences."""
        terms, of = self._lex.roles(self._meant(name, entity)), self._lex.kb.language.of
        return _page([_role(term, of) for term in terms], limit, offset)

    def neighbours(self, word: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Similar]:
        """List the words that the corpus uses most like a noun or name, with the contexts that they share."""
        kb = self._lex.kb
        thesaurus, entry = kb.thesaurus, entry_of(word, kb) or ""
        found = thesaurus.neighbours(entry)
        items = [
            Similar(
                each.word, each.rank, each.score, thesaurus.shared_contexts(entry, each.word, SHARED_CONTEXTS)
            )
            for each in found[offset : offset + limit]
        ]
        return Page(total=len(found), items=items)

    def search(self, query: QuestionText, limit: Limit = 20, offset: Offset = 0) -> Page[Hit]:
        """Find the sentences that best match a question or some keywords. Use it when `answer` finds nothing,
        or for a question that it does not support."""
        found = search.sentences(query, self._lex.kb, MAX_HITS)
        hits = [Hit(**asdict(evidence), score=score) for evidence, score in found[offset : offset + limit]]
        return Page(total=len(found), items=hits)

    def passage(
        self,
        sentence_id: Annotated[int, Field(ge=0, description="From a piece of evidence, or from `search`.")],
        reach: Annotated[int, Field(ge=0, le=MAX_REACH, description="Sentences on each side.")] = 2,
    ) -> Page[Evidence]:
        """Give the text around a source sentence: its neighbours in its document, in order."""
        found = self._lex.passage(sentence_id, reach)
        return Page(total=len(found), items=found)

    def _meant(self, name: str, key: str | None) -> str | Entity:
        if key is None:
            return name
        for entity in self._lex.entities(name):
            if entity.key == key:
                return entity
        raise LexsemError(f"No entity named {name!r} has the key {key!r}. Look the name up with `entities`.")


def _given(candidates: Candidates) -> list[Candidate]:
    return [Candidate(**dict(candidate)) for candidate in candidates]


def _role(term: Term, of: str) -> Role:
    values = {field.name: getattr(term, field.name) for field in fields(term)}
    phrase = f"{term.role} {of} {term.organisation}" if term.organisation else term.role
    return Role(**values | {"organisation": term.organisation or ""}, phrase=phrase)


def _answers(result: Result) -> Answers:
    return Answers(
        status=result.status,
        unsupported=result.question.unsupported,
        type=result.type,
        focus=result.focus,
        organisation=result.question.organisation,
        answers=result.answers,
        nil=result.nil,
        notes=result.notes,
    )


def _page[T](found: Sequence[T], limit: int, offset: int) -> Page[T]:
    return Page(total=len(found), items=list(found[offset : offset + limit]))
