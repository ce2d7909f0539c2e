"""Document dates in ISO form, so that they sort."""

import re
from datetime import UTC, datetime, timedelta

from qa_lexsem import languages
from qa_lexsem.corpus.text import conventions
from qa_lexsem.text import YEAR

_MONTH, _DAY = "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"
_YEAR_FIRST = re.compile(rf"([12]\d{{3}})[-/.]{_MONTH}(?:[-/.]{_DAY}(?!\d)|(?![-/.]?\d))", re.ASCII)
_COMPACT = re.compile(r"\A([12]\d{3})(\d\d)(\d\d)(?!\d)", re.ASCII)
_COMPACT_WITH_TIME = re.compile(
    r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}(?:\D.*)?", re.ASCII
)
_YEAR_LAST = re.compile(rf"{_DAY}[-/.]{_DAY}[-/.]([12]\d{{3}})(?!\d)", re.ASCII)
_SERIAL, _SERIAL_START = re.compile(r"[2-6]\d{4}", re.ASCII), datetime(1899, 12, 30)  # a spreadsheet's days
_MONTHS = 12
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
    if date := _YEAR_LAST.match(written):
        return _by_numbers(*map(int, date.groups()))
    if _SERIAL.fullmatch(written):
        return (_SERIAL_START + timedelta(int(written))).date().isoformat()
    if spelt := _by_month_name(written):
        return spelt
    year = YEAR.search(written.replace(".", " "))
    return year[0] if year else None


def _by_numbers(first: int, second: int, year: int) -> str:
    month, day = sorted([first, second])
    is_certain = month <= _MONTHS and (day > _MONTHS or day == month)
    return f"{year}-{month:02}-{day:02}" if is_certain else str(year)


def _by_month_name(written: str) -> str | None:
    """20 juni 2019, June 20, 2019 or Thu, 20 Jun 2019 12:00."""
    months = {
        name: number
        for code in languages.CODES
        for number, names in enumerate(conventions.of(code).months, 1)
        for name in names
    }
    month = next((months[word] for word in re.findall("[a-z]+", written.lower()) if word in months), None)
    if not month or not (year := YEAR.search(written.replace(".", " "))):
        return None
    day = re.search(rf"(?<![\d:]){_DAY}(?![\d:])", written)
    return f"{year[0]}-{month:02}" + (f"-{int(day[1]):02}" if day else "")
