"""One thing, several full spellings: *U.S.* and *United States*, *Franklin D. Roosevelt* without the D."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from qa_lexsem.languages import Language
from qa_lexsem.languages.entities import entity_words
from qa_lexsem.pooling.entities.assignment import assign
from qa_lexsem.pooling.entities.clusters import TELLING, Clusters
from qa_lexsem.text import NUMERAL

_ESTABLISHED = 4  # documents; two full names that are both this usual are two people's
_SAMPLED = 20  # uses of the rarer name in which a tie is looked for


class PersonalName(NamedTuple):
    spelling: str
    given: str
    middle: tuple[str, ...]
    surname: str
    generation: str

    def abridges(self, other: PersonalName) -> bool:
        """Whether this is the other with middle names shortened or left out, or without its *Jr.*"""
        if self.generation not in ("", other.generation):
            return False
        if not self.middle:
            return True
        pairs = zip(self.middle, other.middle, strict=True)
        return len(self.middle) == len(other.middle) and all(own in (full, full[0]) for own, full in pairs)


def merge(clusters: Clusters) -> None:
    _merge_abbreviations(clusters)
    _merge_companies(clusters)
    for names in _by_given_name_and_surname(clusters):
        _merge_persons(names, clusters)


def _merge_abbreviations(clusters: Clusters) -> None:
    usage, language = clusters.usage, clusters.language
    worded = {spelling for spelling, _ in usage.as_word}
    for spelling in sorted(usage.documents):
        letters = spelling.replace(" ", "")
        is_dotted = letters != spelling and usage.written[spelling].count(".") >= len(letters) - 1
        is_acronym = letters.isalpha() and usage.written.get(letters, "").isupper() and letters not in worded
        if is_dotted and is_acronym and _are_tied(spelling, letters, clusters):
            clusters.merge(spelling, letters)
    for name, abbreviations in entity_words(language.code).same.items():
        for abbreviation in map(language.name_key, abbreviations):
            for spelling in (abbreviation, " ".join(abbreviation)):
                if spelling in usage.documents:
                    clusters.merge(spelling, language.name_key(name))


def _merge_companies(clusters: Clusters) -> None:
    """*Apple Inc.* is the organisation *Apple*, and *AFC Ajax* is *Ajax*."""
    language = clusters.language
    words = entity_words(language.code)
    endings, either = (
        "|".join(sorted(each)) for each in (language.legal_forms | words.company_words, words.affixes)
    )
    affix = re.compile(f"^(?:{either}) | (?:{either}|{endings})$")
    for spelling in sorted(clusters.usage.documents):
        if (stem := affix.sub("", spelling)) != spelling and stem in clusters.usage.documents:
            companies = [key for key in clusters.senses(stem) if clusters.kind.get(key) == "organisation"]
            if companies and _are_tied(spelling, companies[0], clusters):
                clusters.merge(spelling, companies[0])


def _by_given_name_and_surname(clusters: Clusters) -> Iterator[list[PersonalName]]:
    diminutives = entity_words(clusters.language.code).diminutives
    in_full = {short: full for full, shorts in diminutives.items() for short in shorts}
    in_full |= {full: in_full[min(shorts)] for full, shorts in diminutives.items()}  # Stephen and Steven
    groups: defaultdict[tuple[str, str], list[PersonalName]] = defaultdict(list)
    for spelling, kind in clusters.kind.items():
        if kind == "person" and (name := _parsed(spelling, clusters.language)):
            groups[in_full.get(name.given, name.given), name.surname].append(name)
    return (sorted(names) for _, names in sorted(groups.items()) if len(names) > 1)


def _parsed(spelling: str, language: Language) -> PersonalName | None:
    parts = spelling.split()
    generation = parts.pop() if parts[-1] in language.generations else ""
    if len(parts) < 2 or "#" in spelling or NUMERAL.fullmatch(parts[-1]) or parts[0] in language.particles:
        return None
    start = next((i for i in range(1, len(parts)) if parts[i] in language.particles), len(parts) - 1)
    middle = tuple(parts[1:start])
    # Henry II of France is not Henry of France.
    if not language.stop_words.isdisjoint(word for word in middle if word[1:]) or (
        middle and NUMERAL.fullmatch(middle[-1]) and start < len(parts) - 1
    ):
        return None
    return PersonalName(spelling, parts[0], middle, " ".join(parts[start:]), generation)


def _merge_persons(names: list[PersonalName], clusters: Clusters) -> None:
    """From the fullest names down, so that *Franklin D.* has joined *Franklin Delano* before *Franklin*."""
    names.sort(key=lambda name: -len("".join((*name.middle, name.generation, name.given))))
    for number, short in enumerate(names):
        longer = [name for name in names[:number] if short.abridges(name)]
        fitting = [name for name in longer if _is_one_person(short, name, names, clusters)]
        keys = sorted({clusters.of(name.spelling) for name in fitting})
        has_rivals = any(not (a.abridges(b) or b.abridges(a)) for a, b in combinations(longer, 2))
        is_usual = all(len(clusters.uses(short.spelling)) > len(clusters.uses(key)) for key in keys)
        if len(keys) == 1 and (is_usual or not has_rivals):
            clusters.merge(keys[0], short.spelling)
        elif keys and not is_usual:
            assign(clusters.uses(short.spelling), keys, clusters)


def _is_one_person(
    short: PersonalName, long: PersonalName, names: list[PersonalName], clusters: Clusters
) -> bool:
    usage = clusters.usage
    a, b = short.spelling, long.spelling
    genders = {usage.gender.get(a), usage.gender.get(b)} - {None}
    if len(genders) > 1 or usage.share_a_sentence(a, b):
        return False
    sizes = len(usage.documents[a]), len(usage.documents[b])
    if short.generation != long.generation:  # the bare name is the father's, unless the son is better known
        return sizes[1] >= max(sizes[0], _ESTABLISHED) and _are_tied(a, clusters.of(b), clusters)
    has_initial = any(len(word) == 1 for name in names for word in name.middle if name.abridges(long))
    is_distinctive = long.middle and not short.middle and not has_initial and short.given == long.given
    both_known = min(sizes) >= _ESTABLISHED or (a in usage.articles and b in usage.articles)
    if is_distinctive and both_known and 4 * min(sizes) > max(sizes):
        return False  # John Adams and John Quincy Adams
    return _are_tied(a, clusters.of(b), clusters)


def _are_tied(spelling: str, key: str, clusters: Clusters) -> bool:
    """Whether two clusters share a document, a class, or a telling name nearby."""
    usage = clusters.usage
    rare, common = sorted((clusters.of(spelling), key), key=lambda each: len(clusters.uses(each)))
    if not clusters.documents(rare).isdisjoint(clusters.documents(common)):
        return True
    if not set(usage.nouns.get(rare, ())).isdisjoint(usage.nouns.get(common, ())):
        return True
    return any(clusters.ties(use, common)[0] >= TELLING for use in clusters.uses(rare)[:_SAMPLED])
