"""What the classes answer by themselves: *Is Sabena an airline? Which airlines are mentioned?*"""

from collections.abc import Iterable

from qa_lexsem.answering.asked_class import AskedClass
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Entity, Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.analysis import frames
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import words

_EVIDENCE = 3  # sentences for an answer
_SUBCLASS = 0.6  # the nearness of a noun at most two steps under the class in the wordnet


@hookimpl(trylast=True)
def lexsem_members(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if not question.focus or not (question.type in ("membership", "list") or _asks_for_any(question, kb)):
        return None
    asked = kb.cached(AskedClass, question.focus)
    if question.type == "membership":
        return _verdict(question, asked, kb)
    members = _listed(question, asked, kb)
    return members if members or question.type == "list" else None


def _asks_for_any(question: Question, kb: KnowledgeBase) -> bool:
    """*Name a Belgian airline* asks for nothing but a member."""
    if question.type != "which" or kb.language.indefinite.isdisjoint(words(question.text)):
        return False
    keywords = keywords_of(question, kb)
    return len(keywords.found_in(" ".join([question.focus or "", *question.modifiers]))) == len(keywords.all)


def _listed(question: Question, asked: AskedClass, kb: KnowledgeBase) -> list[Answer]:
    """Every member, the best attested first."""
    claims = (claim for noun in asked.relations["label"] for claim in kb.claims.of_class(noun))
    by_entity: dict[str, list[Claim]] = {}
    for claim in _agreeing(claims, question, kb):
        if not claim.term:
            by_entity.setdefault(claim.key, []).append(claim)
    members = sorted(
        by_entity.values(), key=lambda found: (-len({claim.doc for claim in found}), found[0].name)
    )
    return [_answer(found[0].name, found) for found in members]


def _verdict(question: Question, asked: AskedClass, kb: KnowledgeBase) -> list[Answer]:
    """Yes if a claim says so, and no only if the name is known to be in a class that rules this one out."""
    phrasing = frames.of(kb.language.code)
    entities = [match.entity for match in linking.find(question.member or "", kb)]
    for entity in entities:
        claims = (claim for claim in kb.claims.about(entity.key) if _is_member(claim, entity, asked))
        if found := _agreeing(claims, question, kb):
            return [_answer(phrasing.yes, found)]
    rivals = [asked.excludes(entity) for entity in entities]
    if rivals and all(rivals) and (found := kb.claims.labelling(entities[0].key, rivals[0] or "")):
        return [_answer(phrasing.no, found, f", which rules out {asked.noun}")]
    return []


def _is_member(claim: Claim, entity: Entity, asked: AskedClass) -> bool:
    nouns = {claim.noun, claim.head or claim.noun}
    if not nouns.isdisjoint(asked.relations["label"]):
        return True
    # The wordnet has rare senses too. So its synonyms (*state*, *country*) do not count, and the entity must
    # be of the kind that the members are.
    nearness = (asked.relations["hyponym"].get(noun, 0) for noun in nouns)
    is_under = asked.head == asked.noun and any(_SUBCLASS <= near < 1 for near in nearness)
    return is_under and (not entity.kind or asked.lift_of(entity.kind) >= 0)


def _agreeing(claims: Iterable[Claim], question: Question, kb: KnowledgeBase) -> list[Claim]:
    """Those whose phrase has all else that is asked for, such as *Belgian*; the likeliest first."""
    keywords = keywords_of(question, kb)
    wanted = keywords.found_in(" ".join(question.modifiers)) - set(keywords.of_focus)
    found = [
        claim
        for claim in claims
        if (claim.status not in ("vice", "candidate") or claim.status == question.status)
        and (
            not wanted
            or wanted
            <= keywords.found_in(f"{claim.phrase} {claim.locative or ''} {claim.organisation or ''}")
        )
    ]
    return sorted(found, key=lambda claim: -claim.chance)


def _answer(text: str, claims: list[Claim], consequence: str = "") -> Answer:
    documents = len({claim.doc for claim in claims})
    who_says = "1 document labels" if documents == 1 else f"{documents} documents label"
    reason = f"{who_says} {claims[0].name} as {claims[0].noun}{consequence}"
    evidence = tuple(dict.fromkeys(claim.evidence for claim in claims[:_EVIDENCE]))
    return Answer(text, claims[0].chance, evidence, (reason,))
