"""Each source of classes, on a corpus where no other source speaks for the same name."""

import pytest

import qa_lexsem
from qa_lexsem import Candidate
from qa_lexsem.answering import classes
from qa_lexsem.scoring.features import Fitted
from qa_lexsem.scoring.weights import Weights

FERRIES = ["Amara", "Belinda", "Corinna", "Delphine"]
CITIES = [
    f"{start}{end}"
    for start in ("Al", "Bor", "Cam", "Dun", "Elm")
    for end in ("ton", "by", "wick", "ham", "ley")
]
COUNTRIES = [f"{city}ia" for city in CITIES]
WORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="tiny" label="Tiny" language="en" email="" license="" version="1">{entries}
<Synset id="ferry" ili="" partOfSpeech="n"/>
<Synset id="hovercraft" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="ferry"/></Synset>
<Synset id="Wanda" ili="" partOfSpeech="n">
<SynsetRelation relType="instance_hypernym" target="ferry"/></Synset>
</Lexicon></LexicalResource>"""
ENTRY = """<LexicalEntry id="e-{0}"><Lemma writtenForm="{0}" partOfSpeech="n"/>
<Sense id="s-{0}" synset="{0}"/>
</LexicalEntry>"""


def name(text, first, head, relation):
    words = text.split()
    flat = "".join(f" {word}/PROPN/{first}/flat/I-MISC" for word in words[1:])
    return f"{words[0]}/PROPN/{head}/{relation}/B-MISC{flat}"


def labelled(text, noun):
    size = len(text.split())
    rest = f"is=be/AUX/{size + 3}/cop a/DET/{size + 3}/det {noun}/NOUN/0/root"
    return f"{name(text, 1, size + 3, 'nsubj')} {rest}"


def does(text, verb):
    return f"{name(text, 1, len(text.split()) + 1, 'nsubj')} {verb}/VERB/0/root"


def noun_does(noun, verb):
    return f"The/DET/2/det {noun}/NOUN/3/nsubj {verb}/VERB/0/root"


@pytest.fixture(scope="module")
def kb_path(parsed, tmp_path_factory):
    sentences = [
        *(labelled(each, "ferry") for each in [*FERRIES, "MV Elke", "MV Frida"]),
        *(labelled(each, "city") for each in CITIES),
        *(labelled(each, "country") for each in COUNTRIES),
        *(does(each, "voted") for each in CITIES),
        *(labelled(each, "liner") for each in ["Amara", "Belinda", "Lina"]),
        *(labelled(*pair) for pair in [("Hilde", "hovercraft"), ("Sanna", "steamer"), ("Otto", "opera")]),
        *(noun_does(noun, verb) for noun in ("ferry", "steamer") for verb in ("sailed", "leaked") * 6),
        *(does(each, verb) for each in [*FERRIES, "Ursula"] for verb in ("docked", "capsized") * 6),
        *(does(each, "waited") for each in ["Wanda", "MV Gesa", "Nobby", "Calais Ferry"]),
        "Corinna/PROPN/4/nsubj/B-MISC and/CCONJ/3/cc Connie/PROPN/1/conj/B-MISC collided/VERB/0/root",
    ]
    folder = tmp_path_factory.mktemp("classes")
    entries = "".join(map(ENTRY.format, ["ferry", "hovercraft", "Wanda"]))
    (folder / "wordnet.xml").write_text(WORDNET.format(entries=entries), encoding="utf-8")
    corpus = parsed(*sentences)
    return qa_lexsem.build(corpus, folder / "en.kb", lang="en", wordnet=folder / "wordnet.xml", jobs=1).path


def first(lex, question, *texts):
    """The host has a slight preference for the first."""
    return lex.rerank(
        question, [Candidate(text, score) for text, score in zip(texts, (0.46, 0.44), strict=True)]
    ).answers[0]


@pytest.mark.parametrize(
    ("feature", "text", "reason"),
    [
        ("label", "Delphine", "Delphine is labelled ferry"),
        ("hyponym", "Hilde", "Hilde is labelled hovercraft, which is like ferry"),
        ("overlap", "Lina", "Lina is labelled liner, which is like ferry"),
        ("neighbour", "Sanna", "Sanna is labelled steamer, which is like ferry"),
        ("in wordnet", "Wanda", "the wordnet has it under ferry"),
        ("noun in name", "Calais Ferry", "its own words suggest the class ferry"),
        ("inferred from contexts", "Ursula", "names of the class ferry"),
        ("inferred from look-alikes", "Ursula", "names of the class ferry"),
        ("inferred from conjuncts", "Connie", "it is listed with names of the class ferry"),
        ("inferred from spelling", "MV Gesa", "it is spelt like names of the class ferry"),
    ],
)
def test_each_source_alone_lifts_its_name(kb_path, feature, text, reason):
    weights = Weights({classes.MODEL.name: Fitted({feature: 3.0})})
    with qa_lexsem.load(kb_path, weights=weights, disable=["spans"]) as lex:
        best = first(lex, "Which ferry waited?", "Nobby", text)
    assert best.text == text
    assert any(each.endswith(reason) for each in best.reasons)


@pytest.mark.parametrize(
    ("rival", "text"),
    [("Otto", "Hilde"), ("Otto", "Sanna"), ("Nobby", "Wanda"), ("Nobby", "Ursula"), ("Nobby", "Delphine")],
    ids=["wordnet", "thesaurus", "name in the wordnet", "inferred", "label"],
)
def test_the_shipped_weights_heed_the_main_sources(kb_path, rival, text):
    with qa_lexsem.load(kb_path) as lex, qa_lexsem.load(kb_path, disable=["classes"]) as without:
        assert [first(each, "Which ferry waited?", rival, text).text for each in (lex, without)] == [
            text,
            rival,
        ]


def test_a_verb_asks_for_the_classes_of_its_subjects(kb_path):
    weights = Weights({classes.MODEL.name: Fitted({"subject of the verb": 3.0})})
    with qa_lexsem.load(kb_path, weights=weights) as lex:
        assert first(lex, "Who docked?", "Alton", "Delphine").text == "Delphine"
        assert first(lex, "Who voted?", "Delphine", "Alton").text == "Alton"


def test_large_classes_without_common_members_exclude_each_other(kb_path):
    with qa_lexsem.load(kb_path) as lex:
        candidates = [Candidate("Alton", 0.6), Candidate("Nobby", 0.3), Candidate("Otto", 0.1)]
        supports = classes.lexsem_rerank(lex.analyse("Which country voted?"), candidates, lex.kb)
        # One opera is too few to tell.
        assert "rules out" not in supports[2].reasons[0]
        assert supports[0].reasons == ("Alton is labelled city, which rules out country",)
        assert first(lex, "Which country voted?", "Alton", "Nobby").text == "Nobby"


def test_a_known_person_conflicts_with_a_class_of_companies(en):
    candidates = [Candidate(text, 0.3) for text in ("Martin Ashby", "Sabena", "Kittiwake")]
    supports = classes.lexsem_rerank(en.analyse("Which airline was sold?"), candidates, en.kb)
    assert [support.conflict for support in supports] == [True, False, False]
