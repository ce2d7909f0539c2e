"""Whether the words after *who is* or *what is* name a thing to define, or describe the answer."""

from qa_lexsem.questions.analysis import frames
from qa_lexsem.questions.analysis.syntax import GENITIVES, MOSTLY, MOSTLY_CAPITAL, NounPhrase, Span
from qa_lexsem.text import key

_LONGEST_TERM = 4


def is_stored(span: Span) -> bool:
    start = 1 if span.lower[0] in span.language.articles else 0
    return bool(span.kb.entities.get([span.language.name_key(span.text(start, span.size))]))


def is_bare(span: Span) -> bool:
    """Whether all that was typed is a name or a term, as in a search box: *Sabena*, *van gaal*, *glacier?*"""
    language, words = span.language, range(span.size)
    if span.lower[0] in span.frames.interrogatives:
        return span.size > 2 and span.cased and is_name(span) and is_stored(span)
    start = 1 if span.lower[0] in language.articles else 0
    phrase = span.noun_phrase(0)
    if phrase and phrase.first == start and span.is_role(phrase.noun) and is_name_with_role(span, phrase):
        return span.frames.interrogatives.isdisjoint(span.lower)
    if phrase and span.is_role(phrase.noun) and not is_name_with_role(span, phrase):
        return phrase.first == start and phrase.end == span.size
    if is_stored(span) or (
        span.size == start + 1 and span.is_content(start) and not span.form[start].isdigit()
    ):
        return True
    if not span.frames.interrogatives.isdisjoint(span.lower) or span.lower[0] in language.be:
        return False
    if span.cased:
        opens_with_verb = span.word(0).verb > MOSTLY or frames.opening(
            span.frames.unsupported, span.text(0, span.size)
        )
        return is_name(span) and (span.size == 2 or not opens_with_verb)
    return span.size <= _LONGEST_TERM and all(
        span.word(i).capital > MOSTLY_CAPITAL
        or span.lower[i] in language.particles
        or (phrase and i == phrase.first and span.is_role(phrase.noun))
        for i in words
    )


def is_term(span: Span) -> bool:
    """*De Nachtwacht* and *een fjord* are terms; *de Russische munt* is a description."""
    language = span.language
    start = 1 if span.lower[0] in language.articles else 0
    words = range(start, span.size)
    common = [i for i in words if span.is_content(i) and span.form[i].islower()]
    quoted = span.form[start] == span.form[span.size - 1] == '"'
    if quoted or language.particles.issuperset(span.lower[i] for i in common) or is_stored(span):
        return bool(words)
    if (
        len(common) == 1
        and len(words) > 2
        and span.is_capital(start)
        and span.form[common[0] - 1] not in GENITIVES
    ):
        return bool(span.kb.entities.get([key(span.text(start, start + 3))])) or _is_plain_term(span, words)
    return _is_plain_term(span, words)


def _is_plain_term(span: Span, words: range) -> bool:
    language = span.language
    definite = words.start and span.lower[0] not in language.indefinite
    singles_out = any(
        span.is_superlative(i) or span.lower[i] in language.ordinals or span.place(i) for i in words[:-1]
    )
    unbroken = _is_unbroken(span, words) and language.of not in span.lower
    return unbroken and len(words) <= _LONGEST_TERM and not (definite and singles_out)


def _is_unbroken(span: Span, words: range) -> bool:
    return all(
        span.is_content(i) or span.lower[i] in span.language.particles or span.form[i] == "." for i in words
    )


def is_name(span: Span, start: int = 0) -> bool:
    """Whether all from `start` on could be a person's name."""
    language, words = span.language, range(start, span.size)
    if span.cased:
        small = language.particles | language.connectors | language.articles
        return any(map(span.is_capital, words)) and all(
            not span.form[i].islower() or span.lower[i] in small for i in words
        )
    has_verb = any(span.word(i).verb >= MOSTLY for i in words)
    return _is_unbroken(span, words) and span.lower[start] not in language.articles and not has_verb


def is_name_with_role(span: Span, role: NounPhrase) -> bool:
    """*Koning Willem II* and *Carole King* are names, although they hold a role."""
    language, after = span.language, role.end
    goes_on = (
        span.is_content(after) and span.lower[after] not in span.frames.adverbs and not span.place(after)
    )
    if goes_on and span.size - after <= _LONGEST_TERM and is_name(span, after):
        return True
    is_surname = role.first > 0 and after == span.size and span.is_capital(role.first)
    if is_surname and span.lower[0] not in language.articles and set(GENITIVES).isdisjoint(span.form):
        return True
    return (
        is_stored(span)
        and span.is_capital(role.first) == span.cased
        and span.lower[after] not in language.prepositions
    )
