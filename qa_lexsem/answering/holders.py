"""Function questions, by looking up who holds a role, and when."""

from collections import defaultdict
from collections.abc import Sequence

from qa_lexsem.answering import looked_up, term_reasons
from qa_lexsem.answering.candidate_names import spans_of
from qa_lexsem.answering.holder_options import MODEL, Option, Options
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Candidate, Entity, Question, Support
from qa_lexsem.questions import linking
from qa_lexsem.questions.phrasing import trimmed
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import key

SURE = 0.5  # below this the host tries the text, and the answers count as evidence for its candidates
DECISIVE = 0.9  # an answer from the very office that makes a search by wording needless
GUESS = 0.2  # below this a holder is not given for a time that the office's terms leave open
ANSWERS = 10
EVIDENCE = 3


@hookimpl(trylast=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if not asks_for_holder(question) or kb.method == "paper":
        return None
    if kb.roles.current().verdicts.get(question.focus or "") is False:
        return []
    options, answers = kb.cached(_look_up, question)
    if answers and answers[0].score >= SURE:
        return list(answers)
    if options.offices and options.restriction != "none":
        # The text has nothing on the office's terms that they lack, so the host could only guess.
        return [answer for answer in answers if answer.score >= GUESS]
    is_unknown = not answers and question.organisation and linking.is_unknown(question.organisation, kb)
    return [] if is_unknown else None


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if not asks_for_holder(question) or kb.method == "paper":
        return None
    options, answers = kb.cached(_look_up, question)
    supports = looked_up.supports(answers, candidates, kb)
    for i, span in enumerate(spans_of(candidates, kb)):
        if span.entity and (objection := _objection(span.entity, candidates[i].context or "", options)):
            supports[i] = Support(reasons=(objection,), conflict=True)
    return supports


def weighed(question: Question, kb: KnowledgeBase) -> list[Answer]:
    """The answers from the tables, best first, the doubtful ones too."""
    return kb.cached(_look_up, question)[1] if asks_for_holder(question) else []


def _objection(entity: Entity, context: str, options: Options) -> str | None:
    """Why a candidate cannot be right: it is known in this office at another time, or in another office."""
    kb = options.kb
    own = [term for office in options.offices for term in office.terms if term.key == entity.key]
    if own:
        year = options.question.year
        if year and not options.question.until and not any(term.allows(year) for term in own):
            return f"{term_reasons.of_term(own[0])}, so not in {year}"
        return None
    related = options.agreement.related
    for claim in kb.claims.about(entity.key) if entity.kind == "person" else ():
        is_of_role = claim.noun in related or claim.head in related
        if is_of_role and claim.organisation and claim.sentence in context and options.is_elsewhere(claim):
            return f"its context is about the {claim.noun} of {claim.organisation}"
    return None


def asks_for_holder(question: Question) -> bool:
    return bool(question.focus) and (question.type == "function" or question.organisation is not None)


def _look_up(question: Question, kb: KnowledgeBase) -> tuple[Options, list[Answer]]:
    options = Options(question, kb)
    found = options.of_office()
    answers = _answers(found, options, kb)
    if not answers or answers[0].score < DECISIVE:
        answers = _answers(found + options.by_wording(), options, kb)
    return options, answers


def _answers(found: list[Option], options: Options, kb: KnowledgeBase) -> list[Answer]:
    """An answer for each person, best first, with the chances of their options added up."""
    chances = kb.weights[MODEL].chances([option.features for option in found], options.none)
    persons = _by_person(sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]))
    totals = [sum(chance for chance, _ in own) for own in persons]
    if options.restriction == "none":
        totals = _shared(totals, [own[0][1] for own in persons])
    ranked = sorted(zip(totals, persons, strict=True), key=lambda pair: -pair[0])[:ANSWERS]
    return [_answer([option for _, option in own], total, options, kb) for total, own in ranked]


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


def _answer(own: list[Option], chance: float, options: Options, kb: KnowledgeBase) -> Answer:
    best = own[0]
    name = next((option.person for option in own if " " in option.person), best.person)
    evidence = dict.fromkeys(claim.evidence for claim in _telling(best, options.question))
    reasons = term_reasons.of_answer(options.question, best.person, best.term, best.title, best.features)
    text = trimmed(name, options.agreement.keywords, kb)
    return Answer(text, min(chance, 1.0), tuple(evidence), reasons)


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
