"""The tables of docs/accuracy.md: python benchmarks/accuracy.py DATA KBS [SECTION...]"""

import argparse
import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import simulated_hosts
from cross_validation import CrossValidation
from question_sets import BEHIND_HOSTS, OWN, Bench, is_held_out

from qa_lexsem import Answer, Candidate
from qa_lexsem.fitting.examples import Example

BUILT_IN = (
    *(f"{lang}/{name}" for name in ("questions", "known", "offices") for lang in ("nl", "en")),
    *(f"en/{name}-strong" for name in ("nq", "squad-which", "knowledgenet")),
)
RERANKERS = ("classes", "contexts", "definitions", "functions", "spans")
SURE = 0.8
# What each source of classes adds: the features that are left out to do without it.
SOURCES = {
    "labels": ("label", "broader", "main class", "member of few", "labelled otherwise"),
    "the wordnet": ("hyponym", "in wordnet"),
    "the thesaurus": ("neighbour", "inferred from look-alikes"),
    "inferred classes": ("inferred",),
    "overlap and exclusion": ("overlap", "excluded", "alien"),
    "the verb": ("subject of the verb",),
    "the name's own words": ("noun in name", "like word in name", "other word in name"),
    "kinds": (
        "kind",
        "expected kind",
        "person for",
        "thing for",
        "place for",
        "organisation for",
        "group for",
    ),
    "any of them": ("",),
}


class Outcome(NamedTuple):
    example: Example
    first: Answer | None
    right: bool


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


def outcome(example: Example, answers: list[Answer]) -> Outcome:
    first = answers[0] if answers else None
    return Outcome(example, first, example.is_right(first.text if first else None))


def share(outcomes: Iterable[Outcome]) -> float:
    return fmean(each.right for each in outcomes)


def counted(outcomes: list[Outcome]) -> str:
    return f"{share(outcomes):.3f} ({len(outcomes):,})" if outcomes else ""


