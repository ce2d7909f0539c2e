"""What a build must know of the knowledge base that it replaces, whatever the format of that."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qa_lexsem.model import Method
from qa_lexsem.thesaurus.settings import Settings
from qa_lexsem.wordnet import Wordnet


@dataclass(frozen=True)
class Predecessor:
    """All is None or empty that a damaged file has lost."""

    lang: str | None = None
    method: Method | None = None
    thesaurus: Settings | None = None
    zipped_wordnet: bytes | None = None
    wordnet_key: str | None = None
    """Names the file that the wordnet came from, so that the same file is not read again."""
    documents: tuple[str, ...] = ()

    def wordnet(self) -> Wordnet | None:
        return Wordnet(**json.loads(zlib.decompress(self.zipped_wordnet))) if self.zipped_wordnet else None


def read(path: Path) -> Predecessor:
    if not path.is_file():
        return Predecessor()
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short

        def column(name: str, table: str) -> list[Any]:
            try:
                return [value for (value,) in connection.execute(f"SELECT {name} FROM {table}")]
            except sqlite3.DatabaseError:
                return []

        def value(name: str, table: str) -> Any:
            return next(iter(column(name, table)), None)

        thesaurus = value("settings", "thesaurus_settings")
        return Predecessor(
            lang=value("language", "settings"),
            method=value("method", "settings"),
            thesaurus=Settings.from_json(thesaurus) if thesaurus else None,
            zipped_wordnet=value("zipped_json", "wordnet"),
            wordnet_key=value("wordnet_key", "settings"),
            documents=tuple(column("name", "documents")),
        )
