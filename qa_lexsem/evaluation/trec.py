"""Runs in TREC's layout: `id tag document answer`, or `id tag NIL`."""

import re
from pathlib import Path
from typing import NamedTuple

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.formats import TREC_DOCUMENT
from qa_lexsem.evaluation.records import NIL, Record
from qa_lexsem.files import numbered_lines

_LAYOUT = "a run is JSON Lines, or `id tag document answer` with one tag"
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?(e-?\d+)?")
_SCORE = re.compile(r"-\d+[.,]\d+|[01][.,]\d+(e-?\d+)?")


class Line(NamedTuple):
    where: str
    id: str
    tag: str
    doc: str
    answer: str = ""


def read_run(text: str, path: Path) -> list[Record]:
    lines: list[Line] = []
    for number, typed in numbered_lines(text):
        where, columns = f"{path}, line {number}", typed.split(maxsplit=3)
        if len(columns) < (3 if columns[-1] == NIL else 4) or (lines and columns[1] != lines[0].tag):
            raise LexsemError(f"{where}: {_LAYOUT}.")
        lines.append(Line(where, *columns))
    if suspect := _with_extra_column(lines):
        raise LexsemError(
            f"{suspect.where}: this seems to have a further column, such as a score, but {_LAYOUT}. "
            "Remove the column, or write JSON Lines."
        )
    records: dict[str, Record] = {}
    for line in lines:
        record = records.setdefault(line.id, Record(line.where, {"id": line.id, "answers": []}))
        answer = {"text": NIL if line.doc == NIL else line.answer, "evidence": {"doc": line.doc}}
        record.fields["answers"].append(answer)
    return list(records.values())


def _with_extra_column(lines: list[Line]) -> Line | None:
    """An answer runs to the end of its line, so a further column would become part of every answer."""
    for line in lines:
        words = line.answer.split()
        holds_columns = "\t" in line.answer or any(map(TREC_DOCUMENT.fullmatch, words))
        if holds_columns or line.tag == "Q0" or _SCORE.fullmatch(line.doc) or (words[1:] and NIL in words):
            return line
    answered = [line for line in lines if line.doc != NIL and line.answer != NIL]
    if not answered or not all(" " in line.answer for line in answered):
        return None
    # One answer may well begin or end with a number, but hardly all.
    number = _NUMBER if len(answered) > 1 else _SCORE
    opens = all(number.fullmatch(line.answer.split()[0]) for line in answered)
    closes = all(number.fullmatch(line.answer.split()[-1]) for line in answered)
    first_docs = {line.id: line.doc for line in reversed(answered)}
    is_ranked = set(first_docs.values()) == {"1"}
    return answered[0] if opens or closes or is_ranked else None
