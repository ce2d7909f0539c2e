import pytest

CUT = "Noord/PROPN/0/root/B-ORG"
REST = "Veer/PROPN/4/nsubj/B-ORG is/AUX/4/cop een/DET/4/det rederij+/NOUN/0/root ./PUNCT/4/punct"
WHOLE = "Het/PRON/2/nsubj regent+/VERB/0/root ./PUNCT/2/punct"


def test_a_sentence_that_stops_on_a_word_runs_on(extracted):
    frames = extracted("nl", f"¶ {WHOLE}", f"¶ {CUT}", REST, WHOLE)
    assert frames["sentences"]["text"].to_list() == [
        "Het regent.",
        "Noord Veer is een rederij.",
        "Het regent.",
    ]
    assert frames["facts"].select("name", "noun", "sentence").rows() == [("Noord Veer", "rederij", 1)]


@pytest.mark.parametrize(
    "sentences", [(f"¶ {CUT}", f"¶ {REST}"), (CUT, REST)], ids=["a heading", "no paragraph marks"]
)
def test_it_stays_apart_where_it_may_be_a_heading(extracted, sentences):
    assert extracted("nl", *sentences)["sentences"]["text"].to_list() == ["Noord", "Veer is een rederij."]


def test_a_list_without_full_stops_does_not_become_one_sentence(extracted):
    texts = extracted("nl", f"¶ {WHOLE}", f"¶ {CUT}", *[CUT] * 9)["sentences"]["text"]
    assert [text.count("Noord") for text in texts] == [0, 4, 4, 2]


def test_a_piece_as_a_hosts_context_brings_its_whole_sentence(built):
    kb = built("nl", f"¶ {WHOLE}", f"¶ {CUT}", REST).kb
    found = kb.passages.with_neighbours(["Veer is een rederij.", "Het sneeuwt."])
    assert {text: sentence.text for text, (sentence, _) in found.items()} == {
        "Veer is een rederij.": "Noord Veer is een rederij."
    }
