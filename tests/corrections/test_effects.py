"""A correction that one process saves holds at once in another's hooks, and after a rebuild."""

from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import Candidate
from qa_lexsem.corrections.effects import missing_holders
from qa_lexsem.store import corrections, verdicts
from qa_lexsem.store.corrections import Correction

CORPUS = Path(__file__).parents[2] / "fixtures" / "en"
CHAIRMAN = "Who is the chairman of Unilever?"


def texts(answers):
    return [answer.text for answer in answers]


def first(lex, question):
    return texts(lex.answer(question).answers)[:1]


@pytest.fixture(params=["default", "paper"])
def host(request, path):
    """A host that was running before the correction was made."""
    with qa_lexsem.load(path, method=request.param) as running:
        yield running


def test_a_given_definition_comes_first_and_is_shown_as_the_users(host, lex):
    assert host.define("Sabena")[0].evidence
    lex.correct("Sabena", "is", "Belgium's former flag carrier")
    lex.correct("Finnair", "is", "a Finnish airline")
    best = host.answer("What is Sabena?").answers[0]
    assert (best.text, best.evidence) == ("Belgium's former flag carrier", ())
    assert "correction" in best.reasons[0]
    assert first(host, "What is Finnair?") == ["a Finnish airline"]


def test_a_rejected_label_leaves_definitions_labels_and_members(host, lex):
    assert "airline" in [label.label for label in host.labels("Sabena")]
    lex.correct("Sabena", "is not", "an airline")
    assert not any("airline" in text for text in texts(host.answer("What is Sabena?").answers))
    assert "airline" not in [label.label for label in host.labels("Sabena")]
    assert "Sabena" not in [label.name for label in host.members("airline")]
    assert "airline" not in host.entities("Sabena")[0].classes


def test_a_rejected_label_sinks_a_hosts_candidate(host, lex):
    def reranked():
        candidates = [Candidate("Estonia", 0.9), Candidate("Mariella", 0.1)]
        results = (ask("Which ferry was new?", candidates) for ask in (host.rerank, host.answer))
        return {result.answers[0].text for result in results}

    assert reranked() == {"Estonia"}
    lex.correct("Estonia", "is not", "ferry")
    assert reranked() == {"Mariella"}


def test_a_rejected_label_is_no_answer_to_a_which_question(lex):
    question = "Which airline went bankrupt in 2001?"
    assert first(lex, question) == ["Sabena"]
    lex.correct("Sabena", "is not", "airline")
    assert first(lex, question) != ["Sabena"]
    assert "Sabena is not airline" in lex.answer(question).notes[0]


def test_a_rejected_role_is_gone_and_the_result_says_why(host, lex):
    question = "Who is the president of Austria?"
    assert first(host, question) == ["Thomas Klestil"]
    step = lex.correct("Klestil", "is not", "president")
    result = host.answer(question)
    assert "Thomas Klestil" not in texts(result.answers) + texts(host.holders("president", "Austria"))
    assert result.notes == (
        "The answer “Thomas Klestil” is missing because of the correction “Klestil is not president”.",
    )
    assert "Thomas Klestil" not in texts(host.answer("Who is the leader of Austria?").answers)
    assert host.answer("Who is the president of France?").notes == ()
    lex.undo(step)
    assert first(host, question) == ["Thomas Klestil"]


def test_a_role_can_be_rejected_at_one_organisation(lex):
    with pytest.warns(UserWarning, match="this role at 'Nestlé'"):
        lex.correct("Morris Tabaksblat", "is not", "chairman", organisation="Nestlé")
    assert first(lex, CHAIRMAN) == ["Morris Tabaksblat"]
    lex.correct("Morris Tabaksblat", "is not", "chairman", organisation="Unilever")
    assert "Morris Tabaksblat" not in texts(lex.answer(CHAIRMAN).answers)
    assert "Morris Tabaksblat" not in [term.person for term in lex.timeline("chairman", "Unilever")]
    (note,) = missing_holders("chairman", "Unilever", lex.kb)
    assert "“Morris Tabaksblat” is missing because of the correction" in note


def test_an_answer_that_a_verdict_took_away_is_explained(lex, path):
    verdicts.write(path, {"chairman": False})
    result = lex.answer(CHAIRMAN)
    assert result.answers == []
    assert "the verdict that rejects “chairman”" in result.to_dict()["notes"][0]
    assert "All holders are missing" in missing_holders("chairman", "Unilever", lex.kb)[0]


def test_a_new_name_finds_all_that_the_old_one_does(host, lex):
    question = "Who is the chairman of Margarine Unie?"
    assert first(host, question) == []
    lex.correct("Unilever", "same as", "Margarine Unie")
    assert first(host, question) == first(host, CHAIRMAN) != []
    lex.correct("Sabena", "same as", "Air Belgique")
    assert texts(host.define("Air Belgique"))[0] == texts(host.define("Sabena"))[0]


def test_the_built_in_host_searches_under_a_new_name(lex):
    lex.correct("Sabena", "same as", "Aerobel")
    assert first(lex, "When was Aerobel founded?") == first(lex, "When was Sabena founded?") != []


def test_merged_names_pool_their_facts(lex):
    lex.correct("Martin Ashby", "same as", "Rosa Lindqvist")
    (entity,) = lex.entities("Rosa Lindqvist")
    assert {"banker", "painter"} <= entity.classes.keys()
    assert lex.entities("Martin Ashby") == [entity]


def test_names_that_are_kept_apart_share_nothing(lex):
    assert lex.entities("SWT") == lex.entities("Skerrow Wildlife Trust")
    lex.correct("Skerrow Wildlife Trust", "not same as", "SWT")
    short, long = (
        {entity.key for entity in lex.entities(name)} for name in ("SWT", "Skerrow Wildlife Trust")
    )
    assert short.isdisjoint(long)
    lex.correct("Morris Tabaksblat", "not same as", "Tabaksblat")
    assert "Morris Tabaksblat" not in [entity.name for entity in lex.entities("Tabaksblat")]


def test_corrections_and_their_undo_outlive_a_rebuild(lex, path):
    given = [Correction("Sabena", "is", "a flag carrier"), Correction("Austria", "same as", "Oesterreich")]
    corrections.write(path, given)
    step = lex.correct("Morris Tabaksblat", "is not", "chairman")
    qa_lexsem.build(CORPUS, path, lang="en", jobs=1)
    assert lex.corrections()[:2] == given
    assert first(lex, "What is Sabena?") == ["a flag carrier"]
    assert first(lex, "Who is the president of Oesterreich?") == ["Thomas Klestil"]
    assert first(lex, CHAIRMAN) != ["Morris Tabaksblat"]
    lex.undo(step)
    assert first(lex, CHAIRMAN) == ["Morris Tabaksblat"]
