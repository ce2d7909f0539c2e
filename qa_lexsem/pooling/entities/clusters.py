"""Uses grouped into entities. At the start each spelling is one cluster, whose key is that spelling."""

import math
from collections import Counter
from collections.abc import Iterable

from qa_lexsem.pooling.entities.usage import Usage, Use

TELLING = math.log(100)  # a shared name that is this much commoner than chance ties a use to a cluster
_SMOOTHING = 2  # uses; the names around a single one are partly there by chance
_TIES = 3  # shared names that count; a long document shares many by chance


class Clusters:
    def __init__(self, usage: Usage) -> None:
        self.usage, self.language = usage, usage.language
        self.moved: dict[Use, str] = {}
        self.kind = dict(usage.kind)
        self._arrivals: dict[str, list[Use]] = {}
        self._merged: dict[str, str] = {}
        self._namesakes: dict[str, list[str]] = {}
        self._contexts: dict[str, tuple[Counter[str], int]] = {}

    def uses(self, key: str) -> list[Use]:
        own = [(key, document) for document in self.usage.documents.get(key, ())]
        return [use for use in own + self._arrivals.get(key, []) if self.moved.get(use, use[0]) == key]

    def documents(self, key: str) -> set[int]:
        return {document for _, document in self.uses(key)}

    def of(self, spelling: str) -> str:
        """The cluster of a spelling's usual meaning."""
        while spelling in self._merged:
            spelling = self._merged[spelling]
        return spelling

    def senses(self, spelling: str) -> list[str]:
        return [self.of(key) for key in (spelling, *self._namesakes.get(spelling, ()))]

    def move(self, uses: Iterable[Use], key: str) -> None:
        for use in uses:
            self.moved[use] = key
            self._arrivals.setdefault(key, []).append(use)

    def merge(self, lesser: str, greater: str) -> None:
        lesser, greater = self.of(lesser), self.of(greater)
        if lesser != greater:
            self.move(self.uses(lesser), greater)
            self._merged[lesser] = greater
            self._contexts.pop(greater, None)

    def split_off(self, spelling: str, uses: Iterable[Use], kind: str | None) -> str:
        """Make a namesake, and give its key."""
        namesakes = self._namesakes.setdefault(spelling, [])
        namesakes.append(key := f"{spelling}#{len(namesakes) + 2}")
        self.move(uses, key)
        if kind:
            self.kind[key] = kind
        return key

    def ties(self, use: Use, key: str) -> list[float]:
        """The strongest signs, in log-odds, that the names around a use are those around a cluster."""
        if key not in self._contexts:
            self._contexts[key] = self.context_of(self.uses(key))
        return self.ties_to(use, *self._contexts[key])

    def context_of(self, uses: list[Use]) -> tuple[Counter[str], int]:
        return Counter(name for use in uses for name in self.usage.context(use)), len(uses)

    def ties_to(self, use: Use, names: Counter[str], size: int) -> list[float]:
        usage = self.usage
        shared = names.keys() & usage.context(use)
        odds = [math.log1p(names[name] / (size + _SMOOTHING) / usage.chance_nearby(name)) for name in shared]
        return sorted(odds, reverse=True)[:_TIES] or [0.0]
