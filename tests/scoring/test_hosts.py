"""What a host may say beside its candidates: the scale of its scores, and its own doubt."""

import math

import numpy as np
import pytest

import qa_lexsem
from qa_lexsem import Answer, Candidate, LexsemError, Support, hookimpl
from qa_lexsem.scoring.scales import beliefs
from qa_lexsem.scoring.weights import Weights

FERRY = "Which ferry sank?"
FERRIES = [Candidate("Tallinn", 0.5), Candidate("Estonia", 0.4)]


@pytest.fixture(scope="module")
def en(en_kb):
    with qa_lexsem.load(en_kb) as lex:
        yield lex


@pytest.mark.parametrize(
    ("scores", "scale", "first", "total"),
    [
        ((0.6, 0.2), None, 0.75, 0.8),
        ((0.6, 0.2), "share", 0.75, 1),
        ((0.6, 0.2), "logit", 1 / (1 + math.exp(-0.4)), 1),
        ((6, 2), None, 1 / (1 + math.exp(-4)), 1),
        ((6, 2), "share", 0.75, 1),
        ((75, 25), None, 0.75, 1),
        ((1, 2), "order", 1 / (1 + 2**-1.3), 1),
        ((0.9, 0.8), None, 1 / (1 + 2**-1.3), 1),
        ((None, None), None, 1 / (1 + 2**-1.3), 1),
    ],
)
def test_a_declared_scale_holds_and_another_is_guessed(scores, scale, first, total):
    host = beliefs(
        [Candidate(text, score, scale=scale) for text, score in zip("ab", scores, strict=True)], Weights()
    )
    assert (math.exp(host.logs[0]), host.total) == pytest.approx((first, total))


def test_a_lone_candidate_keeps_the_hosts_confidence(en):
    hesitant, sure = (en.answer(FERRY, [Candidate("Estonia", p)]).answers[0].score for p in (0.55, 0.9))
    assert hesitant < sure < 0.98


def test_any_host_may_declare_what_the_built_in_one_does(en):
    found = en.hook.lexsem_candidates(question=en.analyse("Which ferry left for Stockholm?"), kb=en.kb)
    copies = [Candidate(each.text, each.score, each.doc, each.context) for each in found]
    ours, theirs = (en.rerank(FERRY, given, scale="calibrated").answers for given in (found, copies))
    assert ours and [(a.text, a.score) for a in ours] == [(a.text, a.score) for a in theirs]


def test_a_doubting_host_and_no_evidence_make_nil(en):
    question = "Who whistled in Tallinn?"
    guesses = [
        Candidate(text, 0.2, "d", f"They waited for {text}.") for text in ("a bus", "rain", "the tide")
    ]
    doubtful, trusting = (en.answer(question, guesses, host_nil=doubt) for doubt in (np.True_, False))
    assert (doubtful.status, trusting.status) == ("unknown", "answered")
    assert doubtful.nil > 0 and trusting.nil == 0


@pytest.mark.parametrize(
    ("question", "text"),
    [("What is Sabena?", "Belgian airline"), ("Which ferry left for Stockholm?", "Estonia")],
)
def test_the_corpus_overrules_a_doubting_host(en, question, text):
    assert en.answer(question, [Candidate("a bus", 0.1)], host_nil=0.9).answers[0].text == text


def test_the_baseline_takes_the_host_at_its_word(en_kb):
    with qa_lexsem.load(en_kb, baseline=True) as lex:
        assert [a.score for a in lex.answer(FERRY, FERRIES, host_nil=0.1).answers] == pytest.approx(
            [0.5, 0.4]
        )
        assert lex.answer(FERRY, FERRIES, host_nil=True).answers == []


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([None], {}, "question is None"),
        ([FERRY, "Estonia"], {}, "list of Candidate"),
        ([FERRY, [Candidate("a", -3.0), Candidate("b")]], {}, "'b' has no score"),
        ([FERRY, [Candidate("a", 0.5, context=math.nan)]], {}, "context nan"),
        ([FERRY, [Candidate("a", "0.5")]], {}, "score '0.5'"),
        ([FERRY, [Candidate("a", 7.0)]], {"scale": "probability"}, "fits the scale"),
        ([FERRY, FERRIES], {"scale": "logits"}, "no scale 'logits'"),
        ([FERRY, [Candidate("a", 1, scale="share")]], {"scale": "logit"}, "mixed"),
        ([FERRY, FERRIES], {"host_nil": 70}, "host_nil is 70"),
        ([FERRY, FERRIES], {"host_nil": math.nan}, "host_nil is nan"),
        ([FERRY], {"documents": "one text"}, "list of"),
        ([FERRY, FERRIES], {"documents": []}, "not both"),
    ],
)
def test_a_callers_mistake_is_named(en, arguments, options, message):
    with pytest.raises(LexsemError, match=message):
        en.answer(*arguments, **options)


@pytest.mark.parametrize(
    ("hook", "result"),
    [
        ("lexsem_define", "an airline"),
        ("lexsem_define", {"text": "an airline"}),
        ("lexsem_define", ["an airline"]),
        ("lexsem_define", [Answer("an airline", math.nan)]),
        ("lexsem_define", [Answer("an airline", 0.5, reasons="one reason")]),
        ("lexsem_analyse", "definition"),
        ("lexsem_rerank", "12"),
        ("lexsem_rerank", {0: 1.0, 1: 2.0}),
        ("lexsem_rerank", [Support(math.nan), 0]),
        ("lexsem_rerank", [None, 0]),
    ],
)
def test_a_plugins_result_is_checked(en_kb, hook, result):
    plugin = type("Faulty", (), {hook: hookimpl(lambda self: result)})()
    with qa_lexsem.load(en_kb, plugins=[plugin]) as lex, pytest.raises(LexsemError, match=hook):
        lex.answer("What is Sabena?", FERRIES)


def test_documents_are_read_in_place_of_the_corpus(en):
    documents = ["It rained all day.", "The ferry Kittiwake sank near Oban in a storm."]
    best = en.answer("Which ferry sank near Oban?", documents=documents).answers[0]
    assert (best.text, best.evidence[0].sentence) == ("Kittiwake", documents[1])
    assert en.answer("What is Sabena?", documents=documents).answers[0].text == "Belgian airline"
    assert en.answer("Which ferry left for Stockholm?", documents=documents[:1]).answers == []
