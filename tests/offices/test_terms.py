"""Terms from undated text: stated years, elections, successions and lives."""

from pathlib import Path

import pytest

import qa_lexsem

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    paths = {lang: tmp_path_factory.mktemp("terms") / f"{lang}.kb" for lang in ("en", "nl")}
    for lang, path in paths.items():
        qa_lexsem.build([FIXTURES / f"terms-{lang}"], path, lang=lang, jobs=1)
    with qa_lexsem.load(paths["en"]) as en, qa_lexsem.load(paths["nl"]) as nl:
        yield {"en": en, "nl": nl}


def years(terms):
    return [(term.person, term.since, term.until) for term in terms]


def test_elections_resignations_and_successions_make_one_timeline(history):
    terms = history["en"].timeline("president", "Torvia")
    assert years(terms) == [
        ("Edgar Pell", 1981, 1995),
        ("Orla Venn", 1995, 2003),  # the re-election starts no term
        ("Tomas Brill", 2003, None),  # the text is about Torvia, so it leaves the country out
        ("Ida Marlow", None, None),
        ("Hugo Sandell", None, None),
    ]
    assert terms[0].attested == (1990,)
    assert [(term.ordinal, term.inferred) for term in terms[3:]] == [(4, ()), (5, ("ordinal",))]


@pytest.mark.parametrize(
    ("lang", "role", "organisation", "expected"),
    [
        ("en", "mayor", "Dunwick", [("Cedric Hale", None, None)]),
        ("en", "chairman", "Kelmora", [("Alma Reyes", 1970, 1978)]),
        ("en", "director", "Quillon", [("Alma Reyes", 1978, 1990)]),
        ("nl", "voorzitter", "Kelmora", [("Alma Roos", 1970, 1978)]),
        ("nl", "directeur", "Quillon", [("Alma Roos", 1978, 1990)]),
        ("nl", "premier", "Nederland", [("Karel Hoek", 1950, 1956)]),
        (
            "nl",
            "president",
            "Torvië",
            [("Edgar Pel", 1981, 1995), ("Orla Ven", 1995, 2003), ("Thomas Bril", 2003, None)],
        ),
    ],
)
def test_each_role_gets_its_own_years(history, lang, role, organisation, expected):
    assert years(history[lang].timeline(role, organisation)) == expected


def test_a_reign_ends_with_a_death(history):
    first, second = history["en"].timeline("king", "Marovia")
    assert (first.since, first.until, first.inferred) == (802, 831, ())
    assert (second.since, second.until, second.inferred) == (831, 859, ("until",))


@pytest.mark.parametrize("state", ["Ostmark", "Westmark"])
def test_a_count_or_a_year_before_the_term_dates_nothing(history, state):
    assert all(not term.attested for term in history["en"].timeline("governor", state))
    assert history["en"].timeline("governor", "Ostmark")


def test_all_wordings_are_one_office_and_a_stray_claim_is_outvoted(history):
    (term,) = history["en"].timeline("president", "France")
    assert len({evidence.doc for evidence in term.evidence}) == 4
    assert history["en"].timeline("president", "Spain") == []


def test_a_portfolio_makes_an_office(history):
    lex = history["en"]
    assert [term.person for term in lex.timeline("minister of finance", "Poland")] == ["Jan Sobek"]
    assert [term.person for term in lex.timeline("minister", "defense")] == ["Adam Wolski"]
    assert len(lex.holders("minister", "Poland")) == 2


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who was president of Torvia in 1985?", "Edgar Pell"),
        ("Who was president of Torvia in 1960?", None),
        ("Who was president of Torvia during the Great Harbour Strike?", "Edgar Pell"),
        ("Who was the fifth president of Torvia?", "Hugo Sandell"),
        ("Who was king of Marovia in 840?", "Berengar Wolf"),
        ("Who was mayor of Dunwick in 1902?", None),
        ("Who is the current mayor of Dunwick?", None),
        ("Who was mayor of Dunwick?", "Cedric Hale"),
        ("Who was the Polish finance minister in 2015?", "Jan Sobek"),
    ],
)
def test_questions(history, question, expected):
    assert next((answer.text for answer in history["en"].answer(question).answers), None) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "Who was mayor of Dunwick between 1990 and 1994?", {"year": 1990, "until": 1994}),
        ("en", "Who was mayor of Dunwick in the '60s?", {"year": 1960, "until": 1969}),
        ("en", "Who has been mayor of Dunwick since May 2001?", {"year": 2001, "event": "start"}),
        ("en", "Who was king of Marovia in 44 BC?", {"year": -44, "organisation": "Marovia"}),
        ("en", "Whom did Orla Venn succeed as president?", {"before": "Orla Venn", "focus": "president"}),
        ("en", "Who was pope after Urban IX?", {"after": "Urban IX", "focus": "pope", "organisation": None}),
        ("en", "Who was president of Torvia after the war?", {"after": None}),
        ("nl", "Wie was in de jaren '80 president van Torvië?", {"year": 1980, "until": 1989}),
        ("nl", "Wie heeft Edgar Pel als president opgevolgd?", {"after": "Edgar Pel", "focus": "president"}),
        ("nl", "Wie was na Orla Ven president van Torvië?", {"after": "Orla Ven", "organisation": "Torvië"}),
        ("nl", "Wie was tot 1995 president van Torvië?", {"year": 1995, "event": "end"}),
    ],
)
def test_the_time_in_a_question(history, lang, text, expected):
    question = history[lang].analyse(text)
    assert {field: getattr(question, field) for field in expected} == expected
