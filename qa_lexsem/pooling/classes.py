"""Classes for every name, by analogy with labelled ones; and how classes go with others and with verbs."""

from typing import NamedTuple

import numpy as np
import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.pooling.frames import mapped
from qa_lexsem.text import fold
from qa_lexsem.thesaurus.counts import Counts
from qa_lexsem.thesaurus.learning import Thesaurus

_LABELS = 6  # of an entity's classes, the best attested ones that others learn from
_ENOUGH_LABELS = 2  # a name with so many needs no guesses
_KEPT = 3  # classes for each cue, and for each name from each source
_LEAST_SHARE = 0.05
_LOOK_ALIKES = 10
_RELATED = 300  # classes that are kept for each class, and for each verb
_UNSEEN = 2.0  # names added to every count, so that a share among few is a small one
_VERB_SMOOTHING = 1.0  # added to a class's observed and expected counts as a verb's subject
_FEWEST_SUBJECTS = 3

chance = pl.col("chance")


class Learnt(NamedTuple):
    inferred: pl.DataFrame
    """`key`, `source`, `noun` and `chance`."""
    overlaps: pl.DataFrame
    """`noun`, `other`, and as `chance` the share of the smaller class that is in both."""
    subjects: pl.DataFrame
    """`verb`, `noun`, and as `lift` the log-ratio of observed to expected subjects in that class."""


def learn(entities: pl.DataFrame, aliases: pl.DataFrame, thesaurus: Thesaurus, language: Language) -> Learnt:
    counts = thesaurus.space.counts
    labels = _labels(entities)
    names = _names(counts, aliases, language)
    contexts = (
        counts.cells.join(names, on="word")
        .join(counts.contexts.with_row_index("context"), on="context")
        .select("key", "context", "relation", "other")
    )
    conjuncts = contexts.filter(relation="coordination").join(
        names.select(other="word", model="key"), on="other"
    )
    cues = contexts.filter(pl.col("relation") != "coordination").select("key", cue="context")
    conjuncts = conjuncts.select("key", "model").unique().with_columns(weight=1.0)
    described = labels.filter(pl.len().over("key") >= _ENOUGH_LABELS).select("key")
    sources = {
        "contexts": _by_cues(cues, labels, described),
        "spelling": _by_cues(_spelling_cues(entities), labels, described),
        "conjuncts": _by_models(conjuncts.join(described, on="key", how="anti"), labels),
        "look-alikes": _by_models(
            _look_alikes(thesaurus, names).join(described, on="key", how="anti"), labels
        ),
    }
    inferred = pl.concat(found.with_columns(source=pl.lit(source)) for source, found in sources.items())
    verbs = contexts.filter(relation="subject").select(
        "key", verb=pl.lit(counts.words["word"]).gather("other")
    )
    verbs = verbs.with_columns(verb=mapped(verbs["verb"], lambda lemma: language.stem(fold(lemma))))
    return Learnt(
        inferred,
        _overlaps(labels),
        _subjects(verbs.unique(), labels),
    )


def _labels(entities: pl.DataFrame) -> pl.DataFrame:
    """`key`, `noun` and `chance`. A class of one is too often a parse error to learn from."""
    named = entities.filter(pl.col("kind").ne_missing("term"), pl.col("classes").is_not_null())
    rows = named.select("key", pl.col("classes").str.split("\n").list.head(_LABELS)).explode("classes")
    parts = pl.col("classes").str.split("\t")
    labels = rows.select("key", noun=parts.list.first(), chance=parts.list.last().cast(pl.Float64))
    return labels.filter(pl.col("noun").is_duplicated())


def _names(counts: Counts, aliases: pl.DataFrame, language: Language) -> pl.DataFrame:
    """For each `word` of the thesaurus that is a name, the `key` of what it usually means."""
    words = counts.words.select(text="word").with_row_index("word")
    words = words.filter(pl.col("text") != pl.col("text").str.to_lowercase())
    usual = aliases.filter(pl.col("documents") > 0).sort("documents", "key").unique("alias", keep="last")
    spelt = words.with_columns(alias=mapped(words["text"], language.name_key))
    return spelt.join(usual, on="alias").select("word", "key")


