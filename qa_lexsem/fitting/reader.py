"""Fitting the reader's network: a softmax over a question's spans and "none of these", by Adam."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from qa_lexsem.host.features import CATEGORIES, NUMBERS, Table
from qa_lexsem.host.network import Network

HIDDEN = 32
EPOCHS = 4
_BATCH = 32  # questions
_RATE, _DECAY = 0.01, 0.12
_MOMENTUM, _SMOOTHING, _EPSILON = 0.9, 0.99, 1e-8
_SPREAD = 0.1  # of the first weights
_RAREST = 12  # questions that a category's value must occur in to get weights
_DROPOUT = 0.15  # the share of categories that are hidden in each step, so that none is relied on alone


@dataclass(frozen=True)
class Case:
    """A question's spans, and which of them are right."""

    table: Table
    right: np.ndarray
    weight: float = 1.0


def fit(cases: Sequence[Case]) -> Network:
    random = np.random.default_rng(0)
    values = _values(cases)
    shapes = (len(NUMBERS), HIDDEN), (len(values), HIDDEN), (HIDDEN,)
    weights = [random.normal(0, _SPREAD, shape).astype(np.float32) for shape in shapes]
    weights[1] *= _SPREAD
    rows = [*map(Network(values, *weights).rows, (case.table for case in cases))]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    order = np.concatenate([random.permutation(len(cases)) for _ in range(EPOCHS)])
    batches = list(batched(order.tolist(), _BATCH, strict=False))
    with threadpool_limits(1):  # so that sums, and with them the weights, are the same in every run
        for step, batch in enumerate(batches):
            categories = _indicators(np.hstack([rows[i] for i in batch]).T, len(values), random)
            gradients = _gradients([cases[i] for i in batch], categories, weights)
            rate = _RATE * (1 - step / len(batches))
            for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
                mean += (1 - _MOMENTUM) * (gradient - mean)
                square += (1 - _SMOOTHING) * (gradient**2 - square)
                weight -= rate * (mean / np.sqrt(square + _EPSILON) + _DECAY * weight)
    return Network(values, *weights)


def _values(cases: Sequence[Case]) -> list[str]:
    counts = Counter(
        f"{category}={value}"
        for case in cases
        for category, column in zip(CATEGORIES, zip(*case.table.categories, strict=True), strict=True)
        for value in set(column)
    )
    return sorted(value for value, count in counts.items() if count >= _RAREST)


def _indicators(rows: np.ndarray, size: int, random: np.random.Generator) -> sparse.csr_array:
    kept = (rows >= 0) & (random.random(rows.shape, np.float32) > _DROPOUT)
    ones = np.full(kept.sum(), 1 / (1 - _DROPOUT), np.float32)
    return sparse.csr_array((ones, rows[kept], np.append(0, kept.sum(axis=1).cumsum())), (len(rows), size))


def _gradients(
    batch: list[Case], categories: sparse.csr_array, weights: list[np.ndarray]
) -> list[np.ndarray]:
    """Of the negative log-likelihood of the right spans, or of "none" where no span is right."""
    of_numbers, of_categories, output = weights
    numbers = np.vstack([case.table.numbers for case in batch])
    right = np.concatenate([case.right for case in batch])
    case_of = np.repeat(np.arange(len(batch)), [len(case.right) for case in batch])
    hidden = np.maximum(numbers @ of_numbers + categories @ of_categories, 0)
    odds = np.exp((hidden @ output).astype(float))
    among_all = odds / (1 + np.bincount(case_of, odds))[case_of]
    among_right = np.divide(
        odds, np.bincount(case_of, odds * right)[case_of], np.zeros_like(odds), where=right
    )
    importance = np.array([case.weight for case in batch])[case_of] / _BATCH
    errors = (importance * (among_all - among_right)).astype(np.float32)
    hidden_errors = np.outer(errors, output) * (hidden > 0)
    return [numbers.T @ hidden_errors, categories.T @ hidden_errors, errors @ hidden]
