"""The paper's second phase: the adjectives and prepositional phrases that set a thing apart in its class."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_lexsem.model import Entity
from qa_lexsem.pooling.definitions.classes import Class, agreement, is_own_article, log_odds
from qa_lexsem.pooling.definitions.modifiers import Modifier, Phrase
from qa_lexsem.pooling.definitions.wording import has_name, wording_of
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import YEAR, key

MODEL = Model(
    "definition_traits",
    {
        "{slot}": "it is a nationality, another word before the noun, or a complement",
        "{slot}: agreement": "the logarithm of the number of documents that give it with this class",
        "{slot}: wider agreement": "the same, with any class",
        "{slot}: behind": "how far that falls short of the best in its slot",
        "{slot}: opening": "it is in the first sentence of a document about the entity",
        "{slot}: borrowed": "it is only said with another noun",
        "{slot}: words": "the logarithm of its length",
        "{slot}: name": "it has a name in it",
        "{slot}: mentions": "the logarithm of the entity's mentions",
        "{slot}: of an office": "the class is a high office",
        "best claim": "the log-odds that the likeliest sentence bears it out",
        "lender": "the chance of the class that it is borrowed from",
        "borrowed, well known": "it is borrowed, by the logarithm of the entity's mentions",
        "former": "it says that the entity no longer is this",
        "no class": "it is said of the name itself, with no noun",
        "own article": "it is said in a document about the entity",
        "example": "it is only said of several things at once",
        "of": "a complement that opens with *of*",
        "location": "a complement that places the thing in something with a name",
        "completes": "the complement of a noun that needs one",
        "country": "a complement that is a country or a region",
        "year": "it has a year in it",
        "shortened": "the sentence has more in this slot",
        "after a rank": "the sentence gives it as the field of a superlative",
        "adjective": "the share of its last word's uses as an adjective",
        "participle": "the share of its last word's uses as a verb",
    },
)

_WELL_KNOWN = 100  # mentions


class Trait(NamedTuple):
    modifier: Modifier
    phrase: Phrase
    """The best one that has it."""
    documents: int
    features: Features


class Traits:
    """The modifiers in all that is said of an entity."""

    def __init__(
        self, entity: Entity, phrases: Sequence[Phrase], classes: Sequence[Class], kb: KnowledgeBase
    ) -> None:
        self._entity, self._kb = entity, kb
        self._chances = {class_.noun: class_.chance for class_ in classes}
        own_name = key(entity.name)
        self._is_country = entity.name in kb.language.place_names
        self._said = defaultdict[Modifier, list[Phrase]](list)
        agreeing = defaultdict[str, list[Claim]](list)
        for phrase in sorted(phrases, key=lambda phrase: -phrase.claim.chance):
            for modifier in phrase.modifiers:
                if modifier.meaning != own_name:  # Greece is no "Greek country"
                    self._said[modifier].append(phrase)
                    agreeing[modifier.meaning].append(phrase.claim)
        self._agreeing = agreeing
        self._agreement = {meaning: math.log1p(agreement(claims)) for meaning, claims in agreeing.items()}

    def of(self, class_: Class) -> list[Trait]:
        """The modifiers that could go with a class."""
        usable = list(self._usable(class_))
        most = defaultdict[str, float](float)
        for modifier, _ in usable:
            most[modifier.slot] = max(most[modifier.slot], self._agreement[modifier.meaning])
        return [self._trait(modifier, phrases, class_, most[modifier.slot]) for modifier, phrases in usable]

    def _usable(self, class_: Class) -> Iterator[tuple[Modifier, list[Phrase]]]:
        for modifier, phrases in self._said.items():
            own = [phrase for phrase in phrases if phrase.claim.noun == class_.noun]
            if fitting := own or [each for each in phrases if self._may_lend(modifier, each.claim, class_)]:
                yield modifier, fitting

    def _may_lend(self, modifier: Modifier, claim: Claim, class_: Class) -> bool:
        """A nationality or a location holds whatever the noun. *Capital of Peru* lends nothing."""
        language = self._kb.language
        if modifier.slot == "attribute":
            return claim.noun == class_.claims[0].head and not claim.plural
        if modifier.slot == "complement" and not self._is_location(modifier):
            return class_.noun in language.synonyms_of(claim.noun) and class_.noun in language.offices
        if modifier.slot == "complement" and class_.noun in language.relational:
            return False
        if claim.noun in class_.family:
            return True
        # Russia in Ukraine is no country in Ukraine, and a Spanish colony is no Spanish country.
        if self._is_country or self._is_stray(modifier, claim):
            return False
        if modifier.slot == "nationality" and self._entity.kind != "place":
            return claim.noun not in language.kin
        is_place = not claim.noun or language.kinds.get(claim.head or claim.noun) == "place"
        return is_place and not claim.past and self._entity.kind != "person"

    def _is_stray(self, modifier: Modifier, claim: Claim) -> bool:
        """Among hundreds of mentions, one document will tie a name to almost any place."""
        is_lone = all(each.doc == claim.doc for each in self._agreeing[modifier.meaning])
        return self._entity.mentions >= _WELL_KNOWN and is_lone and not is_own_article(claim)

    def _is_location(self, modifier: Modifier) -> bool:
        return modifier.text.partition(" ")[0] in self._kb.language.locatives and has_name(modifier.text)

    def _trait(self, modifier: Modifier, phrases: list[Phrase], class_: Class, most: float) -> Trait:
        slot, text, meaning = modifier
        best = max(phrases, key=lambda each: (_opens(each.claim), each.claim.chance))
        with_class = [claim for claim in self._agreeing[meaning] if claim.noun in class_.family]
        features: Features = {
            slot: 1.0,
            f"{slot}: agreement": math.log1p(agreement(with_class)),
            f"{slot}: wider agreement": self._agreement[meaning],
            f"{slot}: behind": most - self._agreement[meaning],
            f"{slot}: opening": _opens(best.claim),
            f"{slot}: borrowed": best.claim.noun != class_.noun,
            f"{slot}: words": math.log1p(text.count(" ")),
            f"{slot}: name": has_name(text),
            f"{slot}: mentions": class_.features["mentions"],
            f"{slot}: of an office": class_.features["office"],
            "best claim": log_odds(phrases[0].claim.chance),
            "lender": 0.0 if best.claim.noun == class_.noun else max(map(self._lender, phrases)),
            "borrowed, well known": class_.features["mentions"] if best.claim.noun != class_.noun else 0.0,
            "former": text in wording_of(self._kb).former,
            "no class": not best.claim.noun,
            "own article": any(is_own_article(phrase.claim) for phrase in phrases),
            "example": all(phrase.claim.plural for phrase in phrases),
        }
        if slot == "complement":
            features |= self._complement_features(modifier, best, class_)
        elif slot == "attribute":
            word = self._kb.words.get(meaning.rpartition(" ")[2])
            features |= {"adjective": word.adjective, "participle": word.verb}
            features["shortened"] = text != best.claim.before
        documents = len({claim.doc for claim in self._agreeing[meaning]})
        return Trait(modifier, best, documents, features)

    def _lender(self, phrase: Phrase) -> float:
        return self._chances.get(phrase.claim.noun, 0.0)

    def _complement_features(self, modifier: Modifier, phrase: Phrase, class_: Class) -> Features:
        language = self._kb.language
        return {
            "of": modifier.text.partition(" ")[0] == language.of,
            "location": self._is_location(modifier),
            "completes": class_.features["needs complement"],
            "country": modifier.text.endswith(tuple(language.place_names)),
            "year": YEAR.search(modifier.text) is not None,
            "shortened": modifier.text != phrase.after,
            "after a rank": bool(phrase.rank),
        }


def _opens(claim: Claim) -> bool:
    return not claim.position and is_own_article(claim)
