"""Proposals for function nouns, by the paper's section 5 or by the default score."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from qa_lexsem.functions.scoring import Scorer
from qa_lexsem.functions.spelling import is_word, tidy
from qa_lexsem.functions.table import FunctionTable
from qa_lexsem.functions.votes import Votes, reverse_ranks
from qa_lexsem.model import Method
from qa_lexsem.store import KnowledgeBase

TOP = 1000


@dataclass(frozen=True, slots=True)
class Proposal:
    word: str
    score: int
    voters: list[tuple[str, int]]
    """The seeds that have it as a neighbour, each with its points, most first."""


def propose(
    table: FunctionTable,
    seeds: Collection[str],
    groups: Collection[str] = (),
    method: Method = "default",
    top: int = TOP,
) -> list[Proposal]:
    """The best words that are no seeds and have no verdict yet. A rejected seed does not vote."""
    kb = table.kb
    verdicts = kb.roles.current().verdicts
    rejected = {word for word, accepted in verdicts.items() if not accepted}
    seeds = set(seeds) - rejected
    done = seeds | verdicts.keys()
    if method == "paper":
        votes = _as_verdicts_spell_them(reverse_ranks(kb.thesaurus.paper_neighbours(seeds)))
        scores = {word: votes[word].total() for word in votes.keys() - done if word not in groups}
    else:
        votes = default_votes(seeds, kb)
        scorer = Scorer(kb, table.usage, votes, seeds=seeds, rejected=rejected, groups=groups)
        scores = {word: scorer.score(word) for word in candidates(votes, table) - done}
    best = sorted(filter(is_word, scores), key=lambda word: (-scores[word], word))[:top]
    return [Proposal(word, scores[word], votes.get(word, Counter()).most_common()) for word in best]


def default_votes(seeds: Collection[str], kb: KnowledgeBase) -> Votes:
    return reverse_ranks({seed: kb.thesaurus.neighbours(seed) for seed in seeds if seed.islower()})


def candidates(votes: Votes, table: FunctionTable) -> set[str]:
    """Being said of a person is evidence enough, also for a noun that is too rare for the thesaurus."""
    nouns = votes.keys() | {noun for noun, use in table.usage.items() if use.persons}
    return {noun for noun in nouns if noun.islower()}


def _as_verdicts_spell_them(votes: Votes) -> Votes:
    """Capitalised stems are names. A word with an inner capital is judged in lower case, like any other."""
    merged = defaultdict[str, Counter[str]](Counter)
    for word, points in votes.items():
        if not word[0].isupper():
            merged[tidy(word)] |= points
    return dict(merged)
