"""Each sentence's tree in two bytes a word, for measuring how near two words are in its structure."""

import numpy as np
import polars as pl

from qa_lexsem.corpus.normal import RELATION, TAG, Batch
from qa_lexsem.store.trees import PART, PLURAL, RELATIONS, TAGS
from qa_lexsem.text import WORD


def trees(batch: Batch) -> pl.Series:
    tokens = batch.tokens
    forms = tokens["form"].unique()
    distinct = tokens["form"].cast(pl.Enum(forms)).to_physical().to_numpy()
    counts, opens, closes = (
        column.to_numpy()[distinct]
        for column in (
            forms.str.count_matches(WORD.pattern),
            forms.str.contains(r"^[^\W_]"),
            forms.str.contains(r"[^\W_]$"),
        )
    )
    sentence = tokens["sentence"].to_numpy()
    counts = counts.astype(np.int64)
    # "do" and "n't" are two tokens, but their letters run on.
    runs_on = opens[1:] & closes[:-1] & ~tokens["space"].to_numpy()[:-1] & (sentence[1:] == sentence[:-1])
    counts[1:][runs_on] -= 1
    first = counts.cumsum() - counts
    head = tokens["head"].to_numpy()
    distance = np.where((head >= 0) & (counts[head] > 0), first[head] - first, 0)

    packed = np.tile(np.array([-1, RELATIONS.index(PART) * len(TAGS)], np.int8), (counts.sum(), 1))
    has_word = counts > 0
    packed[first[has_word], 0] = np.where(abs(distance) <= np.iinfo(np.int8).max, distance, 0)[has_word]
    packed[first[has_word], 1] = _codes(tokens)[has_word]
    ends = (2 * np.bincount(sentence, counts, len(batch.sentences)).cumsum()).astype(int).tolist()
    data = packed.tobytes()
    return pl.Series("tree", [data[a:b] for a, b in zip([0, *ends], ends, strict=False)], pl.Binary)


def _codes(tokens: pl.DataFrame) -> np.ndarray:
    relations = np.array([RELATIONS.index(relation) for relation in RELATION.categories], np.uint8)
    tags = np.array([TAGS.index(tag) if tag in TAGS else 0 for tag in TAG.categories], np.uint8)
    relation, tag = (tokens[column].to_physical().to_numpy() for column in ("relation", "tag"))
    is_plural = ((tokens["tag"] == "NOUN") & tokens["plural"]).to_numpy()
    return (relations[relation] * len(TAGS) + np.where(is_plural, TAGS.index(PLURAL), tags[tag])).view(
        np.int8
    )
