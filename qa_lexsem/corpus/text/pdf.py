"""PDF. PDFium gives the lines; their sizes and places tell headings, margins, paragraphs and cells."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import chain, pairwise, takewhile, zip_longest
from math import hypot
from statistics import median
from typing import Any, NamedTuple

from qa_lexsem.corpus.text import plain
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.pages import without_margins
from qa_lexsem.corpus.text.paragraphs import SUPERSCRIPTS, Paragraph, ends_sentence
from qa_lexsem.errors import LexsemError, import_extra

_LINE = re.compile("[^\r\n\x02]*[\x02]|[^\r\n\x02]+")  # PDFium has \x02 for a hyphen that ends a line
_GAP_OR_NUMBER = re.compile(r"(?<=\S) ?\d{1,3}(?!\d)|(?<=\S) (?=\S)")
_LEADERS = re.compile(r"(?:\. ?){8}")  # of a table of contents
_FILE_NAME = re.compile(r".*\.[a-z]{2,4}|untitled", re.IGNORECASE)
# As multiples of the size of the type.
_CELL_GAP, _RAISED, _HEADING_SIZE, _NOTE_SIZE = 1.2, 0.2, 1.15, 0.9
_PARAGRAPH_GAP = 1.25  # times the usual distance between lines
_LOOSEST = 2.4  # double spacing; lines that are further apart are paragraphs
_RUNNING_PAGES, _MOSTLY = 4, 0.7
_WIDEST_LINE = 250  # characters


class Line(NamedTuple):
    text: str
    size: float
    baseline: float


def read(
    data: bytes, file: str, conventions: Conventions
) -> tuple[dict[str, str], list[Paragraph], list[int]]:
    """The title and date of a document, its paragraphs, and the numbers of the pages that are only images."""
    pdfium = import_extra("pypdfium2", "documents")
    pages, scanned = [], []
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            about = document.get_metadata_dict()
            for number, page in enumerate(document, 1):
                with closing(page), closing(page.get_textpage()) as text:
                    pages.append(list(_Page(text, pdfium.raw).lines()))
                    if not pages[-1] and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise LexsemError(f"{file} is encrypted. Save a copy without the password.") from error
        raise LexsemError(f"{file} is no PDF, or is damaged. Restore it.") from error
    if not any(pages):
        raise LexsemError(
            f"{file} has no text, so it was probably scanned. Recognise it first, as OCRmyPDF does."
        )
    title = "" if _FILE_NAME.fullmatch(about["Title"]) else about["Title"]
    found = list(plain.of_lines(list(_laid_out(pages)), conventions, _WIDEST_LINE))
    if found and found[0].layout == "heading":
        title = title or found[0].text
    return {"title": title, "date": about["CreationDate"].removeprefix("D:")[:8]}, found, scanned


class _Page:
    def __init__(self, text: Any, raw: Any) -> None:
        self._text, self._raw = text, raw

    def lines(self) -> Iterator[Line]:
        codes = (self._raw.FPDFText_GetUnicode(self._text, at) for at in range(self._text.count_chars()))
        for found in _LINE.finditer(
            "".join(chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes)
        ):
            letters = [at for at, letter in enumerate(found[0], found.start()) if not letter.isspace()]
            if letters and not _LEADERS.search(found[0]):
                # Of three letters, since one may be raised or in another type.
                places = [self._place(letters[at]) for at in (0, len(letters) // 2, -1)]
                line = Line(found[0], *map(median, zip(*places, strict=True)))
                yield line._replace(text=self._marked(line, found.start()).replace("\x02", "-"))

    def _marked(self, line: Line, start: int) -> str:
        """With a tab for each wide gap, and raised numbers as superscripts."""

        def mark(found: re.Match[str]) -> str:
            at = start + found.start()
            if found[0].startswith(" "):
                gap = (
                    self._text.get_charbox(at + 1, loose=True)[0]
                    - self._text.get_charbox(at - 1, loose=True)[2]
                )
                if gap > _CELL_GAP * line.size:
                    return "\t" + found[0][1:]
            if (
                found[0] != " "
                and self._place(start + found.end() - 1)[1] > line.baseline + _RAISED * line.size
            ):
                return found[0].strip().translate(SUPERSCRIPTS)
            return found[0]

        return _GAP_OR_NUMBER.sub(mark, line.text)

    def _place(self, at: int) -> tuple[float, float]:
        """The size of a letter's type, and its baseline."""
        matrix, x, y = self._raw.FS_MATRIX(), c_double(), c_double()
        self._raw.FPDFText_GetMatrix(self._text, at, matrix)
        self._raw.FPDFText_GetCharOrigin(self._text, at, x, y)
        return round(self._raw.FPDFText_GetFontSize(self._text, at) * hypot(matrix.c, matrix.d), 1), y.value


def _laid_out(pages: list[list[Line]]) -> Iterator[str]:
    """The lines as plain text has them, with blank ones between paragraphs. Footnotes come last."""
    sizes: Counter[float] = Counter()
    for line in chain.from_iterable(pages):
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__)
    larger = sorted((size for size in sizes if size > _HEADING_SIZE * body), reverse=True)
    levels = {size: level for level, size in enumerate(larger, 1)}
    steps = [a.baseline - b.baseline for page in pages for a, b in pairwise(page) if a.size == b.size == body]
    widest_step = _PARAGRAPH_GAP * min(
        median([step for step in steps if step > 0] or [body]), _LOOSEST * body
    )
    pages = without_margins(_without_running_heads(pages, body, widest_step), lambda line: line.text)
    notes: list[list[Line]] = []
    for page in pages:
        small = len(list(takewhile(lambda line: line.size < _NOTE_SIZE * body, reversed(page))))
        if 0 < small < len(page):
            notes.append(page[-small:])
            del page[-small:]
    for page in [*pages, [], *notes]:
        for line, following in zip_longest(page, page[1:]):
            yield plain.Heading(line.text, levels[line.size]) if line.size in levels else line.text
            if following is None:
                is_last = ends_sentence(line.text.rstrip())
            else:
                step = (line.baseline - following.baseline) * body / max(line.size, body)
                is_row = "\t" in line.text and "\t" in following.text
                is_last = not is_row and (step > widest_step or abs(line.size - following.size) >= 1)
            if is_last:
                yield ""


def _without_running_heads(pages: list[list[Line]], body: float, widest_step: float) -> list[list[Line]]:
    """A head or foot that names its section differs by page, but keeps its place apart from the text."""
    for outer, inner in ((0, 1), (-1, -2)):
        full = [page for page in pages if len(page) > 1]
        repeats = Counter(page[outer].text for page in full)
        at_edge = Counter(round(page[outer].baseline) for page in full)
        apart = Counter(
            round(page[outer].baseline)
            for page in full
            if abs(page[outer].baseline - page[inner].baseline) > widest_step
            and page[outer].size <= _HEADING_SIZE * body
            and (repeats[page[outer].text] > 1 or any(map(str.isdigit, page[outer].text)))
        )
        in_text = {round(line.baseline) for page in full for line in page[1:-1]}
        places = {y for y, count in apart.items() if count >= _RUNNING_PAGES and count > _MOSTLY * at_edge[y]}
        for page in full:
            if round(page[outer].baseline) in places - in_text:
                del page[outer]
    return pages
