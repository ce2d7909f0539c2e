"""The rows of the function table that may answer a question."""

import math
from typing import NamedTuple

from qa_lexsem.answering.agreement import Asked
from qa_lexsem.languages import Language
from qa_lexsem.model import Question
from qa_lexsem.questions import linking
from qa_lexsem.questions.keywords import terms_of
from qa_lexsem.questions.phrasing import trimmed
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.store.roles import FunctionNouns
from qa_lexsem.text import key

_ROWS, _ENOUGH = 60, 5
_FEW = 3  # holders in all; so rare a role needs no organisation


class Option(NamedTuple):
    text: str
    fact: Claim
    features: Features


def options(question: Question, kb: KnowledgeBase, nouns: FunctionNouns) -> list[Option]:
    terms, role = terms_of(question, kb), asked_role(question, kb.language)
    asked = Asked(terms, role, related_roles(role, kb))
    found = [
        Option(trimmed(fact.name, terms, kb), fact, asked.features(fact))
        for fact in _rows(asked, kb)
        if nouns.admits(fact.noun, fact.head)
    ]
    return [each for each in found if not asked.rules_out(each.fact, each.features)] + _converse(
        question, role, kb
    )


def _rows(asked: Asked, kb: KnowledgeBase) -> list[Claim]:
    """From strict to loose, so that a common role at a common place does not crowd out the right row."""
    seen = (term for n, term in enumerate(asked.terms.all) if n in asked.place and term.frequency)
    places = [term.forms for term in sorted(seen, key=lambda term: (not term.is_name, term.frequency))]
    role, related = [asked.role], list(asked.related)
    searches = [(role, places[:3]), (related, places[:2]), (related, places[:1]), (related, places[1:2])]
    searches = [(roles, wanted) for roles, wanted in searches if wanted or not asked.place]
    if 0 < kb.entities.size_of(asked.role) <= _FEW:
        searches.insert(1, (role, []))
    facts: dict[int, Claim] = {}
    for roles, wanted in searches:
        if len(facts) < _ENOUGH:
            facts |= {fact.id: fact for fact in kb.claims.holders(roles, wanted, _ROWS)}
    return list(facts.values())


def asked_role(question: Question, language: Language) -> str:
    focus = question.focus or ""
    status, base = language.split_status(focus)
    return base if status == "former" else focus


def related_roles(role: str, kb: KnowledgeBase) -> dict[str, str]:
    """Nouns that may stand for a role, and how each relates to it."""
    language = kb.language
    base = language.split_status(role)[1]
    # A role with synonyms of its own needs no looser ones: a minister-president is no president.
    head = (
        None if language.synonyms_of(base) else language.compound_role(base) or kb.words.get(key(base)).head
    )
    alike = (
        language.leading
        if base in language.bosses
        else language.bosses
        if (head or base) in language.leading
        else ()
    )
    related = dict.fromkeys(sorted(alike), "alike")
    related |= dict.fromkeys(language.synonyms_of(head or ""), "synonym of head")
    related |= {head: "head"} if head else {}
    related |= dict.fromkeys(language.synonyms_of(base), "synonym")
    return related | {base: "same", role: "same"}


def _converse(question: Question, role: str, kb: KnowledgeBase) -> list[Option]:
    """Who is the father of X? The one of whom X is the son."""
    language = kb.language
    converses = next(
        (language.converses[r] for r in (role, *language.synonyms_of(role)) if r in language.converses), None
    )
    if not converses or not question.names:
        return []
    matches = (linking.find(question.organisation or "", kb) or linking.find(question.names[-1], kb))[:3]
    return [
        Option(
            other,
            fact,
            {
                "converse": 1.0,
                "converse, namesakes": math.log(len(matches)),
                "converse, doubtful": not (fact.sure and fact.organisation),
                "converse, full name": " " in other,
            },
        )
        for match in matches
        for fact in kb.claims.about(match.name.key, _ROWS, doubtful=True)
        if fact.noun in converses
        and (other := fact.organisation or (fact.after or "").removeprefix(f"{language.of} "))[:1].isupper()
    ]
