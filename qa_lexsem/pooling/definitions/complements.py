"""The prepositional phrases that may follow a class noun in a definition."""

import re

from qa_lexsem.languages import Language
from qa_lexsem.model import Entity
from qa_lexsem.pooling.definitions.wording import Wording, has_name, is_whole, wording_of
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import YEAR, words

_LONGEST_COMPLEMENT = 10  # words
_CLASS_SIZE = 3  # names; "of the country" points back to one of them, and "of the brain" to nothing
_SAMPLE = 20  # sentences that show whether a name takes an article


def complements(claim: Claim, owner: str, kb: KnowledgeBase) -> list[str]:
    """Each way to end the prepositional phrases after a noun, the shortest first."""
    language, wording = kb.language, wording_of(kb)
    if not claim.after and owner:
        if owner.lower() in _topic_classes(claim, kb):
            return _of_topic(claim, kb)
        return [kb.cached(of, owner)] if all(map(has_name, owner.split())) else []
    if not claim.after:
        return _implied(claim, kb)
    name = claim.after.removeprefix(f"{language.of} ")
    if name in language.place_names and claim.after not in claim.sentence:
        return [kb.cached(of, name)]  # made from "United States president", so it may lack its article
    tokens, found = claim.after.split()[: _LONGEST_COMPLEMENT + 1], []
    if tokens[0] in wording.circumstances:
        return []
    for end, token in enumerate(tokens, 1):
        if token in wording.pointing or token in language.be:
            break
        text = " ".join(tokens[:end]).rstrip(",")
        may_end = end == len(tokens) <= _LONGEST_COMPLEMENT or _ends_name(tokens, end, language, wording)
        if may_end and end > 1 and is_whole(text):
            found.append(text)
            if end < len(tokens) and tokens[end] in wording.circumstances:
                break
    if found and _points_back(found[0], claim, kb):
        return _of_topic(claim, kb) if found[0].split()[-1] in _topic_classes(claim, kb) else []
    return found


def core_of(clause: str, kb: KnowledgeBase) -> str:
    """A participle is whole once it has its agent: *written by Shakespeare | in 1600*."""
    language, tokens = kb.language, clause.split()
    if language.verb_final or tokens[1:2] != [language.by]:
        return clause
    ends = (end for end in range(1, len(tokens)) if _ends_name(tokens, end, language, wording_of(kb)))
    return " ".join(tokens[: next(ends, len(tokens))])


def _ends_name(tokens: list[str], end: int, language: Language, wording: Wording) -> bool:
    """*Of Peru | from 1990*, but not *of the Bank | of England* or *between Peru | and Chile*."""
    if end == len(tokens) or not has_name(tokens[end - 1]) or tokens[0] in wording.spans:
        return False
    following = tokens[end]
    if following == language.of:
        return bool(YEAR.fullmatch("".join(tokens[end + 1 : end + 2])))
    return following in language.prepositions and tokens[end - 1].lower() not in language.name_heads


def _points_back(complement: str, claim: Claim, kb: KnowledgeBase) -> bool:
    """*Of the country* is whichever country the text was about."""
    language = kb.language
    _, article, *rest = complement.split()
    is_definite = article in language.articles and article not in language.indefinite
    if not (rest and is_definite and claim.position) or has_name(complement):
        return False
    return rest[-1] in language.kinds or kb.entities.size_of(rest[-1]) >= _CLASS_SIZE


def _implied(claim: Claim, kb: KnowledgeBase) -> list[str]:
    """The complement of *Google-topman*, and that of *his sister* or *the president* in an article."""
    language = kb.language
    if claim.organisation and not has_name(claim.before or "") and claim.organisation in claim.phrase:
        return [kb.cached(of, claim.organisation)]
    if has_name(claim.phrase) or not claim.topic_key:
        return []
    roles = {claim.noun, claim.head}
    if roles.isdisjoint(language.relational) and roles.isdisjoint(language.offices):
        return []
    topic = kb.cached(_entity, claim.topic_key)
    if topic is None:
        return []
    if topic.kind == "person":
        opening = words(claim.sentence.partition(claim.phrase)[0])[-2:]
        belongs = not roles.isdisjoint(language.relational) and not language.possessives.isdisjoint(opening)
    elif topic.kind == "place":
        belongs = not roles.isdisjoint(language.offices)
    else:
        belongs = not roles.isdisjoint(language.relational) and roles.isdisjoint(language.kin)
    return _of_topic(claim, kb) if belongs else []


def _of_topic(claim: Claim, kb: KnowledgeBase) -> list[str]:
    return [kb.cached(of, claim.topic)] if claim.topic and claim.topic_key != claim.key else []


def _topic_classes(claim: Claim, kb: KnowledgeBase) -> dict[str, float]:
    topic = kb.cached(_entity, claim.topic_key) if claim.topic_key else None
    return topic.classes if topic else {}


def _entity(entity_key: str, kb: KnowledgeBase) -> Entity | None:
    return kb.entities.by_key([entity_key]).get(entity_key)


def of(name: str, kb: KnowledgeBase) -> str:
    """*Of Peru*, or *of the Netherlands* where the corpus says so."""
    language = kb.language
    sentences = kb.passages.containing_all(words(name), _SAMPLE) if words(name) else []
    prepositions, articles = ("|".join(sorted(each)) for each in (language.prepositions, language.definite))
    pattern = re.compile(rf"\b(?:{prepositions}) ((?:{articles}) )?{re.escape(name)}(?![\w'’-]| [A-Z])")
    seen = [article for sentence in sentences for article in pattern.findall(sentence.text)]
    return f"{language.of} {max(seen, key=seen.count, default='')}{name}"
