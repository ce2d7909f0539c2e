"""What a build is made with. An earlier choice stays until the user changes it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from qa_lexsem import languages, wordnet
from qa_lexsem.building.keys import wordnet_key
from qa_lexsem.errors import LexsemError
from qa_lexsem.model import Method
from qa_lexsem.store.predecessor import Predecessor
from qa_lexsem.thesaurus.settings import Settings

NO_WORDNET = "none"
_FOLDERS_OR_PACKING = re.compile(r"\A[^#]*/|\.(?:gz|xz|bz2|zst)(?=#|\Z)")


@dataclass(frozen=True)
class Choices:
    lang: str
    method: Method
    thesaurus: Settings
    wordnet_source: str | None
    """A file or lexicon to read; None if the predecessor's wordnet, or none, will do."""
    wordnet_key: str | None
    predecessor: Predecessor
    """Without what this build does not take over."""

    def kept(self) -> Iterator[str]:
        """The earlier choices that differ from the defaults."""
        if self.method == self.predecessor.method != "default":
            yield f"--method {self.method}"
        if self.predecessor.zipped_wordnet:
            yield "the wordnet"
        if self.thesaurus != Settings.of(self.method):
            yield f"the thesaurus settings ({self.thesaurus})"


def settle(
    old: Predecessor, lang: str | None, method: Method | None, source: str | os.PathLike[str] | None
) -> Choices:
    """The choices, given what the user asks for. None stands for what is not said."""
    lang, method = lang or old.lang, method or old.method or "default"
    if lang is None:
        raise LexsemError(f"Give the language of the corpus with --lang: {' or '.join(languages.CODES)}.")
    languages.get(lang)
    if method not in get_args(Method):
        raise LexsemError(f"There is no method '{method}'. Choose from: {', '.join(get_args(Method))}.")
    thesaurus = Settings.of(method)
    if old.thesaurus and old.method and old.thesaurus != Settings.of(old.method):
        thesaurus = old.thesaurus

    without_wordnet = replace(old, zipped_wordnet=None, wordnet_key=None)
    if source == NO_WORDNET or old.lang != lang:
        old = without_wordnet
    if source is None or source == NO_WORDNET:
        return Choices(lang, method, thesaurus, None, old.wordnet_key, old)
    source = os.fspath(source)
    key = wordnet_key(Path(source))
    if key and key == old.wordnet_key and old.zipped_wordnet:
        return Choices(lang, method, thesaurus, None, key, old)
    wordnet.check(source)
    return Choices(lang, method, thesaurus, source, key, without_wordnet)


def check_language(choices: Choices, path: Path) -> None:
    if (before := choices.predecessor.lang) not in (None, choices.lang):
        raise LexsemError(
            f"{path} is in '{before}', not '{choices.lang}', so it stays. Choose another output, or start "
            "afresh with --replace."
        )


def check_documents(choices: Choices, documents: Iterable[str], path: Path) -> None:
    """Refuse to drop most documents, as happens when someone names only the new files."""
    before = Counter(map(_unmoved, choices.predecessor.documents))
    dropped = (before - Counter(map(_unmoved, documents))).total()
    if dropped > before.total() / 2:
        raise LexsemError(
            f"This would drop {dropped:,} of the {before.total():,} documents in {path}, so it stays. To add "
            "documents, name the old ones too. To drop them, say --replace."
        )


def _unmoved(document: str) -> str:
    """The part of an id that outlasts moving or compressing its file."""
    return _FOLDERS_OR_PACKING.sub("", document)
