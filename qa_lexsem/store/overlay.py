"""Corrections laid over the stored entities and claims, which themselves never change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from qa_lexsem.model import Entity
from qa_lexsem.store.corrections import Correction, Corrections, CorrectionTables

if TYPE_CHECKING:
    from qa_lexsem.store.claims import Claim, Claims
    from qa_lexsem.store.entities import Entities


class Overlay:
    def __init__(
        self, corrections: Corrections, entities: Entities, claims: Claims, name_key: Callable[[str], str]
    ) -> None:
        """`entities` and `claims` are the uncorrected ones."""
        self.corrections = corrections
        self._stored, self._name_key = entities, name_key
        self.entities: dict[str, Entity] = {}
        """Those that differ from what is stored, under every key that they have had."""
        self.added: defaultdict[str, list[str]] = defaultdict(list)
        """The keys that a spelling now leads to."""
        self.apart: set[tuple[str, str]] = set()
        """A spelling, and a key that it no longer leads to."""
        self._detached: dict[tuple[str, str], str] = {}
        self._sources: dict[str, set[str]] = {}
        self._judged: defaultdict[str, list[tuple[Correction, set[str]]]] = defaultdict(list)
        for correction in corrections.of("not same as"):
            self._keep_apart(correction)
        for correction in corrections.of("same as"):
            self._merge(correction)
        for correction in (*corrections.of("is not"), *corrections.of("is indeed")):
            self._judge(correction)
        for key in {entity.key for entity in self.entities.values()}:
            self._reclassify(self.entities[key], claims)

    def sources(self, key: str) -> set[str]:
        """The stored entities that an entity has claims from."""
        return self._sources.get(self.entities[key].key, {key}) if key in self.entities else {key}

    def corrected(self, claim: Claim) -> Claim | None:
        """The claim under its present names; None if it is rejected."""
        if claim.organisation_key in self.entities:
            body = self._owner(claim.organisation_key, claim.organisation_spelling or "")
            claim = claim._replace(organisation=body.name, organisation_key=body.key)
        if claim.key not in self.entities:
            return claim
        entity = self._owner(claim.key, claim.spelling, self._name_key(claim.mention or ""))
        claim = claim._replace(key=entity.key, name=entity.name)
        for correction, organisations in self._judged.get(entity.key, ()):
            is_there = not organisations or claim.organisation_key in organisations
            if is_there and correction.value in (claim.noun, claim.head):
                if correction.action == "is not":
                    return None
                claim = claim._replace(chance=1.0, sure=True)
        return claim

    def meant(self, correction: Correction) -> list[Entity]:
        """A class is rejected for all that have this very name; anything else is said of the best known."""
        found = _bearing(self._named(correction.name), correction.namesake)
        spelling = self._name_key(correction.name)
        namesakes = [each for each in found[1:] if self._name_key(each.name) == spelling]
        return found[:1] + namesakes if correction.action == "is not" else found[:1]

    def _owner(self, key: str, *spellings: str) -> Entity:
        keys = (self._detached.get((spelling, key)) for spelling in spellings)
        return self.entities[next(filter(None, keys), key)]

    def _named(self, name: str) -> list[Entity]:
        spelling = self._name_key(name)
        stored = [each for each in self._stored.named(spelling) if (spelling, each.key) not in self.apart]
        added = [self.entities[key] for key in self.added.get(spelling, ())]
        return added + [self.entities.get(entity.key, entity) for entity in stored]

    def _keep_apart(self, correction: Correction) -> None:
        for one, other in ((correction.name, correction.value), (correction.value, correction.name)):
            namesake = correction.namesake if one == correction.name else ""
            for entity in _bearing(self._named(one), namesake)[:1]:
                spelling = self._name_key(other)
                if spelling == self._name_key(entity.name):
                    continue  # the entity keeps its own name, and the other spelling leaves
                if entity.key in (each.key for each in self._named(other)):
                    self._detach(other, entity)
                    return
                self.apart.add((spelling, entity.key))

    def _detach(self, name: str, entity: Entity) -> None:
        spelling = self._name_key(name)
        key = self._detached[spelling, entity.key] = f"{spelling}#{entity.key}"
        aliases = tuple(alias for alias in entity.aliases if self._name_key(alias) != spelling)
        self.entities[entity.key] = replace(entity, aliases=aliases)
        self.entities[key] = replace(entity, name=name, aliases=(), mentions=1, documents=1, key=key)
        self._sources[key] = self.sources(entity.key)
        self.apart.add((spelling, entity.key))
        self.added[spelling].append(key)

    def _merge(self, correction: Correction) -> None:
        """The better known name stays. One that the corpus lacks becomes an alias."""
        found = [
            *_bearing(self._named(correction.name), correction.namesake)[:1],
            *self._named(correction.value)[:1],
        ]
        parts = sorted({entity.key: entity for entity in found}.values(), key=lambda entity: -entity.mentions)
        if not parts:
            return
        names = [name for part in parts for name in (part.name, *part.aliases)]
        known = set(map(self._name_key, names))
        names += [name for name in (correction.name, correction.value) if self._name_key(name) not in known]
        merged = replace(
            parts[0],
            aliases=tuple(dict.fromkeys(name for name in names if name != parts[0].name)),
            mentions=sum(part.mentions for part in parts),
            documents=sum(part.documents for part in parts),
        )
        self._sources[merged.key] = set().union(*(self.sources(part.key) for part in parts))
        self._put(merged, [part.key for part in parts])
        self.added[self._name_key(correction.value)].insert(0, merged.key)
        if not correction.namesake:
            self.added[self._name_key(correction.name)].insert(0, merged.key)

    def _judge(self, correction: Correction) -> None:
        organisations = {self._name_key(correction.organisation)} - {""}
        organisations |= {entity.key for entity in self._named(correction.organisation)}
        for entity in self.meant(correction):
            self.entities.setdefault(entity.key, entity)
            self._judged[entity.key].append((correction, organisations))

    def _reclassify(self, entity: Entity, claims: Claims) -> None:
        """An entity keeps the classes that one of its claims still gives it."""
        sources = sorted(self.sources(entity.key))
        stored = (claim for key in sources for claim in claims.about(key, doubtful=True))
        own = [claim for claim in filter(None, map(self.corrected, stored)) if claim.key == entity.key]
        nouns = {noun for claim in own if claim.sure or claim.term for noun in (claim.noun, claim.head)}
        classes = {c.value: 1.0 for c, _ in self._judged.get(entity.key, ()) if c.action == "is indeed"}
        parts = sorted(self._stored.by_key(sources).values(), key=lambda part: -part.mentions)
        for noun, chance in (pair for part in parts for pair in part.classes.items() if pair[0] in nouns):
            classes[noun] = max(chance, classes.get(noun, 0.0))
        self._put(replace(entity, classes=classes), [entity.key])

    def _put(self, entity: Entity, replaced: Iterable[str]) -> None:
        replaced = set(replaced)
        earlier = [key for key, each in self.entities.items() if each.key in replaced]
        self.entities |= dict.fromkeys([*replaced, *earlier], entity)


class CurrentOverlay:
    """Gives the overlay of the corrections now in force, or None if there are none."""

    def __init__(
        self, tables: CorrectionTables, entities: Entities, claims: Claims, name_key: Callable[[str], str]
    ) -> None:
        self._tables, self._stored = tables, (entities, claims, name_key)
        self._overlay: Overlay | None = None

    def __call__(self) -> Overlay | None:
        corrections, overlay = self._tables.current(), self._overlay
        if not corrections:
            return None
        if overlay is None or overlay.corrections is not corrections:
            overlay = self._overlay = Overlay(corrections, *self._stored)
        return overlay


def no_overlay() -> None:
    return None


def _bearing(bearers: list[Entity], namesake: str) -> list[Entity]:
    """Those bearers of a name that have the class or kind `namesake`, if one is given."""
    return [each for each in bearers if not namesake or namesake == each.kind or namesake in each.classes]
