"""People's own files: web pages, PDF, Word, tables and dumps."""

import bz2
import io
import json
import socket
from datetime import UTC, date, datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_lexsem.corpus import Reader, read
from qa_lexsem.corpus.text import conventions, documents, web_pages
from qa_lexsem.errors import LexsemError

ENGLISH = "The ferry left the harbour in the evening, and it had not come back by the end of the next day."
DUTCH = "De veerboot verliet de haven in de avond, en was aan het einde van de volgende dag nog niet terug."


@pytest.fixture
def opened(tmp_path):
    """Writes a file, and gives its paragraphs and the comments that open its first document."""

    def opened(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        pieces = list(Reader(tmp_path / name, "en"))
        paragraphs = [paragraph for piece in pieces for paragraph in documents.paragraphs_of(piece)]
        return paragraphs, [line.partition(" = ")[2] for line in json.loads(pieces[0].data)[1].splitlines()]

    return opened


def texts(paragraphs, layout=None):
    return [paragraph.text for paragraph in paragraphs if layout in (None, paragraph.layout)]


def test_a_web_page_loses_its_furniture(opened):
    paragraphs, fields = opened(
        "a.html",
        """<title>Board | Kelmora</title><meta property="article:published_time" content="2019-06-20">
        <header>Welcome</header><div class="top-menu"><a>Home</a></div><ul><li><a>Contact</a></ul>
        <div class="has-sidebar"><h1>Board<a class="headerlink">¶</a></h1><script>var a = "Pell";</script>
        <p>Its <i>new</i> director is Orla&nbsp;Venn<sup><a href="#n">1</a></sup>, who
        rents 5 m<sup>2</sup>.<sup>2</sup><pre>ls -l</pre></div><footer>Copyright</footer>""",
    )
    assert texts(paragraphs) == ["Board", "Its new director is Orla Venn, who rents 5 m²."]
    assert fields == ["a.html", "Board", "2019-06-20"]


def test_a_page_that_is_nested_too_deeply_is_refused(opened):
    with pytest.raises(LexsemError, match="256 levels"):
        opened("a.html", "<div>" * 5_000 + "Lost.")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *(
                    f"<{slash}{tag}>"
                    for slash in ("", "/")
                    for tag in ("table", "tr", "td", "th", "dt", "dd")
                ),
                *("<b>", "</b>", "<br>", "<sup>", "<a>", "<li>", "<pre>", "<h1>", "<main>", "<nav>", "<p>"),
                *(
                    "Name",
                    "Role",
                    "Orla Venn",
                    ": ",
                    " | ",
                    "-",
                    "\t",
                    "\n",
                    "\f",
                    "[1]",
                    "2004",
                    "\xad",
                    " ",
                ),
            ]
        ),
        max_size=30,
    )
)
def test_any_markup_gives_tidy_paragraphs(parts):
    for paragraph in web_pages.read("".join(parts), "a.html", conventions.of("en"))[1]:
        assert paragraph.text == " ".join(paragraph.text.split()) != ""
        assert paragraph.layout != "entry" or paragraph.text[paragraph.separator] in ":|-"


