"""Offices that change hands in dated news, through the public interface."""

import csv
import json
import shutil

import pytest

import qa_lexsem
from qa_lexsem import Candidate

MAYOR = {"en": ("mayor", "Port Averly"), "nl": ("burgemeester", "Zilverdam")}
DIRECTOR = {"en": ("CEO", "Norvale Shipping"), "nl": ("directeur", "Noordvaart")}


def names(found):
    return [getattr(each, "person", None) or each.text for each in found]


@pytest.mark.parametrize(
    ("lang", "question", "expected"),
    [
        ("en", "Who is the CEO of Norvale Shipping?", "Miriam Castell"),
        ("en", "Who is the current chief executive of Norvale Shipping?", "Miriam Castell"),
        ("en", "Who is the mayor of Port Averly now?", "Laura Bennick"),
        ("en", "Who was CEO of Norvale Shipping in 2012?", "Gregor Lindqvist"),
        ("en", "Who was CEO of Norvale Shipping in 2020?", "Miriam Castell"),
        ("en", "Who was acting CEO of Norvale Shipping?", "Paula Renner"),
        ("en", "Who was the former CEO of Norvale Shipping?", "Gregor Lindqvist"),
        ("en", "Who became mayor of Port Averly in 2014?", "Daniel Whitcombe"),
        ("en", "Who was mayor of Port Averly until 2014?", "Helen Marsh"),
        ("en", "Who was mayor of Port Averly in 1975?", "Walter Crane"),
        ("en", "Who was mayor of Port Averly in 1979?", "Edith Rowan"),
        ("en", "Who was mayor of Port Averly in the 1960s?", "Edith Rowan"),
        ("en", "Who was mayor of Port Averly from 2014 to 2022?", "Daniel Whitcombe"),
        ("en", "Who was the first mayor of Port Averly?", "Arthur Penhale"),
        ("en", "Who was the deputy mayor of Port Averly?", "Martin Oakes"),
        ("en", "Who succeeded Helen Marsh as mayor?", "Daniel Whitcombe"),
        ("en", "Who succeeded Whitcombe?", "Laura Bennick"),
        ("en", "Who was Miriam Castell's predecessor as CEO of Norvale Shipping?", "Gregor Lindqvist"),
        ("en", "Who was mayor of Port Averly before Laura Bennick?", "Daniel Whitcombe"),
        ("en", "Who was chairman of the Averly Rowing Club in 2023?", "Oliver Stroud"),
        ("en", "Who is the current chairman of the Averly Rowing Club?", None),
        ("en", "Who was CEO of Norvale Shipping in 1990?", None),
        ("en", "Who was mayor of Port Averly in 1872?", None),
        ("en", "Who was mayor of Port Averly in 2060?", None),
        ("en", "Who was the second mayor of Port Averly?", None),
        ("en", "Who succeeded Laura Bennick as mayor of Port Averly?", None),
        ("nl", "Wie is de directeur van Noordvaart?", "Mirjam Kastelein"),
        ("nl", "Wie is momenteel burgemeester van Zilverdam?", "Laura Bennink"),
        ("nl", "Wie was in 2012 directeur van Noordvaart?", "Gerard Lindeman"),
        ("nl", "Wie werd in 2017 directeur van Noordvaart?", "Mirjam Kastelein"),
        ("nl", "Wie was in 2020 burgemeester van Zilverdam?", "Daan Witkamp"),
        ("nl", "Wie was in de jaren zestig burgemeester van Zilverdam?", "Edith Roos"),
        ("nl", "Wie was van 1977 tot 1981 burgemeester van Zilverdam?", "Edith Roos"),
        ("nl", "Wie was de eerste burgemeester van Zilverdam?", "Arend Penning"),
        ("nl", "Wie volgde Heleen Moerman op als burgemeester?", "Daan Witkamp"),
        ("nl", "Wie was de voorganger van Mirjam Kastelein?", "Gerard Lindeman"),
        ("nl", "Wie was burgemeester van Zilverdam vóór Laura Bennink?", "Daan Witkamp"),
        ("nl", "Wie was in 2023 voorzitter van Roeivereniging Argo?", "Olivier Stroo"),
        ("nl", "Wie is de huidige voorzitter van Roeivereniging Argo?", None),
        ("nl", "Wie was in 1990 directeur van Noordvaart?", None),
        ("nl", "Wie was in 1872 burgemeester van Zilverdam?", None),
    ],
)
def test_questions_about_time(news, lang, question, expected):
    assert next(iter(names(news[lang].answer(question).answers)), None) == expected


