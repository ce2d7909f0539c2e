import csv
import gzip
import json
import random

import openpyxl
import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.sheets import read_sheet, workbooks, write_sheet, yes_or_no

COLUMNS = ["word", "score", "verdict"]


def cells(path):
    return [(row["word"], row["verdict"]) for row in read_sheet(path, ["word", "verdict"])]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".xlsx", ".csv.gz", ".CSV"])
def test_any_text_comes_back(tmp_path, suffix):
    rng = random.Random(1)
    pieces = ["=", "+", "-", "@", "'", '"', ",", ";", "\t", "\n", " ", "é", "ĳ", "x", "007", "#N/A", "\u2028"]
    words = ["".join(rng.choices(pieces, k=rng.randint(1, 5))).strip() for _ in range(500)]
    path = tmp_path / f"list{suffix}"
    assert write_sheet(path, COLUMNS, ({"word": word, "verdict": "ja"} for word in words)) == 500
    assert cells(path) == [(word, "ja") for word in words]


def test_csv_is_plain_and_keeps_formulas_as_text(tmp_path):
    write_sheet(tmp_path / "a.csv", COLUMNS, [{"word": "=1+1", "score": -0.5, "verdict": ["a", "b"]}])
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfword,")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file)) == [{"word": "'=1+1", "score": "-0.5", "verdict": "a | b"}]


def test_workbook_keeps_formulas_as_text_and_numbers_as_numbers(tmp_path):
    write_sheet(tmp_path / "a.xlsx", COLUMNS, [{"word": "=1+1\x07", "score": 0.5}])
    word, score, _ = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert (word.value, word.data_type, score.value) == ("=1+1 ", "s", 0.5)


def test_json_lines_keep_values_as_they_are(tmp_path):
    write_sheet(tmp_path / "a.jsonl.gz", ["word", "score"], [{"word": "-x", "score": 1, "other": 2}])
    assert json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes())) == {"word": "-x", "score": 1}


def test_too_many_rows_for_excel_leave_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "EXCEL_ROWS", 3)
    with pytest.raises(LexsemError, match="at most 3 rows"):
        write_sheet(tmp_path / "a.xlsx", COLUMNS, [{}] * 3)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_a_sheet_as_dutch_excel_saves_it(tmp_path, encoding, delimiter):
    text = (
        "Mijn lijst, mei;;;\r\n;;;\r\nnotitie; Verdict ;score;WORD\r\n;ja;0,5;attaché \r\n;;;\r\nx;;1;coach"
    )
    (tmp_path / "a.csv").write_bytes(text.replace(";", delimiter).encode(encoding))
    rows = read_sheet(tmp_path / "a.csv", ["word", "verdict"])
    assert [(row.number, row["word"], row["verdict"]) for row in rows] == [
        (4, "attaché", "ja"),
        (6, "coach", ""),
    ]


def test_the_table_may_be_on_a_later_worksheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet()
    for row in (["Word", "Verdict"], ["coach", True], ["tafel", 0]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == [("coach", "True"), ("tafel", "0")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "word,score\ncoach,1\n", "no header row with the columns word, verdict"),
        ("a.csv", "word,verdict,verdict\n", "row 1: two columns"),
        ("a.csv", 'word,verdict\n"coach,ja\nvoogd,ja\n', "never closed"),
        ("a.xlsx", "word,verdict\n", "not a readable workbook"),
        ("a.ods", "", "Save it as .xlsx"),
        ("a.jsonl", '{"word": "coach"}', "no line has 'verdict'"),
    ],
)
def test_a_bad_sheet_names_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(LexsemError, match=message):
        cells(tmp_path / name)


def test_yes_and_no_as_people_type_them():
    assert {yes_or_no(text, "here") for text in ["ja", "Y", " x ", "1", "1,0", "WAAR", "Accept"]} == {True}
    assert {yes_or_no(text, "here") for text in ["nee", "N", "0", "0.0", "ONWAAR", "reject"]} == {False}
    assert yes_or_no(" ", "here") is None
    with pytest.raises(LexsemError, match="here: 'misschien' is not a verdict"):
        yes_or_no("misschien", "here")
