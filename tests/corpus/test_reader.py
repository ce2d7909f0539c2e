import gzip
import random
import shutil
import zipfile

import pytest

from qa_lexsem.corpus import Reader, read
from qa_lexsem.corpus.pieces import runs
from qa_lexsem.errors import LexsemError


@pytest.fixture
def folder(tmp_path, conllu):
    root = tmp_path / "corpus"
    (root / "sub").mkdir(parents=True)
    (root / "__MACOSX").mkdir()
    for name in ("10.conllu", "2.CONLLU", "sub/2.conllu", ".hidden.conllu", "__MACOSX/2.conllu"):
        (root / name).write_text(conllu(f"{name} x X 0 root"))
    (root / "3.conllu.gz").write_bytes(gzip.compress(conllu("packed x X 0 root").encode()))
    for name in ("README.md", "10.txt", "photo.png", "stats.xml"):
        (root / name).write_text("<treebank><size/></treebank>")
    return root


def words(corpus):
    return [form for batch in read(corpus, "en") for form in batch.tokens["form"]]


def test_a_folder_is_read_in_natural_order_and_says_what_it_left(folder):
    assert words(folder) == ["2.CONLLU", "packed", "10.conllu", "sub/2.conllu"]
    list(reader := Reader(folder, "en"))
    assert sorted(reader.account.ignored) == [
        str(folder / n) for n in ("10.txt", "README.md", "photo.png", "stats.xml")
    ]


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar", "bztar"])
def test_an_archive_holds_what_its_folder_does(folder, tmp_path, kind):
    assert sorted(words(shutil.make_archive(tmp_path / "a", kind, folder))) == sorted(words(folder))


def test_a_file_reached_twice_is_read_once(folder):
    (folder / "sub" / "loop").symlink_to(folder)
    assert len(words([folder, folder / "10.conllu", folder])) == 4


def test_files_of_one_name_get_different_ids(tmp_path):
    paths = [tmp_path / parent / "news.txt" for parent in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text("The same.")
    assert [piece.name for piece in Reader(paths, "en")] == ["news.txt", "b/news.txt"]


@pytest.mark.parametrize(
    "name", ["cut.conllu.gz", "cut.conllu.xz", "cut.conllu.zst", "cut.zip", "cut.tar.gz"]
)
def test_a_damaged_file_is_named_and_can_be_skipped(folder, name):
    (folder / name).write_bytes(gzip.compress(b"# comment\n" * 1000)[:30])
    with pytest.raises(LexsemError, match=f"{name} cannot be read.*--skip-bad"):
        words(folder)
    reader = Reader(folder, "en", skip_bad=True)
    assert (len(list(reader)), len(reader.account.skipped)) == (4, 1)


def test_a_fault_in_an_archive_names_the_member(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("in/b.conllu", "\noops\n")
    with pytest.raises(LexsemError, match=r"a\.zip/in/b\.conllu, line 2"):
        words(tmp_path / "a.zip")


def test_a_named_file_of_another_format_is_refused(folder):
    with pytest.raises(LexsemError, match="no corpus format"):
        words(folder / "photo.png")


def test_runs_keep_all_within_bounds_and_an_insertion_changes_few():
    generator = random.Random(1)
    items = [generator.randbytes(generator.randrange(1, 200)) for _ in range(3_000)]
    before = [tuple(run) for run in runs(items, bytes, 5_000)]
    assert [item for run in before for item in run] == items
    assert all(5_000 / 3 <= sum(map(len, run)) <= 5_000 for run in before[:-1])
    changed = [
        len({tuple(run) for run in runs([*items[:at], b"new" * 50, *items[at:]], bytes, 5_000)} - set(before))
        for at in range(0, 3_000, 100)
    ]
    assert len(before) > 70
    assert sum(changed) / len(changed) < 2


def test_a_compressed_copy_is_not_read_again(folder, tmp_path):
    (folder / "10.conllu.gz").write_bytes(gzip.compress((folder / "10.conllu").read_bytes()))
    archive = shutil.make_archive(tmp_path / "a", "zip", folder)
    for corpus in (folder, archive, sorted(folder.glob("10.conllu*"))):
        assert words(corpus).count("10.conllu") == 1
    assert str(folder / "10.conllu.gz") in Reader(folder, "en").account.ignored


@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8", b"\xff"), ("utf-8", b"\0"), ("cp1252", b"\0"), ("utf-16", b"\0\xd8")]
)
def test_a_bad_byte_costs_only_its_own_line(tmp_path, encoding, bad):
    lines = [f'{{"text": "Café {"@" if n == 30 else n}"}}\n' for n in range(1, 101)]
    mark = "@".encode(encoding)[-len(bad) :]
    (tmp_path / "a.jsonl").write_bytes("".join(lines).encode(encoding).replace(mark, bad))
    reader = Reader(tmp_path, "en", skip_bad=True)
    assert len(list(reader)) == 99
    assert ["a.jsonl, line 30:" in message for message in reader.account.skipped] == [True]
