"""The names in a host's candidate, which may be any span of text, and the entities that they stand for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from qa_lexsem.languages import Language
from qa_lexsem.model import Candidate, Entity
from qa_lexsem.questions.analysis.syntax import MOSTLY_CAPITAL
from qa_lexsem.scoring.scales import beliefs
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
    names: tuple[Name, ...] = ()
    before: tuple[str, ...] = ()
    """The tokens before its first name; all of them if it has none."""
    after: tuple[str, ...] = ()
    """The tokens after its last name."""
    entity: Entity | None = None
    """What the whole span is a name of, or else its first name."""
    is_entity: bool = False
    """Whether the whole span is."""

    @property
    def meaning(self) -> str:
        """The same for *Tiberi* and *Jean Tiberi*, and for *the Rhine* and *Rhine,*."""
        return self.entity.key if self.entity and self.is_entity else self.key


def spans_of(candidates: Sequence[Candidate], kb: KnowledgeBase, *, every: bool = False) -> list[Span]:
    """Unless `every` is set, the span of an implausible candidate has only its key."""
    plausible = [True] * len(candidates) if every else beliefs(candidates, kb.weights).plausible
    return kb.cached(_resolve, tuple([candidate.text for candidate in candidates]), tuple(plausible))


def _resolve(texts: tuple[str, ...], wanted: tuple[bool, ...], kb: KnowledgeBase) -> list[Span]:
    language = kb.language
    spans = {text: _cut(text, language) for text in compress(texts, wanted)}
    spellings = {span.key for span in spans.values()}
    known = kb.entities.get(spellings.union(span.names[0].key for span in spans.values() if span.names))
    spans = {text: _with_entity(text, span, known, kb) for text, span in spans.items()}
    return [spans.get(text) or Span(language.name_key(text)) for text in texts]


def _with_entity(text: str, span: Span, known: dict[str, Entity], kb: KnowledgeBase) -> Span:
    whole = known.get(span.key)
    if whole and not span.names and kb.words.get(span.key.rpartition(" ")[2]).capital > MOSTLY_CAPITAL:
        return Span(span.key, (Name(text, span.key, ""),), (), (), whole, True)  # some readers drop the case
    first = known.get(span.names[0].key) if span.names else None
    # A parser may take *Dr Jones* for a name of its own, of which the corpus then says nothing.
    is_bare = whole is None or (not whole.classes and len(span.names) == 1 and not span.after)
    entity = first if is_bare and first else whole
    return Span(span.key, span.names, span.before, span.after, entity, whole is not None)


@lru_cache(1024)
def _cut(text: str, language: Language) -> Span:
    """A name is a run of capitalised words, which particles and *of* may join."""
    runs: list[list[re.Match[str]]] = []
    gaps: list[list[str]] = [[]]  # the tokens before each run, and after the last
    for match in _TOKEN.finditer(text, 0, _LONGEST):
        word, gap = match[0].lower().rstrip(".") or ".", gaps[-1]
        if not _is_of_name(
            match[0], word, bool(runs) and not gap and not _ends_sentence(runs[-1][-1][0]), language
        ):
            gap.append(word)
        elif runs and _continues(runs[-1][-1][0], gap, word, language):
            runs[-1].append(match)
            gap.clear()
        else:
            runs.append([match])
            gaps.append([])
    names: list[Name] = []
    for run, gap in zip(runs, gaps, strict=False):
        name = _POSSESSIVE.sub("", text[run[0].start() : run[-1].end()])
        name = name[:-1] if _ends_sentence(run[-1][0]) else name
        names.append(Name(name, language.name_key(name), _link(gap, language) if names else ""))
    return Span(language.name_key(text), tuple(names), tuple(gaps[0]), tuple(gaps[-1]) if names else ())


def _is_of_name(token: str, word: str, follows_name: bool, language: Language) -> bool:
    if follows_name:
        return token[0].isupper() or token[0].isdigit()
    is_function_word = word in language.stop_words and word not in language.particles
    return token.isupper() or (
        token[0].isupper() and not is_function_word and word not in language.honorifics
    )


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
