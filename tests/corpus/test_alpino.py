import gzip
import re

import pytest

from qa_lexsem.corpus import normal, read
from qa_lexsem.errors import LexsemError

POSTAGS = {
    "n": "N(soort,ev)",
    "ns": "N(soort,mv)",
    "name": "N(eigen,ev)",
    "part": "SPEC(deeleigen)",
    "v": "WW(pv)",
    "p": "VZ(init)",
    "d": "LID(bep)",
    "a": "ADJ(prenom)",
    "pro": "VNW(pers,pron)",
    "c": "VG(neven)",
    "x": "LET()",
}


def alpino(tree, before="", sentence=""):
    """XML from `(rel/cat ...)` for a phrase, `rel/class/word[/lemma]` for a word, `=1` for an index."""
    lines, begin = [], 0
    for item in re.findall(r"\)|[^\s)]+", tree):
        item, _, index = item.partition("=")
        shared = f' index="{index}"' if index else ""
        rel, *rest = item.lstrip("(").split("/")
        if item == ")":
            lines.append("</node>")
        elif item.startswith("("):
            lines.append(f'<node rel="{rel}" cat="{rest[0]}"{shared}>')
        elif rest:
            word = f"""word='{rest[1]}' lemma='{rest[-1]}' postag="{POSTAGS[rest[0]]}\""""
            lines.append(f'<node rel="{rel}" begin="{begin}" {word}{shared}/>')
            begin += 1
        else:
            lines.append(f'<node rel="{rel}"{shared}/>')
    body = "\n".join(lines)
    return f'<alpino_ds>{before}<node cat="top" rel="top">\n{body}\n</node>{sentence}</alpino_ds>\n'


SINKS = "(--/smain su/name/Curaçao hd/v/zinkt/zinken) --/x/."
TREES = {
    "apposition, name and copula": (
        "(--/smain (su/np hd/n/trainer (app/mwu mwp/part/Van mwp/part/Gaal)) hd/v/is/zijn"
        " (predc/np det/d/de mod/a/oude hd/n/baas (mod/pp hd/p/van obj1/name/Ajax)))",
        "trainer nsubj baas, Van appos trainer, Gaal flat Van, is cop baas, de det baas, oude amod baas, "
        "baas root, van case Ajax, Ajax nmod baas",
        "",
    ),
    "complements and modifiers": (
        "(--/smain hd/v/denkt (pc/pp hd/p/aan obj1/n/a) (ld/pp hd/p/naar obj1/n/b)"
        " (mod/pp (hd/mwu mwp/p/in mwp/n/plaats mwp/p/van) obj1/n/c))",
        "denkt root, aan case a, a obl denkt, naar case b, b obl denkt, in case c, plaats flat in, "
        "van flat in, c obl:mod denkt",
        "",
    ),
    "passive": (
        "(--/smain su/name/Kok=1 hd/v/werd/worden"
        " (vc/ppart obj1=1 (mod/pp hd/p/door obj1/name/Shell) hd/v/benoemd))",
        "Kok nsubj:pass benoemd, werd aux benoemd, door case Shell, Shell obl:agent benoemd, benoemd root",
        "",
    ),
    "perfect": (
        "(--/smain su/name/Kok=1 hd/v/heeft/hebben (vc/ppart su=1 obj1/n/thee hd/v/gezet))",
        "Kok nsubj gezet, heeft aux gezet, thee obj gezet, gezet root",
        "",
    ),
    "relative clause": (
        "(--/np hd/n/boot (mod/rel rhd/pro/die=1 (body/ssub su=1 hd/v/zonk)))",
        "boot root, die nsubj zonk, zonk relcl boot",
        "",
    ),
    "a subject shared before it is spelt out": (
        "(--/conj (cnj/smain su=1 hd/v/komt) crd/c/en (cnj/smain su/name/Kok=1 hd/v/gaat))",
        "komt root, en cc gaat, Kok nsubj gaat, gaat conj komt",
        "Kok nsubj komt",
    ),
    "a shared head": (
        "(--/conj (cnj/smain su/name/An hd/v/eet=1) crd/c/en (cnj/smain su/name/Bo hd=1 obj1/n/kaas))",
        "An nsubj eet, eet root, en cc Bo, Bo conj eet, kaas dep Bo",
        "kaas obj eet",
    ),
    "coordinated appositions": (
        "(--/np hd/ns/clubs (app/conj cnj/name/A cnj/name/B crd/c/en cnj/name/C))",
        "clubs root, A appos clubs, B conj A, en cc C, C conj A",
        "",
    ),
    "a dangling link, and one to its own phrase": ("(--/smain=1 su=7 obj1=1 hd/v/zonk)", "zonk root", ""),
}


@pytest.mark.parametrize("name", TREES)
def test_trees_have_the_shape_of_ud(load, edges, name):
    tree, expected, links = TREES[name]
    batch = load(alpino(tree), "a.xml", "nl")
    assert ", ".join(edges(batch)) == expected
    assert ", ".join(edges(batch, links=True)) == links
    assert (batch.tokens.schema, batch.links.schema) == (normal.TOKENS, normal.LINKS)
    assert (batch.documents.schema, batch.sentences.schema) == (normal.DOCUMENTS, normal.SENTENCES)


def test_words_come_in_the_order_of_the_sentence(load, edges):
    xml = alpino("(--/mwu mwp/part/Gaal mwp/part/Van)").replace('begin="0"', 'begin="2"')
    assert edges(load(xml, "a.xml")) == ["Van root", "Gaal flat Van"]