def _spelling_cues(entities: pl.DataFrame) -> pl.DataFrame:
    """The first and the last word of a longer name: *Lake* Constance, Manchester *United*."""
    words = pl.col("name").str.split(" ")
    longer = entities.filter(words.list.len() > 1)
    ends = (words.list.first() + " …", "… " + words.list.last())
    return pl.concat(longer.select("key", cue=end) for end in ends)


def _look_alikes(thesaurus: Thesaurus, names: pl.DataFrame) -> pl.DataFrame:
    """Each name's nearest neighbours in the thesaurus as its `model`s, the nearer with more `weight`."""
    space = thesaurus.space
    words = space.counts.words["word"].search_sorted(pl.Series(space.words, dtype=pl.String)).to_numpy()
    rows, ranks = np.nonzero(thesaurus.indices[:, :_LOOK_ALIKES] >= 0)
    pairs = {
        "word": words[rows],
        "other": words[thesaurus.indices[rows, ranks]],
        "weight": (ranks + 1) ** -0.5,
    }
    models = names.select(other="word", model="key")
    return pl.DataFrame(pairs).join(names, on="word").join(models, on="other")


def _by_models(pairs: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """A name takes the classes of its labelled models, by their weighted average."""
    labelled = labels.rename({"key": "model"})
    pairs = pairs.filter(pl.col("key") != pl.col("model")).join(labelled, on="model", how="semi")
    shares = pairs.with_columns(pl.col("weight") / (pl.col("weight").sum().over("key") + 1))
    summed = shares.join(labelled, on="model").group_by("key", "noun").agg((chance * pl.col("weight")).sum())
    return _likeliest(summed, "key")


def _by_cues(cues: pl.DataFrame, labels: pl.DataFrame, described: pl.DataFrame) -> pl.DataFrame:
    """A name takes the classes of the labelled names that share its cues. A telling cue weighs more."""
    cues = cues.unique()
    sizes = cues.join(labels, on="key", how="semi").group_by("cue").len("size")
    shares = (
        cues.join(labels, on="key")
        .group_by("cue", "noun")
        .agg(chance.sum())
        .join(sizes, on="cue")
        .with_columns(chance / (pl.col("size") + _UNSEEN))
    )
    shares = _likeliest(shares, "cue")
    cues = cues.join(described, on="key", how="anti")
    weights = cues.join(shares.group_by("cue").agg(weight=chance.max()), on="cue")
    weights = weights.with_columns(pl.col("weight") / (pl.col("weight").sum().over("key") + _LEAST_SHARE))
    summed = weights.join(shares, on="cue").group_by("key", "noun").agg((chance * pl.col("weight")).sum())
    return _likeliest(summed, "key")


def _likeliest(frame: pl.DataFrame, by: str, kept: int = _KEPT, least: float = _LEAST_SHARE) -> pl.DataFrame:
    # Rounded twice, so that the order of a sum cannot tip a half.
    likely = frame.with_columns(chance.round(9).round(3)).filter(chance >= least)
    ranked = likely.sort("chance", "noun", descending=[True, False])
    return ranked.group_by(by, maintain_order=True).head(kept)


def _overlaps(labels: pl.DataFrame) -> pl.DataFrame:
    """Large classes that share no members exclude each other: a city is no country."""
    sized = labels.with_columns(size=pl.len().over("noun"))
    pairs = sized.join(sized.select("key", other="noun", other_size="size"), on="key")
    smaller = pl.min_horizontal("size", "other_size").first()
    shared = pairs.filter(pl.col("noun") != pl.col("other")).group_by("other", "noun")
    return _likeliest(shared.agg(chance=pl.len() / (smaller + _UNSEEN)), "other", _RELATED, 0.0)


def _subjects(verbs: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Actors play and singers sing, far more than their numbers would have them."""
    seen = verbs.join(labels, on="key").group_by("verb", "noun").len("count")
    count = pl.col("count").cast(pl.Float64)
    expected = count.sum().over("verb") * count.sum().over("noun") / count.sum()
    lift = ((count + _VERB_SMOOTHING) / (expected + _VERB_SMOOTHING)).log().round(2)
    return seen.with_columns(lift=lift).filter(count >= _FEWEST_SUBJECTS).sort("verb", "noun").drop("count")
