"""The models that work behind a host, refitted without each fold of documents in turn."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from fit_weights import parts
from question_sets import Bench
from training import abstention, combination, reranking

from qa_lexsem.fitting import logit
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.scoring.features import Fitted
from qa_lexsem.scoring.weights import Weights


class CrossValidation:
    """The later models learn from the shipped reranker's scores, but are tested on those of its folds."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def weights(self, example: Example) -> Weights:
        return self._folds[logit.fold_of(example.document)]

    def reranked(self, source: str, without: Sequence[str]) -> float:
        """The share of a file's training choices that are right without the features that open so."""
        choices, fits = self._reranking
        prefixes = tuple(without)
        right = []
        for choice in (choice for choice in choices if choice.source == source):
            fitted = fits[logit.fold_of(choice.document)].variant(choice.variant)
            fitted = Fitted(
                {name: weight for name, weight in fitted.weights.items() if not name.startswith(prefixes)}
            )
            scores = [fitted.score(option) for option in choice.options]
            right.append(choice.right[scores.index(max(scores))])
        return fmean(right)

    @cached_property
    def _reranking(self) -> tuple[list[Choice], list[Fitted]]:
        choices = list(reranking.choices(self._bench))
        return choices, logit.fit_folds(reranking.MODEL, choices, reranking.PENALTY)

    @cached_property
    def _folds(self) -> list[Weights]:
        folds = [parts(reranking, fitted) for fitted in self._reranking[1]]
        for recipe in (combination, abstention):
            fits = logit.fit_folds(recipe.MODEL, list(recipe.choices(self._bench)), recipe.PENALTY)
            for own, fitted in zip(folds, fits, strict=True):
                own |= parts(recipe, fitted)
        return [Weights(own) for own in folds]
