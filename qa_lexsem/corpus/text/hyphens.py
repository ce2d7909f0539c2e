"""Joining the lines of a paragraph, where a hyphen at a line's end may or may not belong to the word."""

import re
from collections.abc import Sequence
from functools import cached_property

from qa_lexsem.corpus.text.conventions import Conventions

_WORD = re.compile(r"\w+(?:-\w+)*")
_LAST_PART = re.compile(r"(\w+)-\Z")
_FIRST_PART = re.compile(r"\w+")
_SHORTEST_MEMBER = 4  # of a compound; shorter words are syllables as often
_TAIL = 60  # of a line, which holds its last word


class Joiner:
    """Decides by how the rest of the document spells the word."""

    def __init__(self, lines: Sequence[str], conventions: Conventions) -> None:
        self._lines, self._conventions = lines, conventions

    def join(self, lines: Sequence[str]) -> str:
        parts = [lines[0]]
        for following in lines[1:]:
            first, last = _LAST_PART.search(parts[-1][-_TAIL:]), _FIRST_PART.match(following)
            if not first or following.partition(" ")[0] in self._conventions.conjunctions:
                parts.append(" ")
            elif last and self._is_one_word(first[1], last[0]):
                parts[-1] = parts[-1].removesuffix("-")
            parts.append(following)
        return "".join(parts)

    def _is_one_word(self, first: str, last: str) -> bool:
        if f"{first}-{last}".lower() in self._words:
            return False
        if (first + last).lower() in self._words:
            return True
        if not (first.isalpha() and first[-1].islower() and last.isalpha() and last.islower()):
            return False  # Ben-Gurion, KNLTB-voorzitter
        first = first.lower()
        if first in self._conventions.hyphenated_first or last in self._conventions.hyphenated_last:
            return False
        return not all(len(part) >= _SHORTEST_MEMBER and part in self._words for part in (first, last))

    @cached_property
    def _words(self) -> set[str]:
        """Without the halves of broken words."""
        words: set[str] = set()
        broken = False
        for line in self._lines:
            found = _WORD.findall(line.lower())
            if broken:
                del found[:1]
            if broken := line.rstrip().endswith("-"):
                del found[-1:]
            words.update(found)
        return words
