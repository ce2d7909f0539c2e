"""Saying so when a verdict or a correction has taken an answer away."""

from collections.abc import Callable, Iterable, Sequence

from qa_lexsem.answering import offices
from qa_lexsem.model import Entity, Question
from qa_lexsem.pooling.offices import posts
from qa_lexsem.questions import linking
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.corrections import Correction
from qa_lexsem.text import fold, key


def why_missing(
    question: Question,
    answers: Sequence[str],
    ask: Callable[[KnowledgeBase], Sequence[str]],
    kb: KnowledgeBase,
) -> tuple[str, ...]:
    """Notes on what people's decisions took from `answers`. `ask` gives the answers of any knowledge base."""
    if not kb.corrections.current() and not _rejected_nouns(question, kb):
        return ()
    uncorrected = ask(kb.uncorrected)
    if question.type == "list":
        return _notes([each for each in uncorrected if each not in answers], answers, question, kb)
    return _notes([each for each in uncorrected[:1] if each not in answers[:1]], answers, question, kb)


def missing_holders(role: str, organisation: str, kb: KnowledgeBase) -> tuple[str, ...]:
    """Notes on those whom people's decisions took from the holders, or the timeline, of an office."""
    question = Question(role, "function", role.strip().lower(), organisation)
    if not kb.corrections.current() and not _rejected_nouns(question, kb):
        return ()
    present, uncorrected = (
        dict.fromkeys(term.person for term in offices.timeline(role, organisation, base))
        for base in (kb, kb.uncorrected)
    )
    if uncorrected and not present and question.focus in _rejected_nouns(question, kb):
        return (f"All holders are missing because of the verdict that rejects “{question.focus}”.",)
    return _notes([person for person in uncorrected if person not in present], (), question, kb)


def _notes(
    lost_answers: list[str], answers: Sequence[str], question: Question, kb: KnowledgeBase
) -> tuple[str, ...]:
    notes = []
    for lost in lost_answers:
        if causes := _causes(lost, question, kb):
            fate = "is no longer first" if lost in answers else "is missing"
            notes.append(f"The answer “{lost}” {fate} because of {' and '.join(causes)}.")
    return tuple(notes)


def _causes(answer: str, question: Question, kb: KnowledgeBase) -> list[str]:
    corrections = [*_denials(answer, question, kb), *_separations(answer, question, kb)]
    return [f"the correction “{correction}”" for correction in corrections] + [
        f"the verdict that rejects “{noun}”" for noun in _verdicts(answer, question, kb)
    ]


def _denials(answer: str, question: Question, kb: KnowledgeBase) -> list[Correction]:
    """Those on the one whom the answer is about; of several, those whose noun was asked for or answered."""
    subject = question.focus if question.type == "definition" else question.member or answer
    by_entity = kb.cached(posts.denials)
    denials = list(
        dict.fromkeys(each for entity in _entities([subject], kb) for each in by_entity.get(entity.key, ()))
    )
    said = f"{key(answer)} {key(question.focus or '')} "
    return [denial for denial in denials if f"{key(denial.value)} " in said] or denials


def _separations(answer: str, question: Question, kb: KnowledgeBase) -> list[Correction]:
    names = [name for name in (answer, question.focus, question.organisation, question.member) if name]
    aliases = [
        alias for entity in _entities(names, kb.uncorrected) for alias in (entity.name, *entity.aliases)
    ]
    return [each for each in kb.corrections.current().naming(names + aliases) if each.action == "not same as"]


def _verdicts(answer: str, question: Question, kb: KnowledgeBase) -> list[str]:
    """The rejected noun that was asked for, or else those that the corpus says of the answer."""
    rejected, focus, corpus = _rejected_nouns(question, kb), question.focus or "", kb.uncorrected
    if asked := rejected & {focus, kb.words.get(fold(focus)).head}:
        return sorted(asked)
    claims = (
        claim
        for each in _entities([answer], corpus)
        for claim in corpus.claims.about(each.key, doubtful=True)
    )
    return sorted(rejected & {noun for claim in claims for noun in (claim.noun, claim.head)})


def _rejected_nouns(question: Question, kb: KnowledgeBase) -> set[str]:
    if question.type != "function":
        return set()
    return {noun for noun, accepted in kb.roles.current().verdicts.items() if not accepted}


def _entities(names: Iterable[str | None], kb: KnowledgeBase) -> list[Entity]:
    return [match.entity for name in names if name for match in linking.find(name, kb)]