@pytest.mark.parametrize("mark", ['pos="name"', 'pt="n" ntype="eigen"', 'pt="spec" spectype="deeleigen"'])
def test_three_marks_of_a_name(load, mark):
    xml = alpino("--/name/Ajax").replace('postag="N(eigen,ev)"', mark)
    assert load(xml, "a.xml").tokens["tag"].to_list() == ["PROPN"]


def test_neclass_is_on_the_words(load):
    xml = alpino("(--/conj (cnj/mwu mwp/part/Wim mwp/part/Kok) cnj/part/Bos)")
    assert not load(xml, "a.xml").tokens["entity"].count()
    tokens = load(xml.replace("postag", 'neclass="PER" postag'), "a.xml").tokens
    assert tokens.select("entity", "opens_entity").rows() == [("PER", True), ("PER", False), ("PER", True)]


def test_old_files_have_only_root_and_pos(load):
    xml = """<alpino_ds><node cat="smain">
        <node rel="su" begin="0" pos="noun" num="pl" root="raad_lid" word="Raadsleden"/>
        <node rel="hd" begin="1" pos="verb" root="vind_plaats" word="vinden"/>
        <node rel="obj1" begin="2" pos="noun" root="huis_DIM" word="huisje"/></node></alpino_ds>"""
    assert load(xml, "a.xml", "nl").tokens.select("lemma", "last_part", "tag", "plural").rows() == [
        ("raadslid", "lid", "NOUN", True),
        ("plaatsvind", None, "VERB", False),
        ("huis", None, "NOUN", False),
    ]


def test_the_text_is_spaced_as_prose(load):
    words = '" Ja " , zei Kok [ 61 ] : 5 % .'
    xml = alpino(" ".join(f"--/{'n' if word.isalnum() else 'x'}/{word}" for word in words.split()))
    assert load(xml, "a.xml").sentences["text"][0] == '"Ja", zei Kok [61]: 5%.'


def test_newer_files_have_metadata_and_ud_elements(load, edges):
    before = '<metadata><meta name="date" value="1994-09-28"/></metadata><parser cats="1"/><!-- c -->'
    xml = alpino(SINKS, before).replace('"WW(pv)"/>', '"WW(pv)"><ud head="0"><dep head="0"/></ud></node>')
    batch = load(xml, "a.xml")
    assert edges(batch) == ["Curaçao nsubj zinkt", "zinkt root", ". punct zinkt"]
    assert batch.documents.rows() == [("a.xml", None, "1994-09-28")]


def declared(encoding, body):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{body}'.encode(encoding)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", declared("UTF-8", f"<treebank>{alpino(SINKS) * 2}</treebank>")),
        ("a.xml", declared("ISO-8859-1", f"<treebank>{alpino(SINKS) * 2}</treebank>")),
        ("a.xml", declared("UTF-16", f"<treebank>{alpino(SINKS) * 2}</treebank>")),
        (
            "a.data.dz",
            gzip.compress(declared("ISO-8859-1", alpino(SINKS)) + declared("UTF-8", alpino(SINKS))),
        ),
    ],
    ids=["treebank", "latin-1", "utf-16", "compact"],
)
def test_several_sentences_in_a_file(load, name, content):
    assert load(content, name).sentences.drop("layout", "heading").rows() == [
        (0, True, "Curaçao zinkt."),
        (1, True, "Curaçao zinkt."),
    ]


def test_lassy_names_give_documents_and_paragraphs(tmp_path):
    for name in ("a.p.1.s.1", "a.p.1.s.2", "a.p.10.s.1", "a.p.2.s.1", "b.p.2.s.1"):
        (tmp_path / f"{name}.xml").write_text(alpino(f"--/n/{name}"))
    (batch,) = read(tmp_path, "nl")
    assert batch.documents["id"].to_list() == [f"{tmp_path.name}/a", f"{tmp_path.name}/b"]
    assert batch.sentences.drop("layout", "heading").rows() == [
        (0, True, "a.p.1.s.1"),
        (0, False, "a.p.1.s.2"),
        (0, True, "a.p.2.s.1"),
        (0, True, "a.p.10.s.1"),
        (1, True, "b.p.2.s.1"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (alpino(SINKS) + alpino(SINKS).replace('"su"', "su"), "line 10: the XML is broken"),
        (alpino(SINKS) + alpino(SINKS).replace(' begin="1"', ""), "line 11: a word needs its position"),
        (alpino(SINKS) + alpino(SINKS)[:70], "line 10: the XML is cut short"),
        ("<treebank>" + alpino(SINKS), "line 8: the XML is cut short"),
        ("<alpino_ds></alpino_ds>", "line 1: the sentence has no <node>"),
        ("", "line 1: the file is empty"),
        ("<html></html>", "is not Alpino XML"),
    ],
    ids=range(7),
)
def test_faults(load, content, message):
    with pytest.raises(LexsemError, match=rf"a\.xml,? {message}"):
        load(content, "a.xml")


def test_a_dact_file_is_refused_with_the_way_out(load):
    with pytest.raises(LexsemError, match="alpinocorpus-extract"):
        load(b"\0" * 100, "a.dact")


def test_xml_reads_no_other_file(load, tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY name "Secret">')
    (tmp_path / "other.ent").write_text('<node begin="9" word="Secret"/>')
    doctype = (
        f'<!DOCTYPE alpino_ds SYSTEM "{tmp_path}/other.dtd" [<!ENTITY e SYSTEM "{tmp_path}/other.ent">]>'
    )
    assert len(load(doctype + alpino(SINKS), "a.xml").tokens) == 3
    for xml in (alpino("--/n/&name;"), alpino(SINKS).replace("</node>", "&e;</node>")):
        with pytest.raises(LexsemError, match="not defined"):
            load(doctype + xml, "a.xml")