@pytest.mark.parametrize(
    ("name", "content", "entries"),
    [
        (
            "a.txt",
            "Honorary treasurer: Orla Maria Venn\nSecond secretary: Tomas J. Brill\n- Edgar Pell – chair",
            ["Honorary treasurer: Orla Maria Venn", "Second secretary: Tomas J. Brill", "Edgar Pell – chair"],
        ),
        ("a.txt", "Name\tRole\nOrla Venn\tTreasurer\n", ["Orla Venn | Treasurer"]),
        ("a.txt", "Note: a draft\n\nPell: A fine day.\n\nPell: The end.\n\nOSLO — A man won a prize.", []),
        ("a.md", "**Chair:** Orla Venn\n**Clerk:** Tomas Brill", ["Chair: Orla Venn", "Clerk: Tomas Brill"]),
        ("a.md", "**Quay**: Stone wall where ships moor.", ["Quay: Stone wall where ships moor."]),
        (
            "a.md",
            "|Name|Phone|Role|Term|\n|-|-|-|-|\n|Orla Venn|12|Chair|2004–2012|",
            ["Orla Venn | Chair | 2004–2012"],
        ),
        ("a.md", "|Firm|Director|Makes|\n|-|-|-|\n|Kelmora|Orla Venn|ships|", ["Director: Orla Venn"]),
        (
            "a.txt",
            "Orla Venn      Treasurer\nLi Wei         Clerk\n",
            ["Orla Venn | Treasurer", "Li Wei | Clerk"],
        ),
        (
            "a.html",
            "<h2>Our Team</h2><h3>Orla Venn</h3><p>Head of Finance<p>She sails.<h3>Chair</h3><p>Tomas Brill",
            ["Orla Venn – Head of Finance", "Chair – Tomas Brill"],
        ),
        ("a.txt", "Company\tDirector\nTorvia Marine\tOrla Venn", ["Director: Orla Venn"]),
        ("a.html", "<dl><dt>Quay<dd><p>A wall.<p>More.</dl>", ["Quay: A wall."]),
        (
            "a.html",
            "<table><tr><th>Mayor<td><a>Orla Venn</a><tr><th>Area<td>12</table>",
            ["Mayor | Orla Venn"],
        ),
        ("a.html", "<p>Chair: Orla Venn<br>Clerk: Tomas Brill", ["Chair: Orla Venn", "Clerk: Tomas Brill"]),
    ],
)
def test_rosters_glossaries_and_tables_give_entries(opened, name, content, entries):
    assert texts(opened(name, content)[0], "entry") == entries


def test_an_entry_is_a_clause_in_the_words_of_its_source(tmp_path, edges):
    pytest.importorskip("en_core_web_md")
    (tmp_path / "a.md").write_text("# Kelmora\n\n- Treasurer: Orla Venn\n- Pell: we do not agree\n")
    (batch,) = read(tmp_path, "en")
    assert batch.sentences.select("text", "layout", "heading").rows() == [
        ("Kelmora", "heading", "Kelmora"),
        ("Treasurer: Orla Venn", "entry", "Kelmora"),
        ("Pell: we do not agree", "prose", "Kelmora"),
    ]
    assert {"treasurer nsubj Venn", ": cop Venn"} <= set(edges(batch))


def word_document(link=None):
    docx = pytest.importorskip("docx")
    pytest.importorskip("mammoth")
    document = docx.Document()
    document.core_properties.title, document.core_properties.created = "Handbook", datetime(2019, 6, 20)
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Board", 2)
    document.add_paragraph("It is led by Orla Venn.").add_run("2").font.superscript = True
    document.add_paragraph("Li Wei\tChair")
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ["Role", "Name", "Clerk", "Tomas Brill"], strict=True):
        cell.text = text
    if link:
        image = document.part.relate_to(link, docx.opc.constants.RELATIONSHIP_TYPE.IMAGE, is_external=True)
        names = docx.oxml.ns.nsdecls("w", "r")
        picture = (
            f'<w:pict {names} xmlns:v="urn:schemas-microsoft-com:vml"><v:imagedata r:id="{image}"/></w:pict>'
        )
        document.add_paragraph().add_run()._r.append(docx.oxml.parse_xml(picture))
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_word(opened):
    paragraphs, fields = opened("a.docx", word_document())
    assert texts(paragraphs) == ["Board", "It is led by Orla Venn.", "Li Wei | Chair", "Clerk | Tomas Brill"]
    assert (paragraphs[-1].heading, fields[1], fields[2][:10]) == ("Board", "Handbook", "2019-06-20")


def test_nothing_that_a_document_links_to_is_fetched(opened):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        page = f'<!DOCTYPE html SYSTEM "{link}"><link href="{link}"><img src="{link}">Hi.'
        assert texts(opened("a.html", page)[0]) == ["Hi."]
        assert "Board" in texts(opened("a.docx", word_document(link))[0])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture
def pdf():
    pytest.importorskip("pypdfium2")
    pdf = pytest.importorskip("fpdf").FPDF()
    pdf.set_font("helvetica", size=10)
    return pdf


