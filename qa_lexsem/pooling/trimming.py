"""Persons' names that took in a neighbouring word, which only the whole corpus can show."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from qa_lexsem.languages import Language
from qa_lexsem.text import fold

TRIMMED = pl.Schema({"written": pl.String, "trimmed": pl.String, "title": pl.String})
_MOSTLY_PERSONS = 0.6  # of the names that a title labels
_MOSTLY_CAPITAL, _MOSTLY_LOWER = 0.7, 0.3  # shares of a word's uses with a capital
_BEARERS = 2  # names that make a noun a title
_RARE = 3  # mentions; a spelling that comes back more often is meant


def trimmings(
    mentions: pl.DataFrame, claims: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
) -> pl.DataFrame:
    """Each such name as written and as it should be, with the title that it lost, if any."""
    return pl.DataFrame(list(_Trimmer(mentions, claims, vocabulary, language).all()), TRIMMED, orient="row")


def trim(frame: pl.DataFrame, trimmed: pl.DataFrame, *columns: str) -> pl.DataFrame:
    return frame.with_columns(pl.col(columns).replace(trimmed["written"], trimmed["trimmed"]))


def titles(mentions: pl.DataFrame, trimmed: pl.DataFrame) -> pl.DataFrame:
    """The claims that were hidden in names: *Historian Ann Lee* is a historian."""
    titled = mentions.join(trimmed.drop_nulls("title"), left_on="text", right_on="written")
    return titled.select(
        "sentence", "tag", name="trimmed", noun="title", word="title", plural=False, pattern=pl.lit("title")
    )


class _Trimmer:
    def __init__(
        self, mentions: pl.DataFrame, claims: pl.DataFrame, vocabulary: pl.DataFrame, language: Language
    ) -> None:
        self.language = language
        count = pl.col("count")
        totals = mentions.group_by("text").agg(
            count.sum(), *(count.filter(pl.col("tag") == tag).sum().alias(tag) for tag in ("PER", "ORG"))
        )
        self.counts: dict[str, int] = dict(totals.select("text", "count").iter_rows())
        self.persons = totals.filter(pl.col("PER") > count / 2)["text"].sort().to_list()
        self.bodies = set(totals.filter(pl.col("ORG") > count / 2)["text"])
        self.surnames = {
            name.rpartition(" ")[2] for name in self.persons if name.count(" ") == 1 and self.counts[name] > 1
        }
        claims = claims.filter(~pl.col("pattern").is_in(["near", "own", "alias", "genus"]))
        # Not the lands that go with a ruler's name.
        roles = claims.filter(
            ~pl.col("noun").is_in(list(language.nobility | language.offices | language.kin))
        )
        self.bodies |= (
            set(roles.filter(pl.col("link") == "preposition")["organisation"]) - language.place_names
        )
        self.given = Counter(first for first, *rest in map(str.split, self.persons) if len(rest) == 1)
        """Of how many names of two words a word is the first."""
        said = claims.group_by("noun").agg(pl.col("name").n_unique(), human=(pl.col("tag") == "PER").mean())
        nouns = vocabulary.drop_nulls("noun").join(said, on="noun", how="left")
        is_title = (
            (pl.col("name") >= _BEARERS)
            & (pl.col("human") > _MOSTLY_PERSONS)
            & (pl.col("capital") < _MOSTLY_CAPITAL)
        )
        self.titles: dict[str, str] = dict(nouns.filter(is_title).select("form", "noun").iter_rows())
        self.common = set(
            vocabulary.filter(pl.col("capital") < _MOSTLY_LOWER, pl.col("count") > _RARE)["form"]
        )

    def all(self) -> Iterator[tuple[str, str, str | None]]:
        for name in self.persons:
            if " " in name and self.counts[name] <= _RARE:
                rest, title = self._without_opener(self._without_object(self._without_affiliation(name)))
                if rest != name:
                    yield name, rest, title

    def _without_affiliation(self, name: str) -> str:
        """*Ann Lee van Golfslag*, *Ann Lee FRS*."""
        if name.rpartition(" ")[2] in self.language.postnominals:
            return name.rpartition(" ")[0]
        person, _, body = name.rpartition(f" {self.language.of} ")
        article, _, rest = body.partition(" ")
        body = rest if article in self.language.articles else body
        has_surname = " " in person and person.rpartition(" ")[2].strip("IVX")
        return person if has_surname and body in self.bodies else name

    def _without_object(self, name: str) -> str:
        """Where the verb comes last, a surname may follow a well-known name: *toen Ann Lee Ray opvolgde*."""
        person, _, last = name.rpartition(" ")
        is_known = person.count(" ") == 1 and self.counts.get(person, 0) > _RARE
        is_other = last in self.surnames and self.counts.get(last, 0) > _RARE and self.counts.get(name) == 1
        return person if self.language.verb_final and is_known and is_other else name

    def _without_opener(self, name: str) -> tuple[str, str | None]:
        """*Historian Ann Lee*, or the subject before an object: *toen Dale Bob Ray overtuigde*."""
        language = self.language
        first, *rest = name.split()
        word, trimmed = fold(first), " ".join(rest)
        if not rest or not rest[0][0].isupper() or word in language.particles | language.name_heads:
            return name, None
        if language.compound_role(word) and not self.given[first] > 1:
            return trimmed, first.lower()
        is_known = self.counts.get(trimmed, 0) > self.counts.get(name, 0)
        if not rest[1:] or not (is_known or self.given[rest[0]] > 1):
            return name, None
        if word in self.titles and self.given[first] <= self.given[rest[0]]:
            return trimmed, self.titles[word]
        if self.given[first] or rest[0].lower() in language.particles:
            return name, None
        # Only where the verb comes last do two names often stand side by side.
        is_other_name = self.counts.get(first, 0) > _RARE and (is_known or language.verb_final)
        return (trimmed if is_other_name or (word in self.common and is_known) else name), None
