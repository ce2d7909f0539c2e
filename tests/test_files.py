import gzip
import lzma
import random

import pytest

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import decode, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_and_noisy_text_decodes(encoding):
    rng = random.Random(2)
    words = [
        "België",
        "café",
        "één",
        "€5",
        "“zo”",
        "a",
        ";;;",
        "0,5",
        "\n",
        "{}",
        "Curaçao",
        "charset=latin1",
    ]
    for _ in range(200):
        text = " ".join(rng.choices(words, k=rng.randint(0, 8)))
        assert decode(text.encode(encoding), "here") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\n\x03\x04\0\0\x81", "here, line 2: a NUL character"),
        ("België\n\n".encode() + "café".encode("cp1252"), "here, line 3: this line is not in UTF-8"),
        ("“zo”\n".encode() + "é".encode()[:1], "here, line 2: this line is not in UTF-8"),
    ],
    ids=["binary", "two encodings", "half a character"],
)
def test_what_would_be_garbled_is_refused(data, message):
    with pytest.raises(LexsemError, match=message):
        decode(data, "here")


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lzma.compress])
def test_text_is_unpacked_and_normalised(tmp_path, compress):
    (tmp_path / "a").write_bytes(compress("cafe\u0301\r\nthee\r".encode()))
    assert read_text(tmp_path / "a") == "café\nthee\n"


@pytest.mark.parametrize("ending", [b"", b"\xff" * 50], ids=["cut short", "overwritten"])
def test_a_damaged_archive_is_named(tmp_path, ending):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"text" * 100)[:10] + ending)
    with pytest.raises(LexsemError, match=r"a\.gz cannot be read"):
        read_text(tmp_path / "a.gz")
