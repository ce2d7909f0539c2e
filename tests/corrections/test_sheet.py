import shutil
import subprocess

import openpyxl
import pytest
from openpyxl.comments import Comment

import qa_lexsem
from qa_lexsem.sheets import read_sheet
from qa_lexsem.store.corrections import Correction

GIVEN = [
    Correction("Estonia", "is not", "ferry"),
    Correction("Morris Tabaksblat", "is not", "chairman", organisation="Unilever"),
    Correction("Nestlé", "is", '=1+1, a "Swiss" firm'),
    Correction("Sabena", "same as", "Air Belgique"),
]


@pytest.fixture
def run(cli):
    def succeed(*arguments):
        result = cli(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    return succeed


def give(lex):
    for each in GIVEN:
        lex.correct(each.name, each.action, each.value, organisation=each.organisation)


def test_a_sheet_as_dutch_excel_saves_it(run, lex, path, tmp_path):
    rows = [
        "Our list;;;;",
        "Value;NAME;Action;organisation;why",
        "a Ferry;Estonia ;Is  Not;;it sank",
        "chairman;Morris Tabaksblat;is-not;Unilever;",
        "airline;KLM;;;not decided",
        '"=1+1, a ""Swiss"" firm";Nestlé;is;;',
        "Air Belgique;Sabena;same as;;",
    ]
    (file := tmp_path / "list.csv").write_bytes("\r\n".join(rows).encode("cp1252"))
    assert run("corrections", "apply", path, file) == "Applied 4 corrections.\n"
    assert lex.corrections() == GIVEN


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx", "list.jsonl"])
def test_an_export_applies_to_another_knowledge_base(run, lex, path, en_kb, tmp_path, name):
    give(lex)
    run("corrections", "export", path, "-o", file := tmp_path / name)
    run("corrections", "apply", other := shutil.copy(en_kb, tmp_path / "other.kb"), file)
    with qa_lexsem.load(other) as loaded:
        assert loaded.corrections() == GIVEN


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("KLM,was,a firm", "row 3: 'was' is no action"),
        ("KLM,is,", "row 3: A correction needs a name and a value"),
        ("KLM,is,a firm, in Holland", "row 3: there are more cells"),
        ("KLM,not same as,Sabena", "row 3 contradicts row 2"),
        ("KLM,same as,Swissair\nSwissair,not same as,Sabena", "contradict each other"),
        ('KLM,is,"a firm\nEstonia,is not,ferry"', "line 3: a quotation mark"),
    ],
)
def test_an_unclear_row_is_named_and_nothing_is_applied(cli, lex, path, tmp_path, line, message):
    (file := tmp_path / "list.csv").write_text(f"name,action,value\nSabena,same as,KLM\n{line}\n")
    result = cli("corrections", "apply", path, file)
    assert (result.returncode, lex.corrections()) == (1, [])
    assert message in result.stderr
    assert "Nothing was applied" in result.stderr


def test_a_misspelt_column_does_not_widen_a_correction(cli, path, tmp_path):
    (file := tmp_path / "list.csv").write_text("name,action,value,organization\nAda,is not,chair,Unilever\n")
    assert "'organization', but no `organisation`" in cli("corrections", "apply", path, file).stderr


def test_a_sheet_can_change_and_withdraw_corrections(run, lex, path, tmp_path):
    give(lex)
    (file := tmp_path / "list.csv").write_text(
        "name,action,value\nNestle,is,a firm\nEstonia,withdraw,a ferry\n"
    )
    printed = run("corrections", "apply", path, file)
    assert "Withdrawn: Estonia is not ferry" in printed
    assert "to “Nestle is a firm”" in printed
    assert lex.corrections() == [GIVEN[1], GIVEN[3], Correction("Nestle", "is", "a firm")]


def test_a_refreshed_sheet_shows_the_present_and_keeps_all_work(run, lex, path, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text(
        "name,action,value,why\nEstonia,is not,ferry,\nKLM,is,a firm,\nPrado,is not,museum,mine\n"
    )
    run("corrections", "apply", path, file)
    file.write_text(file.read_text() + "Louvre,is,a palace,\nSabena,is,a carrier,\n")
    estonia, _, prado = lex.corrections()
    lex.withdraw(estonia)
    lex.withdraw(prado)
    lex.correct("KLM", "is", "an airline")
    lex.correct("Sabena", "is", "a firm")
    printed = run("corrections", "export", path, "-o", file)
    assert file.read_text("utf-8-sig").splitlines() == [
        "name,action,value,why,not_applied",
        "KLM,is,an airline,,",
        "Louvre,is,a palace,,",
        "Prado,,museum,mine,",
        "Sabena,is,a firm,,Sabena is a carrier",
    ]
    assert all(name in printed for name in ("Estonia", "KLM", "Louvre", "Prado", "Sabena"))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_sheets_that_libreoffice_saved(run, lex, path, en_kb, tmp_path):
    def resave(target, folder, *files):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", tmp_path / folder]
        subprocess.run([*command, *files], check=True, capture_output=True, timeout=120)
        return tmp_path / folder

    give(lex)
    run("corrections", "export", path, "-o", fixes := tmp_path / "fixes.xlsx")
    run("functions", "expand", path, "-o", nouns := tmp_path / "nouns.xlsx")
    book = openpyxl.load_workbook(nouns)
    accepted, rejected = book.active["A2"].value, book.active["A3"].value
    book.active["C2"], book.active["C3"], book.active["A4"].comment = True, 0, Comment("ask Bo", "Ann")
    book.save(nouns)

    semicolons_in_windows_1252 = "csv:Text - txt - csv (StarCalc):59,34,1"
    for target, suffix in (("xlsx", "xlsx"), (semicolons_in_windows_1252, "csv")):
        saved = resave(target, suffix, fixes, nouns)
        other = shutil.copy(en_kb, saved)
        run("functions", "expand", other, "-o", saved / f"nouns.{suffix}", "--top", 1)
        run("functions", "apply", other, saved / f"nouns.{suffix}")
        run("corrections", "apply", other, saved / f"fixes.{suffix}")
        with qa_lexsem.load(other) as loaded:
            assert loaded.corrections() == GIVEN
            assert loaded.kb.roles.current().verdicts == {accepted: True, rejected: False}
    assert len(read_sheet(refreshed := tmp_path / "xlsx" / "nouns.xlsx", ["word"])) == 3
    assert "ask Bo" in openpyxl.load_workbook(refreshed).active["A4"].comment.text
