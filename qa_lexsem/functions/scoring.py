"""The default score: the log-odds that a noun names a role, from the seeds' votes and from its use."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from statistics import fmean

from qa_lexsem.functions.votes import Votes, reverse_ranks
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.usage import Usage
from qa_lexsem.text import fold
from qa_lexsem.thesaurus.settings import NEIGHBOURS

_FOR = {
    "votes of seeds": "log of the reverse-rank points from the seeds, in first places",
    "said of persons": "log of the ratio of persons to other names that it labels",
    "takes an organisation": "log of its function rows, as far as it is said of persons",
    "personal neighbours": "how surely its nearest neighbours are said of persons",
    "personal head": "how surely its compound head is said of persons",
}
_AGAINST = {
    "votes of rejected words": "their share of all its votes",
    "seldom said of a person": "log of how far its persons fall short of a role noun's, for its frequency",
    "rejected head": "its compound head was rejected",
    "group": "it is under *group* in the wordnet",
    "capitalised": "the share of its uses with a capital",
    "no noun": "the share of its uses as a verb or an adjective",
    "broken lemma": "it is no well-formed singular",
}
_NEUTRAL = {
    "prior": "always 1",
    "has neighbours": "it is frequent enough for the thesaurus",
    "compound": "it has a head",
}
MODEL = Model("function_nouns", _FOR | _AGAINST | _NEUTRAL, positive=[*_FOR], negative=[*_AGAINST])

NEAREST = 20  # the neighbours that are looked at
USES_A_PERSON = 20  # a role noun labels a new person at least once in so many uses
RARE = 10  # uses; below this, a lack of persons says little
# A compound of a seed is nearly always right, but accepting it adds no row, so it can wait.
PRIORITY_OF_LISTED = 0.35
_WELL_FORMED = re.compile(r"[^\W\d_]{2,}(?:[- ][^\W\d_]+)*")


class Scorer:
    def __init__(
        self,
        kb: KnowledgeBase,
        usage: Mapping[str, Usage],
        votes: Votes,
        *,
        seeds: Collection[str],
        rejected: Collection[str],
        groups: Collection[str],
    ) -> None:
        self._kb, self._usage, self._votes = kb, usage, votes
        self._seeds, self._rejected, self._groups = seeds, rejected, groups
        self._against = reverse_ranks({word: kb.thesaurus.neighbours(word) for word in rejected})
        self._personal = cache(self._how_personal)

    def score(self, word: str) -> int:
        """In hundredths. Above 0, the evidence is for the word."""
        log_odds = self._kb.weights[MODEL].score(self.features(word))
        if log_odds > 0 and self._head(word) in self._seeds:
            log_odds *= PRIORITY_OF_LISTED
        return round(100 * log_odds)

    def features(self, word: str) -> Features:
        use, seen = self._usage.get(word, Usage()), self._kb.words.get(fold(word))
        votes = self._votes.get(word, Counter()).total() / NEIGHBOURS
        against = self._against.get(word, Counter()).total() / NEIGHBOURS
        # Any frequent noun is said of a few persons, if only by the parser's mistakes.
        shortfall = (seen.frequency + RARE) / (USES_A_PERSON * use.persons + RARE)
        features = {
            "prior": 1.0,
            "votes of seeds": math.log1p(votes),
            "votes of rejected words": against / (against + votes + 1),
            "said of persons": math.log((use.persons + 1) / (use.others + 1)),
            "takes an organisation": self._personal(word) * math.log1p(use.unique),
            "seldom said of a person": math.log(max(1, shortfall)),
            "capitalised": seen.capital,
            "no noun": seen.verb + seen.adjective,
        }
        if neighbours := self._kb.thesaurus.neighbours(word, NEAREST):
            features["has neighbours"] = 1.0
            features["personal neighbours"] = fmean(self._personal(each.word) for each in neighbours)
        if head := self._head(word):
            features |= {"compound": 1.0, "personal head": self._personal(head)}
        if head in self._rejected:
            features["rejected head"] = 1.0
        if word in self._groups:
            features["group"] = 1.0
        if seen.noun not in (None, word) or not _WELL_FORMED.fullmatch(word):
            features["broken lemma"] = 1.0
        return features

    def _head(self, word: str) -> str | None:
        return self._usage.get(word, Usage()).head or self._kb.words.get(fold(word)).head

    def _how_personal(self, word: str) -> float:
        """From 0 to 1: how surely a noun is said of persons. Being a seed counts as one more person."""
        if word in self._rejected:
            return 0.0
        use = self._usage.get(word, Usage())
        persons = use.persons + 1 if word in self._seeds else use.persons
        return persons / (persons + use.others + 1)
