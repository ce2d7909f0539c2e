"""The ways in which a language puts questions, from its questions.toml."""

import re
import unicodedata
from functools import cache

from qa_lexsem import languages
from qa_lexsem.text import by_word

_QUOTES = str.maketrans(dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”„«»", '"'))


class Frames:
    def __init__(self, lang: str) -> None:
        self._table = table = languages.data(lang, "questions")
        self.adverbs = frozenset(table["adverbs"].split())
        self.frame_words = frozenset(table["frame_words"].split())
        self.heads: list[str] = table["heads"]
        self.nouns = by_word(table["nouns"])

    def tidy(self, text: str) -> str:
        """Undo tokenising, shouting and decoration, and drop the question mark."""
        text = " ".join(unicodedata.normalize("NFC", text).translate(_QUOTES).split())
        text = re.sub(r" (?=[,;:)]|'s\b(?!-))|(?<=\() ", "", text)
        text = text.strip(" ?¿\ufeff").removesuffix(" .").removesuffix(".")
        return re.sub(self._table["padding"], "", text.lower() if text.isupper() else text, flags=re.I)

    def rest(self, frame: str, text: str) -> str | None:
        """What stands in the gap of a frame, if the text has that frame."""
        patterns = self._table[frame]
        for pattern in [patterns] if isinstance(patterns, str) else patterns:
            if found := re.fullmatch(pattern, text, re.I):
                return found[1]
        return None

    def expects(self, text: str) -> str | None:
        """The kind of answer that the question word asks for."""
        openings = self._table["expects"].items()
        return next((kind for kind, opening in openings if re.match(opening, text, re.I)), None)


frames = cache(Frames)
