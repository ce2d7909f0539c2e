"""Checking the arguments of an HTTP or MCP call, and saying in plain words what is wrong with them."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from pydantic import BaseModel, create_model, model_validator
from pydantic_core import PydanticCustomError

CAUSES_SHOWN = 5
NAME_SHOWN = 50  # characters of an unknown field's name


class Arguments(BaseModel, extra="forbid"):
    """Refuses unknown fields: a misspelt `year` must not pass for a question without one."""

    @model_validator(mode="before")
    @classmethod
    def _only_known_fields(cls, given: Any) -> Any:
        if isinstance(given, dict) and (unknown := [name for name in given if name not in cls.model_fields]):
            remedy = f"Choose from: {', '.join(cls.model_fields)}." if cls.model_fields else "Leave it out."
            message = f"There is no field {unknown[0][:NAME_SHOWN]!r}. {remedy}"
            raise PydanticCustomError("unknown_field", "{message}", {"message": message})
        return given


def arguments_of(function: Callable[..., Any]) -> type[Arguments]:
    """A model with a field for each parameter: `AnswerRequest` for `answer`."""
    fields: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in signature(function).parameters.items()
    }
    return create_model(f"{function.__name__.title()}Request", __base__=Arguments, **fields)


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors as sentences. They never repeat the input, which may be huge, or not valid JSON."""
    return " ".join(map(_cause, errors[:CAUSES_SHOWN]))


def _cause(error: Mapping[str, Any]) -> str:
    place = ".".join(map(str, error["loc"]))
    field = place.removeprefix("body.").removeprefix("query.")
    subject = f"The {field}" if field.isalpha() else field
    bounds = error.get("ctx", {})
    match error["type"]:
        case "string_too_long":
            return f"{subject} has {len(error['input']):,} characters; the limit is {bounds['max_length']:,}."
        case "string_too_short":
            return f"{subject} is empty."
        case "too_long":
            return f"There are {len(error['input']):,} {field}; the limit is {bounds['max_length']:,}."
        case "less_than_equal":
            return f"{subject} may be at most {bounds['le']:,g}."
        case "greater_than_equal":
            return f"{subject} must be at least {bounds['ge']:,g}."
        case "unknown_field" if place in ("", "body", "query"):
            return error["msg"]
        case "json_invalid":
            return f"The body is not JSON: {bounds['error']}, at character {error['loc'][-1]}."
        case _:
            return f"{place}: {error['msg']}" if place else error["msg"]
