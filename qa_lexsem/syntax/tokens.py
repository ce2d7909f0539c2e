"""The one sentence type: a batch as plain lists, which patterns walk far faster than a data frame.

A token is an index into the lists, and 0 stands for none. An empty token stands before and after each
sentence, so that a neighbour always exists.
"""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.languages import Language
from qa_lexsem.syntax.modality import SUBJECTS as SUBJECTS
from qa_lexsem.syntax.words import join_words

EDGE = "EDGE"  # the tag of the empty token
QUOTES = frozenset("\"'‘’“”„«»")
GENITIVES = ("'s", "’s", "'", "’")
COMMA = (",",)
_MARGIN = 4  # empty tokens at either end of the batch
_LONGEST_BRACKET = 120  # tokens
_QUOTE = re.compile(r"""["“”„«»‘]|(?<!\w)['’](?!s-|t )|(?<!s)['’](?!\w)""")


class Tokens:
    def __init__(self, batch: Batch, language: Language) -> None:
        table, word_of_row = join_words(batch.tokens, language)
        sentence = table["sentence"].to_numpy().astype(np.int64)
        self._at = np.arange(len(table)) + sentence + _MARGIN
        self._size = len(table) + len(batch.sentences) + 2 * _MARGIN

        forms, form_codes = _coded(table["form"])
        lemmas, lemma_codes = _coded(table["lemma"])
        lowers, lemmas = forms.str.to_lowercase(), lemmas.str.to_lowercase()
        self._table = table.with_columns(lower=lowers.gather(form_codes), lemma=lemmas.gather(lemma_codes))
        self.form = self._strings(forms, form_codes)
        self.lower = self._strings(lowers, form_codes)
        self.lemma = self._strings(lemmas, lemma_codes)
        self.tag = self._strings(*_coded(table["tag"]), empty=EDGE)
        self.relation = self._strings(*_coded(table["relation"]))
        self.entity = self._strings(*_coded(table["entity"]))
        self.opens_entity = self._numbers("opens_entity")
        self.plural = self._numbers("plural")
        self.space = self._numbers("space")
        self.sentence = self._numbers("sentence")
        self.row, self.first_row, self.last_row = map(self._numbers, ("row", "first_row", "last_row"))

        head_rows = table["head"].to_numpy()
        head = np.zeros(self._size, np.int64)  # a root hangs on the first empty token
        head[self._at] = np.where(head_rows < 0, 0, self._at[word_of_row[head_rows]])
        self.head = head.data
        self._children = np.argsort(head.astype(np.int32), kind="stable").data
        self._offsets = np.concatenate([[0], np.bincount(head, minlength=self._size).cumsum()]).data
        sentences = np.arange(len(batch.sentences) + 1)
        self.start: list[int] = (np.searchsorted(sentence, sentences) + sentences + _MARGIN).tolist()
        """The first token of each sentence."""
        self._respell(language)

    def where(self, condition: pl.Expr) -> list[int]:
        return self._at[self._table.select(condition.fill_null(False)).to_series().to_numpy()].tolist()

    def children(self, token: int) -> list[int]:
        return self._children[self._offsets[token] : self._offsets[token + 1]].tolist() if token else []

    def child(self, token: int, relations: Collection[str]) -> int:
        """The first child in one of the relations, or 0."""
        if token:
            for child in self._children[self._offsets[token] : self._offsets[token + 1]]:
                if self.relation[child] in relations:
                    return child
        return 0

    def start_of(self, token: int) -> int:
        """The first token of a token's sentence."""
        return self.start[self.sentence[token]]

    def end_of(self, token: int) -> int:
        """The empty token after a token's sentence."""
        return self.start[self.sentence[token] + 1] - 1

    def last_under(self, token: int) -> int:
        """The last token of a subtree."""
        while (last := max(self.children(token), default=0)) > token:
            token = last
        return token

    def skip(self, token: int, words: Collection[str]) -> int:
        """The next token if this one is among the words, else this one."""
        return token + 1 if self.lower[token] in words else token

    def skip_back(self, token: int, words: Collection[str]) -> int:
        return token - 1 if self.lower[token] in words else token

    def text(self, start: int, end: int) -> str:
        if end - start == 1:
            return self.form[start]
        form, space = self.form, self.space
        return "".join([form[i] + " " if space[i] else form[i] for i in range(start, end)]).rstrip()

    def quotation(self, start: int, end: int) -> str:
        """The text of some tokens, fit to stand outside its sentence."""
        return self.balanced(self.text(start, end))

    @staticmethod
    def balanced(text: str) -> str:
        """A text without its quotation marks, if one of them is left open."""
        bare, marks = _QUOTE.subn("", text)
        return " ".join(bare.split()) if marks % 2 else text

    def past_brackets(self, token: int) -> int:
        """The first token from here that is outside brackets."""
        depth, i = 0, token
        while self.form[i] in ("(", "[") or (depth and self.tag[i] != EDGE and i - token < _LONGEST_BRACKET):
            if self.form[i] in ("(", "["):
                depth += 1
            elif self.form[i] in (")", "]"):
                depth -= 1
            i += 1
        return token if depth else i

    def outside_brackets(self, start: int, end: int) -> list[int]:
        """The tokens of a stretch that are not in brackets; none if a bracket is left open."""
        kept = []
        while (start := self.past_brackets(start)) < end:
            if self.form[start] in ("(", "[", ")", "]"):
                return []
            kept.append(start)
            start += 1
        return kept

    def _respell(self, language: Language) -> None:
        """*Gov.* before a name reads as *governor*, *C.E.O.* as *ceo*, and *der* after a role as *van*."""
        titles = language.abbreviations | {
            f"{short}.": title for short, title in language.abbreviations.items()
        }
        dotted = {".".join(role) + ".": role for role in language.positions}
        for i in self.where(pl.col("lower").is_in([*titles, *dotted, *language.of_articles])):
            word, following = self.lower[i], self.form[i + 1]
            is_marked = word.endswith(".") or (self.form[i].istitle() and self.entity[i + 1] == "PER")
            is_title = word in titles and is_marked and (following[:1].isupper() or following.endswith("."))
            if is_title or word in dotted:
                self.lower[i] = self.lemma[i] = titles[word] if is_title else dotted[word]
                self.tag[i], self.entity[i] = "NOUN", ""
            elif word in language.of_articles and language.is_role(self.lower[i - 1]):
                self.lower[i] = language.of

    def _numbers(self, column: str) -> Any:
        values = self._table[column].to_numpy()
        padded = np.zeros(self._size, values.dtype)
        padded[self._at] = values
        return padded.data

    def _strings(self, vocabulary: pl.Series, codes: pl.Series, empty: str = "") -> list[str]:
        # Through the vocabulary, so that equal words share one Python string.
        words = np.array([*vocabulary.to_list(), empty], dtype=object)
        padded = np.full(self._size, len(vocabulary), np.int32)
        padded[self._at] = codes.cast(pl.Int32).fill_null(len(vocabulary)).to_numpy()
        return words[padded].tolist()


def _coded(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The distinct values of a column, and the place of each row's among them."""
    kind = column.dtype if isinstance(column.dtype, pl.Enum) else pl.Enum(column.drop_nulls().unique())
    return kind.categories, column.cast(kind).to_physical()
