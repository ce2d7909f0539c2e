"""The names in a host's candidate, which may be any span of text, and the entities that they stand for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from qa_lexsem.languages import Language
from qa_lexsem.model import Candidate, Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key

_TOKEN = re.compile(r"\w[\w.'’/–-]*|[^\w\s]")
_POSSESSIVE = re.compile(r"['’]s?$")
_LONGEST = 300  # characters that are read of a span
_SHORTEST_WORD = 4  # anything shorter before a full stop is an initial or an abbreviation


class Name(NamedTuple):
    text: str
    key: str
    follows: str
    """What parts it from the name before it: `list` for a comma or a conjunction, `words`, or nothing."""


class Span(NamedTuple):
    key: str
    names: tuple[Name, ...]
    before: tuple[str, ...]
    """The tokens before its first name; all of them if it has none."""
    after: tuple[str, ...]
    """The tokens after its last name."""
    entity: Entity | None = None
    """What the whole span is a name of, or else its first name."""
    is_entity: bool = False
    """Whether the whole span is."""


def spans_of(candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Span]:
    return kb.cached(_resolve, tuple([candidate.text for candidate in candidates]))


def _resolve(texts: tuple[str, ...], kb: KnowledgeBase) -> list[Span]:
    spans = [_cut(text, kb.language) for text in texts]
    known = kb.entities.get(
        {span.key for span in spans} | {span.names[0].key for span in spans if span.names}
    )
    resolved = []
    for span in spans:
        whole, first = known.get(span.key), known.get(span.names[0].key) if span.names else None
        # A parser may take *Dr Jones* for a name of its own, of which the corpus then says nothing.
        is_bare = whole is None or (not whole.classes and len(span.names) == 1 and not span.after)
        resolved.append(Span(*span[:4], (first if is_bare else None) or whole, whole is not None))
    return resolved


@lru_cache(1024)
def _cut(text: str, language: Language) -> Span:
    """A name is a run of capitalised words, which particles and *of* may join."""
    names: list[Name] = []
    before: list[str] = []
    run: list[re.Match[str]] = []
    gap: list[str] = []

    def close_run() -> None:
        name = _POSSESSIVE.sub("", text[run[0].start() : run[-1].end()])
        if name.endswith(".") and _ends_sentence(run[-1][0]):
            name = name[:-1]
        names.append(Name(name, language.name_key(name), follows))
        run.clear()

    follows = ""
    for match in _TOKEN.finditer(text, 0, _LONGEST):
        token, word = match[0], match[0].lower().rstrip(".")
        is_capital = token[0].isupper() or (token[0].isdigit() and bool(run) and not gap)
        is_opener = word in language.honorifics or (
            word in language.stop_words and word not in language.particles
        )
        if not is_capital or (is_opener and (gap or not run) and not token.isupper()):
            gap.append(word or token)
            continue
        if run and not _continues(run[-1][0], gap, word, language):
            close_run()
        if not run:
            follows = _link(gap, language) if names else ""
            before = before if names else gap
        run.append(match)
        gap = []
    if not run:
        return Span(language.name_key(text), (), tuple(gap), ())
    close_run()
    return Span(language.name_key(text), tuple(names), tuple(before), tuple(gap))


def _continues(last: str, gap: list[str], word: str, language: Language) -> bool:
    if not gap:
        return not _ends_sentence(last) and not _POSSESSIVE.search(last)
    if gap == [","]:
        return word in language.suffixes
    if gap == ["&"] or gap == ['"'] or all(each in language.particles for each in gap):
        return True
    is_head = key(last) in language.name_heads or key(last) in language.roles
    return is_head and gap[0] != language.conjunction and all(each in language.connectors for each in gap)


def _ends_sentence(token: str) -> bool:
    return token.endswith(".") and len(token) > _SHORTEST_WORD and token.count(".") == 1


def _link(gap: list[str], language: Language) -> str:
    joiners = {",", ";", language.conjunction}
    return "list" if gap and gap[0] in joiners and (joiners | language.articles).issuperset(gap) else "words"
