"""What all formats need done to their words: tags, entity types and the spelling of lemmas."""

from collections.abc import Callable

import polars as pl

from qa_lexsem.corpus.normal import TAG
from qa_lexsem.text import by_word

_TAGS = {tag: tag for tag in TAG.categories} | {"CONJ": "CCONJ"}
PENN_TAGS = by_word(
    {
        "NOUN": "NN NNS",
        "PROPN": "NNP NNPS",
        "ADJ": "JJ JJR JJS AFX",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "AUX": "MD",
        "ADP": "IN RP",
        "DET": "DT PDT",
        "PRON": "PRP PRP$ WP WP$ WDT EX",
        "NUM": "CD",
        "ADV": "RB RBR RBS WRB",
        "CCONJ": "CC",
        "PART": "POS TO",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    }
)
_ENTITIES = by_word(
    {
        "PER": "PER PERS PERSON",
        "ORG": "ORG ORGANIZATION ORGANISATION",
        "LOC": "LOC LOCATION GPE FAC PLACE",
        "NORP": "NORP LANGUAGE",
        "NUM": "DATE TIME PERCENT MONEY QUANTITY ORDINAL CARDINAL YEAR NUM NUMBER",
    }
)


def tag_of(upos: str) -> str:
    return _TAGS.get(upos.upper(), "X")


def entity_of(name: str) -> str:
    return _ENTITIES.get(name.upper(), "MISC")


def recode(column: pl.Series, convert: Callable[[str], object], dtype: pl.DataType) -> pl.Series:
    """Convert a column with few distinct values, each of them once."""
    values = column.drop_nulls().unique()
    converted = pl.Series([convert(value) for value in values], dtype=dtype)
    return converted.gather(column.cast(pl.Enum(values)).to_physical())


def nfc(column: pl.Series) -> pl.Series:
    """Looking at the few values beyond ASCII is far cheaper than rewriting them all."""
    accented = column.filter(column.str.len_bytes() != column.str.len_chars())
    return column if accented.str.normalize("NFC").equals(accented) else column.str.normalize("NFC")


def spell_lemmas(words: pl.DataFrame, lang: str) -> pl.DataFrame:
    """Put `form` and `lemma` in NFC, fill in missing lemmas, and add `last_part`."""
    form, lemma = pl.col("form"), pl.col("lemma")
    words = words.with_columns(nfc(words["form"]), nfc(words["lemma"]), last_part=pl.lit(None, pl.String))
    missing = words["lemma"] == "_"
    if missing.any():
        guess = pl.when(pl.col("tag") == "PROPN").then(form).otherwise(form.str.to_lowercase())
        words = words.with_columns(lemma=pl.when(missing).then(guess).otherwise(lemma))
    if lang != "nl":
        return words
    split = (
        words.select("form", "lemma", verb=pl.col("tag") == "VERB")
        .with_row_index()
        .filter(lemma.str.contains("_", literal=True))
        .filter(~form.str.contains("_", literal=True), lemma.str.contains("[^_]"))
    )
    if split.is_empty():
        return words
    distinct = split.drop("index").unique()
    spelt = pl.DataFrame(
        [respell(*word) for word in distinct.iter_rows()],
        schema={"whole": pl.String, "last_part": pl.String},
        orient="row",
    )
    split = split.join(distinct.hstack(spelt), on=distinct.columns, maintain_order="left")
    return words.with_columns(
        words["lemma"].scatter(split["index"], split["whole"]),
        words["last_part"].scatter(split["index"], split["last_part"]),
    )


def respell(form: str, lemma: str, verb: bool) -> tuple[str, str | None]:
    """A split Dutch lemma as a word, and its last part: *raadsleden* and raad_lid give raadslid and lid."""
    *parts, last = [part for part in lemma.split("_") if part]
    if verb or not parts:  # a particle may stand elsewhere in the sentence, and needs no linking sound
        return "".join([*parts, last]), None
    written = form.lower()
    spelling, position = "", 0
    for part in [*parts, last]:
        start, length = _locate(part.lower(), written, position)
        if not length:  # an abbreviation, or a misspelt form
            return "".join([*parts, last]), last
        # The linking sound comes from the form, capitals from the lemma, and only the last part inflects.
        spelling += written[position:start] + part[:length]
        position = start + length
    return spelling + last[length:], last


def _locate(part: str, written: str, position: int) -> tuple[int, int]:
    """The start and length of the longest beginning of `part` that is written from `position` on."""
    for length in range(min(len(part), 60), 0, -1):
        if (start := written.find(part[:length], position)) >= 0:
            return start, length
    return position, 0


def running_text(words: pl.DataFrame) -> pl.Series:
    """The text of each sentence, put together from its words."""
    spaced = pl.when("space").then(pl.col("form") + " ").otherwise("form").alias("text")
    texts = words.select("sentence", spaced).group_by("sentence", maintain_order=True)
    return texts.agg(pl.col("text").str.join())["text"].str.strip_chars_end(" ")
