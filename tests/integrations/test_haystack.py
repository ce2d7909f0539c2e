import copy
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from qa_lexsem import LexsemError

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
pytest.importorskip("haystack")

from haystack import Document, ExtractedAnswer, Pipeline
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore

from qa_lexsem.integrations.haystack import LexsemRanker, build

FERRY = "Which ferry sank?"


def read(query, scores, text="Tallinn mourned after Estonia sank."):
    """What a reader returns; the key None is its no-answer entry."""
    document = Document(content=text)
    return [
        ExtractedAnswer(query, score)
        if span is None
        else ExtractedAnswer(
            query,
            score,
            span,
            document,
            document_offset=ExtractedAnswer.Span(text.index(span), text.index(span) + len(span)),
            meta={"page": 1},
        )
        for span, score in scores.items()
    ]


def texts(output):
    return [answer.data for answer in output["answers"]]


@pytest.fixture(scope="module")
def ranker(en_kb):
    return LexsemRanker(en_kb)


def test_answers_are_reranked_with_their_reason_and_the_input_is_unchanged(ranker):
    given = read(FERRY, {"Tallinn": 0.5, "Estonia": 0.4})
    before = copy.deepcopy(given)
    first, second = ranker.run(FERRY, given)["answers"]
    assert (first.data, second.data) == ("Estonia", "Tallinn") and 1 >= first.score > second.score >= 0
    assert (first.document, first.document_offset) == (given[1].document, given[1].document_offset)
    assert (first.meta["page"], first.meta["reader_score"]) == (1, 0.4)
    assert "ferry" in first.meta["reason"] and "ferry" in first.meta["evidence"][0]["sentence"]
    assert given == before


def test_the_no_answer_entry_is_rescored_with_the_spans(ranker):
    span, no_answer = ranker.run(FERRY, read(FERRY, {"Tallinn": 0.6, None: 0.4}))["answers"]
    assert (span.data, no_answer.data, no_answer.meta["reader_score"]) == ("Tallinn", None, 0.4)
    assert span.score > no_answer.score > 0 and span.score + no_answer.score <= 1


def test_a_reader_without_an_answer_is_believed_where_nothing_speaks_against_it(ranker):
    query = "Who whistled?"
    assert texts(ranker.run(query, read(query, {"mourned": 0.05, None: 0.95}))) == [None, "mourned"]


def test_a_lone_span_keeps_the_readers_confidence(ranker):
    hesitant, sure = (ranker.run(FERRY, read(FERRY, {"Estonia": p}))["answers"][0].score for p in (0.55, 0.9))
    assert hesitant < sure


def test_a_declared_scale_is_not_guessed(en_kb):
    given = read(FERRY, {"Tallinn": 9.0, "Estonia": 8.0, None: -3.0})
    logits, order = (LexsemRanker(en_kb, scale=scale) for scale in ("logit", "order"))
    assert logits.run(FERRY, given)["answers"][-1].score < 0.01
    assert logits.run(FERRY, given)["answers"][0].score != order.run(FERRY, given)["answers"][0].score


def test_it_answers_from_a_retrievers_documents(en_kb):
    store = InMemoryDocumentStore()
    store.write_documents([Document(id="wreck", content="It rained. The ferry Kittiwake sank near Oban.")])
    pipeline = Pipeline()
    pipeline.add_component("retriever", InMemoryBM25Retriever(store))
    pipeline.add_component("lexsem", LexsemRanker(en_kb))
    pipeline.connect("retriever.documents", "lexsem.documents")
    best = pipeline.run({"query": "Which ferry sank near Oban?"})["lexsem"]["answers"][0]
    offset = best.document_offset
    assert (best.data, best.document.id) == (best.document.content[offset.start : offset.end], "wreck")
    assert best.data == "Kittiwake"


def test_closing_the_pipeline_closes_the_knowledge_base(en_kb):
    pipeline = Pipeline()
    pipeline.add_component("lexsem", ranker := LexsemRanker(en_kb))
    pipeline.warm_up()
    lex = ranker._lex
    pipeline.close()
    with pytest.raises(LexsemError, match="closed"):
        lex.answer(FERRY)
    assert texts(ranker.run("What is Sabena?", []))[0] == "Belgian airline"


