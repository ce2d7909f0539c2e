"""Function questions, by looking up who holds a role."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from qa_lexsem.answering import offices
from qa_lexsem.answering.agreement import UNDERSTUDIES
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.model import Answer, Candidate, Question, Support
from qa_lexsem.questions import linking
from qa_lexsem.questions.keywords import terms_of
from qa_lexsem.scoring import ranking, weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import PAPER_LINK, PAPER_PATTERN, Claim, Post
from qa_lexsem.store.roles import FunctionNouns
from qa_lexsem.text import key, words

MODEL = "holder"
SURE = 0.5  # below this the host tries the text, and the rows count as evidence for its candidates
ANSWERS = 10
_OTHER_POST = -4.0  # not fitted: a small corpus offers so few rivals that a mild doubt would let it win


@hookimpl(trylast=True)
def lexsem_function_holders(question: Question, kb: KnowledgeBase) -> list[Answer] | None:
    if not is_mine(question):
        return None
    nouns = kb.roles.current()
    if nouns.verdicts.get(question.focus or "") is False:
        return []
    answers = _as_the_paper(question, kb, nouns) if kb.method == "paper" else _holders(question, kb, nouns)
    if answers:
        return list(answers) if kb.method == "paper" or answers[0].score >= SURE else None
    return [] if question.organisation and linking.is_unknown(question.organisation, kb) else None


@hookimpl(trylast=True)
def lexsem_rerank(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[Support] | None:
    if not is_mine(question) or kb.method == "paper":
        return None
    model = ranking.model_of(candidates)
    return [
        replace(found, weight=found.weight + weights.score(model, features))
        for found, features in support(question, candidates, kb)
    ]


def is_mine(question: Question) -> bool:
    return bool(question.focus) and (question.type == "function" or question.organisation is not None)


def support(
    question: Question, candidates: Sequence[Candidate], kb: KnowledgeBase
) -> list[tuple[Support, Features]]:
    """What the table says of each candidate, with the features that give it a weight."""
    if not is_mine(question):
        return [(Support(), {}) for _ in candidates]
    rows = {f" {key(row.text)}": row for row in _holders(question, kb, kb.roles.current())}
    keys = [kb.language.name_key(candidate.text) for candidate in candidates]
    said = {(post.key, post.sentence): post for post in kb.claims.posts(keys)}
    found: list[tuple[Support, Features]] = []
    for candidate, spelling in zip(candidates, keys, strict=True):
        if row := next((row for name, row in rows.items() if name.endswith(f" {spelling}")), None):
            features = {"in table": 1.0, "table chance": math.sqrt(row.score)}
            found.append((Support(0, (f"the table has {row.text} in this role",), row.evidence), features))
        elif (post := said.get((spelling, candidate.context or ""))) and _is_other(post, question, kb):
            reason = f"its context is about the {post.noun} of {post.organisation}"
            found.append((Support(_OTHER_POST, (reason,)), {}))
        else:
            elsewhere = post is not None and not terms_of(question, kb).found_in(post.organisation)
            found.append((Support(), {"post elsewhere": elsewhere}))
    return found


def _is_other(post: Post, question: Question, kb: KnowledgeBase) -> bool:
    """Whether a sentence gives the role elsewhere or as a deputy, or another role at the organisation."""
    terms, roles = (
        terms_of(question, kb),
        offices.related_roles(offices.asked_role(question, kb.language), kb),
    )
    names = set(terms.of_names)
    in_sentence = terms.found_in(post.sentence)
    if kb.language.split_status(post.noun)[0] in UNDERSTUDIES and question.status not in UNDERSTUDIES:
        return post.head in roles
    if post.noun in roles or post.head in roles:
        return bool(names) and not names & in_sentence
    return bool(names & terms.found_in(post.organisation)) and not any(
        terms.all[n].is_focus for n in in_sentence
    )


@lru_cache(16)
def _holders(question: Question, kb: KnowledgeBase, nouns: FunctionNouns) -> list[Answer]:
    """An answer for each person, with the chances of their rows added up."""
    found = offices.options(question, kb, nouns)
    chances = weights.chances(MODEL, [option.features for option in found], {"none": 1.0})
    persons: dict[str, list[tuple[float, offices.Option]]] = {}
    for chance, option in sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]):
        name = f" {key(option.text)}"
        alike = [
            other for other in persons if other.endswith(name) or name.endswith(other)
        ]  # a surname alone
        persons.setdefault(alike[0] if len(alike) == 1 else name, []).append((chance, option))
    answers = []
    for rows in persons.values():
        best = [option for _, option in rows[:3]]
        full_name = next((option.text for option in best if " " in option.text), best[0].text)
        evidence = tuple(dict.fromkeys(option.fact.evidence for option in best))
        answers.append(Answer(full_name, sum(chance for chance, _ in rows), evidence, (best[0].fact.phrase,)))
    return sorted(answers, key=lambda answer: -answer.score)[:ANSWERS]


def _as_the_paper(question: Question, kb: KnowledgeBase, nouns: FunctionNouns) -> list[Answer]:
    """Appositions with the very role and, after a preposition, the organisation; most frequent first."""
    wanted = [[word] for word in words(question.organisation or "")]
    rows: dict[str, list[Claim]] = {}
    for fact in kb.claims.holders([question.focus or ""], wanted, -1) if wanted else ():
        literal = (fact.pattern, fact.link, fact.noun) == (PAPER_PATTERN, PAPER_LINK, question.focus)
        if (
            literal
            and fact.sure
            and fact.person
            and nouns.admits(fact.noun)
            and f" {key(fact.organisation or '')} " in f" {key(question.organisation or '')} "
        ):
            rows.setdefault(fact.name, []).append(fact)
    total = sum(fact.frequency for facts in rows.values() for fact in facts)
    answers = [
        Answer(name, sum(f.frequency for f in facts) / total, (facts[0].evidence,))
        for name, facts in rows.items()
    ]
    return sorted(answers, key=lambda answer: -answer.score)
