"""Entities, the spellings that lead to them, and how many of each kind a class has."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from qa_lexsem.model import Entity
from qa_lexsem.store.corrections import Correction
from qa_lexsem.store.database import Database, insert
from qa_lexsem.store.overlay import Overlay, no_overlay

if TYPE_CHECKING:
    import polars as pl

SCHEMA = """
CREATE TABLE entities (
    key TEXT PRIMARY KEY, name TEXT, aliases TEXT, kind TEXT, classes TEXT, mentions INTEGER,
    documents INTEGER
) WITHOUT ROWID;
CREATE TABLE aliases (
    alias TEXT, key TEXT, how TEXT, documents INTEGER, described INTEGER, usual INTEGER,
    PRIMARY KEY (alias, key)
) WITHOUT ROWID;
CREATE TABLE classes (noun TEXT, kind TEXT, count INTEGER, PRIMARY KEY (noun, kind)) WITHOUT ROWID;
"""
_INDEX = "CREATE INDEX by_length ON aliases (length(alias), alias) WHERE described AND how = 'exact'"
_COLUMNS = "e.name, e.aliases, e.kind, e.classes, e.mentions, e.documents, e.key"
_BEARERS = f"""
SELECT a.alias, a.how, a.documents, a.usual, {_COLUMNS}
FROM json_each(?) CROSS JOIN aliases a ON a.alias = value CROSS JOIN entities e ON e.key = a.key
"""
_USUAL = f"""
SELECT a.alias, {_COLUMNS} FROM json_each(?) CROSS JOIN aliases a ON a.alias = value AND a.usual
    CROSS JOIN entities e ON e.key = a.key
