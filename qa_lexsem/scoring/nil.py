"""When to give no answer."""

import math
from collections.abc import Sequence

from qa_lexsem.host.candidates import Found
from qa_lexsem.model import Answer, Candidate, Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.keywords import terms_of
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

MODEL = "nil"  # the chance that the corpus has no answer, against that of the first answer being right
_DOUBT, _FLOOR = 0.3, 0.1


def asks_the_unknown(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> bool:
    """Whether the question is about a name that neither the corpus nor any candidate's context mentions."""
    names = list(question.names)
    if question.type != "definition":
        # A compound whose parts the corpus has, or a run of known words, may just be put differently.
        unseen = {term.word for term in terms_of(question, kb).all if not term.frequency}
        organisation = question.organisation if question.type == "function" else None
        names = [
            name
            for name in names
            if not unseen.isdisjoint(words(name)) or (name == organisation and " " in name)
        ]
    unknown = [name for name in names if linking.is_unknown(name, kb)]
    if not unknown:
        return False
    mentioned = [set(words(f"{candidate.text} {candidate.context or ''}")) for candidate in candidates]
    return any(not any(each.issuperset(words(name)) for each in mentioned) for name in unknown)


def is_guess(
    question: Question, answers: list[Answer], candidates: Sequence[Candidate], kb: KnowledgeBase
) -> bool:
    """Another host's candidates all stay; the built-in host's go if the corpus seems not to know."""
    if not answers or question.type == "definition" or not isinstance(candidates[0], Found):
        return False
    doubt = weights.chances(MODEL, [features(question, answers, kb)], {})[0]
    return answers[0].score < _FLOOR or doubt > _DOUBT


def features(question: Question, answers: list[Answer], kb: KnowledgeBase) -> Features:
    """A weak best answer says less beside good rivals, or where the corpus has much on the names."""
    terms = terms_of(question, kb)
    return {
        "bias": 1.0,
        "best": math.log(answers[0].score + 1e-6),
        "none": math.log(max(1 - sum(answer.score for answer in answers), 1e-4)),
        "mentions": math.log1p(min((terms.all[n].frequency for n in terms.anchors), default=50)),
        "unseen": sum(term.weight for term in terms.all if not term.frequency),
        "function": question.type == "function",
    }
