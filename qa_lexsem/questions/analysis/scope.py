"""The questions that we do not answer: those that ask why, how or whether, and those in another language."""

import unicodedata

from qa_lexsem.questions.analysis import frames, naming
from qa_lexsem.questions.analysis.syntax import NEARLY_ALWAYS, Span


def is_foreign(span: Span) -> bool:
    """By its question word, its function words or its script. A name may be in any language."""
    own, foreign = span.language.stop_words | span.frames.interrogatives, span.frames.foreign
    if naming.is_stored(span) or span.lower[0] in span.frames.interrogatives:
        return False
    if span.lower[0] in foreign or (span.lower[0] in own and span.form[1] in foreign):
        return not (naming.is_name(span) and span.cased)
    small = [form for form in span.form[: span.size] if form.islower()]
    if any(form in foreign for form in small) and own.isdisjoint(small):
        return True
    letters = (character for form in span.form for character in form if character.isalpha())
    is_latin = any(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    return not is_latin and not any(span.word(i).frequency for i in range(span.size) if span.is_content(i))


def unsupported(span: Span, text: str) -> str | None:
    """Why we do not answer a question in our own language, if so."""
    asks_what = not span.frames.interrogatives.isdisjoint(span.lower)
    kind = frames.opening(span.frames.unsupported, text)
    if kind == "yes/no":  # but "was the first king of which country" asks for a country
        return kind if _is_relative(span) else None
    opens_with_verb = span.language.verb_final and span.word(0).verb > NEARLY_ALWAYS and span.size > 2
    return "yes/no" if kind is None and opens_with_verb and not asks_what else kind


def _is_relative(span: Span) -> bool:
    """Whether each question word only opens a clause: *is he the man who won*."""
    language = span.language
    return all(
        word in language.relatives and span.lower[i - 1] not in language.prepositions
        for i, word in enumerate(span.lower)
        if word in span.frames.interrogatives
    )
