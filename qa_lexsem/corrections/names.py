"""Which entity a correction is about, and whether the corpus has what it speaks of."""

from collections.abc import Iterator

from qa_lexsem.answering import offices
from qa_lexsem.model import Entity
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.corrections import ON_CLASSES, Correction
from qa_lexsem.text import fold


def namesake_of(entity: Entity, kb: KnowledgeBase) -> str:
    """The `Correction.namesake` that picks this entity. Empty if no word does, or none is needed."""
    bearers = kb.uncorrected.entities.named(kb.language.name_key(entity.name))
    others = [other for other in bearers if other.key != entity.key and other.name == entity.name]
    taken = {word for other in others for word in (other.kind, *other.classes)}
    own = (word for word in (*entity.classes, entity.kind) if word and word not in taken)
    return next(own, "") if others else ""


def warning(correction: Correction, kb: KnowledgeBase) -> str | None:
    """Why a correction changes nothing here. It is kept all the same, since a rebuild may bring the fact."""
    corpus, name_key = kb.uncorrected, kb.language.name_key
    if correction.action == "is":
        return None
    # Any name that `same as` joins to it will do.
    spellings = map(name_key, kb.corrections.current().merged_with(correction.name))
    entities = [entity for spelling in spellings for entity in corpus.entities.named(spelling)]
    if not entities:
        return f"the corpus has no name '{correction.name}'"
    if correction.namesake and not any(correction.namesake in (e.kind, *e.classes) for e in entities):
        return f"no '{correction.name}' in the corpus is known as '{correction.namesake}'"
    if correction.action not in ON_CLASSES:
        return None
    places = {each for entity in entities for each in _places(correction.value, entity, corpus)}
    if not places:
        noun = kb.words.get(fold(correction.value)).noun
        hint = f"; did you mean '{noun}'?" if noun and noun != correction.value else ""
        return f"the corpus does not call {correction.name} '{correction.value}'{hint}"
    meant = {entity.name for entity in corpus.entities.named(name_key(correction.organisation))}
    if correction.organisation and places.isdisjoint(map(name_key, {correction.organisation, *meant})):
        return f"the corpus does not give {correction.name} this role at '{correction.organisation}'"
    return None


def _places(noun: str, entity: Entity, corpus: KnowledgeBase) -> Iterator[str]:
    """Wherever the corpus says that the entity is this noun: the organisation's spelling, or nothing."""
    for claim in corpus.claims.about(entity.key, doubtful=True):
        if noun in (claim.noun, claim.head):
            yield corpus.language.name_key(claim.organisation or "")
    for term in offices.roles(entity, corpus):
        if noun == term.role.lower():
            yield corpus.language.name_key(term.organisation or "")
