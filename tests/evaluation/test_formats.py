import gzip
import json
import random
from contextlib import suppress

import openpyxl
import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation import is_right, read_gold, read_questions
from qa_lexsem.evaluation.report import evaluate
from qa_lexsem.evaluation.runs import answer_all, format_run, read_runs
from qa_lexsem.model import Answer, Candidate, Evidence, Question, Result

DISEQUA = """<?xml version="1.0" encoding="UTF-8"?>
<DISEQuA>
<qa cnt="7" type="LOCATION">
  <language val="DUT"><question> Waar ligt
     Bogotá? </question><answer idx="AD1"> Colombia </answer></language>
  <language val="ENG"><question>Where is Bogota?</question>
    <answer idx="-1">SEARCH [Colombia]</answer></language>
</qa>
<qa cnt="8" type="MEASURE">
  <language val="DUT"><question>Wat kost thee?</question><answer idx="0">NIL [2 gulden]</answer></language>
</qa>
<qa cnt="9"><language val="DUT"><question> --- --- </question></language></qa>
</DISEQuA>"""
SQUAD = {
    "data": [
        {
            "paragraphs": [
                {
                    "qas": [
                        {"id": "a", "question": "Who?", "answers": [{"text": "Ada"}, {"text": "Ada"}]},
                        {"id": "b", "question": "Why?", "is_impossible": True},
                    ]
                }
            ]
        }
    ]
}
TOPICS = """<top>
<num> Number: 1
<desc> Description:
Who built it?
</top>
<top>
<num> Number: 2
<desc> Description:
Who won?
</top>"""


@pytest.fixture
def file(tmp_path):
    def write(content, name="questions.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("# mine\nWat is X?\n\nwie is y\n", [("q1", "Wat is X?"), ("q2", "wie is y")]),
        ("1. Wat is X?\n2\twie is y\n", [("1", "Wat is X?"), ("2", "wie is y")]),
        ("1 Noem een boot.\n2 in welke stad", [("1", "Noem een boot."), ("2", "in welke stad")]),
        ("M DUT 0007 Wie is Y?\r\n", [("0007", "Wie is Y?")]),
        ("D NL NL 0007 Wat is X?\nF\tNL\tNL\t0008\tWie?", [("0007", "Wat is X?"), ("0008", "Wie?")]),
        ('{"id": 3, "question": "Wat is X?"}', [("3", "Wat is X?")]),
        ('[{"id": "a", "question": "Wat is X?"}]', [("a", "Wat is X?")]),
        ('{"_id": "PLAIN-7", "text": "what is x", "metadata": {}}', [("PLAIN-7", "what is x")]),
        (DISEQUA.encode("cp1252"), [("7", "Waar ligt Bogotá?"), ("8", "Wat kost thee?")]),
        (json.dumps(SQUAD, indent=1), [("a", "Who?"), ("b", "Why?")]),
        (TOPICS, [("1", "Who built it?"), ("2", "Who won?")]),
        (gzip.compress("Wat is café?".encode("utf-16")), [("q1", "Wat is café?")]),
    ],
)
def test_question_formats(file, content, expected):
    assert [(question.id, question.text) for question in read_questions(file(content))] == expected


def test_questions_ignore_the_gold_fields_and_keep_no_candidates_apart_from_none(file):
    lines = [
        {"question": "A?", "answers": [None], "patterns": ["("], "type": []},
        {"question": "B?", "candidates": []},
        {"question": "C?", "candidates": [{"text": "x", "score": 2, "doc": "d", "context": "s", "extra": 1}]},
    ]
    questions = read_questions(file("\n".join(map(json.dumps, lines))))
    assert [question.candidates for question in questions] == [None, [], [Candidate("x", 2, "d", "s")]]


def test_disequa_gold(file):
    found, nil = read_gold(file(DISEQUA))
    assert (found.type, found.answers, found.docs) == ("LOCATION", ("Colombia",), ("AD1",))
    assert (nil.nil, nil.answers) == (True, ())
    (english,) = read_gold(file(DISEQUA), "en")
    assert (english.answers, english.docs) == (("Colombia",), ())


def test_squad_gold(file):
    assert [(g.answers, g.nil) for g in read_gold(file(json.dumps(SQUAD)))] == [(("Ada",), False), ((), True)]
    assert read_gold(file('{"question": "Who?", "answers": {"text": ["Ada"]}}'))[0].answers == ("Ada",)


def test_gold_in_a_sheet(file):
    golds = read_gold(file("Question;Answers\nWie?;Ada | Bo\nWat?;\nWaar?;NIL\n", "gold.csv"))
    assert [(gold.answers, gold.nil) for gold in golds] == [(("Ada", "Bo"), False), ((), True), ((), True)]


def test_patterns_in_a_sheet(file):
    found, nil = read_gold(file("question,patterns\nWat?,boot|schip\nWie?,\n", "gold.csv"))
    assert is_right("een groot schip", found)
    assert nil.nil


