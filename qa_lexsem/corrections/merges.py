"""Doubtful merges: aliases that are described otherwise than their entity, and entities that look like one.

A pair is ranked by the mentions of its lesser side, times how far their descriptions speak against the
present state.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from qa_lexsem.corrections.doubts import EVIDENCE, Doubt, evidence_of
from qa_lexsem.corrections.names import namesake_of
from qa_lexsem.languages.entities import entity_words
from qa_lexsem.model import Entity, Evidence
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.corrections import Correction
from qa_lexsem.text import NUMERAL, words


@dataclass(frozen=True, slots=True)
class Pair:
    entity: Entity
    claims: list[Claim]
    other: str
    other_claims: list[Claim]
    mentions: float
    merged: bool

    @property
    def urgency(self) -> float:
        """Agreement is the share of the other name's claims that the entity has too, by Laplace's rule."""
        nouns = {claim.head or claim.noun for claim in self.claims}
        shared = [claim for claim in self.other_claims if (claim.head or claim.noun) in nouns]
        agreement = (len(shared) + 1) / (len(self.other_claims) + 2)
        return self.mentions * (1 - agreement if self.merged else agreement)


def doubtful_merges(prominent: list[Entity], kb: KnowledgeBase) -> Iterator[Doubt]:
    pairs = [pair for entity in prominent for pair in _aliases(entity, kb)] + list(_lookalikes(prominent, kb))
    for pair in sorted(pairs, key=lambda pair: -pair.urgency):
        name, namesake = pair.entity.name, namesake_of(pair.entity, kb)
        yield Doubt(
            "merge",
            Correction(name, "same as", pair.other, namesake=namesake),
            Correction(name, "not same as", pair.other, namesake=namesake),
            None,
            math.ceil(pair.mentions),
            _evidence(name, pair.claims, kb),
            _evidence(pair.other, pair.other_claims, kb),
            pair.merged,
        )


def _aliases(entity: Entity, kb: KnowledgeBase) -> Iterator[Pair]:
    name_key = kb.language.name_key
    aliases = {name_key(alias): alias for alias in reversed(entity.aliases)}
    claims = kb.claims.about(entity.key) if aliases else []
    for spelling, bearers in kb.entities.bearers(aliases).items():
        documents = sum(bearer.documents for bearer in bearers if bearer.entity.key == entity.key)
        meanings = len([bearer for bearer in bearers if bearer.documents])
        if documents and not _is_beyond_doubt(entity, aliases[spelling], meanings, kb):
            under_alias = [claim for claim in claims if claim.spelling == spelling]
            others = [claim for claim in claims if claim.spelling != spelling]
            mentions = entity.mentions * min(1, documents / entity.documents)
            yield Pair(entity, others, aliases[spelling], under_alias, mentions, merged=True)


def _is_beyond_doubt(entity: Entity, alias: str, meanings: int, kb: KnowledgeBase) -> bool:
    """The same letters, an abbreviation that the language data lists, or a short form with one meaning."""
    language = kb.language
    shorter, longer = sorted((language.name_key(alias).split(), words(entity.name)), key=len)
    letters = "".join(shorter)
    listed = ["".join(words(each)) for each in entity_words(language.code).same.get(entity.name, ())]
    if letters in ("".join(longer), "".join(word for word in longer if word not in language.articles)):
        return True
    is_acronym = letters == "".join(word[0] for word in longer if word not in language.stop_words)
    is_surname = entity.kind == "person" and longer[-len(shorter) :] == shorter
    return "".join(words(alias)) in listed or (meanings == 1 and (is_acronym or is_surname))


def _lookalikes(prominent: list[Entity], kb: KnowledgeBase) -> Iterator[Pair]:
    """Two entities of one kind, where one name is the other with more words in front or inside."""
    by_last_word = defaultdict[tuple[str | None, ...], list[Entity]](list)
    for entity in prominent:
        by_last_word[entity.kind, *words(entity.name)[-1:]].append(entity)
    for other in kb.entities:
        for entity in by_last_word.get((other.kind, *words(other.name)[-1:]), ()):
            if other.mentions < entity.mentions and _may_be_one(entity, other):
                claims, other_claims = kb.claims.about(entity.key), kb.claims.about(other.key)
                yield Pair(entity, claims, other.name, other_claims, other.mentions, merged=False)


def _may_be_one(entity: Entity, other: Entity) -> bool:
    shorter, longer = sorted((words(entity.name), words(other.name)), key=len)
    added = set(longer) - set(shorter)
    # *South Korea* is not *Korea*; but a person's name may grow in front, and any name inside.
    is_variant = entity.kind == "person" or (len(shorter) > 1 and shorter[0] == longer[0])
    return (
        is_variant
        and set(shorter) < set(longer)
        and not any(map(NUMERAL.fullmatch, added))
        and not entity.classes.keys().isdisjoint(other.classes)
    )


def _evidence(name: str, claims: list[Claim], kb: KnowledgeBase) -> tuple[Evidence, ...]:
    if claims:
        return evidence_of(claims)
    return tuple(sentence.evidence for sentence in kb.passages.with_phrase(words(name), EVIDENCE))
