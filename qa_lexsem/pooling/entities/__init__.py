"""Mentions into entities. One spelling means one thing within a document, so what is grouped is a *use*:
a spelling in a document. When in doubt two entities stay apart, since a wrong merge gives a wrong fact."""

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.pooling.entities import acronyms, namesakes, surnames, variants
from qa_lexsem.pooling.entities.clusters import Clusters
from qa_lexsem.pooling.entities.usage import Usage


def resolve(
    uses: pl.DataFrame,
    mentions: pl.DataFrame,
    claims: pl.DataFrame,
    documents: pl.DataFrame,
    language: Language,
) -> pl.DataFrame:
    """The entity `key` of each `spelling` in each `document`."""
    clusters = Clusters(Usage(uses, mentions, claims, documents, language))
    namesakes.split(clusters, claims)
    variants.merge(clusters)
    acronyms.resolve(clusters, claims)
    surnames.resolve(clusters)
    moved = pl.DataFrame(
        [(*use, key) for use, key in clusters.moved.items()],
        schema={"spelling": pl.String, "document": pl.UInt32, "key": pl.String},
        orient="row",
    )
    links = uses.select("spelling", "document").unique().join(moved, on=["spelling", "document"], how="left")
    return links.with_columns(key=pl.coalesce("key", "spelling"))
