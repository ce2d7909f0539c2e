import shutil
import sqlite3
import weakref
from contextlib import closing

import psutil
import pytest

import qa_lexsem
from qa_lexsem import LexsemError
from qa_lexsem.text import words


def set_pragma(path, pragma):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA {pragma}")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "no such knowledge base"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "truncated"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "truncated"),
        (lambda path: path.write_bytes(path.read_bytes()[:80]), "truncated"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("Wat is Sabena?\n" * 100), "not a knowledge base"),
        (lambda path: set_pragma(path, "application_id = 7"), "not a knowledge base"),
        (lambda path: set_pragma(path, "user_version = 99"), "newer format 99"),
    ],
)
def test_a_file_that_will_not_open_says_why(nl_kb, tmp_path, spoil, message):
    path = tmp_path / "a #1?.kb"
    shutil.copy(nl_kb, path)
    assert qa_lexsem.load(path).define("Sabena")
    spoil(path)
    with pytest.raises(LexsemError, match=message):
        qa_lexsem.load(path)


def test_a_loaded_knowledge_base_follows_a_rebuild(nl_kb, en_kb, tmp_path):
    path = shutil.copy(nl_kb, tmp_path / "news.kb")
    lex = qa_lexsem.load(path)
    assert lex.define("Sabena")[0].text == "Belgische luchtvaartmaatschappij"
    shutil.move(shutil.copy(en_kb, tmp_path / "next.kb"), path)
    assert lex.define("Sabena")[0].text == "Belgian airline"


def test_a_loaded_knowledge_base_follows_a_copy_over_its_file(nl_kb, en_kb, tmp_path):
    path = shutil.copy(nl_kb, tmp_path / "live.kb")
    with qa_lexsem.load(path) as lex, qa_lexsem.KnowledgeBase(path) as kept:
        assert lex.labels("Sabena")[0].label == "luchtvaartmaatschappij"
        shutil.copyfile(en_kb, path)
        assert lex.labels("Sabena")[0].label == "airline"
        with pytest.raises(LexsemError, match="overwritten"):
            kept.entities.named("sabena")


def test_a_host_waits_for_a_copy_that_is_under_way(nl_kb, en_kb, tmp_path, monkeypatch):
    path = shutil.copy(nl_kb, tmp_path / "live.kb")
    with qa_lexsem.load(path) as lex:
        path.write_bytes(en_kb.read_bytes()[:20_000])
        monkeypatch.setattr("qa_lexsem.knowledge.time.sleep", lambda _: shutil.copyfile(en_kb, path))
        assert lex.labels("Sabena")[0].label == "airline"


def open_files(folder):
    return [file.path for file in psutil.Process().open_files() if file.path.startswith(str(folder))]


def test_replaced_and_closed_knowledge_bases_are_let_go(en_kb, tmp_path):
    path = shutil.copy(en_kb, tmp_path / "live.kb")
    with qa_lexsem.load(path) as lex:
        earlier = []
        for _ in range(3):
            for question in ("What is Sabena?", "Who is the mayor of Paris?", "Which ferry sank?"):
                assert lex.answer(question).answers
            earlier.append(weakref.ref(lex.kb.database))
            shutil.move(shutil.copy(en_kb, tmp_path / "next.kb"), path)
        assert lex.labels("Sabena")
        assert [database() for database in earlier] == [None] * 3
    assert open_files(tmp_path) == []
    with pytest.raises(LexsemError, match="closed"):
        lex.answer("What is Sabena?")


def test_a_knowledge_base_kept_across_a_rebuild_leaves_the_new_journal_alone(en_kb, tmp_path):
    path = shutil.copy(en_kb, tmp_path / "live.kb")
    with qa_lexsem.KnowledgeBase(path) as old:
        shutil.move(shutil.copy(en_kb, tmp_path / "next.kb"), path)
        with closing(sqlite3.connect(path)) as writer, writer:
            writer.execute("PRAGMA synchronous = OFF")  # the journal is then complete at once
            writer.execute("INSERT INTO verdicts VALUES ('bursar', 1)")
            assert old.entities.named("sabena") and old.roles.current().verdicts == {}
            assert (tmp_path / "live.kb-journal").exists()
    with qa_lexsem.KnowledgeBase(path) as new:
        assert new.roles.current().verdicts == {"bursar": True}


@pytest.mark.parametrize("word", ["CO₂", "ﬁnance", "Йошкар", "Ĳssel", "Ελλάδα", "Straße"])
def test_the_index_folds_words_as_queries_do(built, word):
    lex = built("en", f"We/PRON/2/nsubj study/VERB/0/root {word}/NOUN/2/obj")
    assert len(lex.kb.passages.containing_all(words(word), 5)) == 1
