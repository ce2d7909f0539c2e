import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pluggy
import pytest

import qa_lexsem
from qa_lexsem import Answer, Candidate, LexsemError, Support, hookimpl
from qa_lexsem.answering import classes, definitions
from qa_lexsem.questions import analysis

FERRIES = [Candidate("Tallinn", 0.5), Candidate("Estonia", 0.4)]
ORACLE = """
    from qa_lexsem import Answer, hookimpl

    @hookimpl
    def lexsem_define(question):
        return [Answer("oracle's answer", 1.0)] if question.focus == "Sabena" else None
"""
BROKEN = {
    "import": ("import a_missing_library", "a_missing_library"),
    "syntax": ("def (", "SyntaxError"),
    "exit": ("raise SystemExit('no licence')", "no licence"),
    "hook name": (ORACLE.replace("lexsem_define", "lexsem_defien"), "lexsem_defien"),
    "argument": (ORACLE.replace("(question)", "(query)"), "query"),
    "no marker": (ORACLE.replace("@hookimpl", ""), "hookimpl"),
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a distribution with an entry point, as pip would."""

    def install(source, name="oracle"):
        (tmp_path / "oracle_plugin.py").write_text(textwrap.dedent(source))
        (info := tmp_path / "acme-1.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: acme\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[qa_lexsem]\n{name} = oracle_plugin\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    yield install
    sys.modules.pop("oracle_plugin", None)


def best(lex, question, candidates=None):
    return lex.answer(question, candidates).answers[0].text


def test_an_installed_plugin_goes_first_and_can_pass(install, en_kb):
    install(ORACLE)
    lex = qa_lexsem.load(en_kb)
    assert best(lex, "What is Sabena?") == "oracle's answer"
    assert best(lex, "What is Swissair?") == "Swiss airline"


def test_a_plugin_may_share_its_name_with_a_built_in_one(install, en_kb):
    install(ORACLE, name="definitions")
    lex = qa_lexsem.load(en_kb)
    assert best(lex, "What is Sabena?") == "oracle's answer"
    assert best(lex, "What is Swissair?") == "Swiss airline"


def test_switching_off_holds_for_one_load_only(install, en_kb):
    install(ORACLE)
    assert best(qa_lexsem.load(en_kb, disable=["oracle"]), "What is Sabena?") == "Belgian airline"
    assert best(qa_lexsem.load(en_kb), "What is Sabena?") == "oracle's answer"


def test_switching_off_an_unknown_plugin_lists_the_installed(en_kb):
    with pytest.raises(LexsemError, match=r"no plugin 'clases'.*classes"):
        qa_lexsem.load(en_kb, disable=["clases"])


@pytest.mark.parametrize(("source", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_plugin_is_named_and_the_others_work(install, en_kb, source, cause):
    install(source)
    with pytest.warns(UserWarning, match=f"'oracle' of acme failed.*{cause}"):
        lex = qa_lexsem.load(en_kb)
    assert [plugin.name for plugin in lex.plugins if plugin.state != "loaded"] == ["oracle"]
    assert best(lex, "What is Sabena?") == "Belgian airline"


def test_the_command_lists_what_is_loaded_off_and_failed(install, cli):
    install("import a_missing_library")
    listed = cli("plugins", "--disable", "contexts")
    rows = {line.split()[0]: line.split()[1:] for line in listed.stdout.splitlines()}
    assert rows["classes"] == ["qa-lexsem", "loaded", "lexsem_members,", "lexsem_rerank"]
    assert rows["contexts"] == ["qa-lexsem", "off"]
    assert rows["oracle"][:3] == ["acme", "failed:", "ModuleNotFoundError:"]
    assert "Traceback" not in listed.stderr


def test_the_example_package_is_found_through_its_entry_point(en_kb, cli):
    pytest.importorskip("qa_lexsem_glossary")
    assert "qa-lexsem-glossary" in cli("plugins").stdout
    assert best(qa_lexsem.load(en_kb), "What is BM25?") == "ranking function for text search"
    assert qa_lexsem.load(en_kb, disable=["glossary"]).answer("What is BM25?").answers == []


def test_the_evidence_of_all_rerankers_is_added_up(en_kb):
    class Prefers:
        def __init__(self, weights):
            self.weights = weights

        @hookimpl
        def lexsem_rerank(self):
            return self.weights

    plugins = [Prefers([Support(300, ("a hunch",)), Support()]), Prefers([0, 200])]
    first = qa_lexsem.load(en_kb, plugins=plugins).rerank("Which ferry sank?", FERRIES).answers[0]
    assert first.text == "Tallinn" and "a hunch" in first.reasons
    assert (
        best(qa_lexsem.load(en_kb, plugins=[*plugins, Prefers([0, 200])]), "Which ferry?", FERRIES)
        == "Estonia"
    )
    with pytest.raises(LexsemError, match="one finite weight for each"):
        qa_lexsem.load(en_kb, plugins=[Prefers([1.0])]).rerank("Which ferry sank?", FERRIES)


def test_an_empty_list_is_nil(en_kb):
    class Denies:
        @hookimpl
        def lexsem_define(self) -> list[Answer]:
            return []

    assert qa_lexsem.load(en_kb, plugins=[Denies()]).answer("What is Sabena?").answers == []


def test_an_object_without_hooks_is_refused(en_kb):
    with pytest.raises(LexsemError, match="hookimpl"):
        qa_lexsem.load(en_kb, plugins=[object()])


def by_entry_point(manager):
    qa_lexsem.add_hooks(manager)
    manager.load_setuptools_entrypoints("qa_lexsem")


def by_hand(manager):
    qa_lexsem.add_hooks(manager)
    for plugin in (analysis, classes, definitions):
        manager.register(plugin)


def twice(manager):
    by_hand(manager)
    assert {plugin.state for plugin in qa_lexsem.add_plugins(manager)} == {"loaded"}


@pytest.mark.parametrize("project", ["qa_lexsem", "another_host"])
@pytest.mark.parametrize("register", [qa_lexsem.add_plugins, by_entry_point, by_hand, twice])
def test_a_host_uses_its_own_manager(en_kb, project, register):
    manager, kb = pluggy.PluginManager(project), qa_lexsem.KnowledgeBase(en_kb)
    register(manager)
    manager.check_pending()
    hook = manager.hook
    question = hook.lexsem_analyse(text="What is Sabena?", kb=kb)
    assert hook.lexsem_define(question=question, kb=kb)[0].text == "Belgian airline"
    question = hook.lexsem_analyse(text="Which ferry sank?", kb=kb)
    ranked = qa_lexsem.rank(
        question, FERRIES, hook.lexsem_rerank(question=question, candidates=FERRIES, kb=kb)
    )
    assert [(answer.text, answer.candidate) for answer in ranked] == [("Estonia", 1), ("Tallinn", 0)]


def test_pluggy_alone_suffices_under_our_project_name(en_kb):
    manager = pluggy.PluginManager("qa_lexsem")
    manager.add_hookspecs(qa_lexsem.hookspecs)
    manager.load_setuptools_entrypoints("qa_lexsem")
    assert manager.hook.lexsem_analyse(text="What is Sabena?", kb=qa_lexsem.load(en_kb).kb).focus == "Sabena"


def test_a_host_keeps_its_own_hooks_names_and_blocks():
    class Own:
        @pluggy.HookimplMarker("another_host")
        def greet(self):  # has no specification yet
            return "hello"

    manager = pluggy.PluginManager("another_host")
    own = manager.get_plugin(manager.register(Own(), "host"))
    manager.set_blocked("contexts")
    states = {plugin.name: plugin.state for plugin in qa_lexsem.add_plugins(manager)}
    assert (states["host"], states["contexts"]) == ("loaded", "off")
    assert manager.get_plugin("host") is own and manager.hook.greet() == ["hello"]


def test_the_minimal_host_runs_from_anywhere(tmp_path):
    script = Path(__file__).parent.parent / "hooks/minimal_host.py"
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, encoding="utf-8")
    answers = [line.split("? ")[1] for line in printed.splitlines()]
    assert answers == ["Belgische luchtvaartmaatschappij", "Louis van Gaal", "Estonia"]


def test_the_rerankers_take_an_empty_list(en_kb):
    with qa_lexsem.load(en_kb) as lex:
        question = lex.analyse("Which ferry sank?")
        evidence = lex.hook.lexsem_rerank(question=question, candidates=[], kb=lex.kb)
        assert qa_lexsem.rank(question, [], evidence) == []
