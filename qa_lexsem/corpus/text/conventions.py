"""The words by which a document in one language shows its layout."""

from dataclasses import dataclass

from qa_lexsem.languages import schema


@dataclass(frozen=True)
class Conventions:
    copula: str
    """What the separator of an entry stands for."""
    articles: frozenset[str]
    """They open the description in a glossary."""
    conjunctions: frozenset[str]
    """A hyphen before one of these leaves a compound open: *in- en uitvoer*."""
    hyphenated_first: frozenset[str]
    """A hyphen after one of these is part of the word, even at the end of a line."""
    hyphenated_last: frozenset[str]
    """Likewise a hyphen before one of these."""
    remarks: frozenset[str]
    """Before a colon, these announce a remark and are no term: *Note: ...*."""
    credits: tuple[str, ...]
    """Likewise at the end of a caption: *The new quay. Photo: Orla Venn*."""
    genres: frozenset[str]
    """In a title, these are no part of the organisation's name: *Kelmora Annual Report*."""
    term_columns: frozenset[str]
    description_columns: frozenset[str]
    organisation_columns: frozenset[str]
    footnotes: frozenset[str]
    """Editors' remarks in square brackets."""
    months: tuple[frozenset[str], ...]
    """In order, each with its abbreviations."""


def of(lang: str) -> Conventions:
    return schema.load(lang, "layout", Conventions)
