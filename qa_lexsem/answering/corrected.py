"""A definition that the user gave, which takes the place of what the corpus says."""

from collections.abc import Sequence

from qa_lexsem.model import Answer
from qa_lexsem.questions import linking
from qa_lexsem.questions.linking import Match
from qa_lexsem.store import KnowledgeBase

REASON = "your own definition, from a correction"


def given_definitions(name: str, matches: Sequence[Match], kb: KnowledgeBase) -> dict[str | None, Answer]:
    """The latest `is` correction for each bearer, by its key; under None if the corpus lacks the name."""
    if not (corrections := kb.corrections.current()):
        return {}
    typed = corrections.naming([name, *linking.spellings(name, kb)])
    aliased = corrections.naming(
        each for match in matches for each in (match.entity.name, *match.entity.aliases)
    )
    relevant, bearers = {*typed, *aliased}, {match.entity.key for match in matches}
    given: dict[str | None, Answer] = {}
    for correction in filter(relevant.__contains__, corrections.of("is") if relevant else ()):
        answer = Answer(correction.value, 1.0, (), (REASON,))
        if meant := kb.entities.meant(correction):
            given |= {entity.key: answer for entity in meant if entity.key in bearers}
        elif correction in typed:
            given[None] = answer
    return given
