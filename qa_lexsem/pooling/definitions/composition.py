"""A class and its traits as whole phrases: composed across sentences, and as one sentence has them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_lexsem.pooling.definitions import informativeness
from qa_lexsem.pooling.definitions.classes import Class, is_own_article
from qa_lexsem.pooling.definitions.complements import core_of
from qa_lexsem.pooling.definitions.modifiers import Phrase
from qa_lexsem.pooling.definitions.traits import Trait
from qa_lexsem.pooling.definitions.wording import agreeing, has_name, is_neuter, is_whole, wording_of
from qa_lexsem.scoring.features import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

FEATURES = {
    "best trait": "the chance that its best modifier belongs in a definition",
    "all traits": "the logarithm of the chance that all of them do",
    "bare": "it is a noun alone",
    "bare, well known": "the same, by the logarithm of the entity's mentions",
    "bare compound": "it is a compound alone",
    "bare and vague": "it is a vague noun alone",
    "incomplete": "it lacks a complement, by how often its noun has one",
    "names something": "it has a name or a nationality in it",
    "length": "the logarithm of its number of words",
    "length, well known": "the same, by the logarithm of the entity's mentions",
    "omitted": "the logarithm of the number of words that its sentence has and it lacks",
    "omitted, well known": "the same, by the logarithm of the entity's mentions",
    "sources": "the logarithm of the number of sentences that it is made from",
    "ranked": "it has a superlative or an ordinal",
    "clause": "it has a relative, participial or purpose clause",
    "clause, well known": "the same, by the logarithm of the entity's mentions",
    "only a clause": "it has a clause and no modifier",
    "listed": "it has a second class, which the sentence lists with the first",
}
_LIKELY = 0.5
_LONGEST, _LONGEST_LIST = 15, 8  # words


class Rated(NamedTuple):
    chance: float
    trait: Trait


class Draft(NamedTuple):
    text: str
    claims: tuple[Claim, ...]
    """Those that it is made from."""
    traits: tuple[Trait, ...]
    features: Features


class Composer:
    def __init__(
        self,
        class_: Class,
        traits: Sequence[Rated],
        phrases: Sequence[Phrase],
        classes: Sequence[Class],
        kb: KnowledgeBase,
    ) -> None:
        self._class, self._kb = class_, kb
        likely = {
            each.noun for each in classes if each.chance >= _LIKELY and not each.features["speaker-bound"]
        }
        self._likely_phrases = [phrase for phrase in phrases if phrase.claim.noun in likely]
        self._has_one_source = len({phrase.claim.sentence_id for phrase in phrases}) == 1
        self._traits = sorted(traits, key=lambda rated: -rated.chance)
        self._own = sorted(
            (phrase for phrase in phrases if phrase.claim.noun == class_.noun),
            key=lambda phrase: (not _defines(phrase.claim), -phrase.claim.chance),
        )

    def drafts(self) -> Iterator[Draft]:
        """The ways to say it that are whole, short and understood without their document."""
        is_bound = informativeness.is_speaker_bound(self._class.noun, self._kb)
        written = [each for each in self._as_written() if len(each.text.split()) <= _LONGEST]
        # Where one sentence says all that is known, there is nothing to choose between.
        composed = () if written and self._has_one_source else self._composed()
        short = [each for each in (*composed, *written) if len(each.text.split()) <= _LONGEST]
        needs_more = any(map(self._has_needed_clause, short))
        for draft in short:
            complement = draft.text.partition(self._own[0].noun)[2]
            if (has_name(complement) or not is_bound) and (complement or not needs_more):
                yield draft

    def _has_needed_clause(self, draft: Draft) -> bool:
        """*Boy* says too little without *who fought child labour*, a genus without its differentia."""
        if "clause" not in draft.features:
            return False
        claim = draft.claims[0]
        is_purpose = (claim.clause or "").startswith(f"{self._kb.language.purpose} ")
        return is_purpose or bool(self._class.features["term"]) or bool(self._class.features["vague"])

    def _composed(self) -> Iterator[Draft]:
        """With the best trait alone, and with the best of each slot that is likely to belong."""
        chosen: list[Rated] = []
        for rated in self._traits:
            if not chosen:
                yield self._joined([rated])
            if rated.chance >= _LIKELY and all(self._go_together(rated.trait, each.trait) for each in chosen):
                chosen.append(rated)
            elif not chosen:
                break
        if len(chosen) != 1:
            yield self._joined(chosen)

    def _go_together(self, one: Trait, other: Trait) -> bool:
        """One to a slot, and one country: no *French president of France* or *Chinese Asian PC maker*."""
        language = self._kb.language
        first, second = sorted((one.modifier, other.modifier))
        if second.slot == "nationality" and (
            first.text.endswith(tuple(language.place_names))
            or any(word in language.places for word in first.meaning.split())
        ):
            return False
        return first.slot != second.slot and set(first.meaning.split()).isdisjoint(second.meaning.split())

    def _joined(self, chosen: Sequence[Rated]) -> Draft:
        traits = {rated.trait.modifier.slot: rated.trait for rated in chosen}
        adjectives = [traits[slot] for slot in ("nationality", "attribute") if slot in traits]
        if adjectives[1:] and _precedes(adjectives[1], adjectives[0]):
            adjectives.reverse()
        before = " ".join(self._agreeing(trait.modifier.text, trait.phrase) for trait in adjectives)
        after = traits["complement"].modifier.text if "complement" in traits else ""
        claims = tuple(rated.trait.phrase.claim for rated in chosen)
        if not any(claim.noun == self._class.noun for claim in claims):
            claims = (self._own[0].claim, *claims)
        return self._draft(" ".join([before, self._own[0].noun, after]).strip(), claims, chosen)

    def _as_written(self) -> Iterator[Draft]:
        """The phrase with the best trait and the best-attested one; then with a second class, or a clause."""
        with_traits = (rated.trait.phrase for rated in self._traits)
        best = next((each for each in with_traits if each.claim.noun == self._class.noun), self._own[0])
        for phrase in (best,) if best is self._own[0] else (best, self._own[0]):
            text, traits = self._written(phrase)
            yield self._draft(text, (phrase.claim,), traits, ranked=phrase.keeps_rank)
        if (listed := self._listed(best)) and len(listed[0].split()) <= _LONGEST_LIST:
            yield self._draft(listed[0], (best.claim, listed[1].claim), self._written(best)[1], listed=True)
        if with_clause := next(filter(self._has_lasting_clause, self._own), None):
            # The clause is the field of a rank: the first ship to reach Peru.
            text, traits = self._written(with_clause._replace(keeps_rank=bool(with_clause.rank)))
            clause = core_of(with_clause.claim.clause or "", self._kb)
            yield self._draft(f"{text} {clause}", (with_clause.claim,), traits, clause=True)

    def _written(self, phrase: Phrase) -> tuple[str, list[Rated]]:
        """A phrase, with the traits that it has."""
        longest = {}
        for modifier in sorted(phrase.modifiers, key=lambda modifier: len(modifier.text)):
            longest[modifier.slot] = modifier
        traits = [rated for rated in self._traits if rated.trait.modifier in longest.values()]
        return self._text(phrase), traits

    def _text(self, phrase: Phrase) -> str:
        before = f"{phrase.rank} {phrase.before}".strip()
        if not phrase.keeps_rank:
            before = self._agreeing(phrase.before, phrase, phrase.noun)
        return " ".join([before, phrase.noun, phrase.after]).strip()

    def _agreeing(self, adjectives: str, source: Phrase, noun: str = "") -> str:
        """*Duits politicus* is right as it stands, and *het Duitse bedrijf* is not once its article goes."""
        noun = noun or self._class.noun
        if noun.lower() == source.claim.noun and not is_neuter(noun, self._kb):
            return adjectives
        return agreeing(adjectives, noun, self._kb)

    def _listed(self, phrase: Phrase) -> tuple[str, Phrase] | None:
        """With another likely class of the same sentence, which is sure to be about the same bearer."""
        claim, conjunction = phrase.claim, self._kb.language.conjunction
        listed = (
            other
            for other in self._likely_phrases
            if (other.claim.sentence_id, other.claim.pattern) == (claim.sentence_id, claim.pattern)
            and other.claim.noun not in self._class.family
        )
        if (other := next(listed, None)) is None or phrase.rank or other.rank:
            return None
        first, second = sorted((phrase, other), key=lambda each: claim.sentence.find(each.noun))
        if first.after == second.after:
            first = first._replace(after="")
        if first.before == second.before:
            second = second._replace(before="")
        parts = self._text(first), self._text(second)
        if conjunction in words(" ".join(parts)) or (first.after and not second.after):
            return None
        return f" {conjunction} ".join(parts), other

    def _has_lasting_clause(self, phrase: Phrase) -> bool:
        """Where several documents give the class, a clause in one of them is an episode unless it defines."""
        claim = phrase.claim
        if not claim.clause or not is_whole(claim.clause) or phrase.after != (claim.after or ""):
            return False
        if set(words(claim.name)) <= set(words(claim.clause)):
            return False
        if not wording_of(self._kb).pointing.isdisjoint(claim.clause.split()[1:]):
            return False
        return (
            _defines(claim)
            or bool(self._class.features["term"])
            or all(each.doc == claim.doc for each in self._class.claims)
        )

    def _draft(self, text: str, claims: tuple[Claim, ...], traits: Sequence[Rated], **form: bool) -> Draft:
        of_class = self._class.features
        is_bare, length = text == self._own[0].noun, math.log1p(text.count(" "))
        source = next(claim for claim in claims if claim.noun == self._class.noun)
        omitted = math.log1p(len(set(source.phrase.lower().split()) - set(text.lower().split())))
        features: Features = {
            **form,
            "best trait": max((rated.chance for rated in traits), default=0.0),
            "all traits": sum(math.log(rated.chance) for rated in traits),
            "names something": has_name(text),
            "length": length,
            "omitted": omitted,
            "omitted, well known": omitted * of_class["mentions"],
            "sources": math.log(len({claim.sentence_id for claim in claims})),
            "length, well known": length * of_class["mentions"],
        }
        if text.endswith(self._own[0].noun):
            features["incomplete"] = of_class["needs complement"]
        if is_bare:
            features |= {"bare": 1.0, "bare, well known": of_class["mentions"]}
            features |= {"bare compound": of_class["compound"], "bare and vague": of_class["vague"]}
        if "clause" in form:
            features |= {"clause, well known": of_class["mentions"], "only a clause": not traits}
        return Draft(text, claims, tuple(rated.trait for rated in traits), features)


def _defines(claim: Claim) -> bool:
    return not claim.position and is_own_article(claim)


def _precedes(attribute: Trait, nationality: Trait) -> bool:
    """*Ancient Greek*, where a sentence has them in this order."""
    return f"{attribute.modifier.text} {nationality.modifier.text}" in attribute.phrase.before
