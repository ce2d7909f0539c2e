"""Runs: a system's answers to a set of questions, made, written and read."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation import trec
from qa_lexsem.evaluation.formats import is_json, json_records
from qa_lexsem.evaluation.questions import Gold, Posed
from qa_lexsem.evaluation.records import NIL, Record, check_unique, id_key, listed, whole_json
from qa_lexsem.files import format_suffix, json_lines, numbered_lines, read_text
from qa_lexsem.model import Answer, Evidence, Result
from qa_lexsem.outputs import Kind

RunFormat = Literal["jsonl", "trec"]
Answerer = Callable[..., Result]
"""Such as `Lexsem.answer`. It gets `host_nil` only from lines that have it."""
TAGS = ("baseline", "contexts", "paper", "default")
_FIELDS = {"id", "type", "focus", "status", "answers", "nil", "version", "notes"}
_ANSWER_FIELDS = {each.name for each in fields(Answer)}


@dataclass(frozen=True, slots=True)
class Given:
    """An answer in a run. Another system's may have no score, or one on any scale."""

    text: str
    score: float | None = None
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Run:
    name: str
    source: str
    answers: dict[str, list[Given]]
    """By `id_key`, best first. An empty list is NIL."""
    version: str | None = None
    """The language that was chosen from a question file with several."""
    nil_scores: dict[str, float] = field(default_factory=dict)
    """By `id_key`, the confidence in NIL, where the run gives one."""

    def check_ids(self, golds: Sequence[Gold]) -> None:
        known = {id_key(gold.id) for gold in golds}
        if unknown := [id for id in self.answers if id not in known]:
            remedy = "Use the gold file of this run's questions"
            if not any(gold.question for gold in golds):
                remedy += ", or add --questions FILE so that questions without a pattern count as NIL"
            raise LexsemError(f"{self.source}: ids that are not in the gold: {listed(unknown)}. {remedy}.")


def answer_all(answer: Answerer, questions: Iterable[Posed]) -> Iterator[dict[str, Any]]:
    """A run line for each question."""
    for question in questions:
        doubt = {} if question.host_nil is None else {"host_nil": question.host_nil}
        try:
            line = answer(question.text, question.candidates, **doubt).to_dict(question.id)
        except LexsemError as error:
            raise LexsemError(f"{question.where}: {error}") from error
        yield line | ({"version": question.version} if question.version else {})


def format_run(lines: Iterable[dict[str, Any]], format: RunFormat = "jsonl", tag: str = "") -> Iterator[str]:
    """JSON Lines, or TREC's `id tag document answer` with the first answer only."""
    for line in lines:
        if format == "jsonl":
            yield json.dumps(line, ensure_ascii=False)
            continue
        doc, text = NIL, ""
        for answer in line["answers"][:1]:
            doc, text = next((e["doc"] for e in answer["evidence"] if e["doc"]), "-"), answer["text"]
        yield " ".join([*(re.sub(r"\s", "_", column) for column in (line["id"], tag, doc)), *text.split()])


def _is_own_run(path: Path) -> bool:
    """A gold file or another system's run has other fields, or another tag."""
    text = read_text(path)
    if is_json(text):
        return all(_is_own_line(Record(str(path), line)) for _, line in json_lines(text, path))
    return all(set(line.split()[1:2]) & set(TAGS) for _, line in numbered_lines(text))


def _is_own_line(line: Record) -> bool:
    of_answers = {name for answer in line.parts("answers") for name in answer.fields}
    return {"focus", "answers"} <= line.fields.keys() <= _FIELDS and of_answers <= _ANSWER_FIELDS


RUN = Kind("a run", _is_own_run)


def read_runs(paths: Sequence[Path]) -> list[Run]:
    """Each run is named after its file; after its whole path where that is needed to tell them apart."""
    stems = [path.name[: path.name.lower().rfind(format_suffix(path))] or path.name for path in paths]
    names: list[str] = []
    for path, stem in zip(paths, stems, strict=True):
        name = stem if stems.count(stem) == 1 else str(path)
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return [_run(name, path, _records(path)) for name, path in zip(names, paths, strict=True)]


def from_lines(name: str, lines: Iterable[str]) -> Run:
    """A run from the JSON lines that `format_run` gives."""
    return _run(name, Path(name), [Record(name, json.loads(line)) for line in lines])


def _run(name: str, source: Path, records: Sequence[Record]) -> Run:
    check_unique((record.required("id") for record in records), source)
    answers, nil_scores = {}, {}
    for record in records:
        key = id_key(record.required("id"))
        answers[key] = _answers(record)
        if not answers[key] and (nil := record.parts("answers")) and nil[0].has("score"):
            nil_scores[key] = nil[0].number("score") or 0.0
        elif not answers[key] and record.has("nil"):
            nil_scores[key] = record.number("nil") or 0.0
    return Run(name, str(source), answers, records[0].text("version") if records else None, nil_scores)


def _records(path: Path) -> list[Record]:
    text = read_text(path)
    if not is_json(text):
        return trec.read_run(text, path)
    document = whole_json(text, path)
    if isinstance(document, dict) and not document.keys() & {"id", "data"}:  # SQuAD's predictions
        return [Record(f"{path}, id {id}", {"id": id, "answers": v or []}) for id, v in document.items()]
    return list(json_records(text, path))


def _answers(record: Record) -> list[Given]:
    if not record.has("answers"):
        raise LexsemError(f"{record.where}: `answers` is missing. Give a list; an empty one means NIL.")
    answers = []
    for part in record.parts("answers"):
        part.check_spelling("text", "score", "evidence")
        part.check_score()
        if part.text("text") in ("", NIL):  # how other systems say NIL
            break
        evidence = tuple(
            Evidence(item.text("doc"), item.text("sentence") or "", item.text("date"))
            for item in part.parts("evidence", short_for="sentence")
        )
        answers.append(Given(part.required("text"), part.number("score"), evidence))
    return answers
