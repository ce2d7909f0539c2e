"""The question files that accuracy is fitted and measured on, and the third of each that is held out."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import known

import qa_lexsem
from qa_lexsem import Lexsem
from qa_lexsem.fitting.examples import Choice, Example, read_examples

OWN = Path(__file__).parent / "questions"
BEHIND_HOSTS = (
    "en/nq-strong",
    "en/squad-which-strong",
    "en/knowledgenet-strong",
    "en/candidates-strong",
    "en/squad-which-neural",
    "en/candidates-neural",
    "en/squad-which-classical",
    "nl/candidates-classical",
)


def is_held_out(id: str) -> bool:
    return zlib.crc32(id.encode()) % 3 == 0


class Bench:
    """The public data, and a folder with nl.kb, en.kb, nq.kb and knowledgenet.kb.

    A question file is named as in the public data (`en/nq-strong`), or as `own/NAME` for those in questions/.
    """

    def __init__(self, data: Path, kbs: Path) -> None:
        self.data, self.kbs = data, kbs
        self.load = cache(self._load)

    def path(self, name: str) -> Path:
        folder, stem = name.split("/")
        return next((OWN if folder == "own" else self.data / folder).glob(f"{stem}.jsonl*"))

    def examples(self, name: str) -> list[Example]:
        read = known.examples if "known" in name else read_examples
        return read(self.path(name), language_of(name))

    def training(self, name: str) -> list[Example]:
        """The questions that are not held out. Our own files have their held-out part in a file apart."""
        return [
            each for each in self.examples(name) if name.startswith("own/") or not is_held_out(each.gold.id)
        ]

    def lex(self, name: str, **options: object) -> Lexsem:
        """The knowledge base that a question file asks about."""
        corpus = next((each for each in ("nq", "knowledgenet") if f"/{each}-" in name), language_of(name))
        return self.load(corpus, **options)

    def _load(self, corpus: str, **options: object) -> Lexsem:
        return qa_lexsem.load(self.kbs / f"{corpus}.kb", **options)

    def choices(
        self,
        name: str,
        pose: Callable[[Example, Lexsem], Iterable[Choice]],
        examples: Iterable[Example] | None = None,
        weight: float = 1.0,
    ) -> Iterator[Choice]:
        """The choices that `pose` makes of a file's training questions, or of the given ones."""
        for example in self.training(name) if examples is None else examples:
            for choice in pose(example, self.lex(name)):
                yield replace(choice, weight=choice.weight * weight, document=example.document, source=name)


def language_of(name: str) -> str:
    return name.removeprefix("own/")[:2]
