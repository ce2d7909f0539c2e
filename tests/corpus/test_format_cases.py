"""From a file as it really is to the right answer."""

import pytest

import qa_lexsem

WIKI = '<doc id="{0}" title="{1}">\n{1}\n\n{1} is a lawyer. He was the {2}.\n\n</doc>\n'
PENN = ["Orla NNP 2 compound", "Venn NNP 5 nsubj", "is VBZ 5 cop", "an DT 5 det", "architect NN 0 root"]
CASES = {
    "footnote.txt": (
        "The mayor of Dunwick is Orla Venn.[3] She sails.",
        "Who is the mayor of Dunwick?",
        "Orla Venn",
    ),
    "hyphen.txt": (
        "The harbour was closed all week, and on Monday Tomas Bril-\nlington, the mayor of Dunwick, left.",
        "Who is the mayor of Dunwick?",
        "Tomas Brillington",
    ),
    "wiki_00.txt": (
        WIKI.format(1, "Edgar Pell", "chair of Kelmora") + WIKI.format(2, "Tomas Brill", "mayor of Dunwick"),
        "Who was the mayor of Dunwick?",
        "Tomas Brill",
    ),
    "corenlp.conllu": (
        "".join(
            "{}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t_\n".format(n, *word.split()) for n, word in enumerate(PENN, 1)
        ),
        "Who is Orla Venn?",
        "architect",
    ),
    "table.md": (
        "# Team\n\n|Name|Role|\n|-|-|\n| Orla Venn | Head of Finance |\n| Tomas Brill | Head of Legal |\n",
        "Who is the head of Legal?",
        "Tomas Brill",
    ),
    "page.html": (
        "<script>'Edgar Pell is the director of Kelmora'</script><nav>Home</nav><main><h1>About us</h1>"
        "<p>Kelmora is a Dutch shipyard. Its director is Orla&nbsp;Venn.</main>",
        "Who is the director of Kelmora?",
        "Orla Venn",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_found(name, tmp_path):
    pytest.importorskip("en_core_web_md")
    content, question, answer = CASES[name]
    (tmp_path / name).write_text(content, encoding="utf-8")
    qa_lexsem.build(tmp_path / name, tmp_path / "a.kb", lang="en", jobs=1)
    with qa_lexsem.load(tmp_path / "a.kb") as lex:
        assert [each.text for each in lex.answer(question).answers[:1]] == [answer]
