"""What a build tells its caller, on the way and at the end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from qa_lexsem.building.shards import Manifest
from qa_lexsem.corpus import Reader

_STRAY_ARTICLES = 20  # in quotations and names, even in a small corpus

type Stage = Literal["reading", "merging"]


@dataclass(frozen=True)
class Progress:
    stage: Stage
    done: int
    """Bytes of the unpacked corpus."""
    total: int | None
    """An estimate, if the corpus is in files."""


@dataclass
class Summary:
    """What a build made, and what it left out."""

    path: Path
    counts: dict[str, int] = field(default_factory=dict)
    shards: int = 0
    reused: int = 0
    """Shards that an earlier build had finished."""
    parsed: int = 0
    """Raw documents of which some went through spaCy; each part of a very long one counts."""
    skipped: list[str] = field(default_factory=list)
    """With `skip_bad`: the place and the cause of all that was broken."""
    ignored: list[str] = field(default_factory=list)
    """Files in folders and archives that are no corpus, or repeat another."""
    foreign: list[str] = field(default_factory=list)
    """Raw documents that are wholly or partly in another language, which was left out."""
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0


def doubts(manifests: list[Manifest], reader: Reader) -> Iterator[str]:
    """Signs of a corpus that reads without a fault, but gives less than its owner expects."""
    yield from reader.account.notes
    if empty := reader.account.empty:
        more = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        yield f"Empty, so of no use: {empty[0]}{more}."
    articles = sum((Counter(manifest.articles) for manifest in manifests), Counter[str]())
    for code, count in articles.items():
        if count > _STRAY_ARTICLES + 2 * articles[reader.lang]:
            yield f"Most of this corpus is in another language. Did you mean --lang {code}?"
    if 2 * sum(manifest.unknown for manifest in manifests) > sum(manifest.tokens for manifest in manifests):
        yield (
            "Most words have a tag or relation that is not Universal Dependencies', spaCy's or Alpino's, "
            "so little was learnt. Convert the corpus, or give it as raw text."
        )


def why_empty(reader: Reader, summary: Summary) -> str:
    if summary.foreign:
        return (
            f"The corpus holds no text in '{reader.lang}'. Is --lang right? Left out: {summary.foreign[0]}."
        )
    ignored = [f"{file} is of no format that can be read." for file in summary.ignored[:1]]
    hint = next(iter(summary.skipped + ignored), "")
    return f"The corpus holds no sentences. Give text, documents, CoNLL-U or Alpino XML. {hint}".strip()
