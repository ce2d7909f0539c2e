"""CoNLL-U into the normal form, a column at a time."""

import polars as pl

from qa_lexsem.corpus.conllu import lines
from qa_lexsem.corpus.dates import iso_date
from qa_lexsem.corpus.normal import DOCUMENTS, ENTITY, LAYOUT, LINKS, SENTENCES, TAG, TOKENS, Batch
from qa_lexsem.corpus.pieces import Fault, Piece
from qa_lexsem.corpus.trees import LABEL, label_of, reshape
from qa_lexsem.corpus.words import PENN_TAGS, entity_of, nfc, recode, running_text, spell_lemmas, tag_of

_ENTITY_FIELD = r"(?i)(?:^|\|)(?:NER|NE|name)=(?:(?<place>[BIOESUL])-)?(?<kind>[A-Z_]{2,})"
_COMMENTS = ("newdoc", "newpar", "title", "date", "sent_id", "text", "layout", "heading")


def read(pieces: list[Piece], lang: str) -> tuple[Batch, list[Fault]]:
    """Read the pieces, leaving out each sentence that has a fault."""
    tokens, comments = lines.tables(pieces)
    words = lines.with_heads(tokens.filter(pl.col("number").is_not_null()))
    broken, faults = lines.check(tokens, words)
    if broken:
        words = lines.with_heads(words.filter(~pl.col("sentence").is_in(broken)))
    words = words.with_columns(pl.col("lemma", "upos", "feats", "deprel").fill_null("_"))
    if (words["upos"] == "_").any():
        words = _with_penn_tags(words)
    words = words.with_columns(
        *_entities(words),
        tag=recode(words["upos"], tag_of, TAG),
        label=recode(words["deprel"], label_of, LABEL),
        plural=pl.col("feats").str.contains("Number=Plur", literal=True),
        space=_spaces(words, tokens),
    )
    words = reshape(spell_lemmas(words, lang), lang)
    sentences = _sentences(tokens, comments, words, pieces)
    batch = Batch(
        documents=sentences.unique("document", keep="first", maintain_order=True).select(*DOCUMENTS),
        sentences=sentences.select(*SENTENCES),
        tokens=words.with_columns(pl.col("sentence").rle_id()).select(*TOKENS),
        links=LINKS.to_frame(),
    )
    return batch, faults


def _with_penn_tags(words: pl.DataFrame) -> pl.DataFrame:
    """CoreNLP leaves UPOS empty. Where a Penn tag stands for two of UD's, the relation tells which."""
    untagged, penn, relation = pl.col("upos") == "_", pl.col("xpos"), pl.col("deprel")
    tag = (
        pl.when(relation.is_in(["cop", "aux", "auxpass", "aux:pass"]) & penn.str.starts_with("VB"))
        .then(pl.lit("AUX"))
        .when((relation == "mark") & (penn == "IN"))
        .then(pl.lit("SCONJ"))
        .when(relation.is_in(["case", "prep"]) & (penn == "TO"))
        .then(pl.lit("ADP"))
        .otherwise(penn.replace_strict(PENN_TAGS, default="X"))
    )
    plural = untagged & penn.is_in(["NNS", "NNPS"])
    return words.with_columns(
        upos=pl.when(untagged).then(tag).otherwise("upos"),
        feats=pl.when(plural).then(pl.lit("Number=Plur")).otherwise("feats"),
    )


def _entities(words: pl.DataFrame) -> list[pl.Expr]:
    values = words["misc"].unique()
    fields = values.str.extract_groups(_ENTITY_FIELD).struct.unnest()
    rows = words["misc"].cast(pl.Enum(values)).to_physical()
    entity = pl.lit(recode(fields["kind"], entity_of, ENTITY).gather(rows))
    begins = pl.lit(fields["place"].is_in(["B", "S", "U"]).fill_null(False).gather(rows))
    opens = begins | entity.ne_missing(entity.shift()) | (pl.col("number") == 1)
    return [entity.alias("entity"), (entity.is_not_null() & opens).alias("opens_entity")]


