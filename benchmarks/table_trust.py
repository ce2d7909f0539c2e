"""How many exported rows their sentence supports: python benchmarks/table_trust.py NL.kb EN.kb [--sheet DIR]

The verdicts in table_trust/ are model-labelled. A row is supported (1, else 0) if its sentence says that
this name is this noun; for a function, that this person holds or held this role at or of this organisation
or person. A pronoun or a bare surname counts if it plainly refers to the name, given the document's title.
A vague but true label, a title in front of a name and a common-noun topic are supported. A badly cut or
garbled name, a wrong noun, a wrong organisation, or a function of something that is no person, is not.

table_trust/release/ has such verdicts on the tables of the first release. A right row of those is kept if
the name, under any of its aliases, still has that noun (and organisation) in today's table.
"""

import argparse
import csv
import hashlib
import heapq
from collections.abc import Iterable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

from qa_lexsem import tables
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key

VERDICTS = Path(__file__).with_suffix("")
SIZE = 200
# The seed changes whenever its verdicts have guided a fix: that sample is no longer fair.
SEED = 5
TABLES = ("labels", "functions")
KEY = ("name", "noun", "organisation", "doc")

Key = tuple[str, ...]
Row = dict[str, Any]
Sample = dict[Key, Row]


def seeded_hash(seed: int, row_key: Key) -> bytes:
    return hashlib.sha256("\t".join((str(seed), *row_key)).encode()).digest()


def fitted_on(lang: str) -> set[Key]:
    """The document, last name and noun of each claim that the chances were fitted on."""
    with (VERDICTS.with_name("claim_verdicts") / f"{lang}.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, dialect="excel-tab")
        return {(row["doc"], row["name"].rpartition(" ")[2], row["noun"]) for row in rows}


def draw(table: str, exported: list[Row], lang: str) -> Sample:
    """The rows with the smallest hashes, so that a small change to the table keeps most of the sample."""
    rows: Sample = {}
    fitted = fitted_on(lang)
    for row in exported:
        name, noun = (row[column] for column in tables.COLUMNS[table][:2])
        if (row["doc"], name.rpartition(" ")[2], noun) not in fitted:
            rows.setdefault((name, noun, row.get("organisation") or "", row["doc"]), row)
    drawn = heapq.nsmallest(SIZE, rows, key=partial(seeded_hash, SEED))
    return {row_key: rows[row_key] for row_key in drawn}


def read_verdicts(path: Path) -> dict[Key, bool]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, dialect="excel-tab")
        return {tuple(row[column] for column in KEY): bool(int(row["supported"])) for row in rows}


def kept(table: str, exported: list[Row], path: Path, kb: KnowledgeBase) -> list[bool | None]:
    """For each right row of an earlier table, whether today's has it."""

    def spellings(name: str) -> set[str]:
        entities = kb.entities.named(kb.language.name_key(name)) if name else []
        return {key(each) for each in (name, *(entity.name for entity in entities))}

    name_column, noun_column = tables.COLUMNS[table][:2]
    rows = {
        (key(row[name_column]), key(row[noun_column]), key(row.get("organisation") or "")) for row in exported
    }
    return [
        not rows.isdisjoint(product(spellings(name), [key(noun)], spellings(organisation)))
        for (name, noun, organisation, _), is_right in read_verdicts(path).items()
        if is_right
    ]


def write_sheet(path: Path, unjudged: Sample, kb: KnowledgeBase) -> None:
    """The columns of a file of verdicts, then the title and the sentence to judge by."""
    titles = {claim.doc: claim.title for claim in kb.claims}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, dialect="excel-tab", lineterminator="\n")
        writer.writerow((*KEY, "pattern", "supported", "title", "sentence"))
        for row_key, row in unjudged.items():
            writer.writerow((*row_key, row["pattern"], "", titles[row["doc"]], row["sentence"]))


def share(verdicts: list[bool]) -> tuple[str, str, str]:
    if not verdicts:
        return "0/0", "", ""
    test = binomtest(sum(verdicts), len(verdicts))
    low, high = test.proportion_ci(method="wilson")
    return f"{test.k}/{test.n}", f"{test.statistic:.3f}", f"{low:.2f} to {high:.2f}"


def print_table(
    first: str, rows: Iterable[tuple[str, list[bool | None]]], counted: str = "supported"
) -> None:
    print(f"| {first} | {counted} | share | 95% Wilson interval | without a verdict |\n" + "|---" * 5 + "|")
    for name, verdicts in rows:
        judged = [verdict for verdict in verdicts if verdict is not None]
        print("|", " | ".join((name, *share(judged), str(verdicts.count(None)))), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kbs", nargs=2, type=Path, metavar="KB", help="the Dutch and the English one")
    parser.add_argument("--sheet", type=Path, metavar="DIR", help="write the rows without a verdict here")
    args = parser.parse_args()
    if args.sheet and args.sheet.resolve() == VERDICTS.resolve():
        parser.error("--sheet would overwrite the verdicts; choose another folder")
    by_table: dict[str, list[bool | None]] = {}
    by_pattern: dict[str, list[bool | None]] = {}
    retained: dict[str, list[bool | None]] = {}
    for kb in map(KnowledgeBase, args.kbs):
        for table in TABLES:
            name, file = f"{kb.language.code} {table}", f"{kb.language.code}-{table}.tsv"
            exported = list(tables.rows(table, kb))
            sample, verdicts = draw(table, exported, kb.language.code), read_verdicts(VERDICTS / file)
            by_table[name] = [verdicts.get(row_key) for row_key in sample]
            for row_key, row in sorted(sample.items(), key=lambda item: item[1]["pattern"]):
                by_pattern.setdefault(f"{name}, {row['pattern']}", []).append(verdicts.get(row_key))
            retained[name] = kept(table, exported, VERDICTS / "release" / file, kb)
            if args.sheet:
                write_sheet(args.sheet / file, {k: row for k, row in sample.items() if k not in verdicts}, kb)
    print_table("table", by_table.items())
    print()
    print_table("table, pattern", by_pattern.items())
    print()
    print_table("right rows of the first release", retained.items(), "kept")


if __name__ == "__main__":
    main()
