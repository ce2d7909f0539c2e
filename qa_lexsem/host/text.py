"""Several sentences as one row of words, with a column for each thing that is known of a word."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from qa_lexsem.store import trees
from qa_lexsem.store.passages import Sentence
from qa_lexsem.text import key, words

_WORD = re.compile(r"([^\W_]+)")
_MARKS = {
    mark: name
    for name, marks in {
        '"': '"“”„«»',
        "(": "([",
        ")": ")]",
        ",": ",",
        ":": ":;–—",
        "'": "'’‘",
        "-": "-/&",
        ".": ".!?",
    }.items()
    for mark in marks
}
_NO_WORD = b"\0\0"  # in a tree: its own head, with no relation or tag
_SHARING = [trees.RELATIONS.index(relation) for relation in ("flat", "compound", "appos", "conj", trees.PART)]
_JUMPS = 3  # each doubles the length of the chains of such relations that are followed


class Text:
    """An empty word stands before, between and after the sentences, so that looking aside needs no check."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.mentions = [sentence.mentions for sentence in sentences]
        self.words, self.forms, self.gaps = [""], [""], [""]
        """Each word folded, each as it is written, and what stands before each."""
        self.starts: list[int] = []
        """The position of each sentence's first word, and then the number of positions."""
        packed = [_NO_WORD]
        for sentence in sentences:
            pieces = _WORD.split(sentence.text)
            forms, folded = pieces[1::2], words(sentence.text)
            is_aligned = len(folded) == len(forms)  # but ½ is folded into two words
            has_tree = is_aligned and len(sentence.tree or b"") == 2 * len(forms)
            self.starts.append(len(self.words))
            self.words += [*(folded if is_aligned else map(key, forms)), ""]
            self.forms += [*forms, ""]
            self.gaps += pieces[::2]
            packed += [sentence.tree if has_tree else _NO_WORD * len(forms), _NO_WORD]
        self.size = len(self.words)
        self.starts.append(self.size)
        self.marks = list(map(_mark, self.gaps))
        """The punctuation before each word, as one character; a space if there is none."""
        self.sentence_of = np.repeat(np.arange(len(sentences)), np.diff([0, *self.starts[1:]]))

        tree = b"".join(packed)
        positions = np.arange(self.size)
        self.heads = (positions + np.frombuffer(tree, np.int8)[::2]).clip(0, self.size - 1)
        self.relations, self.tags = np.divmod(np.frombuffer(tree, np.uint8)[1::2], len(trees.TAGS))
        self.nodes = np.where(np.isin(self.relations, _SHARING, kind="sort"), self.heads, positions)
        """For each word its node of the tree, which a name, its appositions and conjuncts share."""
        for _ in range(_JUMPS):
            self.nodes = self.nodes[self.nodes]
        self.parents = self.nodes[self.heads[self.nodes]]

    def written(self, start: int, end: int) -> str:
        return self.forms[start] + "".join([self.gaps[i] + self.forms[i] for i in range(start + 1, end)])

    def positions(self, sentence: int) -> range:
        return range(self.starts[sentence], self.starts[sentence + 1] - 1)

    def relation(self, position: int) -> str:
        return trees.RELATIONS[self.relations[position]]

    def tag(self, position: int) -> str:
        return trees.TAGS[self.tags[position]]

    def find(self, phrase: list[str], within: range) -> int | None:
        """Where some words first stand in a row."""
        start = within.start
        while phrase:
            try:
                start = self.words.index(phrase[0], start, within.stop)
            except ValueError:
                break
            if self.words[start : start + len(phrase)] == phrase:
                return start
            start += 1
        return None


@lru_cache(1024)
def _mark(gap: str) -> str:
    marks = {_MARKS[character] for character in gap if character in _MARKS}
    if " - " in gap:
        return ":"
    return next((mark for mark in _MARKS.values() if mark in marks), " ")
