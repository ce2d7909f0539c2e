"""Which files of a folder or archive belong to a corpus, and in what order."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qa_lexsem.errors import LexsemError
from qa_lexsem.files import COMPRESSED
from qa_lexsem.text import by_word

SHARD_FOLDER_SUFFIX = ".shards"
_KINDS = by_word(
    {
        "conllu": ".conllu .conllup .conll",
        "alpino": ".xml .data",
        "plain": ".txt .text",
        "markdown": ".md .markdown",
        "records": ".jsonl .ndjson",
        "html": ".html .htm .xhtml",
        "pdf": ".pdf",
        "word": ".docx",
        "delimited": ".csv .tsv",
        "parquet": ".parquet",
        "zip": ".zip",
        "tar": ".tar .tgz .txz .tbz2",
        "dact": ".dact",
    }
)
_PACKED = (*COMPRESSED, ".dz")
_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|copying|changelog|contributing)\.(txt|md)", re.IGNORECASE)
_WIKIEXTRACTOR = re.compile(r"wiki_\d+")
_NUMBER = re.compile(r"[0-9]+")


class File(NamedTuple):
    path: str
    name: str
    status: os.stat_result
    named: bool
    """Whether the user named this very file."""


def kind_of(name: str) -> str | None:
    name = unpacked_name(name).lower()
    if _WIKIEXTRACTOR.fullmatch(name.rpartition("/")[2]):
        return "wikiextractor"
    return _KINDS.get(name[name.rfind(".") :])


def is_packed(name: str) -> bool:
    return name.lower().endswith(_PACKED)


def unpacked_name(name: str) -> str:
    return name.rpartition(".")[0] if is_packed(name) else name


def is_clutter(name: str) -> bool:
    """Whether a file or folder is of no interest to anyone, so that leaving it out needs no mention."""
    return name.startswith((".", "~$", "__MACOSX")) or name.endswith((".index", ".lock", SHARD_FOLDER_SUFFIX))


def is_content(name: str, siblings: set[str]) -> bool:
    """UD treebanks come with a README, and with each file once more as bare text. BEIR has its queries."""
    kind = kind_of(name)
    if kind == "records":
        beside = name.replace("queries.jsonl", "corpus.jsonl")
        return beside == name or beside not in siblings
    if kind not in ("plain", "markdown"):
        return kind is not None
    about = _ABOUT_THE_CORPUS.fullmatch(name.rpartition("/")[2])
    return not about and f"{name.rpartition('.')[0]}.conllu" not in siblings


def reading_order(name: str) -> tuple[str, str]:
    """Sorts 2.xml before 10.xml."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), name), name


def files_of(path: Path, name: str, ignored: list[str]) -> list[File]:
    """The corpus files at a path. Those of other formats are added to `ignored`."""
    if not path.exists():
        raise LexsemError(f"{path}: no such file or folder.")
    if path.is_dir():
        return list(_walk(str(path), name, ignored, set()))
    if path.suffix == ".index" and (data := path.with_suffix(".data.dz")).exists():
        return files_of(data, name.removesuffix(path.name) + data.name, ignored)
    if kind_of(path.name) is None:
        raise LexsemError(
            f"{path}: the suffix tells no corpus format. Give text (.txt, .md, .html, .pdf, .docx, "
            ".jsonl, .csv, .parquet), CoNLL-U (.conllu), Alpino XML (.xml, .data.dz), or a folder, .zip or "
            ".tar of those."
        )
    return [File(str(path), name, path.stat(), named=True)]


def _walk(folder: str, name: str, ignored: list[str], seen: set[str]) -> Iterator[File]:
    if (real := os.path.realpath(folder)) in seen:  # links can form a loop
        return
    seen.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: reading_order(entry.name))
    except OSError as error:
        raise LexsemError(f"{folder} cannot be read: {error.strerror}.") from error
    siblings = {entry.name for entry in entries}
    for entry in entries:
        if is_clutter(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, f"{name}/{entry.name}", ignored, seen)
        elif not is_content(entry.name, siblings):
            ignored.append(entry.path)
        elif entry.is_file():
            yield File(entry.path, f"{name}/{entry.name}", entry.stat(), named=False)
        elif not os.path.exists(entry.path):  # noqa: PTH110  a broken link, which is reported when opened
            yield File(entry.path, f"{name}/{entry.name}", entry.stat(follow_symlinks=False), named=False)
        else:
            ignored.append(entry.path)
