"""From format 1 to format 2, with nothing but the file itself.

Its sentences are extracted from again, by their stored trees. Whatever facts that does not give again are
kept as they were, and so are the thesaurus's counts and settings, the wordnet and people's decisions.
"""

import hashlib
import logging
import os
import re
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock

from qa_lexsem import languages
from qa_lexsem.building.merge import Inherited, merge
from qa_lexsem.building.partials import Shard
from qa_lexsem.building.shards import tables_of
from qa_lexsem.corpus import normal
from qa_lexsem.errors import LexsemError
from qa_lexsem.languages import Language
from qa_lexsem.store import decisions, predecessor, writing
from qa_lexsem.store.database import FORMAT_VERSION, Database
from qa_lexsem.store.thesaurus import ThesaurusTables
from qa_lexsem.text import WORD, fold

_log = logging.getLogger("qa_lexsem")
_SENTENCES_A_SHARD = 15_000
_CHANCE = {True: 0.85, False: 0.4}  # about how often format 1's sure and doubtful facts are right

# Format 1 has two bytes for each word: the distance to its head, and one of these relations and tags.
_RELATIONS = """dep part root nsubj nsubj:pass obj iobj obl obl:mod obl:agent xcomp cop aux particle nmod poss
appos amod nummod det case compound flat acl relcl conj cc mark advmod punct""".split()  # noqa: SIM905
_TAGS = ("X", "NOUN", "NOUNS", "PROPN", "ADJ", "VERB", "NUM", "PRON")
_TAG_BY_RELATION = {"case": "ADP", "particle": "ADP", "det": "DET", "aux": "AUX", "cop": "AUX"}
_TAG_BY_RELATION |= {"cc": "CCONJ", "mark": "SCONJ", "advmod": "ADV"}
_ENTITY_TAGS = {"person": "PER", "organisation": "ORG", "place": "LOC", "thing": "MISC", "group": "NORP"}
_CLITIC = re.compile(r"(?:n['’]t|(?<=\w)['’]s)$")  # a token of its own, which the stored words cut elsewhere
_FACTS = """
SELECT f.key, n.name, noun, head, phrase, before, after, clause, pattern, iif(person, 'PER', '') AS tag,
    organisation, link, status, ordinal, past, since, until, year, setting AS context_year, sure, sentence
FROM facts f JOIN names n USING (key)
"""


def migrated(path: Path) -> Path:
    """The knowledge base in the present format: `path` itself or, if that is read-only, a private copy."""
    original, folder = path.resolve(), _private_folder()
    name = hashlib.sha256(os.fsencode(original)).hexdigest()[:16]
    is_writable = original.stat().st_mode & stat.S_IWUSR and all(
        os.access(each, os.W_OK) for each in (original, original.parent)
    )
    with FileLock(folder / f"{name}.lock"):
        target = original if is_writable else folder / f"{name}-{original.stat().st_mtime_ns}.kb"
        if not _is_current(target):
            _log.warning("Bringing %s up to format %d. This is needed only once.", path, FORMAT_VERSION)
            for stale in folder.glob(f"{name}-*"):
                stale.unlink()
            _migrate_aside(original, target)
    return path if is_writable else target