def test_the_current_holder_is_given_as_of_the_latest_document(news):
    best = news["en"].answer("Who is the CEO of Norvale Shipping?").answers[0]
    assert "as of 2025-04-17" in best.reasons[0]
    assert best.evidence[0].date == "2025-04-17"


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_timeline_is_in_order_and_marks_what_is_inferred(news, lang):
    terms = [term for term in news[lang].timeline(*MAYOR[lang]) if term.since != 1973]
    assert [(term.since, term.until, term.inferred) for term in terms] == [
        (None, None, ()),
        (1961, 1973, ()),
        (1977, 1981, ()),
        (2006, 2014, ("until",)),
        (2014, 2022, ("since", "until")),
        (2022, None, ("since",)),
    ]
    assert terms[0].ordinal == 1
    assert [term.current for term in terms] == [False] * 5 + [True]
    assert all(term.evidence for term in terms)


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", ["Miriam Castell", "Gregor Lindqvist"]), ("nl", ["Mirjam Kastelein", "Gerard Lindeman"])],
)
def test_holders_are_the_timelines_and_no_acting_one(news, lang, expected):
    assert names(news[lang].holders(*DIRECTOR[lang])) == expected
    assert names(news[lang].holders(*DIRECTOR[lang], year=2012)) == expected[1:]
    assert news[lang].holders(*DIRECTOR[lang], year=1990) == []


def test_deputies_candidates_and_other_towns_are_kept_apart(news):
    mayors = set(names(news["en"].holders("mayor", "Port Averly")))
    assert mayors.isdisjoint(["Martin Oakes", "Rita Colley", "Simon Trask"])
    assert names(news["en"].holders("deputy mayor", "Port Averly")) == ["Martin Oakes"]


def test_holders_do_not_fall_back_on_the_text(news):
    assert news["en"].holders("treasurer", "Port Averly") == []
    assert news["en"].holders("mayor", "Norvale Shipping") == []


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_every_role_shown_leads_to_a_list_with_that_person(news, dated_paths, lang, cli, tmp_path):
    cli("export", dated_paths[lang], "functions", "-o", tmp_path / "functions.jsonl")
    rows = list(map(json.loads, (tmp_path / "functions.jsonl").read_text("utf-8").splitlines()))
    assert len(rows) > 10
    for row in rows:
        assert row["person"] in names(news[lang].holders(row["role"], row["organisation"]))
        for term in news[lang].roles(row["person"]):
            assert term.person in names(news[lang].holders(term.role, term.organisation or ""))


def test_the_export_has_the_terms_of_the_timeline(news, dated_paths, cli, tmp_path):
    cli("export", dated_paths["en"], "offices", "-o", tmp_path / "offices.csv")
    with (tmp_path / "offices.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if (row["role"], row["organisation"]) == MAYOR["en"]]
    terms = news["en"].timeline(*MAYOR["en"])
    assert [(row["person"], row["since"]) for row in rows] == [(t.person, str(t.since or "")) for t in terms]


def test_the_timeline_command(dated_paths, cli):
    shown = cli("timeline", dated_paths["en"], *MAYOR["en"]).stdout
    assert "2006 – (2014)  Helen Marsh" in shown
    lines = cli("timeline", dated_paths["en"], *MAYOR["en"], "--json").stdout.splitlines()
    assert json.loads(lines[-1])["person"] == "Laura Bennick"
    assert "names no holder" in cli("timeline", dated_paths["en"], "mayor", "Atlantis").stderr


def test_a_hosts_candidate_outside_its_term_is_marked(news):
    candidates = [Candidate("Miriam Castell", 0.5), Candidate("Gregor Lindqvist", 0.4)]
    right, wrong = news["en"].rerank("Who was CEO of Norvale Shipping in 2012?", candidates).answers
    assert right.text == "Gregor Lindqvist"
    assert any("not in 2012" in reason for reason in wrong.reasons)


def test_a_correction_changes_the_timeline_at_once(dated_paths, tmp_path):
    with qa_lexsem.load(shutil.copy(dated_paths["en"], tmp_path)) as lex:
        assert "Daniel Whitcombe" in names(lex.timeline(*MAYOR["en"]))
        lex.correct("Daniel Whitcombe", "is not", "mayor")
        assert "Daniel Whitcombe" not in names(lex.timeline(*MAYOR["en"]))
