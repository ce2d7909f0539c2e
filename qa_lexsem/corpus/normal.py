"""The normal form: all that the rest of the package knows of a corpus.

Trees follow Universal Dependencies: content words are heads, a preposition is the `case` of its noun,
a predicate heads its subject and its `cop`, and every conjunct hangs on the first.
"""

from dataclasses import dataclass

import polars as pl

TAG = pl.Enum("NOUN PROPN ADJ VERB AUX ADP DET PRON NUM ADV CCONJ SCONJ PART PUNCT X".split())  # noqa: SIM905

RELATION = pl.Enum(
    [
        "root",
        "nsubj",
        "nsubj:pass",
        "obj",
        "iobj",
        "obl",  # a prepositional phrase of a verb
        "obl:mod",  # the same, where the treebank says that it is no complement
        "obl:agent",
        "xcomp",  # also a predicate without a copula: elected *president*
        "cop",
        "aux",
        "particle",  # of a separable or phrasal verb
        "nmod",
        "poss",
        "appos",
        "amod",
        "nummod",
        "det",
        "case",
        "compound",  # a noun before its head, titles too: *President* Bush
        "flat",  # a later part of a name or fixed expression
        "acl",
        "relcl",
        "conj",
        "cc",
        "mark",
        "advmod",
        "punct",
        "dep",  # any other
    ]
)

# NORP is a nationality or creed (Dutch, Catholic); NUM is any date, time or amount.
ENTITY = pl.Enum(["PER", "ORG", "LOC", "MISC", "NORP", "NUM"])

# An entry is a line of a table, roster or glossary. Its tree is that of a clause, with the separator as the
# copula: *Treasurer: Orla Venn*.
LAYOUT = pl.Enum(["prose", "heading", "entry"])
HEADING_SEPARATOR = " > "

DOCUMENTS = pl.Schema({"id": pl.String(), "title": pl.String(), "date": pl.String()})
SENTENCES = pl.Schema(
    {
        "document": pl.UInt32(),  # row in `documents`
        "opens_paragraph": pl.Boolean(),
        "text": pl.String(),
        "layout": LAYOUT,
        "heading": pl.String(),  # those that it stands under, the nearest last; or null
    }
)
TOKENS = pl.Schema(
    {
        "sentence": pl.UInt32(),  # row in `sentences`
        "form": pl.String(),
        "lemma": pl.String(),  # spelt as a word: raadslid, not raad_lid
        "last_part": pl.String(),  # of a compound that the parser split: lid; otherwise null
        "tag": TAG,
        "head": pl.Int32(),  # row in `tokens`, or -1
        "relation": RELATION,
        "entity": ENTITY,  # null outside an entity
        "opens_entity": pl.Boolean(),
        "plural": pl.Boolean(),
        "space": pl.Boolean(),  # whether a space follows
    }
)
LINKS = pl.Schema({"token": pl.Int32(), "head": pl.Int32(), "relation": RELATION})


@dataclass(frozen=True)
class Batch:
    """Consecutive documents as columns. Text is in NFC, and rows are in reading order."""

    documents: pl.DataFrame
    sentences: pl.DataFrame
    tokens: pl.DataFrame
    links: pl.DataFrame
    """Dependencies beside the tree, such as a subject that two verbs share."""
