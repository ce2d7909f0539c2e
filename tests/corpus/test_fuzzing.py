"""Every input ends in sound trees or in our own error."""

import gzip
import io
import os
import random
import re
import tarfile
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from qa_lexsem.corpus import Reader, normal, read, read_shard
from qa_lexsem.corpus.pieces import shards
from qa_lexsem.corpus.text.documents import texts_of
from qa_lexsem.corpus.trees import follow
from qa_lexsem.errors import LexsemError
from qa_lexsem.extraction import extract

FIXTURES = Path(__file__).parents[2] / "fixtures"
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
SPLICES = [
    *b'\t \n \n\n \r # _ = - . " < > / & { [ 0 1 99999999999 1-2 \0 \xff \xef\xbb\xbf \xe2\x80\xa8'.split(
        b" "
    ),
    *[b" ", b"# newdoc\n", b"</node>", b"<node>", b"</alpino_ds>", b' index="1"', b"\\ud800", b"null"],
]
SAMPLES = {
    "a.conllu": (FIXTURES / "en" / "news.conllu").read_bytes()[:3_000].rpartition(b"\n\n")[0],
    "a.xml": b"".join(path.read_bytes() for path in sorted((FIXTURES / "nl" / "alpino").glob("*.xml"))[:4]),
    "a.jsonl": b'{"id": 1, "title": "T", "date": "2019-06-20", "text": "One line.\\nAnd two."}\n' * 3,
    "a.md": b"---\ntitle: T\n---\n# Head\n\n> *One* [line](x)\n\n| a | b |\n|---|---|\n| c | d |\n<p>e</p>\n",
    "a.txt": "Eén regel die wat lang is en daarom door-\nloopt.\n\n- punt\n".encode("utf-16"),
}


def mutated(data, generator):
    for _ in range(generator.randint(1, 4)):
        at, source = generator.randrange(len(data) + 1), generator.randrange(len(data) + 1)
        splice = generator.choice([b"", generator.choice(SPLICES), data[source : source + 40]])
        data = data[:at] + splice + data[at + generator.choice([0, 1, 1, 5, 60]) :]
    return data


def assert_sound(batch, lang):
    tokens = batch.tokens
    assert tokens.schema == normal.TOKENS
    assert not any(tokens[name].has_nulls() for name in tokens.columns if name not in ("last_part", "entity"))
    head, sentence = tokens["head"].to_numpy(), tokens["sentence"].to_numpy()
    assert (follow(np.append(head, -1)) == -1).all()
    assert (sentence[head] == sentence)[head >= 0].all()
    assert ((head < 0) == (tokens["relation"] == "root").to_numpy()).all()
    assert tokens["sentence"].n_unique() == batch.sentences["text"].count() == len(batch.sentences)
    assert batch.sentences["document"].n_unique() == batch.documents["id"].count() == len(batch.documents)
    if len(tokens):
        assert len(extract(batch, lang)["sentences"]) == len(batch.sentences)


def read_all(path):
    for shard in shards(Reader(path, "nl", skip_bad=True)):
        if shard[0].format == "text":
            assert all(text and "\n" not in text for piece in shard for text in texts_of(piece, "nl"))
        else:
            assert_sound(read_shard(shard, "nl")[0], "nl")


@pytest.mark.parametrize("name", SAMPLES)
def test_mutated_files(tmp_path, name):
    for seed in range(ROUNDS):
        generator = random.Random(seed)
        data = SAMPLES[name][: generator.choice([None, None, None, seed % 90])]
        (tmp_path / name).write_bytes(mutated(data, generator))
        read_all(tmp_path)


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.conllu.gz"])
def test_mutated_archives(tmp_path, name):
    sample, buffer = SAMPLES["a.conllu"], io.BytesIO()
    if name == "a.zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.conllu", sample[:200])
    elif name == "a.tar":
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            (member := tarfile.TarInfo("a.conllu")).size = 200
            archive.addfile(member, io.BytesIO(sample))
        buffer.truncate(1_024)
    else:
        buffer.write(gzip.compress(sample, mtime=0))
    for seed in range(ROUNDS):
        (tmp_path / name).write_bytes(mutated(buffer.getvalue(), random.Random(seed)))
        with suppress(LexsemError):
            for batch in read(tmp_path, "en"):
                assert_sound(batch, "en")


def test_random_trees_with_any_labels_stay_trees(load, conllu):
    generator = random.Random(0)
    labels = "prep pobj pcomp agent dative attr acomp expl conj cc nmod case compound flat root".split()  # noqa: SIM905
    sentences = []
    for _ in range(25 * ROUNDS):
        order = generator.sample(range(1, 10), 9)
        heads = {word: generator.choice(order[:at] or [0]) for at, word in enumerate(order)}
        tags = generator.choices(["NOUN", "PROPN", "VERB", "AUX", "ADP"], k=10)
        sentences.append(
            conllu(";".join(f"W{i} be {tags[i]} {heads[i]} {generator.choice(labels)}" for i in range(1, 10)))
        )
    assert_sound(load("".join(sentences)), "en")


def test_alpino_trees_with_any_labels_and_links_stay_trees(load):
    generator = random.Random(0)

    def shuffled(xml):
        rels = ["hd", "su", "obj1", "vc", "predc", "rhd", "body", "cnj", "crd", "mwp", "mod"]
        cats = ["np", "pp", "conj", "mwu", "ppart", "rel", "smain"]
        xml = re.sub(r' index="\d+"', "", xml).replace("</node>", '<node rel="x"/></node>')
        xml = re.sub(
            r'rel="[^"]*"', lambda _: f'rel="{generator.choice(rels)}" index="{generator.randrange(9)}"', xml
        )
        return re.sub(r'cat="\w*"', lambda _: f'cat="{generator.choice(cats)}"', xml)

    assert_sound(load("".join(shuffled(SAMPLES["a.xml"].decode()) for _ in range(5 * ROUNDS)), "a.xml"), "nl")
