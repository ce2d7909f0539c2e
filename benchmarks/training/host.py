"""The built-in host's reader. Its network is mostly learnt from SQuAD, and serves Dutch as well."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from question_sets import Bench

from qa_lexsem import Lexsem
from qa_lexsem.fitting import reader
from qa_lexsem.fitting.examples import Example
from qa_lexsem.host import answers, network, retrieval
from qa_lexsem.host.reader import Reading
from qa_lexsem.host.spans import COMMON_SHAPES, Span
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.text import words

AFTER = ("claims",)
NAMES = "en/squad-train-names"
WEIGHTS = {NAMES: 0.7, "en/squad-which-strong": 1.0, "en/nq-strong": 1.5, "own/en": 1.0, "own/nl": 1.0}
_NAMES_STEP = 2  # every second question; the rest adds little, and doubles the time
_AS_QUERY, _UNPARSED = 4, 11  # every so manieth of those is put without capitals, or read without a parse
_UNANSWERED = 4  # many make sense only beside their paragraph, so few of those without an answer are kept


def case(example: Example, lex: Lexsem, name: str, number: int) -> reader.Case | None:
    is_names, text = name == NAMES, example.posed.text
    question = lex.analyse(text.lower().rstrip("?") if is_names and number % _AS_QUERY == 0 else text)
    keywords = keywords_of(question, lex.kb)
    hits = retrieval.retrieve(keywords, lex.kb, answers.SENTENCES) if question.type != "definition" else []
    if is_names and number % _UNPARSED == 0:
        bare = {"packed_mentions": None, "tree": b"", "topic": None}
        hits = [hit._replace(sentence=hit.sentence._replace(**bare)) for hit in hits]
    if not hits:
        return None
    reading = Reading(hits, keywords)
    if is_names:  # or the reader would learn that a common noun is never the answer
        reading.spans = [
            span
            for span in reading.spans
            if span.shape not in COMMON_SHAPES or not span.answer(reading.text).islower()
        ]
    gold = {word for answer in example.gold.answers for word in words(answer)} - lex.kb.language.stop_words
    right = [
        not gold.isdisjoint(span.key.split()) and any(map(example.is_right, wordings(span, reading)))
        for span in reading.spans
    ]
    if not right or (is_names and not any(right) and number % _UNANSWERED != 1):
        return None
    return reader.Case(reading.table(), np.array(right), WEIGHTS[name])


def wordings(span: Span, reading: Reading) -> set[str]:
    """The gold may have the surname, where the host gives the full name."""
    return {span.answer(reading.text), reading.text.written(span.start, span.end)}


def cases(bench: Bench) -> Iterator[tuple[str, reader.Case]]:
    for name in WEIGHTS:
        examples = bench.examples(name)[::_NAMES_STEP] if name == NAMES else bench.training(name)
        for number, example in enumerate(examples):
            if found := case(example, bench.lex(name), name, number):
                yield name, found


def refit(bench: Bench) -> None:
    names, found = zip(*cases(bench), strict=True)
    provenance = {"command": "python benchmarks/fit_weights.py DATA KBS", "questions": Counter(names)}
    network.PATH.write_text(reader.fit(found).dumps(provenance), encoding="utf-8")
    network.shipped.cache_clear()
