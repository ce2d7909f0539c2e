"""A language's TOML file as a typed object. The class says which keys there are, and what each holds."""

import tomllib
from dataclasses import MISSING, fields
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin

from qa_lexsem.errors import LexsemError

CODES = ("nl", "en")


def load[Schema](code: str, name: str, schema: type[Schema]) -> Schema:
    """`languages/CODE/NAME.toml` as an instance of the dataclass `schema`."""
    return _load(code, name, schema)  # type: ignore[arg-type]


@cache
def _load(code: str, name: str, schema: Any) -> Any:
    if code not in CODES:
        raise LexsemError(f"There is no language '{code}'. Choose from: {', '.join(CODES)}.")
    path = Path(__file__).parent / code / f"{name}.toml"
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    types = {field.name: field.type for field in fields(schema)}
    required = {f.name for f in fields(schema) if f.default is MISSING and f.default_factory is MISSING}
    if odd := (table.keys() - types.keys()) | (required - table.keys()):
        raise LexsemError(f"{path}: the keys {sorted(odd)} are missing, or unknown to {schema.__name__}.")
    return schema(**{key: _typed(value, types[key], f"{path}, {key}") for key, value in table.items()})


def _typed(value: Any, wanted: Any, where: str) -> Any:
    container, parameters = get_origin(wanted), get_args(wanted)
    if container is dict and isinstance(value, dict):
        return {key: _typed(each, parameters[1], where) for key, each in value.items()}
    if container in (frozenset, tuple) and isinstance(value, str):
        # Words stand apart by white space; an underscore is a space within one entry.
        return container(word.replace("_", " ") for word in value.split())
    if container in (frozenset, tuple) and isinstance(value, list):
        return container(_typed(each, parameters[0], where) for each in value)
    if container is None and isinstance(value, wanted):
        return value
    raise LexsemError(f"{where}: {value!r} is not of the type {wanted}.")
