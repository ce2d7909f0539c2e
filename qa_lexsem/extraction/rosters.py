"""The organisation of a role in a table or roster."""

from itertools import groupby

from qa_lexsem.extraction.reference import References
from qa_lexsem.syntax.spans import Name


def organisation(role: int, holder: Name, references: References) -> str | None:
    """That of the heading above the entry, or else of the document's title."""
    sentence, document = references.tokens.sentence[role], references.document_of(role)
    if references.layout[sentence] != "entry":
        return None
    if text := _in_heading(references.heading[sentence] or "", document, references):
        return text
    topic = references.topics.get(document)
    return topic.full if topic and topic.full != holder.full else None


def _in_heading(heading: str, document: int, references: References) -> str:
    """*The board of Kelmora*, *Kelmora staff*; but *Our Team* names nothing."""
    language = references.language
    common = language.stop_words | language.roles | language.kinds.keys() | language.rosters
    words = groupby(
        heading.rstrip(":").split(), lambda word: word[0].isupper() and word.lower() not in common
    )
    runs = [" ".join(run) for is_name, run in words if is_name]
    mentions = references.mentions.get(document, [])
    named = (name.full for name in mentions if name.text in runs and name.tag in ("ORG", "LOC"))
    follows_of = (run for run in runs if f" {language.of} {run}" in heading)
    return next(follows_of, "") or next(named, "")
