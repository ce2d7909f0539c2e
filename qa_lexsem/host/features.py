"""What the reader sees of a span: of its question, its sentence, its place there, and its own words."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qa_lexsem.host.alignment import GROUPS, MEASURES, Alignment
from qa_lexsem.host.retrieval import NEXT_CREDIT, TITLE_CREDIT, Hit
from qa_lexsem.host.spans import Span
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.store import trees
from qa_lexsem.text import YEAR, key

SOURCES = {
    "in sentence": "the sentence has it",
    "related": "the sentence has it, a synonym or a derived word",
    "in title": "only the title has it, or the full name of a mention",
    "nearby": "only the sentences nearby have it",
    "missing": "none of these has it",
}
OF_QUESTION = {
    "keywords": "how many keywords the question has",
    "rarity": "their summed inverse document frequency",
    "unseen": "the weight of those that the corpus lacks",
    "best": "the score of the best sentence",
    "spelt with capitals": "the question has capitals",
}
OF_SENTENCE = {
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
OF_SPAN = {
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
NUMBERS = {
    **OF_QUESTION,
    **OF_SENTENCE,
    **{
        f"{source}: {group}": f"{SOURCES[source]}; of {GROUPS[group]}"
        for source in SOURCES
        for group in GROUPS
    },
    **{
        f"{measure}: {group}": f"{MEASURES[measure]}; of {GROUPS[group]}"
        for measure in MEASURES
        for group in GROUPS
    },
    **OF_SPAN,
}
_TYPICAL_RARITY = 30  # this and the logarithms keep all numbers near the range from 0 to 1
_LOG_SCALE = 4


class Table(NamedTuple):
    numbers: np.ndarray
    """A row for each span, and a column for each of NUMBERS."""
    categories: list[tuple[str, ...]]
    """A row for each span, and a value for each of CATEGORIES."""


def table(hits: Sequence[Hit], spans: Sequence[Span], alignment: Alignment) -> Table:
    keywords, groups = alignment.keywords, alignment.groups
    starts, ends = np.array([(span.start, span.end) for span in spans]).T
    sentences = alignment.text.sentence_of[starts]
    sources = _sources(hits, alignment)
    of_sentences = np.hstack(
        [
            np.tile(_of_question(hits, keywords), (len(hits), 1)),
            _of_sentences(hits, sources[-1], alignment),
            (groups @ sources).reshape(-1, len(hits)).T,
        ]
    )
    nearness = (groups @ alignment.measures(starts, ends)).reshape(-1, len(spans)).T
    own = _of_spans(hits, spans, sentences.tolist(), alignment)
    return Table(
        np.hstack([of_sentences[sentences], nearness, own], dtype=np.float32), _categories(spans, alignment)
    )


def _log(count: float) -> float:
    return math.log1p(count) / _LOG_SCALE


def _of_question(hits: Sequence[Hit], keywords: Keywords) -> list[float]:
    return [
        _log(len(keywords.all)),
        keywords.rarity / _TYPICAL_RARITY,
        sum(keyword.weight for keyword in keywords.all if not keyword.frequency),
        max(hit.score for hit in hits),
        keywords.is_cased,
    ]


def _sources(hits: Sequence[Hit], alignment: Alignment) -> np.ndarray:
    """Each of SOURCES, for each keyword and sentence."""
    exact, related = alignment.in_sentences(alignment.exact), alignment.present
    around = np.array([hit.around for hit in hits]).reshape(len(hits), -1).T
    titled = around >= TITLE_CREDIT
    for number, implied in enumerate(alignment.implied):
        if implied:
            titled[list(implied), number] = True
    nearby = np.where(related | titled, 0, around / NEXT_CREDIT)
    return np.array([exact, related, titled & ~exact, nearby, ~related & ~titled & (nearby == 0)], np.float32)


def _of_sentences(hits: Sequence[Hit], missing: np.ndarray, alignment: Alignment) -> list[tuple[float, ...]]:
    text, keywords = alignment.text, alignment.keywords
    best = max(hit.score for hit in hits)
    ranks: defaultdict[str, list[int]] = defaultdict(list)
    for rank, hit in enumerate(hits):
        ranks[hit.sentence.doc].append(rank)
    harmonic = sum(1 / (1 + rank) for rank in range(len(hits)))
    heaviest = (missing.T * keywords.weights).max(axis=1, initial=0).tolist()
    pairs, year = [f" {a} {b} " for a, b in keywords.pairs] or ["  "], keywords.question.year
    rows = []
    for rank, (sentence, score, _) in enumerate(hits):
        positions = text.positions(rank)
        joined, title = (
            f" {' '.join(text.words[positions.start : positions.stop])} ",
            f" {key(sentence.title or '')} ",
        )
        years = YEAR.findall(sentence.text) if year else []
        rows.append(
            (
                score,
                best - score,
                1 / (1 + rank),
                best - hits[ranks[sentence.doc][0]].score,
                sum([1 / (1 + other) for other in ranks[sentence.doc]]) / harmonic,
                len([pair for pair in pairs if pair in joined]) / len(pairs),
                len([pair for pair in pairs if pair in title]) / len(pairs),
                keywords.share_asked(sentence.title),
                len([name for name in keywords.names if f" {name} " in joined]) / max(len(keywords.names), 1),
                heaviest[rank],
                _log(len(positions)),
                1 / (1 + sentence.position),
                str(year) in years,
                bool(years) and str(year) not in years,
            )
        )
    return rows


def _of_spans(
    hits: Sequence[Hit], spans: Sequence[Span], sentences: list[int], alignment: Alignment
) -> list[tuple[float, ...]]:
    text, keywords, language = alignment.text, alignment.keywords, alignment.keywords.language
    words, asked, pairs = [*text.words, ""], keywords.vocabulary, keywords.pairs
    goes_on = keywords.words[keywords.gap.stop : keywords.gap.stop + 1]
    is_capital = [form[:1].isupper() for form in text.forms]
    mention_at: dict[int, Span] = {}
    having: defaultdict[str, dict[int, float]] = defaultdict(dict)
    earliest: dict[tuple[int, str], int] = {}
    called = set()
    for span, sentence in zip(spans, sentences, strict=True):
        having[span.key][sentence] = hits[sentence].score
        if span.shape == "mention" and span.mention:
            mention_at |= dict.fromkeys(range(span.start, span.end), span)
            if span.mention.nouns and keywords.has_focus(span.mention.nouns):
                called |= {span.key, (span.key, sentence)}
    echoes = {spelling: keywords.echo(spelling) for spelling in having}
    rows = []
    for span, sentence in zip(spans, sentences, strict=True):
        start, end, mention, spelling = span.start, span.end, span.mention, span.key
        stored = None if mention else mention_at.get(end - 1) or mention_at.get(start)
        is_part = stored is not None and stored.start <= start and end <= stored.end
        is_called = (spelling, sentence) in called
        share, is_echo = echoes[spelling]
        before = words[start - 2] if words[start - 1] in language.articles else words[start - 1]
        rows.append(
            (
                _log(spelling.count(" ")),
                _log(mention.frequency) if mention else 0.0,
                mention is not None and mention.name == hits[sentence].sentence.topic,
                share,
                is_echo,
                is_called,
                mention is not None and bool(mention.nouns) and not is_called,
                spelling in called,
                _log(sum(having[spelling].values()) - hits[sentence].score),
                spelling in language.places,
                mention is not None and mention.name in language.place_names,
                is_capital[start:end].count(True) / (end - start),
                words[start].isdigit() or words[end - 1].isdigit(),
                is_part,
                stored is not None and not is_part,
                (is_capital[start - 1] and text.marks[start] in " -")
                or (is_capital[end] and text.marks[end] in " -"),
                not is_echo
                and earliest.setdefault((sentence, mention.kind if mention else span.shape), start) == start,
                1 / (1 + start - text.starts[sentence]),
                before == keywords.preposition,
                before in asked,
                words[end] in asked,
                (words[start - 2], words[start - 1]) in pairs,
                (words[end], words[end + 1]) in pairs,
                words[end] in goes_on,
            )
        )
    return rows


def _categories(spans: Sequence[Span], alignment: Alignment) -> list[tuple[str, ...]]:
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

    rows = []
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
