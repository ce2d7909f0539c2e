"""The reader's model: a perceptron with one hidden layer over the declared features of a span.

Evidence is not additive here. That a span is the subject of the question's verb counts for it if the
question asks for a subject, and against it otherwise; the hidden layer learns such combinations.
"""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from qa_lexsem.errors import LexsemError
from qa_lexsem.host.features import CATEGORIES, NUMBERS, Table

PATH = Path(__file__).with_name("reader.json")
_DECIMALS = 3


@dataclass(frozen=True, eq=False)
class Network:
    values: list[str]
    """The values of categories that have weights, each as `category=value`."""
    numbers: np.ndarray
    """A row of weights for each of NUMBERS, with a column for each hidden unit."""
    categories: np.ndarray
    """Likewise for each of `values`."""
    output: np.ndarray

    def logits(self, table: Table) -> np.ndarray:
        """The log-odds of each span against no answer at all."""
        # Row by row, since BLAS would start threads for a product of matrices, which takes longer.
        hidden = np.vecmat(table.numbers, self.numbers) + self._padded[self.rows(table)].sum(axis=0)
        return np.maximum(hidden, 0) @ self.output

    def rows(self, table: Table) -> np.ndarray:
        """For each category and span the number of its value; -1 for a value without weights."""
        columns = zip(self._numbering, zip(*table.categories, strict=True), strict=True)
        return np.array([list(map(numbering.get, column, repeat(-1))) for numbering, column in columns])

    @cached_property
    def _padded(self) -> np.ndarray:
        return np.pad(self.categories, ((0, 1), (0, 0)))

    @cached_property
    def _numbering(self) -> list[dict[str, int]]:
        numbering: dict[str, dict[str, int]] = {category: {} for category in CATEGORIES}
        for number, name in enumerate(self.values):
            category, _, value = name.partition("=")
            numbering[category][value] = number
        return list(numbering.values())

    def dumps(self, provenance: dict[str, Any]) -> str:
        """JSON, with a line for each feature."""
        rows = np.vstack([self.output, self.numbers, self.categories]).astype(float).round(_DECIMALS).tolist()
        entries = [("provenance", provenance), *zip(["output", *NUMBERS, *self.values], rows, strict=True)]
        lines = (
            json.dumps(dict([entry]), ensure_ascii=False, separators=(",", ":"))[1:-1] for entry in entries
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


@cache
def shipped() -> Network:
    weights = json.loads(PATH.read_text(encoding="utf-8"))
    values = [name for name in weights if name.partition("=")[0] in CATEGORIES and "=" in name]
    if odd := weights.keys() ^ {"provenance", "output", *NUMBERS, *values}:
        raise LexsemError(
            f"{PATH}: weights and declared features differ in {sorted(odd)}. Fit the reader anew."
        )
    numbers, categories = (
        np.array([weights[name] for name in names], np.float32) for names in (NUMBERS, values)
    )
    return Network(values, numbers, categories, np.array(weights["output"], np.float32))
