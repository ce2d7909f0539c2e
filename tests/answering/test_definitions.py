"""Definitions from a few documents that agree, disagree and gossip."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import qa_lexsem
from qa_lexsem.answering import definitions
from qa_lexsem.pooling import definitions as pooled
from qa_lexsem.pooling.definitions import classes
from qa_lexsem.pooling.definitions.wording import agreeing
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.features import Fitted

PEOPLE = {"Orla Venn", "Tomas Brill", "Edgar Pell", "Ada Lorne", "Iris Quill"}
PLACES = {"Torvia", "Dunwick", "Europe", "France", "Peru", "Brenninga", "Frankrijk", "Petersburg", "Ostrava"}
SMALL_WORDS = {"DET": "a an the de het een that", "ADP": "in of from van", "CCONJ": "and en"}


def noun_phrase(text):
    """Rows of form, tag, relation, head and entity tag. The head noun has a star; `_` joins a name."""
    words, rows = text.split(), []
    noun = next((i for i, word in enumerate(words) if word.startswith("*")), 0)
    for i, word in enumerate(words):
        word = word.removeprefix("*")
        tag = next((tag for tag, small in SMALL_WORDS.items() if word in small.split()), None)
        name = word.replace("_", " ")
        last = next((j for j in range(i, len(words)) if words[j + 1 : j + 2] in ([], ["from"], ["in"])), i)
        if i == noun or (i > noun and not tag):
            kind = "PER" if name in PEOPLE else "LOC" if name in PLACES else "ORG"
            relation = "nmod" if i > noun and words[i - 1].islower() and i - 1 != noun else "appos"
            rows.append(
                [name, "PROPN", relation, noun, kind]
                if name.istitle() or name.isupper()
                else [name, "NOUN", relation, noun, ""]
            )
        else:
            relation = {"DET": "det", "ADP": "case", "CCONJ": "cc", None: "amod"}[tag]
            rows.append([name, tag or "ADJ", relation, noun if i < noun else last, ""])
    return rows, noun


def sentence(subject, verb, predicate="", be="be"):
    """*Subject is predicate.* in CoNLL-U; or without a predicate, *Subject verb.*"""
    first, head = noun_phrase(subject)
    second, noun = noun_phrase(predicate)
    root = len(first) + 1 + noun if predicate else len(first)
    rows = [*first, [verb, "AUX" if predicate else "VERB", "cop", root, ""]]
    rows += [[*row[:3], row[3] + len(first) + 1, row[4]] for row in second]
    rows.append([".", "PUNCT", "punct", root, ""])
    rows[head][2:4], rows[root][2:4] = ["nsubj", root], ["root", -1]
    starts = [1 + sum(len(row[0].split()) for row in rows[:i]) for i in range(len(rows))] + [0]
    lines = []
    for i, (text, tag, relation, head, kind) in enumerate(rows):
        for n, form in enumerate(text.split()):
            misc = [f"NER={'I' if n else 'B'}-{kind}"] if kind else []
            misc += ["SpaceAfter=No"] if i == len(rows) - 2 and text.endswith(form) else []
            lemma = be if tag == "AUX" else form
            tree = (starts[i], "flat") if n else (starts[head], relation)
            lines.append([starts[i] + n, form, lemma, tag, "_", "_", *tree, "_", "|".join(misc) or "_"])
    return "".join("\t".join(map(str, line)) + "\n" for line in lines) + "\n"


def english(subject, predicate):
    return sentence(subject, "was", predicate)


def dutch(subject, predicate):
    return sentence(subject, "is", predicate, "zijn")


DOCUMENTS = {
    "en": [
        *([english("Kelmora", "a *shipyard")] for _ in range(3)),
        [english("Kelmora", "a Dutch *company")],
        [english("Kelmora", "the *sponsor of Dunwick")] * 6,
        [english("Orla_Venn", "a famous young Irish *architect")],
        [english("Tomas_Brill", "a *colleague")],
        [english("Ada_Lorne", "a *colleague of Tomas_Brill")],
        [sentence("Iris_Quill", "spoke"), english("Edgar_Pell", "the *president of the country")],
        [english("Dunwick", "the largest *city of Peru"), english("Dunwick", "a *city")],
        *([english("Torvia", "a *country in Europe")] for _ in range(3)),
        [english("Torvia", "a Spanish *colony")],
        [english("Ostrava", "a Danish *ship")],
        *([english("Ostrava", "a *city in France")] for _ in range(2)),
        [sentence("a *glacier", "is", "a *body of ice"), sentence("the *glacier Aletsch", "melted")],
        [english("Glacier", "a *town in Peru")],
        [sentence("the *museum Hermitage in Petersburg", "opened")],
        [sentence("the Belgian *airline Sabena", "failed")],
    ],
    "nl": [
        *([dutch("Kelmora", "een *bedrijf")] for _ in range(3)),
        [dutch("Kelmora", "een Belgische *sponsor")],
        [sentence("het *bedrijf", "groeit"), sentence("de grote *bank", "groeit")],
        [sentence("een groot liberaal *bedrijf", "groeit"), sentence("de liberale *bank", "groeit")],
        [dutch("Brenninga", "een *buurland")],
        [dutch("Duinpartij", "een *partij")],
        [sentence("*Tomas_Brill van de Duinpartij", "sprak")],
        [sentence("*Edgar_Pell van de Duinbank", "sprak")],
        [sentence("de *stad Ostrava", "groeit")],
        [sentence("het Tsjechische *Ostrava", "groeit")],
    ],
}


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("definitions")
    for lang, documents in DOCUMENTS.items():
        # Each document has a sentence of its own, so that none is a copy of another.
        texts = (
            f"# newdoc id = d{n}\n{''.join(sentences)}{sentence(f'*day{n}', 'passed')}"
            for n, sentences in enumerate(documents)
        )
        (folder / f"{lang}.conllu").write_text("".join(texts), encoding="utf-8")
        qa_lexsem.build(folder / f"{lang}.conllu", folder / f"{lang}.kb", lang=lang, jobs=1)
    return {lang: folder / f"{lang}.kb" for lang in DOCUMENTS}


@pytest.fixture(scope="module")
def lexes(paths):
    with qa_lexsem.load(paths["en"]) as en, qa_lexsem.load(paths["nl"]) as nl:
        yield {"en": en, "nl": nl}


@pytest.mark.parametrize(
    ("lang", "question", "definition"),
    [
        pytest.param("en", "What is Kelmora?", "Dutch shipyard", id="documents count, not sentences"),
        pytest.param("en", "Who is Orla Venn?", "Irish architect", id="no opinion, no age"),
        pytest.param("en", "Who is Tomas Brill?", None, id="whose colleague"),
        pytest.param("en", "Who is Ada Lorne?", "colleague of Tomas Brill", id="a named person's colleague"),
        pytest.param("en", "Who is Edgar Pell?", "president", id="which country"),
        pytest.param("en", "Who is Iris Quill?", None, id="only mentioned"),
        pytest.param("en", "What is Torvia?", "country in Europe", id="a colony lends no nationality"),
        pytest.param("en", "What is a glacier?", "body of ice", id="a genus, not an instance"),
        pytest.param("en", "What is Glacier?", "town in Peru", id="a name that is also a term"),
        pytest.param("nl", "Wat is Kelmora?", "Belgisch bedrijf", id="a borrowed adjective agrees"),
        pytest.param("nl", "Wat is Brenninga?", None, id="whose neighbour"),
        pytest.param("nl", "Wie is Tomas Brill?", "politicus van de Duinpartij", id="of a party"),
        pytest.param("nl", "Wie is Edgar Pell?", None, id="of something else"),
        pytest.param("nl", "Wat is Ostrava?", "Tsjechische stad", id="a nationality without a noun"),
    ],
)
def test_definition(lexes, lang, question, definition):
    answers = lexes[lang].answer(question).answers
    assert (answers[0].text if answers else None) == definition


def test_namesakes_get_an_answer_each_the_most_prominent_first(lexes):
    assert [answer.text for answer in lexes["en"].define("Ostrava")] == ["city in France", "Danish ship"]


def test_a_superlative_keeps_its_field_or_goes(lexes):
    (entity,) = lexes["en"].entities("Dunwick")
    texts = {description.text for description in pooled.describe(entity, lexes["en"].kb)}
    assert texts - {"city"} == {"largest city of Peru", "city in Peru"}


def test_each_part_cites_its_sentence_and_counts_its_documents(lexes):
    answer = lexes["en"].define("Kelmora")[0]
    assert [evidence.sentence for evidence in answer.evidence] == [
        "Kelmora was a shipyard.",
        "Kelmora was a Dutch company.",
    ]
    assert answer.reasons == ("3 documents call Kelmora “shipyard”", "1 document says “Dutch”")


@pytest.mark.parametrize(
    ("adjectives", "noun", "agreed"),
    [
        ("grote liberale", "bedrijf", "groot liberaal"),
        ("Chinese", "bedrijf", "Chinees"),
        ("West-Europese", "bedrijf", "West-Europees"),
        ("Franse", "bedrijf", "Frans"),
        ("liberaal", "bank", "liberale"),
        ("Amerikaans", "bank", "Amerikaanse"),
        ("Belgische", "bank", "Belgische"),
        ("online", "bedrijf", "online"),
    ],
)
def test_dutch_adjectives_agree_with_their_noun(lexes, adjectives, noun, agreed):
    assert agreeing(adjectives, noun, lexes["nl"].kb) == agreed


def test_the_papers_method_takes_only_adjacent_modifiers(paths, lexes):
    assert lexes["en"].define("Hermitage")[0].text == "museum in Petersburg"
    with qa_lexsem.load(paths["en"], method="paper") as paper:
        assert [answer.text for answer in paper.define("Hermitage")] == ["museum"]
        assert [answer.text for answer in paper.define("Sabena")] == ["Belgian airline"]
        assert paper.define("Kelmora") == []


@pytest.mark.parametrize("name", ["Kelmora", "Zarnak"], ids=["in the corpus", "not in it"])
@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_users_definition_takes_the_place_of_the_corpuss(paths, tmp_path, name, method):
    with qa_lexsem.load(shutil.copy(paths["en"], tmp_path), method=method) as lex:
        lex.correct(name, "is", "our supplier of hulls")
        (answer,) = lex.answer(f"What is {name}?").answers
        assert (answer.text, answer.score, answer.evidence) == ("our supplier of hulls", 1.0, ())
        assert "your own" in answer.reasons[0]
        assert lex.define("Sabena")[0].text == "Belgian airline"


def test_one_bearer_can_be_defined(lexes):
    (entity,) = lexes["en"].entities("Orla Venn")
    assert definitions.of_entity(entity, lexes["en"].kb)[0].text == "Irish architect"


@pytest.fixture
def ready_made(paths, tmp_path, monkeypatch):
    """A knowledge base in which every entity's descriptions are stored."""
    monkeypatch.setattr(pooled, "_MANY_CLAIMS", 1)
    path = shutil.copy(paths["en"], tmp_path / "ready.kb")
    with closing(sqlite3.connect(path)) as connection, connection:
        pooled.store_ready_made(connection)
    return path


def test_stored_descriptions_equal_those_composed_on_reading(ready_made, monkeypatch):
    with qa_lexsem.load(ready_made) as lex:
        entities = [lex.entities(name)[0] for name in ("Kelmora", "Torvia")]
        composed = [pooled.describe(entity, lex.kb) for entity in entities]
        monkeypatch.delattr(pooled, "describe")
        assert [pooled.descriptions(entity, lex.kb) for entity in entities] == composed


def test_a_correction_outdates_what_is_stored(ready_made):
    with qa_lexsem.load(ready_made) as lex:
        lex.correct("Kelmora", "is not", "shipyard")
        assert lex.define("Kelmora")[0].text == "Dutch company"


def test_other_weights_outdate_what_is_stored(ready_made, tmp_path):
    contrary = Fitted({"bias": 5.0, "agreement": -9.0})
    (tmp_path / "weights.json").write_text(weights.dumps({classes.MODEL.name: contrary}), encoding="utf-8")
    with qa_lexsem.load(ready_made, weights=tmp_path / "weights.json") as lex:
        assert "shipyard" not in lex.define("Kelmora")[0].text
