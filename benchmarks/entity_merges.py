"""How many merges are right: python benchmarks/entity_merges.py NL.kb EN.kb [--sheet DIR]

A merge is an entity and one of its aliases that is another spelling than its name. The verdicts in
entity_merges/ are model-labelled. A merge is right (1, else 0) if the alias, in a sentence where it was
taken for this entity, means the very thing that the name does.
"""

import argparse
import csv
import heapq
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from table_trust import SIZE, print_table, seeded_hash

from qa_lexsem import Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

VERDICTS = Path(__file__).with_suffix("")
SEED = 3  # it changes whenever the verdicts have guided a fix
SEARCHED = 400  # sentences


def draw(kb: KnowledgeBase) -> dict[tuple[str, str], Entity]:
    spelling = kb.language.name_key
    merges = {
        (entity.name, alias): entity
        for entity in kb.entities
        for alias in entity.aliases
        if spelling(alias) != spelling(entity.name) and entity.kind != "term"
    }
    return {merge: merges[merge] for merge in heapq.nsmallest(SIZE, merges, key=partial(seeded_hash, SEED))}


def sentences(entity: Entity, name: str, kb: KnowledgeBase) -> Iterator[str]:
    for sentence in kb.passages.containing_all(words(name), SEARCHED):
        if any(mention.key == entity.key and mention.name == name for mention in sentence.mentions):
            yield f"[{sentence.title or sentence.doc}] {sentence.text}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kbs", nargs=2, type=Path, metavar="KB")
    parser.add_argument("--sheet", type=Path, metavar="DIR", help="write the merges without a verdict here")
    args = parser.parse_args()
    if args.sheet and args.sheet.resolve() == VERDICTS.resolve():
        parser.error("--sheet would overwrite the verdicts; choose another folder")
    results = {}
    for kb in map(KnowledgeBase, args.kbs):
        name, sample = f"{kb.language.code}.tsv", draw(kb)
        with (VERDICTS / name).open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file, dialect="excel-tab")
            verdicts = {(row["name"], row["alias"]): row["right"] == "1" for row in rows}
        results[kb.language.code] = [verdicts.get(merge) for merge in sample]
        if args.sheet:
            with (args.sheet / name).open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file, dialect="excel-tab", lineterminator="\n")
                writer.writerow(("name", "alias", "right", "name in", "alias in"))
                for merge in (merge for merge in sample if merge not in verdicts):
                    writer.writerow((*merge, "", *(next(sentences(sample[merge], n, kb), "") for n in merge)))
    print_table("merges", results.items())


if __name__ == "__main__":
    main()
