"""What a paragraph owes to those around it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from qa_lexsem.corpus.normal import HEADING_SEPARATOR
from qa_lexsem.corpus.text.entries import is_name, without_bullet
from qa_lexsem.corpus.text.paragraphs import Paragraph, ends_sentence
from qa_lexsem.languages import Language

_LONGEST_ROLE, _LONGEST_CAPTION = 6, 15  # words
_HEADING_CHARACTERS = 200


def with_cards(paragraphs: Iterable[Paragraph], language: Language) -> Iterator[Paragraph]:
    """A name with a role after a comma, on the line below it, or on the line above it, is an entry."""

    def has_role(text: str) -> bool:
        return any(language.is_role(word.strip(",").lower()) for word in text.split())

    def is_card(name: str, role: str) -> bool:
        is_fragment = len(role.split()) <= _LONGEST_ROLE and not ends_sentence(role) and role[-1] != ":"
        return is_fragment and " " in name and is_name(name) and has_role(role) and not has_role(name)

    def with_comma(paragraph: Paragraph) -> Paragraph:
        name, _, role = (text := without_bullet(paragraph.text)).partition(", ")
        is_entry = paragraph.layout == "prose" and role and is_card(name, role)
        return Paragraph(text, "entry", len(name)) if is_entry else paragraph

    above = None
    for below in map(with_comma, paragraphs):
        may_pair = above and above.layout in ("heading", "prose") and below.layout == "prose"
        if above and may_pair and (is_card(above.text, below.text) or is_card(below.text, above.text)):
            yield Paragraph(f"{above.text} – {below.text}", "entry", len(above.text) + 1)
            above = None
        else:
            if above:
                yield above
            above = below
    if above:
        yield above


def with_headings(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Give each paragraph its headings. For entries, the line that announces them is one more."""
    headings: list[Paragraph] = []
    caption = ""
    for paragraph in paragraphs:
        if paragraph.layout == "heading":
            headings = [*(each for each in headings if each.level < paragraph.level), paragraph]
            caption = ""
        elif paragraph.layout == "prose":
            announces = len(paragraph.text.split()) <= _LONGEST_CAPTION and not ends_sentence(paragraph.text)
            caption = paragraph.text if announces else ""
        own = [caption, paragraph.heading] if paragraph.layout == "entry" else []
        trail = [
            text[:_HEADING_CHARACTERS].strip() for text in (*(each.text for each in headings), *own) if text
        ]
        yield paragraph._replace(heading=HEADING_SEPARATOR.join(trail))


def without_speakers(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """A glossary has each term once. In an interview, the same name opens sentence after sentence."""
    terms = [each.text[: each.separator] if ends_sentence(each.text) else "" for each in paragraphs]
    counts = Counter(terms)
    return [
        each._replace(layout="prose", separator=0) if term and counts[term] > 1 else each
        for each, term in zip(paragraphs, terms, strict=True)
    ]
