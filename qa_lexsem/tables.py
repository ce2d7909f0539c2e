"""The facts as people read them: labels and functions, for one name or as whole tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from qa_lexsem.model import Entity, Label
from qa_lexsem.questions import linking
from qa_lexsem.questions.analysis.syntax import Span
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.roles import FunctionNouns

EVIDENCE = 3  # sentences shown for a label
_SOURCE = ("count", "pattern", "doc", "date", "sentence")
COLUMNS = {
    "labels": ("name", "label", "phrase", *_SOURCE),
    "functions": ("person", "role", "organisation", "status", "ordinal", "since", "until", "year", *_SOURCE),
    "entities": ("name", "aliases", "kind", "classes", "mentions", "documents"),
    "neighbours": ("word", "neighbour", "rank", "score"),
    "contexts": ("word", "relation", "context", "count"),
}


def labels(name: str | Entity, kb: KnowledgeBase) -> list[Label]:
    return _labels(fact for match in linking.find(name, kb) for fact in kb.claims.about(match.entity.key))


def members(noun: str, kb: KnowledgeBase) -> list[Label]:
    noun = noun.strip().lower()
    return (
        _labels(kb.claims.of_class(noun) or kb.claims.of_class(Span(noun, kb).singular(noun))) if noun else []
    )


def _labels(facts: Iterable[Claim]) -> list[Label]:
    found = []
    for group in _grouped(facts, "noun"):
        phrases = Counter[str]()
        for fact in group:
            phrases[fact.phrase] += fact.frequency
        evidence = tuple(dict.fromkeys(fact.evidence for fact in group))[:EVIDENCE]
        ranked = tuple(phrase for phrase, _ in phrases.most_common())
        found.append(
            Label(
                group[0].name,
                group[0].noun or group[0].phrase,
                phrases.total(),
                ranked,
                evidence,
                max(claim.chance for claim in group),
            )
        )
    return sorted(found, key=lambda label: -label.count)


def _grouped(facts: Iterable[Claim], *fields: str) -> Iterable[list[Claim]]:
    """The facts of one name that agree in `fields`, most frequent first."""
    groups: dict[tuple[Any, ...], list[Claim]] = {}
    for fact in sorted(facts, key=lambda fact: -fact.frequency):
        groups.setdefault((fact.key, *(getattr(fact, field) for field in fields)), []).append(fact)
    return groups.values()


def is_function(fact: Claim, nouns: FunctionNouns) -> bool:
    return bool(fact.person and fact.organisation and nouns.admits(fact.noun, fact.head))


def rows(table: str, kb: KnowledgeBase) -> Iterator[dict[str, Any]]:
    """A whole table, under its `COLUMNS`."""
    if table in ("neighbours", "contexts"):
        yield from kb.thesaurus.neighbour_rows() if table == "neighbours" else kb.thesaurus.context_rows()
        return
    if table == "entities":
        yield from (_entity_row(entity) for entity in kb.entities if entity.kind != "term")
        return
    nouns = kb.roles.current()
    for _, facts in groupby(kb.claims, lambda fact: fact.key):
        if table == "labels":
            for group in _grouped(facts, "noun"):
                best = group[0]
                yield {"name": best.name, "label": best.noun or best.phrase, "phrase": best.phrase} | _source(
                    group
                )
        else:
            for group in _grouped(
                (f for f in facts if is_function(f, nouns)),
                "noun",
                "organisation",
                "status",
                "since",
                "until",
            ):
                best = group[0]
                when = {
                    field: getattr(best, field) for field in ("status", "ordinal", "since", "until", "year")
                }
                yield (
                    {"person": best.name, "role": best.noun, "organisation": best.organisation}
                    | when
                    | _source(group)
                )


def _entity_row(entity: Entity) -> dict[str, Any]:
    row = {column: getattr(entity, column) for column in COLUMNS["entities"]}
    return row | {"classes": [f"{noun} ({chance:.2f})" for noun, chance in entity.classes.items()]}


def _source(group: list[Claim]) -> dict[str, Any]:
    best = group[0]
    count = sum(fact.frequency for fact in group)
    return {
        "count": count,
        "pattern": best.pattern,
        "doc": best.doc,
        "date": best.date,
        "sentence": best.sentence,
    }
