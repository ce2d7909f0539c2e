"""Adapting the shipped weights to a user's own questions and host."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from types import ModuleType

from qa_lexsem.fitting import abstention, combination, definitions, logit, nil, offices, reranking
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.scoring.features import Fitted
from qa_lexsem.scoring.weights import Weights

type Load = Callable[[Weights], Lexsem]
type Track = Callable[[Sequence[Example], str], Iterable[Example]]

STAGES = (definitions, offices, reranking, nil, combination, abstention)
"""Each learns from what the earlier ones give."""
_PENALTIES = (64.0, 16.0, 4.0, 1.0)  # from hardly leaving the shipped weights to trusting the questions


@dataclass(frozen=True)
class Adaptation:
    weights: Weights
    """The shipped ones, unless the adapted ones do better."""
    questions: int
    shipped: int
    """The questions whose first answer is right with the shipped weights."""
    adapted: int
    """Likewise with weights that were adapted without the question's document."""

    @property
    def helps(self) -> bool:
        return bool(self.weights.own or self.weights.backwards)


def adapt(examples: Sequence[Example], load: Load, track: Track = lambda examples, _: examples) -> Adaptation:
    """`load` opens the knowledge base with some weights, and `track` may show the progress of a step."""
    fold_of = _folds(examples)
    backwards = _runs_backwards(examples)
    # The weights without each fold in turn, and last those from all questions.
    adapted: list[dict[str, Fitted]] = [{} for _ in range(logit.FOLDS + 1)]
    for stage in STAGES:
        with load(Weights(adapted[-1], backwards)) as lex:
            choices = [
                replace(choice, document=fold_of(example), source=example.source)
                for example in track(examples, f"Fitting {stage.MODEL.name}")
                if stage is not nil or example.posed.candidates is None  # it is about the built-in host
                for choice in stage.choices(example, lex)
            ]
        for own, fitted in zip(adapted, _adapt_stage(stage, choices), strict=False):
            own |= fitted

    def right(weights: Weights, questions: Sequence[Example], step: str) -> int:
        with load(weights) as lex:
            return sum(example.is_answered_by(lex) for example in track(questions, step))

    shipped = right(Weights(), examples, "Trying the shipped weights")
    validated = sum(
        right(
            Weights(own, backwards),
            [example for example in examples if logit.fold_of(fold_of(example)) == fold],
            f"Validating fold {fold + 1}",
        )
        for fold, own in enumerate(adapted[:-1])
    )
    final = Weights(adapted[-1], backwards)
    helps = validated > shipped and right(final, examples, "Trying the adapted weights") >= shipped
    return Adaptation(final if helps else Weights(), len(examples), shipped, validated)


def _folds(examples: Sequence[Example]) -> Callable[[Example], str]:
    """What keeps questions together in cross-validation: their document, if there are enough of those."""
    if len({example.document for example in examples}) >= 2 * logit.FOLDS:
        return lambda example: example.document
    return lambda example: example.posed.text


def _runs_backwards(examples: Sequence[Example]) -> bool:
    """Whether the right candidates stand nearer to the host's last than to its first."""
    forwards = backwards = 0.0
    for example in examples:
        ranked = example.posed.candidates or []
        if ranked and ranked[0].scale != "order":
            ranked = sorted(ranked, key=lambda candidate: -(candidate.score or 0.0))
        if ranks := [rank for rank, each in enumerate(ranked) if example.is_right(each.text)]:
            forwards += 1 / (1 + ranks[0])
            backwards += 1 / (len(ranked) - ranks[-1])
    return backwards > forwards


def _adapt_stage(stage: ModuleType, choices: list[Choice]) -> list[dict[str, Fitted]]:
    """A stage's weights without each fold and with all; none if the shipped ones predict as well."""
    if not any(choice.options for choice in choices):
        return []
    prior = reranking.joined(Weights()) if stage is reranking else Weights()[stage.MODEL]
    best, least = None, logit.loss([prior] * logit.FOLDS, choices)
    for penalty in _PENALTIES:
        fits = logit.fit_folds(stage.MODEL, choices, penalty, prior)
        if (loss := logit.loss(fits, choices)) < least:
            best, least = (penalty, fits), loss
    if best is None:
        return []
    penalty, fits = best
    fits.append(logit.fit(stage.MODEL, choices, penalty, prior))
    if stage is reranking:
        return [reranking.split(_spare_other_hosts(fitted, prior, choices)) for fitted in fits]
    return [{stage.MODEL.name: fitted} for fitted in fits]


def _spare_other_hosts(fitted: Fitted, prior: Fitted, choices: list[Choice]) -> Fitted:
    """A host with calibrated scores, such as the built-in one, is adapted apart from all others."""
    seen = {choice.variant == "calibrated" for choice in choices}
    spared = {host: weights for host, weights in prior.variants.items() if (host == "calibrated") not in seen}
    return replace(fitted, variants=fitted.variants | spared)
