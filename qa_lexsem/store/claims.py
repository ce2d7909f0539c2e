"""Claims: an entity is a noun, with modifiers, perhaps at an organisation, on the evidence of a sentence.

Labels, functions, definitions and offices are all readings of this one table.
"""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.model import Evidence
from qa_lexsem.store.database import Database, insert
from qa_lexsem.store.overlay import Overlay, no_overlay
from qa_lexsem.store.passages import INDEX_OPTIONS, any_of
from qa_lexsem.text import words

if TYPE_CHECKING:
    import polars as pl

PAPER_PATTERN = "apposition"
PAPER_LINK = "preposition"


class Claim(NamedTuple):
    """What one document says of an entity in one wording."""

    id: int
    key: str
    name: str
    """The entity's own, whatever the sentence calls it."""
    spelling: str
    """The key of the name that the document gives it."""
    mention: str | None
    """The words that stand for it in the sentence: a name, a surname or a pronoun."""
    noun: str
    """Empty where the phrase is what an acronym stands for."""
    head: str | None
    plural: bool
    phrase: str
    before: str | None
    after: str | None
    clause: str | None
    locative: str | None
    """A prepositional phrase after the name: the museum Hermitage *in St Petersburg*."""
    pattern: str
    frequency: int
    person: bool
    term: bool
    """Whether it is about a common noun, and no name."""
    organisation: str | None
    organisation_key: str | None
    organisation_spelling: str | None
    link: str | None
    """How the sentence ties the role to the organisation."""
    status: str | None
    ordinal: int | None
    past: bool
    since: int | None
    until: int | None
    year: int | None
    context_year: int | None
    """The last year that the text named before it."""
    document_year: int | None
    document_country: str | None
    """The country that the document names far more often than any other."""
    born: int | None
    died: int | None
    took_office: int | None
    left_office: int | None
    """A year in which the person left some role, which the sentence that says so does not name."""
    other_terms: str | None
    predecessor: str | None
    successor: str | None
    event: str | None
    """`start` or `end`, where the sentence tells of taking or leaving the role."""
    chance: float
    """That the sentence bears the claim out."""
    sure: bool
    """The tables show no other claims, but an answer may rest on one."""
    sentence_id: int
    sentence: str
    doc: str
    title: str | None
    date: str | None
    topic: str | None
    topic_key: str | None
    position: int
    """Of the sentence in its document."""

    @property
    def evidence(self) -> Evidence:
        referent = self.name if self.mention and self.mention != self.name else None
        return Evidence(
            self.doc, self.sentence, self.date, self.title, self.sentence_id, self.mention, referent
        )


STORED = Claim._fields[1 : Claim._fields.index("sentence")]
"""The columns of the table, after its id. The other fields come from the sentence and its document."""

_SCHEMA = f"""
CREATE TABLE claims (id INTEGER PRIMARY KEY, {", ".join(STORED)});
CREATE VIRTUAL TABLE holders USING fts5(role, about, detail=column, {INDEX_OPTIONS});
"""
_INDEXES = """
CREATE INDEX claims_by_entity ON claims (key, noun);
CREATE INDEX claims_by_noun ON claims (noun);
CREATE INDEX claims_by_head ON claims (head) WHERE head IS NOT NULL;
CREATE INDEX claims_by_organisation ON claims (organisation_key) WHERE organisation_key IS NOT NULL;
"""
_SELECT = """
SELECT c.*, s.text, d.name, d.title, d.date, d.topic, d.topic_key, s.id - d.start
FROM {source} CROSS JOIN sentences s ON s.id = sentence_id CROSS JOIN documents d ON d.id = document
WHERE {condition}
"""
_PAGE = 20_000
_AMONG = "IN (SELECT value FROM json_each(?1))"


def write(connection: sqlite3.Connection, claims: pl.DataFrame, holders: pl.DataFrame) -> None:
    connection.executescript(_SCHEMA)
    insert(connection, "claims", claims.select(STORED).with_row_index("id", 1))
    insert(connection, "holders", holders.rename({"id": "rowid"}))
    connection.executescript(_INDEXES)


