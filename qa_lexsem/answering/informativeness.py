"""How well a noun would do as the class in a definition, and what it lacks to tell something."""

import math

from qa_lexsem.model import Question
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import fold


def features(noun: str, text: str, question: Question, kb: KnowledgeBase) -> Features:
    language, word = kb.language, kb.words.get(fold(noun))
    head = word.head or language.compound_role(noun) or noun.rpartition("-")[2]
    kinds = kb.entities.kinds_of(noun) or kb.entities.kinds_of(head)
    members = sum(kinds.values())
    persons = (kinds.get("person", 0) + 0.5) / (members + 1)
    asks_person, is_bare = question.expects == "person", text.lower() == noun
    is_relational = not language.relational.isdisjoint((noun, head))
    return {
        "no class": not members,
        "members": math.log1p(members),
        "classy": math.log((members + 0.5) / (word.frequency + 1)),
        "rare": 1 / (1 + word.frequency / 5),
        "no noun": word.verb + word.adjective,
        "right kind": persons if asks_person else 1 - persons,
        "wrong kind": members > 2 and (persons < 0.15 if asks_person else persons > 0.85),
        "role": asks_person and language.is_role(noun),
        "kin": noun in language.kin,
        "compound": head != noun,
        "vague": noun in language.vague,
        "bare": is_bare,
        "bare and vague": is_bare and noun in language.vague,
        "bare and common": is_bare * math.log1p(word.frequency) / 5,
        "relational, no complement": is_relational and text.lower().endswith(noun),
        "in the name": noun in fold(question.focus or "") and text.lower().endswith(noun),
        "names something": text[1:] != text[1:].lower() or text[0].isupper(),
        "too long": max(0, len(text.split()) - 8),
    }


def is_noun(noun: str, kb: KnowledgeBase) -> bool:
    """Whether the corpus has a word, or its last part, mostly as a noun."""
    last = noun.rpartition("-")[2]
    whole = kb.words.get(fold(noun))
    word = whole if whole.frequency > 2 else kb.words.get(fold(last))
    return word.verb + word.adjective <= 0.5 or bool(kb.entities.kinds_of(last)) or kb.language.is_role(noun)


def with_topic(text: str, noun: str, topic: str | None, owned: bool, kb: KnowledgeBase) -> str:
    """In the article on Brazil, a *president* or a *president of the country* is president of Brazil.
    `owned` says that the noun has a possessive, as in *his sister*."""
    language = kb.language
    if not topic or text != text.lower() or not (name := kb.entities.one(language.name_key(topic))):
        return text
    before, _, after = text.partition(noun)
    head = language.compound_role(noun) or noun
    roles = {noun, head, language.split_status(noun)[1]}
    if after:
        link, *rest = after.split()
        is_generic = len(rest) == 2 and rest[0] in language.articles - language.indefinite
        if link != language.of or not is_generic or rest[1] not in (label for label, _, _ in name.labels):
            return text
    elif name.kind == "person":
        if not owned or roles.isdisjoint(language.relational):
            return text
    elif roles.isdisjoint(language.offices if name.kind == "place" else language.relational - language.kin):
        return text
    return f"{before}{noun} {language.of} {topic}"
