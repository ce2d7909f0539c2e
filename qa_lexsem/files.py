"""Reading users' text files."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from xopen import xopen

from qa_lexsem.errors import LexsemError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust: nearly any bytes are valid Windows-1252
COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
_SHORTEST_MISSPELT = 3  # letters; any short name is close to `id`
_UTF_8_AS_CP1252 = re.compile("Ã[\xa0-\xbf]|â€")  # an accented letter or a curly quote


def decode(data: bytes, where: str, first_line: int = 1) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text in NFC, without a byte-order mark."""
    # No threshold: tables and word lists look like noise to a detector that expects prose.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    best = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    text = data.decode("cp1252", "replace") if best is None else str(best)

    def fault(before: str, cause: str) -> LexsemError:
        line = first_line + before.count("\n")
        return LexsemError(f"{where}, line {line}: {cause}. Save the file as plain text in UTF-8.")

    if "\0" in text:
        raise fault(text.partition("\0")[0], "a NUL character, so this is not text")
    if best is None or (best.encoding == "cp1252" and _UTF_8_AS_CP1252.search(text)):
        raise fault(data.decode(errors="replace").partition("\ufffd")[0], "this line is not in UTF-8")
    return unicodedata.normalize("NFC", text)


def read_bytes(path: Path) -> bytes:
    """The content of a file, compressed or not."""
    if not path.exists():
        raise LexsemError(f"{path}: no such file.")
    if path.is_dir():
        raise LexsemError(f"{path} is a folder. Name a file.")
    try:
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as file:
            return file.read()
    except Exception as error:  # each decompressor has errors of its own
        raise LexsemError(f"{path} cannot be read: {error}. Is it damaged or cut short?") from error


def read_text(path: Path) -> str:
    """The text of a file, compressed or not, with every line ending in a plain newline."""
    return decode(read_bytes(path), str(path)).replace("\r\n", "\n").replace("\r", "\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped. Unlike `splitlines`, this leaves U+2028 inside its line."""
    return ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def json_lines(text: str, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file, with their line numbers."""
    return ((number, json_object(line, f"{path}, line {number}")) for number, line in numbered_lines(text))


def json_object(line: str, where: str) -> dict[str, Any]:
    try:
        if isinstance(record := json.loads(line, strict=False), dict):
            return record
        cause = "it is another value"
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", str(error))
    raise LexsemError(f"{where}: not a JSON object ({cause}). Put one whole {{...}} on each line.")


def format_suffix(path: Path) -> str:
    """The suffix that tells the format: `.csv` for `Labels.CSV.gz`."""
    return (path.with_suffix("") if path.suffix in COMPRESSED else path).suffix.lower()


def misspelling(found: Collection[str], ours: Collection[str]) -> tuple[str, str] | None:
    """Files may have fields of their own, but one that is nearly a missing field of ours is a slip."""
    from rapidfuzz.distance import OSA

    others = [name for name in found if name not in ours]
    for missing in (name for name in ours if name not in found):
        slips = 1 if len(missing) >= _SHORTEST_MISSPELT else 0
        for other in others:
            if OSA.distance(other.strip().casefold(), missing) <= slips:
                return other, missing
    return None