class Claims:
    def __init__(self, database: Database, overlay: Callable[[], Overlay | None] = no_overlay) -> None:
        self._database, self._overlay = database, overlay

    def about(self, key: str, limit: int = -1, *, doubtful: bool = False) -> list[Claim]:
        """The claims about an entity, most frequent first."""
        if (overlay := self._overlay()) and key in overlay.entities:
            found = self._select(f"c.key {_AMONG} ORDER BY frequency DESC, c.id", self._sources([key]))
            own = [c for c in found if c.key == overlay.entities[key].key and (c.sure or doubtful)]
            return own if limit < 0 else own[:limit]
        return self._select(
            "c.id IN (SELECT id FROM claims WHERE key = ? AND (sure OR ?) "
            "ORDER BY sure DESC, frequency DESC, id LIMIT ?) ORDER BY frequency DESC, c.id",
            key,
            doubtful,
            limit,
        )

    def at(self, organisation_key: str, nouns: Collection[str] | None = None) -> list[Claim]:
        """All claims of a role at an entity; with `nouns`, only of those and their compounds."""
        of_role = "" if nouns is None else f"AND (+noun {_AMONG} OR +head {_AMONG})"
        condition = f"organisation_key IN (SELECT value FROM json_each(?2)) {of_role}"
        found = self._select(condition, json.dumps(list(nouns or ())), self._sources([organisation_key]))
        return [claim for claim in found if claim.organisation_key == organisation_key]

    def with_role(self, nouns: Collection[str], persons: Collection[str] | None = None) -> list[Claim]:
        """The claims, doubtful ones too, that a person is one of these nouns or a compound of one."""
        if persons is None:
            return self._select(f"(noun {_AMONG} OR head {_AMONG}) AND person", json.dumps([*nouns]))
        condition = (
            f"c.key IN (SELECT value FROM json_each(?2)) AND (+noun {_AMONG} OR +head {_AMONG}) AND person"
        )
        return self._select(condition, json.dumps([*nouns]), self._sources(persons))

    def of_class(self, noun: str) -> list[Claim]:
        """The sure claims with this noun, or with a compound that ends in it."""
        found = self._select(
            "(noun = ?1 OR head = ?1) AND (sure OR ?2) ORDER BY c.id", noun, bool(self._overlay())
        )
        return [claim for claim in found if claim.sure]  # a correction may have confirmed a doubtful one

    def labelling(self, key: str, noun: str, limit: int = -1) -> list[Claim]:
        """The sure claims that an entity is this noun, or a compound of it."""
        if (overlay := self._overlay()) and key in overlay.entities:
            found = [claim for claim in self.about(key) if noun in (claim.noun, claim.head)]
            return found if limit < 0 else found[:limit]
        return self._select("c.key = ?1 AND (noun = ?2 OR +head = ?2) AND sure LIMIT ?3", key, noun, limit)

    def evidence(self, key: str, noun: str) -> tuple[Evidence, ...]:
        """One sentence for a label."""
        return tuple(claim.evidence for claim in self.labelling(key, noun, 1))

    def holders(self, roles: Sequence[str], about: Sequence[Sequence[str]], limit: int) -> list[Claim]:
        """Persons with one of the roles, where a word of each group in `about` says where they hold it."""
        query = f"role: ({any_of(''.join(words(role)) for role in roles)})"
        query += "".join(f" AND about: ({any_of(forms)})" for forms in about)
        source = "holders CROSS JOIN claims c ON c.id = holders.rowid"
        return self._select("holders MATCH ? LIMIT ?", query, limit, source=source)

    def __iter__(self) -> Iterator[Claim]:
        """All sure claims, those of one entity together."""
        overlay = self._overlay()
        corrected = {entity.key for entity in overlay.entities.values()} if overlay else set()
        for key in sorted(corrected):
            yield from self.about(key)
        for start in range(0, self._database.value("SELECT coalesce(max(id), 0) FROM claims"), _PAGE):
            page = self._select("c.id > ? AND c.id <= ? AND sure ORDER BY c.id", start, start + _PAGE)
            yield from (claim for claim in page if claim.key not in corrected)

    def _sources(self, keys: Iterable[str]) -> str:
        """In JSON, the stored keys that may hold the claims of some entities."""
        overlay = self._overlay()
        return json.dumps([source for key in keys for source in overlay.sources(key)] if overlay else [*keys])

    def _select(self, condition: str, *parameters: object, source: str = "claims c") -> list[Claim]:
        rows = self._database.rows(_SELECT.format(source=source, condition=condition), parameters)
        claims = map(Claim._make, rows)
        if overlay := self._overlay():
            return list(filter(None, map(overlay.corrected, claims)))
        return list(claims)
