import gc
import os
import resource
import shutil
import stat
from pathlib import Path

import openpyxl
import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.outputs import Kind, Output
from qa_lexsem.sheets import write_sheet

QUESTIONS = Path(__file__).parents[1] / "fixtures" / "questions-en.jsonl"
POEM = Kind.of_text("a poem", lambda text: text.startswith("Ode"))
COLUMNS = ["name", "label", "count"]
ROWS = [{"name": "Sabena", "label": "airline", "count": 2}]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "out.txt"
    Output(path, POEM).write_lines(["Ode"])
    with pytest.raises(KeyboardInterrupt), Output(path, POEM).replacing() as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Ode\n"]


def test_no_output_replaces_an_input_a_knowledge_base_or_a_protected_file(tmp_path, en_kb):
    with pytest.raises(LexsemError, match="is not a poem"):
        Output(Path(shutil.copy(en_kb, tmp_path / "news.txt")), POEM)
    (poem := tmp_path / "in.txt").write_text("Ode")
    (tmp_path / "link.txt").symlink_to("in.txt")
    with pytest.raises(LexsemError, match="also an input"):
        Output(tmp_path / "link.txt", POEM, inputs=[poem])
    poem.chmod(0o444)
    with pytest.raises(LexsemError, match="read-only"):
        Output(poem, POEM)


def test_a_file_saved_during_the_work_stays(tmp_path):
    output = Output(path := tmp_path / "out.txt", POEM)
    path.write_text("mine")
    with pytest.raises(LexsemError, match="someone's work"):
        output.write_lines(["Ode"])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("export KB labels -o", "verdicts.csv", "\ufeffword,verdict\r\nbursar,accept\r\n"),
        ("export KB neighbours -o", "seeds.csv", "\ufeffword\r\nbursar\r\n"),
        ("export KB labels -o", "judged.csv", "id,answer,verdict\n1,Ada,R\n"),
        ("export KB labels -o", "corpus.jsonl", '{"id": "d1", "text": "Sabena is an airline."}\n'),
        ("run KB QUESTIONS -o", "gold.jsonl", '{"id": "q1", "question": "Who?", "answers": ["Ada"]}\n'),
        ("run KB QUESTIONS -o", "theirs.jsonl", '{"id": "q1", "answers": [{"text": "Ada"}]}\n'),
        ("run KB QUESTIONS --format trec -o", "patterns.txt", "1 Ada Kok\n"),
        ("evaluate QUESTIONS QUESTIONS --html", "run.jsonl", '{"id": "q1", "focus": null, "answers": []}\n'),
        ("compare KB QUESTIONS --html", "index.html", "<!doctype html>\n<title>Mine</title>\n"),
        ("functions export KB -o", "labels.csv", "\ufeffname,label,phrase\r\n"),
    ],
)
def test_no_command_replaces_a_file_of_another_kind(cli, en_kb, tmp_path, command, name, content):
    (path := tmp_path / name).write_bytes(content.encode())
    result = cli(*({"KB": en_kb, "QUESTIONS": QUESTIONS}.get(word, word) for word in command.split()), path)
    assert (result.returncode, path.read_bytes()) == (1, content.encode())
    assert "so it stays" in result.stderr


@pytest.mark.parametrize("options", [["-o", "run.jsonl.gz"], ["--format", "trec", "-o", "run.txt"]])
def test_a_run_replaces_an_earlier_run(cli, en_kb, tmp_path, options):
    path = tmp_path / options[-1]
    for more in ([], ["--baseline"]):
        assert cli("run", en_kb, QUESTIONS, *more, *options[:-1], path).returncode == 0
        assert cli("evaluate", QUESTIONS, path, "--html", tmp_path / "report.html").returncode == 0


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz", "a.jsonl", "a.xlsx"])
def test_a_table_replaces_only_the_same_table(tmp_path, name):
    write_sheet(tmp_path / name, COLUMNS, ROWS)
    assert write_sheet(tmp_path / name, [*COLUMNS, "note"], ROWS * 2) == 2
    for columns in (COLUMNS, ["word", *COLUMNS, "note"]):
        with pytest.raises(LexsemError, match="someone's work"):
            write_sheet(tmp_path / name, columns, ROWS)


@pytest.mark.parametrize(("old", "new"), [(",2", ",2,wrong!"), ("name", "Checked\nname"), (",", ";")])
def test_a_table_that_someone_worked_in_stays(tmp_path, old, new):
    write_sheet(path := tmp_path / "a.csv", COLUMNS, ROWS)
    (saved := tmp_path / "saved.csv").write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(LexsemError, match="someone's work"):
        write_sheet(saved, COLUMNS, ROWS)


def test_a_table_with_a_changed_cell_stays(tmp_path):
    write_sheet(path := tmp_path / "a.csv", COLUMNS, ROWS)
    try:
        os.setxattr(path, "user.test", b"")
    except AttributeError, OSError:
        pytest.skip("needs extended attributes")
    path.write_bytes(path.read_bytes().replace(b"airline", b"carrier"))
    with pytest.raises(LexsemError, match="someone's work"):
        write_sheet(path, COLUMNS, ROWS)


def test_a_workbook_that_someone_saved_stays(tmp_path):
    write_sheet(path := tmp_path / "a.xlsx", COLUMNS, ROWS)
    book = openpyxl.load_workbook(path)
    book.active["B2"] = "carrier"
    book.save(saved := tmp_path / "saved.xlsx")
    with pytest.raises(LexsemError, match="someone's work"):
        write_sheet(saved, COLUMNS, ROWS)


def test_redirected_standard_output_is_added_to(capfd):
    os.write(1, b"earlier\n")
    Output(Path("/dev/stdout"), POEM).write_lines(["Ode"])
    os.write(1, b"later\n")
    assert capfd.readouterr().out == "earlier\nOde\nlater\n"


def test_a_log_that_the_shell_opened_is_added_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        Output(Path(f"/dev/fd/{stream.fileno()}"), POEM).write_lines(["Ode"])
    assert log.read_text() == "earlier\nOde\n"


@pytest.mark.parametrize("private", ["source", "out.txt"])
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_an_output_is_as_private_as_its_input_and_the_file_that_it_replaces(tmp_path, private, mode):
    (source := tmp_path / "source").touch(0o644)
    (tmp_path / private).touch()
    (tmp_path / private).chmod(mode)
    with Output(tmp_path / "out.txt", POEM, [source]).replacing() as draft:
        assert not draft.stat().st_mode & ~mode & (stat.S_IRWXG | stat.S_IRWXO)
    assert not (tmp_path / "out.txt").stat().st_mode & ~mode & (stat.S_IRWXG | stat.S_IRWXO)


@pytest.mark.filterwarnings("error")  # a stream that fails again when it is collected prints a traceback
@pytest.mark.parametrize("rows", [1, 20, 500], ids=["in the archive", "on closing", "midway"])
def test_a_workbook_without_room_is_an_error_and_leaves_nothing(tmp_path, rows):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        with pytest.raises(LexsemError, match=r"a\.xlsx cannot be written"):
            write_sheet(tmp_path / "a.xlsx", COLUMNS, ROWS * rows)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    gc.collect()
    assert not list(tmp_path.iterdir())
