import polars as pl
import pytest

from qa_lexsem.extraction.contexts import KIND
from qa_lexsem.pooling.lemmas import NOUNS
from qa_lexsem.thesaurus.counts import Counts

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""


@pytest.fixture
def lmf(tmp_path):
    """Writes a WN-LMF file. `synsets` maps a name to its words and its (relation, target) links."""

    def write(synsets, id="toy", lang="nl", requires=None):
        needs = f'<Requires id="{requires}" version="1"/>' if requires else ""
        lines = [f'<Lexicon id="{id}" label="" language="{lang}" email="" license="" version="1">{needs}']
        for name, (words, _) in synsets.items():
            lines += [
                f'<LexicalEntry id="{id}-{name}-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
                f'<Sense id="{id}-{name}-{word}-1" synset="{id}-{name}"/></LexicalEntry>'
                for word in words.split()
            ]
        for name, (_, links) in synsets.items():
            lines += [
                f'<Synset id="{id}-{name}" ili="i-{name}" partOfSpeech="n"><Definition>a {name}</Definition>',
                *(f'<SynsetRelation relType="{kind}" target="{id}-{target}"/>' for kind, target in links),
                "</Synset>",
            ]
        path = tmp_path / f"{id}.xml"
        path.write_text(HEADER + "\n".join(lines) + "</Lexicon></LexicalResource>", encoding="utf-8")
        return path

    return write


@pytest.fixture
def counted():
    """Makes Counts from (word, relation, other, count) and (lemma, noun, head, count)."""

    def make(cells, nouns=()):
        schema = {"word": pl.String, "relation": KIND, "other": pl.String, "count": pl.UInt32}
        partial = pl.DataFrame(cells, schema, orient="row").lazy()
        partial = partial.with_columns(marker=pl.lit(""), share=pl.col("count").cast(pl.Float32))
        return Counts.merge(partial, pl.DataFrame(list(nouns), NOUNS, orient="row"))

    return make
