"""A Haystack component that goes behind a reader or a retriever, and building from Haystack's Documents."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import qa_lexsem
from qa_lexsem.errors import LexsemError, import_extra
from qa_lexsem.host import candidates
from qa_lexsem.model import Answer, Candidate, Evidence, Method, QuestionType, Scale
from qa_lexsem.scoring.features import softmax

import_extra("haystack", "haystack")

from haystack import Document, ExtractedAnswer, component  # noqa: E402

if TYPE_CHECKING:
    from qa_lexsem.building import Summary

_UNKNOWN = "neither the corpus nor the documents mention an answer"


@component
class LexsemRanker:
    """Reranks a reader's answers or reads a retriever's documents, and adds what a knowledge base knows."""

    def __init__(
        self,
        kb: str | os.PathLike[str],
        *,
        calibration_factor: float | None = 0.1,
        scale: Scale | None = None,
        method: Method | None = None,
        disable: Sequence[str] = (),
        weights: str | os.PathLike[str] | None = None,
    ) -> None:
        """`calibration_factor` is the reader's own; None, or a declared `scale`, takes scores as they are."""
        if calibration_factor is not None and not calibration_factor > 0:
            raise LexsemError(f"calibration_factor is {calibration_factor}. Give a number above 0, or None.")
        # Haystack saves a component by the attributes that are named like its parameters.
        self.kb, self.calibration_factor, self.scale = os.fspath(kb), calibration_factor, scale
        self.method, self.disable = method, list(disable)
        self.weights = None if weights is None else os.fspath(weights)
        self._lex: qa_lexsem.Lexsem | None = None

    def warm_up(self) -> None:
        self._loaded()

    def close(self) -> None:
        """Let go of the knowledge base. A later run opens it again."""
        lex, self._lex = self._lex, None
        if lex is not None:
            lex.close()

    @component.output_types(answers=list[ExtractedAnswer])
    def run(
        self,
        query: str,
        answers: list[ExtractedAnswer] | None = None,
        documents: list[Document] | None = None,
    ) -> dict[str, list[ExtractedAnswer]]:
        """The answers, best first, each with its `reason` in `meta`.

        They are a reader's `answers` with the added ones, or else those in a retriever's `documents`.
        """
        if answers is not None:
            return {"answers": self._behind_reader(query, answers)}
        if documents is None:
            raise LexsemError("LexsemRanker needs `answers` or `documents`. Connect a reader or a retriever.")
        return {"answers": self._behind_retriever(query, documents)}

    def _behind_retriever(self, query: str, documents: list[Document]) -> list[ExtractedAnswer]:
        texts = [
            candidates.Document(each.content, each.id, str(each.meta.get("title") or "") or None)
            for each in documents
            if each.content
        ]
        result = self._loaded().answer(query, documents=texts)
        return [_added(answer, query, result.type, documents) for answer in result.answers]

    def _behind_reader(self, query: str, answers: list[ExtractedAnswer]) -> list[ExtractedAnswer]:
        spans = [answer for answer in answers if answer.data is not None]
        no_answers = [answer for answer in answers if answer.data is None]
        scores = [span.score for span in spans]
        result = self._loaded().answer(
            query,
            map(
                _candidate,
                spans,
                scores if self.scale else _uncalibrated(scores, self.calibration_factor),
                strict=True,
            ),
            host_nil=_doubt(no_answers[0].score, scores, self.scale) if no_answers else None,
            scale=self.scale,
        )
        nil = result.nil or 0.0
        if not result.answers:
            ranked = [_rescored(entry, nil, _UNKNOWN) for entry in no_answers]
            return ranked + [_rescored(span, 0.0, _UNKNOWN) for span in spans]
        ranked = [
            _added(answer, query, result.type, [span.document for span in spans if span.document])
            if answer.candidate is None
            else _reranked(answer, spans[answer.candidate])
            for answer in result.answers
        ]
        place = sum(answer.score >= nil for answer in ranked)
        ranked[place:place] = [
            _rescored(entry, nil, "the documents may hold no answer") for entry in no_answers
        ]
        return ranked

    def _loaded(self) -> qa_lexsem.Lexsem:
        if self._lex is None:
            self._lex = qa_lexsem.load(
                self.kb, method=self.method, disable=self.disable, weights=self.weights
            )
        return self._lex


def build(documents: Iterable[Document], output: str | os.PathLike[str], **options: Any) -> Summary:
    """`qa_lexsem.build` from the Documents that have text, with the `title` and `date` in their `meta`."""
    records = (
        {"id": each.id, "text": each.content, "title": each.meta.get("title"), "date": each.meta.get("date")}
        for each in documents
        if each.content
    )
    return qa_lexsem.build(records, output, **options)


def _uncalibrated(scores: list[float], factor: float | None) -> list[float]:
    """Haystack's reader scores each span as sigmoid(factor × logit), which makes a sure reader look unsure.

    Scores that are shares of one probability already, or no probabilities at all, stay as they are.
    """
    if factor is None or sum(scores) <= 1 or not all(0 < score < 1 for score in scores):
        return scores
    return softmax([math.log(score / (1 - score)) / factor for score in scores])


def _doubt(no_answer: float, scores: list[float], scale: Scale | None) -> float:
    """The score of the no-answer entry as a probability."""
    if scale == "order":
        return float(no_answer > max(scores, default=-math.inf))
    if scale == "share":
        return no_answer / (no_answer + sum(scores) or 1)
    if scale == "logit" or not all(0 <= score <= 1 for score in (no_answer, *scores)):
        return softmax([no_answer, *scores])[0]
    return no_answer


def _candidate(span: ExtractedAnswer, score: float) -> Candidate:
    document = span.document
    return Candidate(span.data or "", score, document.id if document else None, _context(span))


def _context(span: ExtractedAnswer) -> str | None:
    return span.context or (span.document.content if span.document else None)


def _reranked(answer: Answer, span: ExtractedAnswer) -> ExtractedAnswer:
    evidence = [each for each in answer.evidence if each.sentence != _context(span)]
    return _rescored(span, answer.score, "; ".join(answer.reasons), evidence)


def _rescored(
    span: ExtractedAnswer, score: float, reason: str, evidence: Iterable[Evidence] = ()
) -> ExtractedAnswer:
    return replace(
        span, score=score, meta={**span.meta, **_meta(reason, evidence), "reader_score": span.score}
    )


def _added(answer: Answer, query: str, kind: QuestionType, documents: list[Document]) -> ExtractedAnswer:
    """With the given document that has its sentence, or else with that sentence as its document."""
    origin = "a definition from the knowledge base" if kind == "definition" else "from the knowledge base"
    if not answer.evidence:
        return ExtractedAnswer(
            query, answer.score, answer.text, meta=_meta("; ".join(answer.reasons) or origin, ())
        )
    sentence, reasons = answer.evidence[0].sentence, answer.reasons
    document = next((each for each in documents if sentence in (each.content or "")), None)
    if document is None:
        document = Document(content=sentence, meta={"source_id": answer.evidence[0].doc})
        reasons = (origin, *reasons)
    content = document.content or ""
    start = content.find(answer.text, content.index(sentence), content.index(sentence) + len(sentence))
    return ExtractedAnswer(
        query=query,
        score=answer.score,
        data=answer.text,
        document=document,
        context=sentence,
        document_offset=ExtractedAnswer.Span(start, start + len(answer.text)) if start >= 0 else None,
        meta=_meta("; ".join(reasons), answer.evidence),
    )


def _meta(reason: str, evidence: Iterable[Evidence]) -> dict[str, Any]:
    return {"reason": reason, "evidence": [asdict(each) for each in evidence]}
