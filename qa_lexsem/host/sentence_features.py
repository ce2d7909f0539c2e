"""What the reader sees of a sentence: how much of the question it has."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from qa_lexsem.host.alignment import GROUPS, Alignment
from qa_lexsem.host.retrieval import NEXT_CREDIT, TITLE_CREDIT, Hit
from qa_lexsem.text import YEAR, key

_SOURCES = {
    "in sentence": "the sentence has it",
    "related": "the sentence has it, a synonym or a derived word",
    "in title": "only the title has it, or the full name of a mention",
    "nearby": "only the sentences nearby have it",
    "missing": "none of these has it",
}
_OWN = {
    "keywords": "how many keywords the question has",
    "rarity": "their summed inverse document frequency",
    "unseen": "the weight of those that the corpus lacks",
    "best": "the score of the best sentence",
    "spelt with capitals": "the question has capitals",
    "retrieval": "the sentence's score",
    "behind best": "how far that is below the best",
    "rank": "1 over its rank",
    "document": "the best score in its document, below the best of all",
    "document share": "the share of its document in all sentences, the better ones counting more",
    "pairs": "the share of the question's pairs of words that it has",
    "title pairs": "likewise for its title",
    "title asked": "the share of its title that the question has",
    "whole names": "the share of the question's names that it has in a row",
    "heaviest missing": "the weight of the heaviest keyword that is missing",
    "length": "its length",
    "opening": "1 over its place in its document",
    "has year": "it has the year of the question",
    "other year": "it has only other years",
}
NUMBERS = _OWN | {
    f"{source}: {group}": f"{meaning}; of {GROUPS[group]}"
    for source, meaning in _SOURCES.items()
    for group in GROUPS
}
_TYPICAL_RARITY, _LOG_SCALE = 30, 4  # these keep all numbers near the range from 0 to 1


def damped(count: float) -> float:
    return math.log1p(count) / _LOG_SCALE


def numbers(hits: Sequence[Hit], alignment: Alignment) -> np.ndarray:
    """A row for each sentence, and a column for each of NUMBERS."""
    sources = _sources(hits, alignment)
    columns = _own(hits, sources[-1], alignment)
    coverage = (alignment.groups @ sources).reshape(-1, len(hits))
    return np.vstack([[columns[name] for name in _OWN], coverage], dtype=np.float32).T


def _sources(hits: Sequence[Hit], alignment: Alignment) -> np.ndarray:
    """Each of _SOURCES, for each keyword and sentence."""
    exact, related = alignment.in_sentences(alignment.exact), alignment.present
    around = np.array([hit.around for hit in hits]).reshape(len(hits), -1).T
    titled = around >= TITLE_CREDIT
    for number, implied in enumerate(alignment.implied):
        if implied:
            titled[list(implied), number] = True
    nearby = np.where(related | titled, 0, around / NEXT_CREDIT)
    return np.array([exact, related, titled & ~exact, nearby, ~related & ~titled & (nearby == 0)], np.float32)


def _own(hits: Sequence[Hit], missing: np.ndarray, alignment: Alignment) -> dict[str, Sequence[float]]:
    text, keywords, count = alignment.text, alignment.keywords, len(hits)
    sentences, best = text.sentences, hits[0].score
    ranks: defaultdict[str, list[int]] = defaultdict(list)
    for rank, sentence in enumerate(sentences):
        ranks[sentence.doc].append(rank)
    merits = [1 / (1 + rank) for rank in range(count)]
    places = [text.positions(rank) for rank in range(count)]
    joined = [f" {' '.join(text.words[each.start : each.stop])} " for each in places]
    pairs, names = [f" {a} {b} " for a, b in keywords.pairs], [f" {name} " for name in keywords.names]
    year = str(keywords.question.year or "")
    years = [YEAR.findall(sentence.text) if year else [] for sentence in sentences]
    return {
        "keywords": [damped(len(keywords.all))] * count,
        "rarity": [keywords.rarity / _TYPICAL_RARITY] * count,
        "unseen": [sum(keyword.weight for keyword in keywords.all if not keyword.frequency)] * count,
        "best": [best] * count,
        "spelt with capitals": [keywords.is_cased] * count,
        "retrieval": [hit.score for hit in hits],
        "behind best": [best - hit.score for hit in hits],
        "rank": merits,
        "document": [best - hits[ranks[each.doc][0]].score for each in sentences],
        "document share": [
            sum([merits[rank] for rank in ranks[each.doc]]) / sum(merits) for each in sentences
        ],
        "pairs": [_share(pairs, each) for each in joined],
        "title pairs": [_share(pairs, f" {key(each.title or '')} ") for each in sentences],
        "title asked": [keywords.share_asked(each.title) for each in sentences],
        "whole names": [_share(names, each) for each in joined],
        "heaviest missing": (missing.T * keywords.weights).max(axis=1, initial=0).tolist(),
        "length": [damped(len(each)) for each in places],
        "opening": [1 / (1 + each.position) for each in sentences],
        "has year": [year in each for each in years],
        "other year": [bool(each) and year not in each for each in years],
    }


def _share(phrases: list[str], text: str) -> float:
    return len([phrase for phrase in phrases if phrase in text]) / max(len(phrases), 1)
