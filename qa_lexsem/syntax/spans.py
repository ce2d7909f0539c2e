"""Runs of tokens. `end` is the first token after a span."""

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Name:
    start: int
    end: int
    head: int
    text: str
    """As written; for a reference to a name, the pronoun or noun that stands for it."""
    tag: str
    """The entity tag, or empty."""
    full: str
    """What the document calls it in full: *Guus Hiddink* for *Hiddink*."""
    gender: str | None = None
    """*m* or *f*, where a form of address, a title or a pronoun shows it."""
    alias: str | None = None
    """*Peg Oakhurst* for *Margaret (Peg) Oakhurst*."""
    is_term: bool = False
    """A common noun that is defined as a name would be: *glacier*."""


@dataclass(slots=True)
class Phrase:
    """A noun phrase without its determiner, around the noun from `noun_start` to `noun_end`."""

    start: int
    noun_start: int
    noun_end: int
    end: int
