"""BM25 over sentences. A word also counts in part from the title, the sentences nearby and its synonyms."""

from typing import NamedTuple

import numpy as np

from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.passages import Sentence
from qa_lexsem.text import words

_POSTINGS = 20_000  # read at most, rarest word first: this bounds the time whatever the corpus's size
_SEEDS = 5_000  # postings of the rarest words; a sentence with only commoner ones is not considered
_POOL = 500  # sentences whose surroundings are scored
_WIDENED = 6  # of them bring their neighbours and the opening of their document, which may have no keyword
_FETCHED = 2  # times as many sentences as are wanted, since their text may show more keywords
_TITLED = 60  # documents; a word in more titles than this marks none of them out
# What a keyword counts for where the sentence itself lacks it.
TITLE_CREDIT, SYNONYM_CREDIT, NEXT_CREDIT, NEAR_CREDIT = 0.8, 0.7, 0.5, 0.25
_NEXT, _NEAR = 2, 25  # sentences
_OPENING_BONUS = 0.05  # a document's first sentence tends to state its main facts
_K1, _B, _AVERAGE_LENGTH = 1.2, 0.05, 120  # a sentence seldom repeats a word; length is in characters

type Postings = dict[int, np.ndarray]
"""For each keyword that was looked up, the ids of its sentences in ascending order."""
type Titles = dict[int, list[tuple[int, int]]]
"""For each keyword, the first sentence and the length of the documents that have it in their title."""


class Hit(NamedTuple):
    sentence: Sentence
    score: float
    around: list[float]
    """For each keyword, its credit from the title or the neighbouring sentences."""


def retrieve(keywords: Keywords, kb: KnowledgeBase, count: int) -> list[Hit]:
    """The best sentences, best first."""
    postings = _postings(keywords, kb)
    if not postings:
        return []
    nouns = (number for number in postings if not keywords.all[number].is_verb)
    titles = {number: kb.cached(_titled, keywords.all[number].forms) for number in nouns}
    starts = np.asarray(kb.passages.starts)
    pool = _pool(keywords, postings, titles, starts)
    own, around = _credits(pool, len(keywords.all), postings, titles, starts)
    scores = np.asarray(keywords.weights) @ np.maximum(own, around)
    scores += _OPENING_BONUS * (starts[starts.searchsorted(pool)] == pool)
    best = np.argsort(-scores, kind="stable")[: _FETCHED * count]
    sentences = kb.passages.sentences(pool[best].tolist())
    hits = [hit(*pair, keywords) for pair in zip(sentences, around[:, best].T.tolist(), strict=True)]
    return sorted(hits, key=lambda each: -each.score)[:count]


def hit(sentence: Sentence, around: list[float], keywords: Keywords) -> Hit:
    """A sentence, scored by its own text and by the credits from around it."""
    own = set(words(sentence.text))
    score = _OPENING_BONUS if sentence.position == 0 else 0.0
    for keyword, credit in zip(keywords.all, around, strict=True):
        if not own.isdisjoint(keyword.forms):
            credit = 1.0
        elif keyword.synonyms and not keyword.synonyms.keys().isdisjoint(own):
            credit = max(credit, SYNONYM_CREDIT)
        score += keyword.weight * credit
    length = 1 - _B + _B * len(sentence.text) / _AVERAGE_LENGTH
    return Hit(sentence, score * (_K1 + 1) / (1 + _K1 * length), around)


def _postings(keywords: Keywords, kb: KnowledgeBase) -> Postings:
    postings: Postings = {}
    budget = _POSTINGS
    for number, keyword in sorted(enumerate(keywords.all), key=lambda pair: pair[1].frequency):
        if postings and keyword.frequency > budget:
            break
        if len(ids := kb.cached(_containing, keyword.forms)):
            postings[number] = ids
            budget -= len(ids)
    return postings


def _containing(forms: tuple[str, ...], kb: KnowledgeBase) -> np.ndarray:
    ids = kb.passages.containing(forms, _POSTINGS)
    return np.fromstring(ids, np.int32, sep=" ") if ids else np.zeros(0, np.int32)


def _titled(forms: tuple[str, ...], kb: KnowledgeBase) -> list[tuple[int, int]]:
    documents = kb.passages.titled(forms, _TITLED)
    return documents if len(documents) < _TITLED else []


def _pool(keywords: Keywords, postings: Postings, titles: Titles, starts: np.ndarray) -> np.ndarray:
    """The sentences worth scoring: those whose own words and title weigh most, and some around them."""
    sizes = np.cumsum([len(ids) for ids in postings.values()])
    ids = _distinct([*postings.values()][: max(int(sizes.searchsorted(_SEEDS)), 2)])
    totals = np.zeros(len(ids))
    for number, having in postings.items():
        totals += keywords.weights[number] * (having.take(having.searchsorted(ids), mode="clip") == ids)
    for number, documents in titles.items():
        for stretch in _stretches(ids, documents):
            totals[stretch] += TITLE_CREDIT * keywords.weights[number]
    kept = np.argpartition(-totals, _POOL)[:_POOL] if len(ids) > _POOL else np.arange(len(ids))
    best = ids[kept[np.argsort(-totals[kept], kind="stable")[:_WIDENED]]]
    neighbours = np.add.outer(best, np.arange(-1, _NEXT + 1)).clip(0, starts[-1] - 1).ravel()
    openings = starts[starts.searchsorted(best, side="right") - 1]
    return _distinct([ids[kept], neighbours, openings])


def _distinct(parts: list[np.ndarray]) -> np.ndarray:
    """In ascending order; several times as quick as `np.unique`."""
    ids = np.sort(np.concatenate(parts, dtype=np.int32))
    return ids[np.append(True, ids[1:] != ids[:-1])]


def _credits(
    pool: np.ndarray, size: int, postings: Postings, titles: Titles, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each keyword and sentence: whether it has the keyword, and how much its surroundings do."""
    before = np.full((size, len(pool)), -1)
    after = np.full_like(before, starts[-1])
    for number, ids in postings.items():
        padded = np.concatenate([[-1], ids, starts[-1:]])
        place = ids.searchsorted(pool)
        before[number], after[number] = padded[place], padded[place + 1]
    document = starts.searchsorted(pool, side="right")
    back = np.where(before >= starts[document - 1], pool - before, _NEAR + 1)
    ahead = np.where(after < starts[document], after - pool, _NEAR + 1)
    is_next, is_near = (back <= _NEXT) | (ahead == 1), (back <= _NEAR) | ((ahead > 0) & (ahead <= 2 * _NEXT))
    around = np.where(is_next, NEXT_CREDIT, np.where(is_near, NEAR_CREDIT, 0.0))
    for number, documents in titles.items():
        for stretch in _stretches(pool, documents):
            around[number, stretch] = TITLE_CREDIT
    return ahead == 0, around


def _stretches(ids: np.ndarray, documents: list[tuple[int, int]]) -> list[slice]:
    """Where the sentences of some documents stand among `ids`."""
    if not documents:
        return []
    bounds = np.array([(start, start + length) for start, length in documents], ids.dtype)
    return [slice(first, end) for first, end in ids.searchsorted(bounds).tolist() if first < end]
