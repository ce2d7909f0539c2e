import csv
import io
import random
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

import qa_lexsem
from qa_lexsem import LexsemError
from qa_lexsem.functions.sheet import read_verdicts
from qa_lexsem.sheets import read_sheet, write_sheet
from qa_lexsem.store import verdicts


def rows_of(file):
    return [row.cells for row in read_sheet(file, ["word"])]


def fill_in(file, cells_by_word):
    rows = [row | cells_by_word.get(row["word"], {}) for row in rows_of(file)]
    file.unlink()
    write_sheet(file, list(dict.fromkeys(column for row in rows for column in row)), rows)


def stored(path):
    with qa_lexsem.load(path) as lex:
        return lex.kb.roles.current().verdicts


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_expand_fill_in_apply_and_report(functions, path, tmp_path, name):
    functions("expand", path, "-o", file := tmp_path / name)
    rows = rows_of(file)
    scores = [int(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    bursar = next(row for row in rows if row["word"] == "bursar")
    assert (bursar["verdict"], bursar["rows_added"]) == ("", "1")
    assert bursar["rows"] == "Hester Maybrick, bursar, Ouzel College"
    assert "the bursar of Ouzel College" in bursar["examples"]
    assert "has no verdicts" in functions("apply", path, file)

    fill_in(file, {"bursar": {"verdict": "Ja"}, "ship": {"verdict": "n"}})
    assert "1 accepted, 1 rejected" in functions("apply", path, file)
    assert stored(path) == {"bursar": True, "ship": False}
    seed, expanded = (line.split("|")[2:5] for line in functions("report", path).splitlines()[2:4])
    assert [int(after) - int(before) for before, after in zip(seed, expanded, strict=True)] == [1, 1, 1]


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_expanding_onto_a_sheet_keeps_verdicts_doubts_and_notes(functions, path, tmp_path, name):
    functions("expand", path, "-o", file := tmp_path / name)
    work = {"colleague": {"verdict": "x"}, "ship": {"verdict": "nee"}, "poet": {"verdict": "?"}}
    fill_in(file, work | {"almoner": {"why": "ask Ann"}})
    for top in (1, 1000):
        functions("expand", path, "-o", file, "--top", top)
        rows = rows_of(file)
        assert len(rows) == len({row["word"] for row in rows})
        assert {r["word"]: r["verdict"] for r in rows if r["verdict"]} == {
            "colleague": "x",
            "ship": "nee",
            "poet": "?",
        }
        assert {r["word"]: r["why"] for r in rows if r.get("why")} == {"almoner": "ask Ann"}


def test_expand_overwrites_nothing_else(functions, path, tmp_path):
    (other := tmp_path / "other.csv").write_text("my,data\n1,2\n")
    book = openpyxl.Workbook()
    book.active.append(["word", "verdict"])
    book.create_sheet().append(["word", "verdict"])
    book.save(workbook := tmp_path / "two.xlsx")
    (own := tmp_path / "own.csv").write_text("word,verdict,examples\nbursar,y,mine\n")
    for file in (other, own, workbook, Path(shutil.copy(path, tmp_path / "base.csv"))):
        before = file.read_bytes()
        with pytest.raises(LexsemError, match=r"(?i)another name"):
            functions("expand", path, "-o", file)
        assert file.read_bytes() == before


def test_seeds_from_a_file_and_from_a_sense(functions, path, tmp_path):
    (seeds := tmp_path / "seeds.txt").write_text("Coach\n")
    functions("expand", path, "-o", file := tmp_path / "a.csv", "--seeds", seeds, "--method", "paper")
    assert {row["seeds"] for row in rows_of(file)} == {"coach"}
    assert "company" not in [row["word"] for row in rows_of(file)]
    functions("expand", path, "-o", file, "--leader", "chairman", "--group", "2", "--method", "paper")
    assert "company" in [row["word"] for row in rows_of(file)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("poet;maybe", "row 3: 'maybe' is not a verdict"),
        (";ja", "row 3: '' is not a word"),
        ("Bursar;nee", "row 3: 'bursar' has reject here, but accept in row 2"),
    ],
)
def test_an_unclear_row_is_named_and_nothing_is_applied(cli, path, tmp_path, line, message):
    (file := tmp_path / "list.csv").write_text(f"word;verdict\nbursar;ja\n{line}\n")
    result = cli("functions", "apply", path, file)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert stored(path) == {}


@pytest.mark.parametrize("seed", range(25))
def test_verdicts_read_the_same_however_the_sheet_was_saved(tmp_path, seed):
    rng = random.Random(seed)
    truth = {
        word: rng.choice([True, False, None]) for word in ["coördinator", "eerste minister", "null", "chef"]
    }
    typed = {True: ["ja", "Y", "x", "1", " Accept"], False: ["nee", "N", "0", "REJECT"], None: ["", " "]}
    rows = [
        {
            "Word": rng.choice([word, word.title()]),
            "Verdict": rng.choice(typed[v]),
            "score": "1,5",
            "?": "a;\nb",
        }
        for word, v in rng.sample(list(truth.items()), len(truth))
    ]
    writer = csv.DictWriter(text := io.StringIO(), rng.sample(list(rows[0]), 4), delimiter=rng.choice(",;\t"))
    writer.writeheader()
    writer.writerows(rows)
    (file := tmp_path / "list.csv").write_bytes(text.getvalue().encode(rng.choice(["utf-8-sig", "cp1252"])))
    assert read_verdicts(file) == {word: v for word, v in truth.items() if v is not None}


def test_a_cross_beside_ticks_is_unclear_also_after_expanding_again(functions, path, tmp_path):
    (file := tmp_path / "list.csv").write_text("word;verdict\nbursar;v\nship;X\n")
    with pytest.raises(LexsemError, match="row 3: beside ticks"):
        read_verdicts(file)
    functions("expand", path, "-o", file)
    with pytest.raises(LexsemError, match="beside ticks"):
        read_verdicts(file)


def test_a_verdict_on_a_word_that_the_corpus_lacks_is_saved_and_pointed_out(functions, path, tmp_path):
    (file := tmp_path / "list.csv").write_text("word,verdict\nbursar,y\nferries,n\nbusrar,y\n")
    assert "no such noun: ferries, busrar." in functions("apply", path, file)
    assert stored(path) == {"bursar": True, "ferries": False, "busrar": True}


def test_exported_verdicts_apply_to_another_knowledge_base(functions, path, en_kb, tmp_path):
    verdicts.write(path, {"ship": False, "=odd": False, "bursar": True})
    (file := tmp_path / "verdicts.csv").write_text("word,verdict\npoet,accept\nship,accept\n")
    printed = functions("export", path, "-o", file)
    assert "poet: accept" in printed
    assert "ship: was accept, now reject" in printed
    assert file.read_text("utf-8-sig").split() == [
        "word,verdict,not_applied",
        "'=odd,reject,",
        "bursar,accept,",
        "poet,accept,",
        "ship,reject,accept",
    ]
    other = tmp_path / "other.kb"
    shutil.copy(en_kb, other)
    verdicts.write(other, {"ship": True})
    assert "Changed from accept to reject: ship" in functions("apply", other, file)
    assert stored(other) == stored(path) | {"poet": True}


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx", "list.jsonl"])
@pytest.mark.parametrize("command", ["expand", "export"])
def test_a_refreshed_sheet_brings_no_old_verdict_back(functions, path, tmp_path, name, command):
    marked = [{"word": word, "verdict": "ja"} for word in ("bursar", "almoner")]
    write_sheet(file := tmp_path / name, ["word", "verdict"], marked)
    functions("apply", path, file)
    verdicts.write(path, {"bursar": None, "almoner": False})
    printed = functions(command, path, "-o", file)
    assert "bursar: was ja, now no verdict" in printed
    assert "almoner: was ja, now reject" in printed
    functions("apply", path, file)
    assert stored(path) == {"almoner": False}


def test_applying_an_old_sheet_names_the_withdrawn_verdicts_that_it_restores(functions, path, tmp_path):
    (file := tmp_path / "list.csv").write_text("word,verdict\nbursar,y\n")
    functions("apply", path, file)
    verdicts.write(path, {"bursar": None})
    assert "Changed from withdrawn to accept: bursar" in functions("apply", path, file)


def test_expanding_keeps_notes_above_the_header_and_in_unnamed_columns(functions, path, tmp_path):
    (file := tmp_path / "list.csv").write_text("For Ann\n\nWord;;verdict;\nbursar;one;;two;three\n")
    functions("expand", path, "-o", file)
    lines = file.read_text("utf-8-sig").splitlines()
    assert lines[:2] == ["For Ann", ""]
    assert lines[2].startswith("Word;;verdict;;;score;")
    assert any(line.startswith("bursar;one;;two;three;") for line in lines)


def test_expanding_keeps_comments_colours_formulas_and_other_worksheets(functions, path, tmp_path):
    functions("expand", path, "-o", file := tmp_path / "list.xlsx")
    book = openpyxl.load_workbook(file)
    sheet = book.active
    sheet.insert_rows(1)
    sheet["A1"] = "For Ann"
    commented, coloured, computed = (sheet.cell(row, 1).value for row in (8, 9, 10))
    sheet["A8"].comment = Comment("ask Bo", "Ann")
    sheet["A9"].fill = PatternFill("solid", "FFFF00")
    sheet["L10"] = "=B10*2"
    book.create_sheet("notes").append(["more work"])
    book.save(file)

    functions("expand", path, "-o", file, "--top", 1)
    book = openpyxl.load_workbook(file)
    sheet = book.active
    assert [cell.value for cell in sheet["A"][3:]] == [commented, coloured, computed]
    assert (sheet["A1"].value, book["notes"]["A1"].value) == ("For Ann", "more work")
    assert (sheet["A3"].comment, sheet["A4"].comment.text) == (None, "ask Bo")
    assert (sheet["A5"].fill.fill_type, sheet["L6"].value) == ("solid", "=B6*2")


def test_verdicts_on_every_worksheet_count(tmp_path):
    book = openpyxl.Workbook()
    for title, word in (("Ann", "bursar"), ("Bo", "almoner")):
        sheet = book.create_sheet(title)
        sheet.append(["word", "verdict"])
        sheet.append([word, "ja"])
    book.save(file := tmp_path / "list.xlsx")
    assert read_verdicts(file) == {"bursar": True, "almoner": True}
    sheet.append(["bursar", "nee"])
    book.save(file)
    with pytest.raises(LexsemError, match=r"worksheet 'Bo', row 3: .* worksheet 'Ann', row 2"):
        read_verdicts(file)
    sheet.delete_rows(1)
    book.save(file)
    with pytest.raises(LexsemError, match="worksheet 'Bo', row 1: this row has no header"):
        read_verdicts(file)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('word,verdict,note\nbursar,y,"ask Ann\nship,n,\n', "line 2: a quotation mark"),
        (
            'word,verdict,note\nbursar,y,"ask Ann\nship,n,a "boat" really\npoet,n,\n',
            "line 2: a quotation mark",
        ),
        ('word,verdict,note\nbursar,,"ask Ann\nship,n,5"\npoet,n,\n', "line 2: a quotation mark"),
        ('note,word,verdict\n"ask Ann,bursar,y\n5",ship,n\n', "line 2: a quotation mark"),
        ('word,verdict\nbursar,y\n"ship,n', "line 3: a quotation mark"),
        ("bursar,y\nword,verdict\nzealot,n\n", "row 1: this row has no header"),
    ],
)
def test_no_verdict_is_passed_over(tmp_path, text, message):
    (file := tmp_path / "list.csv").write_text(text)
    with pytest.raises(LexsemError, match=message):
        read_verdicts(file)


def test_notes_may_hold_quotes_and_line_breaks(tmp_path):
    text = 'word,verdict,note\nbursar,y,"ask Ann,\nor Bo, or Cas"\nship,n,"Jaws" had one\npoet,n,5"\n'
    (file := tmp_path / "list.csv").write_text(text)
    assert read_verdicts(file) == {"bursar": True, "ship": False, "poet": False}
