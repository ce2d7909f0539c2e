"""The built-in host: it retrieves sentences, takes their names, dates or amounts, and ranks them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from qa_lexsem.answering import definitions
from qa_lexsem.hookspecs import hookimpl
from qa_lexsem.host.overlap import Reading, echo
from qa_lexsem.languages import Language
from qa_lexsem.model import Candidate, Question
from qa_lexsem.questions.keywords import Terms, terms_of
from qa_lexsem.questions.phrasing import trimmed
from qa_lexsem.scoring import weights
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.passages import Mention, Sentence
from qa_lexsem.text import key

if TYPE_CHECKING:
    from qa_lexsem.host.retrieval import Hit

SENTENCES = 16
SENTENCES_FOR_A_ROLE = 28  # many sentences have the role and the organisation, and few the holder
CANDIDATES = 20


@dataclass(frozen=True, slots=True)
class Found(Candidate):
    """A candidate of this host. Its score is the chance that it is right, and has weighed the context."""

    date: str | None = None


class Option(NamedTuple):
    text: str
    sentence: Sentence
    features: Features


@hookimpl(trylast=True)
def lexsem_candidates(question: Question, kb: KnowledgeBase) -> list[Candidate]:
    if question.type == "definition":
        return _definitions(question, kb)
    found, none = options(question, kb)
    chances = weights.chances(model_of(question), [option.features for option in found], none)
    best: dict[str, Option] = {}
    totals: dict[str, float] = {}
    for chance, option in sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]):
        spelling = key(option.text)
        best.setdefault(spelling, option)
        totals[spelling] = totals.get(spelling, 0.0) + chance
    _pool_surnames(totals)
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)[:CANDIDATES]
    return [
        Found(best[k].text, totals[k], best[k].sentence.doc, best[k].sentence.text, best[k].sentence.date)
        for k in ranked
    ]


def model_of(question: Question) -> str:
    return f"host {question.expects if question.expects in ('date', 'amount') else question.type}"


def options(question: Question, kb: KnowledgeBase) -> tuple[list[Option], Features]:
    """Each mention that might be the answer, and the signs that none is."""
    from qa_lexsem.host.retrieval import retrieve  # numpy is slow to import, and tables do without it

    terms, language = terms_of(question, kb), kb.language
    by_class = question.type == "which" and question.focus and kb.method == "default"
    count = SENTENCES_FOR_A_ROLE if question.type == "function" else SENTENCES
    hits = retrieve(terms, kb, count, kb.claims.members(question.focus or "") if by_class else ())
    best = max((hit.score for hit in hits), default=0.0)
    found = []
    own: dict[str, Features] = {}
    for rank, hit in enumerate(hits):
        sentence = hit.sentence
        reading = Reading(sentence.text, sentence.tree, terms)
        mentions = list(_mentions(question, sentence, language))
        shared = reading.in_passage(sentence.title, hit.around, mentions) | _passage(hit, rank, best)
        if (
            question.type == "function"
            and shared["missing name"]
            and not shared["names covered"]
            and not shared["in title"]
            and not shared["nearby"]
        ):
            continue  # whoever it names holds a role somewhere else
        called = reading.called(mentions)
        for mention in mentions:
            if mention.name not in own:
                own[mention.name] = _mention(mention, question, terms, language)
            if span := reading.span(key(mention.text)):
                features = shared | own[mention.name] | called[mention.text] | reading.around(*span)
                features["is topic"] = mention.name == sentence.topic
                found.append(Option(trimmed(mention.name, terms, kb), sentence, features))
        if (
            sentence.topic
            and question.expects not in ("date", "amount")
            and all(m.name != sentence.topic for m in sentence.mentions)
        ):
            found.append(
                Option(sentence.topic, sentence, shared | _topic(sentence, reading, question, terms, kb))
            )
    none = {
        "none": 1.0,
        "none, unseen": sum(term.weight for term in terms.all if not term.frequency),
        "none, name apart": any(
            " " in name and all(name not in key(f"{h.sentence.title} {h.sentence.text}") for h in hits[:8])
            for name in terms.names
        ),
        "none, rarity": terms.rarity / 30,
        "none, best": best,
    }
    return found, none


def _passage(hit: Hit, rank: int, best: float) -> Features:
    return {
        "passage": hit.score,
        "behind best": best - hit.score,
        "rank": math.log1p(rank),
        "crowd": math.log1p((hit.sentence.packed_mentions or "").count("\x1e")),
        "opening": hit.sentence.position == 0,
    }


def _mention(mention: Mention, question: Question, terms: Terms, language: Language) -> Features:
    spelling = key(mention.name)
    wanted = question.expects or "any"
    return echo(spelling, terms, language) | {
        f"{mention.kind or 'unknown'} for {wanted}": 1.0,
        "frequency": math.log1p(mention.frequency) / 5,
        "one word": " " not in spelling,
    }


def _topic(
    sentence: Sentence, reading: Reading, question: Question, terms: Terms, kb: KnowledgeBase
) -> Features:
    """An article's subject is often left unnamed: *he*, *it*, *the club*."""
    language, topic = kb.language, sentence.topic or ""
    name = kb.entities.one(language.name_key(topic))
    mention = Mention(topic, topic, (name and name.kind) or "", name.frequency if name else 0)
    pronouns = (
        language.personal_pronouns | language.possessives
        if mention.kind == "person"
        else language.neuter_pronouns
    )
    return _mention(mention, question, terms, language) | {
        "unnamed topic": 1.0,
        "unnamed topic, pronoun": not pronouns.isdisjoint(reading.words),
        "unnamed topic, early": 1 / (1 + sentence.position / 3),
        "unnamed topic, focus": reading.features["has focus"],
        "unnamed topic, covered": reading.features["covered"],
    }


