"""The thing that a document's title names, and the opening sentence that says what it is."""

import re
from collections import Counter
from typing import NamedTuple

from qa_lexsem.extraction.names import Names
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import EDGE
from qa_lexsem.text import key, words

OPENING = 3  # sentences; a splitter often cuts the first one at a bracket or an initial
_QUALIFIER = re.compile(r"\s*\([^()]*\)$")
_TITLE_WORDS = 6  # more make a headline
_SUBJECT_WORDS = 8  # more, up to a full stop, make a sentence of their own
_GENDER_SENTENCES = 6  # in which a pronoun is taken to mean the topic


class Topic(NamedTuple):
    name: Name
    copula: int
    """Of an opening sentence that says what the topic is, or 0."""


def find_topic(title: str, sentences: range, mentions: list[Name], names: Names) -> Topic | None:
    t, language = names.tokens, names.language
    title = _QUALIFIER.sub("", title)
    title_words = [word for word in words(title) if word not in language.stop_words]
    if not 0 < len(title_words) <= _TITLE_WORDS or language.rosters.issuperset(title_words):
        return None
    small_words = language.particles | language.connectors
    is_name = all(not word.islower() or word in small_words for word in title.split())
    last = title.partition(",")[0].rpartition(" ")[2]
    own = [
        name for name in mentions if name.text == title or (is_name and f" {name.text}".endswith(f" {last}"))
    ]
    tags = Counter(name.tag for name in own if name.tag)
    tag = tags.most_common(1)[0][0] if tags and is_name and title_words[0] not in language.name_heads else ""

    copula, subject = _opening(sentences, names)
    said = set(words(" ".join(t.form[i] for i in subject))) - language.stop_words
    by_surname = tag == "PER" and key(last) in said and language.of not in title.split()[1:2]
    if any(t.relation[i] == "root" and t.tag[i] == "VERB" for i in subject) and len(said) > _SUBJECT_WORDS:
        copula = 0  # it is that of a later clause
    has_no_subject = not said and not any(i in names.at for i in subject)
    if not (said.issuperset(title_words) or (is_name and (by_surname or has_no_subject))):
        copula = 0
    is_headline = not language.prepositions.isdisjoint(
        set(title.split()) - language.particles - {language.of}
    )
    if not copula and not any(
        name.text == title or (name.text == last and tag == "PER" and not is_headline) for name in own
    ):
        return None

    if is_name and copula and _opens_biography(copula, sentences, names):
        tag = "PER"
    start = t.start[sentences[0]]
    topic = Name(start, start, 0, title, tag, title)
    if tag == "PER":  # Pope Adrian VI; John Jellicoe, 1st Earl Jellicoe
        first, _, rest = title.partition(" ")
        bare = rest if first.lower() in language.titles and " " in rest else title
        person, _, suffix = bare.partition(", ")
        topic.text = topic.full = f"{person} {suffix}" if key(suffix) in language.generations else person
        topic.gender = _first_gender(sentences, names)
        # Michael Kenneth Moore, known as Mike Moore, is ...
        name = next((names.at[i] for i in subject if i in names.at), None)
        if copula and name and (name.tag == "PER" or name in own):
            name.full, name.tag = topic.full, "PER"
    elif copula:
        topic.is_term = _is_term(title, sentences, subject, names)
    return Topic(topic, copula)


def _opening(sentences: range, names: Names) -> tuple[int, list[int]]:
    """The first *is* or *was* of a document, and the tokens before it outside brackets."""
    t = names.tokens
    before: list[int] = []
    for sentence in sentences[:OPENING]:
        i = t.start[sentence]
        while t.tag[i := t.past_brackets(i)] != EDGE:
            if t.lower[i] in names.language.be and t.tag[i] != "PRON":
                return i, before
            before.append(i)
            i += 1
        if t.form[i - 1] == "." and len(before) > _SUBJECT_WORDS:
            break
    return 0, []


def _opens_biography(copula: int, sentences: range, names: Names) -> bool:
    """Whether the sentence after the opening starts with *he* or *she*, whatever the tagger says."""
    t, language, following = names.tokens, names.language, names.tokens.sentence[copula] + 1
    word = t.lower[t.start[following]]
    return following in sentences and word in language.personal_pronouns and word not in language.also_plural


def _is_term(title: str, sentences: range, subject: list[int], names: Names) -> bool:
    """Whether the text writes its title in lower case."""
    t, first = names.tokens, title.split()[0]
    if title[1:] != title[1:].lower():
        return False
    forms = t.form[t.start[sentences[0]] : t.start[sentences[-1] + 1]]
    in_subject = any(t.form[i] == first.lower() for i in subject)
    return in_subject or forms.count(first.lower()) >= max(forms.count(first) / 2, 1)


def _first_gender(sentences: range, names: Names) -> str | None:
    t, genders = names.tokens, names.language.genders
    tokens = range(t.start[sentences[0]], t.start[sentences[:_GENDER_SENTENCES][-1] + 1])
    pronouns = (t.lower[i] for i in tokens if t.tag[i] == "PRON" and t.lower[i] in genders)
    return genders.get(next(pronouns, ""))
