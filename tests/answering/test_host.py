"""The built-in host: what it finds, what it refuses, and its fast paths against plain ones."""

import json
import subprocess
import sys

import numpy as np
import pytest

import qa_lexsem
from qa_lexsem import LexsemError
from qa_lexsem.fitting import reader
from qa_lexsem.host import features, network, retrieval, search
from qa_lexsem.host.alignment import MEASURES
from qa_lexsem.host.candidates import Document, in_documents
from qa_lexsem.host.reader import Reading
from qa_lexsem.questions.keywords import keywords_of


def first(lex, text):
    answers = lex.answer(text).answers
    return answers[0].text if answers else None


def reading(lex, text):
    keywords = keywords_of(lex.analyse(text), lex.kb)
    return Reading(retrieval.retrieve(keywords, lex.kb, 12), keywords)


VENN = "Orla/PROPN/{}/nsubj/B-PER Venn/PROPN/1/flat/I-PER"
BOUGHT = f"{VENN.format(3)} bought=buy/VERB/0/root Kelmora/PROPN/3/obj/B-ORG"


@pytest.mark.parametrize(
    ("sentence", "answered", "refused"),
    [
        (BOUGHT, "Who purchased Kelmora?", "Who sold Kelmora?"),
        (BOUGHT, "Which company did Orla Venn buy?", "Who bought Orla Venn?"),
        (
            f"{BOUGHT} in/ADP/6/case 1994/NUM/3/obl",
            "Who bought Kelmora in 1994?",
            "Who bought Kelmora in 1984?",
        ),
        (
            f"{VENN.format(5)} did+/AUX/5/aux n't/PART/5/advmod buy/VERB/0/root Kelmora/PROPN/5/obj/B-ORG",
            "Who did not buy Kelmora?",
            "Who bought Kelmora?",
        ),
        (
            f"{VENN.format(3)} hoped=hope/VERB/0/root to/PART/5/mark buy/VERB/3/xcomp "
            "Kelmora/PROPN/5/obj/B-ORG",
            "Who hoped to buy Kelmora?",
            "Who bought Kelmora?",
        ),
        (
            f"{VENN.format(3)} bought=buy/VERB/0/root North/PROPN/3/obj/B-LOC Torvia/PROPN/4/flat/I-LOC",
            "Who bought North Torvia?",
            "Who bought Torvia?",
        ),
        (
            "The/DET/2/det carmaker/NOUN/4/nsubj Kelmora/PROPN/2/appos/B-ORG "
            "criticised=criticise/VERB/0/root Skyway/PROPN/4/obj/B-ORG",
            "Which carmaker criticised Skyway?",
            "Which carmaker sponsored Skyway?",
        ),
        (
            f"{VENN.format(4).replace('nsubj', 'nsubj:pass')} was/AUX/4/aux robbed=rob/VERB/0/root "
            "and/CCONJ/6/cc killed=kill/VERB/4/conj in/ADP/8/case Dunwick/PROPN/6/obl/B-LOC",
            "Who was robbed in Dunwick?",
            "Who killed in Dunwick?",
        ),
    ],
    ids=["relation", "direction", "year", "negation", "hope", "whole name", "rival verb", "shared subject"],
)
def test_an_answer_needs_a_sentence_that_says_so(built, sentence, answered, refused):
    with built("en", sentence) as lex:
        assert first(lex, answered) in ("Orla Venn", "Kelmora")
        assert first(lex, refused) is None


def test_the_baseline_reads_no_learnt_knowledge(en_kb):
    with qa_lexsem.load(en_kb, baseline=True) as lex:
        for table in ("claims", "classes", "definitions", "thesaurus", "wordnet"):
            setattr(lex.kb, table, None)
        assert first(lex, "Who is the chairman of Unilever?") == "Morris Tabaksblat"
        assert first(lex, "Which ferry sank?") == "Estonia"
        assert "airline" in first(lex, "What is Sabena?")


def test_the_host_imports_no_strategy():
    script = "import sys, qa_lexsem.host.answers, qa_lexsem.host.given; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "qa_lexsem.answering" not in loaded and "polars" not in loaded


def test_a_search_query_is_read_as_a_question(en):
    assert first(en, "which ferry sank") == first(en, "Which ferry sank?") == "Estonia"


def test_sentence_search(en):
    (best, score), *others = search.sentences('ferry sank "NEAR( OR', en.kb, 3)
    assert "sank" in best.sentence and best.sentence_id is not None
    assert len(others) <= 2 and all(other <= score for _, other in others)
    assert search.sentences("zzyzx", en.kb) == []


def test_documents_need_not_be_in_the_corpus(en):
    text = "It rained all week. Dr. Ada T. Lorne discovered the comet in 1931. Few believed her."
    documents = [Document("Nothing here.", "a"), Document("", "b"), Document(text, "c")]
    best = in_documents(en.analyse("Who discovered the comet?"), documents, en.kb)[0]
    assert best.text.endswith("Ada T. Lorne") and best.doc == "c"
    assert best.context == "Dr. Ada T. Lorne discovered the comet in 1931."
    assert best.evidence.sentence_id is None


def test_nearness_is_what_counting_words_gives(en):
    read = reading(en, "Which company did the chairman of Unilever want?")
    text, related = read.text, read.alignment.related
    starts, ends = np.array([(span.start, span.end) for span in read.spans]).T
    measures = dict(zip(MEASURES, read.alignment.measures(starts, ends), strict=True))
    assert len(read.spans) > 5
    for number, span in enumerate(read.spans):
        sentence = text.positions(text.sentence_of[span.start])
        for keyword, row in enumerate(related):
            places = [i for i in sentence if row[i]]
            plain = {
                "just before": max((1 / (span.start - i) for i in places if i < span.start), default=0),
                "just after": max((1 / (i - span.end + 1) for i in places if i >= span.end), default=0),
                "inside": float(any(span.start <= i < span.end for i in places)),
            }
            assert {name: float(measures[name][keyword, number]) for name in plain} == pytest.approx(
                plain, abs=1e-3
            )


def test_every_feature_is_declared(en):
    table = reading(en, "Which ferry sank?").table()
    assert table.numbers.shape[1] == len(features.NUMBERS)
    assert {len(row) for row in table.categories} == {len(features.CATEGORIES)}


def test_a_weight_without_a_feature_is_an_error(tmp_path, monkeypatch):
    weights = json.loads(network.PATH.read_text(encoding="utf-8"))
    monkeypatch.setattr(network, "PATH", tmp_path / "reader.json")
    network.PATH.write_text(json.dumps(weights | {"lucky": weights["output"]}), encoding="utf-8")
    with pytest.raises(LexsemError, match="lucky"):
        network.shipped.__wrapped__()


def test_the_network_learns_a_combination_of_features():
    """The right span has exactly one of two features, which no sum of weights can express."""
    numbers = np.zeros((4, len(features.NUMBERS)), np.float32)
    numbers[:, :2] = [(0, 0), (0, 1), (1, 0), (1, 1)]
    table = features.Table(numbers, [("same",) * len(features.CATEGORIES)] * 4)
    cases = [reader.Case(table, np.arange(4) == 1 + number % 2) for number in range(3000)]
    neither, second, one, both = reader.fit(cases).logits(table)
    assert min(second, one) > max(neither, both)
