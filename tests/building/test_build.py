import lzma
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem.building import keys
from qa_lexsem.corpus import pieces
from qa_lexsem.corpus.text import parsing
from qa_lexsem.errors import LexsemError
from qa_lexsem.store import verdicts
from qa_lexsem.tables import rows as table_rows

build = partial(qa_lexsem.build, jobs=1)


@pytest.fixture
def kb(tmp_path):
    return tmp_path / "news.kb"


def stored(kb):
    return [path for path in kb.with_name("news.kb.shards").iterdir() if path.is_dir()]


def test_shards_and_processes_do_not_change_the_result(corpus, kb, tmp_path, tables, monkeypatch):
    seen = []
    assert build(corpus, kb, lang="en", jobs=2, progress=seen.append).shards > 5
    assert (seen[-1].stage, seen[-1].done) == ("merging", pytest.approx(seen[-1].total, rel=0.01))
    monkeypatch.setitem(pieces.SHARD_BYTES, "conllu", 10**9)
    assert build(corpus, tmp_path / "whole.kb", lang="en").shards == 1
    assert tables(kb) == tables(tmp_path / "whole.kb")


def test_a_change_redoes_few_shards_and_equals_a_fresh_build(corpus, write_corpus, kb, tmp_path, tables):
    build(write_corpus(corpus, range(24)), kb, lang="en")
    write_corpus(corpus, [99, *range(12), *range(13, 24)])
    summary = build(corpus, kb, lang="en")
    assert summary.shards / 2 < summary.reused < summary.shards == len(stored(kb))
    build(corpus, tmp_path / "fresh.kb", lang="en")
    assert tables(kb) == tables(tmp_path / "fresh.kb")


def test_shards_outlive_a_move_or_a_method_but_not_a_language_or_new_code(corpus, kb, tmp_path, monkeypatch):
    shards = build(corpus, kb, lang="en").shards
    (tmp_path / "moved").mkdir()
    corpus = corpus.rename(tmp_path / "moved" / corpus.name)
    assert build(corpus, kb, lang="en", method="paper").reused == shards
    assert build(corpus, kb, lang="nl", replace=True).reused == 0
    monkeypatch.setattr(keys, "code_version", lambda: "next")
    assert build(corpus, kb, lang="nl").reused == 0
    assert len(stored(kb)) == shards


def test_damaged_shards_are_done_again(corpus, kb, tables):
    build(corpus, kb, lang="en")
    before = tables(kb)
    first, second, *rest = stored(kb)
    (first / "manifest.json").write_text("{")
    next(second.glob("*.arrow")).write_bytes(b"ARROW1")
    assert build(corpus, kb, lang="en").reused == len(rest)
    assert tables(kb) == before


def test_a_rebuild_keeps_the_verdicts_and_a_host_keeps_answering(corpus, write_corpus, kb, tables):
    build(write_corpus(corpus, [1]), kb, lang="en")
    verdicts.write(kb, {"skipper": True, "head": False})
    host = qa_lexsem.load(kb)
    answers = []

    def ask(_=None):
        answers.append(host.answer("What is Estoniab?").answers[0].text)

    ask()
    build(write_corpus(corpus, [2]), kb, lang="en", replace=True, progress=ask)
    ask()
    assert len(answers) > 3
    assert len(set(answers)) == 1
    assert qa_lexsem.load(kb).answer("What is Estoniac?").answers
    assert tables(kb)["verdicts"] == [("skipper", 1), ("head", 0)]


def test_the_summary_counts_functions_by_the_verdicts(corpus, write_corpus, kb):
    def functions():
        return list(table_rows("functions", qa_lexsem.load(kb).kb))

    before = build(write_corpus(corpus, [1]), kb, lang="en", jobs=1).counts["functions"]
    assert before == len(functions())
    verdicts.write(kb, {functions()[0]["role"]: False})
    assert before > build(corpus, kb, lang="en", jobs=1).counts["functions"] == len(functions())


