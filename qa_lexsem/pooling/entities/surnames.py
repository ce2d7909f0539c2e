"""A surname alone, or a ruler without a realm, where the document itself does not say who is meant."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial

from qa_lexsem.languages import Language
from qa_lexsem.pooling.entities.assignment import assign
from qa_lexsem.pooling.entities.clusters import Clusters
from qa_lexsem.pooling.entities.usage import Usage, Use
from qa_lexsem.text import NUMERAL

_KNOWN = 3  # documents; a person in fewer is not called by the surname alone in others
_FAMOUS = 8  # documents; such a person needs no introduction
_DOMINANT = 0.8  # of the documents about all bearers of a surname
_MOSTLY = 0.6  # if this share of a surname's uses is the dominant bearer's, so is the rest
_SINGLE_NAME = 3  # times as many documents as any full name has make it a name in its own right
_RUN_ON = 10  # times as frequent as the whole, a first word that is a place or body is no given name
_LONGEST = 5  # words after a given name
_COMMON_SURNAME = 3  # bearers


def resolve(clusters: Clusters) -> None:
    surnames, rulers = _bearers(clusters)
    for ruler, keys in rulers.items():
        uses = clusters.uses(ruler)
        _extend(uses, assign(uses, keys, clusters), keys, clusters)
    for surname, keys in surnames.items():
        _resolve_surname(surname, keys, clusters)


def _bearers(clusters: Clusters) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The persons who have each surname that occurs alone; and those of each *Leopold II*."""
    usage, language = clusters.usage, clusters.language
    surnames: defaultdict[str, set[str]] = defaultdict(set)
    rulers: defaultdict[str, set[str]] = defaultdict(set)
    as_given_name = Counter[str]()
    for spelling in filter(partial(_is_full_name, usage=usage), usage.documents):
        as_given_name[spelling.partition(" ")[0]] += len(usage.documents[spelling])
        ruler, _, realm = spelling.partition(f" {language.of} ")
        is_noble = not language.nobility.isdisjoint(usage.nouns.get(ruler, ())) and realm in _places(language)
        if realm and (is_noble or NUMERAL.fullmatch(ruler.rpartition(" ")[2])):
            rulers[ruler].add(clusters.of(spelling))
        else:
            for surname in surnames_of(spelling, language):
                surnames[surname].add(clusters.of(spelling))

    def in_use(bearers: dict[str, set[str]]) -> dict[str, list[str]]:
        """Not *Alexander*, which alone is more likely a given name."""
        return {
            short: sorted(keys)
            for short, keys in sorted(bearers.items())
            if short in usage.documents
            and 2 * as_given_name[short] <= sum(len(clusters.uses(key)) for key in keys)
        }

    return in_use(surnames), in_use(rulers)


def _is_full_name(spelling: str, usage: Usage) -> bool:
    """A person's, without a noun in it, and not two names that ran together."""
    if usage.kind.get(spelling) != "person" or usage.written[spelling][0].islower():
        return False
    language, (first, *rest) = usage.language, spelling.split()
    nouns = (language.honorifics, language.vague, language.name_heads, language.kinds)
    has_noun = language.is_role(first) or any(first in each for each in nouns)
    if not 0 < len(rest) <= _LONGEST or has_noun or not language.name_heads.isdisjoint(rest[:-1]):
        return False
    is_body = usage.kind.get(first) in ("place", "organisation")
    return not (is_body and usage.mentions[first] > _RUN_ON * usage.mentions[spelling])


@cache
def _places(language: Language) -> frozenset[str]:
    return frozenset(map(language.name_key, language.place_names))


def surnames_of(name: str, language: Language) -> Iterator[str]:
    """*louis van gaal* gives *van gaal* and *gaal*."""
    parts = name.split()
    if parts[-1] in language.generations:
        parts.pop()
    if (
        len(parts) < 2
        or NUMERAL.fullmatch(parts[-1])
        or parts[-2] in language.stop_words - language.particles
    ):
        return
    ruler, _, realm = " ".join(parts).partition(f" {language.of} ")
    if realm and (realm in _places(language) or NUMERAL.fullmatch(ruler.rpartition(" ")[2])):
        return
    yield from (" ".join(parts[cut:]) for cut in range(1, len(parts) - 1) if parts[cut] in language.particles)
    yield parts[-1]


def _resolve_surname(surname: str, bearers: list[str], clusters: Clusters) -> None:
    usage, uses = clusters.usage, clusters.uses(surname)
    gender, is_person = usage.gender.get(surname), clusters.kind.get(surname) == "person"
    is_noun = surname in usage.classes or surname in clusters.language.name_heads
    if surname in _places(clusters.language) or (is_noun and not gender):
        return
    # A bearer that a single document has, and says nothing of, is often no person at all.
    sizes = {key: len(clusters.documents(key)) for key in bearers}
    keys = [key for key in bearers if sizes[key] > 1 or key in usage.nouns or key in usage.gender]
    is_single_name = len(uses) >= max(_SINGLE_NAME * max(sizes.values()), _FAMOUS) and not gender
    if is_single_name or (is_person and surname in usage.articles):
        return  # Plato
    as_person = set(usage.as_person.get(surname, ()))
    personal = uses if is_person and gender else [use for use in uses if use[1] in as_person]
    chosen = assign(personal, keys, clusters, [key for key in keys if sizes[key] >= _KNOWN])
    if is_person and keys:
        _extend(uses, chosen, keys, clusters)
    if is_person and len(bearers) >= _COMMON_SURNAME:
        _keep_apart(surname, clusters)


def _extend(uses: list[Use], chosen: dict[Use, str], keys: list[str], clusters: Clusters) -> None:
    """Give the other uses to a dominant bearer who is famous, has most already, or shares a class."""
    sizes = {key: len(clusters.documents(key)) for key in keys}
    best = max(keys, key=sizes.__getitem__)
    has_most = [*chosen.values()].count(best) >= _MOSTLY * len(uses)
    nouns = clusters.usage.nouns
    is_alike = len(chosen) > 1 and not set(nouns.get(best, ())).isdisjoint(nouns.get(uses[0][0], ()))
    if sizes[best] >= _DOMINANT * sum(sizes.values()) and (sizes[best] >= _FAMOUS or has_most or is_alike):
        clusters.move([use for use in uses if use not in chosen], best)


def _keep_apart(surname: str, clusters: Clusters) -> None:
    """What one document says of some Smith is not said of another document's."""
    for use in clusters.uses(surname):
        if use in clusters.usage.described:
            clusters.split_off(surname, [use], "person")
