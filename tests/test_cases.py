"""Tiny corpora with made-up names, one for each kind of wrong answer. Each has a twin that must be answered.

The cases in fixtures/cases.jsonl are model-written. The first answer must match `want`; null stands for NIL.
A twin without documents of its own asks about the same ones.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import qa_lexsem

LINES = (Path(__file__).parents[1] / "fixtures" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}
MODELS = {"en": "en_core_web_md", "nl": "nl_core_news_md"}


@pytest.fixture(scope="module")
def first_answer(tmp_path_factory):
    @cache
    def built(lang, corpus):
        pytest.importorskip(MODELS[lang])
        folder = tmp_path_factory.mktemp("case")
        (folder / "corpus.jsonl").write_text(corpus, encoding="utf-8")
        qa_lexsem.build([folder / "corpus.jsonl"], folder / "case.kb", lang=lang, jobs=1)
        return folder / "case.kb"

    def ask(case):
        with qa_lexsem.load(built(case["lang"], "\n".join(map(json.dumps, case["documents"])))) as lex:
            answers = lex.answer(case["question"]).answers
        return answers[0].text if answers else None

    return ask


@pytest.mark.parametrize("name", CASES)
def test_the_case(first_answer, name):
    answer, want = first_answer(CASES[name]), CASES[name]["want"]
    assert answer is None if want is None else re.search(want, answer or "", re.I)


@pytest.mark.parametrize("name", CASES)
def test_its_twin_is_still_answered(first_answer, name):
    twin = CASES[name] | CASES[name]["twin"]
    assert re.search(twin["want"], first_answer(twin) or "", re.I)
