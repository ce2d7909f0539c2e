"""Descriptions that only word order gives, and what a sentence says of a name without a class noun."""

import pytest

from qa_lexsem import corpus
from qa_lexsem.extraction import extract


@pytest.fixture
def said(parsed):
    def read(lang, words):
        """Every word hangs on the last but one, so the tree tells nothing."""
        tokens = [token.split("/") for token in words.split()]
        root = len(tokens) - 1
        rows = (
            "/".join([form, tag, *(("0", "root") if i == root else (str(root), "obl")), *entity])
            for i, (form, tag, *entity) in enumerate(tokens, 1)
        )
        (batch,) = corpus.read(parsed(" ".join(rows)), lang)
        claims = extract(batch, lang)["facts"].select("name", "before", "noun", "after")
        return {(name, " ".join(filter(None, parts))) for name, *parts in claims.iter_rows()}

    return read


PETREL, ELY, LEE = "Petrel/PROPN/B-MISC", "Ely/PROPN/B-LOC", "Lee/PROPN/B-PER"


@pytest.mark.parametrize(
    ("lang", "words", "claim"),
    [
        ("en", f"a/DET ketch/NOUN known/VERB as/ADP the/DET {PETREL} sank/VERB", ("Petrel", "ketch")),
        ("en", f"the/DET {PETREL} computer/NOUN failed/VERB", ("Petrel", "computer")),
        (
            "en",
            f"{LEE} ,/PUNCT born/VERB abroad/ADV ,/PUNCT a/DET spy/NOUN ,/PUNCT fled/VERB",
            ("Lee", "spy"),
        ),
        ("nl", f"een/DET kits/NOUN ,/PUNCT {PETREL} geheten/VERB ,/PUNCT zonk/VERB", ("Petrel", "kits")),
        ("nl", "het/DET Petrel-netwerk/NOUN groeit/VERB", ("Petrel", "netwerk")),
        (
            "en",
            f"in/ADP {ELY} ,/PUNCT England/PROPN/B-LOC ,/PUNCT it/PRON rained/VERB",
            ("Ely", "in England"),
        ),
        ("nl", f"{LEE} (/PUNCT SP/PROPN/B-ORG )/PUNCT sprak/VERB", ("Lee", "van SP")),
    ],
)
def test_word_order_gives_a_claim(said, lang, words, claim):
    assert claim in said(lang, f"{words} ./PUNCT")


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "the/DET Kelmora/PROPN/B-ORG report/NOUN appeared/VERB"),
        ("en", f"in/ADP {ELY} ,/PUNCT York/PROPN/B-LOC and/CCONJ Hull/PROPN/B-LOC it/PRON rained/VERB"),
        ("nl", "de/DET NAVO-vergadering/NOUN begint/VERB"),
    ],
    ids=["an owner", "a list of places", "an acronym that owns"],
)
def test_nearness_alone_gives_none(said, lang, words):
    assert said(lang, f"{words} ./PUNCT") == set()
