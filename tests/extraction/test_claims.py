import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa_lexsem
from qa_lexsem import tables
from qa_lexsem.text import words


@pytest.fixture(scope="module")
def exported(nl_kb, en_kb):
    kbs = [qa_lexsem.load(path).kb for path in (nl_kb, en_kb)]
    return {table: [row for kb in kbs for row in tables.rows(table, kb)] for table in ("labels", "functions")}


@pytest.mark.parametrize(
    ("name", "label", "pattern"),
    [
        ("Estonia", "veerboot", "apposition"),
        ("Femke Oudshoorn", "raadslid", "apposition"),
        ("Zeebries", "uitgeverij", "copula"),
        ("Iberia", "luchtvaartmaatschappij", "example"),
        ("Amsterdam", "stad", "example"),
        ("Marijke Veldkamp", "scheepsbouwer", "opening"),
        ("Marijke Veldkamp", "dijkgraaf", "pronoun"),
        ("ILO", "Internationale Arbeidsorganisatie", "acronym"),
        ("Chicago", "city", "of"),
        ("Rosa Lindqvist", "poet", "apposition"),
        ("Edith Quarrell", "mayor", "inverse"),
        ("Morag Ellery", "treasurer", "capacity"),
    ],
)
def test_labels(exported, name, label, pattern):
    assert (name, label, pattern) in {
        (row["name"], row["label"], row["pattern"]) for row in exported["labels"]
    }


@pytest.mark.parametrize(
    ("person", "role", "organisation", "when"),
    [
        ("Morris Tabaksblat", "topman", "Unilever", {}),
        ("Floris Maljers", "voorzitter", "Unilever", {"since": 1984, "until": 1994}),
        ("Floris Maljers", "voorzitter", "Unilever", {"status": "former"}),
        ("Niall FitzGerald", "vicevoorzitter", "Unilever", {"status": "vice"}),
        ("Alain Juppé", "premier", "Frankrijk", {}),
        ("Jacques Chirac", "president", "Frankrijk", {}),
        ("Gerrit Zalm", "minister", "Financiën", {}),
        ("Guus Hiddink", "trainer", "PSV", {"year": 1988}),
        ("Marijke Veldkamp", "oprichter", "Golfslag", {}),
        ("Willem I", "koning", "Nederland", {"ordinal": 1}),
        ("Helmut Maucher", "chairman", "Nestlé", {}),
        ("John Howard", "prime minister", "Australia", {}),
        ("Antony Burgmans", "vice chairman", "Unilever", {"status": "vice"}),
        ("Norris Bradbury", "successor", "Robert Oppenheimer", {}),
        ("Edith Quarrell", "mayor", "Brindlemouth", {}),
    ],
)
def test_functions(exported, person, role, organisation, when):
    wanted = {"person": person, "role": role, "organisation": organisation} | when
    assert any(wanted.items() <= row.items() for row in exported["functions"])


def test_only_function_nouns_make_functions(exported):
    assert not {"collega", "colleague", "hoofdstad", "capital"} & {
        row["role"] for row in exported["functions"]
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "Gent/PROPN/4/nsubj is=zijn/AUX/4/cop geen/DET/4/det dorp/NOUN/0/root",
        "Is=zijn/AUX/4/cop Gent/PROPN/4/nsubj een/DET/4/det dorp/NOUN/0/root ?/PUNCT/4/punct",
        "Gent/PROPN/5/nsubj zou/AUX/5/aux een/DET/5/det mooi/ADJ/5/amod dorp/NOUN/0/root zijn/AUX/5/cop",
    ],
)
def test_what_is_denied_asked_or_supposed_is_no_fact(extracted, sentence):
    assert extracted("nl", sentence)["facts"].is_empty()


def test_the_largest_city_of_a_country_is_not_that_country(extracted):
    sentence = "the/DET/3/det largest/ADJ/3/amod city/NOUN/0/root of/ADP/5/case Peru/PROPN/3/nmod/B-GPE"
    assert extracted("en", sentence)["facts"].is_empty()