"""


class Bearer(NamedTuple):
    """An entity that a spelling may stand for."""

    entity: Entity
    how: str
    """`exact` for one of its own spellings; `short` for a surname; or its `acronym` or `expansion`."""
    documents: int
    """Those that use the spelling for this entity."""
    is_usual: bool


def write(
    connection: sqlite3.Connection, entities: pl.DataFrame, aliases: pl.DataFrame, classes: pl.DataFrame
) -> None:
    connection.executescript(SCHEMA)
    for table, frame in (("entities", entities), ("aliases", aliases), ("classes", classes)):
        insert(connection, table, frame)
    connection.execute(_INDEX)


def _entity(name: str, aliases: str | None, kind: str | None, classes: str | None, *rest: Any) -> Entity:
    chances = (row.split("\t") for row in classes.split("\n")) if classes else ()
    others = tuple(aliases.split("\n")) if aliases else ()
    return Entity(name, others, kind, {noun: float(chance) for noun, chance in chances}, *rest)


def _corrected(spelling: str, stored: list[Bearer], overlay: Overlay) -> list[Bearer]:
    added = (overlay.entities[key] for key in overlay.added.get(spelling, ()))
    bearers = {entity.key: Bearer(entity, "exact", entity.documents, True) for entity in added}
    for bearer in stored:
        if (spelling, bearer.entity.key) not in overlay.apart:
            entity = overlay.entities.get(bearer.entity.key, bearer.entity)
            bearers.setdefault(entity.key, bearer._replace(entity=entity))
    return list(bearers.values())


def _usual(bearers: list[Bearer]) -> Entity | None:
    return next((each.entity for each in bearers if each.is_usual), None)


class Entities:
    """Spellings are those of `Language.name_key`."""

    def __init__(self, database: Database, overlay: Callable[[], Overlay | None] = no_overlay) -> None:
        self._database, self._overlay = database, overlay
        self.kinds_of = lru_cache(20_000)(self._kinds_of)

    def bearers(self, spellings: Iterable[str]) -> dict[str, list[Bearer]]:
        """For each known spelling what it may stand for, the usual meaning first."""
        found: dict[str, list[Bearer]] = {}
        wanted = list(set(spellings))
        for alias, how, documents, usual, *entity in self._database.rows(_BEARERS, (json.dumps(wanted),)):
            found.setdefault(alias, []).append(Bearer(_entity(*entity), how, documents, usual))
        for bearers in found.values():
            bearers.sort(key=lambda bearer: (-bearer.documents, -bearer.entity.mentions))
        if overlay := self._overlay():
            corrected = {each: _corrected(each, found.get(each, []), overlay) for each in wanted}
            return {spelling: bearers for spelling, bearers in corrected.items() if bearers}
        return found

    def named(self, spelling: str) -> list[Entity]:
        return [bearer.entity for bearer in self.bearers([spelling]).get(spelling, ())]

    def get(self, spellings: Iterable[str]) -> dict[str, Entity]:
        """The usual meaning of each name. An unused surname of several people has none."""
        if not self._overlay():
            rows = self._database.rows(_USUAL, (json.dumps(list(set(spellings))),))
            return {spelling: _entity(*entity) for spelling, *entity in rows}
        usual = ((spelling, _usual(bearers)) for spelling, bearers in self.bearers(spellings).items())
        return {spelling: entity for spelling, entity in usual if entity}

    def one(self, spelling: str) -> Entity | None:
        return self.get([spelling]).get(spelling)

    def by_key(self, keys: Iterable[str]) -> dict[str, Entity]:
        sql = f"SELECT {_COLUMNS} FROM json_each(?) CROSS JOIN entities e ON e.key = value"
        keys, corrected = list(keys), self._corrected()
        stored = (_entity(*row) for row in self._database.rows(sql, (json.dumps(keys),)))
        return {entity.key: entity for entity in stored} | {k: corrected[k] for k in keys if k in corrected}

    def prominent(self, count: int) -> list[Entity]:
        """The named things with most mentions."""
        sql = "SELECT key FROM entities WHERE kind IS NOT 'term' ORDER BY mentions DESC LIMIT ?"
        keys = [key for (key,) in self._database.rows(sql, (count,))]
        found = self.by_key(keys)
        return list({found[key].key: found[key] for key in keys}.values())

    def meant(self, correction: Correction) -> list[Entity]:
        """What a correction in force is about."""
        overlay = self._overlay()
        return overlay.meant(correction) if overlay else []

    def is_corrected(self, key: str) -> bool:
        return key in self._corrected()

    def are_kept_apart(self, spelling: str, key: str) -> bool:
        overlay = self._overlay()
        return overlay is not None and (spelling, key) in overlay.apart

    def _corrected(self) -> dict[str, Entity]:
        overlay = self._overlay()
        return overlay.entities if overlay else {}

    def __iter__(self) -> Iterator[Entity]:
        sql, last = f"SELECT {_COLUMNS} FROM entities e WHERE key > ? ORDER BY key LIMIT 10000", ""
        corrected = self._corrected()
        yield from {entity.key: entity for entity in corrected.values()}.values()
        while page := [_entity(*row) for row in self._database.rows(sql, (last,))]:
            yield from (entity for entity in page if entity.key not in corrected)
            last = page[-1].key

    def spellings_after(self, start: str) -> list[str]:
        """Some spellings of described entities that go on after these words."""
        longer = "alias > ?1 || ' ' AND alias < ?1 || '!'"
        sql = f"SELECT DISTINCT alias FROM aliases WHERE {longer} AND described AND how = 'exact' LIMIT 20"
        return [alias for (alias,) in self._database.rows(sql, (start,))]

    def spellings_of_length(self, shortest: int, longest: int) -> list[str]:
        """Of described entities."""
        sql = "SELECT alias FROM aliases WHERE length(alias) BETWEEN ? AND ? AND described AND how = 'exact'"
        return [alias for (alias,) in self._database.rows(sql, (shortest, longest))]

    def size_of(self, noun: str) -> int:
        """How many entities a class has."""
        return sum(self.kinds_of(noun).values())

    def _kinds_of(self, noun: str) -> dict[str, int]:
        """How many entities of each kind a class has."""
        return dict(self._database.rows("SELECT kind, count FROM classes WHERE noun = ?", (noun,)))
