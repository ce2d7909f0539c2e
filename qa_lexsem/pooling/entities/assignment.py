"""Giving each use of an ambiguous spelling to one of the clusters that it may mean."""

from collections import defaultdict
from collections.abc import Sequence

from qa_lexsem.pooling.entities.clusters import TELLING, Clusters
from qa_lexsem.pooling.entities.usage import Use


def assign(
    uses: list[Use], keys: Sequence[str], clusters: Clusters, famous: Sequence[str] | None = None
) -> dict[Use, str]:
    """Move each use to the one candidate that its document has. Where that has none, move it to the
    candidate whose names it shares, if need be only among the `famous`. Returns what was moved."""
    present: defaultdict[int, list[str]] = defaultdict(list)
    for key in keys:
        for document in clusters.documents(key):
            present[document].append(key)
    chosen = {}
    for use in uses:
        local = present.get(use[1], [])
        if len(local) == 1:
            chosen[use] = local[0]
        elif not local and (tied := _by_context(use, keys if famous is None else famous, clusters)):
            chosen[use] = tied
    for use, key in chosen.items():
        clusters.move([use], key)
    return chosen


def _by_context(use: Use, keys: Sequence[str], clusters: Clusters) -> str | None:
    if not keys:
        return None
    best, *others = sorted(((clusters.ties(use, key), key) for key in keys), key=lambda pair: -sum(pair[0]))
    ties, key = best
    is_clear = all(sum(ties) > sum(rival) + TELLING / 2 for rival, _ in others)
    return key if ties[0] >= TELLING and is_clear else None