@pytest.mark.parametrize(
    ("query", "text", "doc"),
    [("What is Swissair?", "Swiss airline", "sabena"), ("Who is the mayor of Paris?", "Jean Tiberi", None)],
)
@pytest.mark.parametrize("scores", [{}, {None: 0.01}, {"Tallinn": 0.3, None: 0.01}])
def test_answers_from_the_tables_are_added(ranker, query, text, doc, scores):
    output = ranker.run(query, read(query, scores))
    first = output["answers"][0]
    assert (first.query, first.data) == (query, text) and "knowledge base" in first.meta["reason"]
    assert text in first.document.content and doc in (None, first.document.meta["source_id"])
    assert set(scores) <= set(texts(output))
    assert ExtractedAnswer.from_dict(json.loads(json.dumps(first.to_dict()))) == first


def test_a_name_that_nothing_mentions_puts_no_answer_first(ranker):
    query, scores = "Who is Zork Quux?", {"Tallinn": 0.9, None: 0.1}
    answers = ranker.run(query, read(query, scores))["answers"]
    assert [(answer.data, answer.score) for answer in answers] == [(None, 1.0), ("Tallinn", 0.0)]
    assert "mention" in answers[0].meta["reason"]
    assert ranker.run(query, read(query, scores, "Zork Quux is from Tallinn."))["answers"][1].score > 0


def test_the_readers_calibration_is_undone(ranker, en_kb):
    def squashed(tallinn, estonia):
        logits = {"Tallinn": tallinn, "Estonia": estonia}
        return read(FERRY, {span: 1 / (1 + math.exp(-0.1 * logit)) for span, logit in logits.items()})

    shares = read(FERRY, {"Tallinn": 1 / (1 + math.exp(-2)), "Estonia": 1 / (1 + math.exp(2))})
    plain = LexsemRanker(en_kb, calibration_factor=None)

    def scores(component, answers):
        return {answer.data: answer.score for answer in component.run(FERRY, answers)["answers"]}

    hesitant, sure = squashed(15, 13), squashed(30, 5)
    assert scores(ranker, hesitant) == pytest.approx(scores(plain, shares))
    # The class overturns a hesitant reader, and not a sure one.
    assert [texts(ranker.run(FERRY, given))[0] for given in (hesitant, sure)] == ["Estonia", "Tallinn"]
    # Left as they are, the scores are only an order, and the two readers look the same.
    assert scores(plain, hesitant) == pytest.approx(scores(plain, sure))


def test_the_file_is_opened_in_warm_up(tmp_path):
    ranker = LexsemRanker(tmp_path / "later.kb")
    with pytest.raises(LexsemError, match="no such knowledge base"):
        ranker.warm_up()


def test_a_pipeline_survives_saving_and_loading(en_kb):
    pipeline = Pipeline()
    pipeline.add_component("lexsem", LexsemRanker(en_kb, method="paper", disable=("definitions",)))
    inputs = {"query": FERRY, "answers": read(FERRY, {"Tallinn": 0.9, "Estonia": 0.05, None: 0.0})}
    expected = pipeline.run(inputs)
    loaded = Pipeline.loads(pipeline.dumps(), allowed_modules=["qa_lexsem.integrations.haystack"])
    assert loaded.to_dict() == pipeline.to_dict() and loaded.get_component("lexsem").method == "paper"
    assert loaded.run(inputs) == expected and texts(expected["lexsem"]) == ["Estonia", "Tallinn", None]


def test_building_from_documents(tmp_path):
    pytest.importorskip("en_core_web_md")
    text = "Sabena, the Belgian airline, flew to Africa."
    documents = [Document(id="d1", content=text, meta={"date": "1995-05-04", "text": "not this"}), Document()]
    summary = build(iter(documents), tmp_path / "own.kb", lang="en", jobs=1)
    first = LexsemRanker(summary.path).run("What is Sabena?", [])["answers"][0]
    assert first.data == "Belgian airline"
    assert first.meta["evidence"][0].items() >= {"doc": "d1", "sentence": text, "date": "1995-05-04"}.items()


def test_the_example_pipeline_mends_its_reader(tmp_path):
    script = Path(__file__).parents[2] / "hooks/haystack_pipeline.py"
    lines = subprocess.check_output([sys.executable, script], cwd=tmp_path, encoding="utf-8").splitlines()
    assert lines[1] == "  reader: Tallinn"
    assert [line.split(" (")[0] for line in lines[2::3]] == [
        f"  lexsem: {answer}" for answer in ("Estonia", "Swiss airline", "Viktor Klima")
    ]
