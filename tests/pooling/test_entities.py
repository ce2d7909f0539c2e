"""One corpus of made-up names, in which each group of documents shows one way of merging or splitting."""

import json

import pytest

import qa_lexsem

pytest.importorskip("en_core_web_md", reason="the English model is not installed")

TEXTS = [
    "Edgar D. Pell is a senator. He lives in Dunwick.",
    "The senator Edgar Pell opened a bridge.",
    "Edgar Dalton Pell, a senator, wrote a book.",
    "Anna K. Brill is a painter.",
    "Anna M. Brill is a surgeon.",
    "Orla Venn is an architect. Orla Jane Venn is the daughter of Orla Venn.",
    "Ada Lorne, the president of the U.S., visited Spain.",
    "Tomas Quill was the president of the United States.",
    "The US is a large country.",
    "Torvia is a country in the Caucasus. The country Torvia exports wine.",
    "Torvia is a ferry. The ferry Torvia sank in 1994.",
    "The Harbour Pilots Union (HPU) is a trade union. The HPU called a strike.",
    "Members of the HPU met on Monday.",
    "The Kelmora Sailing Club (KSC) won a race.",
    "The Kestrel Steel Company (KSC) closed a mill.",
    "Quillon Inc. is a software company.",
    "The company Quillon hired staff.",
    *(f"{given} Oakhurst sold a house." for given in ("Peter", "Mary", "John")),
    "Mr. Oakhurst is a baker.",
    "Mr. Oakhurst is a pilot.",
    *(f"Walter Brandreth visited {town}." for town in "Paris Rome Oslo Bern Lima Riga Kiev Cairo".split()),  # noqa: SIM905
    "Mr. Brandreth is a violinist.",
]


@pytest.fixture(scope="module")
def lex(tmp_path_factory):
    path = tmp_path_factory.mktemp("entities") / "en.kb"
    qa_lexsem.build([{"text": text} for text in TEXTS], path, lang="en", jobs=1)
    with qa_lexsem.load(path) as lex:
        yield lex


@pytest.mark.parametrize(
    "names",
    [
        ("Edgar Pell", "Edgar D. Pell", "Edgar Dalton Pell"),
        ("United States", "US", "U.S."),
        ("HPU", "Harbour Pilots Union"),
        ("Quillon", "Quillon Inc."),
        ("Walter Brandreth", "Brandreth"),
    ],
)
def test_spellings_of_one_thing_are_one_entity(lex, names):
    (entity,) = lex.entities(names[0])
    assert all(lex.entities(name) == [entity] for name in names)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Anna K. Brill", "Anna M. Brill"),
        ("Orla Venn", "Orla Jane Venn"),
        ("Kelmora Sailing Club", "Kestrel Steel Company"),
    ],
)
def test_in_doubt_two_names_stay_apart(lex, one, other):
    assert lex.entities(one)[0].key != lex.entities(other)[0].key


def test_namesakes_each_have_their_own_classes(lex):
    found = {entity.kind: set(entity.classes) for entity in lex.entities("Torvia")}
    assert found == {"place": {"country"}, "thing": {"ferry"}}


def test_a_common_surname_does_not_pool_documents(lex):
    described = [set(entity.classes) for entity in lex.entities("Oakhurst") if entity.classes]
    assert sorted(described, key=sorted) == [{"baker"}, {"pilot"}]


def test_more_documents_make_a_class_likelier(lex):
    assert (
        lex.entities("Edgar Pell")[0].classes["senator"] > lex.entities("Anna K. Brill")[0].classes["painter"]
    )


def test_exported_rows_have_canonical_names(lex, cli, tmp_path):
    def exported(table):
        assert cli("export", lex.kb.path, table, "-o", tmp_path / f"{table}.jsonl").returncode == 0
        return [json.loads(line) for line in (tmp_path / f"{table}.jsonl").read_text().splitlines()]

    presidents = {row["person"]: row["organisation"] for row in exported("functions")}
    assert presidents["Ada Lorne"] == presidents["Tomas Quill"] == "United States"
    country = next(row for row in exported("entities") if row["name"] == "United States")
    assert (country["kind"], set(country["aliases"])) == ("place", {"US", "U.S."})
