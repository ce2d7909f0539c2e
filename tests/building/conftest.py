import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from qa_lexsem.corpus import pieces

NEWS = (Path(__file__).parents[2] / "fixtures" / "en" / "news.conllu").read_text(encoding="utf-8")
SHARD_BYTES = 3 * len(NEWS) // 2


@pytest.fixture(scope="session")
def write_corpus():
    """The English fixture a number of times, each with documents and a ferry of its own."""

    def write_corpus(path, copies):
        texts = (
            NEWS.replace("newdoc id = ", f"newdoc id = {n}-").replace(
                "Estonia", "Estonia" + "".join("abcdefghij"[int(digit)] for digit in str(n))
            )
            for n in copies
        )
        path.write_text("".join(texts), encoding="utf-8")
        return path

    return write_corpus


@pytest.fixture
def corpus(tmp_path, write_corpus, monkeypatch):
    """One file of about ten small shards."""
    monkeypatch.setitem(pieces.SHARD_BYTES, "conllu", SHARD_BYTES)
    return write_corpus(tmp_path / "news.conllu", range(10))


@pytest.fixture(scope="session")
def tables():
    def tables(path):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            names = [
                name
                for (name,) in connection.execute(
                    "SELECT name FROM sqlite_master WHERE rootpage AND type = 'table'"
                )
            ]
            return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in names}

    return tables


@pytest.fixture
def start():
    """Start the command with the same small shards, after running some code in its process."""
    started = []

    def start(*arguments, setup="", **options):
        code = (
            f"from qa_lexsem.corpus import pieces; pieces.SHARD_BYTES['conllu'] = {SHARD_BYTES}\n{setup}\n"
            "from qa_lexsem.cli import main; main()"
        )
        command = [sys.executable, "-c", code, "build", "--lang", "en", "--replace", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        with process:  # closes its pipes
            pass
