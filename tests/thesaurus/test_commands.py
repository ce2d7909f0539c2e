import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.thesaurus import report
from qa_lexsem.store import KnowledgeBase, decisions, verdicts
from qa_lexsem.store import thesaurus as stored
from qa_lexsem.thesaurus import Settings

LOW = replace(Settings.of("default"), cutoff=2)


@pytest.fixture
def kb(nl_kb, tmp_path):
    path = shutil.copy(nl_kb, tmp_path / "copy.kb")
    stored.recompute(path, LOW, print)
    return path


def test_similar_shows_neighbours_with_contexts_that_both_have(kb, cli):
    shown = json.loads(cli("similar", kb, " VOORZITTER", "--top", "5", "--json").stdout)
    assert [each["rank"] for each in shown["neighbours"]] == [1, 2, 3, 4, 5]
    rows = {(r["word"], r["relation"], r["context"]) for r in KnowledgeBase(kb).thesaurus.context_rows()}
    shared = [(n["word"], c["relation"], c["context"]) for n in shown["neighbours"] for c in n["contexts"]]
    assert shared
    assert all({row, ("voorzitter", *row[1:])} <= rows for row in shared)
    assert shown["neighbours"][0]["word"] in cli("similar", kb, "voorzitter").stdout.splitlines()[0]


def test_an_unknown_word_gets_a_suggestion(kb, cli):
    done = cli("similar", kb, "voorziter")
    assert done.returncode == 1
    assert "Did you mean 'voorzitter'" in done.stderr


def test_exported_rows_are_the_neighbours(kb):
    thesaurus = KnowledgeBase(kb).thesaurus
    rows = [
        (r["neighbour"], r["rank"], r["score"])
        for r in thesaurus.neighbour_rows()
        if r["word"] == "voorzitter"
    ]
    assert rows
    assert rows == [(n.word, n.rank, n.score) for n in thesaurus.neighbours("voorzitter")]


def test_the_papers_neighbours_come_from_a_default_knowledge_base(kb):
    thesaurus = KnowledgeBase(kb).thesaurus
    computed = thesaurus.paper_neighbours([*thesaurus.words(), "unheard-of"])
    stored.recompute(kb, Settings.of("paper"), print)
    paper = KnowledgeBase(kb).thesaurus
    assert any(computed.values())
    assert {w: [n.word for n in found] for w, found in computed.items()} == {
        w: [n.word for n in paper.neighbours(w)] for w in paper.words()
    }


def test_recomputing_keeps_verdicts_other_settings_and_open_readers(kb, cli):
    verdicts.write(kb, {"bakker": True})
    reader = KnowledgeBase(kb).thesaurus
    before = reader.neighbours("voorzitter")
    options = ["--plain", "--weight", "t-test", "--measure", "cosine", "--relations", "object, Apposition"]
    assert cli("thesaurus", "recompute", kb, *options).returncode == 0
    after = KnowledgeBase(kb)
    assert after.thesaurus.settings == Settings("t-test", "cosine", ("object", "apposition"), cutoff=2)
    assert after.thesaurus.neighbours("voorzitter") != before == reader.neighbours("voorzitter")
    assert verdicts.read(after.database) == {"bakker": True}


def test_recomputing_keeps_each_decision_once(kb):
    rows = {
        "verdicts": ["bakker", 1],
        "chosen_senses": ["leader", "toy-1", "[]"],
        "corrections": ["sabena", "Sabena", "is not", "veerboot", None, None],
    }
    with decisions.step(kb) as step:
        for table, row in rows.items():
            step.put(table, row[0], [row])
    for _ in range(2):
        stored.recompute(kb, LOW, print)
    with KnowledgeBase(kb) as after:
        assert {table: decisions.read(after.database, table) for table in rows} == {
            table: [tuple(row)] for table, row in rows.items()
        }


def test_a_terminated_recomputation_leaves_nothing_behind(kb):
    script = (
        "import signal; from qa_lexsem.store import thesaurus; from qa_lexsem.cli import main\n"
        "thesaurus._write_derived = lambda *_: signal.raise_signal(signal.SIGTERM); main()"
    )
    command = [sys.executable, "-c", script, "thesaurus", "recompute", kb, "--plain"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (128 + signal.SIGTERM, f"Interrupted. {kb} stays as it was.\n")
    assert {path.name for path in kb.parent.iterdir()} <= {"copy.kb", "copy.kb.lock"}


def test_a_failed_recomputation_changes_nothing(kb, monkeypatch):
    before = kb.read_bytes()
    with pytest.raises(LexsemError, match="Lower the cut-off"):
        stored.recompute(kb, Settings(cutoff=10**6), print)
    with pytest.raises(LexsemError, match="'objekt' is no relation"):
        Settings(relations=("objekt",))
    monkeypatch.setattr(stored, "_write_derived", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        stored.recompute(kb, LOW, print)
    assert kb.read_bytes() == before
    assert {path.name for path in kb.parent.iterdir()} <= {"copy.kb", "copy.kb.lock"}


def test_recomputing_does_not_undo_a_rebuild(kb, en_kb, monkeypatch):
    def rebuild(*_):
        shutil.copy(en_kb, kb.with_name("new")).replace(kb)

    monkeypatch.setattr(stored, "_write_derived", rebuild)
    with pytest.raises(LexsemError, match="replaced in the meantime"):
        stored.recompute(kb, LOW, print)
    assert KnowledgeBase(kb).language.code == "en"


def test_evaluate_writes_the_tables_and_a_plot(kb, cli, lmf, tmp_path):
    nouns = [word for word in KnowledgeBase(kb).thesaurus.words() if word.isalpha() and word.islower()]
    # All are sisters one edge below the root's child: 2·1 / (1 + 1 + 2·1).
    net = {"top": ("", []), "kind": ("", [("hypernym", "top")])}
    net |= {f"s{i}": (noun, [("hypernym", "kind")]) for i, noun in enumerate(nouns)}
    (ratings := tmp_path / "ratings.csv").write_text(
        "".join(f"voorzitter;{w};{i},5\n" for i, w in enumerate(nouns))
    )
    out = tmp_path / "report"
    done = cli(
        "thesaurus", "evaluate", kb, "--wordnet", lmf(net), "--cutoff", 2, "--ratings", ratings, "-o", out
    )
    assert all(f"## Table {number}" in done.stdout for number in range(4, 9)), done.stderr
    findings = json.loads((out / "findings.json").read_text(encoding="utf-8"))
    assert {score["by_pair"]["100"] for score in findings["overall"].values()} == {0.5}
    assert findings["correlations"]["paper's method"]["pairs"] > 5
    assert ElementTree.parse(out / "wu-palmer.svg").getroot().tag.endswith("svg")
    report.Folder(out, [kb])  # may replace its own files
    (out / "tables.md").write_text((out / "tables.md").read_text() + "My own remark.\n")
    assert "someone's work" in cli("thesaurus", "evaluate", kb, "--wordnet", lmf(net), "-o", out).stderr
    assert "Name one with --wordnet" in cli("thesaurus", "evaluate", kb).stderr
