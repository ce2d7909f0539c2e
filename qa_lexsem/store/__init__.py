"""The knowledge base: one SQLite file. Each module holds one group of tables, with all their SQL."""

import copy
import os
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from qa_lexsem import languages
from qa_lexsem.model import Method
from qa_lexsem.scoring.weights import Weights
from qa_lexsem.store import settings
from qa_lexsem.store.claims import Claims
from qa_lexsem.store.classes import ClassTables
from qa_lexsem.store.corrections import CorrectionTables
from qa_lexsem.store.database import FORMAT_VERSION, Database
from qa_lexsem.store.definitions import Definitions
from qa_lexsem.store.entities import Entities
from qa_lexsem.store.overlay import CurrentOverlay
from qa_lexsem.store.passages import Passages
from qa_lexsem.store.roles import RoleTables
from qa_lexsem.store.taxonomy import Taxonomy
from qa_lexsem.store.thesaurus import ThesaurusTables
from qa_lexsem.store.words import Words

_REMEMBERED = 512  # results of each cached function


class KnowledgeBase:
    """An open knowledge base: the `kb` of every hook. It reads the file that was there when it was opened."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        method: Method | None = None,
        weights: Weights | str | os.PathLike[str] | None = None,
    ) -> None:
        if weights is None:
            weights = Weights()
        self.weights = weights if isinstance(weights, Weights) else Weights.read(weights)
        self.path = Path(path).absolute()
        self.database = Database(Path(path))
        self._read_only_original: os.stat_result | None = None
        if self.database.version < FORMAT_VERSION:
            self._migrate()
        lang, built_with = settings.read(self.database)
        self.method = method or built_with
        self.language = languages.get(lang)
        self.passages = Passages(self.database)
        self.corrections = CorrectionTables(self.database)
        self._stored = Entities(self.database), Claims(self.database)
        overlay = CurrentOverlay(self.corrections, *self._stored, self.language.name_key)
        self.entities = Entities(self.database, overlay)
        self.claims = Claims(self.database, overlay)
        self.definitions = Definitions(self.database)
        self.classes = ClassTables(self.database)
        self.words = Words(self.database)
        self.roles = RoleTables(self.database)
        self.wordnet = Taxonomy(self.database)
        self.thesaurus = ThesaurusTables(self.database)
        self._caches: dict[object, Callable[..., Any]] = {}
        self._revision = self.database.revision()

    def _migrate(self) -> None:
        from qa_lexsem.building.migration import migrated  # it needs Polars, which asking does not

        self.database.close()
        original = self.path.stat()
        self.database = Database(path := migrated(self.path))
        if path != self.path:
            self._read_only_original = original

    def is_superseded(self) -> bool:
        """Whether its path now holds another knowledge base."""
        if self._read_only_original and self.path.exists():
            now, then = self.path.stat(), self._read_only_original
            if (now.st_ino, now.st_mtime_ns) != (then.st_ino, then.st_mtime_ns):
                return True
        return self.database.is_superseded()

    @cached_property
    def uncorrected(self) -> KnowledgeBase:
        """The same file without people's verdicts and corrections."""
        view = copy.copy(self)
        view.entities, view.claims = self._stored
        view.roles = RoleTables(self.database, obeying=False)
        view.corrections = CorrectionTables(self.database, obeying=False)
        view._caches = {}
        return view

    def cached[T](self, function: Callable[..., T], *arguments: Hashable) -> T:
        """`function(*arguments, kb)`, remembered until a verdict or a correction changes."""
        if (revision := self.database.revision()) != self._revision:
            self._caches, self._revision = {}, revision
        caches = self._caches
        if function not in caches:
            caches[function] = lru_cache(_REMEMBERED)(function)
        return caches[function](*arguments, self)

    def close(self) -> None:
        self._caches = {}
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
