"""The two views of a question file: what a system may see, and what judges it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast, get_args

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.formats import read_records
from qa_lexsem.evaluation.records import NIL, Record, check_unique, id_key, listed
from qa_lexsem.model import Candidate, Scale

_NO_FACTOIDS = ("list", "definition", "other")


@dataclass(frozen=True, slots=True)
class Posed:
    """A question as a system gets it. Without `candidates`, the built-in host finds them."""

    id: str
    text: str
    candidates: list[Candidate] | None
    where: str
    version: str | None = None
    """The language that was chosen, if the file has several."""
    host_nil: float | bool | None = None
    """The host's own chance that there is no answer."""


@dataclass(frozen=True, slots=True)
class Gold:
    """What is known of a question's answer."""

    id: str
    question: str = ""
    type: str | None = None
    answers: tuple[str, ...] = ()
    patterns: tuple[re.Pattern[str], ...] = ()
    docs: tuple[str, ...] = ()
    nil: bool | None = False
    """Whether the corpus has no answer; None if the file does not say, so that judges must."""
    version: str | None = None
    patternless: bool = False
    """It is of a type that the file's answer patterns do not cover. It counts only if judges decide it."""


def read_questions(path: Path | str, lang: str = "nl") -> list[Posed]:
    """The ids, questions and candidates of a file; never its gold fields."""
    records = _identified(Path(path), lang)
    if not any(record.has("question") for record in records.values()):
        raise LexsemError(
            f"{path} holds no questions, only answers or patterns. Give a file with a `question` for each id."
        )
    return [_posed(id, record) for id, record in records.items()]


def read_gold(path: Path | str, lang: str = "nl", questions: Path | None = None) -> list[Gold]:
    """The gold of a file. A separate file of `questions` chooses which count, and gives their wording."""
    golds = [_gold(id, record) for id, record in _identified(Path(path), lang).items()]
    if questions is None:
        return golds
    known = {id_key(gold.id): gold for gold in golds}
    posed = _identified(questions, lang)
    absent = [id for id in posed if id_key(id) not in known]
    if absent and (len(absent) == len(posed) or any(gold.question or gold.answers for gold in golds)):
        raise LexsemError(f"{path} lacks these ids of {questions}: {listed(absent)}. Add or remove them.")
    marks_nil = any(gold.nil for gold in golds)
    return [
        _worded(known.get(id_key(id)) or _without_pattern(id, record, marks_nil), record)
        for id, record in posed.items()
    ]


def _without_pattern(id: str, record: Record, marks_nil: bool) -> Gold:
    """TREC gives no pattern for a factoid that has no answer, and none for any list or definition."""
    if marks_nil or (record.text("type") or "").lower() in _NO_FACTOIDS:
        return Gold(id, nil=None, patternless=True)
    return Gold(id, nil=True)


def _identified(path: Path, lang: str) -> dict[str, Record]:
    """Records by id. A file without ids counts from q1."""
    records = read_records(path, lang)
    if not records:
        raise LexsemError(f"{path} holds no questions.")
    for record in records:
        record.check_spelling("id", "question")
    named = any(record.has("id") for record in records)
    ids = [record.required("id") if named else f"q{n}" for n, record in enumerate(records, 1)]
    check_unique(ids, path)
    return dict(zip(ids, records, strict=True))


def _posed(id: str, record: Record) -> Posed:
    record.check_spelling("candidates", "host_nil", "scale")
    question, candidates = record.required("question"), _candidates(record)
    return Posed(id, question, candidates, record.where, record.text("version"), _host_nil(record))


def _candidates(record: Record) -> list[Candidate] | None:
    if not record.has("candidates"):
        # Under any other name they would be passed over, and the built-in host shown as the user's.
        for name in record.fields.keys() - {"answers"}:
            if any(part.has("score") and part.has("text") for part in record.parts(name)):
                raise record.misnamed(name, "candidates")
        return None
    # Empty text is a neural reader's way to say "perhaps no answer".
    parts = [part for part in record.parts("candidates") if part.text("text") != ""]
    for part in parts:
        part.check_spelling("text", "score", "doc", "context", "scale")
        part.check_score()
    unscored = [part for part in parts if not part.has("score")]
    if 0 < len(unscored) < len(parts):
        raise LexsemError(f"{unscored[0].where}: `score` is missing. Give all candidates one, or none.")
    return [
        Candidate(
            part.required("text"),
            part.number("score") or 0.0,
            part.text("doc"),
            part.text("context"),
            scale=_scale(part) or _scale(record),
        )
        for part in parts
    ]


def _scale(record: Record) -> Scale | None:
    scale = record.text("scale")
    if scale not in (None, *get_args(Scale)):
        raise LexsemError(
            f"{record.where}: {scale!r} is no `scale`. Choose from: {', '.join(get_args(Scale))}."
        )
    return cast("Scale | None", scale)


def _host_nil(record: Record) -> float | bool | None:
    if not record.has("host_nil"):
        return None
    if not record.has("candidates"):
        raise LexsemError(f"{record.where}: `host_nil` goes with `candidates`. Add them, or an empty list.")
    if isinstance(verdict := record.fields["host_nil"], bool):
        return verdict
    chance = record.number("host_nil") or 0.0
    if not 0 <= chance <= 1:
        raise LexsemError(
            f"{record.where}: `host_nil` is {chance}. Give true, false or a chance from 0 to 1."
        )
    return chance


def _gold(id: str, record: Record) -> Gold:
    record.check_spelling("answers", "patterns", "doc", "type")
    if not record.has("question") and any(part.has("score") for part in record.parts("answers")):
        raise LexsemError(f"{record.where} looks like a run. Name the gold file first, then the runs.")
    if isinstance(columns := record.fields.get("answers"), dict):  # SQuAD as Hugging Face exports it
        record = Record(record.where, record.fields | {"answers": columns.get("text")})
    answers = tuple(answer for answer in record.texts("answers") if answer != NIL)
    patterns = tuple(_compile(pattern, record.where) for pattern in record.texts("patterns"))
    return Gold(
        id,
        record.text("question") or "",
        record.text("type") or None,
        answers,
        patterns,
        record.texts("doc") if record.fields.get("doc") != "" else (),
        nil=not (answers or patterns) if patterns or record.has("answers") else None,
        version=record.text("version"),
    )


def _compile(pattern: str, where: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise LexsemError(f"{where}: the pattern {pattern!r} is no regular expression: {error}.") from error


def _worded(gold: Gold, record: Record) -> Gold:
    question = record.required("question")
    # CLEF's test sets and DISEQuA number the same questions differently.
    if gold.question and re.sub(r"\W", "", gold.question.lower()) != re.sub(r"\W", "", question.lower()):
        raise LexsemError(
            f"{record.where} asks {question!r}, but {gold.id} in the gold is {gold.question!r}. "
            "Give both files the same ids."
        )
    return replace(gold, question=question, type=gold.type or record.text("type"))
