import polars as pl
import pytest

from qa_lexsem import languages
from qa_lexsem.pooling.trimming import trimmings

KNOWN = {"Ann Lee": 5, "Ann Ray": 2, "Bob Ray": 2, "Bob Dale": 2, "Dale": 9, "Le Roux": 8, "Marine": 9}


@pytest.mark.parametrize(
    ("lang", "written", "trimmed"),
    [
        ("en", "Historian Ann Lee", ("Ann Lee", "historian")),
        ("en", "Historians Bob Quill", ("Bob Quill", "historian")),
        ("en", "Ann Lee FRS", ("Ann Lee", None)),
        ("en", "Dale Ann Lee", ("Ann Lee", None)),
        ("nl", "Dale Bob Quill", ("Bob Quill", None)),
        ("nl", "Ann Lee van Golfslag", ("Ann Lee", None)),
        ("nl", "Ann Lee van Noordveer", ("Ann Lee", None)),
        ("nl", "Stamkoning Quill", ("Quill", "stamkoning")),
        ("nl", "Ann Lee Dale", ("Ann Lee", None)),
        ("en", "Ann Lee Dale", None),
        ("en", "Dale Bob Quill", None),
        ("en", "Bob Ann Lee", None),
        ("nl", "Marine Le Roux", None),
        ("nl", "Willem II van Golfslag", None),
    ],
)
def test_a_rare_name_loses_a_word_that_the_corpus_knows_apart(lang, written, trimmed):
    rows = [(name, "PER", count) for name, count in (KNOWN | {written: 1}).items()] + [("Golfslag", "ORG", 4)]
    mentions = pl.DataFrame(rows, schema=["text", "tag", "count"], orient="row")
    facts = pl.DataFrame({"name": ["Ann Ray", "Bob Ray"], "noun": "historian", "tag": "PER"})
    facts = facts.with_columns(
        organisation=pl.lit("Noordveer"), link=pl.lit("preposition"), pattern=pl.lit("copula")
    )
    usage = pl.DataFrame(
        {"form": ["historian", "historians"], "noun": "historian", "capital": 0.2, "count": 20}
    )
    found = trimmings(mentions, facts, usage, languages.get(lang)).rows()
    assert found == ([(written, *trimmed)] if trimmed else [])
