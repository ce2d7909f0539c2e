"""The names of a batch, with their titles split off."""

import polars as pl

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.extraction.name_boundaries import Boundaries
from qa_lexsem.extraction.name_parts import NAMED
from qa_lexsem.languages import Language
from qa_lexsem.syntax.spans import Name as Name
from qa_lexsem.syntax.tokens import EDGE, GENITIVES, QUOTES, Tokens

_INNER = ("compound", "flat", "amod", "punct", "case", "det", "nummod", "cc")
_LONGEST_TITLE = 10  # tokens


def find_names(batch: Batch, language: Language) -> Names:
    titles = batch.documents["title"].gather(batch.sentences["document"])
    return Names(Tokens(batch, language), language, titles.to_list())


class Names:
    """In reading order. `titles` has the document's title for each sentence."""

    def __init__(self, tokens: Tokens, language: Language, titles: list[str | None]) -> None:
        self.tokens, self.language = tokens, language
        self._boundaries = boundaries = Boundaries(tokens, language)
        self._tagged = any(tokens.entity)
        self.all: list[Name] = []
        self.at: dict[int, Name] = {}
        joined = {title for title in set(titles) if title and self._is_joined(title)}
        end = 0
        for i in tokens.where(self._may_open()):
            if i < end:
                continue
            title = titles[tokens.sentence[i]]
            if title in joined and (end := self._past_title(i, title)):
                self._add(i, end)
            elif end := boundaries.quoted(i):
                self._add(i, end, "MISC")
            elif boundaries.opens(i):
                end = boundaries.extend(i)
                self._split_titles(i, end)

    def _may_open(self) -> pl.Expr:
        """A capital, but not that of a function word before a common one, as most sentences start."""
        form, language = pl.col("form"), self.language
        is_capital = form != pl.col("lower")
        is_small = form.is_in([word.title() for word in language.stop_words]) & ~form.shift().is_in(
            list(QUOTES)
        )
        goes_on = is_capital.shift(-1) | form.shift(-1).is_in(list(language.particles))
        return is_capital & (goes_on | ~is_small).fill_null(True)

    def _is_joined(self, title: str) -> bool:
        """Whether a title is one name although it has an *and*: *The Fox & the Lantern*."""
        language, words = self.language, title.partition(" (")[0].split()
        is_name = all(not word.islower() or word in language.connectors for word in words)
        return is_name and (language.conjunction in words or "&" in words)

    def _past_title(self, start: int, title: str) -> int:
        """The end of the document's title if that starts here, or 0."""
        t, title = self.tokens, title.partition(" (")[0]
        ends = range(start + 1, min(start + _LONGEST_TITLE, t.end_of(start)) + 1)
        return (
            next((end for end in ends if t.text(start, end) == title), 0)
            if title.startswith(t.form[start])
            else 0
        )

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
        for title in range(end - 1, start - 1, -1):
            if self._boundaries.is_title(title) and self._is_apart(start, title, end):
                break
        else:
            self._add(start, end)
            return
        before = title
        while before > start and self._modifies_title(before - 1, title):
            before -= 1
        if any(t.entity[i] in ("ORG", "LOC", "PER") for i in range(start, before)):
            self._add(start, before)
        elif before > start and t.tag[before - 1] == "PROPN" and t.entity[before - 1] in ("", "MISC"):
            self._add(start, before, "ORG")  # Kelmora CEO
        if title + 1 < end:
            self._add(title + 1, end, t.entity[title + 1] or "PER")

    def _is_apart(self, start: int, title: int, end: int) -> bool:
        """Whether a title is no part of the name around it."""
        t = self.tokens
        inside = self._boundaries.continues_entity(title) and title > start
        if t.lower[t.skip(title + 1, (",",))].rstrip(".") in self.language.suffixes:
            return False
        if (
            inside
            and t.entity[title] == "PER"
            and not self._boundaries.is_title(title - 1)
            and t.tag[title] == "PROPN"
        ):
            return False
        if title + 1 < end:
            word, is_last = t.lower[title + 1], title + 2 == end
            is_head = word in self.language.name_heads and (
                word in self.language.kinds or t.tag[title - 1] == "DET"
            )
            if is_last and is_head:
                return False  # the Premier League
            return self._boundaries.capital(title + 1) and (
                t.entity[title + 1] == "PER" or not self._boundaries.continues_entity(title + 1)
            )
        if title > start:
            return not (inside and t.entity[title] in ("LOC", "MISC"))
        if t.lower[title] in self.language.positions:
            return True
        stands_alone = (
            t.tag[title - 1] != "DET"
            and t.lower[title + 1] != self.language.of
            and not self._boundaries.capital(end)
        )
        return not (stands_alone and t.tag[title] == "PROPN" and t.entity[title] in NAMED)  # the band Queen

    def _modifies_title(self, i: int, title: int) -> bool:
        t, language, word = self.tokens, self.language, self.tokens.lower[i]
        if self._boundaries.is_title(i) or word in language.statuses or word in ("&", language.conjunction):
            return True
        if f"{word} {t.lower[i + 1]}" in language.role_phrases:
            return True
        is_inside_name = self._boundaries.continues_entity(i) and t.entity[title] != t.entity[i]
        if word in language.ranks and not is_inside_name:
            return True
        return not t.entity[i] and (t.lower[title] not in language.positions or t.tag[i] != "PROPN")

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
        t, language = self.tokens, self.language
        last = self._last_word(start, end)
        tag = tag or t.entity[last] or t.entity[start]
        is_adjective = t.tag[end - 1] == "ADJ" and t.relation[end - 1] == "amod" and t.head[end - 1] >= end
        if (is_adjective and tag not in NAMED) or (end - start == 1 and self._is_no_name(start)):
            return
        if end - start == 1:
            head = start
            is_placed = t.lower[start - 1] in language.locatives and t.form[end] not in GENITIVES
            tag = "LOC" if is_placed and tag in ("PER", "") else tag
        else:
            outward = [i for i in range(start, end) if not start <= t.head[i] < end]
            head = next((i for i in outward if t.relation[i] not in _INNER), outward[-1])
        if t.lower[start - 1].rstrip(".") in language.honorifics and t.tag[start - 1] != "VERB":
            tag = "PER"
        elif last < end - 1:
            tag = "PER" if t.lower[end - 1].rstrip(".") in language.generations else "ORG"
        elif not tag and not self._tagged and self._looks_personal(start, end):
            tag = "PER"
        text = t.text(start, end)
        if t.tag[end] == EDGE and text.count(".") == 1 and text[-2:-1].isupper():
            text = text.removesuffix(".")  # a tokeniser leaves the full stop on "Willem I." and "CD&V."
        name = Name(start, end, head, text, "" if tag == "NUM" else tag, text)
        if t.tag[start - 1] in ("NOUN", "PROPN"):
            name.gender = language.genders.get(t.lower[start - 1].rstrip("."))
        if end - start > 2:
            self._tidy(name)
        self.all.append(name)
        for i in range(start, end):
            self.at[i] = name

    def _last_word(self, start: int, end: int) -> int:
        """The last token before a *Jr.* or an *Inc.*"""
        t = self.tokens
        has_suffix = end - start > 1 and t.lower[end - 1].rstrip(".") in self.language.suffixes
        return t.skip_back(end - 2, (",",)) if has_suffix else end - 1

    def _is_no_name(self, i: int) -> bool:
        """An initial, a nationality, a degree, a suffix, or the key of a code: *(IATA: DWK)*."""
        t, language, word = self.tokens, self.language, self.tokens.form[i].rstrip(".")
        is_key = t.form[i + 1] == ":" and word.isupper() and t.form[i - 1] in ("(", ",", ";")
        is_suffix = word.lower() in language.suffixes or t.form[i] in language.postnominals
        return len(word) < 2 or is_key or is_suffix or self._boundaries.is_nationality(i)

    def _tidy(self, name: Name) -> None:
        """*Samuel "Sam" Brill, Jr.* is Samuel Brill Jr., and Sam Brill Jr. too."""
        t = self.tokens
        if t.form[name.end - 2] == ",":
            name.full = f"{t.text(name.start, name.end - 2)} {t.form[name.end - 1]}"
        for i in range(name.start + 1, name.end - 3):
            if (t.form[i] in QUOTES or t.form[i] == "(") and (surname := self._boundaries.past_nickname(i)):
                rest = t.text(surname, name.end).replace(",", "")
                name.full, name.tag = f"{t.text(name.start, i)} {rest}", "PER"
                name.alias = f"{t.text(i + 1, surname - 1)} {rest}"
                return
