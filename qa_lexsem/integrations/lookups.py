"""The look-ups that HTTP and MCP both offer. Their schemas and help are made from these signatures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, FiniteFloat

from qa_lexsem import tables
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import Answer, Candidate, Evidence, Label, QuestionType, Result
from qa_lexsem.questions import linking
from qa_lexsem.questions.analysis import MAX_QUESTION
from qa_lexsem.store.thesaurus import SharedContext
from qa_lexsem.thesaurus.lookup import entry_of

MAX_CANDIDATES = 1_000
MAX_CONTEXT = 20_000  # characters
MAX_NAME = 200  # characters
MAX_ROWS = 1_000

T = TypeVar("T")
Words = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
QuestionText = Annotated[
    str, Field(min_length=1, max_length=MAX_QUESTION, description="In the language of the corpus.")
]
Limit = Annotated[int, Field(ge=1, le=MAX_ROWS, description="How many to return.")]
Offset = Annotated[int, Field(ge=0, description="How many to skip.")]


class HostCandidate(BaseModel):
    """A possible answer that another system found."""

    text: str = Field(max_length=MAX_QUESTION)
    score: FiniteFloat = Field(0.0, description="On any scale; higher is better.")
    doc: str | None = Field(None, max_length=MAX_QUESTION)
    context: str | None = Field(None, max_length=MAX_CONTEXT, description="The text that it was found in.")


Candidates = Annotated[list[HostCandidate], Field(max_length=MAX_CANDIDATES)]


class Answers(BaseModel):
    """Best first. No answers means that the corpus does not say."""

    type: QuestionType
    focus: str | None
    organisation: str | None
    answers: list[Answer]


class Page[T](BaseModel):
    """Part of a list, with the length of the whole."""

    total: int
    items: list[T]


@dataclass(frozen=True)
class Role:
    person: str
    role: str
    organisation: str
    phrase: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Similar:
    word: str
    rank: int
    score: float
    shared: list[SharedContext]


class Lookups:
    def __init__(self, lex: Lexsem) -> None:
        self._lex = lex
        self.of_words: tuple[Callable[..., BaseModel], ...] = (
            self.define, self.labels, self.members, self.holders, self.roles, self.neighbours,
        )  # fmt: skip

    def answer(self, question: QuestionText, candidates: Candidates | None = None) -> Answers:
        """Answer a question, with source sentences. Given candidates are reranked, and answers from the
        tables added; if left out, the corpus is searched. No answers: the corpus does not say."""
        return _answers(self._lex.answer(question, None if candidates is None else _given(candidates)))

    def rerank(self, question: QuestionText, candidates: Candidates) -> Answers:
        """Reorder possible answers by what the corpus knows of them. None is dropped and none added.
        Each answer has the position of its candidate, and the reasons why it moved."""
        return _answers(self._lex.rerank(question, _given(candidates)))

    def define(self, name: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Answer]:
        """Say in a short phrase who or what a name is, best first, with source sentences."""
        return _page(self._lex.define(name), limit, offset)

    def labels(self, name: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Label]:
        """List the nouns that the corpus calls a name, most frequent first, with source sentences."""
        return _page(self._lex.labels(name), limit, offset)

    def members(self, noun: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Label]:
        """List the names that the corpus calls by a noun, most frequent first, with source sentences."""
        return _page(self._lex.members(noun), limit, offset)

    def holders(
        self,
        role: Words,
        organisation: Words,
        year: Annotated[int, Field(ge=1, le=9999)] | None = None,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> Page[Answer]:
        """Say who holds or held a role at an organisation or place, best first, with source sentences."""
        return _page(self._lex.holders(role, organisation, year), limit, offset)

    def roles(self, name: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Role]:
        """List the roles that a person holds or held, and where, with source sentences."""
        kb = self._lex.kb
        nouns = kb.roles.current()
        facts = (fact for match in linking.find(name, kb) for fact in kb.claims.about(match.name.key))
        found: dict[tuple[str, str, str], Role] = {}
        for fact in facts:
            if fact.organisation and tables.is_function(fact, nouns):
                row = fact.name, fact.noun, fact.organisation
                found.setdefault(row, Role(*row, fact.phrase, (fact.evidence,)))
        return _page(list(found.values()), limit, offset)

    def neighbours(self, word: Words, limit: Limit = 20, offset: Offset = 0) -> Page[Similar]:
        """List the words that the corpus uses most like a noun or name, with the contexts that they share."""
        kb = self._lex.kb
        thesaurus, entry = kb.thesaurus, entry_of(word, kb) or ""
        found = thesaurus.neighbours(entry)
        items = [
            Similar(each.word, each.rank, each.score, thesaurus.shared_contexts(entry, each.word, 3))
            for each in found[offset : offset + limit]
        ]
        return Page(total=len(found), items=items)


def _given(candidates: Candidates) -> list[Candidate]:
    return [Candidate(**dict(candidate)) for candidate in candidates]


def _answers(result: Result) -> Answers:
    organisation = result.question.organisation
    return Answers(type=result.type, focus=result.focus, organisation=organisation, answers=result.answers)


def _page[T](found: Sequence[T], limit: int, offset: int) -> Page[T]:
    return Page(total=len(found), items=list(found[offset : offset + limit]))