def _mentions(question: Question, sentence: Sentence, language: Language) -> Iterator[Mention]:
    if question.expects not in ("date", "amount"):
        yield from sentence.mentions
        return
    wants_year = not language.year_words.isdisjoint(key(question.text).split())
    for found in _quantities(language).finditer(sentence.text):
        if question.expects == "date" and found["date"]:
            text = found["date"][-4:] if wants_year else found["date"]
            yield Mention(text, text, "date", 0)
        elif question.expects == "amount" and found["amount"]:
            yield Mention(
                found["amount"], found["amount"], "amount" if found["amount"][0].isdigit() else "numeral", 0
            )


@cache
def _quantities(language: Language) -> re.Pattern[str]:
    month, year = f"(?:{'|'.join(language.months)})", r"(?:1\d{3}|20\d\d)"
    date = rf"(?:\d\d? {month}|{month} \d\d?\b,?|{month}) {year}|\d\d? {month}|{year}(?![.,]\d)"
    number = f"(?:{'|'.join(sorted(language.numbers, key=len, reverse=True))})"
    amount = rf"(?:\d+(?:[.,]\d+)*|{number})(?: {number})?\b(?: ?%| (?:{'|'.join(language.units)})\b)?"
    return re.compile(rf"\b(?:(?P<date>{date})\b|(?P<amount>{amount}))", re.I)


def _pool_surnames(totals: dict[str, float]) -> None:
    """*Hiddink* and *Guus Hiddink* are one answer."""
    for short in [spelling for spelling in totals if not spelling[:1].isdigit()]:
        longer = [
            other for other in totals if other.endswith(f" {short}") and totals[other] > 0.3 * totals[short]
        ]
        if len(longer) == 1 and " " not in short and longer[0].count(" ") < 3:
            totals[longer[0]] += totals.pop(short)


def _definitions(question: Question, kb: KnowledgeBase) -> list[Candidate]:
    """As the paper's baseline: descriptions from the retrieved sentences alone."""
    from qa_lexsem.host.retrieval import retrieve

    retrieved = {hit.sentence.text for hit in retrieve(terms_of(question, kb), kb, SENTENCES)}
    found = [each for each in definitions.from_tables(question, kb) if each.evidence.sentence in retrieved]
    answers = definitions.ranked(found + definitions.from_text(question, kb, found), kb.language)
    return [
        Found(a.text, a.score, a.evidence[0].doc, a.evidence[0].sentence, a.evidence[0].date) for a in answers
    ]
