"""What a knowledge base was built with."""

import sqlite3

from qa_lexsem.model import Method
from qa_lexsem.store.database import Database


def write(connection: sqlite3.Connection, lang: str, method: Method) -> None:
    connection.execute("CREATE TABLE settings (language TEXT, method TEXT, wordnet_key TEXT)")
    connection.execute("INSERT INTO settings VALUES (?, ?, NULL)", (lang, method))


def write_wordnet_key(connection: sqlite3.Connection, key: str | None) -> None:
    connection.execute("UPDATE settings SET wordnet_key = ?", (key,))


def read(database: Database) -> tuple[str, Method]:
    lang, method = database.rows("SELECT language, method FROM settings")[0]
    return lang, method
