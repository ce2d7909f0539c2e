"""The tables of docs/accuracy.md: python benchmarks/accuracy.py DATA NL.kb EN.kb [SECTION...]"""

import json
import math
import statistics
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from unittest import mock

import question_sets
from question_sets import Item

import qa_lexsem
from qa_lexsem import Answer, Candidate
from qa_lexsem.answering import definitions
from qa_lexsem.evaluation import is_right
from qa_lexsem.scoring import weights
from qa_lexsem.store.claims import Claim, Claims

TYPES = ("definition", "function", "which", "NIL")
METHODS = ({"baseline": True}, {"method": "paper"}, {})
SCALES: dict[str, Callable[[float, int], float]] = {
    "probabilities": lambda score, rank: score,
    "logits": lambda score, rank: max(math.log(score + 1e-12), -15) + 16,
    "percentages": lambda score, rank: 100 * score,
    "ranks": lambda score, rank: -rank,
}
# What each source of knowledge adds: the weights that are set to zero to do without it.
SOURCES = {
    "labels": (
        "label",
        "compound",
        "broader",
        "member of few",
        "agreeing share",
        "labelled otherwise",
        "hyponym",
        "neighbour",
    ),
    "wordnet": ("hyponym", "in wordnet"),
    "thesaurus": ("neighbour",),
    "words of the name": ("in name", "like word in name", "other word in name"),
    "pooled kinds": ("kind", "odd kind", "person for a thing", "thing for a person"),
}


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    header = list(header)
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


def kind(item: Item) -> str:
    return "NIL" if item.gold.nil else item.gold.type or ""


