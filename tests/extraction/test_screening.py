import polars as pl
import pytest

from qa_lexsem import languages
from qa_lexsem.pooling import screening
from qa_lexsem.pooling.class_statistics import STATISTICS
from qa_lexsem.scoring.weights import shipped

LANGUAGE = languages.get("nl")
PLAIN = "noun is definite|path >appos|before nothing"
FORTS = [(name, "vesting", "apposition") for name in ("Gent", "Luik", "Ieper")]
USAGE = pl.DataFrame({"form": ["vesting", "voorstel", "alles"], "count": [5, 900, 900]}).with_columns(
    capital=0.1, verb=0.0, adjective=0.0
)


def arguments(rows, **columns):
    claims = pl.DataFrame(rows, schema=["name", "noun", "pattern"], orient="row").with_row_index("sentence")
    empty = dict.fromkeys(["head", "organisation", "link"], pl.lit(None, pl.String))
    claims = claims.with_columns(key=pl.col("name").str.to_lowercase(), **(empty | columns))
    keys = claims["key"].unique()
    mentions = pl.DataFrame(
        {"key": keys, "tag": ["PER" if " " in key else "LOC" for key in keys], "count": 1}
    )
    return claims, mentions, USAGE, LANGUAGE


@pytest.mark.parametrize(
    "unlikely",
    [("Eva Post", "vesting"), ("Aalst", "voorstel"), ("Alles", "vesting")],
    ids=["no class of persons", "too frequent for one name", "no name"],
)
def test_the_corpus_screens_its_own_claims(unlikely):
    rows = [*FORTS, ("Aalst", "vesting", "beside"), (*unlikely, "beside")]
    screened = screening.screen(*arguments(rows, cues=pl.lit(PLAIN)))
    assert screened["sure"].to_list()[:4] == [True] * 4
    assert screened["chance"][4] < screened["chance"][3]


def test_the_whole_table_gets_the_chances_that_each_row_would():
    claims, *corpus = arguments([*FORTS, ("Aalst", "vesting", "near")], cues=pl.lit(PLAIN))
    table = screening.features(screening.completed(claims), *corpus)
    expected = [
        shipped(screening.LABEL)
        .variant(row["variant"])
        .chance(dict.fromkeys(row["cues"], 1.0) | {name: row[name] for name in STATISTICS})
        for row in table.iter_rows(named=True)
    ]
    assert screening.screen(claims, *corpus)["chance"].to_list() == pytest.approx(expected, abs=1e-3)


def test_a_row_without_cues_keeps_its_verdict():
    screened = screening.screen(*arguments(FORTS, sure=pl.Series([True, False, True])))
    assert screened["sure"].to_list() == [True, False, True]
    assert (screened["chance"] >= screening.SURE).to_list() == [True, False, True]


def test_a_doubtful_organisation_leaves_its_label_sure():
    doubts = "link modifier|organisation name is ragged|organisation of wrong kind"
    columns = {"organisation": "Alles", "link": "modifier", "cues": PLAIN, "link_cues": doubts}
    screened = screening.screen(*arguments(FORTS, **{name: pl.lit(value) for name, value in columns.items()}))
    assert screened.filter("sure")["organisation"].to_list() == [None] * 3
