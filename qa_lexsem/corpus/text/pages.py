"""Running heads, feet and page numbers, which would land in the middle of a sentence."""

import re
from collections import Counter
from collections.abc import Callable

_MARGIN_LINES = 3  # at the top and at the bottom
_REPEATS = 3  # pages, or all of a shorter document
_NUMBER = re.compile(r"\d+|\b[ivx]+\b")
_BARE_NUMBER = re.compile(r"\W*#\W*")


def without_margins[Line](pages: list[list[Line]], text: Callable[[Line], str]) -> list[list[Line]]:
    """Peel off the outer lines that page after page has, but for their numbers."""

    def pattern(line: Line) -> str:
        return " ".join(_NUMBER.sub("#", text(line)).split())

    def peel(page: list[Line]) -> list[Line]:
        margin = 0
        for at, line in enumerate(page):
            if outer := pattern(line):
                if margin == _MARGIN_LINES or not (outer in running or _BARE_NUMBER.fullmatch(outer)):
                    return page[at:]
                margin += 1
        return []

    filled = [patterns for page in pages if (patterns := list(filter(None, map(pattern, page))))]
    seen = Counter(outer for page in filled for outer in {*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]})
    needed = max(2, min(_REPEATS, len(filled)))
    running = {outer for outer, count in seen.items() if count >= needed}
    return [peel(peel(page)[::-1])[::-1] for page in pages]
