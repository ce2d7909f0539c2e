from types import SimpleNamespace

import pytest

import qa_lexsem
from qa_lexsem import LexsemError, tables
from qa_lexsem.functions.proposals import propose
from qa_lexsem.functions.scoring import Scorer
from qa_lexsem.functions.seeds import Senses
from qa_lexsem.functions.table import FunctionTable
from qa_lexsem.functions.wordlist import read_word_list
from qa_lexsem.model import Neighbour
from qa_lexsem.sheets import write_sheet
from qa_lexsem.store import verdicts
from qa_lexsem.store.roles import FunctionNouns
from qa_lexsem.store.usage import Usage


def words_of(proposals):
    return [proposal.word for proposal in proposals]


def neighbours(*words):
    return [Neighbour(word, rank, 1 / rank) for rank, word in enumerate(words, 1)]


def test_the_paper_sums_reverse_ranks_and_removes_seeds_names_and_groups(kb):
    near = {
        "king": neighbours("queen", "boss", "Kohl", "board", "banker"),
        "queen": neighbours("banker", "king", "boss", "board", "ship"),
    }
    kb.thesaurus = SimpleNamespace(paper_neighbours=lambda seeds: near)
    found = propose(FunctionTable(kb), {"king", "queen"}, {"board"}, "paper")
    assert [(p.word, p.score) for p in found] == [("boss", 99 + 98), ("banker", 96 + 100), ("ship", 96)]
    assert found[1].voters == [("queen", 100), ("king", 96)]
    assert words_of(propose(FunctionTable(kb), {"king", "queen"}, {"board"}, "paper", top=1)) == ["boss"]


@pytest.mark.parametrize(
    ("lang", "role", "thing"), [("en", "harbourmaster", "ship"), ("nl", "havenmeester", "schip")]
)
def test_without_a_wordnet_a_rare_role_beats_a_similar_thing(request, lang, role, thing):
    kb = qa_lexsem.load(request.getfixturevalue(f"{lang}_kb")).kb
    seeds = Senses(kb).seeds("current")
    found = words_of(propose(FunctionTable(kb), seeds))
    assert role not in kb.thesaurus
    assert found.index(role) < found.index(thing)
    assert not seeds & set(found)


def test_from_wordnet_seeds_the_starter_list_plays_no_part(kb):
    seeds = Senses(kb).seeds("wordnet")
    found = propose(FunctionTable(kb), seeds)
    assert "president" in words_of(found)
    kb.roles = SimpleNamespace(current=lambda: FunctionNouns({}, {}))
    kb.language = None
    assert propose(FunctionTable(kb), seeds) == found


def test_a_rejection_removes_a_word_and_lowers_its_neighbours(kb, path):
    def scores():
        return {p.word: p.score for p in propose(FunctionTable(kb), {"chairman", "director"})}

    before = scores()
    verdicts.write(path, {"ship": False, "bursar": True})
    after = scores()
    assert before.keys() - after.keys() == {"ship", "bursar"}
    assert after["ferry"] < before["ferry"]


def test_each_kind_of_evidence_moves_the_score(kb):
    plain = Usage(persons=3)
    usage = {
        "plain": plain,
        "with office": plain._replace(unique=2),
        "mixed": plain._replace(others=9),
        "person-headed": plain._replace(head="plain"),
        "rejected-headed": plain._replace(head="committee"),
        "grouped": plain,
        "garbled/lemma": plain,
    }
    scorer = Scorer(kb, usage, {}, seeds=(), rejected={"committee"}, groups={"grouped"})
    better = {word for word in usage if scorer.score(word) > scorer.score("plain")}
    worse = {word for word in usage if scorer.score(word) < scorer.score("plain")}
    assert better == {"with office", "person-headed"}
    assert worse == {"mixed", "rejected-headed", "grouped", "garbled/lemma"}


def test_cards_and_coverage_agree_with_the_exported_table(kb, path):
    def exported():
        return {(r["person"], r["role"], r["organisation"]) for r in tables.rows("functions", kb)}

    table = FunctionTable(kb)
    for word, verdict in [("bursar", True), ("vice chairman", False), ("chairman", False)]:
        before, card = exported(), table.card(word)
        verdicts.write(path, {word: verdict})
        changed = exported() ^ before
        assert card.listed != verdict
        assert card.row_count == len(changed) > 0
        assert set(card.rows) <= changed
        now = table.growth()[1]
        assert now.unique == len(exported())
        assert now.tuples == sum(row["count"] for row in tables.rows("functions", kb))


def test_a_noun_that_labels_no_name_still_has_examples(kb):
    examples = FunctionTable(kb).card("timber").examples
    assert examples
    assert all("timber" in example.sentence for example in examples)
    assert FunctionTable(kb).card('x" OR *').examples == []


