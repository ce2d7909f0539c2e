import json
import pickle

import pytest

import qa_lexsem
from qa_lexsem import Candidate, LexsemError
from qa_lexsem.answering import classes
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.features import Fitted

NAMES = ["Amara", "Belinda", "Corinna"]


def questions(path, scores, right):
    """Twenty questions that only the host's scores can decide."""
    lines = []
    for number in range(20):
        names = NAMES[number % 3 :] + NAMES[: number % 3]
        candidates = [{"text": name, "score": score} for name, score in zip(names, scores, strict=True)]
        record = {"question": f"Who won game {number}?", "answers": [names[right]], "candidates": candidates}
        lines.append(json.dumps(record))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def first(kb, file, scores):
    with qa_lexsem.load(kb, weights=file) as lex, pickle.loads(pickle.dumps(lex)) as copy:
        return copy.answer("Who won the final?", map(Candidate, NAMES, scores, strict=False)).answers[0].text


@pytest.mark.parametrize("scores", [(1, 2, 3), (0.1, 0.7, 0.9), (-8.0, -3.5, -1.0)])
def test_it_learns_a_host_whose_scores_run_backwards(cli, en_kb, tmp_path, scores):
    done = cli("fit", en_kb, questions(tmp_path / "q.jsonl", scores, 0), "-o", tmp_path / "w.json")
    assert "+1.000" in done.stdout and "backwards" in done.stdout
    assert first(en_kb, tmp_path / "w.json", scores) == "Amara"
    assert first(en_kb, None, scores) == "Corinna"


def test_it_learns_what_a_host_gets_wrong(cli, en_kb, tmp_path):
    """This host's gold has the whole phrase, where the shipped weights prefer the name in it."""
    texts = [
        [f"{name} {number} of the rowing club", f"{name} {number}"] for number, name in enumerate(NAMES * 8)
    ]
    records = [
        {
            "question": f"Who won game {number}?",
            "answers": [phrase],
            "candidates": [{"text": phrase, "score": 0.5}, {"text": name, "score": 0.4}],
        }
        for number, (phrase, name) in enumerate(texts)
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    assert "+1.000" in cli("fit", en_kb, tmp_path / "q.jsonl", "-o", tmp_path / "w.json").stdout
    record = json.loads((tmp_path / "w.json").read_text("utf-8"))["fitted on"]
    assert (record["files"], record["questions"]) == (["q.jsonl"], 24)
    candidates = [Candidate("Dora Smit of the chess club", 0.5), Candidate("Dora Smit", 0.4)]
    with qa_lexsem.load(en_kb, weights=tmp_path / "w.json") as own, qa_lexsem.load(en_kb) as shipped:
        assert [lex.answer("Who won?", candidates).answers[0].candidate for lex in (own, shipped)] == [0, 1]


def test_without_a_gain_the_shipped_weights_stay(cli, en_kb, tmp_path):
    done = cli("fit", en_kb, questions(tmp_path / "q.jsonl", (0.8, 0.1, 0.1), 0), "-o", tmp_path / "w.json")
    assert "keeps the shipped weights" in done.stdout
    assert weights.Weights.read(tmp_path / "w.json").own == {}


def test_it_overwrites_no_gold_and_needs_answers(cli, en_kb, tmp_path):
    gold, other = (questions(tmp_path / name, (0.8, 0.1, 0.1), 0) for name in ("q.jsonl", "other.jsonl"))
    before = other.read_text("utf-8")
    assert cli("fit", en_kb, gold, "-o", other).returncode and other.read_text("utf-8") == before
    gold.write_text('{"question": "Who won?"}', encoding="utf-8")
    assert "no `answers`" in cli("fit", en_kb, gold, "-o", tmp_path / "w.json").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (weights.dumps({classes.MODEL.name: Fitted({"lable": 1.0})}), "no feature 'lable'"),
        (
            weights.dumps({classes.MODEL.name: Fitted({}, {"sure": {"label": float("nan")}})}),
            "'label' is nan",
        ),
        (weights.dumps({"clases": Fitted({})}), "no model 'clases'"),
        ('{"label": 1}', "not a weights file"),
        ("label,1", "not a weights file"),
    ],
    ids=["feature", "number", "model", "other JSON", "no JSON"],
)
def test_a_bad_weights_file_is_refused_on_loading(en_kb, tmp_path, text, message):
    (tmp_path / "w.json").write_text(text, encoding="utf-8")
    with pytest.raises(LexsemError, match=message):
        qa_lexsem.load(en_kb, weights=tmp_path / "w.json")