def test_a_doubtful_claim_answers_but_stays_out_of_the_tables(built):
    lex = built(
        "en",
        "They/PRON/2/nsubj sailed/VERB/0/root from/ADP/4/case Petrel/PROPN/2/obl/B-MISC (+/PUNCT/7/punct "
        "old/ADJ/7/amod ketch+/NOUN/4/nmod )+/PUNCT/7/punct ./PUNCT/2/punct",
    )
    (claim,) = lex.kb.claims.about(lex.entities("Petrel")[0].key, doubtful=True)
    assert (claim.phrase, claim.pattern, claim.sure) == ("old ketch", "near", False)
    assert lex.labels("Petrel") == list(tables.rows("labels", lex.kb)) == []


def test_a_relative_belongs_to_the_topic(extracted):
    claims = extracted(
        "en",
        "Bob/PROPN/5/nsubj/B-PER Ray/PROPN/1/flat/I-PER was/AUX/5/cop a/DET/5/det poet+/NOUN/0/root "
        "./PUNCT/5/punct",
        "His/PRON/2/nmod:poss mother/NOUN/4/nsubj was/AUX/4/cop Ann/PROPN/0/root/B-PER "
        "Lee+/PROPN/4/flat/I-PER ./PUNCT/4/punct",
        title="Bob Ray",
    )["facts"]
    assert claims.filter(name="Ann Lee").select("word", "after").rows() == [("mother", "of Bob Ray")]


@pytest.mark.parametrize(
    "denial",
    ["is/AUX/6/cop not/PART/6/advmod", "is+/AUX/6/cop n't/PART/6/advmod", "would/AUX/6/aux be/AUX/6/cop"],
)
def test_no_pattern_reads_past_a_denial(extracted, denial):
    sentence = f"Ann/PROPN/6/nsubj/B-PER Lee/PROPN/1/flat/I-PER {denial} a/DET/6/det minister/NOUN/0/root"
    assert extracted("en", sentence)["facts"].is_empty()


WORDS = """De van Jan Post - ' s- , ( ) " : is een het als tot en zoals koning minister oud-leider richten
1990 VN hij zijn of the 's"""
TOKEN = st.tuples(
    st.sampled_from(WORDS.split()),
    st.sampled_from(["", "+"]),
    st.sampled_from(["NOUN", "PROPN", "ADJ", "VERB", "AUX", "ADP", "PUNCT", "PRON", "PART", "NUM"]),
    st.integers(0, 1000),
    st.sampled_from(
        ["nsubj", "obj", "appos", "flat", "conj", "cop", "xcomp", "nmod", "acl:relcl", "compound", "amod"]
    ),
    st.sampled_from(["", "", "/B-PER", "/I-PER", "/B-ORG", "/I-ORG"]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(["nl", "en"]), st.lists(st.lists(TOKEN, min_size=1, max_size=14), min_size=1, max_size=6)
)
def test_any_tree_gives_names_that_its_sentence_has(extracted, lang, sentences):
    written = [
        " ".join(
            f"{form}{tight}/{tag}/{head % i + 1 if i else 0}/{relation if i else 'root'}{entity}"
            for i, (form, tight, tag, head, relation, entity) in enumerate(tokens)
        )
        for tokens in sentences
    ]
    frames = extracted(lang, *written, title="Jan Post")
    texts = frames["sentences"]["text"]
    assert all(
        text in texts[sentence] for sentence, text in frames["mentions"].select("sentence", "text").rows()
    )
    assert [len(tree) for tree in frames["sentences"]["tree"]] == [2 * len(words(text)) for text in texts]


@pytest.mark.parametrize(
    "sentence",
    [
        "Toen/ADV/2/advmod werd=worden/AUX/0/root Kalma/PROPN/2/nsubj/B-PER trainer/NOUN/2/dep "
        "van/ADP/6/case Golfslag/PROPN/4/nmod/B-ORG",
        "Kalma+/PROPN/0/root/B-PER ,/PUNCT/1/punct die/PRON/8/nsubj toen/ADV/8/advmod trainer/NOUN/8/dep "
        "van/ADP/7/case Golfslag/PROPN/5/nmod/B-ORG was=zijn/AUX/1/dep",
    ],
    ids=["verb first", "verb last"],
)
def test_word_order_finds_a_role_that_the_parse_misses(extracted, sentence):
    facts = extracted("nl", sentence)["facts"]
    assert facts.select("name", "noun", "organisation").rows() == [("Kalma", "trainer", "Golfslag")]
