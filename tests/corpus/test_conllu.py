import codecs
import gzip
import lzma
import unicodedata

import pytest

from qa_lexsem.corpus import Reader, normal, pieces, read, read_shard
from qa_lexsem.corpus.dates import iso_date
from qa_lexsem.corpus.words import respell
from qa_lexsem.errors import LexsemError

SANK = "Curaçao Curaçao PROPN 2 nsubj NER=B-ORG; sank sink VERB 0 root SpaceAfter=No; . . PUNCT 2 punct"
HEADER = "# newdoc id = d1\n# title = A = B\n# date = 2019-06-20\n# text = Curaçao sank.\n"


def tables(batch):
    return batch.documents.rows(), batch.sentences.drop("layout", "heading").rows(), batch.tokens.rows()


def test_a_sentence_in_the_normal_form(load, conllu):
    batch = load(conllu(SANK, HEADER))
    assert tables(batch) == (
        [("d1", "A = B", "2019-06-20")],
        [(0, True, "Curaçao sank.")],
        [
            (0, "Curaçao", "Curaçao", None, "PROPN", 1, "nsubj", "ORG", True, False, True),
            (0, "sank", "sink", None, "VERB", -1, "root", None, False, False, False),
            (0, ".", ".", None, "PUNCT", 1, "punct", None, False, False, True),
        ],
    )
    schemas = batch.documents.schema, batch.sentences.schema, batch.tokens.schema, batch.links.schema
    assert schemas == (normal.DOCUMENTS, normal.SENTENCES, normal.TOKENS, normal.LINKS)


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "joined files with boms": lambda text: text.replace("# newdoc", "\ufeff# newdoc"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last blank line": str.rstrip,
    "more blank lines": lambda text: "\n" + text.replace("\n\n", "\n\n\n\n\n"),
    "spaces on blank lines": lambda text: text.replace("\n\n", "\n \t\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no text": lambda text: text.replace("# text = Curaçao sank.\n", ""),
    "blank after newdoc": lambda text: text.replace("# text", "\n# text", 1),
    "tight comments": lambda text: text.replace("# newdoc id = ", "#newdoc id="),
    "trailing comment": lambda text: text + "# the end\n",
    "standard columns": lambda text: (
        "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n" + text
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_read_alike(load, conllu, way):
    text = conllu(SANK, HEADER) + conllu(SANK, "# newdoc id = d2\n")
    assert tables(load(SAVED[way](text))) == tables(load(text))


@pytest.mark.parametrize(("suffix", "pack"), [(".gz", gzip.compress), (".xz", lzma.compress)])
def test_compressed_files(load, conllu, suffix, pack):
    text = conllu(SANK, HEADER)
    assert tables(load(pack(text.encode()), f"a.conllu{suffix}")) == tables(load(text))


def test_ranges_and_empty_nodes_are_no_words_and_the_range_gives_the_spacing(load, conllu, edges):
    text = conllu("I I PRON 2 nsubj; do do VERB 0 root; n't not PART 2 advmod; . . PUNCT 2 punct")
    text = text.replace("2\tdo", "2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\tdo")
    batch = load(text.replace("4\t.", "3.1\tgo\tgo\tVERB\t_\t_\t_\t_\t2:xcomp\t_\n4\t.") * 2)
    assert batch.sentences["text"].to_list() == ["I don't."] * 2
    assert edges(batch) == ["I nsubj do", "do root", "n't advmod do", ". punct do"] * 2


@pytest.mark.parametrize("form", ["#", "_", '"', "NA", "null", "10 000", "a\x85b", "a\u2028b", "newdoc"])
def test_odd_forms_are_words(load, form):
    batch = load(f"1\t{form}\t{form}\tX\t_\t_\t0\troot\t_\t_\n2\tb\tb\tX\t_\t_\t1\tdep\t_\t_\n")
    assert batch.tokens["form"].to_list() == batch.tokens["lemma"].to_list() == [form, "b"]


def test_a_missing_lemma_comes_from_the_form(load, conllu):
    batch = load(conllu("Ferry _ NOUN 0 root; Estonia _ PROPN 1 appos"))
    assert batch.tokens["lemma"].to_list() == ["ferry", "Estonia"]


def test_conllu_plus_columns(load, edges):
    batch = load(
        "# global.columns = ID FORM HEAD DEPREL UPOS CONLL:NER\n"
        "1\tSabena\t2\tnsubj\tPROPN\tB-ORG\n2\tflies\t0\troot\tVERB\tO\n"
    )
    assert edges(batch) == ["Sabena nsubj flies", "flies root"]
    assert batch.tokens["entity"].to_list() == ["ORG", None]


@pytest.mark.parametrize(
    "tags",
    [
        "NER=B-PER NER=I-PER NER=B-PER NER=O NER=B-LOC",
        "ner=B-PERSON ner=E-PERSON ner=S-PERSON ner=O ner=S-GPE",
        "NE=B-per Gloss=x|NE=L-per NE=U-per _ NE=LOC|SpaceAfter=No",
        "name=I-PER name=I-PER name=B-PER name=O name=I-LOC",
    ],
)
def test_entity_schemes(load, conllu, tags):
    tokens = load(conllu(";".join(f"W w PROPN 0 root {tag}" for tag in tags.split()))).tokens
    assert tokens["entity"].to_list() == ["PER", "PER", "PER", None, "LOC"]
    assert tokens["opens_entity"].to_list() == [True, False, True, False, True]


def test_sentences_without_newdoc_share_no_document_or_title(load, conllu):
    batch = load(conllu(SANK, "# title = Ships\n# sent_id = 7\n") + conllu(SANK))
    assert batch.documents.rows() == [("a.conllu#7", "Ships", None), ("a.conllu", None, None)]
    assert batch.sentences["document"].to_list() == [0, 1]


def test_a_document_ends_with_its_file_and_equal_ids_stay_apart(tmp_path, conllu):
    (tmp_path / "1.conllu").write_text(conllu(SANK, HEADER) + conllu(SANK) + conllu(SANK, "# newpar\n"))
    (tmp_path / "2.conllu").write_text(conllu(SANK) + conllu(SANK, "# newdoc id = d1\n"))
    (batch,) = read(tmp_path, "en")
    assert batch.documents["title"].to_list() == ["A = B", None, None]
    assert batch.sentences["document"].to_list() == [0, 0, 0, 1, 2]
    assert batch.sentences["opens_paragraph"].to_list() == [True, False, True, True, True]


def test_a_huge_document_is_split_and_keeps_its_title(tmp_path, conllu, monkeypatch):
    monkeypatch.setitem(pieces.SHARD_BYTES, "conllu", 1_000)
    path = tmp_path / "a.conllu"
    path.write_text(conllu(SANK, HEADER) + conllu(SANK) * 99)
    batches = list(read(path, "en"))
    assert len(batches) > 5
    assert sum(len(batch.sentences) for batch in batches) == 100
    assert all(batch.documents.rows() == [("d1", "A = B", "2019-06-20")] for batch in batches)
    path.write_text(path.read_text() + "oops\n")
    with pytest.raises(LexsemError, match="line 405:"):
        list(read(path, "en"))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (b"2\tnsubj", b"9\tnsubj", 5, "out of range"),
        (b"2\tnsubj", b"-1\tnsubj", 5, "out of range"),
        (b"2\tnsubj", b"1\tnsubj", 5, "cycle"),
        (b"0\troot", b"3\troot", 5, "cycle"),
        (b"0\troot", b"_\t_", 6, "no head"),
        (b"\tsink\t", b" sink ", 6, "ten columns"),
        (b"\tsink\t", b"\tsink\tx\t", 6, "ten columns"),
        (b"3\t.", b"4\t.", 7, "word 4 stands where word 3"),
        (b"3\t.", b"x\t.", 7, "no number"),
        (b"sink", b"s\xefnk", 6, "UTF-8"),
    ],
)
def test_a_fault_has_file_line_and_cause_and_costs_only_its_sentence(
    load, conllu, tmp_path, old, new, line, cause
):
    good = conllu(SANK).encode()
    with pytest.raises(LexsemError, match=rf"a\.conllu, line {line}: .*{cause}"):
        load(good + good.replace(old, new) + good)
    batch, faults = read_shard(list(Reader(tmp_path, "en")), "en")
    assert len(faults) == 1
    assert batch.tokens["head"].to_list() == [1, -1, 1, 4, -1, 4]


def test_a_document_outlives_its_broken_first_sentence(tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu("a a X 5 dep", HEADER) + conllu(SANK))
    batch, _ = read_shard(list(Reader(tmp_path, "en")), "en")
    assert batch.documents["id"].to_list() == ["d1"]


@pytest.mark.parametrize(
    ("form", "lemma", "expected"),
    [
        ("raadsleden", "raad_lid", ("raadslid", "lid")),
        ("Raadslid", "raad_lid", ("raadslid", "lid")),
        ("DORPSSCHOLEN", "dorp_school", ("dorpsschool", "school")),
        ("gemeenteraadsleden", "gemeente_raad_lid", ("gemeenteraadslid", "lid")),
        ("KNVB-voorzitters", "KNVB_voorzitter", ("KNVB-voorzitter", "voorzitter")),
        ("scheepswerven", "schip_werf", ("scheepswerf", "werf")),
        ("stedenbouwers", "stad_bouwer", ("stedenbouwer", "bouwer")),
        ("wk", "wereld_beker", ("wereldbeker", "beker")),
    ],
)
def test_dutch_compounds_get_their_spelling_back(form, lemma, expected):
    assert respell(form, lemma, verb=False) == expected


def test_only_dutch_lemmas_that_the_parser_split_are_respelt(load, conllu):
    text = conllu("vond plaats_vinden VERB 0 root; raadsleden raad_lid NOUN 1 obj; a_b a_b X 1 dep")
    assert load(text, lang="nl").tokens.select("lemma", "last_part").rows() == [
        ("plaatsvinden", None),
        ("raadslid", "lid"),
        ("a_b", None),
    ]
    assert load(text, lang="en").tokens["lemma"][1] == "raad_lid"


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2019-06-20T10:00:00Z", "2019-06-20"),
        ("2019/6/2", "2019-06-02"),
        ("20190620", "2019-06-20"),
        ("2019-06", "2019-06"),
        ("1560988800000", "2019-06-20"),
        ("780710400000", "1994-09-28"),
        ("1560988800.5", "2019-06-20"),
        ("1994092812", "1994-09-28"),
        ("199409281200", "1994-09-28"),
        ("19940928120059Z", "1994-09-28"),
        ("01/02/2019", "2019"),
        ("20.06.2019", "2019-06-20"),
        ("6/20/2019 12:00", "2019-06-20"),
        ("43636", "2019-06-20"),
        ("Thu, 20 Jun 2019 12:00", "2019-06-20"),
        ("March 2019", "2019-03"),
        ("20 juni 2019", "2019-06-20"),
        ("2019-20-06", "2019"),
        ("2019-06-45", "2019"),
        ("2019/20", "2019"),
        ("unknown", None),
    ],
)
def test_dates(written, date):
    assert iso_date(written) == date


def test_penn_tags_stand_in_for_an_empty_upos_column(load):
    words = ["Ferries NNS 5 nsubj", "to TO 3 case", "Oslo NNP 1 nmod", "are VBP 5 cop", "slow JJ 0 root"]
    line = "{}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t_\n"
    tokens = load("".join(line.format(n, *word.split()) for n, word in enumerate(words, 1))).tokens
    assert tokens["tag"].to_list() == ["NOUN", "ADP", "PROPN", "AUX", "ADJ"]
    assert tokens["plural"].to_list() == [True, False, False, False, False]


def test_a_plain_oblique_is_an_adjunct_only_in_a_file_that_marks_complements(load, conllu, edges):
    adjunct = conllu("slept sleep VERB 0 root; in in ADP 3 case; Oslo Oslo PROPN 1 obl")
    complement = conllu("waited wait VERB 0 root; for for ADP 3 case; rain rain NOUN 1 obl:arg")
    assert "Oslo obl slept" in edges(load(adjunct))
    assert {"Oslo obl:mod slept", "rain obl waited"} <= set(edges(load(adjunct + complement)))
