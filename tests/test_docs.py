"""Runs the examples of README.md and docs/.

The blocks of a page run in order, in a folder that holds `fixtures/`, `hooks/`, and `nl.kb` and `en.kb` built
from the fixtures.

- A `python` block is executed. A `text` block right after it is what it prints.
- In a `console` block, each `$ ` command that `COMMANDS` matches must print the lines under it, if there are
  any. A leading `uv run` is dropped. `qa-lexsem serve` keeps running, on a free port in place of 8000.
- In expected output `...` stands for anything, and any decimal number for any other.
- `<!-- needs: spacy curl -->` before a block names modules or programs; without one, the page stops there.
- `<!-- not run: why -->` before a block leaves it out. So does any other language, such as `sh`.
"""

import doctest
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, redirect_stdout
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- (?P<marker>needs|not run): (?P<detail>[^\n]*) -->\n+)?"
    r"```(?P<language>python|console)\n(?P<code>.*?)^```\n(?:\n*```text\n(?P<printed>.*?)^```)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ (?:uv run (?:--extra \S+ )*)?((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
COMMANDS = re.compile(r"(qa-lexsem|curl|cat|head|echo|printf|mkdir) |python hooks/")

PLAIN = re.compile(r"qa-lexsem ([^|<>&$*\\]*)")  # needs no shell, so it runs in this process


def blocks(page):
    return [block for block in BLOCK.finditer(page.read_text("utf-8")) if block["marker"] != "not run"]


def agrees(expected, printed):
    expected, printed = (re.sub(r"\d+\.\d+", "0.0", text).strip() for text in (expected, printed))
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(expected, printed, flags)


class Terminal(ExitStack):
    def __init__(self, cli):
        super().__init__()
        self.cli, self.port = cli, None

    def run(self, command, expected):
        if command.startswith("qa-lexsem serve"):
            return self.serve(command)
        if command.startswith("curl"):
            assert self.port, "a page must start the server that it calls"
            command = command.replace(":8000", f":{self.port}")
        if plain := PLAIN.fullmatch(command):
            arguments = shlex.split(plain[1], comments=True)
            one_job = ["--jobs", "1"] if arguments[0] == "build" else []
            done = self.cli(*arguments, *one_job, one_stream=True)
        else:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            done = subprocess.run(command, shell=True, check=False, **pipes)
        report = f"$ {command}\n{done.stdout}"
        assert bool(done.returncode) == ("Error" in expected), report
        assert not expected.strip() or agrees(expected, done.stdout), f"{report}\nExpected:\n{expected}"
        return None

    def serve(self, command):
        arguments = [*shlex.split(command, comments=True), "--port", "0"]
        server = self.enter_context(subprocess.Popen(arguments, stderr=subprocess.PIPE, encoding="utf-8"))
        self.callback(server.terminate)
        line = server.stderr.readline()
        assert "http://" in line, line
        self.port = re.search(r":(\d+)/", line)[1]


@pytest.fixture
def terminal(cli, tmp_path, monkeypatch, nl_kb, en_kb):
    for folder in ("fixtures", "hooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for kb in (nl_kb, en_kb):
        shutil.copy(kb, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("HAYSTACK_TELEMETRY_ENABLED", "False")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    with Terminal(cli) as terminal:
        yield terminal


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_do_what_the_page_says(page, terminal):
    namespace = {"__name__": "__main__"}
    for block in blocks(page):
        for needed in (block["detail"] or "").split():
            if not (find_spec(needed) or shutil.which(needed)):
                pytest.skip(f"{needed} is not installed")
        if block["language"] == "python":
            lines_before = "\n" * block.string.count("\n", 0, block.start("code"))  # for the traceback
            with redirect_stdout(io.StringIO()) as output:
                exec(compile(lines_before + block["code"], page, "exec"), namespace)
            printed = output.getvalue()
            assert not block["printed"] or agrees(block["printed"], printed), f"{block[0]}\nGot:\n{printed}"
        else:
            for command, expected in COMMAND.findall(block["code"]):
                if COMMANDS.match(command):
                    terminal.run(command, expected)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)[^)\s]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_scores_may_differ_but_words_may_not():
    assert agrees("Estonia  (0.96)\n...", "Estonia  (0.5)\n    The ferry sank.\n")
    assert not agrees("Estonia  (0.96)\n...", "Tallinn  (0.96)\n    The ferry sank.\n")
