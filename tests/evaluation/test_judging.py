import re

import pytest

from qa_lexsem.evaluation import Gold, is_right, judge

CAPITAL = Gold("1", answers=("Bogotá", "Santa Fe de Bogotá"), docs=("d1", "d2"))
AIRLINE = Gold("2", answers=("een maatschappij",), patterns=(re.compile("luchtvaart", re.IGNORECASE),))


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("bogota", "R"),
        ("“Het BOGOTA\u0301.”", "R"),
        ("Santa  Fe Bogota", "R"),
        ("de stad Bogotá", "X"),
        ("Santa Fe", "X"),
        ("Bogo", "W"),
        ("de", "W"),
        ("?", "W"),
        (None, "W"),
    ],
)
def test_an_answer_must_equal_the_gold(answer, verdict):
    assert judge(answer, CAPITAL, ["d2"]) == verdict


def test_patterns_replace_the_answers_and_allow_fifteen_words():
    assert is_right("woord " * 14 + "LUCHTVAARTmaatschappij", AIRLINE)
    assert judge("woord " * 15 + "luchtvaartmaatschappij", AIRLINE) == "X"
    assert not is_right("een maatschappij", AIRLINE)


def test_unsupported_needs_a_gold_that_names_documents():
    assert judge("Bogotá", CAPITAL, ["d9"]) == judge("Bogotá", CAPITAL) == "U"
    assert judge("Bogotá", CAPITAL, ["d9", "d1"]) == "R"
    assert judge("luchtvaart", AIRLINE, ["d9"]) == "R"


def test_only_nil_is_right_where_there_is_no_answer():
    assert judge(None, Gold("3", nil=True, docs=("d1",))) == "R"
    assert judge("Lima", Gold("3", nil=True)) == "W"


def test_an_answer_that_is_only_an_article_is_not_any_article():
    vitamin = Gold("4", answers=("A",))
    assert is_right("a.", vitamin)
    assert not is_right("the", vitamin)


@pytest.mark.parametrize(
    "pair",
    [
        ("1.5 million", "15 million"),
        ("1,5 miljoen", "15 miljoen"),
        ("-40", "40"),
        ("-$40", "$40"),
        (".5", "5"),
        ("1-5", "15"),
        ("3/4", "3.4"),
        ("10:30", "1030"),
        ("10²", "102"),
        ("1½", "11/2"),
        ("$100", "£100"),
        ("50%", "50"),
        ("<5", ">5"),
        ("C++", "C#"),
        ("C++", "C"),
        ("De Niro", "Niro"),
        ("vitamin A", "vitamin"),
        ("hepatitis A virus", "hepatitis virus"),
    ],
)
def test_numbers_symbols_and_parts_of_names_count(pair):
    for answer, gold in (pair, reversed(pair)):
        assert not is_right(answer, Gold("5", answers=(gold,)))


@pytest.mark.parametrize(
    "pair",
    [
        ("1,000,000", "1000000"),
        ("1.000,5", "1,000.5"),
        ("1,5 miljoen", "1.5 miljoen"),
        ("−40 °C", "-40°C"),
        ("1990–1995", "1990 - 1995"),
        ("28-9-1994", "28/9/1994"),
        ("$ 100", "$100."),
        ("F-16", "F16"),
        ("CO₂", "CO2"),
        ("U.S.", "the US"),
        ("Windows™", "Windows"),
        ("De Telegraaf", "de telegraaf"),
        ("The Beatles", "Beatles"),
        ("de Estonia", "Estonia"),
    ],
)
def test_ways_to_write_one_answer_do_not(pair):
    for answer, gold in (pair, reversed(pair)):
        assert is_right(answer, Gold("6", answers=(gold,)))
