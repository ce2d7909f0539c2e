import polars as pl
import pytest

from qa_lexsem.corpus.normal import TAG
from qa_lexsem.pooling.lemmas import nouns

SCHEMA = {
    "form": pl.String,
    "lemma": pl.String,
    "last_part": pl.String,
    "tag": TAG,
    "plural": pl.Boolean,
    "count": pl.UInt32,
}


def analysed(lang, *uses):
    """A use is `form`, `form>lemma` or `form>lemma|last_part`; a leading + marks a plural."""
    rows = []
    for use in uses:
        words, _, last_part = use.lstrip("+").partition("|")
        form, _, lemma = words.partition(">")
        rows.append((form, lemma or form, last_part or None, "NOUN", use[0] == "+", 20))
    table = nouns(pl.DataFrame(rows, SCHEMA, orient="row"), lang)
    return {lemma: (noun, head) for lemma, noun, head, _ in table.iter_rows()}


@pytest.mark.parametrize(
    ("lang", "uses", "lemma", "noun"),
    [
        ("nl", ["+regeringsleden>regeringsled"], "regeringsled", "regeringslid"),
        ("nl", ["+secretarissen>secretariss", "secretaris"], "secretariss", "secretaris"),
        ("nl", ["staatsschuld>staatschuld"], "staatschuld", "staatsschuld"),
        ("nl", ["EU-commissaris>EUcommissaris"], "eucommissaris", "eu-commissaris"),
        ("nl", ["+facturen>factur", "factuur"], "factur", "factuur"),
        ("nl", ["+geurcellen", "+cellen>cel", "cel"], "geurcellen", "geurcel"),
        ("nl", ["+bonen>boon", "bon"], "boon", "boon"),
        ("nl", ["+deskundigen>deskundig"], "deskundig", "deskundige"),
        ("nl", ["boekje>boek", "boek"], "boek", "boek"),
        ("nl", ["meisje>meis"], "meis", "meisje"),
        ("en", ["+species>specie"], "specie", "species"),
        ("en", ["+crosses>crosse", "cross"], "crosse", "cross"),
        ("en", ["+ferries>ferry"], "ferry", "ferry"),
        ("en", ["+spaghetti"], "spaghetti", "spaghetti"),
    ],
)
def test_lemmas_follow_the_corpus(lang, uses, lemma, noun):
    assert analysed(lang, "+x", *uses)[lemma][0] == noun


def test_a_corpus_without_features_keeps_its_lemmas():
    assert analysed("nl", "wethouders>wethouder")["wethouder"][0] == "wethouder"


@pytest.mark.parametrize(
    ("lang", "uses", "head"),
    [
        ("nl", ["raadslid>raadslid|lid"], "lid"),
        ("nl", ["bondscoach", "bond", "coach", "coach"], "coach"),
        ("nl", ["oud-bondscoach", "bondscoach", "bond", "coach", "coach", "coach"], "coach"),
        ("nl", ["oud-minister", "minister", "ster", "mini"], "minister"),
        ("nl", ["vicepremier", "premier"], "premier"),
        ("nl", ["secretaris-generaal", "secretaris", "generaal"], "secretaris"),
        ("nl", ["minister", "mini", "ster", "ster"], None),
        ("nl", ["vaststelling", "vast", "stelling", "telling"], None),
        ("nl", ["partij"], None),
        ("en", ["songwriter", "song", "writer", "writer"], "writer"),
        ("en", ["editor-in-chief", "editor", "chief"], "editor"),
        ("en", ["leadership", "leader", "ship", "hip", "hip"], None),
    ],
)
def test_heads_of_compounds(lang, uses, head):
    assert analysed(lang, *uses)[uses[0].partition(">")[0]][1] == head


def test_no_nouns_and_odd_ones():
    assert analysed("nl") == {}
    odd = ["-", "+s", "+en", "a-" * 5000]
    assert all(noun for noun, _ in analysed("nl", *odd).values())
