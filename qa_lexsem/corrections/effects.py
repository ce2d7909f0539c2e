"""Saying so when a verdict or a correction has taken an answer away."""

from collections.abc import Callable, Sequence

from qa_lexsem.model import Question
from qa_lexsem.questions import linking
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.corrections import Correction
from qa_lexsem.text import fold, key, words


def why_missing(
    question: Question,
    answers: Sequence[str],
    ask: Callable[[KnowledgeBase], Sequence[str]],
    kb: KnowledgeBase,
) -> tuple[str, ...]:
    """Notes on what people's decisions took from `answers`. `ask` gives the answers of any knowledge base."""
    corrections = [each for each in kb.corrections.current() if each.action in ("is not", "not same as")]
    rejected = _rejected_nouns(question, kb)
    if not corrections and not rejected:
        return ()
    uncorrected = ask(kb.uncorrected)
    is_list = question.type == "list"
    lost = [text for text in uncorrected if text not in answers] if is_list else uncorrected[:1]
    notes = []
    for text in lost:
        if is_list or text not in answers[:1]:
            causes = [f"the correction “{each}”" for each in _corrections_behind(text, question, kb)]
            causes += [
                f"the verdict that rejects “{noun}”" for noun in _nouns_behind(text, rejected, question, kb)
            ]
            if causes:
                fate = "is no longer first" if text in answers else "is missing"
                notes.append(f"The answer “{text}” {fate} because of {' and '.join(causes)}.")
    return tuple(notes)


def _rejected_nouns(question: Question, kb: KnowledgeBase) -> set[str]:
    if question.type != "function":
        return set()
    return {noun for noun, accepted in kb.roles.current().verdicts.items() if not accepted}


def _corrections_behind(answer: str, question: Question, kb: KnowledgeBase) -> list[Correction]:
    """Those that name the answer or what was asked about, and bear on the question."""
    asked = [
        name for name in (question.focus, question.organisation, question.member, *question.names) if name
    ]
    current = kb.corrections.current()
    of_answer = current.naming(_spellings(answer, kb))
    of_question = current.naming(spelling for name in asked for spelling in _spellings(name, kb))
    said = words(f"{answer} {question.text} {question.focus or ''}")

    def is_said(correction: Correction) -> bool:
        return any(word.endswith(key(correction.value)) for word in said)

    both = list(dict.fromkeys(of_answer + of_question))
    denials = [each for each in both if each.action == "is not" and is_said(each)]
    denials = denials or [each for each in of_answer if each.action == "is not"]
    return denials + [each for each in both if each.action == "not same as"]


def _spellings(name: str, kb: KnowledgeBase) -> list[str]:
    entities = [match.entity for match in linking.find(name, kb.uncorrected)]
    known = [name, *(spelling for entity in entities for spelling in (entity.name, *entity.aliases))]
    return [joined for spelling in known for joined in kb.corrections.current().merged_with(spelling)]


def _nouns_behind(answer: str, rejected: set[str], question: Question, kb: KnowledgeBase) -> list[str]:
    """The rejected noun that was asked for, or else those that the corpus says of the answer."""
    focus = question.focus or ""
    if asked := rejected & {focus, kb.words.get(fold(focus)).head}:
        return sorted(asked)
    corpus = kb.uncorrected
    claims = [
        claim
        for match in linking.find(answer, corpus)
        for claim in corpus.claims.about(match.entity.key, doubtful=True)
    ]
    return sorted(rejected & {noun for claim in claims for noun in (claim.noun, claim.head)})
