"""The words that a definition leaves out, and the inflection of those that it keeps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qa_lexsem.languages import schema
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import fold

Rules = tuple[tuple[str, ...], ...]

_MOSTLY = 0.5
_QUOTES = re.compile('["“”„«»]')


@dataclass(frozen=True, eq=False)
class Wording:
    """A language's definitions.toml, which says what each list is for."""

    speaker_bound: frozenset[str]
    fellows: frozenset[str]
    heads_of_state: frozenset[str]
    opinions: frozenset[str]
    passing: frozenset[str]
    former: tuple[str, ...]
    degrees: frozenset[str]
    superlatives: frozenset[str]
    genitives: tuple[str, ...]
    ages: frozenset[str]
    ranking: str
    pointing: frozenset[str]
    circumstances: frozenset[str]
    inside: str
    spans: frozenset[str]
    to_inflected: Rules
    to_uninflected: Rules
    members: dict[str, str]


def wording_of(kb: KnowledgeBase) -> Wording:
    return schema.load(kb.language.code, "definitions", Wording)


def has_name(text: str) -> bool:
    return text != text.lower()


def is_whole(text: str) -> bool:
    """Whether every bracket and quotation mark is closed."""
    return text.count("(") == text.count(")") and len(_QUOTES.findall(text)) % 2 == 0


def rewritten(word: str, rules: Rules) -> Iterator[str]:
    """What each rule that applies makes of a word."""
    for pattern, replacement in rules:
        form, applied = re.subn(pattern, replacement, word, count=1)
        if applied:
            yield form


def agreeing(adjectives: str, noun: str, kb: KnowledgeBase) -> str:
    """Adjectives as before a singular noun without article: *Belgisch bedrijf*, *Belgische bank*."""
    wording = wording_of(kb)
    if not (adjectives and wording.to_inflected):
        return adjectives
    if is_neuter(noun, kb):
        return " ".join(_in_form(word, wording.to_uninflected, kb) for word in adjectives.split())
    *others, last = adjectives.split()
    # An uninflected word further from the noun may be an adverb.
    is_inflected = any(rewritten(last, wording.to_uninflected))
    return " ".join([*others, last if is_inflected else _in_form(last, wording.to_inflected, kb)])


def is_neuter(noun: str, kb: KnowledgeBase) -> bool:
    """A compound that was never seen with an article has the gender of its head."""
    word = kb.words.get(fold(noun.rpartition("-")[2]))
    return (word.neuter or (kb.words.get(fold(word.head)).neuter if word.head else 0.0)) > _MOSTLY


def _in_form(word: str, rules: Rules, kb: KnowledgeBase) -> str:
    """The first rewriting that is known as an adjective. Any other word stays as it is."""
    for form in rewritten(word, rules):
        last = fold(form.rpartition("-")[2])
        if last in kb.language.places or kb.words.get(last).adjective:
            return form
    return word
