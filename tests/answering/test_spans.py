import pytest

from qa_lexsem import Candidate
from qa_lexsem.answering.candidate_names import spans_of

FOUNDERS = "Who founded the bakery?"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("the Rhine,", ["Rhine"]),
        ("Dr. Anna Visser", ["Anna Visser"]),
        ("Anna Visser, Piet de Wit and J. K. Smit.", ["Anna Visser", "Piet de Wit", "J. K. Smit"]),
        ("John Smit, Jr", ["John Smit, Jr"]),
        ("Smit of the University of Leeds", ["Smit", "University of Leeds"]),
        ("Visser's bakery in Delft. It closed", ["Visser", "Delft"]),
        ("Apollo 11 and the US", ["Apollo 11", "US"]),
        ("a lightning strike", []),
        ("", []),
    ],
)
def test_the_names_in_a_span(en, text, names):
    assert [name.text for name in spans_of([Candidate(text)], en.kb)[0].names] == names


def test_a_surname_and_a_full_name_are_one_entity(en):
    candidates = [Candidate("Tiberi", 0.3), Candidate("Jean Tiberi", 0.3), Candidate("Floris Maljers", 0.4)]
    surname, full_name, other = spans_of(candidates, en.kb)
    assert surname.entity == full_name.entity != other.entity
    answers = en.rerank("Who opened the bridge?", candidates).answers
    assert answers[0].text == "Jean Tiberi"
    assert "the host also gives it under another name" in answers[0].reasons


def test_a_name_beats_the_clause_around_it(en):
    context = "Anna Visser opened the shop in a side street of Delft."
    clause, name = Candidate(context[:-1], 0.55, "d", context), Candidate("Anna Visser", 0.45, "d", context)
    assert en.rerank(FOUNDERS, [clause, name]).answers[0].text == "Anna Visser"


def test_answer_adds_the_name_inside_a_span_and_rerank_does_not(en):
    context = "The bakery was founded by Anna Visser, who had come from Delft a year before."
    candidates = [Candidate("Anna Visser, who had come from Delft a year before", 1.0, "d", context)]
    answers = {answer.candidate: answer for answer in en.answer(FOUNDERS, candidates).answers[:2]}
    assert (answers[None].text, answers[None].evidence[0].sentence) == ("Anna Visser", context)
    assert answers[0].text == candidates[0].text
    assert [answer.candidate for answer in en.rerank(FOUNDERS, candidates).answers] == [0]


def test_repeats_are_pooled(en):
    candidates = [Candidate("Meuse", 0.4), Candidate("Rhine", 0.3), Candidate("Rhine,", 0.3)]
    assert [answer.text.strip(",") for answer in en.answer("Which river froze?", candidates).answers][:2] == [
        "Rhine",
        "Meuse",
    ]
