"""What a sentence says of a name without a class noun: its nationality, its location, its party.

These claims have no noun. A definition joins them to a class that another sentence gives.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import schema
from qa_lexsem.syntax.modality import is_asserted
from qa_lexsem.syntax.spans import Name
from qa_lexsem.text import key

# The share that their sentence bore out, in model-labelled samples of 50; for an affiliation, of those
# whose organisation is a party.
CHANCES = {"nationality": 0.75, "location": 0.85, "affiliation": 0.9}


@dataclass(frozen=True)
class TraitWords:
    """A language's traits.toml, which says what each list is for."""

    lying: frozenset[str]
    belonging: frozenset[str]
    regions: frozenset[str]
    inside: str


def rows(references: References) -> Iterator[dict[str, Any]]:
    finder, tokens = _Finder(references), references.tokens
    for name in references.names.all:
        for pattern, columns in finder.traits(name):
            yield {
                "name": name.full,
                "mention": name.text,
                "tag": name.tag,
                "noun": "",
                "pattern": pattern,
                "sentence": tokens.sentence[name.start],
                "chance": CHANCES[pattern],
                **columns,
            }


class _Finder:
    def __init__(self, references: References) -> None:
        self.tokens, self.language, self.names = references.tokens, references.language, references.names.at
        self.words = schema.load(self.language.code, "traits", TraitWords)

    def traits(self, name: Name) -> Iterator[tuple[str, dict[str, str]]]:
        if adjective := self._nationality(name):
            yield "nationality", {"before": adjective}
        if name.tag == "LOC" and (location := self._location(name)):
            yield "location", {"after": location}
        if name.tag == "PER" and (party := self._party(name)):
            article = self.tokens.lower[party.start - 1]
            parts = [self.language.of, *([article] if article in self.language.definite else []), party.text]
            yield "affiliation", {"after": " ".join(parts), "organisation": party.full}

    def _nationality(self, name: Name) -> str | None:
        """*The Hungarian Liszt*, but not *the Hungarian Liszt museum* or *the Hungarian Liszt's*."""
        t, language, adjective = self.tokens, self.language, name.start - 1
        if t.lower[adjective - 1] not in language.definite or key(t.lower[adjective]) not in language.places:
            return None
        is_modifier = t.relation[name.head] in ("compound", "amod", "poss") and t.head[name.head] >= name.end
        return (
            None if is_modifier or t.tag[name.end] == "NOUN" or adjective in self.names else t.form[adjective]
        )

    def _location(self, name: Name) -> str | None:
        """*Ely (England)*, *in Ely, England*, *Ely in the east of England* and *Ely lies in England*."""
        t, inside = self.tokens, self.words.inside
        place = self._place(name.end + 1)
        if place and t.form[name.end] == "(" and t.form[place.end] == ")":
            return f"{inside} {place.text}" if place.text in self.language.place_names else None
        if place and t.form[name.end] == ",":
            return f"{inside} {place.text}" if self._is_address(name, place) else None
        if t.lower[name.end] == inside:
            return self._inside(name.end)
        verb = t.head[name.head]
        if t.relation[name.head].startswith("nsubj") and t.lemma[verb] in self.words.lying:
            is_said = t.lower[verb + 1] == inside and is_asserted(verb, t, self.language)
            return self._inside(verb + 1) if is_said else None
        return None

    def _is_address(self, name: Name, place: Name) -> bool:
        """In a list, the second place is followed by a third."""
        t, language = self.tokens, self.language
        after = place.end + 1 if t.form[place.end] == "," else place.end
        goes_on = after in self.names or t.lower[after] in (language.conjunction, language.alternative)
        return t.lower[name.start - 1] in language.locatives and not goes_on and not self._is_country(name)

    def _inside(self, preposition: int) -> str | None:
        t, language, start = self.tokens, self.language, preposition + 1
        while start not in self.names and (
            t.lower[start] in self.words.regions
            or t.lower[start] in language.definite
            or t.lower[start] == language.of
            or key(t.lower[start]) in language.places
        ):
            start += 1
        place = self._place(start)
        if not place or t.lower[place.end] == language.conjunction:
            return None
        return t.text(preposition, place.end)

    def _place(self, token: int) -> Name | None:
        name = self.names.get(token)
        if not name or name.start != token or self.tokens.tag[name.end] == "NOUN":
            return None
        return name if name.tag == "LOC" or self._is_country(name) else None

    def _is_country(self, name: Name) -> bool:
        return name.text in self.language.place_names

    def _party(self, name: Name) -> Name | None:
        """*Lee (Greens)* and *Lee of the Greens*. Only the whole corpus can tell whether that is a party."""
        t, start = self.tokens, name.end + 1
        is_bracketed = t.form[name.end] == "("
        if not is_bracketed and t.lower[name.end] not in self.words.belonging:
            return None
        party = self.names.get(start) or (
            t.lower[start] in self.language.definite and self.names.get(start + 1)
        )
        if not party or party.tag == "LOC" or (is_bracketed and t.form[party.end] != ")"):
            return None
        return party
