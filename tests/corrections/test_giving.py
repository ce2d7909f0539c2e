from dataclasses import astuple

import pytest

from qa_lexsem import LexsemError
from qa_lexsem.store import corrections
from qa_lexsem.store.corrections import Correction
from qa_lexsem.store.decisions import Conflict


def test_a_later_correction_on_one_subject_takes_the_place_of_the_earlier(lex):
    lex.correct("Sabena", "is", "a carrier")
    lex.correct("Sabena", "same as", "Swissair")
    lex.correct("sabena", "is", "a firm")
    step = lex.correct("Swissair", "not same as", "Sabena")
    assert list(map(str, lex.corrections())) == ["sabena is a firm", "Swissair is not the same as Sabena"]
    lex.undo(step)
    lex.withdraw(Correction("Sabena", "is", "a firm"))
    assert lex.corrections() == [Correction("Sabena", "same as", "Swissair")]
    with pytest.raises(LexsemError, match="not in force"):
        lex.withdraw(Correction("Sabena", "is", "a firm"))


def test_no_one_is_overruled_unawares(lex, path):
    mine, theirs = Correction("Sabena", "is not", "airline"), Correction("Sabena", "is indeed", "airline")
    corrections.write(path, [theirs], expected={theirs.subject: None})
    with pytest.raises(Conflict, match="It now says: Sabena is indeed airline"):
        corrections.write(path, [mine], expected={mine.subject: None})
    assert lex.corrections() == [theirs]


def test_names_cannot_be_both_joined_and_kept_apart(lex):
    lex.correct("Sabena", "not same as", "KLM")
    lex.correct("Sabena", "same as", "Swissair")
    with pytest.raises(LexsemError, match="contradict"):
        lex.correct("KLM", "same as", "Swissair")
    assert len(lex.corrections()) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("Sabena", "was", "a firm"), "is no action"),
        (("Sabena", "is", " ? "), "needs a name and a value"),
        ((None, "is", "a firm"), "must be text"),
        (("Sabena", "is", "a \x1b firm"), "not text"),
        (("Sabena", "is", "long " * 200), "the limit is 500"),
        (("Sabena", "not same as", "SABENA"), "one spelling"),
    ],
)
def test_an_unclear_correction_is_refused(lex, words, message):
    with pytest.raises(LexsemError, match=message):
        lex.correct(*words)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("Sabina", "is not", "airline"), "no name 'Sabina'"),
        (("Estonia", "is not", "ferries"), "mean 'ferry'"),
    ],
)
def test_a_correction_without_effect_is_saved_and_pointed_out(lex, words, message):
    with pytest.warns(UserWarning, match=message):
        lex.correct(*words)
    assert lex.corrections() == [Correction(*words)]


@pytest.mark.parametrize("decision", ["accept", "reject"])
def test_a_decided_doubt_leaves_the_queue(lex, path, decision):
    first, second = lex.doubts(top=2)
    assert first.evidence
    corrections.write(path, [getattr(first, decision)])
    left = [doubt.accept.subject for doubt in lex.doubts()]
    assert first.accept.subject not in left
    assert second.accept.subject in left


def test_merges_are_queued_unless_they_are_beyond_doubt_or_decided(lex, path):
    assert lex.entities("SWT") == lex.entities("Skerrow Wildlife Trust")
    lex.correct("Enrico Fermi", "same as", "Papa")
    assert not {"SWT", "Papa"} & {name for each in lex.doubts("merge") for name in astuple(each.accept)}


def test_entities_that_look_like_one_are_queued(built):
    def described(first, middle, last):
        return (
            f"{first}/PROPN/6/nsubj/B-ORG {middle}/PROPN/1/flat/I-ORG {last}/PROPN/1/flat/I-ORG "
            "is/AUX/6/cop a/DET/6/det bakery/NOUN/0/root"
        )

    short = "Orla/PROPN/5/nsubj/B-ORG Loaves/PROPN/1/flat/I-ORG is/AUX/5/cop {}/DET/5/det bakery/NOUN/0/root"
    others = described("Orla", "Fine", "Loaves"), described("Brill", "Fine", "Loaves")
    lex = built("en", short.format("a"), short.format("the"), *others)
    (doubt,) = lex.doubts("merge")
    assert (str(doubt.accept), doubt.merged) == ("Orla Loaves is the same as Orla Fine Loaves", False)
    assert doubt.other_evidence[0].sentence.startswith("Orla Fine Loaves")
    corrections.write(lex.kb.path, [doubt.reject])
    assert lex.doubts("merge") == []


def test_facts_are_queued_by_their_mentions_and_their_doubt(built):
    def described(name, noun):
        return f"{name}/PROPN/4/nsubj/B-ORG is/AUX/4/cop a/DET/4/det {noun}/NOUN/0/root"

    mentioned = [
        f"Orla/PROPN/2/nsubj/B-ORG grew/VERB/0/root {when}/ADV/2/advmod" for when in ("then", "again")
    ]
    lex = built("en", described("Brill", "bakery"), described("Orla", "bakery"), *mentioned)
    assert [(doubt.reject.name, doubt.mentions) for doubt in lex.doubts()] == [("Orla", 3), ("Brill", 1)]
