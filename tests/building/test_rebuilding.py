"""A rebuild keeps earlier choices, loses no documents unasked, and shows the corpus to no one new."""

import gzip
import os
import shutil
import sqlite3
import stat
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import wordnet
from qa_lexsem.building import pipeline
from qa_lexsem.errors import LexsemError
from qa_lexsem.store import KnowledgeBase, thesaurus, verdicts
from qa_lexsem.thesaurus import Settings

build = partial(qa_lexsem.build, jobs=1)
NET = wordnet.Wordnet({"ferry": ["f"], "ship": ["s"]}, {"f": ["ferry"], "s": ["ship"]}, {"f": ["s"]})


@pytest.fixture
def kb(tmp_path):
    return tmp_path / "news.kb"


@pytest.fixture
def news(tmp_path, write_corpus):
    (tmp_path / "news").mkdir()
    return write_corpus(tmp_path / "news" / "a.conllu", [1])


@pytest.fixture
def net(tmp_path, monkeypatch):
    """A wordnet file, which may be read once."""
    loads = iter([NET])
    monkeypatch.setattr(wordnet, "check", lambda _: None)
    monkeypatch.setattr(wordnet, "load", lambda *_: next(loads))
    (tmp_path / "net.xml").write_text("a wordnet")
    return tmp_path / "net.xml"


def choices(kb):
    with KnowledgeBase(kb) as opened:
        return opened.language.code, opened.method, opened.wordnet.load(), opened.thesaurus.settings


def test_earlier_choices_stay_until_they_are_changed(news, kb, net):
    build(news, kb, lang="en", wordnet=net, method="paper")
    thesaurus.recompute(kb, own := Settings(cutoff=2), print)
    assert "--method paper, the wordnet, the thesaurus settings" in build(news, kb).notes[-1]
    assert choices(kb) == ("en", "paper", NET, own)
    build(news, kb, wordnet=net, method="default")
    assert choices(kb) == ("en", "default", NET, own)
    build(news, kb, wordnet="none")
    assert choices(kb) == ("en", "default", None, own)


def test_another_method_brings_its_own_thesaurus_settings(news, kb):
    with pytest.raises(LexsemError, match="--lang"):
        build(news, kb)
    build(news, kb, lang="en")
    build(news, kb, method="paper")
    assert choices(kb)[-1] == Settings.of("paper")


def test_another_language_must_be_asked_for_and_takes_over_no_verdicts(news, kb, net):
    build(news, kb, lang="en", wordnet=net)
    verdicts.write(kb, {"skipper": True})
    with pytest.raises(LexsemError, match=r"is in 'en'.*--replace"):
        build(news, kb, lang="nl")
    build(news, kb, lang="nl", replace=True)
    assert choices(kb)[:3] == ("nl", "default", None)
    with KnowledgeBase(kb) as new, KnowledgeBase(f"{kb}.en") as old:
        assert (verdicts.read(new.database), verdicts.read(old.database)) == ({}, {"skipper": True})


def test_dropping_most_documents_must_be_asked_for(news, kb, write_corpus, tmp_path):
    build(news, kb, lang="en")
    before, other = kb.read_bytes(), write_corpus(tmp_path / "b.conllu", [2])
    with pytest.raises(LexsemError, match=r"drop (\d+) of the \1 documents.*--replace"):
        build(other, kb)
    assert kb.read_bytes() == before
    assert build(news, kb).reused == 1
    build(other, kb, replace=True)
    assert kb.read_bytes() != before


def test_documents_named_after_their_files_may_move_and_be_compressed(tmp_path, kb):
    sentence = b"1\tRain\train\tNOUN\t_\t_\t0\troot\t_\t_\n"
    for folder, name, content in [("a", "x.conllu", sentence), ("b", "x.conllu.gz", gzip.compress(sentence))]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_bytes(content)
        assert build(tmp_path / folder, kb, lang="en").counts["documents"] == 1


def test_with_nothing_changed_nothing_is_done(news, kb, monkeypatch):
    first = build(news.parent, kb, lang="en")
    monkeypatch.setattr(pipeline._Run, "finish", None)
    again = build(news.parent, kb)
    assert (again.counts, again.reused) == (first.counts, first.shards)


def test_an_edit_is_seen_even_with_the_same_size_and_time(news, kb):
    build(news, kb, lang="en")
    before = news.stat()
    news.write_text(news.read_text().replace("Estoniab", "Estoniac"))
    os.utime(news, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert build(news, kb).reused == 0
    kb.unlink()
    assert build(news, kb, lang="en").reused == 1
    assert kb.exists()


def test_a_removed_document_is_gone_from_the_shards(kb):
    pytest.importorskip("en_core_web_md")
    texts = ["The ferry Estonia sank.", "The spy Zyxwell fled."]
    build(texts, kb, lang="en")
    parses = Path(f"{kb}.shards", "parses.sqlite")
    with closing(sqlite3.connect(parses)) as connection:
        rows = connection.execute("SELECT data FROM parses").fetchall()
    (secret,) = [data for (data,) in rows if b"Zyxwell" in zlib.decompress(data)]
    build(texts[:1], kb)
    assert secret not in parses.read_bytes()
    assert len(list(parses.parent.glob("*/manifest.json"))) == 1


@pytest.mark.parametrize("private", ["news", "news/a.conllu", "news.kb"])
def test_what_is_private_stays_private(news, kb, tmp_path, private):
    def shared(path):
        return bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))

    kb.touch()
    for path in (news, news.parent, kb):
        path.chmod(0o755)
    (tmp_path / private).chmod(0o700)
    build(news.parent, kb, lang="en")
    shards = Path(f"{kb}.shards")
    assert not any(map(shared, [kb, shards, *shards.rglob("*")]))


def test_a_folder_with_a_latin_1_name(news, tmp_path, cli):
    folder = Path(shutil.move(news.parent, tmp_path / os.fsdecode(b"caf\xe9")))
    done = cli("build", folder, "-o", folder / "news.kb", "--lang", "en", "-j", 1)
    assert done.returncode == 0, done.stderr
    assert "ferry" in cli("ask", folder / "news.kb", "What is Estoniab?").stdout
