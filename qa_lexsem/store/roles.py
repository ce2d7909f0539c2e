"""The list of function nouns: the seeds that a build stores, under a person's verdicts."""

import sqlite3
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from qa_lexsem.languages import Language
from qa_lexsem.store import verdicts
from qa_lexsem.store.database import Database

if TYPE_CHECKING:
    from qa_lexsem.wordnet import Wordnet


def write(connection: sqlite3.Connection, language: Language, wordnet: Wordnet | None) -> None:
    """Store the starter list and the words under *leader*."""
    seeds = dict.fromkeys(language.roles, "starter")
    if wordnet:
        seeds = _from_wordnet(wordnet.words_under(widest_sense(wordnet, language.leader))) | seeds
    connection.execute("CREATE TABLE seeds (word TEXT PRIMARY KEY, source TEXT) WITHOUT ROWID")
    connection.executemany("INSERT INTO seeds VALUES (?, ?)", sorted(seeds.items()))


def widest_sense(wordnet: Wordnet, word: str) -> list[str]:
    """The default, if the word has any sense: *leader* as a person has by far the most words under it."""
    return sorted(wordnet.senses.get(word, ()), key=lambda sense: -len(wordnet.words_under([sense])))[:1]


def _from_wordnet(words: Iterable[str]) -> dict[str, str]:
    return {word: "wordnet" for word in words if word.islower()}


class FunctionNouns:
    """The list as it stands at one moment."""

    def __init__(self, seeds: dict[str, str], verdicts: dict[str, bool]) -> None:
        self.seeds, self.verdicts = seeds, verdicts

    def admits(self, noun: str, head: str | None = None) -> bool:
        """A compound counts if its head does, unless it has a verdict of its own."""
        if noun in self.verdicts:
            return self.verdicts[noun]
        return noun in self.seeds or (head is not None and self.admits(head))

    def words(self) -> set[str]:
        """The seeds that stand, and the accepted words."""
        return {word for word in (*self.seeds, *self.verdicts) if self.admits(word)}


class RoleTables:
    def __init__(self, database: Database, *, obeying: bool = True) -> None:
        """Without `obeying` there are no verdicts, which shows what the seeds alone would give."""
        self._database, self._obeying = database, obeying
        self._current: tuple[object, FunctionNouns] | None = None

    def _seeds(self) -> dict[str, str]:
        built = dict(self._database.rows("SELECT word, source FROM seeds"))
        if chosen := verdicts.read_senses(self._database, "leader"):
            starter = {word: source for word, source in built.items() if source == "starter"}
            return _from_wordnet(chain(*chosen.values())) | starter
        return built

    def current(self) -> FunctionNouns:
        """With the latest verdicts, also those that another process gave."""
        revision = self._database.revision()
        if self._current is None or self._current[0] != revision:
            given = verdicts.read(self._database) if self._obeying else {}
            self._current = revision, FunctionNouns(self._seeds(), given)
        return self._current[1]