def test_no_document_is_parsed_twice(kb, tables, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_md")
    texts = ["The ferry Estonia sank in 1994.", {"id": "b", "text": "The airline Sabena went bankrupt."}]
    assert build(texts, kb, lang="en").parsed == 2
    monkeypatch.setattr(keys, "code_version", lambda: "next")
    summary = build(texts, kb, lang="en")
    assert (summary.parsed, summary.reused) == (0, 0)
    texts[0] = "The striker Bergkamp scored."
    assert build(iter(texts), kb, lang="en").parsed == 1
    build(texts, tmp_path / "fresh.kb", lang="en")
    assert tables(kb) == tables(tmp_path / "fresh.kb")
    assert keys.parse_key(b"text", "model 1") != keys.parse_key(b"text", "model 2")


def test_a_repeated_paragraph_is_parsed_once(kb, monkeypatch):
    pytest.importorskip("en_core_web_md")
    seen, parse = [], parsing.parse
    monkeypatch.setattr(parsing, "parse", lambda texts, lang: seen.extend(texts) or parse(texts, lang))
    monkeypatch.setitem(pieces.SHARD_BYTES, "text", 100)
    texts = [f"All rights are reserved.\n\nFerry number {number} sank." for number in range(5)]
    assert build(texts, kb, lang="en").counts["sentences"] == 10
    assert len(seen) == 6


def test_the_parses_of_the_first_release_are_not_done_again(kb, tmp_path, tables, monkeypatch):
    pytest.importorskip("en_core_web_md")
    released = Path(__file__).parents[2] / "fixtures" / "format-1"
    (folder := kb.with_name("news.kb.shards")).mkdir()
    (folder / "parses.sqlite").write_bytes(lzma.decompress((released / "parses.sqlite.xz").read_bytes()))
    monkeypatch.setattr(parsing, "version", lambda _: "spacy 3.8.21 en_core_web_md 3.8.0")
    assert build(released / "harbour.jsonl", kb, lang="en").parsed == 0
    assert build(released / "harbour.jsonl", tmp_path / "fresh.kb", lang="en").parsed == 2
    assert tables(kb) == tables(tmp_path / "fresh.kb")


def test_documents_with_one_id_are_both_kept(write_corpus, kb, tmp_path, tables):
    once = build(write_corpus(tmp_path / "a.conllu", [1]), kb, lang="en").counts
    twice = build(write_corpus(tmp_path / "a.conllu", [1, 1]), kb, lang="en").counts
    assert (len(tables(kb)["documents"]), twice["sentences"]) == (
        2 * once["documents"],
        2 * once["sentences"],
    )


def test_the_output_may_lie_in_the_corpus_folder(corpus, kb, tmp_path):
    first, second = (build(tmp_path, kb, lang="en") for _ in range(2))
    assert (second.counts, second.reused, second.ignored) == (first.counts, first.shards, [])


def test_a_script_needs_no_main_guard(corpus, tmp_path):
    script = "import qa_lexsem\nprint(qa_lexsem.build('news.conllu', 'news.kb', lang='en', jobs=2).shards)"
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_a_fault_stops_the_build_unless_it_may_be_skipped(corpus, kb, cli):
    text = corpus.read_text(encoding="utf-8")
    corpus.write_text(text + "1\toops\n", encoding="utf-8")
    place = f"news.conllu, line {text.count(chr(10)) + 1}: a word needs ten columns"
    command = ("build", corpus, "-o", kb, "--lang", "en", "--jobs", 1)
    stopped = cli(*command)
    assert (stopped.returncode, place in stopped.stderr, kb.exists()) == (1, True, False)
    done = cli(*command, "--skip-bad")
    assert (done.returncode, place in done.stderr) == (0, True)
    assert "sentences" in done.stdout
    assert "(0 reused)" not in done.stdout
    assert place in cli(*command).stderr  # a stored shard does not hide it


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "fr"}, "no language"),
        ({"method": "best"}, "no method"),
        ({"jobs": 0}, "1 or more"),
        ({"wordnet": "absent.xml"}, r"absent\.xml"),
        ({"corpus": "absent"}, "no such file"),
    ],
)
def test_mistakes_are_found_before_any_work(corpus, kb, tmp_path, options, message):
    with pytest.raises(LexsemError, match=message):
        build(**{"corpus": corpus, "output": kb, "lang": "en"} | options)
    assert list(tmp_path.iterdir()) == [corpus]


def test_a_corpus_in_the_other_language_is_pointed_out(corpus, kb):
    assert build(corpus, kb, lang="en").notes == []
    assert "--lang en" in build(corpus, kb, lang="nl", replace=True).notes[0]


def test_foreign_tags_and_empty_files_are_pointed_out(tmp_path, kb):
    (tmp_path / "old.conll").write_text("1\tboot\tboot\tN\tN\t_\t0\tROOT\t_\t_\n")
    (tmp_path / "lost.conllu").touch()
    empty, foreign = build(tmp_path, kb, lang="nl", jobs=1).notes
    assert "lost.conllu" in empty
    assert "tag or relation" in foreign


def test_only_a_knowledge_base_is_overwritten(corpus, kb, tmp_path, en_kb):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE mine (a)")
    with closing(sqlite3.connect(shutil.copy(en_kb, kb))) as newer:
        newer.execute("PRAGMA user_version = 999")
    for output, message in [
        (corpus, "not a knowledge"),
        (tmp_path / "other.db", "not a knowledge"),
        (kb, "newer"),
    ]:
        before = output.read_bytes()
        with pytest.raises(LexsemError, match=message):
            build(corpus, output, lang="en")
        assert output.read_bytes() == before
    with pytest.raises(LexsemError, match="is a folder"):
        build(corpus, tmp_path, lang="en")


def test_an_empty_corpus_leaves_the_old_knowledge_base(kb, tmp_path, en_kb):
    shutil.copy(en_kb, kb)
    (tmp_path / "a.conllu").write_text("# nothing\n")
    with pytest.raises(LexsemError, match="no sentences"):
        build(tmp_path, kb, lang="en")
    assert kb.read_bytes() == en_kb.read_bytes()


def test_a_truncated_knowledge_base_is_set_aside_and_built_anew(corpus, kb, en_kb, tables):
    kb.write_bytes(en_kb.read_bytes()[:10_000])
    assert "news.kb.damaged" in build(corpus, kb, lang="en").notes[0]
    assert kb.with_name("news.kb.damaged").stat().st_size == 10_000
    assert tables(kb)["verdicts"] == []