def test_a_stray_row_in_a_sheet_is_no_nil_question(file):
    with pytest.raises(LexsemError, match="row 3: there is no question"):
        read_gold(file("id,question,answers\n1,Wie?,Ada\nTotaal,,\n", "gold.csv"))


def test_trec_patterns_with_their_questions(file):
    patterns = file("1 Eiffel\\s+(and )?sons? NYT19990101.0001\n1 engineers?\n", "patterns.txt")
    built, won = read_gold(patterns, questions=file(TOPICS))
    assert (built.question, built.docs) == ("Who built it?", ("NYT19990101.0001",))
    assert [is_right(text, built) for text in ("eiffel and son", "an engineer", "Eiffel", None)] == [
        1,
        1,
        0,
        0,
    ]
    assert won.nil
    with pytest.raises(LexsemError, match="holds no questions, only answers or patterns"):
        read_questions(patterns)


def test_only_a_factoid_without_a_pattern_is_nil(file):
    topics = "".join(
        f"<top>\n<num> Number: {number}\n<type> Type: {type}\n<desc> Description:\nWho?\n</top>\n"
        for number, type in enumerate(["factoid", "factoid", "list", "definition", "factoid"], 1)
    )
    empty = read_runs([file("".join(f"{number} mine NIL\n" for number in range(1, 6)), "empty.run")])
    report = evaluate(read_gold(file("1 Ada\n2 Bo\n", "patterns.txt"), questions=file(topics)), empty)
    assert report["left_out"] == ["3", "4"]
    assert report["runs"][0]["overall"]["accuracy"] == 1 / 3
    marked = read_gold(file("1 Ada\n2 NIL\n", "patterns.txt"), questions=file(topics))
    assert evaluate(marked, empty)["left_out"] == ["3", "4", "5"]


@pytest.mark.parametrize(
    "line",
    [
        "{id} mine d7 0.93 Ada Kok",
        "{id} mine d7 Ada Kok 0.93",
        "{id} mine 1 0.93 d7 Ada",
        "{id} mine 0.93 d7 Ada",
        "{id} mine 1 d7 Ada",
        "{id} Q0 d7 1 0.93 mine Ada",
        "{id}\tmine\td7\tAda\tR",
        "{id} mine R NYT19990101.0001 Ada",
    ],
)
def test_a_trec_run_with_further_columns_is_refused(file, line):
    with pytest.raises(LexsemError, match="line 1: this seems to have a further column"):
        read_runs([file(f"{line.format(id=1)}\n{line.format(id=2)}\n")])


def test_a_trec_answer_may_hold_numbers(file):
    (run,) = read_runs([file("1 mine 7 1.5 million\n2 mine 1 Apollo 11\n3 mine NIL\n")])
    assert [given.text for key in "12" for given in run.answers[key]] == ["1.5 million", "Apollo 11"]


def test_a_workbook_row_may_end_in_empty_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "question", "answers"], [1, "Wie?", "Ada"], [2, "Wat?"]):
        book.active.append(row)
    book.save(tmp_path / "gold.xlsx")
    assert [gold.nil for gold in read_gold(tmp_path / "gold.xlsx")] == [False, True]


def test_a_question_in_a_sheet_may_hold_commas_and_line_breaks(file):
    sheet = file('question\nWie is Ada, de baas?\n"Wie won er?\nWie won in 1990?"\n', "questions.csv")
    assert [each.text for each in read_questions(sheet)] == [
        "Wie is Ada, de baas?",
        "Wie won er?\nWie won in 1990?",
    ]


def test_a_comma_without_quotes_does_not_make_an_answer(file):
    with pytest.raises(LexsemError, match="row 2: there are more cells"):
        read_gold(file("question,answers\nWie is Ada, de baas?,Kok\n", "gold.csv"))


def test_a_second_column_of_answers_is_not_passed_over(file):
    with pytest.raises(LexsemError, match="two columns are named 'answers'"):
        read_gold(file("question,answers,answers\nWie?,Ada,\n", "gold.csv"))


def test_a_line_may_give_the_hosts_doubt_and_its_scale(file):
    line = {"question": "A?", "candidates": [{"text": "x", "score": 2}], "scale": "logit", "host_nil": 0.7}
    (question,) = read_questions(file(json.dumps(line)))
    assert (question.host_nil, question.candidates[0].scale) == (0.7, "logit")


