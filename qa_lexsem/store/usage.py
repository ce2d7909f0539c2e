"""How the claims use each noun: of how many persons and other names it is said, and at what organisations."""

from typing import NamedTuple

from qa_lexsem.store.database import Database

_USAGE = """
SELECT noun, max(head),
    count(DISTINCT key) FILTER (WHERE person),
    count(DISTINCT key) FILTER (WHERE NOT person),
    coalesce(sum(frequency) FILTER (WHERE person AND organisation != ''), 0),
    count(DISTINCT key || char(9) || organisation) FILTER (WHERE person AND organisation != '')
FROM claims NOT INDEXED WHERE sure AND noun != '' GROUP BY noun
"""


class Usage(NamedTuple):
    head: str | None = None
    persons: int = 0
    others: int = 0
    """The names that are no persons."""
    tuples: int = 0
    """How often the corpus states a ⟨person, this noun, organisation⟩."""
    unique: int = 0


def read(database: Database) -> dict[str, Usage]:
    return {noun: Usage(*rest) for noun, *rest in database.rows(_USAGE)}
