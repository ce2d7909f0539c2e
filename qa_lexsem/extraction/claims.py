"""One row for each time that a batch says what a name is."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from qa_lexsem.extraction import tenure
from qa_lexsem.extraction.acronyms import acronyms
from qa_lexsem.extraction.patterns import Match, matches
from qa_lexsem.extraction.phrases import Phrase, Phrases
from qa_lexsem.extraction.reference import References
from qa_lexsem.extraction.roles import Roles, split_role

_OPEN_QUOTE = re.compile(r"""(?<= )["“‘«](?=[^"”’»]*$)""")  # the phrase ends before the closing one
FACTS = pl.Schema(
    {
        "name": pl.String,
        "mention": pl.String,  # what stands for the name in the sentence: itself, a surname or a pronoun
        "gender": pl.String,
        "tag": pl.String,  # of this mention of the name
        "noun": pl.String,  # lower case; the parser's lemma if `plural`
        "plural": pl.Boolean,
        "pattern": pl.String,
        "sentence": pl.UInt32,
        "before": pl.String,  # the phrase is before + word + after
        "word": pl.String,  # the noun as written; null if `plural`
        "after": pl.String,
        "clause": pl.String,
        "organisation": pl.String,
        "link": pl.String,
        "status": pl.String,
        "ordinal": pl.Int32,
        "past": pl.Boolean,
        **tenure.COLUMNS,
    }
)


class _Post(NamedTuple):
    noun: str
    status: str | None
    ordinal: int | None
    past: bool


class Claims:
    def __init__(self, references: References) -> None:
        self.references, self.tokens, self.language = references, references.tokens, references.language
        self.phrases = Phrases(references.names)
        self.roles = Roles(references, self.phrases)
        self.tenure = tenure.Tenure(references)

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(list(self._rows()), schema=FACTS)

    def _rows(self) -> Iterator[dict[str, Any]]:
        t, no_labels = self.tokens, self.language.no_labels
        for match in matches(self.references, self.phrases):
            name = match.name
            # In "de Brit, die ..." and "the Greeks" a people stands for some of its members.
            bare = (
                name.end - name.start == 1
                and t.tag[name.start - 1] == "DET"
                and name.text == name.full
                and name.tag != "ORG"
            )
            stands_in = (
                (name.tag == "NORP" or bare)
                and self.language.is_role(t.lemma[match.noun])
                and match.noun > name.start
            )
            if (
                t.lower[match.noun].rpartition("-")[2] not in no_labels
                and t.lemma[match.noun] not in no_labels
                and not stands_in
            ):
                yield self._label(match)
        for person, role, organisation, verb in self.roles.deeds():
            yield {
                "name": person.full,
                "mention": person.text,
                "gender": person.gender,
                "tag": person.tag,
                "noun": role,
                "pattern": "verb",
                "sentence": t.sentence[verb],
                "word": role,
                "after": organisation and f"{self.language.of} {organisation}",
                "organisation": organisation,
                "link": organisation and "verb",
                **self.tenure.columns(verb, person, role),
            }
        for short, expansion, sentence in acronyms(self.references.names):
            yield {
                "name": short,
                "mention": short,
                "noun": "",
                "pattern": "acronym",
                "sentence": sentence,
                "word": expansion,
            }

    def _label(self, match: Match) -> dict[str, Any]:
        t, language, phrases = self.tokens, self.language, self.phrases
        name, token, pattern = match
        phrase = phrases.around(token)
        written = t.text(phrase.noun_start, phrase.noun_end)
        misread = t.lower[token] in language.roles or (
            pattern == "apposition" and not t.lower[token].endswith(language.plural_endings)
        )
        plural = bool(t.plural[token]) and not misread
        post = self._modified(phrase, *self._noun(written, t.lemma[token] if plural else written.lower()))
        organisation, link = (
            (None, None) if pattern == "of" else self.roles.organisation(phrase, post.noun, name)
        )
        if organisation == name.full:
            organisation = link = None
        after, end = self._complement(match, phrase)
        if link in ("possessive", "name") and not after:
            after = f"{language.of} {organisation}"
        is_capitalised = written.istitle() or (written[1:].islower() and not link)
        return {
            "name": name.full,
            "mention": name.text,
            "gender": name.gender,
            "tag": name.tag,
            "plural": plural,
            "pattern": pattern,
            "sentence": t.sentence[token],
            "before": phrases.modifiers(phrase),
            "word": None if plural else written.lower() if is_capitalised else written,
            "after": _OPEN_QUOTE.sub("", after),
            "clause": "" if plural else phrases.clause(end, token, name.head),
            "organisation": organisation,
            "link": link,
            **post._replace(past=post.past or self._is_past(match))._asdict(),
            **self.tenure.columns(token, name, post.noun),
        }

    def _modified(self, phrase: Phrase, noun: str, status: str | None) -> _Post:
        """What the words before a noun change: *former*, *vice*, *first*."""
        t, language = self.tokens, self.language
        ordinal, past = None, status == "former"
        for i in range(phrase.start, phrase.noun_start):
            if i not in self.phrases.name_at:
                ordinal = language.ordinals.get(t.lower[i], ordinal)
            found = language.statuses.get(t.lower[i])
            past |= found == "former"
            if found in ("vice", "candidate") and i == phrase.noun_start - 1:
                noun, status = f"{t.lower[i]} {noun}", found
            elif found in ("former", "current"):
                status = status or found
        return _Post(noun, status, ordinal, past)

    def _complement(self, match: Match, phrase: Phrase) -> tuple[str, int]:
        """The text that follows the noun in its phrase, and where a clause could start."""
        t, name = self.tokens, match.name
        if name.start - 1 <= phrase.noun_end <= name.start:  # the museum Hermitage in St Petersburg
            end = self.phrases.past_complements(name.end, match.noun)
            tells = end - 1 in self.phrases.name_at and end > name.end
            return (t.text(name.end, end), end) if tells else ("", name.end)
        if match.pattern == "of":
            return "", name.end
        is_title = match.pattern == "title" and phrase.end == name.start
        return t.text(phrase.noun_end, phrase.end), name.end if is_title else phrase.end

    def _is_past(self, match: Match) -> bool:
        """*X was chairman*, *Y succeeded chairman X*."""
        t, language, head = self.tokens, self.language, match.name.head
        succeeded = (
            t.relation[head] == "obj" and language.role_verbs.get(t.lemma[t.head[head]]) == language.successor
        )
        return succeeded or t.lower[t.child(match.noun, ("cop",))] in language.past

    def _noun(self, written: str, noun: str) -> tuple[str, str | None]:
        """The class and status in a word: *oud-VVD-leider* is a former *leider*."""
        status, rest = self.language.split_status(noun)
        prefix, last = split_role(written, self.language)
        if prefix[1:] != prefix[1:].lower() or (prefix[:1].isupper() and rest not in self.language.roles):
            rest = noun = "-".join(noun.split("-")[-1 - last.count("-") :])
        return (rest if status == "former" else noun), status
