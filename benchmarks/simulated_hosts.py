"""Hosts that the public data lacks, made from those that it has or from a knowledge base."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from qa_lexsem import Candidate, KnowledgeBase
from qa_lexsem.fitting.examples import Example
from qa_lexsem.text import words

type Change = Callable[[list[Candidate]], list[Candidate]]

_KEPT = 20  # sentences, and names
_LONG = 1000  # characters, at which a sentence's score is halved
_TEMPERATURE = 2


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Without the spans that overlap a better one, as Haystack's reader gives them."""
    kept: list[Candidate] = []
    for candidate in candidates:
        if not any(candidate.text in other.text or other.text in candidate.text for other in kept):
            kept.append(candidate)
    total = sum(candidate.score for candidate in kept)
    return [replace(candidate, score=candidate.score / total) for candidate in kept]


def unscored(candidates: list[Candidate]) -> list[Candidate]:
    return [replace(candidate, score=None) for candidate in candidates]


def without_contexts(candidates: list[Candidate]) -> list[Candidate]:
    return [Candidate(candidate.text, candidate.score) for candidate in candidates]


def best(count: int) -> Change:
    return lambda candidates: candidates[:count]


def changed(example: Example, *changes: Change) -> Example:
    """The question behind a host that gives less, and no doubt of its own."""
    candidates = example.posed.candidates
    for change in changes:
        candidates = change(candidates)
    return replace(example, posed=replace(example.posed, candidates=candidates, host_nil=None))


def classical(example: Example, kb: KnowledgeBase) -> Example:
    """The question behind a plain host: the names in the sentences that share its rarest words."""
    asked = set(words(example.posed.text)) - kb.language.stop_words
    scores = np.zeros(kb.passages.size)
    for word in sorted(asked):
        if len(ids := np.fromstring(kb.passages.containing([word]), int, sep=" ")):
            scores[ids] += math.log(kb.passages.size / len(ids))
    matching = np.flatnonzero(scores > scores.max() / 2)
    found: dict[str, Candidate] = {}
    for sentence in kb.passages.sentences(
        matching[np.argsort(-scores[matching], stable=True)[:_KEPT]].tolist()
    ):
        odds = math.exp(scores[sentence.id] / (1 + len(sentence.text) / _LONG) / _TEMPERATURE)
        for name in (mention.text for mention in sentence.mentions):
            if not asked.issuperset(words(name)) and (name not in found or odds > found[name].score):
                found[name] = Candidate(name, odds, sentence.doc, sentence.text)
    names = sorted(found.values(), key=lambda candidate: -candidate.score)[:_KEPT]
    total = sum(candidate.score for candidate in names)
    candidates = [replace(candidate, score=candidate.score / total) for candidate in names]
    return replace(example, posed=replace(example.posed, candidates=candidates))
