"""Fitted log-linear models. benchmarks/fit_weights.py refits them."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

Features = dict[str, float]
PATH = Path(__file__).with_name("weights.json")


@cache
def models() -> dict[str, Features]:
    return json.loads(PATH.read_text(encoding="utf-8"))


def score(model: str, features: Mapping[str, float]) -> float:
    return sum(map(mul, map(models()[model].get, features, repeat(0.0)), features.values(), strict=False))


def shares(logits: Sequence[float], none: float = -math.inf) -> list[float]:
    """The chance of each option, where `none` is the logit that none of them is right."""
    top = max([none, *logits])
    odds = [math.exp(logit - top) for logit in logits]
    total = sum(odds) + math.exp(none - top) if odds else 1.0
    return [each / total for each in odds]


def chances(model: str, options: Sequence[Features], none: Features) -> list[float]:
    return shares([score(model, features) for features in options], score(model, none))
