"""The paragraphs of an HTML tree. Markdown and Word documents come this way too."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.text import entries, plain
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.paragraphs import (
    LOWEST_LEVEL,
    SUPERSCRIPTS,
    Paragraph,
    bounded,
    clean,
    ends_sentence,
    tidy,
)
from qa_lexsem.errors import LexsemError

type Element = Any

_NO_TEXT = "script style template noscript svg math iframe object select button del s".split()  # noqa: SIM905
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "caption": LOWEST_LEVEL}
_STRESSED = {"b", "strong", "dfn", "em", "i", "code"}
_INLINE = _STRESSED | {
    "a", "abbr", "acronym", "bdi", "bdo", "big", "cite", "data", "font", "img", "ins", "kbd", "mark", "nobr",
    "q", "samp", "small", "span", "sub", "sup", "time", "tt", "u", "var", "wbr",
}  # fmt: skip
_NOTE_MARKER = re.compile(r"\W*\w{0,3}\W*|\[.*\]")
_WHITE_SPACE = re.compile(r"\s+")
_LONGEST_HEADING = 12  # words, of a paragraph that is a heading only by being bold


def parse(markup: str, file: str) -> Element:
    """Nothing that the markup links to is loaded."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    root = etree.fromstring(f"{markup}<p></p>".encode(errors="replace"), parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise LexsemError(f"{file}: {limits.DEEP_HTML}")
    return root


def strip_scripts(root: Element) -> None:
    """And all else that a reader does not see as text."""
    etree.strip_elements(root, "title", *_NO_TEXT, with_tail=False)


def paragraphs(root: Element, conventions: Conventions) -> list[Paragraph]:
    for raised in list(root.iter("sup")):
        _lower(raised)
    walker = _Walker(conventions)
    walker.visit(root)
    walker.flush()
    return walker.found


def first_heading(root: Element, conventions: Conventions) -> str:
    heading = root.find(".//h1")
    return "" if heading is None else tidy(text_of(heading), conventions)


def text_of(element: Element) -> str:
    """On one line, with a space where a block or a line ends."""
    parts = [element.text or ""]
    for child in element:
        gap = "" if child.tag in _INLINE else " "
        parts += [gap, text_of(child), gap, child.tail or ""]
    return "".join(parts)


def _lower(raised: Element) -> None:
    """A footnote marker that is a link goes here. One that is not must wait until its word is known."""
    text = clean(text_of(raised))
    is_link = raised.find(".//a") is not None or bool(raised.xpath("parent::a"))
    raised.clear(keep_tail=True)
    raised.text = "" if is_link and _NOTE_MARKER.fullmatch(text) else text.translate(SUPERSCRIPTS)


class _Walker:
    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self.found: list[Paragraph] = []
        self._line: list[str] = []
        self._lines: list[str] = []
        self._opening: Element | None = None
        """The element that stresses the first words of the paragraph."""

    def visit(self, element: Element) -> None:
        tag = element.tag
        if tag == "br":
            self._end_line()
        elif tag in _INLINE:
            if tag in _STRESSED and not self._lines and not self._line:
                self._opening = element
            self._visit_content(element)
        else:
            self.flush()
            self._visit_block(element)
            self.flush()

    def flush(self) -> None:
        self._end_line()
        lines, opening, self._lines, self._opening = self._lines, self._opening, [], None
        if len(lines) > 1:
            self.found += plain.of_lines(lines, self.conventions, widest=0)
        elif text := tidy("".join(lines), self.conventions):
            is_bold = opening is not None and opening.tag in ("b", "strong") and self._text(opening) == text
            found = list(entries.of_text(text, self.conventions, marked=opening is not None and not is_bold))
            if is_bold and found[0].layout == "prose" and _could_head(text):
                found = [Paragraph(text, "heading")]
            self.found += found

    def _end_line(self) -> None:
        if self._line or self._lines:
            self._lines.append("".join(self._line))
        self._line = []

    def _add(self, text: str | None) -> None:
        if text and (self._line or text.strip()):
            self._line.append(_WHITE_SPACE.sub(" ", text))

    def _visit_content(self, element: Element) -> None:
        self._add(element.text)
        for child in element:
            self.visit(child)
            self._add(child.tail)

    def _visit_block(self, element: Element) -> None:
        if element.tag in _HEADINGS:
            parts = bounded(self._text(element))
            self.found += [Paragraph(part, "heading", level=_HEADINGS[element.tag]) for part in parts]
        elif (
            element.tag == "figcaption"
        ):  # whom a picture shows need not belong to the heading's organisation
            self.found += [Paragraph(part, "cell") for part in bounded(self._text(element))]
        elif element.tag == "pre":
            self.found += plain.of_text("".join(element.itertext()), self.conventions)
        elif element.tag == "table" and _holds_data(element):
            self.found += self._table(element)
        elif element.tag == "dt" and (after := element.getnext()) is not None and after.tag == "dd":
            self._definition(element, after)
        else:
            self._visit_content(element)

    def _definition(self, term: Element, description: Element) -> None:
        """The term goes with the first paragraph of its description."""
        start = len(self.found)
        self.visit(description)
        description.clear(keep_tail=True)
        first = self.found[start].text if len(self.found) > start else ""
        self.found[start : start + 1] = entries.pair(self._text(term), ": ", first, self.conventions)

    def _table(self, table: Element) -> Iterator[Paragraph]:
        rows = [cells for row in table.iter("tr") if (cells := list(row.iterchildren("td", "th")))]
        titles = table.findall("caption")
        while len(rows) > 1 and len(rows[0]) == 1 < len(rows[-1]):  # a title across the columns
            titles += rows.pop(0)
        yield from (Paragraph(part, "heading") for title in titles for part in bounded(self._text(title)))
        if rows:
            has_header = all(map(self._heads_column, rows[0]))
            yield from entries.of_table(
                [list(map(self._text, row)) for row in rows], has_header, self.conventions
            )

    def _heads_column(self, cell: Element) -> bool:
        bold = next(cell.iter("b", "strong"), None)
        return cell.tag == "th" or self._text(cell) == ("" if bold is None else self._text(bold))

    def _text(self, element: Element) -> str:
        return tidy(text_of(element), self.conventions)


def _holds_data(table: Element) -> bool:
    """As against one that lays out a page."""
    return not table.xpath(".//table | .//h1 | .//h2 | .//h3 | .//td[count(p) > 2] | .//td[count(br) > 3]")


def _could_head(text: str) -> bool:
    return len(text.split()) <= _LONGEST_HEADING and not ends_sentence(text)
