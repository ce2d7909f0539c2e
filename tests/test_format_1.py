"""A knowledge base that release 0.1.0 made opens whole. The tables beside it are that release's exports."""

import json
import lzma
import tempfile
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import LexsemError, tables
from qa_lexsem.building import migration
from qa_lexsem.store import verdicts

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1"
ORIGINAL = lzma.decompress((RELEASED / "knowledge-base.xz").read_bytes())


def exported(table):
    with lzma.open(RELEASED / f"{table}.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = tmp_path / "data" / "en.kb"
    path.parent.mkdir()
    path.write_bytes(ORIGINAL)
    return path


@pytest.mark.parametrize("mode", [0o640, 0o440])
def test_it_opens_whole(released, mode):
    released.chmod(mode)
    with qa_lexsem.load(released) as lex:
        kb = lex.kb
        assert kb.passages.size == 132
        for row in exported("labels"):
            assert row["label"] in [label.label for label in lex.labels(row["name"])]
        functions = {(r["person"], r["role"], r["organisation"]) for r in tables.rows("functions", kb)}
        for row in exported("functions"):
            names = [lex.entities(row[column]) for column in ("person", "organisation")]
            person, body = (found[0].name if found else row["organisation"] for found in names)
            assert (person, row["role"], body) in functions
        assert list(tables.rows("neighbours", kb)) == exported("neighbours")
        nouns = kb.roles.current()
        assert nouns.verdicts == {"bursar": True, "almoner": True, "ship": False, "coach": False}
        assert nouns.seeds["official"] == "wordnet"
        settings = kb.thesaurus.settings
        assert (settings.weight, settings.measure, settings.cutoff) == ("t-test", "cosine", 2)
        assert lex.answer("Who was the mayor of Dunwick in 2008?").answers[0].text == "Orla Venn"
    assert released.stat().st_mode & 0o777 == mode
    assert (released.read_bytes() == ORIGINAL) == (mode == 0o440)


def test_it_is_migrated_once_and_then_takes_verdicts(released, monkeypatch):
    qa_lexsem.load(released).close()
    monkeypatch.delattr(migration, "_convert")
    with qa_lexsem.load(released) as lex:
        verdicts.write(released, {"skipper": True})
        assert lex.kb.roles.current().admits("skipper")


def test_a_migration_that_fails_leaves_the_file_as_it_was(released, monkeypatch):
    def full_disk(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr(migration, "merge", full_disk)
    with pytest.raises(LexsemError, match="is unchanged"):
        qa_lexsem.load(released)
    assert released.read_bytes() == ORIGINAL
    assert list(released.parent.iterdir()) == [released]
