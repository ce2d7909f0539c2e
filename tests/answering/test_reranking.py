import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa_lexsem
from qa_lexsem import Candidate, LexsemError

FERRY = "Welke veerboot zonk?"


def order(lex, text, *candidates):
    return [answer.text for answer in lex.answer(text, [Candidate(*each) for each in candidates]).answers]


@pytest.mark.parametrize(
    "scores",
    [(0.5, 0.4), (2.1, 1.8), (-0.7, -0.9), (14.2, 13.9), (0, 0), (2, 1), (np.float32(0.5), np.float32(0.4))],
    ids=["probabilities", "logits", "log-probabilities", "bm25", "order", "ranks", "numpy"],
)
def test_a_class_member_wins_a_close_call_on_any_scale(nl, scores):
    assert order(nl, FERRY, ("Tallinn", scores[0]), ("Estonia", scores[1])) == ["Estonia", "Tallinn"]


def test_a_sure_host_is_not_overruled_for_a_missing_label(nl, nl_kb):
    candidates = ("Herald", 0.98), ("Estonia", 0.02)
    assert order(nl, FERRY, *candidates)[0] == "Herald"
    assert order(qa_lexsem.load(nl_kb, method="paper"), FERRY, *candidates)[0] == "Estonia"


@pytest.mark.parametrize(
    "span", ["the ferry Estonia", "Estonia,", "the Estonia", "estonia", "the Estonia ferry"]
)
def test_a_candidate_may_be_a_raw_span(en, span):
    best = en.answer("Which ferry sank?", [Candidate("Tallinn", 0.5), Candidate(span, 0.4)]).answers[0]
    assert (best.text, best.candidate) == (span, 1)
    assert "Estonia is labelled ferry" in best.reasons
    assert "ferry" in best.evidence[0].sentence


def test_a_class_matches_through_a_compound_head(nl):
    assert order(nl, "Welke club won?", ("Tallinn", 0.5), ("Ajax", 0.4))[0] == "Ajax"


def test_a_candidates_own_context_can_label_it(nl):
    context = "Bij Brugge zonk de veerboot Herald."
    assert order(nl, FERRY, ("Brugge", 0.5, "d", context), ("Herald", 0.4, "d", context))[0] == "Herald"


def test_without_evidence_the_hosts_order_stands(nl):
    assert order(nl, "Waarom zonk het schip?", ("mist", 0.2), ("storm", 0.5), ("lek", 0.2)) == [
        "storm",
        "mist",
        "lek",
    ]


def test_the_tables_add_an_answer_behind_a_host(nl):
    assert order(nl, "Wie is de premier van Frankrijk?", ("Parijs", 0.6))[:2] == ["Alain Juppé", "Parijs"]


def test_candidates_go_only_for_a_name_that_nothing_mentions(nl):
    question = "Wat is Fokker?"
    assert order(nl, question, ("een rederij", 0.9, "d", "Noordveer is een rederij.")) == []
    assert order(nl, question, ("een fabriek", 0.9, "d", "Fokker is een fabriek.")) == ["een fabriek"]
    assert len(nl.rerank(question, [Candidate("een rederij", 0.9)]).answers) == 1


@pytest.mark.parametrize("candidates", [[Candidate("a", math.nan)], ["a"], [Candidate("a", 1)] * 10_001])
def test_bad_candidates_are_refused(nl, candidates):
    with pytest.raises(LexsemError):
        nl.answer(FERRY, candidates)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Estonia", "Tallinn", "de Estonia", "", "?"]),
            st.floats(allow_nan=False, allow_infinity=False),
        )
    )
)
def test_reranking_loses_no_candidate_and_changes_none(nl, pairs):
    candidates = [Candidate(*pair) for pair in pairs]
    answers = nl.answer(FERRY, candidates).answers
    assert candidates == [Candidate(*pair) for pair in pairs]
    assert sorted((answer.candidate, answer.text) for answer in answers) == [
        (i, text) for i, (text, _) in enumerate(pairs)
    ]
    assert [answer.score for answer in answers] == sorted((answer.score for answer in answers), reverse=True)
