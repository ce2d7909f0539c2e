"""Definitions, by file and by number of mentions: python benchmarks/definition_accuracy.py DATA KBS"""

import argparse
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import definition_sets
from question_sets import Bench

from qa_lexsem import Answer

BANDS = (0, 10, 20, 40, 100)  # the fewest mentions in each
SURE = 0.8
FILES = ("{}/known", "own/{}-known-held-out", "{}/questions", "own/{}-held-out")
BY_FREQUENCY = ("own/{}-known", "own/{}-known-held-out")


class Outcome(NamedTuple):
    answer: Answer | None
    right: bool
    mentions: int


def outcomes(bench: Bench, name: str) -> list[Outcome]:
    lex, found = bench.lex(name), []
    for example in definition_sets.examples(bench, name):
        result = lex.answer(example.posed.text)
        first = next(iter(result.answers), None)
        mentions = max((entity.mentions for entity in lex.entities(result.focus or "")), default=0)
        found.append(Outcome(first, example.is_right(first and first.text), mentions))
    return found


def summary(group: list[Outcome]) -> str:
    answered = [each.answer for each in group if each.answer]
    sure = [each.right for each in group if each.answer and each.answer.score >= SURE]
    length = fmean(len(answer.text.split()) for answer in answered)
    right = fmean(each.right for each in group)
    nil = len(group) - len(answered)
    return f"{len(group)} | {right:.2f} | {nil} | {sum(sure)} of {len(sure)} | {length:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kbs", type=Path, help="a folder with nl.kb and en.kb")
    bench = Bench(**vars(parser.parse_args()))
    print(f"| | questions | right | NIL | right at {SURE} or more | words |\n|---|---|---|---|---|---|")
    for lang in ("en", "nl"):
        for file in FILES:
            print(f"| {file.format(lang)} | {summary(outcomes(bench, file.format(lang)))}")
        bands = defaultdict(list)
        for file in BY_FREQUENCY:
            for outcome in outcomes(bench, file.format(lang)):
                bands[BANDS[bisect_right(BANDS, outcome.mentions) - 1]].append(outcome)
        for fewest, group in sorted(bands.items()):
            print(f"| {lang}, from {fewest} mentions | {summary(group)}")


if __name__ == "__main__":
    main()
