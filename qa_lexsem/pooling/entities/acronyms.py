"""An acronym and the name that it stands for are one entity, but not in every document the same one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import polars as pl

from qa_lexsem.pooling.entities.assignment import assign
from qa_lexsem.pooling.entities.clusters import Clusters

_STEM = 6  # letters by which two wordings of an expansion are compared: organisation, organization
_DISTINCTIVE = 3  # letters; shorter acronyms have too many meanings
_UNIQUE = 4  # letters; such an acronym seldom has meanings beside the one that is explained
_NARROW = 20_000  # sentences; in so small a corpus a shorter one does not either
_DOMINANT = 0.6  # of the uses whose meaning is known
_WELL_KNOWN = 4  # documents with the full name


@dataclass
class _Meaning:
    stems: set[str]
    wordings: list[str] = field(default_factory=list)
    documents: set[int] = field(default_factory=set)


def resolve(clusters: Clusters, claims: pl.DataFrame) -> None:
    spelt_out = claims.filter(
        "sure", pl.col("pattern") == "acronym", pl.col("phrase").str.contains(r"\p{L}")
    ).select("spelling", "phrase", "document")
    explanations: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for acronym, phrase, document in spelt_out.sort(pl.all()).iter_rows():
        explanations[acronym].append((clusters.language.name_key(phrase), document))
    for acronym, explained in explanations.items():
        if clusters.of(acronym) == acronym:
            meanings = _meanings(explained, clusters)
            _resolve(acronym, [each for each in meanings if _is_credible(acronym, each, clusters)], clusters)


def _meanings(explained: list[tuple[str, int]], clusters: Clusters) -> list[_Meaning]:
    """Wordings are one meaning if one has all the words of the other."""
    meanings: list[_Meaning] = []
    wordings = {wording for wording, _ in explained}
    explained = [
        (_innermost(wording, wordings, clusters.language.of), document) for wording, document in explained
    ]
    for wording, document in sorted(explained, key=lambda pair: -len(pair[0])):
        stems = {word[:_STEM] for word in wording.split() if word not in clusters.language.stop_words}
        meaning = next((each for each in meanings if stems <= each.stems and len(stems) > 1), None)
        meaning = meaning or next((each for each in meanings if wording in each.wordings), None)
        if meaning is None:
            meanings.append(meaning := _Meaning(stems))
        meaning.wordings.append(wording)
        meaning.documents.add(document)
    return meanings


def _innermost(wording: str, wordings: set[str], of: str) -> str:
    """In *the eastern conference of the National Hockey League (NHL)* the acronym is the league's."""
    inner = (
        other
        for other in sorted(wordings)
        if f" {of} " in wording.removesuffix(other) and wording.endswith(f" {other}")
    )
    return next(inner, wording)


def _is_credible(acronym: str, meaning: _Meaning, clusters: Clusters) -> bool:
    """The letters may be those of another language, but then one document is not enough."""
    wording = min(meaning.wordings, key=len)
    if clusters.kind.get(wording) == "person" and acronym != "".join(word[0] for word in wording.split()):
        return False  # a person's party
    letters = iter(wording)
    is_spelt = acronym[0] in {word[0] for word in wording.split()} and all(
        c in letters for c in acronym if c != " "
    )
    return is_spelt or (len(meaning.documents) > 1 and len(wording) > _DISTINCTIVE * len(acronym))


def _resolve(acronym: str, meanings: list[_Meaning], clusters: Clusters) -> None:
    usage, uses = clusters.usage, clusters.uses(acronym)
    keys = {_cluster(acronym, meaning, clusters): meaning for meaning in meanings}
    is_narrow = usage.sentences < _NARROW and len(acronym) >= _DISTINCTIVE
    is_unique = (is_narrow or len(acronym) >= _UNIQUE) and not usage.written[acronym].istitle()
    # What a single document says of a short acronym holds in that document alone.
    current = [
        key
        for key, meaning in sorted(keys.items())
        if is_unique or len(meaning.documents) > 1 or len(clusters.documents(key)) >= _WELL_KNOWN
    ]
    words = {use for use in uses if use in usage.as_word and len(acronym) < _UNIQUE}
    assign([use for use in clusters.uses(acronym) if use not in words], sorted(keys), clusters, current)
    known = Counter(clusters.moved[use] for use in uses if use in clusters.moved)
    for usual, count in known.most_common(1):
        is_distinctive = len(acronym) >= _DISTINCTIVE and not usage.written[acronym].istitle()
        if is_distinctive and usual in current and count >= _DOMINANT * known.total():
            clusters.move([use for use in clusters.uses(acronym) if use not in words], usual)


def _cluster(acronym: str, meaning: _Meaning, clusters: Clusters) -> str:
    """Gather the wordings that are names, and the uses that they explain."""
    uses = [use for use in clusters.uses(acronym) if use[1] in meaning.documents]
    names = [name for name in meaning.wordings if name in clusters.usage.documents and name != acronym]
    if not names:
        return clusters.split_off(acronym, uses, None)
    usual = max(names, key=lambda name: len(clusters.usage.documents[name]))
    for name in names:
        if name == usual or len(clusters.usage.documents[name]) <= len(meaning.documents):
            clusters.merge(name, usual)  # a wording that has a life of its own may be another thing too
    clusters.move(uses, clusters.of(usual))
    return clusters.of(usual)
