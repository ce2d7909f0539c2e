"""The conditional logit, of which logistic regression is the case with one option."""

import math
import zlib
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy import optimize, sparse
from threadpoolctl import threadpool_limits

from qa_lexsem.fitting.examples import Choice
from qa_lexsem.scoring.features import Features, Fitted, Model

FOLDS = 5
_DECIMALS = 3
_VARIANT_PENALTY = 4.0  # times the penalty: a variant strays half as far as the weights that all share
_LEAST_CHANCE = 1e-12
_STEPS, _TOLERANCE = 500, 1e-8


def fit(model: Model, choices: Sequence[Choice], penalty: float = 1.0, prior: Fitted | None = None) -> Fitted:
    """The likeliest weights, with an L2 penalty on their distance from `prior`, or else from zero."""
    fitted = _Problem(model, choices, prior).solve(penalty, np.ones(len(choices), bool))
    sources = Counter(choice.source for choice in choices)
    return Fitted(fitted.weights, fitted.variants, {"choices": dict(sources), "penalty": penalty})


def fold_of(document: str, folds: int = FOLDS) -> int:
    return zlib.crc32(document.encode(errors="replace")) % folds


def fit_folds(
    model: Model,
    choices: Sequence[Choice],
    penalty: float = 1.0,
    prior: Fitted | None = None,
    folds: int = FOLDS,
) -> list[Fitted]:
    """For each fold, the weights that were fitted without its documents."""
    problem = _Problem(model, choices, prior)
    fold = np.array([fold_of(choice.document, folds) for choice in choices])
    return [problem.solve(penalty, fold != left_out) for left_out in range(folds)]


def cross_validate(
    model: Model, choices: Sequence[Choice], penalty: float = 1.0, folds: int = FOLDS
) -> list[list[float]]:
    """The chances of each choice's options, by weights that have not seen its document."""
    fits = fit_folds(model, choices, penalty, folds=folds)
    return [
        fits[fold_of(choice.document, folds)].variant(choice.variant).chances(choice.options, choice.none)
        for choice in choices
    ]


def loss(fits: Sequence[Fitted], choices: Sequence[Choice]) -> float:
    """The negative log-likelihood of the choices, each under the weights of its fold."""
    total = 0.0
    for choice in choices:
        fitted = fits[fold_of(choice.document, len(fits))].variant(choice.variant)
        chances = fitted.chances(choice.options, choice.none)
        right = sum(compress(chances, choice.right)) if any(choice.right) else 1 - sum(chances)
        total -= choice.weight * math.log(max(right, _LEAST_CHANCE))
    return total