def test_separate_questions_must_agree_with_the_gold(file):
    gold = file(DISEQUA, "gold.xml")
    assert [g.id for g in read_gold(gold, questions=file("M DUT 0007 waar ligt Bogotá ?"))] == ["7"]
    with pytest.raises(LexsemError, match="Give both files the same ids"):
        read_gold(gold, questions=file("M DUT 0007 Wat kost thee?"))
    with pytest.raises(LexsemError, match=r"lacks these ids of .*: 0009"):
        read_gold(gold, questions=file("M DUT 0008 Wat kost thee?\nM DUT 0009 Wie?"))


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_questions, "\n", "holds no questions"),
        (read_questions, '{"question": "A?"}\n{"question": ', "line 2: not a JSON object"),
        (read_questions, '{"id": 1, "question": "A?"}\n{"id": 2}', "line 2: `question` is missing"),
        (read_questions, '{"id": 1, "question": "A?"}\n{"question": "B?"}', "line 2: `id` is missing"),
        (
            read_questions,
            '{"question": "A?", "candidates": [{"text": "x", "score": NaN}]}',
            "`score` is 'nan'",
        ),
        (read_questions, '{"question": "A?", "candidates": [{"text": "x", "score": -2}, "y"]}', "item 2"),
        (read_questions, "M DUT 1 A?\nM DUT 2 B?\nM DUT C?", "line 3: not laid out like the other"),
        (read_questions, "M DUT 0007 A?\nM DUT 7 B?", "duplicate ids: 7"),
        (read_questions, "<a><b></a>", "broken XML"),
        (read_questions, '// mine\n{"question": "A?"}', "line 1: not a JSON object"),
        (read_questions, '{\n"data": [\n}', "broken JSON .*line 3"),
        (read_questions, "<a/>", "not DISEQuA"),
        (read_questions, '{"question": "A?", "candidate": ["x"]}', "'candidate', but no `candidates`"),
        (read_questions, '{"question": "A?", "nbest": [{"text": "x", "score": 1}]}', "no `candidates`"),
        (read_questions, '{"question": "A?", "candidates": [{"text": "x", "scor": 1}]}', "no `score`"),
        (read_questions, '{"question": "A?", "candidates": [{"text": "x", "confidence": 1}]}', "no `score`"),
        (read_questions, '{"question": "A?", "candidates": [{"text": "x", "p": 0.5}]}', "no `score`"),
        (read_questions, '{"question": "A?", "candidates": [{"text": "x", "contxet": "s"}]}', "no `context`"),
        (read_questions, '{"ID": 7, "question": "A?"}', "no `id`"),
        (read_questions, '{"question": "A?", "candidates": [], "hostnil": true}', "no `host_nil`"),
        (read_questions, '{"question": "A?", "candidates": [], "host_nil": 7}', "a chance from 0 to 1"),
        (read_questions, '{"question": "A?", "host_nil": true}', "goes with `candidates`"),
        (read_questions, '{"question": "A?", "candidates": ["x"], "scale": "odds"}', "is no `scale`"),
        (read_gold, '{"question": "A?", "answers": [], "pattern": "x"}', "no `patterns`"),
        (lambda path: read_runs([path]), '{"id": 1, "answers": [{"text": "x", "conf": 0.5}]}', "no `score`"),
        (read_gold, "1 a\n2 (b", r"line 2: the pattern '\(b'"),
        (read_gold, '{"id": 1, "answers": [{"text": "x", "score": 1}]}', "looks like a run"),
        (lambda path: read_runs([path]), '{"id": "a", "answers": []}\n' * 2, "duplicate ids: a"),
        (lambda path: read_runs([path]), '{"id": "a", "answer": "x"}', "`answers` is missing"),
        (lambda path: read_runs([path]), "Wat is dat daar?\nWie was de eerste?", "line 2: a run is"),
    ],
)
def test_mistakes_are_named(file, read, content, message):
    with pytest.raises(LexsemError, match=message):
        read(file(content))


def test_damaged_files_never_crash_a_reader(file):
    rng = random.Random(3)
    line = '{"id": "a", "question": "A?", "answers": [{"text": "x", "evidence": [{"doc": "d"}]}], "doc": "d"}'
    outcomes = 0
    for _ in range(400):
        text = rng.choice([DISEQUA, json.dumps(SQUAD), TOPICS, line, "1 a|b\n2 c", "1 t d x\n2 t NIL"])
        start = rng.randrange(len(text))
        noise = rng.choice(["", "null", "[]", "{}", '"', "\n", " ", "1", "\\ud800"])
        path = file(text[:start] + noise + text[start + rng.randrange(8) :])
        for read in (read_questions, read_gold, lambda path: read_runs([path])):
            with suppress(LexsemError):
                outcomes += bool(read(path))
    assert outcomes > 100


@pytest.mark.parametrize("layout", ["jsonl", "trec"])
def test_a_written_run_is_read_back(file, layout):
    def answer(text, candidates):
        found = [Answer("Ada\nKok", 0.5, (Evidence("d1", "Ada Kok won."),))]
        return Result(Question(text), found if text == "Wie?" else [])

    lines = list(format_run(answer_all(answer, read_questions(file("Wie?\nWat?"))), layout, "mine"))
    (run,) = read_runs([file("\n".join(lines), "mine.run")])
    (given,) = run.answers["q1"]
    assert (run.name, given.text.split(), given.evidence[0].doc) == ("mine", ["Ada", "Kok"], "d1")
    assert run.answers["q2"] == []
    assert layout == "jsonl" or lines == ["q1 mine d1 Ada Kok", "q2 mine NIL"]


def test_squad_predictions_are_a_run(file):
    first, second = read_runs([file('{"a": "Ada", "b": ""}', "run.json")] * 2)
    assert ([given.text for given in first.answers["a"]], first.answers["b"]) == (["Ada"], [])
    assert first.name != second.name
