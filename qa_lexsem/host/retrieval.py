"""BM25 over sentences. A word also counts in part from the title and from the sentences nearby."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from qa_lexsem.questions.keywords import Terms
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.passages import Sentence
from qa_lexsem.text import words

_POSTINGS = 30_000  # read at most, rarest word first: this bounds the time whatever the corpus's size
_POOL = 2_500  # sentences that are scored
_TITLED = 60  # documents; a word in more titles than this marks none of them out
_TITLE_CREDIT, _NEXT_CREDIT, _NEAR_CREDIT = 0.7, 0.5, 0.25
_NEXT, _NEAR = 2, 25  # sentences
_K1, _B, _AVERAGE_LENGTH = 1.2, 0.1, 120  # a sentence seldom repeats a word; length is in characters


Postings = dict[int, np.ndarray]
Titles = dict[int, list[tuple[int, int]]]


class Hit(NamedTuple):
    sentence: Sentence
    score: float
    around: list[float]
    """For each term, its credit from the title or the neighbouring sentences."""


def retrieve(terms: Terms, kb: KnowledgeBase, count: int, members: Collection[str] = ()) -> list[Hit]:
    """The best sentences. One that has a name from `members` counts as having the question's class noun."""
    postings = _postings(terms, kb)
    if not postings:
        return []
    titles = {n: kb.passages.titled(terms.all[n].forms, _TITLED) for n in postings if terms.all[n].is_name}
    titles = {n: spans for n, spans in titles.items() if len(spans) < _TITLED}
    pool = _pool(terms, postings, titles)
    own, around = _credits(pool, len(terms.all), postings, titles, np.asarray(kb.passages.starts))
    first_scores = np.asarray(terms.weights, np.float32) @ np.maximum(own, around)
    best = np.argsort(-first_scores, kind="stable")[: 3 * count]

    hits = []
    unread = len(postings) < sum(term.frequency > 0 for term in terms.all)
    sentences = kb.passages.sentences(pool[best].tolist())
    for sentence, score, credits in zip(
        sentences, first_scores[best].tolist(), around[:, best].T.tolist(), strict=True
    ):
        if unread:
            score += terms.weight(terms.found_in(sentence.text) - postings.keys())
        length = 1 - _B + _B * len(sentence.text) / _AVERAGE_LENGTH
        hits.append(Hit(sentence, score * (_K1 + 1) / (1 + _K1 * length), credits))
    focus = set(terms.of_focus)

    def merit(hit: Hit) -> float:
        named = (m for m in hit.sentence.mentions if m.name in members) if members else ()
        stands_in = any(not terms.vocabulary.issuperset(words(mention.text)) for mention in named)
        return hit.score + (terms.weight(focus - terms.found_in(hit.sentence.text)) if stands_in else 0)

    return sorted(hits, key=merit, reverse=True)[:count]


def _credits(
    pool: np.ndarray, size: int, postings: Postings, titles: Titles, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each term and sentence: whether it has the term, and how much its surroundings do."""
    own = np.zeros((size, len(pool)), np.float32)
    around = np.zeros_like(own)
    document = np.searchsorted(starts, pool, side="right")
    first, end = starts[document - 1], starts[document]
    for number, ids in postings.items():
        padded = np.concatenate([[-1], ids, [starts[-1]]])
        after = np.searchsorted(ids, pool)
        back = np.where(padded[after] >= first, pool - padded[after], _NEAR + 1)
        ahead = np.where(padded[after + 1] < end, padded[after + 1] - pool, _NEAR + 1)
        own[number] = ahead == 0
        near = (back <= _NEAR) | (ahead <= 2 * _NEXT)
        around[number] = np.where((back <= _NEXT) | (ahead == 1), _NEXT_CREDIT, _NEAR_CREDIT * near)
        for start, length in titles.get(number, ()):
            around[number, slice(*pool.searchsorted([start, start + length]))] = _TITLE_CREDIT
    return own, around


def _postings(terms: Terms, kb: KnowledgeBase) -> dict[int, np.ndarray]:
    postings: dict[int, np.ndarray] = {}
    budget = _POSTINGS
    for number, term in sorted(enumerate(terms.all), key=lambda pair: pair[1].frequency):
        if postings and term.frequency > budget:
            break
        if ids := kb.passages.containing(term.forms, _POSTINGS):
            postings[number] = np.fromstring(ids, np.int64, sep=" ")
            budget -= len(postings[number])
    return postings


def _pool(
    terms: Terms, postings: dict[int, np.ndarray], titles: dict[int, list[tuple[int, int]]]
) -> np.ndarray:
    """The sentences worth scoring: those whose own words and title weigh most."""
    ids, inverse = np.unique(np.concatenate(list(postings.values())), return_inverse=True)
    if len(ids) <= _POOL:
        return ids
    weights = np.repeat(
        [terms.weights[number] for number in postings], [len(each) for each in postings.values()]
    )
    totals = np.bincount(inverse, weights).astype(np.float64)
    for number, spans in titles.items():
        for start, size in spans:
            totals[np.searchsorted(ids, start) : np.searchsorted(ids, start + size)] += (
                _TITLE_CREDIT * terms.weights[number]
            )
    return ids[np.sort(np.argpartition(-totals, _POOL)[:_POOL])]