def test_pdf(opened, pdf):
    pdf.set_title("Handbook")
    pdf.set_creation_date(datetime(2019, 6, 20, tzinfo=UTC))
    pages = [
        [
            "The harbour was closed after the storm by Tomas Bril-",
            "lington, the mayor, who then spoke with Orla",
        ],
        ["Venn about the cost of the repairs to the long quay.", "Nobody else was there."],
        [],
    ]
    for number, lines in enumerate(pages, 1):
        pdf.add_page()
        pdf.text(20, 10, "Kelmora Handbook")
        for at, line in enumerate(lines):
            pdf.text(20, 30 + 5 * at, line)
        if not lines:
            with pdf.local_context(font_size_pt=16):
                pdf.text(20, 30, "Board")
            for y, name, role in [(40, "Orla Venn", "Treasurer"), (48, "Edgar Pell", "Clerk")]:
                pdf.text(20, y, name)
                pdf.text(80, y, role)
            with pdf.local_context(font_size_pt=7):
                pdf.text(88.5, 46.5, "3")
        pdf.text(100, 280, f"Page {number} of 3")
    paragraphs, fields = opened("a.pdf", bytes(pdf.output()))
    assert " ".join(texts(paragraphs, "prose")) == " ".join(pages[0] + pages[1]).replace("- ", "")
    assert any("with Orla Venn about" in text for text in texts(paragraphs))
    assert texts(paragraphs, "entry") == ["Orla Venn | Treasurer", "Edgar Pell | Clerk"]
    assert (paragraphs[-1].heading, fields) == ("Board", ["a.pdf", "Handbook", "20190620"])


def test_a_document_that_cannot_be_read_says_why(opened, pdf):
    word = word_document()
    pdf.add_page()
    pdf.rect(20, 20, 100, 100, "F")
    locked = type(pdf)()
    locked.add_page()
    locked.set_encryption(owner_password="owner", user_password="user")
    for name, content, cause in [
        ("a.pdf", pdf.output(), "scanned"),
        ("a.pdf", locked.output(), "encrypted"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.docx", bytes.fromhex("d0cf11e0a1b11ae1"), "encrypted"),
        ("a.docx", word[:-100], "damaged"),
        ("a.parquet", b"PAR1", "damaged"),
        ("a.csv", b"id,body\n1,Hi\n", 'no column "text"'),
    ]:
        with pytest.raises(LexsemError, match=cause):
            opened(name, bytes(content))


def headers(corpus):
    return [json.loads(piece.data)[1] for piece in Reader(corpus, "en")]


def test_records_read_the_same_in_every_format(tmp_path, opened):
    record = {"_id": "d1", "Title": "A & B", "date": date(2019, 6, 20), "text": 'One, "two".\n\nThree.'}
    table = pl.DataFrame([record, record | {"_id": "empty", "text": None}])
    table.write_parquet(parquet := io.BytesIO())
    files = {
        "a.parquet": parquet.getvalue(),
        "a.csv": table.write_csv(),
        "b.csv": table.write_csv(separator=";").encode("utf-16"),
        "a.tsv": table.write_csv(separator="\t"),
        "corpus.jsonl": table[0].write_ndjson(),
        "wiki_00": table[0].write_ndjson(),
        "wiki_01.bz2": bz2.compress(
            b'<doc id="d1" title="A &amp; B" date="2019-06-20">\nOne, &quot;two&quot;.\n\nThree.\n</doc>\n'
        ),
    }
    for name, content in files.items():
        paragraphs, fields = opened(name, content)
        assert (texts(paragraphs), fields) == (['One, "two".', "Three."], ["d1", "A & B", "2019-06-20"]), name
    (tmp_path / "queries.jsonl").write_text('{"_id": "q1", "text": "Who?"}')
    (tmp_path / "qrels.tsv").write_text("query-id\tcorpus-id\tscore\nq1\td1\t1\n")
    assert len(headers(tmp_path)) == len(files)


def test_text_in_another_language_is_left_out_and_listed():
    roster = "Voorzitter: Jan de Wit\nSecretaris: Els van den Brink\n" * 3
    texts = {"en": ENGLISH, "nl": f"Nieuws\n\n{DUTCH}", "both": f"{ENGLISH}\n\n{DUTCH}", "names": roster}
    texts["script"] = "The quay is called η μεγάλη προκυμαία στα νότια by all those who have lived there."
    reader = Reader([{"id": id_, "text": text} for id_, text in texts.items()], "en")
    assert [len(documents.paragraphs_of(piece)) for piece in reader] == [1, 1, 6, 1]
    assert reader.account.foreign == [
        "item 2 of the corpus, nl (nl)",
        "item 3 of the corpus, both (nl, 1 of 2 paragraphs)",
    ]
