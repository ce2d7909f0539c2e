"""Whole builds beside a peer that only reads or parses: python benchmarks/build_speed.py DATA

DATA holds nl/corpus/, formats/alpino-cdb.zip and formats/raw-en-news.jsonl. Every figure is the wall time of
a fresh process, start-up included.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from xopen import xopen

FIXTURES = Path(__file__).parent.parent / "fixtures"
ALPINO_COPIES = 30
PYCONLL = """
import pathlib, sys
from pyconll.conllu import conllu
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    for sentence in conllu.iter_from_file(path):
        pass
"""
LXML = """
import glob, sys
from lxml import etree
for path in glob.iglob(sys.argv[1] + "/**/*.xml", recursive=True):
    etree.parse(path)
"""
SPACY = """
import json, spacy, sys
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
paragraphs = [line for text in texts for line in text.splitlines() if line.strip()]
for doc in spacy.load("en_core_web_md").pipe(paragraphs, n_process=int(sys.argv[2]), batch_size=64):
    pass
"""


def timed(*arguments: object) -> float:
    """The seconds that a Python process takes."""
    started = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def unpack(corpus: Path, folder: Path) -> Path:
    folder.mkdir()
    for path in sorted(corpus.glob("*.conllu*")):
        with xopen(path, "rb") as packed, (folder / f"{path.name.split('.')[0]}.conllu").open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    return folder


def build(corpus: Path, lang: str, jobs: int) -> float:
    output = corpus.with_suffix(".kb")
    return timed("-m", "qa_lexsem", "build", corpus, "-o", output, "--lang", lang, "--jobs", jobs)


def report(work: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {work} | {ours:.1f} s | {peer} | {theirs:.1f} s | {ours / theirs:.2f} |", flush=True)


def compare_conllu(data: Path, scratch: Path, jobs: int) -> None:
    corpus = unpack(data / "nl" / "corpus", scratch / "conllu")
    first = build(corpus, "nl", jobs)
    report("Dutch CoNLL-U", first, "pyconll, only reading", timed("-c", PYCONLL, corpus))
    report("the same, with nothing changed", build(corpus, "nl", jobs), "the first build", first)
    shutil.copy(FIXTURES / "nl" / "alpino" / "1.xml", corpus / "one-more.xml")
    report("the same, with one document added", build(corpus, "nl", jobs), "the first build", first)


def compare_text(data: Path, scratch: Path, jobs: int) -> None:
    (corpus := scratch / "text").mkdir()
    texts = shutil.copy(data / "formats" / "raw-en-news.jsonl", corpus)
    first = build(corpus, "en", jobs)
    report("English raw text", first, f"spaCy, {jobs} processes", timed("-c", SPACY, texts, jobs))
    report("the same, with nothing changed", build(corpus, "en", jobs), "the first build", first)
    (corpus / "one-more.txt").write_text("Orla Venn, the mayor of Dunwick, opened the new quay.")
    report("the same, with one document added", build(corpus, "en", jobs), "the first build", first)


def compare_alpino(data: Path, scratch: Path, jobs: int) -> None:
    corpus = scratch / "alpino"
    with zipfile.ZipFile(data / "formats" / "alpino-cdb.zip") as archive:
        for copy in range(ALPINO_COPIES):
            archive.extractall(corpus / str(copy))
    first = build(corpus, "nl", jobs)
    report(f"Alpino cdb × {ALPINO_COPIES}", first, "lxml, only parsing", timed("-c", LXML, corpus))


def main() -> None:
    comparisons = {"text": compare_text, "conllu": compare_conllu, "alpino": compare_alpino}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=comparisons, nargs="+", default=comparisons)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        # Numba compiles once after installation, which is no part of a build.
        build(shutil.copytree(FIXTURES / "nl", scratch / "warm"), "nl", jobs=1)
        print("| build | time | against | time | ratio |\n|---|---|---|---|---|")
        for name in options.only:
            comparisons[name](options.data, scratch, options.jobs)


if __name__ == "__main__":
    main()
