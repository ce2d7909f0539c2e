"""Accuracy behind Haystack's own extractive reader: python benchmarks/haystack_reader.py DATA EN.kb

Needs `transformers-haystack`. The documents are the paragraphs of SQuAD's development set, and the questions
are the held-out third of its which-questions.
"""

import os

os.environ.setdefault("HAYSTACK_TELEMETRY_ENABLED", "False")  # Haystack reads it on import

import argparse
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from haystack import Document, Pipeline
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader
from question_sets import Bench, is_held_out
from rich.console import Console
from rich.progress import track
from xopen import xopen

from qa_lexsem.evaluation import is_right
from qa_lexsem.integrations.haystack import LexsemRanker

MODEL = "deepset/roberta-base-squad2"


def paragraphs(data: Path) -> list[Document]:
    with xopen(data / "en/corpus/squad-dev-000.conllu.xz", encoding="utf-8") as file:
        parts = file.read().split("# newpar")
    texts = dict.fromkeys(" ".join(re.findall(r"^# text = (.*)", part, re.MULTILINE)) for part in parts)
    return [Document(content=text) for text in texts if text]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kb", type=Path)
    parser.add_argument("--questions", type=int, help="only the first so many")
    arguments = parser.parse_args()

    store = InMemoryDocumentStore()
    store.write_documents(paragraphs(arguments.data))
    pipeline = Pipeline()
    pipeline.add_component("retriever", InMemoryBM25Retriever(store, top_k=3))
    pipeline.add_component("reader", TransformersExtractiveReader(MODEL))
    pipeline.add_component("lexsem", LexsemRanker(arguments.kb))
    pipeline.connect("retriever.documents", "reader.documents")
    pipeline.connect("reader.answers", "lexsem.answers")
    plain = LexsemRanker(arguments.kb, calibration_factor=None)

    items = Bench(arguments.data, arguments.kb.parent).examples("en/squad-which-strong")
    items = [item for item in items if is_held_out(item.gold.id)][: arguments.questions]
    right = defaultdict(list)
    for item in track(items, console=Console(stderr=True)):
        output = pipeline.run({"query": item.posed.text}, include_outputs_from={"reader"})
        uncalibrated = plain.run(item.posed.text, output["reader"]["answers"])
        for name, result in (
            ("reader alone", output["reader"]),
            ("with `LexsemRanker`", output["lexsem"]),
            ("with `LexsemRanker(calibration_factor=None)`", uncalibrated),
        ):
            right[name].append(is_right(result["answers"][0].data, item.gold))
    print(f"| {len(items)} questions | first answer right |\n|---|---|")
    for name, outcomes in right.items():
        print(f"| {name} | {fmean(outcomes):.3f} |")


if __name__ == "__main__":
    main()
