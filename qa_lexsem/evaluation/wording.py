"""The words that evaluation knows. A gold file does not say its language, so all languages count at once."""

from dataclasses import dataclass

from qa_lexsem import languages
from qa_lexsem.languages.schema import CODES, load


@dataclass(frozen=True)
class Wording:
    articles: frozenset[str]
    """An answer is as right with them as without."""
    question_words: frozenset[str]
    """They tell a numbered question from a numbered answer pattern."""


_WORDINGS = [load(code, "evaluation", Wording) for code in CODES]
ARTICLES = {word for wording in _WORDINGS for word in wording.articles}
QUESTION_WORDS = {word for wording in _WORDINGS for word in wording.question_words}
PARTICLES = {word for code in CODES for word in languages.get(code).particles}
