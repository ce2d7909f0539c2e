"""What tells two names apart, or shows that they are one: entities.toml."""

from dataclasses import dataclass

from qa_lexsem.languages import schema


@dataclass(frozen=True, eq=False)
class EntityWords:
    company_words: frozenset[str]  # beside the legal forms, these may be left off an organisation's name
    affixes: frozenset[str]  # likewise, at either end
    divisions: frozenset[str]  # with a country's adjective, these are a part of it and no country
    continents: frozenset[str]
    same: dict[str, tuple[str, ...]]  # a name, and abbreviations that texts seldom explain
    categories: dict[str, frozenset[str]]  # nothing is in two of these, nor also a person or an organisation
    diminutives: dict[str, frozenset[str]]  # of given names


def entity_words(code: str) -> EntityWords:
    return schema.load(code, "entities", EntityWords)
