"""The noun that a question asks for, with what restricts it."""

from dataclasses import replace
from typing import Any, get_args

from qa_lexsem.model import Expected, Question
from qa_lexsem.questions.analysis.syntax import GENITIVES, MOSTLY, NounPhrase, Span
from qa_lexsem.text import YEAR, fold

_MEMBERS = 2  # that a class needs before their kinds say anything


def which(question: Question, span: Span, phrase: NounPhrase) -> Question:
    language = span.language
    expects: Any = span.frames.asked_by_noun.get(phrase.noun)
    if expects:
        return replace(question, expects=None if expects == "other" else expects)
    is_person = span.is_role(phrase.noun) and phrase.noun not in language.relational
    expects = "person" if is_person else language.kinds.get(phrase.noun) or _usual_kind(span, phrase.noun)
    return replace(restricted(question, span, phrase), type="which", expects=expects)


def _usual_kind(span: Span, noun: str) -> str | None:
    """What most of the names are that the corpus calls by this noun, or by its head."""
    names, head = span.kb.entities, span.kb.words.get(fold(noun)).head or noun.rpartition("-")[2]
    for kinds in (names.kinds_of(noun), names.kinds_of(head)):
        if (total := sum(kinds.values())) >= _MEMBERS:
            usual = max(kinds, key=kinds.__getitem__)
            return usual if kinds[usual] > total / 2 and usual in get_args(Expected) else None
    return None


def function(question: Question, span: Span, phrase: NounPhrase) -> Question:
    language = span.language
    question = replace(restricted(question, span, phrase), type="function", expects="person")
    prefix = span.form[phrase.first].rpartition("-")[0]
    if prefix and phrase.noun not in language.roles and not language.split_status(phrase.noun)[0]:
        return replace(question, focus=phrase.noun.rpartition("-")[2], organisation=prefix)
    owner, complement = _owner(span, phrase), _complement(span, phrase)
    of_or_at = span.lower[phrase.end] in language.posts | {language.of}
    return replace(question, organisation=(complement or owner) if of_or_at else (owner or complement))


def restricted(question: Question, span: Span, phrase: NounPhrase) -> Question:
    language = span.language
    statuses = [
        language.split_status(phrase.noun)[0],
        *map(language.statuses.get, span.lower[: phrase.first][::-1]),
    ]
    ordinals = map(language.ordinals.get, span.lower[phrase.start : phrase.first])
    return replace(
        question,
        focus=phrase.noun,
        modifiers=tuple(span.form[phrase.start : phrase.first]),
        ordinal=next(filter(None, ordinals), None),
        status=next(filter(None, statuses), None),
    )


def _complement(span: Span, phrase: NounPhrase) -> str | None:
    """The organisation after the role, up to a date or a clause."""
    language, start = span.language, phrase.end + 1
    if span.lower[phrase.end] not in language.prepositions or span.lower[start] in language.months:
        return None
    if span.form[start] in language.articles:
        start += 1
    inner = language.particles | language.articles | language.posts | {language.of, language.conjunction}
    end = start
    for i in range(start, span.size):
        ends_name = (
            span.form[i].islower() and not span.is_content(i) and span.form[i] not in inner | {*GENITIVES}
        )
        if ends_name or span.form[i] in ",(" or YEAR.match(span.form[i]):
            break
        end = i + 1 if span.is_content(i) else end
    return span.text(start, end).strip('"') or None


def _owner(span: Span, phrase: NounPhrase) -> str | None:
    """The organisation before the role: a genitive, a nationality or a name."""
    before = range(phrase.start, phrase.first)
    if genitive := next((i for i in before if span.form[i] in GENITIVES), None):
        return span.text(phrase.start, genitive)
    if place := next(filter(None, map(span.place, reversed(before))), None):
        return place
    named = [i for i in before if span.is_capital(i)]
    return span.text(named[0], named[-1] + 1) if named else None


def name_after_verb(span: Span, first: str) -> str:
    """All of the name that opens with `first`: *Kraus & Associates*, *Bank of Torvia*, *Susning.nu*."""
    language, text = span.language, span.text(0, span.size)
    start = next((i for i in range(span.size) if first.startswith(span.form[i]) and span.is_content(i)), None)
    if start is None or not span.cased or first not in text:
        return first
    end = start + 1
    for i in range(start + 1, span.size):
        is_attached = " " not in span.text(i - 1, i + 1) and span.form[i] not in (",", '"', ")", *GENITIVES)
        if span.is_capital(i) or is_attached:
            end = i + 1
        elif span.form[i] not in (
            "&",
            ",",
            language.of,
            language.conjunction,
            *language.particles,
            *language.articles,
        ):
            break
    return max(span.text(start, end), first, key=len)


def past_adverbials(span: Span) -> int:
    """Where the description starts in *wie werd [in 2016 aangesteld als] coach van ...*."""
    language, start = span.language, 0
    while span.lower[start] in span.frames.adverbs:
        start += 1
    is_participle = span.word(start).verb > MOSTLY or span.lower[start + 1] in language.capacity
    is_adverbial = span.lower[start] in language.prepositions or (
        is_participle and not span.is_capital(start)
    )
    if not is_adverbial or span.is_role(span.lower[start]):
        return start
    openers = language.articles | (language.prepositions - language.capacity)
    for i in range(start + 1, span.size):
        if span.lower[i - 1] in openers or not (phrase := span.noun_phrase(i)):
            continue
        opens_phrase = (
            i == phrase.first
            or span.lower[i] in language.articles
            or (span.is_capital(i) and not span.is_capital(i - 1))
        )
        follows_year = YEAR.match(span.form[i - 1]) and not span.form[i].isdigit()
        if (opens_phrase and span.is_role(phrase.noun)) or (follows_year and span.is_noun(phrase)):
            return i
    return start
