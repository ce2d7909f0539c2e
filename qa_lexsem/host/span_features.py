"""What the reader sees of a span: its own words, those beside it, and how near the keywords are."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from qa_lexsem.host.alignment import GROUPS, MEASURES, Alignment
from qa_lexsem.host.retrieval import Hit
from qa_lexsem.host.sentence_features import damped
from qa_lexsem.host.spans import Span
from qa_lexsem.store import trees

_OWN = {
    "words": "the span's length",
    "frequency": "how often the corpus mentions the name",
    "topic": "it is what its document is about",
    "echo": "the share of its words that the question has, the focus aside",
    "all echo": "the question names it",
    "called focus": "its sentence calls it by the focus",
    "called otherwise": "its sentence calls it something else",
    "called focus elsewhere": "some retrieved sentence calls it by the focus",
    "elsewhere": "the scores of the other sentences that have it",
    "nationality": "it is the adjective of a place",
    "country": "it is a country",
    "capitals": "the share of its words with a capital",
    "digits": "it has a number",
    "in a mention": "it is a part of a stored name",
    "has a mention": "it holds a stored name and more",
    "cuts capitals": "a word with a capital stands right beside it",
    "first": "no span of its kind comes earlier in its sentence",
    "place in sentence": "1 over the number of words before it",
    "preposition asked": "it follows the preposition of the question phrase",
    "word before asked": "the question has the word before it",
    "word after asked": "the question has the word after it",
    "pair before asked": "the question has the two words before it in a row",
    "pair after asked": "the question has the two words after it in a row",
    "goes on as asked": "the word after it follows the question phrase too",
}
NUMBERS = {
    f"{measure}: {group}": f"{meaning}; of {GROUPS[group]}"
    for measure, meaning in MEASURES.items()
    for group in GROUPS
} | _OWN
CATEGORIES = {
    "asks": "the question's type and the kind of answer that it expects",
    "role": "the answer's likely part in its sentence",
    "question word": "the question word",
    "preposition": "the preposition of the question phrase",
    "focus": "the class or role noun",
    "shape": "what made the span a candidate",
    "kind": "whether it names a person, organisation, place or other thing",
    "kind for expected": "that, with the kind that is expected",
    "before": "the function word before it, or else that word's tag",
    "after": "likewise after it",
    "marks": "the punctuation on its two sides",
    "tags": "the tags of its first and last word",
    "own relation": "the relation of its last word",
    "relation": "the relation of its phrase, with the answer's likely part",
    "head": "the tag and the relation of its phrase's head",
}

type Columns = dict[str, Sequence[float]]


def numbers(hits: Sequence[Hit], spans: Sequence[Span], alignment: Alignment) -> np.ndarray:
    """A row for each span, and a column for each of NUMBERS."""
    starts, ends = np.array([span.start for span in spans]), np.array([span.end for span in spans])
    nearness = (alignment.groups @ alignment.measures(starts, ends)).reshape(-1, len(spans))
    sentences = alignment.text.sentence_of[starts].tolist()
    columns = _of_answers(hits, spans, sentences, alignment) | _of_boundaries(spans, alignment)
    columns |= _of_neighbours(spans, sentences, alignment)
    return np.vstack([nearness, np.array([columns[name] for name in _OWN], np.float32)]).T


def _of_answers(
    hits: Sequence[Hit], spans: Sequence[Span], sentences: list[int], alignment: Alignment
) -> Columns:
    keywords, language = alignment.keywords, alignment.keywords.language
    placed = list(zip(spans, sentences, strict=True))
    scores: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for span, sentence in placed:
        scores[span.key][sentence] = hits[sentence].score
    nouns = [span.mention.nouns if span.mention else "" for span in spans]
    called = {
        (span.key, n) for (span, n), own in zip(placed, nouns, strict=True) if own and keywords.has_focus(own)
    }
    is_called, ever_called = (
        [(span.key, n) in called for span, n in placed],
        {spelling for spelling, _ in called},
    )
    echoes = {spelling: keywords.echo(spelling) for spelling in scores}
    names = [span.mention.name if span.mention else "" for span in spans]
    earliest: dict[tuple[int, str], int] = {}
    return {
        "words": [damped(span.key.count(" ")) for span in spans],
        "frequency": [damped(span.mention.frequency) if span.mention else 0.0 for span in spans],
        "topic": [name == hits[n].sentence.topic for name, n in zip(names, sentences, strict=True)],
        "echo": [echoes[span.key][0] for span in spans],
        "all echo": [echoes[span.key][1] for span in spans],
        "called focus": is_called,
        "called otherwise": [bool(own) and not fits for own, fits in zip(nouns, is_called, strict=True)],
        "called focus elsewhere": [span.key in ever_called for span in spans],
        "elsewhere": [damped(sum(scores[span.key].values()) - hits[n].score) for span, n in placed],
        "nationality": [span.key in language.places for span in spans],
        "country": [name in language.place_names for name in names],
        "first": [
            not echoes[span.key][1]
            and earliest.setdefault((n, span.mention.kind if span.mention else span.shape), span.start)
            == span.start
            for span, n in placed
        ],
    }


def _of_boundaries(spans: Sequence[Span], alignment: Alignment) -> Columns:
    words, marks = alignment.text.words, alignment.text.marks
    is_capital = [form[:1].isupper() for form in alignment.text.forms]
    name_at = {i: span for span in spans if span.shape == "mention" for i in range(span.start, span.end)}
    names = [None if span.mention else name_at.get(span.end - 1) or name_at.get(span.start) for span in spans]
    is_part = [
        name is not None and name.start <= span.start and span.end <= name.end
        for span, name in zip(spans, names, strict=True)
    ]
    return {
        "capitals": [
            is_capital[span.start : span.end].count(True) / (span.end - span.start) for span in spans
        ],
        "digits": [words[span.start].isdigit() or words[span.end - 1].isdigit() for span in spans],
        "in a mention": is_part,
        "has a mention": [name is not None and not part for name, part in zip(names, is_part, strict=True)],
        "cuts capitals": [
            (is_capital[span.start - 1] and marks[span.start] in " -")
            or (is_capital[span.end] and marks[span.end] in " -")
            for span in spans
        ],
    }


def _of_neighbours(spans: Sequence[Span], sentences: list[int], alignment: Alignment) -> Columns:
    text, keywords = alignment.text, alignment.keywords
    words, articles = [*text.words, ""], keywords.language.articles
    before = [
        words[span.start - 2] if words[span.start - 1] in articles else words[span.start - 1]
        for span in spans
    ]
    goes_on = keywords.words[keywords.gap.stop : keywords.gap.stop + 1]
    return {
        "place in sentence": [
            1 / (1 + span.start - text.starts[n]) for span, n in zip(spans, sentences, strict=True)
        ],
        "preposition asked": [word == keywords.preposition for word in before],
        "word before asked": [word in keywords.vocabulary for word in before],
        "word after asked": [words[span.end] in keywords.vocabulary for span in spans],
        "pair before asked": [
            (words[span.start - 2], words[span.start - 1]) in keywords.pairs for span in spans
        ],
        "pair after asked": [(words[span.end], words[span.end + 1]) in keywords.pairs for span in spans],
        "goes on as asked": [words[span.end] in goes_on for span in spans],
    }


def categories(spans: Sequence[Span], alignment: Alignment) -> list[tuple[str, ...]]:
    """A row for each span, with a value for each of CATEGORIES."""
    text, keywords, language = alignment.text, alignment.keywords, alignment.keywords.language
    question, role = keywords.question, keywords.shape
    expects = question.expects or "anything"
    asking = keywords.words[keywords.gap.start] if keywords.gap else "none"
    shared = (
        f"{question.type}, {expects}",
        role,
        asking,
        keywords.preposition or "none",
        question.focus or "none",
    )
    tags = [trees.TAGS[tag] for tag in text.tags.tolist()]
    relations = [trees.RELATIONS[relation] for relation in text.relations.tolist()]
    nodes, parents, marks = text.nodes.tolist(), text.parents.tolist(), text.marks

    def function_word(position: int) -> str:
        word = text.words[position]
        return word if word in language.stop_words else tags[position] if word else "none"

    rows: list[tuple[str, ...]] = []
    for span in spans:
        start, last = span.start, span.end - 1
        kind = (span.mention and span.mention.kind) or "unknown"
        opening = start - 1 if text.words[start - 1] in language.articles else start
        rows.append(
            (
                *shared,
                span.shape,
                kind,
                f"{kind}, {expects}",
                function_word(opening - 1),
                function_word(span.end),
                f"{marks[opening]}…{marks[span.end]}",
                f"{tags[start]} {tags[last]}",
                relations[last],
                f"{relations[nodes[last]]}, {role}",
                f"{tags[parents[last]]} {relations[parents[last]]}",
            )
        )
    return rows
