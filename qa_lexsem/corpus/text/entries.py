"""Entries: the lines of rosters, glossaries and tables, which pair a term with its description."""

import re
from collections.abc import Iterable, Iterator, Sequence

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.paragraphs import Paragraph, bounded, ends_sentence

BULLET = re.compile(r"[-*•▪◦●–\uf0b7] |\d{1,2}[.)] (?=[A-Z])")
_ENTRY = re.compile(r"(?P<term>[^:|\"“”;?!]{1,80}?)(?: ?(?P<colon>:) | (?P<dash>[-–—|]) |(?P<tight>—))(?=\S)")
_SENTENCE_END = re.compile(r"(?:[a-z]{4}|\d\d)\. ?[A-Z]")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_ADDRESS = re.compile(r"\S+[@/]\S+")
_YEARS = re.compile(r"(?:1\d|20)\d\d(?: ?[-–/] ?(?:\d{2,4}|\w+)?)?")
# In words.
_LONGEST_HEADWORD, _LONGEST_NAME, _LONGEST_TERM, _LONGEST_ROLE = 4, 6, 8, 10
_LONGEST_PARTICLE = 3  # in letters: van, der, of


def of_text(text: str, conventions: Conventions, marked: bool = False) -> Iterator[Paragraph]:
    """A tidy paragraph as an entry, or else as prose. `marked` says that it opens in bold or italics."""
    if entry := recognise(text, conventions, marked):
        yield entry
    else:
        yield from map(Paragraph, bounded(text))


def recognise(text: str, conventions: Conventions, marked: bool = False) -> Paragraph | None:
    """Whether the description is a noun phrase is left to the parser."""
    text = without_bullet(text)
    if not (found := _ENTRY.match(text)):
        return None
    term, description = found["term"], text[found.end() :]
    if not _can_pair(term, description, conventions):
        return None
    is_credit = term.lower().endswith(conventions.credits)
    if is_credit or _SENTENCE_END.search(term) or (term[-1].isdigit() and description[0].isdigit()):
        return None
    opening, *rest = description.split()
    short = len(rest) < _LONGEST_ROLE and (not ends_sentence(description) or is_name(description))
    # After a dash, a capital opens a news report: "LONDON — The minister ...". Two open a subtitle.
    article = opening.lower() if found["colon"] and rest and rest[0].islower() else opening
    defines = article in conventions.articles and len(term.split()) <= _LONGEST_HEADWORD
    if marked or short or defines:
        return Paragraph(text, "entry", found.start(found.lastgroup or 0))
    return None


def pair(term: str, separator: str, description: str, conventions: Conventions) -> Iterator[Paragraph]:
    """Two parts that the markup puts together."""
    term = term.rstrip(": ")
    if _can_pair(term, description, conventions):
        yield Paragraph(term + separator + description, "entry", len(term + separator.rstrip()) - 1)
    else:
        yield from _cells([term, description])


def of_table(
    rows: Sequence[Sequence[str]], has_header: bool, conventions: Conventions
) -> Iterator[Paragraph]:
    """Each row as an entry if the columns are a term and its description, else each name by its column."""
    columns = [cell.lower().rstrip(":") for cell in rows[0]]
    term, description, organisation = (
        next((at for at, column in enumerate(columns) if column in known), None)
        for known in (
            conventions.term_columns,
            conventions.description_columns,
            conventions.organisation_columns,
        )
    )
    # Without markup, a header shows by a known word above a name: *Company*, *Torvia Marine*.
    if 0 in (term, organisation) and rows[1:] and " " in rows[1][0] and is_name(rows[1][0]):
        has_header = has_header or not any(" " in column for column in columns)
    if description is not None and (has_header or term is not None):
        if term is None:
            term = 1 if description == 0 else 0
        for row in rows[1:]:
            yield from _described(row, term, description, organisation, conventions)
    elif has_header and any(columns):
        for row in rows[1:]:
            yield from _by_column(rows[0], row, conventions)
    else:
        for row in rows:
            yield from _described(row, 0, 1, None, conventions) if len(row) == 2 else _cells(row)


def _described(
    row: Sequence[str], term: int, description: int, organisation: int | None, conventions: Conventions
) -> Iterator[Paragraph]:
    others = dict(enumerate(row))
    left, right = (others.pop(at, "") for at in sorted([term, description]))
    heading = "" if organisation is None else others.get(organisation, "")
    years = [cell for cell in others.values() if _YEARS.fullmatch(cell)]
    yield from _cells(cell for cell in others.values() if cell not in years)
    for paragraph in pair(left, " | ", " | ".join([right, *years]), conventions):
        yield paragraph._replace(heading=heading)


def _by_column(header: Sequence[str], row: Sequence[str], conventions: Conventions) -> Iterator[Paragraph]:
    """*Director: Orla Venn*, under the heading of the row's first cell."""
    heading = row[0] if is_name(row[0]) else ""
    for at, cell in enumerate(row):
        if at and len(row) == len(header) and is_name(cell):
            yield from (each._replace(heading=heading) for each in pair(header[at], ": ", cell, conventions))
        else:
            yield from _cells([cell])


def _cells(cells: Iterable[str]) -> Iterator[Paragraph]:
    return (Paragraph(part, "cell") for cell in cells for part in bounded(cell))


def _can_pair(term: str, description: str, conventions: Conventions) -> bool:
    return (
        len(term) + len(description) <= limits.PARAGRAPH_CHARACTERS
        and len(term.split()) <= _LONGEST_TERM
        and all(_LETTERS.search(side) and not _ADDRESS.fullmatch(side) for side in (term, description))
        and term.lower().rstrip("0123456789. ") not in conventions.remarks
    )


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def is_name(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= _LONGEST_NAME
        and words[0][0].isupper()
        and words[-1][0].isupper()
        and all(word[0].isupper() or len(word) <= _LONGEST_PARTICLE for word in words)
    )
