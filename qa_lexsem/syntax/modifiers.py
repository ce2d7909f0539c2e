"""The modifiers of a noun, as text that can stand outside its sentence."""

from qa_lexsem.syntax.phrases import Phrases
from qa_lexsem.syntax.spans import Phrase
from qa_lexsem.syntax.tokens import EDGE
from qa_lexsem.text import key


def modifiers(phrase: Phrase, phrases: Phrases) -> str:
    """The words before the noun that still hold outside their sentence."""
    t, language = phrases.tokens, phrases.language
    start, is_plural = phrase.start, t.plural[phrase.noun_end - 1]
    for i in range(phrase.start, phrase.noun_start):
        word = t.lower[i]
        counts = t.tag[i] == "NUM" and (is_plural or word in language.numbers)
        is_conjunct = (
            word == language.conjunction and phrases.is_noun(i - 1) and language.is_role(t.lower[i - 1])
        )
        if i not in phrases.name_at and (
            counts or is_conjunct or word in language.filler or word in language.honorifics
        ):
            start = i + 1
    # The rest of a participle's phrase is out of reach: een in Gent | geboren dichter.
    takes_phrase = t.tag[start] == "VERB" or (t.tag[start] == "ADJ" and t.tag[start - 2] == "ADP")
    is_cut = language.verb_final and takes_phrase and t.tag[start - 1] in ("NOUN", "PROPN", "NUM")
    if is_cut or t.tag[start] in ("CCONJ", "PUNCT", "PART"):
        start += 1
    if start >= phrase.noun_start or (language.neuter_article and is_plural):
        return ""  # or the adjectives would not agree with the singular
    text = t.quotation(start, phrase.noun_start)
    opens_sentence = t.tag[start - 1] == EDGE and start not in phrases.name_at and not t.entity[start]
    if opens_sentence and key(t.form[start]) not in language.places and not text[1:2].isupper():
        text = text[:1].lower() + text[1:]
    article = language.neuter_article
    return f"{article} {text}" if article and t.lower[start - 1] == article else text
