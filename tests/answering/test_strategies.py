from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem.evaluation import is_right, read_gold
from qa_lexsem.questions import linking

FIXTURES = Path(__file__).parents[2] / "fixtures"


def first(lex, text):
    answers = lex.answer(text).answers
    return answers[0].text if answers else None


@pytest.mark.parametrize("lang", ["nl", "en"])
def test_the_fixtures_questions(lexes, lang):
    golds = read_gold(FIXTURES / f"questions-{lang}.jsonl", lang)
    assert [gold.question for gold in golds if not is_right(first(lexes[lang], gold.question), gold)] == []


@pytest.mark.parametrize(
    ("lang", "text", "answer"),
    [
        ("nl", "Wat is Sabena?", "Belgische luchtvaartmaatschappij"),
        ("nl", "Wat is de Hermitage?", "museum in Sint-Petersburg"),
        ("nl", "Wie was Iqbal Masih?", "Pakistaanse jongen die tegen kinderarbeid streed"),
        ("en", "What was the Manhattan Project?", "American project to build an atomic bomb"),
        ("en", "Who is Rosa Lindqvist?", "painter and poet"),
        ("en", "What is the BLLF?", "Bonded Labour Liberation Front"),
        ("nl", "Wie is Van Gaal?", "trainer van Ajax"),
        ("nl", "Wie is de minister-president van Frankrijk?", "Alain Juppé"),
        ("nl", "Wie is Unilevers voorzitter?", "Morris Tabaksblat"),
        ("nl", "Wie is de voormalige voorzitter van Unilever?", "Floris Maljers"),
        ("nl", "Wie was in 1990 voorzitter van Unilever?", "Floris Maljers"),
        ("en", "Who is the secretary-general of the UN?", "Kofi Annan"),
        ("en", "Who was president of France in 1985?", "François Mitterrand"),
        ("en", "Who is the mayor of Brindlemouth?", "Edith Quarrell"),
        ("en", "Who is the boss of Nestlé?", "Helmut Maucher"),
        ("en", "Who is the director of Nestlé?", None),
        ("nl", "Wie is Willem IV?", None),
        ("nl", "Wie is de voorzitter van Heineken?", None),
        ("nl", "Wie is de burgemeester van Zandekerke?", None),
        ("en", "Who is the president of Australia?", None),
        ("en", "Who is the chancellor of Australia?", None),
        ("en", "What is Brussels?", None),
    ],
)
def test_answers(lexes, lang, text, answer):
    assert first(lexes[lang], text) == answer


def test_an_answer_carries_its_sentence_document_and_date(nl):
    evidence = nl.answer("Wie is de vicevoorzitter van Unilever?").answers[0].evidence[0]
    assert evidence.sentence == "Niall FitzGerald, vicevoorzitter van Unilever, werkt in Londen."
    assert evidence.doc and evidence.date.startswith("1995")


def test_namesakes_stay_apart(nl):
    assert {(answer.text.split()[0], answer.reasons[0]) for answer in nl.define("Brinkman")} == {
        ("schaakster", "read as Eva Brinkman"),
        ("violist", "read as Tom Brinkman"),
    }


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("alain juppe", [("Alain Juppé", "exact")]),
        ("premier Juppé", [("Alain Juppé", "short")]),
        ("Philips", [("Philips", "exact")]),
        ("Unilevers", [("Unilever", "exact")]),
        ("Marĳke Veldkamp", [("Marijke Veldkamp", "exact")]),
        ("Guus Hidink", [("Guus Hiddink", "fuzzy")]),
        ("Willem IIII", []),
        ("KLN", []),
    ],
)
def test_names_match_exactly_by_alias_and_last_by_spelling(nl, typed, found):
    assert [(match.entity.name, match.how) for match in linking.find(typed, nl.kb)] == found


def test_a_fuzzy_match_is_shown(nl):
    assert nl.define("Guus Hidink")[0].reasons[0] == "read as Guus Hiddink"


def test_not_my_question_differs_from_nil(nl):
    unknown, other = nl.analyse("Wat is Fokker?"), nl.analyse("Waar ligt Utö?")
    assert nl.hook.lexsem_define(question=unknown, kb=nl.kb) == []
    assert nl.hook.lexsem_define(question=other, kb=nl.kb) is None
    assert nl.hook.lexsem_function_holders(question=other, kb=nl.kb) is None
    assert nl.hook.lexsem_function_holders(question=nl.analyse("Wie is de baas van Fokker?"), kb=nl.kb) == []


def test_the_papers_method_uses_appositions_alone(nl_kb):
    paper = qa_lexsem.load(nl_kb, method="paper")
    assert first(paper, "Wat is Sabena?") == "Belgische luchtvaartmaatschappij"
    assert first(paper, "Wie is de voorzitter van Unilever?") == "Morris Tabaksblat"
    assert first(paper, "Wat is Golfslag?") == "het jonge bedrijf"
    assert first(paper, "Wat is het Rijksmuseum?") is None


def test_a_build_by_the_papers_method_keeps_appositions_alone(tmp_path):
    qa_lexsem.build([FIXTURES / "nl"], tmp_path / "paper.kb", lang="nl", method="paper", jobs=1)
    kb = qa_lexsem.load(tmp_path / "paper.kb").kb
    assert (kb.method, {fact.pattern for fact in kb.claims}) == ("paper", {"apposition"})


def test_the_baseline_answers_from_the_text_alone(nl_kb):
    answer = (
        qa_lexsem.load(nl_kb, baseline=True).answer("Wie is de burgemeester van Wierumerhaven?").answers[0]
    )
    assert (answer.text, answer.reasons) == (
        "Anke Terpstra",
        ("its sentence and title have 2 of the question's 2 keywords",),
    )


def test_a_name_of_several_words_is_described(en):
    assert first(en, "What is Brindlemouth Rovers?").endswith("football club")


def test_a_deputy_does_not_stand_in_for_a_missing_chairman(built):
    lex = built(
        "nl",
        "Vicevoorzitter/NOUN/6/nsubj Els/PROPN/1/appos/B-PER Brand/PROPN/2/flat/I-PER van/ADP/5/case "
        "Golfslag/PROPN/1/nmod/B-ORG sprak/VERB/0/root",
    )
    assert first(lex, "Wie is de vicevoorzitter van Golfslag?") == "Els Brand"
    assert first(lex, "Wie is de voorzitter van Golfslag?") is None
