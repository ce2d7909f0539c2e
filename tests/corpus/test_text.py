import json
import textwrap
import unicodedata

import pytest

from qa_lexsem.corpus import Reader, limits, pieces, read
from qa_lexsem.corpus.text import conventions, parsing, plain
from qa_lexsem.corpus.text import documents as raw
from qa_lexsem.errors import LexsemError

PROSE = (
    "De Belgische maatschappij Sabena vloog op Curaçao, maar ook op België en Italië. Oud-minister Wim Kok "
    "noemde de in- en uitvoer “een zorg”. De veerboot Estonia zonk in 1994 op weg naar Stockholm."
)


def documents(corpus, **options):
    return [
        ([paragraph.text for paragraph in raw.paragraphs_of(piece)], json.loads(piece.data)[1])
        for piece in Reader(corpus, "nl", **options)
    ]


def unwrapped(lines, lang="nl"):
    return [paragraph.text for paragraph in plain.of_text("\n".join(lines), conventions.of(lang))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings(tmp_path, encoding, newline):
    (tmp_path / "a.txt").write_text(f"Één kop\n\n{PROSE}\n", encoding, newline=newline)
    assert documents(tmp_path / "a.txt")[0][0] == ["Één kop", PROSE]


@pytest.mark.parametrize("width", range(40, 110, 3))
def test_hard_wrapped_lines_are_joined(width):
    lines = textwrap.wrap(unicodedata.normalize("NFD", PROSE), width)
    assert unwrapped(["Nieuws", *lines, "", *lines]) == ["Nieuws", PROSE, PROSE]


def test_lines_that_are_paragraphs_stay_apart():
    lines = ["Sabena stopt", PROSE, "Kok reageert", "- een punt", "- nog een", PROSE]
    assert unwrapped(lines) == lines


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("It is Orla Venn.[3] She left.", "It is Orla Venn. She left."),
        ("Orla Venn[1][12, 13], the mayor [4]", "Orla Venn, the mayor"),
        ("Venn[a] won[citation needed].[note 2]So", "Venn won. So"),
        ("Orla Venn¹² and Brill† met Pell* once.²", "Orla Venn and Brill met Pell once."),
        ("It is Orla Venn.3 She left.", "It is Orla Venn. She left."),
        ("[t]he word[s] of [1994] [sic]: 5 km², 10³, No.1 Court, *so*", None),
    ],
)
def test_footnote_markers_go(marked, text):
    assert unwrapped([marked], "en") == [text or marked]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["Tomas Bril-", "lington won"], "Tomas Brillington won"),
        (["Tomas Bril\xad", "lington won"], "Tomas Brillington won"),
        (["the vice-", "president"], "the vice-president"),
        (["a York-", "based firm"], "a York-based firm"),
        (["an MIT-", "trained cook"], "an MIT-trained cook"),
        (["an e-book, an e-", "book"], "an e-book, an e-book"),
        (["a cook, a cooperative co-", "operative"], "a cook, a cooperative cooperative"),
        (["each ship has an owner, a ship-", "owner"], "each ship has an owner, a ship-owner"),
        (["both pre-", "and postwar"], "both pre- and postwar"),
        (
            ["the first prime minister, who was David Ben-", "Gurion"],
            "the first prime minister, who was David Ben-Gurion",
        ),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(lines, joined):
    assert unwrapped(lines, "en") == [joined]


def test_page_headers_and_numbers_do_not_land_in_a_sentence():
    bodies = [
        "The mayor of Dunwick, who was elected in May, is Orla",
        "Venn. She lives by the quay.",
        "It is new.",
    ]
    pages = [f"Kelmora Handbook, page {n}\n\n{body}\n\n- {n} -\n" for n, body in enumerate(bodies, 1)]
    assert unwrapped(["\f".join(pages)], "en") == [" ".join(bodies[:2]), bodies[2]]


@pytest.mark.parametrize(
    ("markdown", "kept"),
    [
        (
            "---\nLet op: Kok is weg.\n\nBos blijft.\n\n---\nZo.",
            ["Let op: Kok is weg.", "Bos blijft.", "Zo."],
        ),
        ("---\nVoorzitter: Wim Kok\n\n---\n", ["Voorzitter: Wim Kok"]),
        ("---\nlayout: post\ntags:\n  - a\n---\nZo.", ["Zo."]),
        ("<div>Kok<script>var a = 'Bos';</script></div>\n\nZo <style>b {}</style>dus.", ["Kok", "Zo dus."]),
        ("Kok[^1] blijft.\n\n[^1]: Premier.", ["Kok blijft.", "Premier."]),
    ],
)
def test_markdown_keeps_all_its_prose_and_no_more(tmp_path, markdown, kept):
    (tmp_path / "a.md").write_text(markdown)
    assert documents(tmp_path)[0][0] == kept


def test_markdown_loses_its_markup(tmp_path):
    (tmp_path / "a.md").write_text(
        "---\ndate: 1994-09-28\n---\n# De *Estonia*\n\nDe **veerboot**\n[Estonia](a.html) "
        "zonk.![foto](b.png)\n\n```\ncode\n```\n- Kok &amp; co\n\n<!-- weg -->\n"
    )
    assert documents(tmp_path / "a.md") == [
        (
            ["De Estonia", "De veerboot Estonia zonk.", "Kok & co"],
            "# newdoc id = a.md\n# title = De Estonia\n# date = 1994-09-28\n",
        )
    ]


