"""Refit qa_lexsem/answering/weights.json: python benchmarks/fit_weights.py DATA NL.kb EN.kb

Each model is a conditional logit over a question's options and "none of these", fitted without the held-out
questions. The reranker and NIL come last, because they learn from what the others give.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import question_sets
from question_sets import Item
from scipy import optimize, sparse

import qa_lexsem
from qa_lexsem import Candidate
from qa_lexsem.answering import classes, definitions, holders, offices
from qa_lexsem.evaluation import is_right
from qa_lexsem.host import candidates as host
from qa_lexsem.host import contexts
from qa_lexsem.scoring import nil, ranking, weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

# Evidence whose direction is not the data's to choose, since it is shown to users as a reason.
FOR = re.compile(
    r"host|table chance|focus just|"
    r"(class|role): (label\b|compound|hyponym|broader|neighbour|member|agreeing|in |like |kind)"
)
AGAINST = re.compile(r"(class|role): (labelled otherwise|other word|odd kind|person for|thing for)|echo")
# Readers often keep the noun inside their span, which hides from the fit how much it says beside one.
# And a host that gives nothing but an order must still see a class member rise one place.
FLOORS = {"focus just before": 1.0, "class: label|rerank order, no contexts": 1.6}
NEGLIGIBLE = 0.02
SQUAD_WEIGHT = 0.4  # there are many, and they were written with the passage in view


@dataclass
class Choice:
    options: list[Features]
    right: list[bool]
    none: Features
    weight: float = 1.0
    model: str = ""


def fit(choices: list[Choice], penalty: float) -> Features:
    choices = [choice for choice in choices if choice.options]
    rows = [features for choice in choices for features in (*choice.options, choice.none)]
    right = np.array([flag for choice in choices for flag in (*choice.right, not any(choice.right))])
    group = np.repeat(np.arange(len(choices)), [len(choice.options) + 1 for choice in choices])
    weight = np.array([choice.weight for choice in choices])
    names = {
        name: i
        for i, name in enumerate(sorted({name for row in rows for name, value in row.items() if value}))
    }
    cells = [(i, names[name], value) for i, row in enumerate(rows) for name, value in row.items() if value]
    row_ids, columns, values = zip(*cells, strict=True)
    matrix = sparse.csr_array((np.array(values, float), (row_ids, columns)), shape=(len(rows), len(names)))

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(matrix @ w, -200, 200))
        total, wanted = np.bincount(group, odds), np.bincount(group, odds * right)
        residual = weight[group] * odds * (1 / total[group] - right / wanted[group])
        return weight @ np.log(total / wanted) + penalty * w @ w / 2, matrix.T @ residual + penalty * w

    bounds = [
        (FLOORS.get(name, 0) if FOR.match(name) else None, 0 if AGAINST.match(name) else None)
        for name in names
    ]
    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, options={"maxiter": 400})
    print(
        f"{len(choices)} choices, {len(names)} weights, loss {best.fun / weight.sum():.3f}", file=sys.stderr
    )
    return dict(zip(names, best.x.round(3).tolist(), strict=True))


def fit_family(choices: list[Choice], penalty: float) -> dict[str, Features]:
    """One set of weights, and for each model of the family a correction that is kept small."""

    def widened(features: Features, model: str) -> Features:
        return features | {f"{name}|{model}": value / 2 for name, value in features.items() if value}

    fitted = fit(
        [
            replace(c, options=[widened(f, c.model) for f in c.options], none=widened(c.none, c.model))
            for c in choices
        ],
        penalty,
    )
    family = {}
    for model in sorted({choice.model for choice in choices if choice.options}):
        own = [
            name.partition("|")[0]
            for name in fitted
            if name.endswith(f"|{model}") and not name.startswith("squad")
        ]
        family[model] = {name: round(fitted[name] + fitted[f"{name}|{model}"] / 2, 3) for name in own}
    return family


def classical_host(item: Item, kb: KnowledgeBase) -> Item:
    """The question behind a plain host: the names in the 20 sentences that share its rarest words."""
    asked = set(words(item.posed.text)) - kb.language.stop_words
    scores = np.zeros(kb.passages.size)
    for word in asked:
        if ids := [int(id) for id in kb.passages.containing([word]).split()]:
            scores[ids] += math.log(kb.passages.size / len(ids))
    found: dict[str, Candidate] = {}
    for sentence in kb.passages.sentences(np.argpartition(-scores, 20)[:20].tolist()):
        odds = math.exp(scores[sentence.id] / (1 + len(sentence.text) / 1000) / 2)
        for mention in sentence.mentions:
            if (
                not asked.issuperset(words(mention.text))
                and odds > found.get(mention.text, Candidate("")).score
            ):
                found[mention.text] = Candidate(mention.text, odds, sentence.doc, sentence.text)
    best = sorted(found.values(), key=lambda candidate: -candidate.score)[:20]
    total = sum(candidate.score for candidate in best)
    return replace(
        item,
        posed=replace(
            item.posed,
            candidates=[replace(c, score=c.score / total) for c in best],
            where="simulated " + item.lang,
        ),
    )


def _variants(item: Item, weight: float) -> Iterator[tuple[list[Candidate], float]]:
    """Hosts that give only an order, no contexts from the corpus, or no overlapping spans must be served
    too. Little then shows how good a host is, and the good one has most to lose."""
    candidates, is_reader = list(item.posed.candidates), "neural" in item.posed.where
    distinct = question_sets.distinct(candidates)
    yield candidates, 1.0 if is_reader else weight
    if is_reader:
        yield distinct, weight
    for variant in [candidates, distinct] if is_reader else [candidates]:
        ranks = [replace(candidate, score=0.0, context=f"{candidate.context} ") for candidate in variant]
        yield ranks, weight * (1 if is_reader else 0.15)


class Fitting:
    def __init__(self, data: Path, paths: dict[str, str]) -> None:
        self.lexes = {lang: qa_lexsem.load(path) for lang, path in paths.items()}
        sets = {
            name: [i for i in question_sets.shared(data, name) if not i.held_out]
            for name in question_sets.BUILT_IN + question_sets.BEHIND_HOSTS
        }
        self.plain = [item for name in question_sets.BUILT_IN for item in sets[name]]
        self.plain += [item for lang in paths for item in question_sets.own(data, lang)]
        self.squad = sets["en/squad-which-neural.jsonl.xz"]
        self.hosted = [item for name in question_sets.BEHIND_HOSTS for item in sets[name]]

        names = [
            item
            for item in self.plain
            if item.gold.type in ("which", "function") and item.gold.id.startswith("own")
        ]
        self.hosted += [classical_host(item, self.lexes[item.lang].kb) for item in names]

    def each(self, items: list[Item]):
        for item in items:
            lex = self.lexes[item.lang]
            yield item, lex.analyse(item.posed.text), lex.kb, SQUAD_WEIGHT if len(item.gold.id) > 20 else 1.0

    def definitions(self) -> Iterator[Choice]:
        for item, question, kb, _ in self.each(self.plain):
            if question.type == "definition":
                tabled = definitions.from_tables(question, kb)
                for found in (tabled, definitions.from_text(question, kb, tabled)):
                    for option in found:
                        right = is_right(option.text, item.gold)
                        yield Choice([option.features], [right], {}, min(2 / math.sqrt(len(found)), 1))

    def holders(self) -> Iterator[Choice]:
        for item, question, kb, _ in self.each(self.plain):
            if holders.is_mine(question):
                found = offices.options(question, kb, kb.roles.current())
                yield Choice(
                    [o.features for o in found], [is_right(o.text, item.gold) for o in found], {"none": 1.0}
                )

    def host(self) -> Iterator[Choice]:
        for item, question, kb, weight in self.each(self.plain + self.squad):
            if question.type != "definition":
                found, none = host.options(question, kb)
                none["squad"] = weight != 1  # fewer of those have a name for an answer
                right = [is_right(option.text, item.gold) for option in found]
                yield Choice(
                    [option.features for option in found], right, none, weight, host.model_of(question)
                )

    def rerank(self) -> Iterator[Choice]:
        for item, question, kb, weight in self.each(self.plain):
            if question.type != "definition":
                yield self._reranking(item, question, kb, host.lexsem_candidates(question, kb), weight)
        for item, question, kb, weight in self.each(self.hosted):
            for candidates, share in _variants(item, weight):
                yield self._reranking(item, question, kb, candidates, share)
                alone = [Candidate(candidate.text, candidate.score) for candidate in candidates]
                yield self._reranking(item, question, kb, alone, share / 2)

    def nil(self) -> Iterator[Choice]:
        for item, question, kb, _ in self.each(self.plain):
            if question.type != "definition" and not holders.lexsem_function_holders(question, kb):
                found = host.lexsem_candidates(question, kb)
                answers = self.lexes[item.lang].rerank(item.posed.text, found).answers
                if not answers or nil.asks_the_unknown(question, found, kb):
                    continue
                if item.gold.nil or is_right(answers[0].text, item.gold):
                    yield Choice([nil.features(question, answers, kb)], [item.gold.nil], {})

    def _reranking(self, item: Item, question, kb, candidates: list[Candidate], weight: float) -> Choice:
        if not candidates:
            return Choice([], [], {})
        options, none = ranking.priors(question, candidates)
        sources = [
            [v.features for v in classes.verdicts(question, candidates, kb)],
            [f for _, f in holders.support(question, candidates, kb)],
        ]
        if not isinstance(candidates[0], host.Found):
            sources.append(contexts.features(question, candidates, kb))
        for source in sources:
            options = [own | more for own, more in zip(options, source, strict=True)]
        return Choice(
            options,
            [is_right(c.text, item.gold) for c in candidates],
            none,
            weight,
            ranking.model_of(candidates),
        )


def main(data: str, nl: str, en: str) -> None:
    fitting, models = Fitting(Path(data), {"nl": nl, "en": en}), weights.models()
    models.clear()
    models[definitions.MODEL] = fit(list(fitting.definitions()), 1.0)
    models[holders.MODEL] = fit(list(fitting.holders()), 1.0)
    models |= fit_family(list(fitting.host()), 1.0)
    models |= fit_family(list(fitting.rerank()), 2.0)
    models[nil.MODEL] = fit(list(fitting.nil()), 0.5)
    telling = {
        name: {k: w for k, w in model.items() if abs(w) >= NEGLIGIBLE} for name, model in models.items()
    }
    weights.PATH.write_text(json.dumps(telling, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
