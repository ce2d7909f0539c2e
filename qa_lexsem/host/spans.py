"""The stretches of a text that might be an answer: names, titles, noun phrases, dates and amounts."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from qa_lexsem.host.text import Text
from qa_lexsem.languages import Language
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.store import trees
from qa_lexsem.store.passages import Mention
from qa_lexsem.text import key, words

_WITH_NOUN_PHRASES = 4  # the best sentences; there are too many such phrases to weigh them all
_LONGEST = 12  # words

# Each word is two characters: the punctuation before it, and C for a capital, D digits, p a particle,
# c a connector, N a noun, A an adjective, x anything else, and | for the end of a sentence.
_SOME = f"{{0,{_LONGEST}}}"  # an unbounded repeat would take quadratic time on a long row of names
_NAME = rf"C(?:[ '.-]C|[ -]D|(?:[ '-]p){{1,3}}[ '-]C){_SOME}+"
_NOUN_PHRASE = rf"(?:[ACDN][ -]){_SOME}N"
_SHAPES = {
    "capitals": re.compile(_NAME),
    "capitals and quotation": re.compile(rf'{_NAME}"{_NAME}(?=")'),
    "joined capitals": re.compile(rf"{_NAME}(?:(?:(?: c){{1,2}} |'x ){_NAME})+"),
    "quotation": re.compile(r'(?<=")[CD](?:[^"|][^"|])*(?=")'),
}
COMMON_SHAPES = {
    "noun phrase": re.compile(_NOUN_PHRASE),
    "modifiers": re.compile(rf"[ACDN](?:[ -][ACDN]){_SOME}(?= N)"),
    "joined noun phrases": re.compile(rf"{_NOUN_PHRASE}(?: c){{1,2}} (?:[ACDN][ -]){_SOME}[NC]"),
}
_QUOTES = re.compile('["“”„«»]')
_TAG_LETTERS = [{"NOUN": "N", trees.PLURAL: "N", "ADJ": "A"}.get(tag, "x") for tag in trees.TAGS]


@dataclass(slots=True)
class Span:
    start: int
    end: int
    shape: str
    """What made it a candidate: `mention`, `topic`, `date`, `amount`, or one of the shapes above."""
    key: str
    """Of the answer that it gives."""
    mention: Mention | None = None

    def answer(self, text: Text) -> str:
        if self.mention:
            return self.mention.name
        written = text.written(self.start, self.end)
        return " ".join(_QUOTES.sub(" ", written).split())


def candidates(text: Text, names: list[Span], keywords: Keywords) -> list[Span]:
    expects = keywords.question.expects
    if expects in ("date", "amount"):
        return list(_quantities(text, keywords))
    found = {(span.start, span.end): span for span in names}
    letters = _letters(text, keywords.language)
    common = 0 if expects == "person" else text.starts[min(_WITH_NOUN_PHRASES, len(text.sentences))]
    for shapes, limit in ((_SHAPES, text.size), (COMMON_SHAPES, common)):
        for shape, pattern in shapes.items():
            for match in pattern.finditer(letters, 0, 2 * limit):
                start, end = match.start() // 2, match.end() // 2
                if end - start <= _LONGEST and (start, end) not in found:
                    found[start, end] = Span(start, end, shape, " ".join(text.words[start:end]))
    spans = (*found.values(), *_topics(text, keywords.language))
    return [span for span in spans if not keywords.vocabulary.issuperset(span.key.split())]


def mentions(text: Text) -> Iterator[Span]:
    for number, stored in enumerate(text.mentions):
        whole = rest = text.positions(number)
        for mention in stored:
            phrase = words(mention.text)
            # Mentions are mostly in order, and searching on from the last keeps a long sentence quick.
            if start := text.find(phrase, rest) or text.find(phrase, whole):
                spelling = " ".join(phrase) if mention.name == mention.text else key(mention.name)
                yield Span(start, start + len(phrase), "mention", spelling, mention)
                rest = range(start + 1, whole.stop)


def _letters(text: Text, language: Language) -> str:
    small = _small_words(language)
    letters = [
        "C" if form[:1].isupper() else "D" if form[:1].isdigit() else small.get(word) or _TAG_LETTERS[tag]
        for form, word, tag in zip(text.forms, text.words, text.tags.tolist(), strict=True)
    ]
    for start in text.starts[:-1]:  # where any word has a capital
        if text.words[start] in language.stop_words or text.tag(start) not in ("PROPN", "X"):
            letters[start] = _TAG_LETTERS[text.tags[start]]
    return "".join(map(str.__add__, text.marks, letters, strict=True))


@cache
def _small_words(language: Language) -> dict[str, str]:
    return (
        dict.fromkeys(language.connectors | language.articles | {language.conjunction}, "c")
        | dict.fromkeys(language.particles, "p")
        | {language.of: "c", "": "|"}
    )


def _topics(text: Text, language: Language) -> Iterator[Span]:
    """An article's subject is often left unnamed: *he*, *it*, *the club*."""
    pronouns = language.personal_pronouns | language.possessives | language.neuter_pronouns
    for number, sentence in enumerate(text.sentences):
        positions = text.positions(number)
        if (
            sentence.topic
            and positions
            and all(each.name != sentence.topic for each in text.mentions[number])
        ):
            start = next((i for i in positions if text.words[i] in pronouns), positions.start)
            mention = Mention(text.forms[start], sentence.topic, "", 0)
            yield Span(start, start + 1, "topic", key(sentence.topic), mention)


def _quantities(text: Text, keywords: Keywords) -> Iterator[Span]:
    language, shape = keywords.language, keywords.question.expects or ""
    wants_year = not language.year_words.isdisjoint(keywords.vocabulary)
    for number, sentence in enumerate(text.sentences):
        positions = text.positions(number)
        ends = list(accumulate(len(text.gaps[i]) + len(text.forms[i]) for i in positions))
        for match in _quantity(language).finditer(sentence.text):
            if written := match[shape]:
                start = positions.start + bisect_left(ends, match.start() + 1)
                end = positions.start + min(
                    bisect_left(ends, match.start() + len(written.rstrip(" %"))) + 1, len(ends)
                )
                answer = (
                    written[-4:] if wants_year and shape == "date" and written[-4:].isdigit() else written
                )
                if start < end:
                    yield Span(start, end, shape, key(answer), Mention(written, answer, "", 0))


@cache
def _quantity(language: Language) -> re.Pattern[str]:
    month, year = f"(?:{'|'.join(language.months)})", r"(?:1\d{3}|20\d\d)"
    date = rf"(?:\d\d? {month}|{month} \d\d?\b,?|{month}) {year}|\d\d? {month}|{year}(?![.,]\d)"
    number = f"(?:{'|'.join(sorted(language.numbers, key=len, reverse=True))})"
    amount = rf"(?:\d++(?:[.,]\d++)*+|{number})(?: {number})?\b(?: ?%| (?:{'|'.join(language.units)})\b)?"
    return re.compile(rf"\b(?:(?P<date>{date})\b|(?P<amount>{amount}))", re.I)
