"""A question's content words, each with its weight and the forms under which a sentence may have it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from qa_lexsem.model import Question
from qa_lexsem.questions import forms, relations
from qa_lexsem.questions.analysis import frames
from qa_lexsem.questions.analysis.syntax import MOSTLY, MOSTLY_CAPITAL
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key, words

MAX_KEYWORDS = 24
# A question keeps the names of its source, and is apt to choose other verbs.
_NAME_WEIGHT, _VERB_WEIGHT = 1.4, 0.7
_SOMETIMES = 0.05  # the share of its uses as a verb that makes a word one where a verb is due

type Shape = Literal["subject", "object", "oblique", "holder"]


@dataclass(slots=True)
class Keyword:
    word: str
    position: int
    """Among the question's words."""
    forms: tuple[str, ...]
    frequency: int
    weight: float
    """Its share of the question's inverse document frequency."""
    is_name: bool
    is_focus: bool
    is_verb: bool
    synonyms: dict[str, int]
    """The forms of the words that may state the same relation, with their counts."""


class Keywords:
    """Keywords go by their number in `all`."""

    def __init__(self, question: Question, kb: KnowledgeBase) -> None:
        self.question, self.language = question, kb.language
        self._frames = frames.of(kb.language.code)
        self.words = words(question.text)
        self.vocabulary = frozenset(self.words)
        self.is_cased = question.text[1:] != question.text[1:].lower()
        """Whether the writer uses capitals at all."""
        self.pairs = set(pairwise(self.words))
        self.names = [kb.language.name_key(name) for name in question.names]
        aliases = forms.aliases([*self.names, kb.language.name_key(question.organisation or "")], kb)
        self.aliases = {kb.language.name_key(alias) for others in aliases.values() for alias in others}
        """Other keys of the question's own names."""
        self._focus = words(question.focus or "") if question.type != "definition" else []
        self.gap = self._gap(kb)
        """The positions of the words that stand in for the answer: *which Russian president*."""
        self.preposition = self._preposition()
        """The preposition of the answer: *in* which city, which team did he play *for*."""
        self.shape = self._shape()

        self.all = self._keywords(forms.of_names(self.words, aliases, kb), kb)[:MAX_KEYWORDS]
        self.rarity = sum(keyword.weight for keyword in self.all)
        self.index: dict[str, list[int]] = {}
        """The keywords that a form stands for."""
        for number, keyword in enumerate(self.all):
            keyword.weight /= self.rarity
            for form in keyword.forms:
                self.index.setdefault(form, []).append(number)
        self.weights = [keyword.weight for keyword in self.all]
        self.of_names = [number for number, keyword in enumerate(self.all) if keyword.is_name]
        self.of_focus = [number for number, keyword in enumerate(self.all) if keyword.is_focus]
        self.focus_forms = tuple(form for number in self.of_focus for form in self.all[number].forms)
        self.rarest = self._rarest(self.words)
        rarest_of_names = (self._rarest(name.split()) for name in self.names)
        self.anchors = [number for number in rarest_of_names if number is not None]
        """The rarest word of each name."""

    def found_in(self, text: str | None) -> set[int]:
        index = self.index
        return {number for word in words(text) if word in index for number in index[word]} if text else set()

    def share_asked(self, text: str | None) -> float:
        """How much of a name or title the question has."""
        own = [word for word in words((text or "").partition("(")[0]) if word not in self.language.stop_words]
        return sum(word in self.vocabulary for word in own) / len(own) if own else 0.0

    def echo(self, spelling: str) -> tuple[float, bool]:
        """The share of an answer's words that the question has, the focus aside, and whether it names it."""
        parts = [word for word in spelling.split() if word not in self.language.stop_words] or [spelling]
        repeated = [word for word in parts if word in self.vocabulary or word in self.index]
        others = [word for word in repeated if word not in self.focus_forms]
        return len(others) / len(parts), len(repeated) == len(parts) or spelling in self.aliases

    def has_focus(self, nouns: str) -> bool:
        """Whether any of some nouns is the focus, a synonym, or a compound that ends in one."""
        return any(word.endswith(self.focus_forms) for word in words(nouns))

    def weight(self, numbers: Iterable[int]) -> float:
        return sum(map(self.weights.__getitem__, numbers))

    def _gap(self, kb: KnowledgeBase) -> range:
        start = next((i for i, word in enumerate(self.words) if word in self._frames.interrogatives), None)
        if start is None:
            return range(0)
        nouns = (i for i in range(start, len(self.words)) if self._is_focus(self.words[i], kb))
        last = next(nouns, start) if self.question.type in ("which", "function") else start
        return range(start, last + 1)

    def _preposition(self) -> str | None:
        before = self.words[self.gap.start - 1 : self.gap.start]
        stranded = [] if self.language.separable_verbs else self.words[-1:]  # else it is the verb's particle
        ends = (*before, *self.words[:1], *stranded)
        return next((word for word in ends if word in self.language.prepositions), None)

    def _shape(self) -> Shape:
        """The answer's likely part in its sentence."""
        if self.preposition:
            return "oblique"
        following = [after for word, after in self.pairs if word in self.language.inverters]
        if following and self.language.negation.isdisjoint(following):  # but *who did not vote*
            return "object"
        return "holder" if self.question.type == "function" else "subject"

    def _is_focus(self, word: str, kb: KnowledgeBase) -> bool:
        return bool(self._focus) and self._focus[-1] in (word, key(kb.words.get(word).noun or ""))

    def _is_verb(self, position: int, kb: KnowledgeBase) -> bool:
        word = self.words[position]
        known, is_due = kb.words.get(word), position == self.gap.stop > 0
        if known.frequency:
            return known.verb > MOSTLY or (is_due and known.verb > _SOMETIMES)
        return is_due or word.endswith(tuple(self.language.verb_endings)) or relations.is_listed(word, kb)

    def _keywords(self, spellings: dict[str, list[str]], kb: KnowledgeBase) -> list[Keyword]:
        named = {word for name in self.names for word in name.split()}
        found = []
        for word in dict.fromkeys(self.words):
            is_function_word = word in self.language.stop_words or word in self._frames.frame_words
            is_stray_letter = len(word) == 1 and word.isalpha() and word not in named
            if word not in spellings and (is_function_word or is_stray_letter):
                continue
            position, is_focus = self.words.index(word), self._is_focus(word, kb)
            is_name = (
                (word in named or kb.words.get(word).capital > MOSTLY_CAPITAL)
                and not is_focus
                and word not in self._focus
            )
            is_verb = not is_name and not is_focus and self._is_verb(position, kb)
            for part in forms.parts(word, kb):
                others = spellings.get(word, [])
                if is_name:
                    others = others + forms.of_place(part, self.language)
                if is_focus and self.question.expects == "person":
                    others = others + forms.of_role(self.question, kb)
                if is_verb and self.language.separable_verbs:
                    others = others + forms.with_particle(part, self.words, kb)
                counts = forms.of_word(part, others, kb)
                frequency = sum(counts.values())
                weight = math.log(1 + (kb.passages.size + 1) / (frequency + 2))
                weight *= _NAME_WEIGHT if is_name else _VERB_WEIGHT if is_verb else 1
                synonyms = relations.synonyms(part, kb) if is_verb or is_focus else {}
                found.append(
                    Keyword(
                        part, position, (*counts,), frequency, weight, is_name, is_focus, is_verb, synonyms
                    )
                )
        return found

    def _rarest(self, among: list[str]) -> int | None:
        seen = (
            n
            for n, each in enumerate(self.all)
            if each.frequency and not each.is_focus and each.word in among
        )
        return min(seen, key=lambda number: self.all[number].frequency, default=None)


def keywords_of(question: Question, kb: KnowledgeBase) -> Keywords:
    """Several plugins want the keywords of the same question."""
    return kb.cached(Keywords, question)
