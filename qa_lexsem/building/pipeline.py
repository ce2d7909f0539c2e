"""One build, from start to end."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import polars as pl

from qa_lexsem import wordnet as wordnets
from qa_lexsem.building.choices import Choices, check_documents, check_language, settle
from qa_lexsem.building.keys import shard_key
from qa_lexsem.building.parses import Parser
from qa_lexsem.building.pool import Call, Pool, in_order, open_pool
from qa_lexsem.building.receipt import Receipt
from qa_lexsem.building.shards import Manifest, ShardFolder, make_shard
from qa_lexsem.building.summary import Progress, Stage, Summary, doubts, why_empty
from qa_lexsem.corpus import Corpus, Reader
from qa_lexsem.corpus.pieces import Piece, shards
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Method
from qa_lexsem.store import predecessor, settings, writing
from qa_lexsem.store.parses import Parses

type _Shard = tuple[list[Piece], str, Manifest | None]


def build(
    corpus: Corpus,
    output: str | os.PathLike[str],
    *,
    lang: str | None = None,
    wordnet: str | os.PathLike[str] | None = None,
    method: Method | None = None,
    replace: bool = False,
    jobs: int | None = None,
    skip_bad: bool = False,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Summary:
    """Build the knowledge base `output`, or bring it up to date.

    `corpus` is a path, a text, a spaCy Doc or a dict with `text` (and `id`, `title`, `date`), or any number
    of those. `lang`, `wordnet` and `method` stay as `output` has them unless they are given; the wordnet
    "none" takes it out. Only with `replace` may a build drop most documents or change the language.
    `jobs` processes do the work (by default one a core), or the Dask cluster at `scheduler`.
    """
    started = time.monotonic()
    if jobs is not None and jobs < 1:
        raise LexsemError(f"The number of jobs must be 1 or more, not {jobs}.")
    path = Path(output).expanduser()
    target = Path(os.path.realpath(path))  # through a link, the file itself is replaced
    try:
        writing.check_replaceable(path)
        choices = settle(predecessor.read(target), lang, method, wordnet)
        if not replace:
            check_language(choices, path)
        reader = Reader(corpus, choices.lang, skip_bad, output=target)
        folder = ShardFolder(target)
        with folder.claimed():
            receipt = Receipt(folder, reader, choices)
            if not (summary := receipt.earlier_summary(path)):
                summary = Summary(path)
                _Run(reader, choices, folder, summary, progress).finish(jobs, scheduler, replace, receipt)
    except OSError as error:
        if error.filename and not str(error.filename).startswith(str(target)):
            raise  # from the caller's own generator, say
        raise LexsemError(
            f"{path} cannot be written: {error.strerror or error}. Is the disk full or read-only? "
            "Finished shards are kept, so the same command resumes."
        ) from error
    if kept := list(choices.kept()):
        summary.notes.append(f"Kept from the last build: {', '.join(kept)}.")
    summary.seconds = time.monotonic() - started
    return summary


@dataclass
class _Run:
    reader: Reader
    choices: Choices
    folder: ShardFolder
    summary: Summary
    progress: Callable[[Progress], None] | None
    keys: set[str] = field(default_factory=set)
    frames: list[dict[str, Path]] = field(default_factory=list)
    manifests: list[Manifest] = field(default_factory=list)
    done: int = 0

    def finish(self, jobs: int | None, scheduler: str | None, replace: bool, receipt: Receipt) -> None:
        reader, summary = self.reader, self.summary
        self.folder.receipt.unlink(missing_ok=True)
        events: list[str] = []  # of this run alone, so no part of the receipt
        with closing(Parses(self.folder.parses)) as parses:
            with open_pool(jobs, scheduler, events.append) as pool, closing(iter(reader)) as pieces:
                parser = Parser(pool, parses, reader.lang, self._advance)
                if not self.folder.parses.exists():
                    parser.warm_up(reader.plain_text_bytes())
                self._make_shards(pool, parser(pieces))
            summary.parsed, summary.skipped = parser.parsed, reader.account.skipped
            summary.ignored, summary.foreign = reader.account.ignored, reader.account.foreign
            if not self.frames:
                raise LexsemError(why_empty(reader, summary))
            if not replace:
                ids = (id_ for shard in self.frames for id_ in _document_ids(shard))
                check_documents(self.choices, ids, summary.path)
            summary.notes += doubts(self.manifests, reader)
            self.folder.keep_only(self.keys)
            parses.drop_unused()
        self._merge(events.append)
        receipt.write(summary)
        summary.notes += events

    def _advance(self, size: int, stage: Stage = "reading") -> None:
        self.done += size
        if self.progress:
            self.progress(Progress(stage, self.done, self.reader.expected_bytes()))

    def _make_shards(self, pool: Pool, pieces: Iterable[Piece]) -> None:
        for (shard, key, manifest), made in in_order(pool, self._jobs(pieces)):
            if made:
                manifest, frames = made
                self.folder.store(key, manifest, frames)
            assert manifest
            for fault in manifest.faults:
                self.reader.account.reject(fault.describe(shard))
            if manifest.tokens:
                self.frames.append(self.folder.frames(key, manifest))
            self.keys.add(key)
            self.manifests.append(manifest)
            self.summary.shards += 1
            if not made:
                self.summary.reused += 1
            self._advance(sum(len(piece.data) for piece in shard if piece.verbatim))

    def _jobs(self, pieces: Iterable[Piece]) -> Iterator[tuple[_Shard, Call | None]]:
        for shard in shards(pieces):
            key = shard_key(shard, self.reader.lang)
            manifest = self.folder.find(key)
            yield (shard, key, manifest), None if manifest else (make_shard, shard, self.reader.lang)
        import_module("qa_lexsem.building.merge")  # takes a second, while the workers finish

    def _merge(self, notify: Callable[[str], None]) -> None:
        from qa_lexsem.building.merge import merge  # not at the top, where every worker would import it

        self._advance(0, "merging")
        choices, output, draft = self.choices, self.folder.output, self.folder.draft
        source, old = choices.wordnet_source, choices.predecessor
        wordnet = wordnets.load(source, choices.lang) if source else old.wordnet()
        other_language = old.lang if old.lang != choices.lang else None
        with writing.replacing(
            output, draft, notify, sources=self.reader.sources, other_language=other_language
        ) as connection:
            merged = merge(
                self.frames,
                connection,
                lang=choices.lang,
                method=choices.method,
                wordnet=wordnet,
                thesaurus_settings=choices.thesaurus,
            )
            settings.write_wordnet_key(connection, choices.wordnet_key)
        self.summary.counts = merged.summary(output)


def _document_ids(shard: dict[str, Path]) -> pl.Series:
    return pl.read_ipc(shard["documents"].read_bytes(), columns=["id"])["id"]
