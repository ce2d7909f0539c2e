"""Document dates in ISO form, so that they sort."""

import re
from datetime import UTC, datetime

from qa_lexsem.text import YEAR

_MONTH, _DAY = "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"
_YEAR_FIRST = re.compile(rf"([12]\d{{3}})[-/.]{_MONTH}(?:[-/.]{_DAY}(?!\d)|(?![-/.]?\d))", re.ASCII)
_COMPACT = re.compile(r"\A([12]\d{3})(\d\d)(\d\d)(?!\d)", re.ASCII)
_COMPACT_WITH_TIME = re.compile(
    r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}(?:\D.*)?", re.ASCII
)
_TIMESTAMP = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?", re.ASCII)  # seconds, down to nanoseconds


def iso_date(written: str) -> str | None:
    """2019-06-20, 2019-06 or 2019. Of 01/02/2019 only the year is certain, so only that is kept."""
    if compact := _COMPACT_WITH_TIME.fullmatch(written):
        return "-".join(compact.groups())
    if timestamp := _TIMESTAMP.fullmatch(written):
        return datetime.fromtimestamp(int(timestamp[1]), UTC).date().isoformat()
    written = _COMPACT.sub(r"\1-\2-\3", written)
    if date := _YEAR_FIRST.match(written):
        return "-".join(part.zfill(2) for part in date.groups() if part)
    year = YEAR.search(written.replace(".", " "))
    return year[0] if year else None
