"""Alpino sentences into the normal form."""

import re
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np
import polars as pl
from lxml import etree

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.alpino.tree import Tree, TreeError
from qa_lexsem.corpus.dates import iso_date
from qa_lexsem.corpus.normal import DOCUMENTS, ENTITY, LAYOUT, LINKS, SENTENCES, TAG, TOKENS, Batch
from qa_lexsem.corpus.pieces import Fault, Piece, lassy_place
from qa_lexsem.corpus.trees import LABEL, reshape
from qa_lexsem.corpus.words import entity_of, recode, running_text, spell_lemmas

_WORDS = {
    "begin": pl.Int32,
    "form": pl.String,
    "lemma": pl.String,
    "tag": pl.String,
    "plural": pl.Boolean,
    "neclass": pl.String,
}
_CLOSERS = [*".,;:!?)]}%”’»", "''", "...", "..", "…"]
_OPENERS = [*"([{“‘„«", ",,", "``"]
_POSITION = re.compile(r" line \d+|, column \d+|,(?= line)")


@dataclass
class _Columns:
    documents: list[tuple[str, str | None, str | None]] = field(default_factory=list)
    sentences: list[tuple[int, bool]] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    words: list[tuple[Any, ...]] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    links: list[tuple[int, int, str]] = field(default_factory=list)
    place: tuple[str | None, str | None] = (None, None)

    def add(self, piece: Piece, root: Any, tree: Tree) -> None:
        self._place(piece, root)
        start = len(self.words)
        self.lengths.append(len(tree.words))
        self.words += tree.words
        self.heads += tree.heads
        self.relations += tree.relations
        self.links += [(start + word, start + head, label) for word, head, label in dict.fromkeys(tree.links)]

    def _place(self, piece: Piece, root: Any) -> None:
        """A sentence is a document of its own, unless a Lassy name says where it belongs."""
        sentence_id, meta = root.get("id"), {}
        for child in root:
            if child.tag == "sentence":
                sentence_id = child.get("sentid") or sentence_id
            elif child.tag == "metadata":
                meta = {item.get("name", "").lower(): item.get("value") for item in child}
        lassy = lassy_place(piece.name) or lassy_place(sentence_id or "")
        document, paragraph = lassy or (None, None)
        if not lassy or document != self.place[0]:
            name = document or (f"{piece.name}#{sentence_id}" if sentence_id else piece.name)
            self.documents.append(
                (name, meta.get("title") or None, iso_date(meta["date"]) if meta.get("date") else None)
            )
        self.sentences.append((len(self.documents) - 1, not lassy or (document, paragraph) != self.place))
        self.place = document, paragraph


def read(pieces: list[Piece], lang: str) -> tuple[Batch, list[Fault]]:
    """Read the pieces, leaving out each that has a fault."""
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    columns, faults = _Columns(), []
    for number, piece in enumerate(pieces):
        try:
            root = etree.fromstring(piece.data, parser)
            if (top := next(root.iterchildren("node"), None)) is None:
                raise TreeError(root, "the sentence has no <node>. Parse it, or give it as raw text.")
            if (tree := Tree(top)).words:
                columns.add(piece, root, tree)
        except TreeError as error:
            faults.append(Fault(number, error.line - 1, str(error)))
        except etree.XMLSyntaxError as error:
            detail = " ".join(_POSITION.sub("", error.msg).split()).rstrip(".")
            cause = limits.DEEP_XML if "depth" in detail else f"the XML is broken ({detail}). Correct it."
            faults.append(Fault(number, (error.lineno or 1) - 1, cause))
    return _batch(columns, lang), faults


def _batch(columns: _Columns, lang: str) -> Batch:
    lengths = np.array(columns.lengths, dtype=np.intp)
    sentence = np.repeat(np.arange(len(lengths), dtype=np.uint32), lengths)
    words = pl.DataFrame(
        [
            pl.Series(name, list(map(itemgetter(at), columns.words)), dtype)
            for at, (name, dtype) in enumerate(_WORDS.items())
        ]
    )
    order = np.lexsort((words["begin"].to_numpy(), sentence))
    row = np.argsort(order).astype(np.int32)
    heads = np.array(columns.heads, dtype=np.intp)
    heads = np.where(heads < 0, -1, row[heads + (lengths.cumsum() - lengths)[sentence]])
    words = words.with_columns(
        pl.col("form", "lemma").str.replace_all(r"[\t\n\r]", " "),
        sentence=sentence,
        head=heads,
        label=pl.Series(columns.relations, dtype=pl.String).cast(LABEL),
        entity=recode(words["neclass"], entity_of, ENTITY),
    )[order]
    auxiliary = pl.col("label").is_in(["aux", "cop"])
    later_part = (pl.col("label") == "flat") & pl.col("entity").eq_missing(pl.col("entity").shift())
    words = words.with_columns(
        tag=pl.when(auxiliary).then(pl.lit("AUX")).otherwise("tag").cast(TAG),
        opens_entity=pl.col("entity").is_not_null() & ~later_part,
        space=_spaces(),
    )
    words = reshape(spell_lemmas(words, lang), lang)
    sentences = pl.DataFrame(columns.sentences, schema=dict(list(SENTENCES.items())[:2]), orient="row")
    links = pl.DataFrame(columns.links, schema=LINKS, orient="row")
    return Batch(
        documents=pl.DataFrame(columns.documents, schema=DOCUMENTS, orient="row"),
        sentences=sentences.with_columns(
            text=running_text(words), layout=pl.lit("prose", LAYOUT), heading=pl.lit(None, pl.String)
        ),
        tokens=words.select(*TOKENS),
        links=links.with_columns(token=row[links["token"].to_numpy()], head=row[links["head"].to_numpy()]),
    )


def _spaces() -> pl.Expr:
    """Treebanks keep no spacing. Straight quotes open and close by turns."""
    form = pl.col("form")
    last = pl.col("sentence").is_last_distinct()
    closer = form.is_in(_CLOSERS)
    quote = form.is_in(['"', "'"])
    odd = quote.cum_sum().over("sentence") % 2 == 1
    opening = quote & odd & ~last & ~closer.shift(-1, fill_value=False)
    closes = closer | (quote & ~opening)
    return last | ~(opening | form.is_in(_OPENERS) | closes.shift(-1, fill_value=False))