def held_out(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return [each for each in outcomes if is_held_out(each.example.gold.id)]


def sure(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return [each for each in outcomes if each.first and each.first.score >= SURE]


def kind(example: Example) -> str | None:
    return "NIL" if example.gold.nil else example.gold.type


def only(plugin: str) -> tuple[str, ...]:
    return tuple(other for other in RERANKERS if other != plugin)


class Tables:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.examples = cache(bench.examples)
        self.alone, self.validated = cache(self._alone), cache(self._validated)
        self.validation = CrossValidation(bench)

    def _alone(self, name: str, **options: object) -> list[Outcome]:
        lex = self.bench.lex(name, **options)
        return [outcome(each, lex.answer(each.posed.text).answers) for each in self.examples(name)]

    def _validated(self, name: str, **options: object) -> list[Outcome]:
        return self._behind_host(name, self.examples(name), **options)

    def _behind_host(self, name: str, examples: Iterable[Example], **options: object) -> list[Outcome]:
        """With weights that have not seen the question's document."""
        return [
            outcome(
                each, each.ask(self.bench.lex(name, weights=self.validation.weights(each), **options)).answers
            )
            for each in examples
        ]

    def built_in(self) -> None:
        """Overlap alone is the baseline here: the built-in host has weighed it already."""
        rows = []
        for name in BUILT_IN:
            runs = [self.alone(name, **options) for options in ({}, {"baseline": True}, {"method": "paper"})]
            for part in ("", "definition", "function", "which", "NIL") if "questions" in name else ("",):
                default, baseline, paper = ([o for o in run if part in ("", kind(o.example))] for run in runs)
                label = f"{name.removesuffix('-strong')} {part}".strip()
                rows.append(
                    [
                        label,
                        counted(held_out(default)),
                        len(default),
                        share(baseline),
                        share(paper),
                        share(default),
                        counted(sure(default)),
                    ]
                )
        header = ["questions", "baseline", "papers' method", "default", f"right at {SURE} or more"]
        table(["built-in host", "default, held out", *header], rows)

    def own(self) -> None:
        rows = []
        for name in sorted(f"own/{path.name.partition('.')[0]}" for path in OWN.glob("*-held-out.jsonl*")):
            default, baseline, paper = (
                self.alone(name, **options) for options in ({}, {"baseline": True}, {"method": "paper"})
            )
            label = name.removeprefix("own/").removesuffix("-held-out")
            rows.append(
                [label, len(default), share(baseline), share(paper), share(default), counted(sure(default))]
            )
        header = ["questions", "baseline", "papers' method", "default", f"right at {SURE} or more"]
        table(["our own, held out", *header], rows)

    def behind_hosts(self) -> None:
        """Cross-validated, but the host that gives a second opinion has seen all but the held out."""
        rows = []
        for name in BEHIND_HOSTS:
            examples, default = self.examples(name), self.validated(name)
            # A host's doubt counts only on the file that has unanswerable questions.
            has_nil = any(each.gold.nil for each in examples)
            plain = examples if has_nil else [simulated_hosts.changed(each) for each in examples]
            fixed = [
                share(outcome(each, each.ask(self.bench.lex(name, **options)).answers) for each in plain)
                for options in ({"baseline": True}, {"method": "paper"})
            ]
            single = [
                share(self._behind_host(name, plain, disable=(*only(plugin), "host")))
                for plugin in ("contexts", "classes")
            ]
            unaided = self._behind_host(name, examples, disable=("host",))
            among = fmean(any(each.is_right(c.text) for c in each.posed.candidates) for each in examples)
            rows.append(
                [
                    name,
                    len(examples),
                    counted(held_out(default)),
                    share(default),
                    share(unaided),
                    *fixed,
                    *single,
                    among,
                    counted(sure(default)),
                ]
            )
        header = ["host alone", "papers' method", "overlap alone", "`classes` alone", "among candidates"]
        table(
            [
                "behind a host",
                "questions",
                "default, held out",
                "default",
                "without second opinion",
                *header,
                f"right at {SURE} or more",
            ],
            rows,
        )

    def scales(self) -> None:
        def rescored(score: Callable[[float], float]) -> simulated_hosts.Change:
            return lambda given: [replace(each, score=score(each.score)) for each in given]

        ways: dict[str, Callable[[list[Candidate]], list[Candidate]]] = {
            "probabilities": list,
            "logits": rescored(lambda score: max(math.log(score + 1e-12), -15) + 16),
            "percentages": rescored(lambda score: 100 * score),
            "only an order": simulated_hosts.unscored,
            "no contexts": simulated_hosts.without_contexts,
            "no overlapping spans": simulated_hosts.distinct,
        }
        names = (
            "en/nq-strong",
            "en/squad-which-strong",
            "en/squad-which-classical",
            "nl/candidates-classical",
        )

        def cell(name: str, change: simulated_hosts.Change) -> float:
            examples = (each for each in self.examples(name) if is_held_out(each.gold.id))
            return share(
                self._behind_host(name, (simulated_hosts.changed(each, change) for each in examples))
            )

        rows = [[way, *(cell(name, change) for name in names)] for way, change in ways.items()]
        table(["the host gives (held out, no `host_nil`)", *names], rows)

    def calibration(self) -> None:
        groups = {
            "built-in host, held out": [each for name in BUILT_IN for each in held_out(self.alone(name))],
            "behind hosts, cross-validated": [each for name in BEHIND_HOSTS for each in self.validated(name)],
        }
        rows = []
        for low, high in ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1)):
            bands = (
                [o for o in group if o.first and low < o.first.score <= high] for group in groups.values()
            )
            rows.append([f"{low} to {high}", *map(counted, bands)])
        table(["score", *groups], rows)

    def sources(self) -> None:
        """Of reranking alone, with the weights of a source set to zero and no refit."""
        names = ("en/nq-strong", "en/squad-which-strong", "en/squad-which-classical", "own/nl", "own/en")
        rows = [
            [
                source,
                *(self.validation.reranked(name, [f"classes/{each}" for each in features]) for name in names),
            ]
            for source, features in ({"nothing": ()} | SOURCES).items()
        ]
        table(["reranking without", *names], rows)

    def analysis(self) -> None:
        lines = self.bench.path("nl/clef2003-types").read_text(encoding="utf-8").splitlines()
        golds = [json.loads(line) for line in lines]
        rows = []
        for label, part in (
            ("held out", [gold for gold in golds if is_held_out(gold["id"])]),
            ("all", golds),
        ):
            pairs = [(self.bench.load("nl").analyse(gold["question"]), gold) for gold in part]
            types = [question.type in gold["types"] for question, gold in pairs]
            foci = [(q.focus or "").lower() == gold["focus"].lower() for q, gold in pairs if gold["focus"]]
            rows.append([label, len(types), fmean(types), len(foci), fmean(foci)])
        table(["CLEF 2003", "questions", "type right", "with a focus", "focus right"], rows)


SECTIONS = ("built_in", "own", "analysis", "behind_hosts", "scales", "calibration", "sources")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kbs", type=Path, help="a folder with nl.kb, en.kb, nq.kb and knowledgenet.kb")
    parser.add_argument("sections", nargs="*", choices=SECTIONS)
    arguments = parser.parse_args()
    tables = Tables(Bench(arguments.data, arguments.kbs))
    for section in arguments.sections or SECTIONS:
        getattr(tables, section)()
