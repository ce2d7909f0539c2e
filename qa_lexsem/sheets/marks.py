"""Yes and no, as people mark them in a cell, in any of the languages."""

import re
from dataclasses import dataclass

from qa_lexsem.errors import LexsemError
from qa_lexsem.languages.schema import CODES, load


@dataclass(frozen=True)
class Marks:
    yes: frozenset[str]
    no: frozenset[str]


CROSS = "x"
TICKS = {"v", "✓", "✔"}
YES = {"1", CROSS, *TICKS}.union(*(load(code, "marks", Marks).yes for code in CODES))
NO = {"0"}.union(*(load(code, "marks", Marks).no for code in CODES))


def meaning(text: str) -> bool | None:
    """None for anything but a yes or a no."""
    word = re.sub(r"([.,]0+|[.!])$", "", text.strip().casefold())
    return word in YES if word in YES | NO else None


def yes_or_no(text: str, where: str, expected: str = "yes or no") -> bool | None:
    """None for an empty cell, and an error for an unclear one."""
    if text.strip() and meaning(text) is None:
        raise LexsemError(f"{where}: {text!r} is not a verdict. Write {expected}, or leave the cell empty.")
    return meaning(text)
