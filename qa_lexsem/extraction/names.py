"""The names of a batch, with their titles split off."""

from dataclasses import dataclass

import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.extraction.name_boundaries import NAMED, Edges
from qa_lexsem.languages import Language
from qa_lexsem.syntax.tokens import EDGE, GENITIVES, Tokens

_INNER = ("compound", "flat", "amod", "punct", "case", "det", "nummod", "cc")


@dataclass(slots=True, eq=False)
class Name:
    start: int
    end: int
    head: int
    text: str
    tag: str
    """The entity tag, or empty."""
    full: str
    """What the document calls it in full: *Guus Hiddink* for *Hiddink*."""
    gender: str | None = None
    """*m* or *f*, where a form of address, a title or a pronoun shows it."""


def find_names(batch: Batch, language: Language) -> Names:
    return Names(Tokens(batch, language), language)


class Names:
    """In reading order."""

    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens, self.language = tokens, language
        self._edges = Edges(tokens, language)
        self._tagged = any(tokens.entity)
        self.all: list[Name] = []
        self.at: dict[int, Name] = {}
        end = 0
        for i in tokens.where(pl.col("form") != pl.col("lower")):
            if i < end:
                continue
            if end := self._edges.quoted(i):
                self._add(i, end, "MISC")
            elif self._edges.opens(i):
                end = self._edges.extend(i)
                self._split_titles(i, end)

    @property
    def frame(self) -> pl.DataFrame:
        """Where the names stand in the batch's own token table."""
        t = self.tokens
        rows = [(t.row[n.head], t.first_row[n.start], t.last_row[n.end - 1] + 1, n.text) for n in self.all]
        schema = {"token": pl.Int32, "start": pl.Int32, "end": pl.Int32, "name": pl.String}
        return pl.DataFrame(rows, schema=pl.Schema(schema), orient="row")

    def _split_titles(self, start: int, end: int) -> None:
        """*Ohio Governor Ann Lee* is two names around a noun; *General Motors* and *Carole King* are one."""
        t = self.tokens
        title = next(
            (
                i
                for i in range(end - 1, start - 1, -1)
                if self._edges.is_title(i) and self._is_apart(start, i, end)
            ),
            0,
        )
        if not title:
            self._add(start, end)
            return
        before = title
        while before > start and (self._edges.is_title(before - 1) or self._modifies_title(before - 1)):
            before -= 1
        if any(t.entity[i] in ("ORG", "LOC", "PER") for i in range(start, before)):
            self._add(start, before)
        if title + 1 < end:
            self._add(title + 1, end, t.entity[title + 1] or "PER")

    def _is_apart(self, start: int, title: int, end: int) -> bool:
        """Whether a title is no part of the name around it."""
        t = self.tokens
        inside = self._edges.continues_entity(title) and title > start
        if t.lower[title + 1].rstrip(".") in self.language.suffixes:
            return False
        if (
            inside
            and t.entity[title] == "PER"
            and not self._edges.is_title(title - 1)
            and t.tag[title] == "PROPN"
        ):
            return False
        if title + 1 < end:
            return self._edges.capital(title + 1) and (
                t.entity[title + 1] == "PER" or not self._edges.continues_entity(title + 1)
            )
        if title > start:
            return not (inside and t.entity[title] in ("LOC", "MISC"))
        stands_alone = (
            t.tag[title - 1] != "DET"
            and t.lower[title + 1] != self.language.of
            and not self._edges.capital(end)
        )
        return not (stands_alone and t.tag[title] == "PROPN" and t.entity[title] in NAMED)  # the band Queen

    def _modifies_title(self, i: int) -> bool:
        t, language = self.tokens, self.language
        return (
            t.lower[i] in language.statuses
            or f"{t.lower[i]} {t.lower[i + 1]}" in language.role_phrases
            or not t.entity[i]
        )

    def _looks_personal(self, start: int, end: int) -> bool:
        """For a corpus without entity tags: a name after a role, or one of several words and no article."""
        t, language = self.tokens, self.language
        before, words = t.lower[start - 1].rstrip("."), t.lower[start:end]
        if before in language.honorifics or (language.is_role(before) and before not in language.impersonal):
            return True
        is_thing = any(
            word in language.name_heads or word in language.kinds or word.isdigit() for word in words
        )
        return len(words) > 1 and not is_thing and before not in language.articles | language.locatives

    def _add(self, start: int, end: int, tag: str = "") -> None:
        t = self.tokens
        head = start
        tag = tag or t.entity[end - 1] or t.entity[start]
        if (
            t.tag[end - 1] == "ADJ"
            and t.relation[end - 1] == "amod"
            and t.head[end - 1] >= end
            and tag not in NAMED
        ):
            return
        if end - start > 1:
            outward = [i for i in range(start, end) if not start <= t.head[i] < end]
            head = next((i for i in outward if t.relation[i] not in _INNER), outward[-1])
        elif (
            len(t.form[start].rstrip(".")) < 2
            or self._edges.is_nationality(start)
            or t.form[start] in self.language.postnominals
        ):
            return
        elif (
            tag in ("PER", "")
            and t.lower[start - 1] in self.language.locatives
            and t.form[end] not in GENITIVES
        ):
            tag = "LOC"
        if not tag and not self._tagged and self._looks_personal(start, end):
            tag = "PER"
        text = t.text(start, end)
        if t.tag[end] == EDGE and text.count(".") == 1 and text[-2:-1].isupper():
            text = text.removesuffix(".")  # a tokeniser leaves the full stop on "Willem I." and "CD&V."
        name = Name(start, end, head, text, "" if tag == "NUM" else tag, text)
        if t.tag[start - 1] not in ("PRON", "AUX", "VERB", "DET"):
            name.gender = self.language.genders.get(t.lower[start - 1].rstrip("."))
        self.all.append(name)
        for i in range(start, end):
            self.at[i] = name
