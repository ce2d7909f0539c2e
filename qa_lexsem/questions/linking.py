"""From a name as someone typed it to entities: exactly, by alias, and last by spelling."""

from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.model import Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.entities import Bearer
from qa_lexsem.text import NUMERAL, key, words

_SHORTEST_FUZZY = 6  # letters; Irak and Iran differ by one


class Match(NamedTuple):
    entity: Entity
    how: str
    """`exact`, `short`, `acronym`, `longer` or `fuzzy`."""


def spellings(text: str, kb: KnowledgeBase) -> Iterator[str]:
    """The keys that a text may be stored under, the whole text first."""
    language = kb.language
    spelling = language.name_key(text)
    yield spelling
    parts = spelling.split()
    if len(parts) > 1 and (parts[0] in language.articles or parts[-1] in language.suffixes):
        yield " ".join(parts[parts[0] in language.articles : len(parts) - (parts[-1] in language.suffixes)])
    if len(parts) > 1 and parts[-1] == "s":
        yield " ".join(parts[:-1])
    for i in range(min(len(parts) - 2, 3), -1, -1):
        if (parts[i] in language.roles or parts[i] in language.honorifics) and parts[
            i + 1
        ] not in language.prepositions - language.particles:
            yield " ".join(parts[i + 1 :])
    for article in language.articles & language.particles:
        yield f"{article} {spelling}"


def find(text: str | Entity, kb: KnowledgeBase) -> list[Match]:
    """The entities that a name may stand for, its usual meaning first."""
    if isinstance(text, Entity):
        return [Match(text, "exact")]
    spelling = kb.language.name_key(text)
    return [
        match for match in _matches(text, kb) if not kb.entities.are_kept_apart(spelling, match.entity.key)
    ]


def _matches(text: str, kb: KnowledgeBase) -> list[Match]:
    keys = list(spellings(text, kb))
    stored = kb.entities.bearers(keys)
    readings = [_names_first(stored[key]) for key in keys if key in stored]
    if described := next((found for found in readings if any(m.entity.classes for m in found)), None):
        return described
    longer = kb.entities.get(kb.entities.spellings_after(keys[0]))
    found = readings[0] if readings else []
    found += [
        Match(entity, "longer")
        for spelling, entity in longer.items()
        if _is_same(entity, spelling.removeprefix(keys[0]).split(), kb)
    ]
    if found or is_mentioned(text, kb):
        return found
    if keys[0].endswith("s") and (owners := kb.entities.named(keys[0][:-1])):  # Unilevers
        return [Match(owner, "exact") for owner in owners]
    return [Match(entity, "fuzzy") for entity in _misspelt(keys[0], kb)]


def _names_first(bearers: list[Bearer]) -> list[Match]:
    """A plain term comes after the names."""
    ranked = sorted(bearers, key=lambda each: each.entity.kind == "term")
    return [Match(each.entity, each.how) for each in ranked]


def _is_same(entity: Entity, rest: list[str], kb: KnowledgeBase) -> bool:
    """*Telia Company AB* is Telia, and *Wibald of Stavelot* is Wibald; *Telia Arena* is another thing."""
    language = kb.language
    if entity.kind == "person":
        return rest[0] in language.particles or rest[0] == language.of
    return all(
        word in language.suffixes
        or language.kinds.get(word) == "organisation"
        or word == language.conjunction
        or (len(word) < 3 and word.isalpha())
        for word in rest
    ) and not NUMERAL.search(" ".join(rest))


def _misspelt(spelling: str, kb: KnowledgeBase) -> list[Entity]:
    """The one name that is a single edit away, if it has the same numerals."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(spelling) < _SHORTEST_FUZZY:
        return []
    choices = kb.entities.spellings_of_length(len(spelling) - 1, len(spelling) + 1)
    near = process.extract(spelling, choices, scorer=OSA.distance, score_cutoff=1, limit=None)
    numerals = NUMERAL.findall(spelling)
    keys = {found for found, _, _ in near if NUMERAL.findall(found) == numerals}
    return kb.entities.named(keys.pop()) if len(keys) == 1 else []


def is_mentioned(text: str, kb: KnowledgeBase) -> bool:
    """Whether some sentence has all the words of a name."""
    parts = [word for word in words(text) if word not in kb.language.stop_words] or words(text)
    if not parts or not all(kb.words.get(word).frequency for word in parts):
        return False
    return len(parts) == 1 or bool(kb.passages.containing_all(parts, 1))


def is_unknown(text: str, kb: KnowledgeBase) -> bool:
    """Whether the corpus has nothing on a name, in any spelling."""
    return key(text) not in kb.language.places and not is_mentioned(text, kb) and not find(text, kb)
