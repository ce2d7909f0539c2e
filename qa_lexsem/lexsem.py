"""The object that `load` returns: a knowledge base with its own plugin manager."""

import math
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.knowledge import Knowledge
from qa_lexsem.model import Answer, Candidate, Method, Question, Result, Support
from qa_lexsem.plugins import STRATEGIES, load_plugins
from qa_lexsem.scoring import nil, ranking
from qa_lexsem.store import KnowledgeBase

MAX_CANDIDATES = 10_000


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
    ) -> None:
        """`method` defaults to the one that the knowledge base was built with. `baseline` leaves out the
        strategies, `disable` any installed plugin by name, and `plugins` adds objects with hooks."""
        # As the paper's, the baseline's retrieval knows no classes.
        super().__init__(path, "paper" if baseline else method)
        self._baseline = baseline
        extra = tuple(plugins)
        self._options = {"method": method, "baseline": baseline, "disable": tuple(disable), "plugins": extra}
        self.manager, self.plugins = load_plugins([*disable, *(STRATEGIES if baseline else ())], extra)
        self.hook = self.manager.hook

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Lexsem, **self._options), (self._path,)  # type: ignore[arg-type]

    def analyse(self, text: str) -> Question:
        if (question := self.hook.lexsem_analyse(text=text, kb=self.kb)) is None:
            raise LexsemError("No plugin analyses questions. Switch the plugin 'analysis' back on.")
        return question

    def answer(self, text: str, candidates: Iterable[Candidate] | None = None) -> Result:
        """Answer a question: behind a host if its `candidates` are given, else with the built-in host."""
        return self._answer(self.analyse(text), candidates)

    def rerank(self, text: str, candidates: Iterable[Candidate]) -> Result:
        """Only reorder: no candidate is dropped and no answer added."""
        question = self.analyse(text)
        return Result(question, self._rerank(question, _checked(candidates), self.kb))

    def define(self, name: str) -> list[Answer]:
        """What a name is, best first."""
        question = Question(name, "definition", name, names=(name,))
        return self.hook.lexsem_define(question=question, kb=self.kb) or []

    def holders(self, role: str, organisation: str, year: int | None = None) -> list[Answer]:
        """Who holds or held a role, best first."""
        kb = self.kb
        question = self.analyse(f"{role} {kb.language.of} {organisation} {year or ''}")
        focus = question.focus if question.type == "function" else role.lower()
        question = replace(
            question,
            type="function",
            focus=focus,
            organisation=organisation,
            expects="person",
            year=year,
            past=bool(year),
        )
        return self._answer(question, None).answers

    def _answer(self, question: Question, candidates: Iterable[Candidate] | None) -> Result:
        kb = self.kb
        looked_up = (
            self.hook.lexsem_define(question=question, kb=kb)
            if question.type == "definition"
            else self.hook.lexsem_function_holders(question=question, kb=kb)
        )
        if candidates is not None:
            given = _checked(candidates)
            if not looked_up and not self._baseline and nil.asks_the_unknown(question, given, kb):
                return Result(question, [])
            reranked = self._rerank(question, given, kb)
            if kb.method == "paper":
                return Result(question, [*(looked_up or ()), *reranked])
            return Result(question, ranking.add(reranked, looked_up or ()))
        if looked_up is not None:
            return Result(question, list(looked_up))
        found = _checked(self.hook.lexsem_candidates(question=question, kb=kb) or ())
        if nil.asks_the_unknown(question, found, kb):
            return Result(question, [])
        answers = self._rerank(question, found, kb)
        return Result(question, [] if nil.is_guess(question, answers, found, kb) else answers)

    def _rerank(self, question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Answer]:
        results = (
            self.hook.lexsem_rerank(question=question, candidates=candidates, kb=kb) if candidates else []
        )
        return rank(question, candidates, results)


def rank(
    question: Question, candidates: Sequence[Candidate], evidence: Iterable[Sequence[Support | float]]
) -> list[Answer]:
    """Weigh what `lexsem_rerank` returned against the host's own scores: every candidate, best first."""
    supports = [
        [each if isinstance(each, Support) else Support(float(each)) for each in result]
        for result in evidence
    ]
    if any(
        len(each) != len(candidates) or not all(math.isfinite(s.weight) for s in each) for each in supports
    ):
        raise LexsemError(
            "A plugin's lexsem_rerank must give one finite weight for each candidate. "
            "`qa-lexsem plugins` lists them."
        )
    return ranking.combine(question, candidates, supports)


def _checked(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    given = tuple(candidates)
    if len(given) > MAX_CANDIDATES:
        raise LexsemError(f"There are {len(given):,} candidates; the limit is {MAX_CANDIDATES:,}.")
    for candidate in given:
        if not isinstance(candidate, Candidate) or not isinstance(candidate.text, str):
            raise LexsemError(f"{candidate!r} is not a Candidate(text, score).")
        if not isinstance(candidate.score, Real) or not math.isfinite(candidate.score):
            raise LexsemError(
                f"The candidate {candidate.text!r} has the score {candidate.score!r}. Give a finite number."
            )
    return given
