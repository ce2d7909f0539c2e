"""Review in a spreadsheet: proposals go out, verdicts come back, and no one's work in a file is lost."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.functions.proposals import Proposal
from qa_lexsem.functions.spelling import spell, tidy
from qa_lexsem.functions.table import FunctionTable
from qa_lexsem.sheets import Row, marks, read_sheet
from qa_lexsem.sheets.refreshing import ASIDE, Differences, Entry, WorkingSheet
from qa_lexsem.store import KnowledgeBase, verdicts

NAMES = {True: "accept", False: "reject", None: ""}
REQUIRED = ("word", "verdict")
COLUMNS = ("word", "score", "verdict", "rank", "persons", "rows_added", "rows", "seeds", "examples")
VOTERS = 8  # shown for a proposal


def read_verdicts(path: Path) -> dict[str, bool]:
    """All of a sheet's verdicts, or an error that names the first unclear row."""
    found: dict[str, tuple[bool, Row]] = {}
    rows = read_sheet(path, REQUIRED, _is_verdict)
    _check_crosses(rows)
    for row in rows:
        if (verdict := marks.yes_or_no(row["verdict"], row.where, "accept or reject")) is None:
            continue
        word = spell(row["word"], row.where)
        earlier, other = found.setdefault(word, (verdict, row))
        if earlier != verdict:
            raise LexsemError(
                f"{row.where}: '{word}' has {NAMES[verdict]} here, but {NAMES[earlier]} in "
                f"{other.seen_from(row)}. Keep one of the two."
            )
    return {word: verdict for word, (verdict, _) in found.items()}


class VerdictSheet:
    """A sheet to write. If it exists, it is brought up to date, and what people put in it stays."""

    def __init__(
        self, path: Path, kb: KnowledgeBase, columns: tuple[str, ...], inputs: Iterable[Path] = ()
    ) -> None:
        self._path = path
        self._sheet = WorkingSheet(path, columns, REQUIRED, _is_verdict, [kb.path, *inputs])
        self._present = kb.roles.current().verdicts
        self._ever_given = verdicts.ever_given(kb.database)
        self.differences = Differences()

    def write_proposals(self, table: FunctionTable, proposals: Iterable[Proposal]) -> int:
        """Returns how many rows of a person's work it took over."""
        header = set(self._sheet.header)
        if header.isdisjoint({"rank", "rows_added"}) and (own := header & set(COLUMNS) - set(REQUIRED)):
            raise LexsemError(
                f"{self._path} has a column `{min(own)}` of its own, so it stays. "
                "Rename that column, or choose another name."
            )
        work = [self._refreshed(row) for row in self._sheet.rows if self._holds_work(row)]
        fresh = {each.word: _evidence(table, each, rank) for rank, each in enumerate(proposals, 1)}
        ranked = {word: Entry(None, cells) for word, cells in fresh.items()}
        others = []
        for row, changes in work:
            word = tidy(row["word"])
            if word in ranked and ranked[word].row is None:
                ranked[word] = Entry(row, fresh[word] | changes)
            else:
                others.append(Entry(row, {"score": None, "rank": None} | changes))
        self._sheet.write([*ranked.values(), *others])
        return len(work)

    def write_verdicts(self) -> int:
        """In alphabetical order, which suits git. Returns how many verdicts the knowledge base has."""
        if "rank" in self._sheet.header:
            raise LexsemError(f"{self._path} is a sheet of proposals, so it stays. Choose another name.")
        entries = []
        for row, changes in map(self._refreshed, self._sheet.rows):
            is_withdrawn = changes == {"verdict": ""}
            if not is_withdrawn or self._sheet.is_annotated(row):
                entries.append((tidy(row["word"]), Entry(row, changes)))
        for word in self._present.keys() - dict(entries).keys():
            entries.append((word, Entry(None, {"word": word, "verdict": NAMES[self._present[word]]})))
        self._sheet.write([entry for _, entry in sorted(entries, key=lambda pair: pair[0])])
        return len(self._present)

    def _holds_work(self, row: Row) -> bool:
        is_own_word = not row["rank"]
        return bool(row["verdict"]) or is_own_word or self._sheet.is_annotated(row)

    def _refreshed(self, row: Row) -> tuple[Row, dict[str, Any]]:
        """The row, and what must change in it to show the present verdict."""
        word, typed = tidy(row["word"]), row["verdict"]
        said, present = marks.meaning(typed), self._present.get(word)
        if not typed:
            return row, {} if present is None else {"verdict": NAMES[present]}
        if said is not None and said == present:
            return row, {}
        now = NAMES[present] or "no verdict"
        if (word, said) in self._ever_given:
            self.differences.outdated.append(f"{word}: was {typed}, now {now}")
            return row, {"verdict": NAMES[present]}
        if present is None:
            self.differences.unapplied.append(f"{word}: {typed}")
            return row, {}
        self.differences.set_aside.append(f"{word}: was {typed}, now {now}")
        return row, {"verdict": now, ASIDE: typed}


def _is_verdict(cells: Mapping[str, str]) -> bool:
    return bool(cells["word"]) and marks.meaning(cells["verdict"]) is not None


def _check_crosses(rows: list[Row]) -> None:
    """An x marks a word as accepted, but where the only other marks are ticks it more likely means wrong."""
    used = {row["verdict"].lower(): row for row in reversed(rows) if row["verdict"]}
    if marks.CROSS in used and len(used) > 1 and used.keys() <= {marks.CROSS, *marks.TICKS}:
        raise LexsemError(
            f"{used[marks.CROSS].where}: beside ticks, 'x' can mean accept or reject. "
            "Replace it by one of those."
        )


def _evidence(table: FunctionTable, proposal: Proposal, rank: int) -> dict[str, Any]:
    card = table.card(proposal.word)
    return {
        "word": proposal.word,
        "score": proposal.score,
        "rank": rank,
        "persons": card.persons,
        "rows_added": 0 if card.listed else card.row_count,
        "rows": [", ".join(row) for row in card.rows],
        "seeds": [seed for seed, _ in proposal.voters[:VOTERS]],
        "examples": [example.sentence for example in card.examples],
    }
