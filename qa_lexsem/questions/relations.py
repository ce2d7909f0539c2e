"""The words in which a sentence may state the relation that a question asks about."""

from dataclasses import dataclass
from functools import cache, cached_property

from qa_lexsem.languages import Language, schema
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import fold


@dataclass(frozen=True)
class Relations:
    """The file says what each key is for."""

    light: frozenset[str]
    synonyms: str
    marks: dict[str, frozenset[str]]

    @cached_property
    def groups(self) -> list[list[str]]:
        return [fold(line).split() for line in self.synonyms.strip().splitlines()]


def of(code: str) -> Relations:
    return schema.load(code, "relations", Relations)


def is_light(verb: str, kb: KnowledgeBase) -> bool:
    return _family(verb, kb) in _families(of(kb.language.code).light, kb.language)


def non_factive_lemma(verb: str, kb: KnowledgeBase) -> str:
    """*fail* for *failed*. Any verb that is not of that kind stays as it is."""
    return _families(kb.language.non_factive, kb.language).get(_family(verb, kb), verb)


def marks(verb: str, kb: KnowledgeBase) -> list[str]:
    """The words and punctuation that can stand for a verb."""
    marking = of(kb.language.code).marks.items()
    return [mark for mark, verbs in marking if _family(verb, kb) in _families(verbs, kb.language)]


def is_listed(word: str, kb: KnowledgeBase) -> bool:
    return _family(word, kb) in kb.cached(_groups_by_family)


def synonyms(word: str, kb: KnowledgeBase) -> dict[str, int]:
    """The forms of a word's synonyms that the corpus has, with their counts."""
    forms: dict[str, int] = {}
    for number in kb.cached(_groups_by_family).get(_family(word, kb), ()):
        forms |= kb.cached(_forms_of_group, number)
    return forms


def _family(word: str, kb: KnowledgeBase) -> str:
    return kb.words.get(word).family or kb.language.stem(word)


@cache
def _families(verbs: frozenset[str], language: Language) -> dict[str, str]:
    return {language.stem(fold(verb)): verb for verb in sorted(verbs)}


def _groups_by_family(kb: KnowledgeBase) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, group in enumerate(of(kb.language.code).groups):
        for family in set(map(kb.language.stem, group)):
            found.setdefault(family, []).append(number)
    return found


def _forms_of_group(number: int, kb: KnowledgeBase) -> dict[str, int]:
    group = of(kb.language.code).groups[number]
    forms = {word: kb.words.get(word).frequency for word in group}
    for word in group:
        forms |= kb.words.family(kb.language.stem(word))
    return {form: count for form, count in forms.items() if count and form.isalnum()}
