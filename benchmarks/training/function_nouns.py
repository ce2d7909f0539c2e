"""Which nouns name a role, from the model-labelled words in benchmarks/function_nouns/."""

from collections.abc import Iterator
from pathlib import Path

from question_sets import Bench

from qa_lexsem.fitting.examples import Choice
from qa_lexsem.fitting.logit import fold_of
from qa_lexsem.functions import scoring
from qa_lexsem.functions.proposals import candidates, default_votes
from qa_lexsem.functions.seeds import Senses
from qa_lexsem.functions.table import FunctionTable

MODEL = scoring.MODEL
PENALTY = 1.0
AFTER = ("claims",)
LABELS = Path(__file__).parents[1] / "function_nouns"
HELD_OUT, REJECTED = 0, 1  # folds of the words: one is kept for measuring, and one plays a reviewer's part


def labelled(lang: str, kind: str) -> set[str]:
    return set((LABELS / f"{lang}-{kind}.txt").read_text("utf-8").splitlines())


def choices(bench: Bench) -> Iterator[Choice]:
    """Each word as a first expansion sees it, from the wordnet, and as a later one does, after rejections."""
    for lang in ("nl", "en"):
        kb = bench.load(lang).kb
        table, senses = FunctionTable(kb), Senses(kb)
        roles, others = labelled(lang, "roles"), labelled(lang, "others")
        reviewed = {word for word in others if fold_of(word) == REJECTED}
        for source, rejected in (("wordnet", set()), ("current", reviewed)):
            seeds = senses.seeds(source) - rejected
            votes = default_votes(seeds, kb)
            scorer = scoring.Scorer(
                kb, table.usage, votes, seeds=seeds, rejected=rejected, groups=senses.under("group")
            )
            for word in sorted(candidates(votes, table) & (roles | others) - seeds):
                if fold_of(word) != HELD_OUT and not (rejected and fold_of(word) == REJECTED):
                    yield Choice.binary(scorer.features(word), word in roles, document=word, source=lang)
