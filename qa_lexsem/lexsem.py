"""The object that `load` returns: a knowledge base with its own plugin manager."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from qa_lexsem import checks
from qa_lexsem.answering import abstention, combination, looked_up
from qa_lexsem.answering.candidate_names import spans_of
from qa_lexsem.corrections.effects import why_missing
from qa_lexsem.errors import LexsemError
from qa_lexsem.host.candidates import Document, in_documents
from qa_lexsem.knowledge import Knowledge
from qa_lexsem.model import Answer, Candidate, Method, Question, Result, Scale, Support
from qa_lexsem.plugins import NOT_IN_BASELINE, load_plugins
from qa_lexsem.scoring import nil, reranking
from qa_lexsem.scoring.features import Model
from qa_lexsem.scoring.weights import Weights
from qa_lexsem.store import KnowledgeBase

_LOOK_UPS = {
    "definition": ["lexsem_define"],
    "membership": ["lexsem_members"],
    "list": ["lexsem_members"],
    "which": ["lexsem_function_holders", "lexsem_members"],
}
_MODELS = (reranking.MODEL, looked_up.MODEL, combination.MODEL, abstention.MODEL)  # beside the plugins' own


class Lexsem(Knowledge):
    """Safe to share between threads, and to pass to worker processes."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        method: Method | None = None,
        baseline: bool = False,
        disable: Collection[str] = (),
        plugins: Iterable[object] = (),
        weights: str | os.PathLike[str] | Weights | None = None,
    ) -> None:
        """`method` defaults to the one that the knowledge base was built with. `baseline` leaves out the
        strategies, `disable` any installed plugin by name, and `plugins` adds objects with hooks.
        `weights` is a file that `qa-lexsem fit` wrote."""
        extra = tuple(plugins)
        self.manager, self.plugins = load_plugins([*disable, *(NOT_IN_BASELINE if baseline else ())], extra)
        self.hook = self.manager.hook
        super().__init__(path, "default" if baseline else method, weights)
        declared = (getattr(plugin, "MODEL", None) for plugin in self.manager.get_plugins())
        self._kb.weights.check([*_MODELS, *(model for model in declared if isinstance(model, Model))])
        self._baseline = baseline
        self._options = {"method": method, "baseline": baseline, "disable": tuple(disable), "plugins": extra}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Lexsem, **self._options, weights=self._kb.weights), (self._path,)  # type: ignore[arg-type]

    def analyse(self, text: str) -> Question:
        """What a question asks for."""
        return checks.question(self.hook.lexsem_analyse(text=checks.text(text, "question"), kb=self.kb))

    def answer(
        self,
        text: str,
        candidates: Iterable[Candidate] | None = None,
        *,
        host_nil: float | None = None,
        scale: Scale | None = None,
        documents: Iterable[str | Document] | None = None,
    ) -> Result:
        """Answer a question: behind a host if its `candidates` are given, else with the built-in host.

        `host_nil` is that host's own chance that there is no answer, and `scale` says what its scores mean.
        With a retriever's `documents`, the built-in host reads those in place of the corpus.
        """
        question, host_nil = self.analyse(text), checks.host_nil(host_nil)
        if candidates is not None or host_nil is not None:
            if documents is not None:
                raise LexsemError("Give a reader's candidates or a retriever's documents, not both.")
            given = checks.candidates(() if candidates is None else candidates, scale)
            answer_with = partial(self._behind_host, question, given, host_nil)
        elif documents is not None:
            answer_with = partial(self._behind_retriever, question, checks.documents(documents))
        else:
            answer_with = partial(self._alone, question)
        kb = self.kb
        result = answer_with(kb)
        notes = why_missing(
            question, _texts(result), lambda uncorrected: _texts(answer_with(uncorrected)), kb
        )
        return replace(result, notes=notes) if notes else result

    def rerank(self, text: str, candidates: Iterable[Candidate], *, scale: Scale | None = None) -> Result:
        """Only reorder: no candidate is dropped and no answer added."""
        question, given, kb = self.analyse(text), checks.candidates(candidates, scale), self.kb
        return Result(question, self._rerank(question, given, kb))

    def define(self, name: str) -> list[Answer]:
        """What a name is, best first."""
        question = Question(checks.text(name, "name"), "definition", name, names=(name,))
        return self._look_up(question, self.kb) or []

    def guesses(
        self, question: Question, kb: KnowledgeBase, documents: Sequence[Document] | None = None
    ) -> list[Answer]:
        """The built-in host's candidates reranked, before `answer` decides whether to give them."""
        if documents is None:
            found = self.hook.lexsem_candidates(question=question, kb=kb)
        else:
            found = in_documents(question, documents, kb)
        candidates = checks.candidates(() if found is None else found)
        if nil.asks_the_unknown(question, candidates, kb):
            return []
        supports = self._supports(question, candidates, kb)
        conflicting = {i for given in supports for i, support in enumerate(given) if support.conflict}
        reranked = reranking.rerank(question, candidates, supports, kb.weights)
        return [answer for answer in reranked if answer.candidate not in conflicting]

    def sources(
        self, question: Question, candidates: Sequence[Candidate], host_nil: float | None, kb: KnowledgeBase
    ) -> combination.Sources:
        """What `answer` combines behind a host: its candidates reranked, and our own answers."""
        reranked = self._rerank(question, candidates, kb)
        found = self._look_up(question, kb)
        # Where the host has no answer its retrieval may have failed, so the built-in host tries too.
        tries_too = _is_nil(host_nil) and found is None and not question.unsupported and self._weighs(kb)
        guesses = nil.settled(question, self.guesses(question, kb), kb) if tries_too else []
        adds_names = self.manager.has_plugin("spans")
        return combination.Sources(question, candidates, reranked, found, host_nil, adds_names, guesses)

    def _alone(self, question: Question, kb: KnowledgeBase) -> Result:
        if question.unsupported:
            return Result(question, [])
        if (answers := self._look_up(question, kb)) is not None:
            return Result(question, answers)
        return Result(question, nil.settled(question, self.guesses(question, kb), kb))

    def _behind_retriever(
        self, question: Question, documents: Sequence[Document], kb: KnowledgeBase
    ) -> Result:
        if question.unsupported:
            return Result(question, [])
        read = nil.settled(question, self.guesses(question, kb, documents), kb)
        best: dict[str, Answer] = {}
        for answer in sorted([*(self._look_up(question, kb) or ()), *read], key=lambda answer: -answer.score):
            best.setdefault(kb.language.name_key(answer.text), answer)
        return Result(question, list(best.values()))

    def _behind_host(
        self, question: Question, candidates: Sequence[Candidate], host_nil: float | None, kb: KnowledgeBase
    ) -> Result:
        sources = self.sources(question, candidates, host_nil, kb)
        ours = [replace(answer, candidate=None) for answer in sources.looked_up or sources.guesses]
        if not ours and not self._baseline and nil.asks_the_unknown(question, candidates, kb):
            return Result(question, [], nil=None if host_nil is None else 1.0)
        if not self._weighs(kb) or (ours and question.type in ("membership", "list")):
            return Result(question, ours if _is_nil(host_nil) else [*ours, *sources.reranked], nil=host_nil)
        answers = combination.combine(sources, kb) if candidates else ours
        if host_nil is None or not answers:
            return Result(question, answers, nil=None if host_nil is None else 1.0)
        chance = abstention.chance_of_nil(sources, answers[0], kb.weights)
        return Result(question, answers if answers[0].score >= chance else [], nil=chance)

    def _weighs(self, kb: KnowledgeBase) -> bool:
        """The baseline and the papers' method take a host at its word."""
        return not self._baseline and kb.method != "paper"

    def _look_up(self, question: Question, kb: KnowledgeBase) -> list[Answer] | None:
        for hook in _LOOK_UPS.get(question.type, ["lexsem_function_holders"]):
            if (answers := getattr(self.hook, hook)(question=question, kb=kb)) is not None:
                return checks.answers(answers, hook)
        return None

    def _rerank(self, question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Answer]:
        pools = self.manager.has_plugin("spans") and kb.method != "paper"
        meanings = [span.meaning for span in spans_of(candidates, kb)] if pools else None
        supports = self._supports(question, candidates, kb)
        return reranking.rerank(question, candidates, supports, kb.weights, meanings)

    def _supports(
        self, question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
    ) -> list[list[Support]]:
        if not candidates:
            return []
        results = self.hook.lexsem_rerank(question=question, candidates=candidates, kb=kb)
        return [checks.supports(result, len(candidates)) for result in results]


def _texts(result: Result) -> list[str]:
    return [answer.text for answer in result.answers]


def _is_nil(host_nil: float | None) -> bool:
    """Whether a host thinks no answer likelier than any."""
    return host_nil is not None and host_nil > 1 - host_nil


def rank(
    question: Question,
    candidates: Sequence[Candidate],
    evidence: Iterable[Sequence[Support | float]],
    kb: KnowledgeBase | None = None,
) -> list[Answer]:
    """Weigh what `lexsem_rerank` returned against the host's own scores: every candidate, best first.

    Give `kb` if it was opened with weights of your own.
    """
    given = checks.candidates(candidates)
    supports = [checks.supports(result, len(given)) for result in evidence]
    return reranking.rerank(question, given, supports, kb.weights if kb else Weights())
