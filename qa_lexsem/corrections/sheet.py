"""Corrections in a spreadsheet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.sheets import Row, read_sheet
from qa_lexsem.sheets.refreshing import ASIDE, Differences, Entry, WorkingSheet
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.corrections import ACTIONS, Correction, Corrections
from qa_lexsem.text import key

COLUMNS = tuple(field.name for field in fields(Correction))
REQUIRED = ("name", "action", "value")
WITHDRAW = "withdraw"


def read_corrections(path: Path, present: Corrections) -> tuple[list[Correction], list[Correction]]:
    """What a sheet gives, and which of the `present` it withdraws; or an error for the first unclear row."""
    decided: dict[str, tuple[Correction | None, Row]] = {}
    for row in read_sheet(path, REQUIRED, _is_correction):
        row.check_width()
        row.check_spelling(COLUMNS)
        for subject, correction in _decisions(row, present).items():
            earlier, other = decided.setdefault(subject, (correction, row))
            if earlier != correction and not (earlier and earlier.agrees_with(correction)):
                raise LexsemError(f"{row.where} contradicts {other.seen_from(row)}. Keep one of the two.")
    given = [correction for correction, _ in decided.values() if correction]
    withdrawn = [present.by_subject[subject] for subject, (new, _) in decided.items() if new is None]
    return given, withdrawn


def write_corrections(path: Path, kb: KnowledgeBase) -> Differences:
    """Write the corrections by name. An existing sheet is brought up to date, and keeps people's work."""
    sheet = WorkingSheet(path, COLUMNS, REQUIRED, _is_correction, [kb.path])
    present, ever_given, differences = kb.corrections.current(), kb.corrections.ever_given(), Differences()
    entries, shown = [], set()
    for row in sheet.rows:
        changes: dict[str, Any] = {}
        said = _clear_correction(row.cells)
        now = present.by_subject.get(said.subject) if said else None
        if said and now:
            shown.add(now.subject)
            if not said.agrees_with(now):
                is_outdated = said in ever_given
                changes = asdict(now) if is_outdated else asdict(now) | {ASIDE: str(said)}
                (differences.outdated if is_outdated else differences.set_aside).append(
                    f"was {said}, now {now}"
                )
        elif said in ever_given:
            differences.outdated.append(f"was {said}, now withdrawn")
            changes = {"action": ""}
        elif _action(row.cells) == WITHDRAW and not _withdrawn(row, present):
            changes = {"action": ""}
        elif row["action"]:
            shown.update(each.subject for each in _withdrawn(row, present))
            differences.unapplied.append(" ".join(row[column] for column in REQUIRED))
        if changes != {"action": ""} or sheet.is_annotated(row):
            entries.append(Entry(row, changes))
    entries += [Entry(None, asdict(each)) for each in present if each.subject not in shown]
    sheet.write(sorted(entries, key=lambda entry: [key(entry.cell(column)) for column in REQUIRED]))
    return differences


def _action(cells: Mapping[str, str]) -> str:
    return key(cells["action"])


def _is_correction(cells: Mapping[str, str]) -> bool:
    return bool(cells["name"]) and _action(cells) in (*ACTIONS, WITHDRAW)


def _decisions(row: Row, present: Corrections) -> dict[str, Correction | None]:
    if not row["action"]:
        return {}
    if _action(row.cells) == WITHDRAW:
        return dict.fromkeys(each.subject for each in _withdrawn(row, present))
    try:
        correction = _correction(row.cells)
    except LexsemError as error:
        raise LexsemError(f"{row.where}: {error}") from error
    return {correction.subject: correction}


def _correction(cells: Mapping[str, str]) -> Correction:
    words: dict[str, Any] = {column: cells.get(column, "") for column in COLUMNS}
    words["action"] = _action(cells) or cells["action"]
    return Correction(**words)


def _clear_correction(cells: Mapping[str, str]) -> Correction | None:
    with suppress(LexsemError):
        return _correction(cells)
    return None


def _withdrawn(row: Row, present: Corrections) -> list[Correction]:
    """The corrections that differ from a `withdraw` row in their action alone."""
    if _action(row.cells) != WITHDRAW:
        return []
    suspects = (_clear_correction(row.cells | {"action": action}) for action in ACTIONS)
    return [
        present.by_subject[each.subject]
        for each in suspects
        if each and each.agrees_with(present.by_subject.get(each.subject))
    ]
