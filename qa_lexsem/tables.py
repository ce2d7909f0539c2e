"""The claims as people read them: labels and functions, for one name or as whole tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from qa_lexsem.answering import offices
from qa_lexsem.model import Entity, Label
from qa_lexsem.questions import linking
from qa_lexsem.questions.analysis.syntax import Span
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.roles import FunctionNouns

type Row = dict[str, Any]

EVIDENCE = 3  # sentences shown for a label
_SOURCE = ("count", "pattern", "doc", "date", "sentence")
_TIME = ("status", "ordinal", "since", "until", "year")
COLUMNS = {
    "labels": ("name", "label", "phrase", *_SOURCE, "chance"),
    "functions": ("person", "role", "organisation", *_TIME, *_SOURCE, "chance"),
    "entities": ("name", "aliases", "kind", "classes", "mentions", "documents"),
    "offices": offices.COLUMNS,
    "neighbours": ("word", "neighbour", "rank", "score"),
    "contexts": ("word", "relation", "context", "count"),
}


def labels(name: str | Entity, kb: KnowledgeBase) -> list[Label]:
    matches = linking.find(name, kb)
    return _labels(claim for match in matches for claim in kb.claims.about(match.entity.key))


def members(noun: str, kb: KnowledgeBase) -> list[Label]:
    if not (noun := noun.strip().lower()):
        return []
    return _labels(kb.claims.of_class(noun) or kb.claims.of_class(Span(noun, kb).singular(noun)))


def _labels(claims: Iterable[Claim]) -> list[Label]:
    found = []
    for group in _grouped(claims, "noun"):
        phrases = Counter[str]()
        for claim in group:
            phrases[claim.phrase] += claim.frequency
        best, ranked = group[0], tuple(phrase for phrase, _ in phrases.most_common())
        evidence = tuple(dict.fromkeys(claim.evidence for claim in group))[:EVIDENCE]
        found.append(
            Label(_subject(best), best.noun or best.phrase, phrases.total(), ranked, evidence, best.chance)
        )
    return sorted(found, key=lambda label: -label.count)


def _subject(claim: Claim) -> str:
    """An expansion is said of the acronym, also where the entity goes by its full name."""
    return (claim.mention or claim.name) if claim.pattern == "acronym" else claim.name


def _grouped(claims: Iterable[Claim], *fields: str) -> Iterable[list[Claim]]:
    """The claims about one entity that agree in `fields`, the likeliest first."""
    groups: dict[tuple[Any, ...], list[Claim]] = {}
    for claim in sorted(claims, key=lambda claim: (-claim.chance, -claim.frequency)):
        groups.setdefault((claim.key, *(getattr(claim, field) for field in fields)), []).append(claim)
    return groups.values()


def is_function(claim: Claim, nouns: FunctionNouns) -> bool:
    return bool(claim.person and claim.organisation and nouns.admits(claim.noun, claim.head))


def rows(table: str, kb: KnowledgeBase) -> Iterable[Row]:
    """A whole table, under its `COLUMNS`."""
    match table:
        case "labels":
            return _label_rows(kb)
        case "functions":
            return _function_rows(kb)
        case "entities":
            return (_entity_row(entity) for entity in kb.entities if entity.kind != "term")
        case "offices":
            return offices.rows(kb)
        case "neighbours":
            return kb.thesaurus.neighbour_rows()
    return kb.thesaurus.context_rows()


def _label_rows(kb: KnowledgeBase) -> Iterator[Row]:
    for _, claims in groupby(kb.claims, lambda claim: claim.key):
        for group in _grouped(claims, "noun"):
            best = group[0]
            yield {
                "name": _subject(best),
                "label": best.noun or best.phrase,
                "phrase": best.phrase,
            } | _source(group)


def _function_rows(kb: KnowledgeBase) -> Iterator[Row]:
    nouns = kb.roles.current()
    for key in dict.fromkeys(claim.key for claim in kb.claims if is_function(claim, nouns)):
        for group in _grouped(offices.functions(key, kb), "noun", "organisation", "status", "since", "until"):
            best = group[0]
            row = {"person": best.name, "role": best.noun, "organisation": best.organisation}
            yield row | {column: getattr(best, column) for column in _TIME} | _source(group)


def _entity_row(entity: Entity) -> Row:
    row = {column: getattr(entity, column) for column in COLUMNS["entities"]}
    return row | {"classes": [f"{noun} ({chance:.2f})" for noun, chance in entity.classes.items()]}


def _source(group: list[Claim]) -> Row:
    """A row quotes its likeliest sentence."""
    row = {column: getattr(group[0], column) for column in _SOURCE[1:]}
    return {"count": sum(claim.frequency for claim in group), **row, "chance": round(group[0].chance, 2)}
