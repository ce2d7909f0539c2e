"""One question's entry in a file of any format, with fields that say where they are wrong."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import misspelling

NIL = "NIL"
QUOTED = 40  # characters of a faulty value in a message
LISTED = 20  # ids in a message
_SCORE_NAMES = ("confidence", "probability", "prob", "logit")


@dataclass(frozen=True, slots=True)
class Record:
    """Fields named as in our JSON Lines, and their place for messages."""

    where: str
    fields: dict[str, Any]

    def has(self, name: str) -> bool:
        return self.fields.get(name) is not None

    def text(self, name: str) -> str | None:
        value = self.fields.get(name)
        if isinstance(value, list | dict | bool):
            raise LexsemError(f"{self.where}: `{name}` must be text, not {json.dumps(value)[:QUOTED]}.")
        return None if value is None else _clean(str(value))

    def required(self, name: str) -> str:
        if text := self.text(name):
            return text
        raise LexsemError(f"{self.where}: `{name}` is missing or empty. Add it.")

    def number(self, name: str) -> float | None:
        if (text := self.text(name)) is None:
            return None
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise LexsemError(f"{self.where}: `{name}` is {text[:QUOTED]!r}. Write a number such as 0.5.")
        return number

    def parts(self, name: str, short_for: str = "text") -> list[Record]:
        """A list of objects. A lone value is a list of one, and "x" is short for {"text": "x"}."""
        value = self.fields.get(name)
        values = [] if value is None else value if isinstance(value, list) else [value]
        return [
            Record(f"{self.where}, item {n} of `{name}`", v if isinstance(v, dict) else {short_for: v})
            for n, v in enumerate(values, 1)
        ]

    def check_spelling(self, *names: str) -> None:
        if slip := misspelling(self.fields, names):
            raise self.misnamed(*slip)

    def check_score(self) -> None:
        """Without a `score`, a fraction under any other name was meant as one."""
        if not self.has("score"):
            for other, value in self.fields.items():
                if other != "text" and (isinstance(value, float) or other.casefold() in _SCORE_NAMES):
                    raise self.misnamed(other, "score")

    def misnamed(self, found: str, meant: str) -> LexsemError:
        return LexsemError(
            f"{self.where}: there is {found[:QUOTED]!r}, but no `{meant}`. Rename or remove it."
        )

    def texts(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.required("text") for part in self.parts(name)))


def _clean(text: str) -> str:
    """JSON escapes can hide decomposed accents and half characters from the file's decoding."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).replace("\xa0", " ").strip()


def whole_json(text: str, path: Path) -> Any:
    """The value of a text that is a single JSON document, or None."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*[{\[] *\n", text):  # indented, so not JSON Lines either
            raise LexsemError(f"{path}: broken JSON ({error}). Mend it or copy it again.") from error
        return None


def id_key(id: str) -> str:
    """What joins files: CLEF's 0007 is DISEQuA's 7, and a spreadsheet makes 7 or 7.0 of it."""
    number = id.removesuffix(".0")
    return (number.lstrip("0") or "0") if number.isdecimal() else id


def check_unique(ids: Iterable[str], path: Path) -> None:
    seen: set[str] = set()
    repeated = []
    for id in ids:
        if id_key(id) in seen:
            repeated.append(id)
        seen.add(id_key(id))
    if repeated:
        raise LexsemError(
            f"{path}: duplicate ids: {listed(list(dict.fromkeys(repeated)))}. Use each id once."
        )


def listed(ids: Sequence[str], limit: int = LISTED) -> str:
    return ", ".join(ids[:limit]) + (f" and {len(ids) - limit} more" if len(ids) > limit else "")
