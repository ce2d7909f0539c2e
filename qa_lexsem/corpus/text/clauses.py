"""Parsing an entry as the clause that it stands for: *Treasurer: Orla Venn* as *Treasurer is Orla Venn.*

A parser makes little of the entry itself. The clause's tree is kept, with the entry's own text put back.
"""

from collections.abc import Mapping
from itertools import takewhile

from qa_lexsem import languages
from qa_lexsem.corpus.text import conventions
from qa_lexsem.corpus.text.paragraphs import Paragraph, ends_sentence

_ID, _FORM, _LEMMA, _TAG, _FEATURES, _HEAD, _RELATION, _MISC = 0, 1, 2, 3, 5, 6, 7, 9
_NO_SPACE = "|SpaceAfter=No"
_SECOND_CLAUSE = {"ccomp", "csubj", "parataxis", "xcomp", "nsubjpass"}

type Word = list[str]


def of(entry: Paragraph, lang: str) -> str:
    copula, articles = conventions.of(lang).copula, conventions.of(lang).articles
    term, description = entry.text[: entry.separator].strip(), entry.text[entry.separator + 1 :].strip()
    opening, _, rest = description.partition(" ")
    # Only a name goes on in capitals. Otherwise the capital would make the parser start a sentence.
    if rest[:1].islower() and opening.lower() in articles:
        description = f"{opening.lower()} {rest}"
    return f"{term} {copula} {description.replace(' |', ',')}{'' if ends_sentence(description) else '.'}"


def as_written(entry: Paragraph, parses: Mapping[str, bytes], lang: str) -> bytes | None:
    """The CoNLL-U of the clause with the forms and spaces of the entry; None if it is no simple clause."""
    lines = [line.split("\t") for line in parses[of(entry, lang)].decode().split("\n")]
    words = [line for line in lines if len(line) > 1]
    at, link = 0, None
    for word in words:
        if entry.text[at : at + 1] == " ":
            at += 1
        length = len(word[_FORM])
        if at == entry.separator and word[_FORM] == conventions.of(lang).copula:
            link, length = word, 1
        word[_FORM], at = entry.text[at : at + length], at + length
        word[_MISC] = word[_MISC].removesuffix(_NO_SPACE) + (
            "" if entry.text[at : at + 1] == " " else _NO_SPACE
        )
    if not words[-1][_FORM]:  # the full stop that was added
        if any(word[_HEAD] == words[-1][_ID] for word in words):
            return None
        lines.remove(words.pop())
    first_sentence = list(takewhile(lambda line: len(line) > 1, lines[1:]))
    if link is None or not (sides := _linked_nouns(link, first_sentence)):
        return None
    text = "".join(word[_FORM] + ("" if _NO_SPACE in word[_MISC] else " ") for word in first_sentence)
    for side, other in (sides, sides[::-1]):
        is_role = languages.get(lang).is_role(side[_FORM].lower())
        if is_role and other[_TAG] == "PROPN" and not _ends_person(side):
            _as_common_noun(side, first_sentence)
    return "\n".join([f"# text = {text}", *map("\t".join, lines)]).encode()


def _linked_nouns(link: Word, sentence: list[Word]) -> tuple[Word, Word] | None:
    """The subject and the predicate. In UD the latter is the root; in spaCy's English the copula is."""
    root = next((word for word in sentence if word[_HEAD] == "0"), None)
    if root is None or not any(word is link for word in sentence):
        return None
    if any("VerbForm=Fin" in word[_FEATURES] for word in sentence[: int(link[_ID]) - 1]):
        return None
    below = {word[_RELATION]: word for word in sentence if word[_HEAD] == root[_ID]}
    if link is not root and link is not below.get("cop"):
        return None
    predicate = below.get("attr") if link is root else root
    if not predicate or predicate[_TAG] not in ("NOUN", "PROPN") or _SECOND_CLAUSE & below.keys():
        return None
    return (below["nsubj"], predicate) if "nsubj" in below else None


def _ends_person(word: Word) -> bool:
    """*Ann Baker* is no baker."""
    return word[_MISC].startswith("NER=I-PER")


def _as_common_noun(role: Word, sentence: list[Word]) -> None:
    """Rosters write roles with capitals, which makes the parser take *Senior Engineer* for a name."""
    modifiers = [
        word for word in sentence if word[_HEAD] == role[_ID] and word[_RELATION] in ("compound", "amod")
    ]
    for word in [role, *(each for each in modifiers if "NER=" not in each[_MISC])]:
        if word[_FORM].istitle():
            word[_FORM] = word[_FORM].lower()
        if word[_TAG] == "PROPN":
            word[_TAG], word[_LEMMA] = "NOUN", word[_FORM]
    role[_MISC] = "_" + (_NO_SPACE if role[_MISC].endswith(_NO_SPACE) else "")
