"""Log-linear models: the features that each declares, and what its weights make of them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

type Features = dict[str, float]

_SLOT = re.compile(r"\{[^{}]*\}")


@dataclass(frozen=True, eq=False)
class Model:
    """A model's name and its features, each with a line of meaning.

    A name with a slot, such as `by {pattern}`, declares a family. A feature that users see as a reason for
    or against an answer is listed in `positive` or `negative`, so that no fit can turn its sign.
    """

    name: str
    features: Mapping[str, str]
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()

    def __post_init__(self) -> None:
        if unknown := {*self.positive, *self.negative} - self.features.keys():
            raise ValueError(f"The model '{self.name}' gives a sign to the undeclared {sorted(unknown)}.")

    def declaration(self, feature: str) -> str | None:
        """The declared name, or family, that a feature comes under."""
        if feature in self.features:
            return feature
        return next((name for name, family in self._families.items() if family.fullmatch(feature)), None)

    def undeclared(self, features: Iterable[str]) -> list[str]:
        return sorted(feature for feature in features if self.declaration(feature) is None)

    @cached_property
    def _families(self) -> dict[str, re.Pattern[str]]:
        return {
            name: re.compile(".+".join(map(re.escape, _SLOT.split(name))))
            for name in self.features
            if _SLOT.search(name)
        }


@dataclass(frozen=True)
class Fitted:
    """The weights of one model. A feature without a weight counts for nothing."""

    weights: Features
    variants: dict[str, Features] = field(default_factory=dict)
    """Weights for special cases, such as questions for a date. They replace `weights` whole."""
    provenance: dict[str, Any] = field(default_factory=dict)
    """What the weights were fitted on, and how."""

    def variant(self, name: str) -> Fitted:
        """The weights for a special case, or the general ones if it was never seen."""
        return Fitted(self.variants.get(name, self.weights))

    def score(self, features: Mapping[str, float]) -> float:
        """The log-odds."""
        weights = self.weights
        return sum([weights[name] * value for name, value in features.items() if name in weights], 0.0)

    def chance(self, features: Mapping[str, float]) -> float:
        """The probability that one thing is so, by logistic regression."""
        return softmax([self.score(features)], none=0.0)[0]

    def chances(self, options: Iterable[Features], none: Features) -> list[float]:
        """The probability of each of several rivals. What is left of 1 goes to `none` of them."""
        return softmax([self.score(features) for features in options], self.score(none))


def softmax(logits: Sequence[float], none: float = -math.inf) -> list[float]:
    """The probability of each option, where `none` is the logit that none of them is right."""
    top = max([none, *logits])
    odds = [math.exp(logit - top) for logit in logits]
    total = sum(odds) + math.exp(none - top)
    return [each / total for each in odds]
