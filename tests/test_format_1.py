"""A knowledge base that release 0.1.0 made opens whole. The tables beside it are that release's exports."""

import json
import lzma
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import tables

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1"


def exported(table):
    with lzma.open(RELEASED / f"{table}.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "en.kb"
    path.write_bytes(lzma.decompress((RELEASED / "knowledge-base.xz").read_bytes()))
    return path


def test_it_opens_whole(released):
    kb = qa_lexsem.load(released).kb
    assert kb.passages.size == 132
    for table in ("labels", "functions", "neighbours"):
        assert list(tables.rows(table, kb)) == exported(table)
    nouns = kb.roles.current()
    assert nouns.verdicts == {"bursar": True, "almoner": True, "ship": False, "coach": False}
    assert nouns.seeds["official"] == "wordnet"
    settings = kb.thesaurus.settings
    assert (settings.weight, settings.measure, settings.cutoff) == ("t-test", "cosine", 2)
