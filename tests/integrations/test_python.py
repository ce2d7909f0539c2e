import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import qa_lexsem

LINES = (Path(__file__).parents[2] / "fixtures/questions-en.jsonl").read_text("utf-8").splitlines()
QUESTIONS = [json.loads(line)["question"] for line in LINES]


@pytest.fixture(scope="module")
def lex(en_kb):
    return qa_lexsem.load(en_kb)


@pytest.fixture(scope="module")
def expected(en_kb):
    results = [qa_lexsem.load(en_kb).answer(question) for question in QUESTIONS]
    assert sum(bool(result.answers) for result in results) > 10
    return results


def test_the_tables_are_plain_methods(lex):
    assert lex.labels("Sabena")[0].label == "airline"
    assert {"Estonia", "Mariella"} <= {label.name for label in lex.members("ferries")}
    assert lex.define("Swissair")[0].text == "Swiss airline"
    assert lex.holders("chairman", "Unilever", year=1990)[0].text == "Floris Maljers"
    assert [neighbour.word for neighbour in lex.neighbours("ferry", k=1)] == ["ship"]


def test_what_is_unknown_gives_an_empty_list(lex):
    assert lex.labels("Zork") == lex.members("zork") == lex.define("Zork") == lex.neighbours("zork") == []
    assert lex.holders("chairman", "Zork") == []


def test_threads_share_one_knowledge_base(en_kb, expected):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # so that threads meet inside a question
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(qa_lexsem.load(en_kb).answer, QUESTIONS * 10)) == expected * 10
    finally:
        sys.setswitchinterval(interval)


# In a process of its own, which has no threads and so may fork.
WORKERS = """
import multiprocessing, pickle, sys
import qa_lexsem

lex, questions = qa_lexsem.load(sys.argv[1]), sys.argv[2:]
results = {}
forking = multiprocessing.get_context("fork")
queue = forking.Queue()
child = forking.Process(target=lambda: queue.put([lex.answer(q) for q in questions]), daemon=True)
with lex.kb.database._lock:  # as when another thread is asking
    child.start()
results["inherited"] = queue.get(timeout=120)
child.join()
results["parent"] = [lex.answer(q) for q in questions]
for start in ("fork", "spawn", "forkserver"):
    with multiprocessing.get_context(start).Pool(1) as pool:
        results[start] = pool.map_async(lex.answer, questions, len(questions)).get(120)
sys.stdout.buffer.write(pickle.dumps(results))
"""


@pytest.fixture(scope="module")
def from_workers(en_kb):
    command = [sys.executable, "-W", "error", "-c", WORKERS, en_kb, *QUESTIONS]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return pickle.loads(subprocess.run(command, stdout=subprocess.PIPE, env=one_thread, check=True).stdout)


@pytest.mark.parametrize("start", ["fork", "spawn", "forkserver"])
def test_it_can_be_passed_to_worker_processes(from_workers, expected, start):
    assert from_workers[start] == expected


def test_a_forked_child_inherits_it_in_the_middle_of_a_query(from_workers, expected):
    assert from_workers["inherited"] == from_workers["parent"] == expected


@pytest.mark.parametrize("method", ["labels", "members", "entities", "roles", "neighbours", "timeline"])
def test_a_look_up_takes_only_text(lex, method):
    with pytest.raises(qa_lexsem.LexsemError, match="Give a string"):
        getattr(lex, method)(None)


def test_a_copy_keeps_its_options_in_another_folder(en_kb, tmp_path, monkeypatch):
    monkeypatch.chdir(en_kb.parent)
    packed = pickle.dumps(qa_lexsem.load(en_kb.name, method="paper", disable=["classes"]))
    monkeypatch.chdir(tmp_path)
    copy = pickle.loads(packed)
    assert copy.kb.method == "paper"
    assert [plugin.name for plugin in copy.plugins if plugin.state == "off"] == ["classes", "paper-classes"]


@pytest.mark.parametrize(
    ("library", "extra", "code"),
    [
        ("fastapi", "web", "sys.argv[1:] = 'serve', KB; main()"),
        ("mcp", "mcp", "sys.argv[1:] = 'mcp', KB; main()"),
        ("haystack", "haystack", "import qa_lexsem.integrations.haystack"),
    ],
)
def test_a_missing_extra_gives_the_install_command(en_kb, library, extra, code):
    setup = (
        f"import sys; sys.modules[{library!r}] = None; KB = {str(en_kb)!r}; from qa_lexsem.cli import main"
    )
    done = subprocess.run(
        [sys.executable, "-c", f"{setup}; {code}"], capture_output=True, text=True, timeout=120
    )
    assert done.returncode and f'pip install ".[{extra}]"' in done.stderr.splitlines()[-1]
    assert extra == "haystack" or "Traceback" not in done.stderr
