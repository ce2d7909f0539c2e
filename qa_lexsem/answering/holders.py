"""Function questions, by looking up who holds a role, and when."""

import re
from collections import defaultdict
from collections.abc import Sequence

from qa_lexsem.answering import holder_options, looked_up, term_reasons
from qa_lexsem.answering.asked_office import AskedOffice
from qa_lexsem.answering.candidate_names import spans_of
from qa_lexsem.answering.holder_objections import objection_to
from qa_lexsem.answering.holder_options import MODEL, Option
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Candidate, Question, Support
from qa_lexsem.questions import linking
from qa_lexsem.questions.phrasing import trimmed
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key

SURE = 0.5  # below this the host tries the text, and the answers count as evidence for its candidates
DECISIVE = 0.7  # an answer from the very office that makes a search by wording needless
GUESS = 0.25  # below this a holder is not given for a time that the office's terms leave open
WELL_KNOWN = 3  # holders; for the years of such an office the text has no more than its terms
ANSWERS = 10
EVIDENCE = 3
_NICKNAME = re.compile(r' ["“][^"”]+["”] ')


@hookimpl(trylast=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if not asks_for_holder(question) or kb.method == "paper":
        return None
    if kb.roles.current().verdicts.get(question.focus or "") is False:
        return []
    asked, answers = kb.cached(_look_up, question)
    if answers and answers[0].score >= SURE:
        return list(answers)
    if asked.offices and asked.restriction != "none":
        guesses = [answer for answer in answers if answer.score >= GUESS]
        if guesses or _is_settled(asked):
            return guesses
    is_unknown = not answers and question.organisation and linking.is_unknown(question.organisation, kb)
    return [] if is_unknown else None


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if not asks_for_holder(question) or kb.method == "paper":
        return None
    asked, answers = kb.cached(_look_up, question)
    supports = looked_up.supports(answers, candidates, kb)
    for i, span in enumerate(spans_of(candidates, kb)):
        if objection := objection_to(span.entity, candidates[i].context or "", asked):
            supports[i] = Support(reasons=(objection,), conflict=True)
    return supports


def weighed(question: Question, kb: KnowledgeBase) -> list[Answer]:
    """The answers from the tables, best first, the doubtful ones too."""
    return kb.cached(_look_up, question)[1] if asks_for_holder(question) else []


def _is_settled(asked: AskedOffice) -> bool:
    """Whether the terms show that there is no answer. Otherwise the host may find one that gave no claim."""
    question = asked.question
    terms = [term for office in asked.offices for term in office.terms]
    if question.after:
        return any(term.is_current and term.key in asked.neighbours for term in terms)
    if question.year and not asked.says_more:
        is_well_known = len({term.key for term in terms}) >= WELL_KNOWN
        return is_well_known or not any(term.allows(question.year) for term in terms)
    return asked.restriction == "current"


def asks_for_holder(question: Question) -> bool:
    return bool(question.focus) and (question.type == "function" or question.organisation is not None)


def _look_up(question: Question, kb: KnowledgeBase) -> tuple[AskedOffice, list[Answer]]:
    asked = AskedOffice(question, kb)
    found = list(holder_options.of_office(asked))
    answers = _answers(found, asked, kb)
    if not answers or answers[0].score < DECISIVE:
        answers = _answers([*found, *holder_options.by_wording(asked)], asked, kb)
    return asked, answers


def _answers(found: list[Option], asked: AskedOffice, kb: KnowledgeBase) -> list[Answer]:
    """An answer for each person, best first, with the chances of their options added up."""
    chances = kb.weights[MODEL].chances(
        [option.features for option in found], holder_options.none_of_them(asked)
    )
    persons = _by_person(sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]))
    totals = [sum(chance for chance, _ in own) for own in persons]
    if asked.restriction == "none":
        totals = _shared(totals, [own[0][1] for own in persons])
    ranked = sorted(zip(totals, persons, strict=True), key=lambda pair: -pair[0])[:ANSWERS]
    return [_answer([option for _, option in own], total, asked, kb) for total, own in ranked]


def _by_person(ranked: list[tuple[float, Option]]) -> list[list[tuple[float, Option]]]:
    """A surname alone goes with the one person who has it."""
    persons: dict[str, list[tuple[float, Option]]] = {}
    for chance, option in ranked:
        name = f" {key(option.person)}"
        alike = [other for other in persons if other.endswith(name) or name.endswith(other)]
        persons.setdefault(alike[0] if len(alike) == 1 else name, []).append((chance, option))
    return list(persons.values())


def _shared(chances: list[float], best: list[Option]) -> list[float]:
    """Where no time is asked for, holders of one office are no rivals: two founders are both right."""
    by_title = defaultdict(list)
    for chance, option in zip(chances, best, strict=True):
        by_title[option.title].append(chance)
    groups = (by_title[option.title] for option in best)
    return [
        chance * sum(group) / max(group) if chance else 0.0
        for chance, group in zip(chances, groups, strict=True)
    ]


def _answer(own: list[Option], chance: float, asked: AskedOffice, kb: KnowledgeBase) -> Answer:
    best = own[0]
    name = next((option.person for option in own if " " in option.person), best.person)
    evidence = dict.fromkeys(claim.evidence for claim in _telling(best, asked.question))
    reasons = term_reasons.of_answer(asked.question, best.person, best.term, best.title, best.features)
    text = as_answer(name, best.term.claims, asked)
    return Answer(text, min(chance, 1.0), tuple(evidence), reasons)


def as_answer(name: str, claims: list[Claim], asked: AskedOffice) -> str:
    """Without a title or land that the question has; or as its only document writes it, with a nickname."""
    if f" {asked.language.of} " in name or key(name).startswith(f"{asked.question.focus} "):
        return trimmed(name, asked.agreement.keywords, asked.kb)
    given, _, surname = name.rpartition(" ")
    if given and len({claim.doc for claim in claims}) == 1:
        for claim in claims:
            start = claim.sentence.find(f"{given} ")
            nickname = _NICKNAME.match(claim.sentence, start + len(given)) if start >= 0 else None
            if nickname and claim.sentence.startswith(surname, nickname.end()):
                return f"{given}{nickname[0]}{surname}"
    return name


def _telling(option: Option, question: Question) -> list[Claim]:
    """The claims that show what was asked come first."""

    def shows(claim: Claim) -> bool:
        if question.before or question.after:
            return bool(claim.predecessor if question.after else claim.successor)
        if question.year:
            return question.year in (claim.since, claim.year, claim.until) or bool(
                claim.since and claim.until
            )
        if question.ordinal:
            return claim.ordinal == question.ordinal
        return claim.status == "current" or (bool(claim.date) and claim.date == option.term.as_of)

    return sorted(option.term.claims, key=shows, reverse=True)[:EVIDENCE]
