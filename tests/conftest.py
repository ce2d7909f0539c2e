import io
import os
import subprocess
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem.cli import main

# The tests run side by side, which fills the cores already.
for _threads in ("POLARS_MAX_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(_threads, "1")
# Many tests start a Python, which without stored bytecode spends seconds compiling the libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

FIXTURES = Path(__file__).parent.parent / "fixtures"


def _built(lang, tmp_path_factory):
    path = tmp_path_factory.mktemp(lang) / f"{lang}.kb"
    qa_lexsem.build([FIXTURES / lang], path, lang=lang, jobs=1)
    return path


@pytest.fixture(scope="session")
def nl_kb(tmp_path_factory):
    return _built("nl", tmp_path_factory)


@pytest.fixture(scope="session")
def en_kb(tmp_path_factory):
    return _built("en", tmp_path_factory)


@pytest.fixture(scope="session")
def cli():
    """Runs the command in this process, which saves a second or more of imports each time.

    With options for `subprocess.run`, such as `env` or `stdout`, it gets a process of its own.
    """

    def run(*args, one_stream=False, **options):
        arguments = list(map(str, args))
        if not options:
            return _in_this_process(arguments, one_stream)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.run([sys.executable, "-m", "qa_lexsem", *arguments], check=False, **pipes | options)

    return run


def _in_this_process(arguments, one_stream):
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        redirect_stdout(stdout),
        redirect_stderr(stdout if one_stream else stderr),
        warnings.catch_warnings(action="default", category=UserWarning),
        pytest.raises(SystemExit) as ended,
    ):
        warnings.showwarning = lambda message, *_: print(f"Warning: {message}", file=sys.stderr)
        main(arguments)
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(arguments, ended.value.code, *printed)


def conllu(sentence):
    """Tokens are `form/TAG/head/relation[/entity]`; `form=lemma` makes a noun plural, `+` omits a space.
    A `¶` in front opens a paragraph."""
    lines = ["# newpar"] if sentence.startswith("¶") else []
    for number, token in enumerate(sentence.removeprefix("¶").split(), 1):
        word, tag, head, relation, *entity = token.split("/")
        form, _, lemma = word.removesuffix("+").partition("=")
        features = "Number=Plur" if lemma and tag == "NOUN" else "_"
        misc = [f"NER={each}" for each in entity] + ["SpaceAfter=No"] * word.endswith("+")
        fields = [number, form, lemma or form, tag, "_", features, head, relation, "_", "|".join(misc) or "_"]
        lines.append("\t".join(map(str, fields)))
    return "\n".join(lines) + "\n\n"


@pytest.fixture(scope="session")
def parsed(tmp_path_factory):
    """Writes one document of sentences in the notation above, and gives its path."""
    path = tmp_path_factory.mktemp("sentences") / "corpus.conllu"

    def write(*sentences, title=None):
        header = "# newdoc id = d\n" + (f"# title = {title}\n" if title else "")
        path.write_text(header + "".join(map(conllu, sentences)), encoding="utf-8")
        return path

    return write


@pytest.fixture
def built(parsed, tmp_path):
    def build(lang, *sentences, title=None):
        qa_lexsem.build(parsed(*sentences, title=title), tmp_path / "few.kb", lang=lang, jobs=1, replace=True)
        return qa_lexsem.load(tmp_path / "few.kb")

    return build
