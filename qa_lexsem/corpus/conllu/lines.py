"""The lines of CoNLL-U as tables, and what is wrong with them."""

import numpy as np
import polars as pl

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.pieces import Fault, Piece
from qa_lexsem.corpus.trees import follow

_FIELDS = "id form lemma upos xpos feats governor deprel deps misc surplus".split()  # noqa: SIM905
_UNREADABLE = "\ufffe"  # no character, so free to mark bytes that are not UTF-8


def tables(pieces: list[Piece]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The token lines and the comments, each with its `piece`, its `line` in that, and its `sentence`."""
    texts = [_as_utf8(piece.data) for piece in pieces]
    lines = pl.read_csv(
        b"".join([b"\n", *texts]),  # after a newline, no bytes can pass for the start of a compressed file
        separator="\t",
        has_header=False,
        quote_char=None,
        schema=dict.fromkeys(_FIELDS, pl.String),
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
    )[1:]
    sizes = np.array(list(map(count_lines, texts)))
    id_, form = pl.col("id"), pl.col("form")
    comment = id_.str.starts_with("#").fill_null(False)
    token = ~comment & (form.is_not_null() | (id_.str.strip_chars() != "")).fill_null(False)
    opens = pl.col("token") & ~pl.col("token").shift(fill_value=False)
    lines = lines.with_columns(
        piece=pl.Series(np.repeat(np.arange(len(pieces)), sizes)),
        line=pl.Series(np.arange(len(lines)) - np.repeat(sizes.cumsum() - sizes, sizes)),
        comment=comment,
        token=token,
    ).with_columns(sentence=opens.cum_sum().cast(pl.Int64) - pl.col("token"))
    comments = lines.filter("comment").select(
        "piece", "line", "sentence", text=pl.concat_str(_FIELDS, separator=" ", ignore_nulls=True)
    )
    tokens = lines.drop("deps", "comment").filter("token")
    return tokens.with_columns(number=id_.cast(pl.Int32, strict=False)).rechunk(), comments


def count_lines(data: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def _as_utf8(data: bytes) -> bytes:
    try:
        data.decode()
    except UnicodeDecodeError:
        lines = data.decode(errors="replace").split("\n")
        return "\n".join(_UNREADABLE if "\ufffd" in line else line for line in lines).encode()
    return data


def with_heads(words: pl.DataFrame) -> pl.DataFrame:
    """Add each word's `position` in its sentence, that sentence's `length`, and the row of its `head`."""
    lengths = words["sentence"].rle().struct.field("len").to_numpy().astype(np.int64)
    start = pl.Series(np.repeat(lengths.cumsum() - lengths, lengths))
    governor = pl.col("governor").cast(pl.Int32, strict=False)
    return words.with_columns(
        position=pl.int_range(pl.len()) - start + 1, length=pl.Series(np.repeat(lengths, lengths))
    ).with_columns(
        head=pl.when(governor == 0).then(-1).when(governor.is_between(1, "length")).then(start + governor - 1)
    )


def check(tokens: pl.DataFrame, words: pl.DataFrame) -> tuple[list[int], list[Fault]]:
    """The sentences that cannot be used, and the first fault of each."""
    head = words["head"].fill_null(-1).to_numpy()
    rootless = follow(np.append(head, -1))[:-1] != -1
    conjunct = (words["deprel"] == "conj").fill_null(False).to_numpy() & (head >= 0)
    conjuncts = np.bincount(follow(np.where(conjunct, head, np.arange(len(head)))), minlength=len(head))
    checks: list[tuple[pl.DataFrame, pl.Expr | pl.Series, str]] = [
        (tokens, pl.col("id") == _UNREADABLE, "the line is not in UTF-8. Save the file as UTF-8."),
        (
            tokens,
            pl.any_horizontal(pl.col("id", "form", "misc").is_null(), pl.col("surplus").is_not_null()),
            "a word needs ten columns with tabs between them. Write _ for an empty one.",
        ),
        (
            tokens.filter(pl.col("number").is_null()),
            ~pl.col("id").str.contains(r"^[0-9]{1,6}[-.][0-9]{1,6}$"),
            "the ID {id!r} is no number, range or empty node. Correct it.",
        ),
        (
            words,
            pl.col("number") != pl.col("position"),
            "word {id} stands where word {position} should. Number each sentence's words from 1, "
            "and leave a blank line between sentences.",
        ),
        (words, pl.col("position") > limits.SENTENCE_TOKENS, limits.LONG_SENTENCE),
        (words, pl.col("governor") == "_", "the word has no head. Parse the text, or give it as raw text."),
        (
            words,
            pl.col("head").is_null(),
            "the head {governor!r} is out of range: the sentence ends at word {length}. Correct it.",
        ),
        (words, pl.Series(rootless), "the heads form a cycle and never reach the root. Correct them."),
        (words, pl.Series(conjuncts > limits.CONJUNCTS), limits.MANY_CONJUNCTS),
    ]
    faults: dict[int, Fault] = {}
    for table, wrong, cause in checks:
        for row in table.filter(wrong).unique("sentence", keep="first").iter_rows(named=True):
            shown = {key: value[:40] if isinstance(value, str) else value for key, value in row.items()}
            faults.setdefault(row["sentence"], Fault(row["piece"], row["line"], cause.format(**shown)))
    return list(faults), [faults[sentence] for sentence in sorted(faults)]
