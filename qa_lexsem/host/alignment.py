"""Where a question's keywords stand in a text, and how near they are to any span of it."""

from functools import cached_property

import numpy as np

from qa_lexsem.host.text import Text
from qa_lexsem.questions.keywords import Keywords

GROUPS = {
    "all": "all keywords but the focus, by weight",
    "names": "the words of names, by weight",
    "nouns": "the keywords that are no verb, name or focus, by weight",
    "verbs": "the verbs",
    "focus": "the class or role noun",
    "modifiers": "the words between the question word and the focus",
    "earlier": "the keywords before the question word, by weight",
    "next": "the first keyword after the question phrase",
    "last": "the last keyword",
    "rarest": "the rarest keyword",
}
MEASURES = {
    "just before": "1 over the distance to it before the span",
    "before": "likewise, but falling slowly",
    "just after": "1 over the distance to it after the span",
    "after": "likewise, but falling slowly",
    "inside": "the span has it",
    "tree": "1 over the length of the path to it in the tree",
    "same node": "it is in apposition to the span, coordinated with it, or of one compound",
    "governs": "it is the span's head, or less so that one's head",
    "depends": "it depends on the span, or less so on a dependent",
    "sibling": "it has the same head",
}
_FAR = 10_000  # words: further than in any sentence
_REACH = 8  # words, at which a slowly falling nearness is halved
_DEPTH = 5  # steps up the tree that are followed
_STEM = 5  # letters that a derived word shares: *inventor* and *invention*


class Alignment:
    """Arrays have a row for each keyword."""

    def __init__(self, text: Text, keywords: Keywords) -> None:
        self.text, self.keywords = text, keywords
        self.exact = np.zeros((len(keywords.all), text.size), bool)
        """The words that are a form of the keyword."""
        self.related = np.zeros_like(self.exact)
        """Those, its synonyms, and the words that are derived or compounded from it."""
        places: dict[str, list[int]] = {}
        for position, word in enumerate(text.words):
            places.setdefault(word, []).append(position)
        vocabulary = f" {' '.join(places)} "
        for number, keyword in enumerate(keywords.all):
            others = [*(keyword.synonyms.keys() & places.keys()), *self._derived(keyword.word, vocabulary)]
            for matrix, forms in ((self.exact, keyword.forms), (self.related, others)):
                if positions := [position for form in forms if form in places for position in places[form]]:
                    matrix[number, positions] = True
        self.related |= self.exact
        self.present = self.in_sentences(self.related)

    def _derived(self, word: str, vocabulary: str) -> list[str]:
        if len(word) < _STEM - 1 or word.isdigit():
            return []
        stems = [f" {word[: max(_STEM, len(word) - 3)]}"] if len(word) >= _STEM else []
        if self.keywords.language.closed_compounds:
            stems.append(f"{word} ")
        found = []
        for stem in stems:
            at = vocabulary.find(stem)
            while at >= 0:
                end = vocabulary.index(" ", at + 1)
                found.append(vocabulary[vocabulary.rindex(" ", 0, at + 1) + 1 : end])
                at = vocabulary.find(stem, end)
        return found

    @cached_property
    def groups(self) -> np.ndarray:
        """For each of GROUPS, what each keyword counts for in it."""
        keywords, gap = self.keywords, self.keywords.gap
        later = [keyword for keyword in keywords.all if keyword.position >= gap.stop]
        rows = [
            (
                0.0 if keyword.is_focus else keyword.weight,
                keyword.weight if keyword.is_name else 0.0,
                0.0 if keyword.is_name or keyword.is_verb or keyword.is_focus else keyword.weight,
                keyword.is_verb,
                keyword.is_focus,
                keyword.position in gap and not keyword.is_focus,
                keyword.weight if keyword.position < gap.start else 0.0,
                bool(later) and keyword is later[0],
                keyword is keywords.all[-1],
                number == keywords.rarest,
            )
            for number, keyword in enumerate(keywords.all)
        ]
        groups = np.array(rows, np.float32).reshape(-1, len(GROUPS)).T
        return groups / np.maximum(groups.sum(axis=1, keepdims=True), 1)

    @cached_property
    def implied(self) -> list[set[int]]:
        """For each sentence the keywords in its title, and in the full name of a mention that it shortens."""
        return [
            self.keywords.found_in(
                " ".join([sentence.title or "", *(m.name for m in mentions if m.name != m.text)])
            )
            for sentence, mentions in zip(self.text.sentences, self.text.mentions, strict=True)
        ]

    def found(self, sentence: int) -> set[int]:
        """The keywords that a sentence has, in any form."""
        return set(self.present[:, sentence].nonzero()[0].tolist())

    def places(self, keyword: int, sentence: int) -> list[int]:
        """Where a sentence has a keyword, or a word that is related to it."""
        positions = self.text.positions(sentence)
        return (
            positions.start + self.related[keyword, positions.start : positions.stop].nonzero()[0]
        ).tolist()

    def in_sentences(self, matches: np.ndarray) -> np.ndarray:
        return np.logical_or.reduceat(matches, self.text.starts[:-1], axis=1)

    def measures(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Each of MEASURES, for each keyword and span."""
        text = self.text
        # Sentences are set far apart, so that the nearest match is never in another.
        place = np.arange(text.size) + _FAR * text.sentence_of
        previous = np.maximum.accumulate(np.where(self.related, place, -_FAR), axis=1)
        following = np.minimum.accumulate(np.where(self.related, place, place[-1] + _FAR)[:, ::-1], axis=1)[
            :, ::-1
        ]
        before = (place[starts] - previous[:, starts - 1]).astype(np.float32)
        after = (following[:, ends] - place[ends - 1]).astype(np.float32)
        inside = following[:, starts] <= place[ends - 1]

        below, nodes = self._below, text.nodes[ends - 1]
        steps = []  # from the span up to each ancestor, and from there down to the keyword
        for _ in range(_DEPTH):
            steps.append(below[:, nodes])
            nodes = text.parents[nodes]
        down = np.where(inside, np.float32(_FAR), np.array(steps))
        path = (down + np.arange(_DEPTH, dtype=np.float32)[:, None, None]).min(axis=0)
        is_apart = down[0] > _DEPTH
        return np.array(
            [
                1 / before,
                1 / (1 + before / _REACH),
                1 / after,
                1 / (1 + after / _REACH),
                inside,
                1 / (1 + path),
                path == 0,
                np.where(path == 0, 0, np.where(down[1] == 0, 1, np.where(down[2] == 0, 0.5, 0))),
                np.where(down[0] > 0, 1 / np.maximum(down[0], 1), 0),
                is_apart & (down[1] == 1),
            ],
            np.float32,
        )

    @property
    def _below(self) -> np.ndarray:
        """For each node of the trees, how far under it the keyword stands."""
        numbers, positions = self.related.nonzero()
        ancestors = [self.text.nodes[positions]]
        for _ in range(_DEPTH - 1):
            ancestors.append(self.text.parents[ancestors[-1]])
        below = np.full(self.related.shape, _FAR, np.float32)
        for depth in reversed(range(_DEPTH)):
            below[numbers, ancestors[depth]] = depth
        return below