class _Problem:
    """Choices as a sparse matrix: a row for each option, and a column for each feature of each variant."""

    def __init__(self, model: Model, choices: Sequence[Choice], prior: Fitted | None) -> None:
        self.start = prior = prior or Fitted({})
        rows = [features for choice in choices for features in (*choice.options, choice.none)]
        self.names = sorted(set[str]().union(*rows))
        if unknown := model.undeclared(self.names):
            raise ValueError(f"The model '{model.name}' does not declare the features {unknown}.")
        # The first row of every table of weights is for the general case.
        self.variants = sorted({"", *(choice.variant for choice in choices)})
        self.prior = np.array(
            [[prior.variant(each).weights.get(name, 0.0) for name in self.names] for each in self.variants]
        )
        self.bounds = [_bounds(model, name) for name in self.names] * len(self.variants)
        sizes = [len(choice.options) + 1 for choice in choices]
        self.choice_of_row = np.repeat(np.arange(len(choices)), sizes)
        self.first_rows = np.cumsum(sizes) - sizes
        self.right = np.array([flag for each in choices for flag in (*each.right, not any(each.right))])
        self.weight = np.array([choice.weight if choice.options else 0.0 for choice in choices])
        variant = np.array([self.variants.index(choice.variant) for choice in choices])
        self.matrix = self._matrix(rows, variant[self.choice_of_row])
        self.transposed = self.matrix.T.tocsr()

    def _matrix(self, rows: list[Features], variant_of_row: np.ndarray) -> sparse.csr_array:
        column = {name: number for number, name in enumerate(self.names)}
        columns, values = array("q"), array("d")
        for features in rows:
            columns.extend(map(column.__getitem__, features))
            values.extend(features.values())
        sizes = [len(features) for features in rows]
        shifted = np.array(columns) + np.repeat(variant_of_row * len(self.names), sizes)
        matrix = sparse.csr_array(
            (np.array(values), shifted, np.cumsum([0, *sizes])), shape=(len(rows), self.prior.size)
        )
        matrix.eliminate_zeros()
        return matrix

    def solve(self, penalty: float, included: np.ndarray) -> Fitted:
        weight = self.weight * included
        # In units of each column's spread, the optimiser needs far fewer steps.
        curvature = self.transposed.power(2) @ (weight / np.bincount(self.choice_of_row))[self.choice_of_row]
        unit = 1 / np.sqrt(curvature + penalty * _VARIANT_PENALTY * len(self.variants))

        def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
            misfit, misfit_gradient = self._misfit(scaled * unit, weight)
            distance, distance_gradient = self._distance(scaled * unit)
            return misfit + penalty * distance, (misfit_gradient + penalty * distance_gradient) * unit

        with threadpool_limits(1):  # so that sums, and with them the weights, are the same on every machine
            best = optimize.minimize(
                loss,
                self.prior.ravel() / unit,
                jac=True,
                bounds=optimize.Bounds(*np.array(self.bounds).T),
                options={"maxiter": _STEPS, "ftol": _TOLERANCE},
            )
        return self._fitted((best.x * unit).reshape(self.prior.shape))

    def _fitted(self, solution: np.ndarray) -> Fitted:
        """What the choices lack keeps its prior weight, and a variant that they lack follows the general."""
        rows = dict(zip(self.variants, solution, strict=True))
        lowest, highest = np.array(self.bounds[: len(self.names)]).reshape(-1, 2).T
        for name in self.start.variants.keys() - rows.keys():
            prior = [self.start.variants[name].get(feature, 0.0) for feature in self.names]
            rows[name] = (prior + solution[0] - self.prior[0]).clip(lowest, highest)
        tables = {}
        for name in sorted(rows):
            solved = dict(zip(self.names, rows[name].round(_DECIMALS).tolist(), strict=True))
            weights = self.start.variant(name).weights | solved
            tables[name] = {feature: weight for feature, weight in weights.items() if weight}
        return Fitted(tables.pop(""), tables)

    def _misfit(self, weights: np.ndarray, weight: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log-likelihood of the right options, and its gradient."""
        logits = self.matrix @ weights
        of_all, among_all = self._softmax(logits)
        of_right, among_right = self._softmax(np.where(self.right, logits, -np.inf))
        residuals = weight[self.choice_of_row] * (among_all - among_right)
        return weight @ (of_all - of_right), self.transposed @ residuals

    def _softmax(self, logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The logarithm of each choice's summed odds, and each option's share of them."""
        top = np.maximum.reduceat(logits, self.first_rows)
        odds = np.exp(logits - top[self.choice_of_row])
        total = np.add.reduceat(odds, self.first_rows)
        return top + np.log(total), odds / total[self.choice_of_row]

    def _distance(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The general weights are drawn to the prior, and each variant's change to theirs."""
        change = weights.reshape(self.prior.shape) - self.prior
        general, own = change[0], change[1:] - change[0]
        gradient = np.vstack([general - _VARIANT_PENALTY * own.sum(axis=0), _VARIANT_PENALTY * own])
        return (general @ general + _VARIANT_PENALTY * (own * own).sum()) / 2, gradient.ravel()


def _bounds(model: Model, feature: str) -> tuple[float, float]:
    declared = model.declaration(feature)
    return 0.0 if declared in model.positive else -math.inf, 0.0 if declared in model.negative else math.inf
