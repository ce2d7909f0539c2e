"""From the best sentences to the host's candidates, each with the chance that it is right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qa_lexsem.host.evidence import Check
from qa_lexsem.host.reader import Reading
from qa_lexsem.host.retrieval import Hit
from qa_lexsem.host.spans import Span
from qa_lexsem.model import Candidate, Question
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.questions.phrasing import trimmed
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.passages import Mention, Sentence

SENTENCES = 12
_DESCRIBING = 40  # sentences for a definition: many have the name, and few say what it is
_CHECKED = 12  # of the likeliest spans
_NEGLIGIBLE = 0.007  # the chance of a span that is not worth checking
_FULL_NAME = 0.25  # of a surname's chance, that a full name must have to take it over


@dataclass
class _Answer:
    """The spans that give the same answer. The first is the likeliest."""

    span: Span
    chance: float = 0.0
    sentences: set[int] = field(default_factory=set)


def wanted(question: Question) -> int:
    """How many sentences are read."""
    return _DESCRIBING if question.type == "definition" else SENTENCES


def from_hits(hits: Sequence[Hit], keywords: Keywords, kb: KnowledgeBase) -> list[Candidate]:
    if not hits or keywords.question.type == "membership":
        return []
    if keywords.question.type == "definition":
        return _descriptions(hits, keywords)
    reading = Reading(hits, keywords)
    check = Check(reading, kb)
    answers: dict[str, _Answer] = {}
    for chance, span in sorted(zip(reading.chances(), reading.spans, strict=True), key=lambda pair: -pair[0])[
        :_CHECKED
    ]:
        if chance > _NEGLIGIBLE and not check.objection(span):
            answer = answers.setdefault(span.key, _Answer(span))
            answer.chance += chance
            answer.sentences.add(int(reading.text.sentence_of[span.start]))
    _pool_surnames(answers)
    return [
        _candidate(answer, reading, check, kb)
        for answer in sorted(answers.values(), key=lambda each: -each.chance)
    ]


def _pool_surnames(answers: dict[str, _Answer]) -> None:
    """*Hiddink* and *Guus Hiddink* are one answer."""
    for short in [spelling for spelling in answers if spelling.isalpha()]:
        longer = [
            answer
            for spelling, answer in answers.items()
            if spelling.endswith(f" {short}") and answer.span.mention and answer.span.mention.kind == "person"
        ]
        if len(longer) == 1 and longer[0].chance > _FULL_NAME * answers[short].chance:
            surname = answers.pop(short)
            longer[0].chance += surname.chance
            longer[0].sentences |= surname.sentences


def _candidate(answer: _Answer, reading: Reading, check: Check, kb: KnowledgeBase) -> Candidate:
    span, keywords, alignment = answer.span, reading.keywords, reading.alignment
    number = int(reading.text.sentence_of[span.start])
    shared = len(alignment.found(number) | alignment.implied[number])
    reasons = [f"its sentence and title have {shared} of the question's {len(keywords.all)} keywords"]
    if check.relation and not check.statements(number):
        reasons.append(f"but not “{keywords.all[check.relation[0]].word}” or a synonym")
    if len(answer.sentences) > 1:
        reasons.append(f"{len(answer.sentences)} sentences point to it")
    text = trimmed(span.answer(reading.text), keywords, kb)
    named = span.mention if span.shape in ("mention", "topic") else None
    return _offered(text, answer.chance, reading.hits[number].sentence, named, reasons)


def _descriptions(hits: Sequence[Hit], keywords: Keywords) -> list[Candidate]:
    """As the paper's baseline: what the retrieved sentences call the name, by relative frequency."""
    name = keywords.language.name_key(keywords.question.focus or "")
    described = [
        (mention, hit.sentence)
        for hit in hits
        for mention in hit.sentence.mentions
        if mention.description and name in map(keywords.language.name_key, (mention.name, mention.text))
    ]
    by_noun: dict[str, list[tuple[Mention, Sentence]]] = {}
    for mention, sentence in described:
        nouns = (noun for noun in mention.nouns.split("\t") if noun in mention.description.lower())
        by_noun.setdefault(next(nouns, mention.description), []).append((mention, sentence))
    found = []
    for alike in sorted(by_noun.values(), key=lambda alike: -len(alike)):
        counts = Counter(mention.description for mention, _ in alike)
        mention, sentence = max(
            alike, key=lambda pair: (" " in pair[0].description, counts[pair[0].description])
        )
        reason = f"{len(alike)} of the {len(described)} descriptions in the retrieved sentences are like it"
        found.append(
            _offered(mention.description, len(alike) / (len(described) + 1), sentence, mention, [reason])
        )
    return found


def _offered(
    text: str, chance: float, sentence: Sentence, named: Mention | None, reasons: list[str]
) -> Candidate:
    evidence = sentence.evidence
    if named:
        evidence = replace(
            evidence, mention=named.text, referent=named.name if named.name != named.text else None
        )
    if sentence.id < 0:
        evidence = replace(evidence, doc=sentence.doc or None, sentence_id=None)
    return Candidate(
        text, min(chance, 1.0), evidence.doc, sentence.text, evidence, tuple(reasons), "calibrated"
    )
