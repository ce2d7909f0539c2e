"""Definition questions that list the classes (`heads`) and the marks (`traits`) of a well-known name."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from qa_lexsem import languages
from qa_lexsem.evaluation import Gold
from qa_lexsem.fitting.examples import Example, read_examples
from qa_lexsem.text import words

# The public files' own rule: these words end the main noun phrase, and with the joiners they are no content.
OPENERS = {*words("of in on at from for to with that which who van op uit voor te met die dat aan bij")}
LINKS = OPENERS | {"and", "is", "was", "en", "s"}
ARTICLES = frozenset(article for code in ("nl", "en") for article in languages.get(code).articles)


def normal(text: str) -> str:
    return " ".join(word for word in words(text) if word not in ARTICLES)


@dataclass(frozen=True)
class Known:
    """A judge for one question. Its lists have the longest entry first."""

    heads: list[str]
    traits: list[str]
    expansions: list[str]

    def __call__(self, answer: str | None, gold: Gold) -> bool:
        """A class, a trait and at most one word besides; or what an acronym stands for."""
        text = normal(answer or "")
        if text in self.expansions:
            return True
        has_trait, others = self.parts(text)
        return self.has_class(text) and has_trait and len(others) <= 1

    def has_class(self, text: str) -> bool:
        main = re.split(f" (?:{'|'.join(OPENERS)}) ", text)[0]
        return any(f"{head} " in f"{main} " or (" " in head and head in text) for head in self.heads)

    def parts(self, text: str) -> tuple[bool, set[str]]:
        """Whether a text has a trait, and its words that are neither trait nor class."""
        rest = text
        for trait in self.traits:
            if trait in rest:
                rest = re.sub(rf"\b{trait}\b", " ", rest)
        unmarked = rest
        for head in self.heads:
            if head in rest:
                rest = re.sub(rf"\w*{head}\b", " ", rest)
        return unmarked != text, set(rest.split()) - LINKS


def examples(path: Path, lang: str) -> list[Example]:
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Example(example.posed, example.gold, _judge(record))
        for example, record in zip(read_examples(path, lang), records, strict=True)
    ]


def _judge(record: dict[str, list[str]]) -> Known:
    lists = (filter(None, map(normal, record.get(name, ()))) for name in ("heads", "traits", "expansions"))
    return Known(*(sorted(entries, key=len, reverse=True) for entries in lists))
