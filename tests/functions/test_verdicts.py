import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import LexsemError
from qa_lexsem.functions.seeds import Senses
from qa_lexsem.store import decisions, verdicts

# With a cache this small, the transaction reaches the file itself before it ends.
DIES_MIDWAY = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("PRAGMA cache_size = 1")
connection.execute("DELETE FROM verdicts")
connection.executemany("INSERT INTO verdicts VALUES (?, 1)", [(f"half{n}",) for n in range(20000)])
os._exit(1)
"""
MANY = {f"word {n}": n % 3 == 0 for n in range(3000)}


def stored(path):
    with qa_lexsem.load(path) as lex:
        return lex.kb.roles.current().verdicts


def test_a_verdict_changes_answers_at_once(path):
    lex = qa_lexsem.load(path)

    def from_table(question):
        found = lex.hook.lexsem_function_holders(question=lex.analyse(question), kb=lex.kb)
        return [answer.text for answer in found or ()]

    bursar, chairman = "Who is the bursar of Ouzel College?", "Who is the chairman of Unilever?"
    assert from_table(bursar) == []
    assert lex.answer(chairman).answers[0].text == "Morris Tabaksblat"
    verdicts.write(path, {"bursar": True, "chairman": False})
    assert from_table(bursar) == ["Hester Maybrick"]
    assert lex.answer(chairman).answers == []
    verdicts.write(path, {"chairman": None})
    assert lex.answer(chairman).answers[0].text == "Morris Tabaksblat"


def test_writers_at_once_lose_nothing(path):
    words = [f"word {n}" for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda word: verdicts.write(path, {word: True}), words))
    assert stored(path) == dict.fromkeys(words, True)


def test_no_one_is_overruled_unawares(path):
    verdicts.write(path, {"bursar": True}, {"bursar": None})
    verdicts.write(path, {"bursar": True}, {"bursar": None})
    with pytest.raises(decisions.Conflict):
        verdicts.write(path, {"bursar": False}, {"bursar": None})
    assert stored(path) == {"bursar": True}


@pytest.mark.parametrize("second", [True, False, None])
def test_undo_never_erases_a_later_decision(path, second):
    mine = verdicts.write(path, {"bursar": True})
    theirs = verdicts.write(path, {"bursar": second})
    with pytest.raises(decisions.Conflict):
        decisions.undo(path, mine)
    assert stored(path).get("bursar") == second
    decisions.undo(path, theirs)
    assert stored(path) == {"bursar": True}
    decisions.undo(path, mine)
    assert stored(path) == {}


def test_a_step_or_an_undo_that_is_repeated_is_taken_once(path):
    verdicts.write(path, {"bursar": True}, step_id="first")
    decisions.undo(path, "first")
    verdicts.write(path, {"bursar": False})
    verdicts.write(path, {"bursar": True}, step_id="first")
    decisions.undo(path, "first")
    assert stored(path) == {"bursar": False}


def test_senses_chosen_elsewhere_are_not_dropped(kb):
    mine, theirs = Senses(kb), Senses(kb)
    theirs.choose({"leader": ["boss", "official"]})
    with pytest.raises(decisions.Conflict):
        mine.choose({"leader": ["chair"]}, seen={"leader": ["boss"]})
    assert "bursar" in kb.roles.current().seeds
    step = mine.choose({"leader": ["chair"]}, seen={"leader": ["boss", "official"]})
    assert "bursar" not in kb.roles.current().seeds
    decisions.undo(kb.path, step)
    assert "bursar" in kb.roles.current().seeds


def test_a_read_only_knowledge_base_says_so(path):
    path.chmod(0o444)
    with pytest.raises(LexsemError, match="read-only, so nothing was saved"):
        verdicts.write(path, {"bursar": True})
    assert stored(path) == {}


def test_verdicts_given_before_and_during_a_rebuild_survive_it(path, build_english):
    given = {"bursar": True, "chairman": False}
    verdicts.write(path, given)
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(build_english, path)
        while not wait([building], timeout=0.02).done:
            verdicts.write(path, new := {f"word {len(given)}": True})
            given |= new
        building.result()
    assert list(stored(path).items()) == list(given.items())


@pytest.mark.parametrize("then", ["read", "rebuild", "delete and build"])
def test_a_writer_killed_midway_harms_nothing(path, build_english, then):
    verdicts.write(path, {"bursar": True})
    subprocess.run([sys.executable, "-c", DIES_MIDWAY, path], check=False)
    assert Path(f"{path}-journal").stat().st_size
    if then == "delete and build":
        path.unlink()
    if then != "read":
        build_english(path)
    assert stored(path) == ({} if then == "delete and build" else {"bursar": True})
    assert not Path(f"{path}-journal").exists()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_damage_elsewhere_in_the_old_file_costs_no_verdict(path, build_english):
    verdicts.write(path, MANY)
    with closing(sqlite3.connect(path)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'claims'")
        ((size,),) = connection.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    build_english(path)
    assert stored(path) == MANY


@pytest.mark.parametrize("lost", [100, 30_000])
def test_from_a_truncated_file_what_can_be_read_is_saved_and_the_file_is_kept(path, build_english, lost):
    verdicts.write(path, MANY)
    path.write_bytes(damaged := path.read_bytes()[:-lost])
    notes = build_english(path).notes
    saved = stored(path)
    assert len(saved) > 1000
    assert saved.items() <= MANY.items()
    assert any("verdicts" in note for note in notes)
    assert Path(f"{path}.damaged").read_bytes() == damaged
