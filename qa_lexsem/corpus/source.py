"""One open file of a corpus, read a block at a time."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from qa_lexsem import files
from qa_lexsem.corpus import limits
from qa_lexsem.corpus.pieces import runs
from qa_lexsem.errors import LexsemError

_DECODED_AT_ONCE = 2**20
_LINE_FAULTS: dict[str, Callable[[bytes], bool]] = {
    "a NUL character, so this is not text": lambda line: b"\0" not in line,
    "this line is not in UTF-8": lambda line: line.decode(errors="ignore").encode() == line,
}


class OtherFormatError(LexsemError):
    """The file is sound, but no corpus. That is only a mistake if the user named it."""


class RejectedError(LexsemError):
    """A fault whose message is complete."""


@dataclass
class Account:
    """What reading left out. `building.Summary` says what each list holds."""

    skip_bad: bool
    skipped: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def reject(self, message: str) -> None:
        """Stop the build with this message, or note it and go on."""
        if not self.skip_bad:
            raise RejectedError(f"{message} Or leave out what is broken with --skip-bad.")
        self.skipped.append(message)


@dataclass(slots=True)
class Source:
    name: str
    """The path within the corpus."""
    file: str
    """The path to show in messages."""
    blocks: Iterator[bytes]
    lang: str
    account: Account

    def reject(self, message: str) -> None:
        self.account.reject(message)

    def data(self) -> bytes:
        return b"".join(self.blocks)

    def text(self) -> str:
        return "\n".join(self.lines()) + "\n"

    def error(self, line: int, cause: str) -> LexsemError:
        return LexsemError(f"{self.file}, line {line}: {cause}")

    def lines(self) -> Iterator[str]:
        """The text, with an empty line in the place of each that is rejected."""
        number = 1
        for block in runs(self.records(b"\n"), bytes, _DECODED_AT_ONCE):
            yield from self._decoded(block, number)
            number += len(block)

    def _decoded(self, lines: list[bytes], first: int) -> list[str]:
        """Many lines at once, since one alone does not tell its encoding."""
        for cause, is_sound in _LINE_FAULTS.items():
            with suppress(LexsemError):
                return files.decode(b"\n".join(lines), self.file, first).split("\n")
            for at, line in enumerate(lines):
                if not is_sound(line):
                    self.reject(
                        str(self.error(first + at, f"{cause}. Save the file as plain text in UTF-8."))
                    )
                    lines[at] = b""
        return files.decode(b"\n".join(lines), self.file, first).split("\n")

    def records(self, separator: bytes) -> Iterator[bytes]:
        """Like `bytes.split` on the whole file, with plain newlines and no byte-order marks."""
        # Not only the first may have a mark: files get joined with `cat`.
        return (record.removeprefix(codecs.BOM_UTF8) for record in self._split(separator))

    def _split(self, separator: bytes) -> Iterator[bytes]:
        rest = b""
        for block in self._plain_blocks():
            *records, rest = (rest + block).split(separator)
            yield from records
            if len(rest) > limits.RECORD_BYTES:
                start = rest[:40].decode(errors="replace")
                raise LexsemError(
                    f"{self.file}: the sentence or line that starts with {start!r} is longer than the limit "
                    f"of {limits.RECORD_BYTES >> 20} MB. Split it."
                )
        yield rest

    def _plain_blocks(self) -> Iterator[bytes]:
        first = next(self.blocks, b"")
        blocks: Iterator[bytes] = chain([first], self.blocks)
        if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # Half a pair becomes bad UTF-8, and is then the fault of one line, not of the whole file.
            texts = codecs.iterdecode(blocks, "utf-16", errors="surrogatepass")
            blocks = (text.encode(errors="surrogatepass") for text in texts)
        after_return = False
        for block in blocks:
            if after_return:
                block = block.removeprefix(b"\n")
            after_return = block.endswith(b"\r")
            yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
