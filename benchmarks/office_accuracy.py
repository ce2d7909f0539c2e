"""The figures of docs/offices.md: python benchmarks/office_accuracy.py DATA KBS

Answers by kind of restriction, and how many of those listed in large offices really held them.
"""

import argparse
import csv
import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from office_questions import HERE, LANGUAGES, read_terms
from question_sets import Bench

from qa_lexsem import Lexsem

FILES = ("{}/offices", "own/{}-offices", "own/{}-offices-held-out")
KINDS = ("year", "start", "period", "ordinal", "succession", "current", "nil")
SURE = 0.8


def answers(bench: Bench, name: str) -> str:
    kinds = [json.loads(line)["kind"] for line in bench.path(name).read_text(encoding="utf-8").splitlines()]
    outcomes, sure = defaultdict(list), []
    for example, kind in zip(bench.examples(name), kinds, strict=True):
        found = bench.lex(name).answer(example.posed.text).answers
        is_right = example.is_right(found[0].text if found else None)
        outcomes["all"].append(is_right)
        outcomes[kind].append(is_right)
        sure += [is_right] if found and found[0].score >= SURE else []
    cells = [f"{fmean(outcomes[kind]):.2f}" if outcomes[kind] else "" for kind in ("all", *KINDS)]
    return f"| `{name}` | {len(kinds)} | {' | '.join(cells)} | {sure.count(True)} of {len(sure)} |"


def timelines(lex: Lexsem, lang: str) -> str:
    """In offices/listed-*.tsv a name has `+` for a holder, `-` for none, or that holder's other name.

    Names without a label are printed.
    """
    with (HERE / "offices" / f"listed-{lang}.tsv").open(encoding="utf-8") as file:
        labels = {(role, place, name): who for role, place, name, who in csv.reader(file, delimiter="\t")}
    counts = Counter[str]()
    for role, place in dict.fromkeys(label[:2] for label in labels):
        seen = set()
        for name in dict.fromkeys(term.person for term in lex.timeline(role, place)):
            who = labels.get((role, place, name))
            if who is None:
                print(f"{role}\t{place}\t{name}\t")
                counts["unlabelled"] += 1
            else:
                who = name if who == "+" else who
                counts["wrong" if who == "-" else "twice" if who in seen else "right"] += 1
                seen.add(who)
    labelled = counts.total() - counts["unlabelled"]
    cells = [
        labelled,
        f"{counts['right'] / labelled:.3f}",
        counts["wrong"],
        counts["twice"],
        counts["unlabelled"],
    ]
    return f"| {lang} | {' | '.join(map(str, cells))} |"


def years(lex: Lexsem, lang: str) -> str:
    """How many starts and ends are within a year of those in offices/terms.txt."""
    outcomes = defaultdict(list)
    for office, holders in read_terms(lang).items():
        role, _, place = office.partition(f" {lex.kb.language.of} ")
        for term in lex.timeline(role, place):
            true = [holder for holder in holders if re.search(holder.pattern, term.person)]
            for end in ("since", "until") if true else ():
                if year := getattr(term, end):
                    is_right = any(abs(getattr(holder, end) - year) <= 1 for holder in true)
                    outcomes["inferred" if end in term.inferred else "stated"].append(is_right)
    cells = [f"{fmean(outcomes[kind]):.2f} of {len(outcomes[kind])}" for kind in ("stated", "inferred")]
    return f"| {lang} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kbs", type=Path, help="a folder with nl.kb and en.kb")
    bench = Bench(**vars(parser.parse_args()))
    print(f"| file | questions | all | {' | '.join(KINDS)} | right at {SURE} or more |")
    for lang in LANGUAGES:
        for name in FILES:
            print(answers(bench, name.format(lang)))
    print("\n| | listed | right | no holder | listed twice | unlabelled |")
    for lang in LANGUAGES:
        print(timelines(bench.load(lang), lang))
    print("\n| | stated years right | inferred years right |")
    for lang in LANGUAGES:
        print(years(bench.load(lang), lang))


if __name__ == "__main__":
    main()
