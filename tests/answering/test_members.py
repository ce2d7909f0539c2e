import json

import pytest

from qa_lexsem import Answer
from qa_lexsem.cli.printing import show_answer


def texts(lex, question):
    return [answer.text for answer in lex.answer(question).answers]


@pytest.mark.parametrize(
    ("lang", "question", "answers"),
    [
        ("en", "Is Sabena an airline?", ["yes"]),
        ("en", "is sabena a belgian airline", ["yes"]),
        ("en", "Is Sabena a Swedish airline?", []),
        ("en", "Is Finnair an airline?", []),
        ("nl", "Is Sabena een luchtvaartmaatschappij?", ["ja"]),
        ("nl", "Is Sabena een maatschappij?", ["ja"]),
        ("en", "Which Belgian airlines are mentioned?", ["Sabena"]),
        ("nl", "Noem alle Belgische luchtvaartmaatschappijen", ["Sabena"]),
        ("en", "Which volcanoes are mentioned?", []),
    ],
)
def test_the_classes_answer(lexes, lang, question, answers):
    assert texts(lexes[lang], question) == answers


def test_a_list_has_the_members_with_their_evidence(en):
    answers = en.answer("Which airlines are mentioned?").answers
    assert "Sabena" in [answer.text for answer in answers]
    assert all("airline" in answer.evidence[0].sentence and answer.reasons for answer in answers)


def test_any_member_serves_a_request_for_one(en):
    assert texts(en, "Name a Belgian airline.") == ["Sabena"]


@pytest.mark.parametrize(
    ("lang", "question", "why"),
    [
        ("en", "Why did the Estonia sink?", "why"),
        ("en", "How did the Estonia sink?", "how"),
        ("en", "Did the Estonia sink?", "yes/no"),
        ("en", "Is Maljers the man who led Unilever?", "yes/no"),
        ("en", "Wie is de voorzitter van Unilever?", "language"),
        ("en", "Qui est le président ?", "language"),
        ("en", "Что такое паром?", "language"),
        ("nl", "Waarom zonk de Estonia?", "why"),
        ("nl", "Hoe zonk de Estonia?", "how"),
        ("nl", "Zonk de Estonia in 1994?", "yes/no"),
        ("nl", "Who is Louis van Gaal?", "language"),
    ],
)
def test_unsupported_is_not_the_same_as_unknown(lexes, lang, question, why):
    result = lexes[lang].answer(question)
    assert (result.status, result.question.unsupported, result.answers) == ("unsupported", why, [])


@pytest.mark.parametrize(
    ("lang", "question"),
    [
        ("en", "How many died?"),
        ("nl", "Hoe heet de Zweedse premier?"),
        ("nl", "Wat is The Lord of the Rings?"),
    ],
)
def test_what_only_looks_unsupported(lexes, lang, question):
    assert lexes[lang].analyse(question).unsupported is None


@pytest.mark.parametrize("text", ["Sabena", "sabena?", "Morris Tabaksblat", "the Manhattan Project"])
def test_a_bare_name_asks_for_its_definition(en, text):
    assert texts(en, text) == texts(en, f"What is {text}") != []


def test_an_abbreviation_at_the_end_stays_whole(en):
    assert en.analyse("Who is the president of the U.S.?").organisation == "U.S."
    assert en.analyse("What is the U.S.?").focus == "U.S."


def test_the_terminal_tells_the_statuses_apart(cli, en_kb):
    assert cli("ask", en_kb, "Why did the Estonia sink?").stdout.startswith("Unsupported  (")
    assert cli("ask", en_kb, "What is Finnair?").stdout == "NIL  (the corpus does not say)\n"
    assert json.loads(cli("ask", en_kb, "Did it sink?", "--json").stdout)["status"] == "unsupported"


def test_a_weak_guess_looks_like_one(capsys):
    show_answer(Answer("Tallinn", 0.2))
    show_answer(Answer("Estonia", 0.9))
    assert capsys.readouterr().out == "Weak guess: Tallinn  (0.20)\nEstonia  (0.90)\n"
