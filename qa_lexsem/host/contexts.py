"""Reranking by word overlap: how well a candidate's own context fits the question."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.host.surroundings import OF_PLACE, OF_SENTENCE, Surroundings
from qa_lexsem.languages import Language
from qa_lexsem.model import Candidate, Question, Support
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.scoring.reranking import weights_for
from qa_lexsem.scoring.scales import beliefs
from qa_lexsem.store import KnowledgeBase

MODEL = Model(
    "contexts",
    {
        **OF_SENTENCE,
        **OF_PLACE,
        "echo": "the question names the candidate itself",
        "partial echo": "the share of its words that the question has, the focus aside",
        "cuts capitals": "a capitalised word stands right beside it",
        "runs on": "a content word follows it with nothing between",
    },
    positive=["covered", "focus just before"],
    negative=["echo", "missing name"],
)
_REACH = 400  # characters on each side of the candidate, where a host passes a whole document
_SENTENCE_END = re.compile(r"[.!?](?<=[a-z\d)\"”]{2}.)\s+(?=[A-Z\"“])|\n")
_NEXT_WORD = re.compile(r"[ -](\w+)")


class _Place(NamedTuple):
    """Where a candidate stands."""

    sentence: str
    passage: str
    doc: str | None


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if kb.method == "paper" or not _is_of_use(question, candidates):
        return None
    fitted = weights_for(MODEL, candidates, kb.weights)
    sentences, found = _read(question, candidates, kb)
    shared = {place: (fitted.score(each), _sentence_reasons(each)) for place, each in sentences.items()}
    supports = []
    for place, own in found:
        weight, reasons = shared[place] if place else (0.0, ())
        supports.append(Support(weight + fitted.score(own), _own_reasons(own, question) + reasons))
    return supports


def features(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> list[Features]:
    if not _is_of_use(question, candidates):
        return [{} for _ in candidates]
    sentences, found = _read(question, candidates, kb)
    return [own | sentences[place] if place else own for place, own in found]


def _is_of_use(question: Question, candidates: Sequence[Candidate]) -> bool:
    """A calibrated score has weighed the context already."""
    return question.type != "definition" and any(each.scale != "calibrated" for each in candidates)


def _read(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> tuple[dict[_Place, Features], list[tuple[_Place | None, Features]]]:
    """The features of each sentence, and each candidate's place with its own features."""
    keywords = keywords_of(question, kb)
    plausible = beliefs(candidates, kb.weights).plausible
    places = [_place(each) if matters else None for each, matters in zip(candidates, plausible, strict=True)]
    surroundings = {place: Surroundings(place.sentence, keywords) for place in set(places) if place}
    found: list[tuple[_Place | None, Features]] = []
    for candidate, place, matters in zip(candidates, places, plausible, strict=True):
        own: Features = {}
        if matters:
            spelling = kb.language.name_key(candidate.text)
            own = surroundings[place].of_place(spelling) if place else {}
            own["partial echo"], own["echo"] = keywords.echo(spelling)
        if place and (boundary := _boundary(candidate.text, place.sentence, kb.language)):
            own[boundary] = 1.0
        found.append((place, own))
    return _in_corpus(surroundings, kb), found


def _place(candidate: Candidate) -> _Place | None:
    context = candidate.context
    if not context:
        return None
    at = max(context.find(candidate.text), 0)
    if len(context) > 2 * _REACH:
        start = max(at - _REACH, 0)
        context, at = context[start : at + _REACH], at - start
    sentence = next(sentence for end, sentence in _sentences(context) if end > at)
    return _Place(sentence, context, None if candidate.doc is None else str(candidate.doc))


@lru_cache(64)  # many candidates share a context
def _sentences(passage: str) -> list[tuple[int, str]]:
    """Each with the position where it ends."""
    ends = [*(boundary.end() for boundary in _SENTENCE_END.finditer(passage)), len(passage)]
    return [(end, passage[start:end].strip()) for start, end in zip([0, *ends], ends, strict=False)]


def _in_corpus(surroundings: dict[_Place, Surroundings], kb: KnowledgeBase) -> dict[_Place, Features]:
    """A sentence that the corpus has brings its title and its neighbours; a known document its title."""
    stored = kb.passages.with_neighbours({place.sentence for place in surroundings})
    docs = {place.doc for place in surroundings if place.doc and place.sentence not in stored}
    titles = kb.passages.titles(docs) if docs else {}
    found = {}
    for place, each in surroundings.items():
        sentence, neighbours = stored.get(place.sentence, (None, ""))
        title = sentence.title if sentence else titles.get(place.doc or "")
        around = neighbours if place.passage == place.sentence else f"{neighbours} {place.passage}"
        found[place] = each.of_sentence(title, around)
    return found


def _boundary(text: str, sentence: str, language: Language) -> str | None:
    """The feature for a candidate that seems to be cut out of a longer phrase."""
    start = sentence.find(text)
    if start < 0 or not text:
        return None
    after = _NEXT_WORD.match(sentence, start + len(text))
    earlier, _, previous = sentence[:start].removesuffix(" ").rpartition(" ")
    if (after and after[1][0].isupper()) or (earlier and previous.istitle() and previous.isalpha()):
        return "cuts capitals"
    return "runs on" if after and after[1] not in language.stop_words else None


def _own_reasons(own: Features, question: Question) -> tuple[str, ...]:
    if own.get("echo"):
        return ("the question names it",)
    return (f"its context calls it {question.focus}",) if own.get("focus just before") else ()


def _sentence_reasons(sentence: Features) -> tuple[str, ...]:
    coverage = f"its context has {sentence['covered']:.0%} of the question"
    return (
        (coverage, "its context lacks a name from the question")
        if sentence.get("missing name")
        else (coverage,)
    )
