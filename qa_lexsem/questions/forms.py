"""The forms under which a sentence may have a word of the question."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from qa_lexsem.languages import Language
from qa_lexsem.model import Question
from qa_lexsem.questions.analysis import frames
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key, words

_SHORTEST_STEM = 4  # letters that must be left when an ending is taken off
_LONGEST_COMPOUND = 40
_EXPANSION_RARITY = 3  # a word that is this many times as frequent as an acronym does not stand for it


def of_word(word: str, others: Iterable[str], kb: KnowledgeBase) -> dict[str, int]:
    """A word, its inflections, and those of `others` that the corpus has, each with its count."""
    known, stop_words = kb.words.get(word), kb.language.stop_words
    family = kb.words.family(known.family or kb.language.stem(word))
    forms = family | {other: kb.words.get(other).frequency for other in others}
    kept = {
        form: count for form, count in forms.items() if count and form.isalnum() and form not in stop_words
    }
    return {word: known.frequency} | kept


def of_place(word: str, language: Language) -> list[str]:
    """*Californian* for *California* and the reverse, where the list of places has neither."""
    adjectives = [word + ending for ending in language.place_endings if word + ending not in language.places]
    return adjectives if word in language.places else adjectives + _stems(word, language.place_endings)


def of_role(question: Question, kb: KnowledgeBase) -> list[str]:
    """The synonyms of the role that is asked for, and for a function question the verbs that give it."""
    language, role = kb.language, question.focus or ""
    roles = [role, *language.synonyms_of(role)]
    forms = [words(synonym)[-1] for synonym in roles[1:] if " " not in synonym]
    if question.type == "function":
        verbs = [family for family, given in language.role_families.items() if given in roles]
        for family in verbs + _stems(key(role), language.agent_endings):
            forms += kb.words.family(family)
    return forms


def with_particle(verb: str, asked: Sequence[str], kb: KnowledgeBase) -> list[str]:
    """The forms of *uitschakelen*, for a question that has *schakelde ... uit*."""
    particles = [word for word in asked if word in kb.language.prepositions or word == asked[-1]]
    families = {kb.words.get(particle + verb).family for particle in particles}
    families |= {particle + (kb.words.get(verb).family or kb.language.stem(verb)) for particle in particles}
    return [form for family in sorted(filter(None, families)) for form in kb.words.family(family)]


def _stems(word: str, endings: Iterable[str]) -> list[str]:
    stems = (word.removesuffix(ending) for ending in endings if word.endswith(ending))
    return [stem for stem in stems if len(stem) >= _SHORTEST_STEM]


def parts(word: str, kb: KnowledgeBase) -> list[str]:
    """A compound that the corpus lacks may be there in two words: *Taipingopstand*."""
    lookup = kb.words
    if lookup.get(word).frequency or len(word) > _LONGEST_COMPOUND:
        return [word]
    link = frames.of(kb.language.code).endings["link"]
    for modifier, head in kb.language.compound_splits(word):
        for first in (modifier, modifier.removesuffix(link)) if lookup.get(head).noun else ():
            if lookup.get(first).frequency:
                return [first, head]
    return [word]


def aliases(names: Iterable[str], kb: KnowledgeBase) -> dict[str, list[str]]:
    """The other spellings of each name."""
    return {
        name: [alias for alias in (entity.name, *entity.aliases) if kb.language.name_key(alias) != name]
        for name, entity in kb.entities.get(names).items()
    }


def of_names(
    asked: Sequence[str], spellings: dict[str, list[str]], kb: KnowledgeBase
) -> dict[str, list[str]]:
    """For the words of a name: its acronym or the rarest word of its expansion, and its adjectives."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    places = _place_words(kb.language)
    for phrase in (*asked, *map(" ".join, pairwise(asked))):
        for word in phrase.split() if phrase in places else ():
            found[word] += places[phrase]
    for name, others in spellings.items():
        is_unseen = not all(kb.words.get(word).frequency for word in name.split())
        for alias in others:
            if is_unseen:  # only a correction can have given the entity this name
                for word in name.split():
                    found[word] += words(alias)
            elif " " in name and alias.isupper() and " " not in alias:
                for word in set(name.split()) - kb.language.stop_words:
                    found[word].append("".join(words(alias)))
            elif " " not in name and " " in alias and name not in words(alias):
                rarest = min(words(alias), key=lambda word: kb.words.get(word).frequency, default=name)
                if kb.words.get(rarest).frequency < _EXPANSION_RARITY * kb.words.get(name).frequency:
                    found[name].append(rarest)
    return found


@cache
def _place_words(language: Language) -> dict[str, list[str]]:
    """For a place and for each of its adjectives, the one-word spellings of them all."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for adjective, place in language.places.items():
        groups[key(place)].append(adjective)
    return {
        spelling: [word for word in (place, *adjectives) if " " not in word]
        for place, adjectives in groups.items()
        for spelling in (place, *adjectives)
    }
