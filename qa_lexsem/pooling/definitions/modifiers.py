"""A claim's phrase in parts, less those that only make sense in their own sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from qa_lexsem.languages import Language
from qa_lexsem.pooling.definitions.complements import complements
from qa_lexsem.pooling.definitions.wording import Wording, has_name, is_whole, rewritten, wording_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key, words

type Slot = Literal["nationality", "attribute", "complement"]


class Modifier(NamedTuple):
    slot: Slot
    text: str
    meaning: str
    """The same for *French* and *of France*, so that they count as agreeing."""


class Phrase(NamedTuple):
    claim: Claim
    noun: str
    """As it is written."""
    rank: str
    """Its superlative or ordinal, which is no part of `before`."""
    before: str
    after: str
    modifiers: tuple[Modifier, ...]
    """The parts of `before` and `after` that can stand by themselves."""
    keeps_rank: bool
    """All that the rank holds for is in `before` and `after`."""


def read(claim: Claim, kb: KnowledgeBase) -> Phrase:
    language, wording = kb.language, wording_of(kb)
    noun, before = _noun_and_adjectives(claim)
    owner, before = _split_owner(before, wording)
    if before.lower() in wording.former:
        before = before.lower()
    elif claim.status == "former" and not before:
        before = wording.former[0]
    rank, before, is_complete, modifiers = _premodifiers(before, language, wording)
    endings = complements(claim, owner, kb)
    after = endings[-1] if endings else ""
    # "The first president to visit China" is not the first president.
    has_field = bool(after) and (after == claim.after) != bool(owner) and not claim.clause
    keeps_rank = bool(rank) and is_complete and has_field
    if rank:
        endings = [_without_rank(text, claim, kb) for text in endings if _needs_no_rank(text, language)]
        after = after if keeps_rank else "".join(endings[-1:])
    modifiers += tuple(Modifier("complement", text, _meaning(text, language)) for text in endings)
    return Phrase(claim, noun, rank, before, after, modifiers, keeps_rank)


def _needs_no_rank(complement: str, language: Language) -> bool:
    """*In the world* says nothing without its superlative; *in Peru* and *of higher learning* do."""
    tokens = complement.split()
    return has_name(complement) or (tokens[0] == language.of and language.definite.isdisjoint(tokens))


def _without_rank(complement: str, claim: Claim, kb: KnowledgeBase) -> str:
    """The *largest city of Peru* is a city *in Peru*."""
    language = kb.language
    preposition, _, field = complement.partition(" ")
    is_place = (
        language.kinds.get(claim.head or claim.noun) == "place" and claim.noun not in language.relational
    )
    is_within = is_place and preposition == language.of and has_name(field)
    return f"{wording_of(kb).inside} {field}" if is_within else complement


def _noun_and_adjectives(claim: Claim) -> tuple[str, str]:
    """The *vice* of *vice president* belongs to the noun, and the *oud-* of *oud-minister* does not."""
    before = claim.before or ""
    if before and (claim.organisation or "").startswith(f"{before} "):
        return claim.noun, ""  # the first word of "Open Vld-minister"
    phrase = claim.phrase.removesuffix(claim.after or "").rstrip()
    start, word = len(phrase) - len(claim.noun), phrase.removeprefix(before).strip()
    if phrase[start:].lower() != claim.noun:
        return claim.noun, before
    if word[:2].isupper() and (claim.after or not claim.organisation):  # CEO, VN-conferentie
        return word if len(word) >= len(claim.noun) else phrase[start:], before[:start].strip()
    return claim.noun, before[:start].strip()


def _split_owner(before: str, wording: Wording) -> tuple[str, str]:
    """*Peru's largest* is *Peru* and *largest*."""
    tokens = before.split()
    for i, token in enumerate(tokens):
        for ending in wording.genitives:
            if token.endswith(ending):
                return " ".join([*tokens[:i], token.removesuffix(ending)]), " ".join(tokens[i + 1 :])
    return "", before


@lru_cache(4096)
def _premodifiers(
    before: str, language: Language, wording: Wording
) -> tuple[str, str, bool, tuple[Modifier, ...]]:
    """Of the words before a noun: the rank, those that are kept, whether that is all, and their parts."""
    rank, nationality, kept = "", "", list[str]()
    is_graded, is_complete = False, True
    for unit in _units(before):
        if _nation(unit, language):
            nationality = unit
            kept.append(unit)
        elif unit in language.ordinals or re.fullmatch(wording.ranking, unit):
            # Of "second largest" and "most populous" no part may stand alone.
            is_graded = unit.rpartition("-")[2] in wording.superlatives
            is_complete = is_complete and not kept
            rank, kept = f"{rank} {unit}".strip(), [nationality] if nationality else []
        elif is_graded or _is_bound(unit, language, wording):
            is_graded = unit in wording.degrees
            is_complete = is_complete and unit in language.articles
            kept = [nationality] if nationality else []
        elif kept or unit != language.conjunction:
            kept.append(unit)
    others = [unit for unit in kept if not _nation(unit, language)]
    modifiers = list(_attributes(others, language))
    if nation := _nation(nationality, language):
        modifiers.append(Modifier("nationality", nationality, nation))
    whole = " ".join(kept)
    if not is_whole(whole) or language.conjunction in kept[-1:]:
        return rank, nationality, False, tuple(modifiers)
    return rank, whole, is_complete, tuple(modifiers)


def _units(before: str) -> Iterator[str]:
    """Single words, and whole names."""
    for is_name, run in groupby(before.replace(",", " ").split(), has_name):
        tokens = list(run)
        yield from [" ".join(tokens)] if is_name else tokens


def _is_bound(unit: str, language: Language, wording: Wording) -> bool:
    """Whether a word is an opinion, a date, an owner, or true only at the time of writing."""
    forms = {unit, *rewritten(unit, wording.to_uninflected)}
    lists = (wording.opinions, wording.passing, wording.degrees, wording.pointing, language.filler)
    return (
        any(not forms.isdisjoint(listed) for listed in lists)
        or unit in language.articles
        or (unit in language.statuses and unit not in wording.former)
        or unit in language.numbers
        or unit.endswith(wording.genitives)
        or ("-" in unit and not wording.ages.isdisjoint(unit.split("-")))
        or unit.isdigit()
        or not language.months.isdisjoint(words(unit))
    )


def _attributes(units: list[str], language: Language) -> Iterator[Modifier]:
    """The words before the noun, and those without the first: *professional baseball*, *baseball*."""
    if not units or language.conjunction in (units[0], units[-1]) or not is_whole(" ".join(units)):
        return
    yield Modifier("attribute", " ".join(units), key(" ".join(units)))
    if (
        len(units) > 1
        and language.conjunction not in units
        and units[0].endswith(tuple(language.adjective_endings))
    ):
        yield Modifier("attribute", " ".join(units[1:]), key(" ".join(units[1:])))


def _nation(unit: str, language: Language) -> str | None:
    """The place that an adjective is of: *French*, *Western European*, *Hungarian-American*."""
    parts = words(unit)
    if not parts or not has_name(unit):
        return None
    place = language.places.get(" ".join(parts)) or language.places.get(parts[-1])
    return place and key(place)


def _meaning(complement: str, language: Language) -> str:
    content = " ".join(word for word in words(complement)[1:] if word not in language.articles)
    return key(language.places.get(content, content))
