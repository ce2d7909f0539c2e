import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation import Gold
from qa_lexsem.evaluation.panel import COLUMNS, export_answers, read_panel
from qa_lexsem.evaluation.report import evaluate
from qa_lexsem.evaluation.runs import Given, Run
from qa_lexsem.sheets import read_sheet, write_sheet

GOLD = [Gold("0001", "Wie?", answers=("Ada",)), Gold("0002", "Uitslag?", nil=True)]
RUNS = [
    Run("one", "", {"1": [Given("Kok", 1), Given("Ada", 0)], "2": []}),
    Run("two", "", {"1": [Given("kok", 1)], "2": [Given("1-5", 1)]}),
]


def judged(tmp_path, verdicts, golds=GOLD):
    """A judge fills in an exported sheet; Excel mangles it, and the rows get sorted."""
    path = tmp_path / f"judge{len(list(tmp_path.iterdir()))}.csv"
    export_answers(path, golds, RUNS)
    rows = [
        row.cells | {"verdict": verdicts.get(row["answer"]), "id": int(row["id"]), "answer": "1-mei"}
        for row in read_sheet(path, COLUMNS)
    ]
    write_sheet(path, COLUMNS, reversed(rows))
    return path


def test_the_sheet_has_each_answer_once_and_is_not_overwritten_once_judged(tmp_path):
    path = tmp_path / "a.xlsx"
    export_answers(path, GOLD, RUNS, depth=2)
    assert sorted(row["answer"] for row in read_sheet(path, COLUMNS)) == ["1-5", "Ada", "Kok"]
    assert export_answers(path, GOLD, RUNS) == 2
    with pytest.raises(LexsemError, match="may hold someone's work"):
        export_answers(judged(tmp_path, {"Kok": "R"}), GOLD, RUNS)


@pytest.mark.parametrize(
    ("votes", "quorum", "verdict"),
    [
        ("RRRW", None, "R"),
        ("RRWW", None, "W"),
        ("RRWW", 2, "R"),
        ("RRUW", None, "U"),
        ("RXXW", None, "X"),
        ("RRR ", None, "R"),
        ("WW  ", None, "W"),
        ("RRW ", None, None),
    ],
)
def test_a_quorum_decides(tmp_path, votes, quorum, verdict):
    sheets = [judged(tmp_path, {"Kok": vote, "1-5": "W"}) for vote in votes]
    assert read_panel(sheets, GOLD, quorum).verdict("1", "KOK") == verdict


def test_judges_overrule_the_gold_and_a_found_answer_ends_nil(tmp_path):
    report = evaluate(GOLD, RUNS, read_panel([judged(tmp_path, {"Kok": "ja", "1-5": "1"})], GOLD))
    assert [[q["verdict"] for q in run["questions"]] for run in report["runs"]] == [["R", "W"], ["R", "R"]]


def test_judges_alone_suffice_once_they_have_judged_everything(tmp_path):
    golds = [Gold("0001", "Wie?", nil=None), Gold("0002", "Uitslag?", nil=None)]
    with pytest.raises(LexsemError, match="No gold answer and no judges' verdict for 0002"):
        evaluate(golds, RUNS, read_panel([judged(tmp_path, {"Kok": "R"}, golds)], golds))
    sheet = judged(tmp_path, {"Kok": "R", "1-5": "W", "NIL": "R"}, golds)
    one, two = evaluate(golds, RUNS, read_panel([sheet], golds))["runs"]
    assert (one["overall"]["accuracy"], one["overall"]["nil_recall"], two["overall"]["accuracy"]) == (
        1,
        1,
        0.5,
    )


@pytest.mark.parametrize(("x", "other", "verdict"), [("x", "w", "X"), ("X", "nee", "R"), ("x", "", "R")])
def test_x_is_read_by_its_company(tmp_path, x, other, verdict):
    assert read_panel([judged(tmp_path, {"Kok": x, "1-5": other})], GOLD).verdict("1", "Kok") == verdict


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Kok,X", "row 2: X could mean ineXact or yes"),
        ("1,Kok,x\n1,Ada,R\n2,Bo,nee", "row 2: X could mean ineXact or yes"),
        ("1,Kok,misschien", "row 2: 'misschien' is not a verdict"),
        ("1,Kok,R\n1,kok,W", "row 3: an earlier row judges this answer otherwise"),
        ("9,Kok,R", "the id '9' is not in the gold"),
        ("1,Kok,", "has no verdicts"),
        ("1,Piet,R", "decide none of these answers"),
    ],
)
def test_mistakes_in_a_sheet_are_named(tmp_path, rows, message):
    (tmp_path / "a.csv").write_text(f"id,answer,verdict\n{rows}\n")
    with pytest.raises(LexsemError, match=message):
        evaluate(GOLD, RUNS, read_panel([tmp_path / "a.csv"], GOLD))


def test_one_judge_cannot_make_a_quorum_of_two(tmp_path):
    sheet = judged(tmp_path, {"Kok": "R"})
    with pytest.raises(LexsemError, match="named twice"):
        read_panel([sheet, sheet], GOLD)
    with pytest.raises(LexsemError, match="A quorum of 2"):
        read_panel([sheet], GOLD, 2)