def _private_folder() -> Path:
    folder = Path(tempfile.gettempdir(), f"qa-lexsem-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid() or folder.is_symlink():
        raise LexsemError(f"{folder} is another user's. Remove it, or set TMPDIR to a folder of your own.")
    return folder


def _is_current(path: Path) -> bool:
    if not path.exists():
        return False
    with closing(Database(path)) as database:
        return database.version == FORMAT_VERSION


def _migrate_aside(original: Path, target: Path) -> None:
    """The target is replaced in one step, at the very end."""
    scratch, opened = target.with_name(f".{target.name}.migration"), original.stat()
    shutil.rmtree(scratch, ignore_errors=True)  # of a process that was killed
    try:
        scratch.mkdir(0o700)
        with writing.replacing(target, scratch / "draft", _log.warning, sources=[original]) as draft:
            _convert(original, draft, scratch)
            if not os.path.samestat(opened, original.stat()):
                raise LexsemError(f"{original} was replaced in the meantime. Open it again.")
            if target != original:
                decisions.carry_over(original, draft)
    except OSError as error:
        raise LexsemError(f"{original} is unchanged: its new format cannot be written: {error}.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _convert(path: Path, draft: sqlite3.Connection, scratch: Path) -> None:
    old = predecessor.read(path)
    with closing(Database(path)) as database:
        if not (old.lang and old.method and old.thesaurus):
            raise LexsemError(f"{path} is truncated or damaged. Copy it again, or build it anew.")
        shards = [
            _save(tables_of(batch, old.lang), scratch / str(number))
            for number, batch in enumerate(_batches(database, languages.get(old.lang)))
        ]
        checksums = database.rows("SELECT checksum, sentence FROM checksums")
        inherited = Inherited(
            _facts(database),
            pl.DataFrame(checksums, dict.fromkeys(("checksum", "sentence"), pl.UInt32), orient="row"),
            ThesaurusTables(database).counts(),
        )
    merge(
        shards,
        draft,
        lang=old.lang,
        method=old.method,
        wordnet=old.wordnet(),
        thesaurus_settings=old.thesaurus,
        inherited=inherited,
    )


def _save(frames: dict[str, pl.DataFrame], folder: Path) -> Shard:
    folder.mkdir()
    for name, frame in frames.items():
        with (folder / name).open("wb") as file:
            frame.write_ipc(file, compression="lz4")
    return {name: folder / name for name in frames}


def _facts(database: Database) -> pl.DataFrame:
    texts = "key name noun head phrase before after clause pattern tag organisation link status".split()  # noqa: SIM905
    numbers = ("ordinal", "past", "since", "until", "year", "context_year", "sure", "sentence")
    schema = dict.fromkeys(texts, pl.String) | dict.fromkeys(numbers, pl.Int32)
    facts = pl.DataFrame(database.rows(_FACTS), schema, orient="row")
    facts = facts.cast({"past": pl.Boolean, "sure": pl.Boolean, "sentence": pl.UInt32})
    return facts.with_columns(chance=pl.col("sure").replace_strict(_CHANCE))


def _batches(database: Database, language: Language) -> Iterator[normal.Batch]:
    lemmas = _lemmas(database, language)
    documents = database.rows("SELECT name, title, date, start, size FROM documents ORDER BY id")
    for _, group in groupby(documents, lambda document: document[3] // _SENTENCES_A_SHARD):
        run = list(group)
        sizes, start = [size for *_, size in run], run[0][3]
        sql = "SELECT text, mentions, tree FROM sentences WHERE id >= ? ORDER BY id LIMIT ?"
        sentences = database.rows(sql, (start, sum(sizes)))
        tokens: list[tuple[Any, ...]] = []
        for number, (text, mentions, tree) in enumerate(sentences):
            tokens += _Sentence(text, tree, language).rows(number, len(tokens), mentions or "", lemmas)
        # One paragraph a document: the sentences were joined already, and must keep their numbers.
        places = [(document, not position) for document, size in enumerate(sizes) for position in range(size)]
        rows = [(*place, text, "prose", None) for place, (text, _, _) in zip(places, sentences, strict=True)]
        yield normal.Batch(
            pl.DataFrame([document[:3] for document in run], normal.DOCUMENTS, orient="row"),
            pl.DataFrame(rows, normal.SENTENCES, orient="row"),
            pl.DataFrame(tokens, normal.TOKENS, orient="row"),
            pl.DataFrame(schema=normal.LINKS),
        )


def _lemmas(database: Database, language: Language) -> dict[tuple[str, bool], str]:
    """By form and by whether that is a verb. Format 1 has a verb's stem, which leads back to its lemma."""
    words = database.rows("SELECT form, noun, family FROM words ORDER BY length(form) DESC")
    listed = sorted({*language.becoming, *language.acting, *language.non_factive, *language.role_verbs})
    by_stem = {family: form for form, _, family in words} | {language.stem(fold(v)): v for v in listed}
    nouns = {(form, False): noun for form, noun, _ in words if noun}
    return nouns | {(form, True): by_stem[family] for form, _, family in words if family}


class _Sentence:
    """A stored sentence as tokens again. Its tree has words only, so the punctuation is put back."""

    def __init__(self, text: str, tree: bytes, language: Language) -> None:
        self.text, self.language = text, language
        words = [match.span() for match in WORD.finditer(text)]
        if len(tree) != 2 * len(words):  # in some scripts the parser's tokens are not the words
            tree = bytes(2 * len(words))
        self.steps, self.codes = memoryview(tree).cast("b")[::2], tree[1::2]
        self.tokens: list[tuple[int, int, int | None]] = []
        """Start, end, and the number of the first word; None for punctuation."""
        self.token_of: list[int] = []
        for word, (start, end) in enumerate(words):
            self._add_word(word, start, end)
            self.token_of.append(len(self.tokens) - 1)
        self._add_punctuation(len(text))
        self.tokens = self.tokens or [(0, len(text), None)]

    def _add_word(self, word: int, start: int, end: int) -> None:
        if word and _RELATIONS[self.codes[word] // len(_TAGS)] == "part":
            first, _, own = self.tokens.pop()
            self.tokens.append((first, end, own))
            return
        if word and (clitic := _CLITIC.search(self.text, max(start - 2, 0), end)):
            start = clitic.start()
            first, last, own = self.tokens.pop()
            self.tokens.append((first, max(min(last, start), first + 1), own))
        self._add_punctuation(start)
        self.tokens.append((start, end, word))

    def _add_punctuation(self, end: int) -> None:
        first, start, word = self.tokens[-1] if self.tokens else (0, 0, None)
        if (
            self.text[start : start + 1] == "."
            and end < len(self.text)
            and self._is_abbreviated(first, start)
        ):
            self.tokens[-1] = first, (start := start + 1), word
        self.tokens += [(at, at + 1, None) for at in range(start, end) if not self.text[at].isspace()]

    def _is_abbreviated(self, start: int, end: int) -> bool:
        word, language = self.text[start:end].lower(), self.language
        is_listed = word in language.honorifics or word in language.suffixes or word in language.abbreviations
        return is_listed or "." in word or (len(word) == 1 and word.isalpha())

    def rows(
        self, sentence: int, offset: int, mentions: str, lemmas: dict[tuple[str, bool], str]
    ) -> Iterator[tuple[Any, ...]]:
        """As in `normal.TOKENS`."""
        entities, last_word = self._entities(mentions), -1
        for number, (start, end, word) in enumerate(self.tokens):
            form, space = self.text[start:end], self.text[end : end + 1].isspace() or end == len(self.text)
            entity, opens = entities.get(start, (None, False))
            if word is None:
                yield sentence, form, form, None, "PUNCT", last_word, "punct", entity, False, False, space
                continue
            last_word = offset + number
            code = self.codes[word]
            relation, tag = _RELATIONS[code // len(_TAGS)], _TAGS[code % len(_TAGS)]
            head = offset + self.token_of[word + self.steps[word]]
            if tag == "X":
                tag = (
                    "PART"
                    if _CLITIC.search(self.text, start - 1, end)
                    else _TAG_BY_RELATION.get(relation, "X")
                )
            is_verb = tag in ("VERB", "AUX")
            lemma = lemmas.get((fold(form), is_verb), form) if is_verb or tag == "NOUNS" else form
            if not entity and form.istitle() and fold(form) in self.language.places:
                entity, opens = "NORP", True
            yield (
                *(
                    sentence,
                    form,
                    lemma if tag == "PROPN" else lemma.lower(),
                    None,
                    tag.replace("NOUNS", "NOUN"),
                ),
                *(-1 if head == last_word else head, "dep" if relation == "part" else relation),
                *(entity, opens, tag == "NOUNS", space),
            )

    def _entities(self, mentions: str) -> dict[int, tuple[str | None, bool]]:
        """For each character in a name, its entity tag and whether it opens the name."""
        found: dict[int, tuple[str | None, bool]] = {}
        end = 0
        for mention in filter(None, mentions.split("\x1e")):
            text, _, kind, *_ = mention.split("\x1f")
            if (start := self.text.find(text, end)) >= 0:
                end = start + len(text)
                found |= {at: (_ENTITY_TAGS.get(kind), at == start) for at in range(start, end)}
        return found
