"""The knowledge base: one SQLite file. Each module holds one group of tables, with all their SQL."""

import os
from pathlib import Path

from qa_lexsem import languages
from qa_lexsem.model import Method
from qa_lexsem.store import settings
from qa_lexsem.store.claims import Claims
from qa_lexsem.store.database import Database
from qa_lexsem.store.entities import Entities
from qa_lexsem.store.passages import Passages
from qa_lexsem.store.roles import RoleTables
from qa_lexsem.store.taxonomy import Taxonomy
from qa_lexsem.store.thesaurus import ThesaurusTables
from qa_lexsem.store.words import Words


class KnowledgeBase:
    """An open knowledge base: the `kb` of every hook. It reads the file that was there when it was opened."""

    def __init__(self, path: str | os.PathLike[str], method: Method | None = None) -> None:
        self.path = Path(path)
        self.database = Database(self.path)
        lang, built_with = settings.read(self.database)
        self.method = method or built_with
        self.language = languages.get(lang)
        self.passages = Passages(self.database)
        self.entities = Entities(self.database)
        self.claims = Claims(self.database)
        self.words = Words(self.database)
        self.roles = RoleTables(self.database)
        self.wordnet = Taxonomy(self.database)
        self.thesaurus = ThesaurusTables(self.database)