def test_front_matter_as_people_type_it(tmp_path):
    (tmp_path / "a.md").write_text('\n--- \n# concept\nTitle: "De Estonia"\t\ndate: 1994 \n--- \nZe zonk.')
    assert documents(tmp_path / "a.md") == [
        (["Ze zonk."], "# newdoc id = a.md\n# title = De Estonia\n# date = 1994\n")
    ]


def test_json_lines(tmp_path):
    records = [{"id": 7, "title": "A\nB", "date": "2019-06-20", "text": "Ja\u2028Nee"}, {"Text": "Zo."}]
    path = tmp_path / "a.jsonl"
    path.write_text("\n\n".join(json.dumps(record, ensure_ascii=False) for record in records))
    first, second = documents(path)
    assert first == (["Ja", "Nee"], "# newdoc id = 7\n# title = A B\n# date = 2019-06-20\n")
    path.write_text('{"text": "Zo."}')
    assert documents(path) == [second]  # an id that we made up does not depend on the line


@pytest.mark.parametrize(
    "line", ['{"text": "a"', "[1]", '{"body": "a"}', '{"text": 3}', "[" * 100_000], ids=range(5)
)
def test_a_bad_line_is_named_and_can_be_skipped(tmp_path, line):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "a"}}\n{line}\n{{"text": "b"}}\n')
    with pytest.raises(LexsemError, match=r"a\.jsonl, line 2: ") as raised:
        documents(tmp_path)
    assert str(raised.value).count("--skip-bad") == 1
    assert [text for text, _ in documents(tmp_path, skip_bad=True)] == [["a"], ["b"]]


def test_a_line_of_over_a_million_characters_is_cut_between_sentences(tmp_path):
    (tmp_path / "a.txt").write_text(f"{PROSE} " * 6_000)
    parts = documents(tmp_path)
    lines = [line for text, _ in parts for line in text]
    assert len(parts) > 4
    assert all(len(line) <= limits.PARAGRAPH_CHARACTERS and line.endswith(".") for line in lines)
    assert " ".join(lines) == " ".join([PROSE] * 6_000)


def test_strings_are_text_or_paths(tmp_path):
    (tmp_path / "a.txt").write_text("Uit een bestand.")
    texts = [text for text, _ in documents([str(tmp_path / "a.txt"), "Kok en/of Bos.", {"text": "Kok"}, ""])]
    assert texts == [["Uit een bestand."], ["Kok en/of Bos."], ["Kok"]]
    with pytest.warns(UserWarning, match="read as text"):
        assert documents("Kok is de baas")[0][0] == ["Kok is de baas"]


@pytest.mark.parametrize(
    "path",
    ["corpsu", "my corpus", "data/all the news of 1994", "all the news of 1994.txt", "a.txt\n", "../a b/.."],
)
def test_a_mistyped_path_is_not_text(path):
    with pytest.raises(LexsemError, match="no such file"):
        Reader([path], "nl")


@pytest.mark.parametrize("corpus", [None, [3], b"bytes", [["nested"]]])
def test_other_objects_are_refused(corpus):
    with pytest.raises(LexsemError, match="Pass a path"):
        documents(corpus)


def test_a_missing_model_gives_the_install_command(monkeypatch):
    pytest.importorskip("spacy")
    monkeypatch.setitem(parsing.MODELS, "nl", "nl_absent")
    with pytest.raises(LexsemError, match="python -m spacy download nl_absent"):
        parsing.version("nl")


def test_a_doc_keeps_its_own_parse_and_loses_its_white_space(edges):
    spacy = pytest.importorskip("spacy")
    doc = spacy.tokens.Doc(
        spacy.blank("en").vocab,
        words=["The", "\n ", "Estonia", "sank", "."],
        spaces=[False, False, True, False, False],
        pos=["DET", "SPACE", "PROPN", "VERB", "PUNCT"],
        heads=[1, 2, 3, 3, 3],
        deps=["det", "dep", "nsubj", "ROOT", "punct"],
        ents=["O", "O", "B-PRODUCT", "O", "O"],
    )
    doc.user_data["id"] = "d1"
    (batch,) = read(doc, "en")
    assert edges(batch) == ["The det Estonia", "Estonia nsubj sank", "sank root", ". punct sank"]
    assert batch.tokens["entity"].to_list() == [None, "MISC", None, None]
    assert (batch.documents["id"][0], batch.sentences["text"][0]) == ("d1", "The Estonia sank.")
    with pytest.raises(LexsemError, match="in 'en', not 'nl'"):
        list(read(doc, "nl"))


@pytest.mark.parametrize(
    ("lang", "text", "edge"),
    [
        ("nl", "De voorzitter van Unilever sprak gisteren.", "Unilever nmod voorzitter"),
        ("en", "The chairman of Unilever spoke yesterday.", "Unilever nmod chairman"),
    ],
)
def test_raw_text_is_parsed(edges, monkeypatch, lang, text, edge):
    pytest.importorskip(parsing.MODELS[lang])
    monkeypatch.setitem(pieces.SHARD_BYTES, "text", 100)
    batches = list(read([{"id": "d1", "title": "T", "text": f"{text}\n\n" * 5}], lang))
    assert [row for batch in batches for row in batch.sentences["text"]] == [text] * 5
    assert all(edge in edges(batch) and batch.documents.rows() == [("d1", "T", None)] for batch in batches)
