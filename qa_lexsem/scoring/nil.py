"""When to give no answer, and how sure to be of one that the built-in host found."""

import math
from collections.abc import Sequence
from dataclasses import replace

from qa_lexsem.model import Answer, Candidate, Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.scoring.features import Features, Model
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import words

OUTCOMES = ("right", "nil")
"""The first answer is right, or the corpus has no answer. What is left is that another answer is right."""
_SIGNS = {
    "bias": "always 1",
    "best": "the log-odds of the first answer",
    "best, if sure": "the same, where they are above 0",
    "rival": "the chance of the second answer",
    "none": "the logarithm of the chance that is left to no answer",
    "mentions": "how often the corpus has the rarest of the question's names",
    "unseen": "the weight of the keywords that the corpus lacks",
    "covered": "the weight of the keywords in the first answer's sentence and title",
    "other verb": "they have none of the question's verbs",
    "keywords": "how many keywords the question has",
    "function": "the question asks who holds a role",
    "restricted": "and it does so by year, ordinal, succession or status",
    "quantity": "it asks for a date or an amount",
    "no name": "the first answer is a common noun",
    "search query": "the question has no capitals",
}
MODEL = Model(
    "nil",
    {f"{outcome}: {sign}": meaning for outcome in OUTCOMES for sign, meaning in _SIGNS.items()},
    positive=["right: best"],
)
WEAK, LIKELY = 0.5, 0.8
"""An answer that scores under the first is shown as a weak guess; from the second on it can be relied on."""
_SMALLEST = 1e-4  # keeps logarithms finite
_COMMON = 50  # mentions, for a question without a name
_FLOOR = 0.03  # an answer that is less likely is noise


def asks_the_unknown(question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase) -> bool:
    """Whether the question is about a name that neither the corpus nor any candidate's context mentions."""
    names = list(question.names)
    if question.type != "definition":
        # A compound whose parts the corpus has, or a run of known words, may just be put differently.
        unseen = {keyword.word for keyword in keywords_of(question, kb).all if not keyword.frequency}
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


def settled(question: Question, answers: list[Answer], kb: KnowledgeBase) -> list[Answer]:
    """The built-in host's answers with their final scores, or none if the corpus seems not to know."""
    if not answers or question.type == "definition":
        return answers
    right, unknown = kb.weights[MODEL].chances(outcomes(question, answers, kb), {})
    if right < max(unknown, _FLOOR):
        return []
    first, *others = answers
    share = (1 - right) / max(1 - first.score, _SMALLEST)  # the others divide what the first leaves
    return [
        replace(first, score=right),
        *(replace(a, score=min(a.score * min(share, 1), right)) for a in others),
    ]


def outcomes(question: Question, answers: list[Answer], kb: KnowledgeBase) -> list[Features]:
    """The features of each of OUTCOMES."""
    keywords, first = keywords_of(question, kb), answers[0]
    best = math.log(max(first.score, _SMALLEST) / max(1 - first.score, _SMALLEST))
    evidence = " ".join(f"{each.title or ''} {each.sentence}" for each in first.evidence[:1])
    found = keywords.found_in(evidence)
    verbs = [number for number, keyword in enumerate(keywords.all) if keyword.is_verb]
    restrictions = (question.year, question.ordinal, question.before, question.after, question.status)
    signs = {
        "bias": 1.0,
        "best": best,
        "best, if sure": max(best, 0.0),
        "rival": answers[1].score if len(answers) > 1 else 0.0,
        "none": math.log(max(1 - sum(answer.score for answer in answers), _SMALLEST)),
        "mentions": math.log1p(min((keywords.all[n].frequency for n in keywords.anchors), default=_COMMON)),
        "unseen": sum(keyword.weight for keyword in keywords.all if not keyword.frequency),
        "covered": keywords.weight(found),
        "other verb": bool(verbs) and found.isdisjoint(verbs),
        "keywords": math.log1p(len(keywords.all)),
        "function": question.type == "function",
        "restricted": question.type == "function" and any(restrictions),
        "quantity": question.expects in ("date", "amount"),
        "no name": first.text.islower() and question.expects not in ("date", "amount"),
        "search query": not keywords.is_cased,
    }
    return [{f"{outcome}: {sign}": value for sign, value in signs.items()} for outcome in OUTCOMES]