class Benchmark:
    def __init__(self, data: Path, paths: dict[str, str]) -> None:
        self.data, self.paths = data, paths
        self.sets = {
            name: question_sets.shared(data, name)
            for name in question_sets.BUILT_IN + question_sets.BEHIND_HOSTS
        }
        self.plain = [item for name in question_sets.BUILT_IN for item in self.sets[name]]
        self.plain += [item for lang in paths for item in question_sets.own(data, lang)]

    def run(self, items: list[Item], **options) -> list[tuple[Item, Answer | None, bool]]:
        lexes = {lang: qa_lexsem.load(path, **options) for lang, path in self.paths.items()}
        firsts = [
            next(iter(lexes[i.lang].answer(i.posed.text, i.posed.candidates).answers), None) for i in items
        ]
        return [
            (item, first, is_right(first and first.text, item.gold))
            for item, first in zip(items, firsts, strict=True)
        ]

    @staticmethod
    def share(outcomes, wanted: Callable[[Item], bool] = lambda item: True) -> float:
        return statistics.fmean(right for item, _, right in outcomes if wanted(item))

    def columns(self, items: list[Item], groups: dict[str, Callable[[Item], bool]]) -> Iterable[list[object]]:
        baseline, paper, default = (self.run(items, **options) for options in METHODS)
        for name, wanted in groups.items():
            apart = [outcome for outcome in default if outcome[0].held_out and wanted(outcome[0])]
            yield [
                name,
                sum(map(wanted, items)),
                *(self.share(run, wanted) for run in (baseline, paper, default)),
                f"{self.share(apart):.3f} ({len(apart)})",
            ]

    def built_in(self) -> None:
        rows = []
        for name in question_sets.BUILT_IN:
            groups = {f"{name[:2]} {each}": lambda item, each=each: kind(item) == each for each in TYPES}
            rows += self.columns(self.sets[name], groups | {f"{name[:2]} all": lambda item: True})
        table(
            ["built-in host", "questions", "baseline", "papers' method", "default", "default, held out"], rows
        )
        for name in question_sets.BUILT_IN:
            lengths = [
                len(a.text.split())
                for item, a, _ in self.run(self.sets[name])
                if a and kind(item) == "definition"
            ]
            print(f"{name[:2]}: a definition has {statistics.fmean(lengths):.1f} words on average.\n")

    def own(self) -> None:
        rows = []
        for lang in self.paths:
            items = question_sets.own(self.data, lang, held_out=True)
            runs = [self.run(items, **options) for options in METHODS]
            for each in TYPES[:2]:
                outcomes = [[right for item, _, right in run if kind(item) == each] for run in runs]
                rows.append([f"{lang} {each}", len(outcomes[0]), *map(statistics.fmean, outcomes)])
        table(["our own, held out", "questions", "baseline", "papers' method", "default"], rows)

    def behind_hosts(self) -> None:
        rows = [
            row
            for name in question_sets.BEHIND_HOSTS
            for row in self.columns(self.sets[name], {name.partition(".")[0]: lambda item: True})
        ]
        table(
            ["behind a host", "questions", "host alone", "papers' method", "default", "default, held out"],
            rows,
        )

    def analysis(self) -> None:
        lex = qa_lexsem.load(self.paths["nl"])
        rows = []
        lines = (self.data / "nl/clef2003-types.jsonl").read_text(encoding="utf-8").splitlines()
        golds = [json.loads(line) for line in lines]
        for label, part in (
            ("all", golds),
            ("held out", [g for g in golds if question_sets.is_held_out(g["id"])]),
        ):
            pairs = [(lex.analyse(gold["question"]), gold) for gold in part]
            types = [question.type in gold["types"] for question, gold in pairs]
            foci = [
                (question.focus or "").lower() == gold["focus"].lower()
                for question, gold in pairs
                if gold["focus"]
            ]
            rows.append([label, len(types), statistics.fmean(types), len(foci), statistics.fmean(foci)])
        table(["CLEF 2003", "questions", "type right", "with a focus", "focus right"], rows)

    def scales(self) -> None:
        def row(label: str, change: Callable[[list[Candidate]], list[Candidate]]) -> list[object]:
            sets = (self.sets[name] for name in question_sets.BEHIND_HOSTS)
            changed = (
                [replace(i, posed=replace(i.posed, candidates=change(i.posed.candidates))) for i in items]
                for items in sets
            )
            return [label, *(self.share(self.run(items)) for items in changed)]

        rows = [
            row(
                label,
                lambda given, scale=scale: [
                    replace(c, score=scale(c.score, rank)) for rank, c in enumerate(given)
                ],
            )
            for label, scale in SCALES.items()
        ]
        rows.append(
            row("probabilities, no contexts", lambda given: [Candidate(c.text, c.score) for c in given])
        )
        rows.append(row("probabilities, no overlapping spans", question_sets.distinct))
        table(["the host gives", *(name.partition(".")[0] for name in question_sets.BEHIND_HOSTS)], rows)

    def calibration(self) -> None:
        outcomes = self.run([item for items in self.sets.values() for item in items if item.held_out])
        rows = []
        for low, high in ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.0)):
            band = [(a.score, right) for _, a, right in outcomes if a and low < a.score <= high]
            rows.append([f"{low} to {high}", len(band), *map(statistics.fmean, zip(*band, strict=True))])
        table(["confidence", "held-out answers", "mean confidence", "right"], rows)

    def sources(self) -> None:
        classical, neural = (self.sets[f"en/squad-which-{host}.jsonl.xz"] for host in ("classical", "neural"))
        alone = [
            replace(
                i, posed=replace(i.posed, candidates=[Candidate(c.text, c.score) for c in i.posed.candidates])
            )
            for i in classical
        ]

        def row(label: str, zeroed: Iterable[str] = (), **options) -> list[object]:
            zeros = {f"{prefix}: {name}": 0.0 for name in zeroed for prefix in ("class", "role")}
            with mock.patch.dict(
                weights.models(), {name: model | zeros for name, model in weights.models().items()}
            ):
                outcomes = self.run(self.plain, **options)
                by_type = [self.share(outcomes, lambda item, each=each: kind(item) == each) for each in TYPES]
                return [
                    label,
                    *by_type,
                    *(self.share(self.run(items, **options)) for items in (classical, alone, neural)),
                ]

        rows = [
            row("nothing"),
            *(
                row(f"plugin `{name}`", disable=[name])
                for name in ("definitions", "functions", "classes", "contexts")
            ),
        ]
        rows += [row(f"classes by {label}", names) for label, names in SOURCES.items()]
        table(["without", *TYPES, "SQuAD classical", "that, no contexts", "SQuAD neural"], rows)

    def patterns(self) -> None:
        """Right definitions and function answers without the built-in host, and without one kind of fact."""
        items = [item for item in self.plain if kind(item) in TYPES[:2]]
        select = Claims._select

        def row(label: str, keeps: Callable[[Claim], bool] = lambda fact: True) -> list[object]:
            with mock.patch.object(Claims, "_select", lambda *a, **k: list(filter(keeps, select(*a, **k)))):
                outcomes = self.run(items, disable=["host"])
            return [label, *(sum(right for i, _, right in outcomes if kind(i) == each) for each in TYPES[:2])]

        rows = [row("nothing"), row("doubtful facts", lambda fact: fact.sure)]
        with mock.patch.object(definitions, "descriptions", lambda *_: []):
            rows.append(row("reading the text"))
            for name in sorted({fact.pattern for fact in qa_lexsem.load(self.paths["en"]).kb.claims}):
                rows.append(row(f"that, and `{name}`", lambda fact, name=name: fact.pattern != name))
        table(
            ["without", *(f"{each} (of {sum(kind(i) == each for i in items)})" for each in TYPES[:2])], rows
        )


if __name__ == "__main__":
    data, nl, en, *sections = sys.argv[1:]
    benchmark = Benchmark(Path(data), {"nl": nl, "en": en})
    for section in sections or (
        "built_in",
        "own",
        "behind_hosts",
        "analysis",
        "scales",
        "calibration",
        "sources",
        "patterns",
    ):
        getattr(benchmark, section)()
