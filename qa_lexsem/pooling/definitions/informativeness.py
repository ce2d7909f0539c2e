"""How much a noun tells as the class in a definition, judged by how the whole corpus uses it."""

import math

from qa_lexsem.pooling.definitions.wording import wording_of
from qa_lexsem.scoring.features import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import fold

FEATURES = {
    "members": "the logarithm of the number of entities that have the class",
    "class-like": "how often the noun labels a name, against how often it occurs at all",
    "defining": "how often it opens an article, against how often it labels a name",
    "needs complement": "the share of its claims that have a prepositional phrase",
    "no noun": "the share of the word's uses as a verb or an adjective",
    "rare": "the corpus hardly has the word",
    "compound": "it has a modifier in it",
    "role": "it is a role",
    "office": "it is a high office",
    "basic": "it is a basic class of places or organisations",
    "kin": "it is a relative",
    "relational": "it says little without a complement",
    "vague": "it is true of too many things",
    "speaker-bound": "it depends on who speaks",
}
_MOSTLY, _NEARLY_ALWAYS = 0.6, 0.95
_RARE = 5  # occurrences
# Counts that are added, so that a noun that was seen once does not seem typical of anything.
_SOME, _MANY = 0.5, 5.0


def features(noun: str, head: str | None, kb: KnowledgeBase) -> Features:
    language, word = kb.language, kb.words.get(fold(noun.rpartition(" ")[2]))
    use = kb.definitions.use_of(noun)
    wider = kb.definitions.use_of(head) if head else use
    forms = {noun, head}
    return {
        "members": math.log1p(use.members),
        "class-like": math.log((use.members + _SOME) / (word.frequency + _MANY)),
        "defining": math.log((use.openings + _share(wider.openings, wider.members)) / (use.members + 1)),
        "needs complement": _share(use.completed, use.members),
        "no noun": word.verb + word.adjective,
        "rare": _RARE / (_RARE + word.frequency),
        "compound": head is not None,
        "role": language.is_role(noun) and noun not in language.kin,
        "office": not forms.isdisjoint(language.offices),
        "basic": not forms.isdisjoint(language.kinds),
        "kin": noun in language.kin,
        "relational": not forms.isdisjoint(language.relational),
        "vague": noun in language.vague,
        "speaker-bound": is_speaker_bound(noun, kb),
    }


def is_noun(claim: Claim, kb: KnowledgeBase) -> bool:
    """A parser takes many an adjective for a noun, and the last word of a name need not be its class."""
    noun, language = claim.noun, kb.language
    if language.is_role(noun) or noun in language.kinds:
        return True
    word = kb.words.get(fold(noun.rpartition("-")[2]))
    if claim.pattern == "own":
        return word.noun is not None and word.capital < _NEARLY_ALWAYS
    if word.adjective > _MOSTLY and word.frequency > _RARE:
        return False
    return claim.sure or word.adjective + word.verb <= _MOSTLY or word.frequency <= 1


def is_speaker_bound(noun: str, kb: KnowledgeBase) -> bool:
    return noun.rpartition("-")[2] in wording_of(kb).speaker_bound


def misfit(noun: str, head: str | None, kind: str | None, kb: KnowledgeBase) -> float:
    """From 0 where all the members of a class are of this kind, to 1 where many are and none of them is."""
    kinds = kb.entities.kinds_of(head or noun) or kb.entities.kinds_of(noun)
    members = sum(kinds.values())
    return (members - kinds.get(kind, 0)) / (members + 1) if kind else 0.0


def personal(noun: str, head: str | None, kb: KnowledgeBase) -> float:
    """The chance that a member of a class is a person."""
    kinds = kb.entities.kinds_of(head or noun) or kb.entities.kinds_of(noun)
    return (kinds.get("person", 0) + _SOME) / (sum(kinds.values()) + 2 * _SOME)


def _share(part: int, whole: int) -> float:
    return (part + _SOME) / (whole + _MANY)
