"""Weights files: one shipped for each model, and a user's own, which replaces some of them."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.scoring.features import Fitted, Model

SHIPPED = Path(__file__).with_name("fitted")
FORMAT = "qa_lexsem weights 1"
_LARGEST = 1e6  # far beyond any fitted weight, and small enough for sums to stay finite


class Weights:
    """The weights in use, as `kb.weights[MODEL]`: the user's own where there are any, else the shipped."""

    def __init__(
        self, own: Mapping[str, Fitted] | None = None, backwards: bool = False, source: object = "The weights"
    ) -> None:
        self.own = dict(own or {})
        self.backwards = backwards
        """Whether the host that they were fitted to gives its best candidate the lowest score."""
        self._source = source
        self._checked: dict[Model, Fitted] = {}

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Weights:
        own, backwards = _read(Path(path))
        for name in own.keys() - {file.stem for file in SHIPPED.glob("*.json")}:
            raise LexsemError(f"{path}: there is no model '{name}'. Make the file anew with `qa-lexsem fit`.")
        return cls(own, backwards, path)

    def check(self, models: Iterable[Model]) -> None:
        """Refuse a weight without a feature now, and not at the first question that needs its model."""
        for model in models:
            if model.name in self.own:
                self[model]

    def __getitem__(self, model: Model) -> Fitted:
        if model.name not in self.own:
            return shipped(model)
        if model not in self._checked:
            self._checked[model] = _declared(self.own[model.name], model, self._source)
        return self._checked[model]

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.own, self.backwards, self._source)


@cache
def shipped(model: Model) -> Fitted:
    path = SHIPPED / f"{model.name}.json"
    return _declared(_read(path)[0][model.name], model, path)


def dumps(models: Mapping[str, Fitted], backwards: bool = False, record: object = None) -> str:
    """The text of a weights file, perhaps with a `record` of how it came about."""
    content: dict[str, object] = {
        "format": FORMAT,
        "models": {name: asdict(each) for name, each in models.items()},
    }
    content |= {name: value for name, value in (("backwards", backwards), ("fitted on", record)) if value}
    return json.dumps(content, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _read(path: Path) -> tuple[dict[str, Fitted], bool]:
    remedy = "Make one with `qa-lexsem fit`."
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise LexsemError(f"{path}: the weights file cannot be read: {error.strerror}. {remedy}") from error
    except (ValueError, RecursionError) as error:
        raise LexsemError(f"{path} is not a weights file: {error}. {remedy}") from error
    match content:
        case {"format": str(format), "models": dict(models)} if format == FORMAT:
            if not isinstance(backwards := content.get("backwards", False), bool):
                raise LexsemError(f"{path}: `backwards` is {backwards!r}. Give true or false.")
            fitted = {name: _fitted(entry, f"{path}, model '{name}'") for name, entry in models.items()}
            return fitted, backwards
    raise LexsemError(f"{path} is not a weights file of this release. {remedy}")


def _fitted(entry: object, where: str) -> Fitted:
    match entry:
        case {"weights": dict(weights), "variants": dict(variants), "provenance": dict(provenance)}:
            for table in (weights, *variants.values()):
                _check_numbers(table, where)
            return Fitted(weights, variants, provenance)
    raise LexsemError(f"{where}: expected the objects `weights`, `variants` and `provenance`.")


def _check_numbers(table: object, where: str) -> None:
    if not isinstance(table, dict):
        raise LexsemError(f"{where}: a variant must be an object with a weight for each feature.")
    for name, weight in table.items():
        if type(weight) not in (int, float) or not abs(weight) <= _LARGEST:
            raise LexsemError(
                f"{where}: the weight of '{name}' is {weight!r}. Give a number within ±{_LARGEST:,.0f}."
            )


def _declared(fitted: Fitted, model: Model, source: object) -> Fitted:
    if unknown := model.undeclared(set(fitted.weights).union(*fitted.variants.values())):
        raise LexsemError(
            f"{source}: the model '{model.name}' has no feature '{unknown[0]}'. Fit the weights anew."
        )
    return fitted
