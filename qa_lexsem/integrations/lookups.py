"""The look-ups that HTTP and MCP both offer. Their schemas and help are made from these signatures."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, fields

from pydantic import BaseModel

from qa_lexsem.answering import definitions
from qa_lexsem.corrections.effects import missing_holders
from qa_lexsem.errors import LexsemError
from qa_lexsem.host import search
from qa_lexsem.integrations.schemas import (
    Answers,
    Candidates,
    DeclaredScale,
    EntityKey,
    Hit,
    Holders,
    HostNil,
    Limit,
    Offset,
    Organisation,
    Page,
    QuestionText,
    Reach,
    Role,
    SentenceId,
    Similar,
    Words,
    Year,
)
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import (
    Answer,
    Candidate,
    Entity,
    Evidence,
    Label,
    Result,
    Term,
)
from qa_lexsem.thesaurus.lookup import entry_of

MAX_HITS = 100  # sentences that a search finds
SHARED_CONTEXTS = 3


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
        lex, meant = self._lex, self._meant(name, entity)
        found = definitions.of_entity(meant, lex.kb) if isinstance(meant, Entity) else lex.define(meant)
        return _page(found, limit, offset)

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
        year: Year | None = None,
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

    def passage(self, sentence_id: SentenceId, reach: Reach = 2) -> Page[Evidence]:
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
    values.update(organisation=term.organisation or "", phrase=phrase)
    return Role(**values)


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
