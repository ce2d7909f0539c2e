"""How two words of a sentence are linked: by a path in the tree, and by the words between them."""

from qa_lexsem.languages import Language
from qa_lexsem.syntax.tokens import Tokens

_STEPS = 2  # a longer path is too rare to learn from
_SHAPE, _FAR = 3, 10  # the same for the parts of a shape, and for the tokens under it
_TRANSPARENT = ("conj", "flat")
_MARKS = {",": ",", ":": ":", ";": ";", "(": "(", ")": ")", "—": ":", "–": ":", "-": ":"}


class Paths:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens = tokens
        # Small words go under classes that the languages share, so that each learns from the other.
        classes = {
            "PREP": language.prepositions,
            "REL": language.relatives,
            "CONJ": (language.conjunction, language.alternative),
            "OF": (language.of,),
            "NAMED": language.known_as,
            "AS": language.capacity | language.examples,
            "AUX": language.auxiliaries,
            "BE": language.be,
            "": language.articles,
        }
        self._classes = {word: name for name, words in classes.items() for word in words} | _MARKS

    def path(self, start: int, end: int) -> str:
        """The relations up to the common head and down again, as in *>nsubj <obl*; or *far*."""
        up, down = self._ancestors(start), self._ancestors(end)
        for top, rising in up.items():
            if top in down:
                steps = [f">{each}" for each in rising] + [f"<{each}" for each in reversed(down[top])]
                return "far" if len(steps) > _STEPS else " ".join(steps) or "flat"
        return "far"

    def _ancestors(self, token: int) -> dict[int, tuple[str, ...]]:
        t, steps = self.tokens, ()
        found: dict[int, tuple[str, ...]] = {}
        while token and len(steps) <= _STEPS:
            found[token] = steps
            if (relation := t.relation[token]) not in _TRANSPARENT:
                steps = (*steps, relation.partition(":")[0])  # type: ignore[assignment]
            token = t.head[token]
        return found

    def shape(self, start: int, end: int) -> str:
        """Punctuation and small words, with `_` for a run of others: *OF _ ,* for *of the board,*."""
        if end - start > _FAR:
            return "far"
        t = self.tokens
        parts: list[str] = []
        for i in range(start, end):
            part = self._classes.get(t.lower[i], "" if t.tag[i] == "PUNCT" else "_")
            if part and parts[-1:] != [part]:
                parts.append(part)
        return "far" if len(parts) > _SHAPE else " ".join(parts) or "nothing"
