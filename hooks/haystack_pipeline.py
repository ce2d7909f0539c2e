"""A Haystack pipeline on the fixtures, with no model to download: python hooks/haystack_pipeline.py"""

import os

os.environ.setdefault("HAYSTACK_TELEMETRY_ENABLED", "False")  # Haystack reads it on import

import re
import tempfile
from pathlib import Path

try:
    from haystack import Document, ExtractedAnswer, Pipeline, component
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
except ImportError:
    raise SystemExit(
        'This needs Haystack. In the qa_lexsem folder, run: uv pip install ".[haystack]"'
    ) from None

import qa_lexsem
from qa_lexsem.integrations.haystack import LexsemRanker

CORPUS = Path(__file__).parent.parent / "fixtures/en/news.conllu"
QUESTIONS = ["Which ferry had left for Stockholm?", "What is Swissair?", "Who is the chancellor of Austria?"]


@component
class NameReader:
    """Stands in for a neural reader: offers every name in the documents, the last of a sentence first."""

    @component.output_types(answers=list[ExtractedAnswer])
    def run(self, query: str, documents: list[Document]) -> dict[str, list[ExtractedAnswer]]:
        spans = [
            (name, document)
            for document in documents
            for name in reversed(re.findall(r"(?<= )[A-Z]\w+(?: [A-Z]\w+)*", document.content or ""))
            if name not in query
        ]
        answers = [ExtractedAnswer(query, 0.4 * 0.6**n, *span) for n, span in enumerate(spans)]
        return {"answers": [*answers, ExtractedAnswer(query, 0.01)]}  # the last is "no answer"


store = InMemoryDocumentStore()
sentences = re.findall(r"^# text = (.+)", CORPUS.read_text("utf-8"), re.MULTILINE)
store.write_documents([Document(content=sentence) for sentence in sentences])

with tempfile.TemporaryDirectory() as folder:
    pipeline = Pipeline()
    pipeline.add_component("retriever", InMemoryBM25Retriever(store, top_k=3))
    pipeline.add_component("reader", NameReader())
    pipeline.add_component("lexsem", LexsemRanker(qa_lexsem.build(CORPUS, f"{folder}/en.kb", lang="en").path))
    pipeline.connect("retriever.documents", "reader.documents")
    pipeline.connect("reader.answers", "lexsem.answers")

    for question in QUESTIONS:
        output = pipeline.run({"query": question}, include_outputs_from={"reader"})
        before, after = output["reader"]["answers"][0], output["lexsem"]["answers"][0]
        print(f"{question}\n  reader: {before.data}\n  lexsem: {after.data} ({after.meta.get('reason')})")