def test_the_widest_senses_are_the_default_and_all_are_shown(functions, path, kb):
    assert Senses(kb).seeds("wordnet") == {"leader", "chairman", "director", "precentor", "Caesar"}
    assert Senses(kb).under("group") == {"group", "company"}
    shown = functions("senses", path)
    assert "  leader:1" in shown
    assert "* leader:2" in shown
    assert "gloss of boss" in shown
    assert "precentor" in shown
    assert "official:1" in functions("senses", path, "Official")


def test_chosen_senses_change_the_seed_list_at_once_and_survive_a_rebuild(functions, path, build_english):
    lex = qa_lexsem.load(path)

    def listed():
        return lex.kb.roles.current().words() & {"precentor", "bursar", "president"}

    assert listed() == {"precentor", "president"}
    assert "* official:1" in functions("choose", path, "--leader", "official", "--group", "2")
    assert listed() == {"bursar", "president"}
    build_english(path)
    assert listed() == {"bursar", "president"}
    assert Senses(lex.kb).under("group") == {"group"}
    functions("choose", path, "--reset")
    assert listed() == {"precentor", "president"}


@pytest.mark.parametrize("name", ["2", "leader:2", "Leader:2", "boss"])
def test_ways_to_name_a_sense(kb, name):
    assert "chairman" in Senses(kb).seeds("wordnet", [name])


@pytest.mark.parametrize(
    ("name", "message"),
    [("3", "leader:1 to leader:2"), ("0", "leader:1 to"), ("leader", "no one sense"), ("x:1", "no noun 'x'")],
)
def test_an_unclear_sense_is_refused(kb, name, message):
    with pytest.raises(LexsemError, match=message):
        Senses(kb).seeds("wordnet", [name])


def test_wordnet_seeds_need_a_wordnet(en_kb):
    with pytest.raises(LexsemError, match="--wordnet"):
        Senses(qa_lexsem.load(en_kb).kb).seeds("wordnet")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_word_list_as_people_type_it(tmp_path, encoding):
    (file := tmp_path / "seeds.txt").write_text(
        '# mine\r\nCoördinator \r\n\r\nprime  minister; "coach",  # sport\r\n', encoding, newline=""
    )
    assert read_word_list(file) == {"coördinator", "prime minister", "coach"}


@pytest.mark.parametrize("name", ["seeds.csv", "seeds.xlsx"])
def test_seeds_from_a_sheet_are_its_words_or_its_accepted_words(tmp_path, name):
    rows = [{"word": "Coach", "verdict": "ja", "note": "sport"}, {"word": "ship", "verdict": "nee"}]
    write_sheet(file := tmp_path / name, ["note", "word"], rows)
    assert read_word_list(file) == {"coach", "ship"}
    file.unlink()
    write_sheet(file, ["word", "verdict", "note"], [*rows, {"word": "poet"}])
    assert read_word_list(file) == {"coach"}
    file.unlink()
    write_sheet(file, ["word", "verdict"], rows[1:])
    with pytest.raises(LexsemError, match="Put accept"):
        read_word_list(file)


def test_senses_can_be_chosen_through_the_server(path):
    pytest.importorskip("fastapi")
    from fastapi.testclient import TestClient

    from qa_lexsem.web.app import create_app

    http = TestClient(create_app(qa_lexsem.load(path)), base_url="http://localhost")
    choice = {"chosen": {"leader": ["bargain"]}, "seen": {"leader": ["boss"]}}
    assert http.post("/api/review/senses", json=choice).is_success
    shown = http.get("/api/review/senses").json()
    assert [(sense["name"], sense["chosen"]) for sense in shown["leader"]] == [
        ("leader:1", True),
        ("leader:2", False),
    ]
    proposals = http.get("/api/review/proposals", params={"seeds": "wordnet"}).json()["proposals"]
    assert "chairman" in [proposal["word"] for proposal in proposals]


def test_a_word_with_an_inner_capital_leaves_the_proposals_once_it_is_judged(kb, monkeypatch):
    nearest = [Neighbour("eTranslate", 1, 0.5), Neighbour("Caesar", 2, 0.4)]
    monkeypatch.setattr(kb.thesaurus, "paper_neighbours", lambda seeds: dict.fromkeys(seeds, nearest))
    (proposal,) = propose(FunctionTable(kb), ["coach"], method="paper")
    assert proposal.word == FunctionTable(kb).card("etranslate").word
    verdicts.write(kb.path, {proposal.word: False})
    assert propose(FunctionTable(kb), ["coach"], method="paper") == []


def test_the_card_of_a_plural_warns_and_gives_the_singular(kb):
    plural, singular = map(FunctionTable(kb).card, ["ferries", "ferry"])
    assert (plural.singular, singular.singular, singular.warning) == ("ferry", None, None)
    assert "no such noun" in plural.warning
