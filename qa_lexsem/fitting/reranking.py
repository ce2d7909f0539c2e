"""The rerankers are fitted as one model, since their evidence is added up."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from qa_lexsem.answering import classes, holders, looked_up, spans
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.host import contexts
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.model import Candidate
from qa_lexsem.scoring import reranking
from qa_lexsem.scoring.features import Features, Fitted, Model
from qa_lexsem.scoring.scales import beliefs
from qa_lexsem.scoring.weights import Weights

PARTS = (reranking.MODEL, spans.MODEL, contexts.MODEL, classes.MODEL, looked_up.MODEL)
MODEL = Model(
    "reranking",
    {f"{part.name}/{name}": meaning for part in PARTS for name, meaning in part.features.items()},
    [f"{part.name}/{name}" for part in PARTS for name in part.positive],
    [f"{part.name}/{name}" for part in PARTS for name in part.negative],
)


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    """Among the host's candidates, or else the built-in host's."""
    kb, question = lex.kb, lex.analyse(example.posed.text)
    candidates: Sequence[Candidate] | None = example.posed.candidates
    if candidates is None and not question.unsupported:
        candidates = lex.hook.lexsem_candidates(question=question, kb=kb)
    if not candidates:
        return
    candidates = tuple(candidates)
    host = beliefs(candidates, kb.weights)
    of_class = classes.features(question, candidates, kb)
    conflicts = ["alien" in features for features in of_class]
    for i, support in enumerate(holders.lexsem_rerank(question, candidates, kb) or ()):
        conflicts[i] |= support.conflict
    scores, none = reranking.features(question, host, conflicts)
    found = {
        reranking.MODEL: scores,
        spans.MODEL: spans.features(question, candidates, kb),
        contexts.MODEL: contexts.features(question, candidates, kb),
        classes.MODEL: of_class,
        looked_up.MODEL: looked_up.features(holders.weighed(question, kb), candidates, kb),
    }
    options: list[Features] = [{} for _ in candidates]
    for part, rows in found.items():
        for option, features in zip(options, rows, strict=True):
            option |= _marked(part, features)
    right = [example.is_right(candidate.text) for candidate in candidates]
    yield Choice(options, right, _marked(reranking.MODEL, none), variant=host.host)


def joined(weights: Weights) -> Fitted:
    """The weights of all parts, as those of the one model."""
    whole = Fitted({})
    hosts = {host for part in PARTS for host in weights[part].variants}
    for part in PARTS:
        whole.weights.update(_marked(part, weights[part].weights))
        for host in hosts:
            whole.variants.setdefault(host, {}).update(_marked(part, weights[part].variant(host).weights))
    return whole


def split(whole: Fitted) -> dict[str, Fitted]:
    """The weights of each part, by its name."""
    return {
        part.name: Fitted(
            _own(part, whole.weights),
            {host: _own(part, weights) for host, weights in whole.variants.items()},
            whole.provenance,
        )
        for part in PARTS
    }


def _marked(part: Model, features: Mapping[str, float]) -> Features:
    return {_mark(part.name, name): value for name, value in features.items() if value}


@cache  # one string for each name, where there are millions of features
def _mark(part: str, feature: str) -> str:
    return f"{part}/{feature}"


def _own(part: Model, weights: Features) -> Features:
    prefix = f"{part.name}/"
    return {name.removeprefix(prefix): weight for name, weight in weights.items() if name.startswith(prefix)}
