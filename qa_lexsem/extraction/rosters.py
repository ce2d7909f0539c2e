"""The organisation of a role in a table or roster."""

import re
from collections.abc import Iterator
from itertools import groupby

from qa_lexsem.corpus.normal import HEADING_SEPARATOR
from qa_lexsem.corpus.text import conventions
from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import Language
from qa_lexsem.syntax.spans import Name
from qa_lexsem.text import YEAR

_WORD_OR_MARK = re.compile(r"[\w&][\w.&'’-]*|\S")


def organisation(role: int, holder: Name, references: References) -> str | None:
    """That of the nearest heading above the entry that names one, or else of the document's title."""
    t, language = references.tokens, references.language
    sentence, document = t.sentence[role], references.document_of(role)
    if references.layout[sentence] != "entry":
        return None
    headings = (references.heading[sentence] or "").split(HEADING_SEPARATOR)[::-1]
    is_dated = YEAR.search(t.text(t.start[sentence], t.start[sentence + 1] - 1))
    if not is_dated and any(language.statuses.get(word) == "former" for word in headings[0].lower().split()):
        return None  # without years, a former holder would pass for the present one
    if topic := references.topics.get(document):
        headings.append(topic.full)
    mentioned = {name.text for name in references.mentions.get(document, [])}
    names = (name for heading in headings for name in _names_in(heading, mentioned, language))
    return next((name for name in names if name != holder.full), None)


def _names_in(heading: str, mentioned: set[str], language: Language) -> Iterator[str]:
    """*The board of Kelmora*, *Kelmora staff*, *Kelmora Handbook*; but *Our Team* names nothing."""
    genres = conventions.of(language.code).genres
    common = language.stop_words | language.rosters | genres

    def is_part(word: str) -> bool:
        lower = word.lower()
        singulars = (lower.removesuffix(ending) for ending in ("", *language.plural_endings))
        is_common = lower in common or lower in language.statuses or not language.roles.isdisjoint(singulars)
        return word == "&" or (word[0].isupper() and not is_common)

    runs = [(is_name, list(run)) for is_name, run in groupby(_WORD_OR_MARK.findall(heading), is_part)]
    for at, (is_name, words) in enumerate(runs):
        if is_name and not all(word.lower() in language.kinds for word in words):
            name = " ".join(words)
            before = (
                [word.lower() for word in runs[at - 1][1] if word.lower() not in language.articles]
                if at
                else []
            )
            after = runs[at + 1][1][0].lower() if at + 1 < len(runs) else ""
            if name in mentioned or before[-1:] == [language.of] or after in genres:
                yield name
