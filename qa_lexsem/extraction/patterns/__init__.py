"""The ways in which a sentence says that a name is a noun."""

from collections import defaultdict
from collections.abc import Iterator

from qa_lexsem.extraction.patterns.finder import Match
from qa_lexsem.extraction.patterns.following import Following
from qa_lexsem.extraction.patterns.nearby import Nearby
from qa_lexsem.extraction.patterns.preceding import Preceding
from qa_lexsem.extraction.patterns.predicates import Predicates
from qa_lexsem.extraction.patterns.terms import Terms
from qa_lexsem.extraction.reference import References

# These rest on word order or nearness alone, so they give way to any other pattern.
TENTATIVE = ("beside", "aside", "near")


def matches(references: References) -> list[Match]:
    """Each pair of a name and a noun once, under the first firm pattern that finds it."""
    found: dict[tuple[str, int], Match] = {}
    for match in _by_pattern(references):
        pair = match.name.full.lower(), match.noun
        if found.setdefault(pair, match).pattern in TENTATIVE:
            found[pair] = match
    described: defaultdict[int, set[str]] = defaultdict(set)
    for match in found.values():
        if match.pattern not in TENTATIVE:
            described[references.document_of(match.noun)].add(match.name.full)
    nearby = Nearby(references)
    for document, mentions in references.mentions.items():
        for match in nearby.matches(mentions, described[document]):
            found.setdefault((match.name.full.lower(), match.noun), match)
    return list(found.values())


def _by_pattern(references: References) -> Iterator[Match]:
    preceding, following = Preceding(references), Following(references)
    for document, copula in references.openings.items():
        yield from following.opening(references.topics[document], copula)
    for name in references.names.all:
        yield from preceding.matches(name)
        yield from following.matches(name)
    yield from Predicates(references).matches()
    yield from Terms(references).matches()
