"""The class that a question asks for, and how near to it every other class is."""

import math

from qa_lexsem.model import Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import fold

_NEIGHBOURS = 20
_HALF_DISTANCE = 3  # the steps down the wordnet at which a hyponym counts for half
_RARE = 5  # occurrences; the build splits only the compounds that it has seen more often
# What a compound's head, and each of the nearest neighbours, say about the kinds of a noun's members.
_HEAD_SHARE, _NEIGHBOUR_SHARE, _NEAREST = 0.5, 0.1, 3
_LISTED = 2.0  # what a noun's kind in the language's word lists counts for: as much as four members
_ALIEN = 0.1  # the share of a kind among the members below which it cannot be one of them
_KINDS = 4  # person, organisation, place and thing
_LARGE = 20  # members; smaller classes may lack common ones by chance
_ATTESTED = 0.8  # the chance from which a name is known to be in a class
_ACCIDENTAL = 0.05  # a smaller overlap is put down to namesakes and parse errors


class AskedClass:
    def __init__(self, focus: str, kb: KnowledgeBase) -> None:
        language = kb.language
        self._kb = kb
        self.noun = language.split_status(focus)[1]
        self.head = _head(self.noun, kb) or self.noun
        self.below = kb.wordnet.below(self.noun) or kb.wordnet.below(self.head)
        neighbours = kb.thesaurus.neighbours(self.noun, _NEIGHBOURS) or kb.thesaurus.neighbours(
            self.head, _NEIGHBOURS
        )
        self.relations = {
            "label": dict.fromkeys([self.noun, *language.synonyms_of(self.noun)], 1.0),
            "hyponym": {noun: 1 / (1 + steps / _HALF_DISTANCE) for noun, steps in self.below.items()},
            "broader": {self.head: 1.0},
            "overlap": kb.classes.overlapping(self.noun) or kb.classes.overlapping(self.head),
            "neighbour": {neighbour.word: 1 / math.sqrt(neighbour.rank) for neighbour in neighbours},
        }
        """For each way in which classes may be near it, the surest first: how near they are, from 0 to 1."""
        self.near = set[str]().union(*self.relations.values())
        witnesses = {each.word: _NEIGHBOUR_SHARE for each in neighbours[:_NEAREST]}
        self._kinds = _kinds(witnesses | {self.head: _HEAD_SHARE} | {self.noun: 1.0}, kb)
        if (
            listed := "person"
            if self.head in language.roles and self.head not in language.impersonal
            else language.kinds.get(self.head)
        ):
            self._kinds[listed] = self._kinds.get(listed, 0.0) + _LISTED
        self._size = kb.entities.size_of(self.head)
        self.attestation = sum(self._kinds.values())
        """The square root of the number of its members, and a little for those of like classes."""

    def reading(self, noun: str) -> str:
        """A compound of the noun counts as the noun, also where the corpus was too small to split it."""
        splits = self._kb.language.compound_splits(noun) if noun.endswith(self.noun) else ()
        return self.noun if any(head == self.noun for _, head in splits) else noun

    def nearness(self, noun: str) -> float:
        return max([nouns.get(noun, 0.0) for nouns in self.relations.values()]) if noun in self.near else 0.0

    def share_of(self, kind: str) -> float:
        """Of its members, smoothed towards an even share."""
        return (self._kinds.get(kind, 0.0) + 1 / _KINDS) / (self.attestation + 1)

    def lift_of(self, kind: str) -> float:
        return math.log(self.share_of(kind) * _KINDS)

    def is_alien(self, entity: Entity) -> bool:
        """Whether an entity is known to be of another kind altogether: a designer is no carmaker."""
        if not entity.kind or max(entity.classes.values(), default=0.0) < _ATTESTED or self._admits(entity):
            return False
        if "person" not in (entity.kind, max(self._kinds, key=self._kinds.__getitem__, default=None)):
            return False  # parsers take places, organisations and things for each other
        return self.share_of(entity.kind) < _ALIEN

    def _admits(self, entity: Entity) -> bool:
        same = self.relations["label"]
        return any(
            own in same or own in self.below or own == self.head for own in map(self.reading, entity.classes)
        )

    def excludes(self, entity: Entity) -> str | None:
        """The class of an entity that rules this one out: both are large, and they share next to no one."""
        noun, chance = next(iter(entity.classes.items()), ("", 0.0))
        if (
            chance < _ATTESTED
            or self._size < _LARGE
            or self.relations["overlap"].get(noun, 0.0) > _ACCIDENTAL
        ):
            return None
        # One person may be an author, a senator and a boxer, however few are.
        if entity.kind == "person" and self.lift_of("person") > 0:
            return None
        if self._admits(entity) or self._kb.entities.size_of(noun) < _LARGE:
            return None
        return None if self.head in self._kb.wordnet.below(noun) else noun  # a company may yet be an airline


def _head(noun: str, kb: KnowledgeBase) -> str | None:
    """*club* in *voetbalclub*, also where the corpus lacks the compound."""
    if "-" in noun:
        return noun.rpartition("-")[2]
    known = kb.words.get(fold(noun))
    if head := known.head or kb.language.compound_role(noun):
        return head
    splits = kb.language.compound_splits(noun) if known.frequency <= _RARE else ()
    return next((head for _, head in splits if kb.entities.kinds_of(head)), None)


def _kinds(witnesses: dict[str, float], kb: KnowledgeBase) -> dict[str, float]:
    kinds: dict[str, float] = {}
    for noun, share in witnesses.items():
        counts = kb.entities.kinds_of(noun)
        for kind, count in counts.items():
            kinds[kind] = kinds.get(kind, 0.0) + share * count / math.sqrt(sum(counts.values()))
    return kinds