def _spaces(words: pl.DataFrame, tokens: pl.DataFrame) -> pl.Series:
    """Whether a space follows. The words of a range (3-4) touch, and the range says what follows them."""
    spaced = ~pl.col("misc").str.contains("SpaceAfter=No", literal=True)
    ranges = tokens.filter(pl.col("number").is_null()).filter(pl.col("id").str.contains(r"^[0-9]+-[0-9]+$"))
    if ranges.is_empty():
        return words.select(spaced).to_series()
    start, end = (pl.col("id").str.split("-").list.get(n).cast(pl.Int32, strict=False) for n in (0, 1))
    ranges = ranges.select("sentence", number=start, end=end, spaced=spaced).drop_nulls()
    covered = words.select("sentence", "number", "misc").join_asof(
        ranges.sort("sentence", "number"), on="number", by="sentence", check_sortedness=False
    )
    number, end = pl.col("number"), pl.col("end")
    return covered.select(
        pl.when(number < end)
        .then(False)
        .when(number == end)
        .then(pl.col("spaced") & spaced)
        .otherwise(spaced)
    ).to_series()


def _sentences(
    tokens: pl.DataFrame, comments: pl.DataFrame, words: pl.DataFrame, pieces: list[Piece]
) -> pl.DataFrame:
    """A row for each sentence that kept its words, with the columns of its document."""
    sentences = tokens.select("sentence", "piece").filter(pl.col("sentence").diff().ne_missing(0))
    sentences = (
        _with_documents(_with_comments(sentences, comments), pieces)
        # Only now, since a broken sentence may carry the comments that open its document.
        .join(words.select(pl.col("sentence").unique()), on="sentence", how="semi", maintain_order="left")
        .with_columns(pl.col("document").rle_id())
        .with_columns(opens_paragraph=pl.col("newpar").is_not_null() | pl.col("document").is_first_distinct())
    )
    sentences = sentences.with_columns(
        date=recode(sentences["date"], iso_date, pl.String()),
        layout=pl.col("layout").cast(LAYOUT, strict=False).fill_null("prose"),
        heading=pl.col("heading").forward_fill().over("document").replace("", None),
    )
    if not sentences["text"].has_nulls():
        return sentences
    return sentences.with_columns(pl.col("text").fill_null(pl.lit(running_text(words))))


def _with_comments(sentences: pl.DataFrame, comments: pl.DataFrame) -> pl.DataFrame:
    """Add a column for each of `_COMMENTS`: null without that comment, and empty if it has no value."""
    parts = pl.col("text").str.splitn("=", 2).struct.rename_fields(["key", "value"]).struct.unnest()
    key = pl.col("key").str.strip_chars("# ").str.strip_prefix("meta::").str.strip_suffix(" id")
    comments = comments.select("sentence", "piece", parts).with_columns(
        key=key.replace({"newdoc_id": "newdoc", "newpar_id": "newpar"}),
        value=pl.col("value").str.strip_chars().fill_null(""),
    )
    comments = comments.with_columns(nfc(comments["value"]))
    for name in _COMMENTS:
        found = comments.filter(pl.col("key") == name).unique("sentence", keep="last")
        found = found.select("sentence", "piece", pl.col("value").alias(name))
        sentences = sentences.join(found, on=["sentence", "piece"], how="left", maintain_order="left")
    return sentences


def _with_documents(sentences: pl.DataFrame, pieces: list[Piece]) -> pl.DataFrame:
    """Number the documents, and give each sentence the id, title and date of its own."""
    file = pl.lit(pl.Series([piece.name for piece in pieces])).gather("piece")
    continues = pl.lit(pl.Series([piece.continues for piece in pieces])).gather("piece")
    newdoc = pl.col("newdoc").is_not_null()
    repeated = continues & pl.col("piece").is_first_distinct()  # a later part of a document has its header
    loose = newdoc.cum_sum().over("piece") == 0  # before any newdoc, sentences may be unrelated
    return (
        sentences.with_columns(document=((newdoc & ~repeated) | loose).cum_sum())
        .with_columns(pl.col("newdoc", "title", "date", "sent_id", "text").replace("", None))
        .with_columns(id=pl.coalesce("newdoc", file + "#" + pl.col("sent_id"), file))
        .with_columns(pl.col("id", "title", "date").first().over("document"))
    )
