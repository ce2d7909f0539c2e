"""The reader's input: for each span the features of its sentence, and its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qa_lexsem.host import sentence_features, span_features
from qa_lexsem.host.alignment import Alignment
from qa_lexsem.host.retrieval import Hit
from qa_lexsem.host.spans import Span

NUMBERS = sentence_features.NUMBERS | span_features.NUMBERS
CATEGORIES = span_features.CATEGORIES


class Table(NamedTuple):
    numbers: np.ndarray
    """A row for each span, and a column for each of NUMBERS."""
    categories: list[tuple[str, ...]]
    """A row for each span, and a value for each of CATEGORIES."""


def table(hits: Sequence[Hit], spans: Sequence[Span], alignment: Alignment) -> Table:
    sentences = alignment.text.sentence_of[[span.start for span in spans]]
    of_sentences = sentence_features.numbers(hits, alignment)[sentences]
    numbers = np.hstack([of_sentences, span_features.numbers(hits, spans, alignment)])
    return Table(np.ascontiguousarray(numbers), span_features.categories(spans, alignment))
