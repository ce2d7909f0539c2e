"""Nearness in a stored sentence's tree. The question is not parsed, but its words are in that tree."""

from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import trees

_FAR = 9
_SAME = ord("=")
_FREE = (_SAME, ord("&"))  # the parts of a name, appositions and conjuncts share one place
_LETTERS = trees.lettering(
    dict.fromkeys(("flat", "compound", "appos", trees.PART), "=")
    | dict.fromkeys(("nsubj", "obl:agent"), "s")
    | dict.fromkeys(("obj", "nsubj:pass"), "o")
    | dict.fromkeys(("obl", "obl:mod", "iobj"), "p")
    | dict.fromkeys(("nmod", "poss"), "n")
    | {"conj": "&"}
)


class Tree:
    def __init__(self, packed: bytes, places: dict[int, list[int]], terms: Keywords) -> None:
        self._heads = memoryview(packed).cast("b")[::2]
        self._roles = packed[1::2].translate(_LETTERS)
        self._terms = terms
        self._above = [
            (terms.all[n], word, self._ancestors(word))
            for n, words in places.items()
            if terms.all[n].is_focus or terms.all[n].is_verb
            for word in words[:2]
        ]

    def _ancestors(self, word: int) -> dict[int, int]:
        found: dict[int, int] = {}
        steps = 0
        while word not in found:
            found[word] = steps
            steps += self._roles[word] not in _FREE
            word += self._heads[word]
        return found

    def around(self, start: int, end: int) -> Features:
        own = self._ancestors(end - 1)
        chief = next((word for word in own if self._roles[word] not in _FREE), start)
        focus = verb = _FAR
        for term, word, above in self._above:
            if start <= word < end:
                continue
            distance = next((steps + above[node] for node, steps in own.items() if node in above), _FAR)
            if term.is_focus:
                focus = min(focus, distance)
            else:
                verb = min(verb, distance)
        role, shape = chr(self._roles[chief]), self._terms.shape
        # In "Labour leader Kok" the party is only a modifier, however near it is to everything.
        modifies = self._roles[end - 1] == _SAME and self._heads[end - 1] > 0
        return {
            "tree: modifier": modifies,
            "tree: modifies focus": modifies and focus == 0,
            "tree: is focus": focus == 0 and not modifies,
            "tree: beside focus": focus == 1,
            "tree: near focus": 1 / (1 + focus),
            "tree: near verb": 1 / (1 + verb),
            f"tree: {role} for {shape}": 1.0,
            f"tree: {role} of the verb for {shape}": verb <= 1,
        }
