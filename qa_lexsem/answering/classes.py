"""Reranking by class: *Estonia* is a ferry, so it may well answer *which ferry sank*."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Candidate, Question, Support
from qa_lexsem.questions import linking
from qa_lexsem.scoring import ranking, weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_PATTERN
from qa_lexsem.store.entities import Entity
from qa_lexsem.text import fold, key

_DECISIVE = 100.0  # more than any gap between a host's scores
_NEIGHBOURS = 20
_GRADES = ("label", "compound", "hyponym", "broader", "neighbour")  # surest first


class Verdict(NamedTuple):
    features: Features
    reason: str | None
    name: Entity | None = None
    label: str | None = None


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if question.type == "definition" or not question.focus:
        return None
    if kb.method == "paper":
        return _as_the_paper(question.focus, candidates, kb) if question.type == "which" else None
    model = ranking.model_of(candidates)
    return [
        Support(
            weights.score(model, verdict.features),
            (verdict.reason,) if verdict.reason else (),
            kb.claims.evidence(verdict.name.key, verdict.label) if verdict.name and verdict.label else (),
        )
        for verdict in verdicts(question, candidates, kb)
    ]


def verdicts(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Verdict]:
    if question.type == "definition" or not question.focus:
        return [Verdict({}, None) for _ in candidates]
    wanted = _class(question.focus, kb)
    prefix = "class" if question.type == "which" else "role"
    found = [
        wanted.judge(candidate.text, name)
        for candidate, name in zip(candidates, _names(candidates, wanted.noun, kb), strict=True)
    ]
    return [
        verdict._replace(features={f"{prefix}: {k}": v for k, v in verdict.features.items()})
        for verdict in found
    ]


def _names(candidates: Sequence[Candidate], noun: str, kb: KnowledgeBase) -> list[Entity | None]:
    """The stored name in each candidate, by way of its alias if only that has labels."""
    spellings = [_spellings(candidate.text, noun, kb) for candidate in candidates]
    stored = kb.entities.get({spelling for keys in spellings for spelling in keys})
    names = []
    for keys in spellings:
        found = [stored[spelling] for spelling in keys if spelling in stored]
        names.append(next((name for name in found if name.packed_labels), found[0] if found else None))
    unlabelled = {
        i: name.key if name else spellings[i][0]
        for i, name in enumerate(names)
        if not (name and name.packed_labels)
    }
    aliased = kb.entities.by_sole_alias(unlabelled.values())
    return [aliased.get(unlabelled.get(i, ""), name) for i, name in enumerate(names)]


def _spellings(text: str, noun: str, kb: KnowledgeBase) -> list[str]:
    """A candidate may be a raw span, such as *the ferry Estonia*."""
    keys = list(linking.spellings(text, kb))
    parts = text.split()
    if len(parts) > 1:
        capitals = [
            i
            for i, part in enumerate(parts)
            if not part.islower() and (i or part.lower() not in kb.language.articles)
        ]
        if capitals and capitals[0] and capitals[-1] == len(parts) - 1:
            keys.append(key(" ".join(parts[capitals[0] :])))
        keys += filter(None, (keys[0].partition(f"{noun} ")[2], keys[0].removesuffix(f" {noun}")))
    return keys


class _Class:
    """The noun that a question asks for, and all that is like it."""

    def __init__(self, focus: str, kb: KnowledgeBase) -> None:
        language = kb.language
        self.closed_compounds = language.closed_compounds
        self.name_heads = language.name_heads | language.kinds.keys()
        self.noun = language.split_status(focus)[1]
        last = self.noun.rpartition("-")[2]
        self.head = (
            last
            if last != self.noun
            else kb.words.get(fold(last)).head or language.compound_role(last) or self._tail(kb)
        )
        self.synonyms = set(language.synonyms_of(self.noun))
        self.below = kb.wordnet.below(self.noun) or kb.wordnet.below(self.head or "")
        neighbours = kb.thesaurus.neighbours(self.noun, _NEIGHBOURS) or kb.thesaurus.neighbours(
            self.head or "", _NEIGHBOURS
        )
        self.neighbours = {neighbour.word: 1 / math.sqrt(neighbour.rank) for neighbour in neighbours}
        self.related = {self.noun, self.head, *self.synonyms, *self.below, *self.neighbours}
        self.kinds: dict[str, float] = {}
        related = [
            (self.noun, 1.0),
            (self.head or "", 0.5),
            *((word, 0.1) for word in list(self.neighbours)[:3]),
        ]
        for noun, share in related:
            counts = kb.entities.kinds_of(noun)
            for kind, count in counts.items():
                self.kinds[kind] = self.kinds.get(kind, 0.0) + share * count / math.sqrt(sum(counts.values()))
        self.members = sum(self.kinds.values())

    def _tail(self, kb: KnowledgeBase) -> str | None:
        """The head of a compound that the corpus lacks."""
        if not kb.language.closed_compounds or kb.words.get(fold(self.noun)).frequency > 5:
            return None
        return next(
            (tail for cut in range(3, len(self.noun) - 3) if kb.entities.kinds_of(tail := self.noun[cut:])),
            None,
        )

    def _endings(self, word: str) -> set[str]:
        """What a one-word name may be a compound of: *markt* in *Lammermarkt*."""
        return {word[cut:] for cut in range(3, min(len(word), 30) - 3)} if self.closed_compounds else set()

    def grade(self, noun: str, head: str) -> tuple[str, float] | None:
        if noun == self.noun:
            return "label", 1.0
        if head == self.noun or noun in self.synonyms:
            return "compound", 1.0
        if (distance := self.below.get(noun, self.below.get(head))) is not None:
            return "hyponym", 1 / (1 + distance / 3)
        if self.head and self.head in (noun, head):
            return "broader", 1.0
        if nearness := self.neighbours.get(noun) or self.neighbours.get(head):
            return "neighbour", nearness
        return None

    def judge(self, text: str, name: Entity | None) -> Verdict:
        labels = name.labels if name else []
        label, features = self._by_labels(labels)
        features |= self._by_words(text, name) | (self._by_kind(name) if name and name.kind else {})
        if name and label:
            likeness = "" if label == self.noun else f", which is like {self.noun}"
            return Verdict(features, f"{name.name} is labelled {label}{likeness}", name, label)
        if features["in name"] or features["like word in name"]:
            return Verdict(features, f"its own words suggest the class {self.noun}")
        if features["in wordnet"]:
            return Verdict(features, f"the wordnet has it under {self.noun}")
        if name and labels:
            return Verdict(
                features, f"{name.name} is labelled {labels[0][0] or 'otherwise'}, not {self.noun}"
            )
        if name and abs(fit := features.get("kind", 0.0)) > 0.5:
            return Verdict(
                features, f"its kind, {name.kind}, {'suits' if fit > 0 else 'does not suit'} {self.noun}"
            )
        return Verdict(features, f"it is not known as {self.noun}")

    def _by_labels(self, labels: list[tuple[str, str, int]]) -> tuple[str | None, Features]:
        """The label that fits best. A grade includes the lesser ones, so a better label never counts less."""
        total = sum(count for _, _, count in labels)
        related = (
            (noun, head, count)
            for noun, head, count in labels
            if noun in self.related or head in self.related
        )
        graded = [(grade, noun, count) for noun, head, count in related if (grade := self.grade(noun, head))]
        agreeing = sum(count for (grade, _), _, count in graded if grade != "neighbour")
        features = (
            {"agreeing share": agreeing / total}
            if agreeing
            else {"labelled otherwise": math.log1p(total) / 3}
        )
        if not graded:
            return None, features
        (best, strength), label, _ = min(graded, key=lambda each: (_GRADES.index(each[0][0]), -each[0][1]))
        features |= dict.fromkeys(_GRADES[_GRADES.index(best) :], 1.0) | {best: strength}
        # That something is a ferry says more than that it is a country.
        features["member of few"] = bool(agreeing) / (1 + self.members / 3)
        return label, features

    def _by_words(self, text: str, name: Entity | None) -> Features:
        parts = key(text).split()
        if len(parts) > 1:
            in_name, ends = self.noun in parts or self.head in parts, {parts[0], parts[-1]}
            in_name |= self.closed_compounds and parts[-1].endswith(self.head or self.noun)
        else:
            in_name, ends = (
                text.lower() != self.noun and text.endswith(self.head or self.noun),
                self._endings(text),
            )
        return {
            "in name": in_name,
            "like word in name": in_name or not self.related.isdisjoint(ends),
            "other word in name": len(parts) > 1
            and not in_name
            and self.related.isdisjoint(ends)
            and not self.name_heads.isdisjoint(ends),
            "in wordnet": (name.key if name else " ".join(parts)).upper() in self.below,
            "no name": 0.0 if name or not text.islower() else min(self.members / 5, 1.0),
        }

    def _by_kind(self, name: Entity) -> Features:
        expected = (self.kinds.get(name.kind or "", 0.0) + 0.25) / (self.members + 1)
        persons = self.kinds.get("person", 0.0) / self.members if self.members > 1 else 0.5
        # The kind of a name that is seen often is surer than that of a name seen once.
        sureness = min(math.log1p(name.frequency) / 4, 1.0)
        return {
            "kind": math.log(expected / 0.25),
            "odd kind": sureness * (expected < 0.15),
            "person for a thing": name.kind == "person" and " " in name.key and persons < 0.35,
            "thing for a person": sureness * (name.kind != "person" and persons > 0.7),
        }


_class = lru_cache(256)(_Class)


def _as_the_paper(noun: str, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Support]:
    """Whatever stands once in apposition to the noun goes first."""
    supports = []
    for name in _names(candidates, noun, kb):
        facts = (
            [fact for fact in kb.claims.labelling(name.key, noun) if fact.pattern == PAPER_PATTERN]
            if name
            else []
        )
        supports.append(
            Support(_DECISIVE, (f"{facts[0].name} is labelled {noun}",), (facts[0].evidence,))
            if facts
            else Support()
        )
    return supports
