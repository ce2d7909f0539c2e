import json
from pathlib import Path

import pytest

from qa_lexsem.scoring import reranking, weights
from qa_lexsem.scoring.features import Fitted

FIXTURES = Path(__file__).parents[2] / "fixtures"


def succeed(cli, *args):
    result = cli(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("lang", ["nl", "en"])
def test_compare_equals_its_runs_evaluated(cli, request, tmp_path, lang):
    kb, questions = request.getfixturevalue(f"{lang}_kb"), FIXTURES / f"questions-{lang}.jsonl"
    page = tmp_path / "report.html"
    report = json.loads(succeed(cli, "compare", kb, questions, "--runs", tmp_path, "--html", page, "--json"))
    runs = [tmp_path / f"{name}.jsonl" for name in ("baseline", "paper", "contexts", "default")]
    assert json.loads(succeed(cli, "evaluate", questions, *runs, "--json")) == report
    assert succeed(cli, "run", kb, questions, "--baseline") == runs[0].read_text("utf-8")
    assert succeed(cli, "run", kb, questions, "--method", "paper") == runs[1].read_text("utf-8")
    assert len({run.read_bytes() for run in runs if run.stem != "contexts"}) == 3
    assert all(run["answerable"]["correct"] and not run["overall"]["missing"] for run in report["runs"])
    assert all(f"default against {run.stem}" in page.read_text("utf-8") for run in runs[:-1])


def test_baseline_with_candidates_is_the_host_alone(cli, nl_kb, tmp_path):
    candidates = [{"text": "Tallinn", "score": 0.5}, {"text": "Estonia", "score": 0.4}]
    lines = [{"question": "Welke veerboot zonk?", "candidates": found} for found in (candidates, [])]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    run = map(json.loads, succeed(cli, "run", nl_kb, tmp_path / "q.jsonl", "--baseline").splitlines())
    assert [[answer["text"] for answer in line["answers"]] for line in run] == [["Tallinn", "Estonia"], []]


def test_word_overlap_is_reported_apart_from_the_strategies(cli, en_kb, tmp_path):
    contexts = {"Brill": "Brill sold some bread.", "Orla": "Orla painted the old harbour wall."}
    lines = [
        {
            "question": "Who painted the old harbour wall?",
            "answers": ["Orla"],
            "candidates": [{"text": name, "score": 0.4, "context": text} for name, text in contexts.items()],
        },
        {"question": "Who is the chairman of Unilever?", "answers": ["Morris Tabaksblat"], "candidates": []},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = json.loads(succeed(cli, "compare", en_kb, tmp_path / "q.jsonl", "--json"))
    correct = {run["name"]: run["overall"]["correct"] for run in report["runs"]}
    assert (correct["baseline"], correct["contexts"], correct["default"]) == (0, 1, 2)


def test_a_run_heeds_the_hosts_doubt_and_gives_a_status(cli, en_kb, tmp_path):
    unsure = {"question": "When did the ferry leave?", "candidates": [{"text": "at noon", "score": 0.2}]}
    lines = [unsure | {"host_nil": 0.001}, unsure | {"host_nil": 0.999}, {"question": "Why did it sink?"}]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    run = map(json.loads, succeed(cli, "run", en_kb, tmp_path / "q.jsonl").splitlines())
    assert [line["status"] for line in run] == ["answered", "unknown", "unsupported"]


@pytest.mark.parametrize("command", ["run", "compare"])
def test_own_weights_are_used(cli, en_kb, tmp_path, command):
    (file := tmp_path / "weights.json").write_text(weights.dumps({reranking.MODEL.name: Fitted({})}))
    line = {"question": "Which ferry sank?", "answers": ["Estonia"]}
    candidates = [{"text": "Tallinn", "score": 0.5}, {"text": "Estonia", "score": 0.45}]
    (tmp_path / "q.jsonl").write_text(json.dumps(line | {"candidates": candidates}))
    arguments = [command, en_kb, tmp_path / "q.jsonl", *(["--json"] if command == "compare" else [])]
    assert succeed(cli, *arguments, "--weights", file) != succeed(cli, *arguments)


def test_disequa_is_judged_in_the_language_of_the_run(cli, en_kb, tmp_path):
    gold, run = tmp_path / "gold.xml", tmp_path / "run.jsonl.gz"
    gold.write_text(
        '<DISEQuA><qa cnt="1"><language val="DUT"><question>Wat is Sabena?</question></language>'
        '<language val="ENG"><question>What is Sabena?</question></language></qa></DISEQuA>'
    )
    succeed(cli, "run", en_kb, gold, "-o", run)
    report = json.loads(succeed(cli, "evaluate", gold, run, "--json"))
    assert report["runs"][0]["questions"][0]["question"] == "What is Sabena?"
    assert "different languages" in cli("evaluate", gold, run, "--lang", "nl").stderr


def test_a_failed_run_names_the_line_and_harms_nothing(cli, nl_kb, tmp_path):
    questions = tmp_path / "q.txt"
    text = "Wat is Sabena?\n" + "heel " * 100_000
    questions.write_text(text)
    for output, message in [
        (tmp_path / "run.jsonl", "q.txt, line 2"),
        (questions, "also an input"),
        (tmp_path / "run.xlsx", "no spreadsheet"),
    ]:
        result = cli("run", nl_kb, questions, "-o", output)
        assert result.returncode == 1
        assert message in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]


def test_judging_from_sheet_to_score(cli, tmp_path):
    questions, run, sheet = tmp_path / "q.txt", tmp_path / "run.jsonl", tmp_path / "judge.csv"
    questions.write_text("Wie won?\n")
    run.write_text('{"id": "q1", "answers": [{"text": "Ada", "score": 0.5}]}')
    succeed(cli, "judging-sheet", questions, run, "-o", sheet)
    sheet.write_bytes(sheet.read_bytes().replace(b"Ada,", b"Ada,ja").replace(b",", b";"))
    assert "Judges (1 of 1) decided 1 of 1" in succeed(cli, "evaluate", questions, run, "--judgements", sheet)
