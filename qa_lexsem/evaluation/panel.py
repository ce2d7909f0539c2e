"""Judges' verdicts: the sheet that they fill in, and the quorum that combines their sheets."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.judging import Verdict
from qa_lexsem.evaluation.questions import Gold
from qa_lexsem.evaluation.records import NIL, id_key
from qa_lexsem.evaluation.runs import Run
from qa_lexsem.model import Evidence
from qa_lexsem.sheets import Row, marks, read_sheet, write_sheet, yes_or_no

COLUMNS = ["id", "question", "answer", "verdict", "gold", "doc", "evidence", "key"]
KEY_LENGTH = 12  # hexadecimal digits
WORDS = {verdict.name.lower(): verdict for verdict in Verdict} | {"correct": Verdict.RIGHT}
LETTERS = {"r": Verdict.RIGHT, "u": Verdict.UNSUPPORTED, "w": Verdict.WRONG}


@dataclass(frozen=True)
class Panel:
    sheets: list[dict[str, Verdict]] = field(default_factory=list)
    quorum: int = 1

    def verdict(self, id: str, answer: str | None) -> Verdict | None:
        """What the quorum found, or None if the judges who were silent could still swing it."""
        if not self.sheets:
            return None
        key = _key(id, answer)
        votes = [sheet[key] for sheet in self.sheets if key in sheet]
        # The best verdict that a quorum grants at least: R R U W is Unsupported by three of four.
        ranked = sorted(votes, key=list(Verdict).index)
        verdict = ranked[self.quorum - 1] if len(votes) >= self.quorum else Verdict.WRONG
        possible = len(self.sheets) - len([vote for vote in votes if not vote.correct])
        return verdict if verdict.correct or possible < self.quorum else None


def export_answers(
    path: Path, golds: Sequence[Gold], runs: Sequence[Run], depth: int = 1, inputs: Iterable[Path] = ()
) -> int:
    """Write each distinct answer once, with no hint of which run gave it. Return their number."""
    for run in runs:
        run.check_ids(golds)
    rows = (row for gold in golds for row in _pooled(gold, runs, depth))
    return write_sheet(path, COLUMNS, rows, inputs, to_fill_in="verdict")


def read_panel(paths: Sequence[Path], golds: Sequence[Gold], quorum: int | None = None) -> Panel:
    """One sheet a judge. The quorum is a majority unless given: three of four."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise LexsemError("A judge's sheet is named twice. Give --judgements once for each judge.")
    if quorum is not None and not 1 <= quorum <= len(paths):
        raise LexsemError(f"A quorum of {quorum} needs as many --judgements files; there are {len(paths)}.")
    ids = {id_key(gold.id) for gold in golds}
    return Panel([_read_verdicts(path, ids) for path in paths], quorum or len(paths) // 2 + 1)


def _key(id: str, answer: str | None) -> str:
    """A name for a row that survives Excel, which turns the answer 1-5 into a date."""
    text = " ".join((answer or NIL).casefold().split())
    return "k" + hashlib.sha256(f"{id_key(id)}\n{text}".encode()).hexdigest()[:KEY_LENGTH]


def _pooled(gold: Gold, runs: Sequence[Run], depth: int) -> Iterator[dict[str, object]]:
    pool: dict[str, tuple[str, list[Evidence]]] = {}
    for run in runs:
        answers = run.answers.get(id_key(gold.id))
        if answers == [] and gold.nil is None:
            pool[_key(gold.id, None)] = (NIL, [])
        for answer in (answers or [])[:depth]:
            pool.setdefault(_key(gold.id, answer.text), (answer.text, []))[1].extend(answer.evidence[:1])
    for key, (text, evidence) in sorted(pool.items()):
        yield {
            "id": gold.id,
            "question": gold.question,
            "answer": text,
            "gold": NIL if gold.nil else gold.answers,
            "doc": sorted({item.doc for item in evidence if item.doc}),
            "evidence": sorted({item.sentence for item in evidence}),
            "key": key,
        }


def _is_judged(cells: Mapping[str, str]) -> bool:
    word = cells["verdict"].casefold()
    return bool(cells["id"]) and (word in LETTERS or word in WORDS or marks.meaning(word) is not None)


def _read_verdicts(path: Path, ids: set[str]) -> dict[str, Verdict]:
    rows = [row for row in read_sheet(path, ["id", "answer", "verdict"], _is_judged) if row["verdict"]]
    if not rows:
        raise LexsemError(f"{path} has no verdicts. Fill in its `verdict` column with R, U, X or W.")
    typed = {row["verdict"].casefold() for row in rows}
    verdicts: dict[str, Verdict] = {}
    for row in rows:
        rewritten = row["key"] and row["id"][:1].isdigit()  # Excel makes 1.1 of the id 1.10
        if id_key(row["id"]) not in ids and not rewritten:
            raise LexsemError(
                f"{row.where}: the id {row['id']!r} is not in the gold. Is this the right sheet?"
            )
        verdict = _read_verdict(row, typed)
        if verdicts.setdefault(row["key"] or _key(row["id"], row["answer"]), verdict) != verdict:
            raise LexsemError(
                f"{row.where}: an earlier row judges this answer otherwise. Remove one of them."
            )
    return verdicts


def _read_verdict(row: Row, typed: set[str]) -> Verdict:
    word = row["verdict"].casefold()
    if word == "x":
        return _meaning_of_x(row, typed - {"x"})
    if verdict := LETTERS.get(word) or WORDS.get(word):
        return verdict
    return Verdict.RIGHT if yes_or_no(row["verdict"], row.where, "R, U, X, W, yes or no") else Verdict.WRONG


def _meaning_of_x(row: Row, others: set[str]) -> Verdict:
    """CLEF's ineXact, or a tick: the other verdicts in the sheet tell."""
    letters, yes_and_no = others & LETTERS.keys(), others - LETTERS.keys() - WORDS.keys()
    if letters and not yes_and_no:
        return Verdict.INEXACT
    if (yes_and_no and not letters) or (not others and row["verdict"] == "x"):
        return Verdict.RIGHT
    raise LexsemError(f"{row.where}: X could mean ineXact or yes here. Write `inexact` or `yes`.")
