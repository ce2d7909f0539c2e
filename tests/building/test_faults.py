"""Whatever happens to a build, the old knowledge base stays whole and no process is left."""

import gzip
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import pytest

from qa_lexsem.building import build
from qa_lexsem.building.processes import Processes
from qa_lexsem.corpus import limits
from qa_lexsem.errors import LexsemError

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and resource limits")

# The build stops itself at the nth step of its own that touches the disk, so a test can act just there.
PAUSE = """
import itertools, os, signal, sys, threading
steps = itertools.count(1)
def hook(event, arguments):
    if event in ("open", "os.mkdir", "os.rename", "os.remove", "os.chmod", "sqlite3.connect"):
        if {where!r} in str(arguments[0]) and next(steps) == {step}:
            os.kill(os.getpid(), signal.SIGSTOP)
sys.addaudithook(hook)
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


@pytest.fixture
def kb(tmp_path, en_kb):
    return shutil.copy(en_kb, tmp_path / "news.kb")


@pytest.fixture
def paused(start, corpus, kb):
    def paused(where, step):
        process = start(
            corpus, "-o", kb, "-j", 2, setup=PAUSE.format(where=where, step=step), process_group=0
        )
        assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), process.stderr.read()
        return process, psutil.Process(process.pid).children(recursive=True)

    return paused


def assert_gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(alive, processes)):
            return
        time.sleep(0.1)
    pytest.fail("A worker outlived its build.")


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_a_build_struck_at_random_points_resumes(paused, corpus, kb, en_kb, tmp_path, tables, blow):
    generator = random.Random(blow)
    for where, step in [(".shards", generator.randrange(5, 60)), ("draft", generator.randrange(3, 6))]:
        process, workers = paused(where, step)
        os.killpg(process.pid, blow)
        process.send_signal(signal.SIGCONT)
        _, errors = process.communicate()
        assert_gone(workers)
        assert kb.read_bytes() == en_kb.read_bytes()
        if blow == signal.SIGINT:
            assert (process.returncode, errors[:12], errors.count("\n")) == (130, "Interrupted.", 1)
    summary = build(corpus, kb, lang="en", jobs=1, replace=True)
    assert summary.reused == summary.shards
    build(corpus, tmp_path / "fresh.kb", lang="en", jobs=1)
    assert tables(kb) == tables(tmp_path / "fresh.kb")


ENDLESS_THESAURUS = """
import signal, threading
from qa_lexsem import thesaurus
from qa_lexsem.building import merge
signal.signal(signal.SIGINT, signal.default_int_handler)
thesaurus.learn = lambda *_: threading.Event().wait()
merge.pool = lambda *_: signal.raise_signal(signal.SIGINT)
"""


def test_ctrl_c_does_not_wait_for_the_thesaurus(start, corpus, kb, en_kb):
    process = start(corpus, "-o", kb, "-j", 1, setup=ENDLESS_THESAURUS)
    assert process.communicate(timeout=120)[1].startswith("Interrupted.")
    assert process.returncode == 130
    assert kb.read_bytes() == en_kb.read_bytes()
    assert not list(kb.parent.glob("*/draft*"))


def test_a_second_build_to_one_path_is_refused(paused, corpus, kb):
    first, _ = paused(".arrow", 1)
    with pytest.raises(LexsemError, match="Another build is writing"):
        build(corpus, kb, lang="en", jobs=1)
    first.send_signal(signal.SIGCONT)
    assert first.wait() == 0


def test_the_shard_of_a_killed_worker_is_done_again(paused, corpus, kb, tmp_path, tables):
    process, workers = paused(".arrow", 1)
    for worker in workers:
        worker.kill()
    process.send_signal(signal.SIGCONT)
    assert "A worker process was killed by signal 9" in process.communicate()[1]
    build(corpus, tmp_path / "fresh.kb", lang="en", jobs=1)
    assert tables(kb) == tables(tmp_path / "fresh.kb")


def test_a_shard_that_always_kills_its_worker_ends_the_build():
    pool = Processes(1, notify=print)
    with pytest.raises(LexsemError, match="signal 9, twice on the same shard"):
        pool.submit(signal.raise_signal, signal.SIGKILL).result()
    worker = psutil.Process(pool.submit(os.getpid).result())
    pool.close()
    assert not worker.is_running()


@pytest.mark.parametrize("room", [1_000, 100_000], ids=["among the shards", "in the merge"])
def test_a_full_disk(start, corpus, kb, en_kb, room):
    setup = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    process = start(corpus, "-o", kb, setup=setup)
    _, errors = process.communicate()
    assert (process.returncode, errors.count("\n")) == (1, 1), errors
    assert "Is the disk full" in errors
    assert kb.read_bytes() == en_kb.read_bytes()
    assert not list(kb.parent.glob("*/draft*"))


def sentence(length, label):
    return "".join(f"{n + 1}\ta\ta\tNOUN\t_\t_\t{n}\t{label}\t_\t_\n" for n in range(length)).encode()


def alpino(nodes, cat=b"np"):
    return b'<alpino_ds><node cat="%b">%b</node></alpino_ds>' % (cat, nodes)


def write_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.conllu", bytes(limits.UNPACKED_FREE + 1))


WORD = b'<node begin="0" word="a" rel="%b"/>'
PAST_A_LIMIT = {
    "long.conllu": (lambda: sentence(300_000, "dep"), "2,000 tokens"),
    "conjuncts.conllu": (lambda: sentence(1_500, "conj"), "500 conjuncts"),
    "line.conllu": (lambda: b"a" * 40_000_000, "32 MB"),
    "blank.conllu": (lambda: b"\n" * 40_000_000, "without a word"),
    "short.conllu": (lambda: b"a\n" * 10_000_000, "too short"),
    "long.xml": (lambda: alpino(WORD % b"mod" * 100_000), "2,000 tokens"),
    "conjuncts.xml": (lambda: alpino(WORD % b"cnj" * 1_000, b"conj"), "500 conjuncts"),
    "deep.xml": (lambda: alpino(b"<node>" * 220 + b"</node>" * 220), "200 levels"),
    "deeper.xml": (lambda: alpino(b"<node>" * 100_000 + b"</node>" * 100_000), "200 levels"),
    "packed.conllu.gz": (lambda: gzip.compress(b"# " + b"a" * 2**20 + b"\n\n") * 200, "200 times its size"),
}


def test_input_past_each_limit_is_refused_under_a_cap_on_memory_and_time(start, corpus, kb, tmp_path):
    (folder := tmp_path / "hostile").mkdir()
    for name, (content, _) in PAST_A_LIMIT.items():
        (folder / name).write_bytes(content())
    write_zip(folder / "packed.zip")
    setup = (
        "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31)); "
        "resource.setrlimit(resource.RLIMIT_CPU, (60, 60))"
    )
    few_threads = dict.fromkeys(["POLARS_MAX_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "2")
    process = start(
        corpus, folder, "-o", kb, "--skip-bad", "-j", 2, setup=setup, env=os.environ | few_threads
    )
    lines = process.communicate()[1].splitlines()
    assert process.returncode == 0, lines
    for name, (_, limit) in {**PAST_A_LIMIT, "packed.zip": (None, "200 times its size")}.items():
        assert any(f"/{name}" in line and limit in line for line in lines), name


INTERRUPTED_IMPORT = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def hook(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(hook)
runpy.run_module("qa_lexsem", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["pluggy", "typer", "polars"])
def test_ctrl_c_during_start_up_gives_no_traceback(module, tmp_path):
    script = INTERRUPTED_IMPORT.format(module=module)
    command = [sys.executable, "-c", script, "build", tmp_path, "-o", tmp_path / "a.kb", "--lang", "en"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (-signal.SIGINT, 128 + signal.SIGINT)
    assert "Traceback" not in done.stderr
