"""One spelling, several things: the ferry *Estonia* and the country."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.languages.entities import entity_words
from qa_lexsem.pooling.entities.clusters import TELLING, Clusters
from qa_lexsem.pooling.entities.kinds import kind_of
from qa_lexsem.pooling.frames import mapped
from qa_lexsem.text import key

# A country is also called a party or a team; a deity is somebody's son.
_FIGURATIVE = ({"country", "organisation"}, {"deity", "person"})
_RARE = 3  # documents; among so few, one claim is as likely another thing's as it is noise
_STATE = "state"  # a country or a division, which only the other documents can tell
_WITNESSES = 1.2  # the summed chance of the claims that make a namesake, so more than a single one
_LEAST_SHARE = 0.25  # of what is claimed for the usual meaning; less is noise
_RIVAL_SHARE = 0.7
_LABELLED = 0.02  # of the documents with the spelling; a lesser namesake needs saying what it is
_STEM = 5  # letters of a country's name that its adjective has too
_TIED = 0.25  # of a name's uses; with fewer tied to an article, that is about someone else


@dataclass
class _Sense:
    category: str
    support: float = 0.0
    documents: set[int] = field(default_factory=set)
    has_article: bool = False


def split(clusters: Clusters, claims: pl.DataFrame) -> None:
    for spelling, said in _categories(claims, clusters).items():
        by_document = _settle_states(said, clusters.usage.articles.get(spelling, []))
        usual, *others = _senses(spelling, by_document, clusters)
        namesakes = [
            sense
            for sense in others
            if _stands_apart(sense, usual, by_document, len(clusters.usage.documents[spelling]))
        ]
        if namesakes:
            _divide(spelling, [usual, *namesakes], clusters)
    for spelling, articles in sorted(clusters.usage.articles.items()):
        if " " in spelling and clusters.kind.get(spelling) == "person":
            _split_articles(spelling, articles, clusters)


def _split_articles(spelling: str, articles: list[int], clusters: Clusters) -> None:
    """A title with a qualifier, as in *John Adams (composer)*, says that there is another of that name."""
    for article in articles:
        own = (spelling, article)
        others = [use for use in clusters.uses(spelling) if use != own]
        if others and (clusters.usage.titles[article] or "").endswith(")"):
            context = clusters.context_of([own])
            tied = [
                use
                for use in others
                if use[1] not in articles and clusters.ties_to(use, *context)[0] >= TELLING
            ]
            if len(tied) < _TIED * len(others):
                clusters.split_off(spelling, [own], "person")


def _categories(claims: pl.DataFrame, clusters: Clusters) -> dict[str, dict[int, Counter[str]]]:
    """For the spellings that are put in several categories, how surely each document does so."""
    labels = claims.filter("sure", pl.col("pattern") != "verb")
    labels = labels.with_columns(category=_category(labels, clusters.language)).drop_nulls("category")
    disputed = labels.filter(pl.col("category").n_unique().over("spelling") > 1)
    surest = disputed.group_by("spelling", "document", "category").agg(pl.col("chance").max())
    found: defaultdict[str, dict[int, Counter[str]]] = defaultdict(dict)
    for spelling, document, category, chance in surest.sort(pl.all()).iter_rows():
        found[spelling].setdefault(document, Counter())[category] = chance
    return found


def _category(labels: pl.DataFrame, language: Language) -> pl.Expr:
    vocabulary = entity_words(language.code)
    by_noun = dict.fromkeys(language.roles - language.impersonal, "person")
    by_noun |= {noun: kind for noun, kind in language.kinds.items() if kind == "organisation"}
    by_noun |= {noun: category for category, nouns in vocabulary.categories.items() for noun in nouns}
    countries = {
        word: key(place) for word, place in language.places.items() if place not in vocabulary.continents
    }
    countries |= {place: place for place in countries.values()}

    def country_in(phrase: str) -> str | None:
        said = f" {key(phrase)} "
        return next((countries[word][:_STEM] for word in sorted(countries) if f" {word} " in said), None)

    is_division = labels["noun"].is_in(list(vocabulary.divisions))
    within = mapped(labels.select(pl.when(is_division).then("phrase")).to_series(), country_in)
    by_word = (pl.col(column).replace_strict(by_noun, default=None) for column in ("noun", "head"))
    return (
        pl.when(~pl.col("spelling").str.contains(pl.lit(within), literal=True))
        .then(pl.lit("division"))
        .when(is_division)
        .then(pl.lit(_STATE))
        .otherwise(pl.coalesce(by_word))
    )


def _settle_states(by_document: dict[int, Counter[str]], articles: list[int]) -> dict[int, Counter[str]]:
    """A plain *state* is a division if some document calls it one, and no article calls it a country."""
    said = {category for chances in by_document.values() for category in chances}
    is_country = any("country" in by_document.get(article, ()) for article in articles)
    if "division" in said and not is_country:
        meaning = "division"
    else:
        meaning = "country" if "country" in said or "settlement" not in said else "settlement"
    return {
        document: Counter({meaning if each == _STATE else each: chance for each, chance in chances.items()})
        for document, chances in by_document.items()
    }


def _senses(spelling: str, by_document: dict[int, Counter[str]], clusters: Clusters) -> list[_Sense]:
    """Each document votes for one category. The usual meaning is first."""
    senses: dict[str, _Sense] = {}
    articles = clusters.usage.articles.get(spelling, ())
    for document, chances in by_document.items():
        ((category, chance),) = chances.most_common(1)
        sense = senses.setdefault(category, _Sense(category))
        sense.support += chance
        sense.documents.add(document)
        sense.has_article |= document in articles
    kind = clusters.kind.get(spelling)

    def rank(sense: _Sense) -> tuple[bool, bool, float]:
        # Writers say "the state of" just because the name alone means something else.
        support = sense.support / 2 if sense.category == "division" else sense.support
        return kind_of(sense.category) != kind, not sense.has_article, -support

    return sorted(senses.values(), key=rank)


def _stands_apart(sense: _Sense, usual: _Sense, by_document: dict[int, Counter[str]], uses: int) -> bool:
    pair = {sense.category, usual.category}
    both_of_one_thing = sum(pair <= chances.keys() for chances in by_document.values())
    if pair in _FIGURATIVE or 2 * both_of_one_thing >= len(sense.documents):
        return False
    if uses <= _RARE:
        return True
    least = max(_LEAST_SHARE * usual.support, _LABELLED * uses)
    if sense.category == "division" and usual.category == "country":
        least = _RIVAL_SHARE * usual.support  # any country is called a state now and then
    is_attested = sense.support >= max(_WITNESSES, least) and not (
        usual.has_article and sense.category == "settlement"
    )
    return (sense.has_article or is_attested) and (usual.has_article or usual.support >= _WITNESSES)


def _divide(spelling: str, senses: list[_Sense], clusters: Clusters) -> None:
    """A document that gives no category goes to the sense whose names it shares."""
    shares = [[(spelling, document) for document in sorted(sense.documents)] for sense in senses]
    contexts = [clusters.context_of(uses) for uses in shares]
    labelled = {use for uses in shares for use in uses}
    head_start = max(math.log(len(clusters.uses(spelling))), TELLING / 2)  # in doubt, the usual meaning
    as_person = set(clusters.usage.as_person.get(spelling, ()))
    for use in clusters.uses(spelling):
        if use not in labelled:
            scores = [sum(clusters.ties_to(use, *context)) for context in contexts]
            scores[0] += head_start
            for number, sense in enumerate(senses):
                if (sense.category == "person") == (use[1] in as_person):
                    scores[number] += TELLING / 2
            shares[scores.index(max(scores))].append(use)
    clusters.kind[spelling] = kind_of(senses[0].category)
    for sense, uses in zip(senses[1:], shares[1:], strict=True):
        clusters.split_off(spelling, uses, kind_of(sense.category))
