"""Where a role is held."""

from typing import NamedTuple

from qa_lexsem.extraction import rosters
from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import Language
from qa_lexsem.syntax.coordination import Coordination
from qa_lexsem.syntax.phrases import REACH
from qa_lexsem.syntax.spans import Name, Phrase
from qa_lexsem.syntax.tokens import EDGE, GENITIVES, QUOTES
from qa_lexsem.text import key

_SHARING = 4  # roles that may share one organisation
_TITLE_REACH = 4  # tokens from a title to its name
_SHORTEST_PREFIX = 3  # letters, but for acronyms: Co-author has no organisation


class Organisation(NamedTuple):
    text: str
    link: str
    """How the sentence ties it to the role."""
    name: Name | None = None
    """Its mention, if it is one name."""
    is_shared: bool = False
    """It stands with another role: *founder* and chairman of Kelmora."""


def split_role(word: str, language: Language) -> tuple[str, str]:
    """What stands before a hyphen, and the noun: *NAVO* and *secretaris-generaal*."""
    first, _, rest = word.partition("-")
    return (first, rest) if "-" in rest and rest.lower() in language.roles else word.rpartition("-")[::2]


class Organisations:
    def __init__(self, references: References) -> None:
        self.references, self.phrases = references, references.phrases
        self.tokens, self.language, self.name_at = references.tokens, references.language, references.names.at
        self.coordination = Coordination(self.phrases)

    def of(self, noun: int, role: str, holder: Name) -> list[Organisation]:
        """Several in *chairman of Kelmora and Quillon*."""
        found = (
            self._own(noun, role, holder)
            or self._shared(noun, role, holder)
            or self._implied(noun, role, holder)
        )
        if not found or found.text == holder.full:
            return []
        is_listed = found.link == "preposition" and self.language.is_role(role) and self._follows_role(found)
        others = self.coordination.closed_list(found.name)[1:] if found.name and is_listed else []
        may_be_person = role in self.language.kin
        return [found] + [
            found._replace(text=name.full, name=name)
            for name in others
            if name.full != holder.full and (name.tag == "PER") == may_be_person
        ]

    def _follows_role(self, found: Organisation) -> bool:
        """Not so for the *Arts* of *member of the Society for Arts, Trade and Commerce*."""
        t, language = self.tokens, self.language
        return (
            found.name is not None
            and t.skip_back(found.name.start - 1, language.articles) - 1 not in self.name_at
        )

    def _own(self, noun: int, role: str, holder: Name) -> Organisation | None:
        phrase = self.phrases.around(noun)
        return (
            self._in_compound(phrase, role)
            or self._in_complement(phrase.noun_end, phrase.end, role)
            or self._in_modifier(phrase, role, holder)
            or self._after_name(phrase, role, holder)
            or self._by_nationality(phrase, role)
            or self._by_reference(phrase, role, holder)
            or self._of_entry(noun, role, holder)
        )

    def _shared(self, noun: int, role: str, holder: Name) -> Organisation | None:
        """*founder and chairman of Kelmora*, *Kelmora founder and chairman*; not *a poet and mayor*."""
        t, language, phrases = self.tokens, self.language, self.phrases
        if not self._is_position(role) or phrases.around(noun).end > phrases.around(noun).noun_end:
            return None
        previous = self.coordination.previous_noun(noun)
        if previous and self._is_position(t.lower[previous]):
            found = self._own(previous, t.lower[previous], holder)
            if found and found.link in ("modifier", "compound", "possessive", "reference"):
                return found._replace(is_shared=True)
        if phrases.determiner(noun) in language.indefinite or key(t.form[noun - 1]) in language.places:
            return None
        for _ in range(_SHARING):
            if not (noun := self.coordination.next_noun(noun)) or not language.is_role(t.lower[noun]):
                break
            if found := self._own(noun, t.lower[noun], holder):
                is_body = found.link == "preposition" and t.lower[noun] not in language.kin
                return found._replace(is_shared=True) if is_body else None
        return None

    def _implied(self, noun: int, role: str, holder: Name) -> Organisation | None:
        """*CEO, Kelmora*; *Kelmora, where she is chairman*; *Kelmora is led by chairman Ann Lee*."""
        t, language, phrase = self.tokens, self.language, self.phrases.around(noun)
        if (
            phrase.end > phrase.noun_end
            or t.plural[noun]
            or holder.tag != "PER"
            or not self._is_position(role)
        ):
            return None
        name = self.name_at.get(phrase.end + 1) if t.form[phrase.end] == "," else None
        if name and name.tag == "ORG" and t.tag[name.end] in ("PUNCT", EDGE) and noun > holder.start:
            return Organisation(name.full, "comma", name)
        for i in range(phrase.start - 1, max(phrase.start - REACH, t.start_of(noun)), -1):
            if t.form[i] == "," or i - 1 in self.name_at:
                opens_clause = (
                    t.lower[i + 1] in language.of_which or t.text(i + 1, i + 3) in language.of_which
                )
                name = self.name_at.get(i - 1)
                if opens_clause and name and name.tag in ("ORG", "MISC", ""):
                    return Organisation(name.full, "relative", name)
        is_bare = all(
            t.lower[i] in language.statuses or t.lower[i] in language.ranks or t.lower[i] in language.filler
            for i in range(phrase.start, phrase.noun_start)
        )
        has_own_kind = not is_bare and not self.coordination.previous_noun(noun)
        if (
            has_own_kind
            or role.rpartition(" ")[2] not in language.positions
            or self.phrases.determiner(noun) in language.indefinite
        ):
            return None
        # A bare title is seldom held at the subject, unless that is led or founded by its bearer.
        is_agent = "obl:agent" in (t.relation[noun], t.relation[holder.head], t.relation[t.head[holder.head]])
        is_title = noun < holder.start <= noun + _TITLE_REACH
        if role.rpartition(" ")[2] in language.offices:
            return None
        name = self.references.organisation_in_view(noun, by_subject=is_agent or not is_title)
        return Organisation(name.full, "context", name) if name else None

    def _is_position(self, role: str) -> bool:
        language, last = self.language, role.rpartition("-")[2].rpartition(" ")[2]
        last = language.compound_role(last) or last
        return last not in language.kin and (last in language.relational or last in language.positions)

    def _in_compound(self, phrase: Phrase, role: str) -> Organisation | None:
        """*Unilever-topman*, *Tweede Kamer-lid*."""
        t, language = self.tokens, self.language
        prefix = split_role(t.form[phrase.noun_start], language)[0]
        if not prefix or not (language.closed_compounds or language.is_role(role)):
            return None
        is_word = len(prefix) >= _SHORTEST_PREFIX or prefix.isupper()
        if (
            not is_word
            or prefix.islower()
            or role.startswith(prefix.lower())
            or prefix.lower() in language.vague
        ):
            return None
        first, _, rest = prefix.partition("-")
        if not (prefix := rest if first.lower() in language.statuses else prefix):
            return None
        before = self.name_at.get(phrase.noun_start - 1)
        if before and before.tag != "PER" and t.relation[before.head] != "appos":
            prefix = f"{before.text} {prefix}"
        return Organisation(prefix, "compound")

    def _in_complement(self, start: int, end: int, role: str) -> Organisation | None:
        t, language = self.tokens, self.language
        if start == end or t.form[end - 1].endswith("-") or t.form[end] in GENITIVES:
            return None
        first_end = self.phrases.past_noun_phrase(start + 1)
        name, last = self.name_at.get(first_end - 1), self.name_at.get(end - 1)
        if (
            last
            and last.tag == "ORG"
            and t.lower[first_end] in language.posts
            and role not in language.offices
        ):
            return Organisation(last.full, "preposition", last)  # professor of law at Leiden University
        if t.lower[start] != language.of:
            is_body = name and name.tag in ("ORG", "") and t.lower[start] in language.posts
            return Organisation(name.full, "preposition", name) if name and is_body else None
        inner = start + 1 if start + 1 in self.name_at else t.skip(start + 1, language.articles)
        if (t.lower[start + 1] in language.indefinite and not name) or t.lower[
            first_end - 1
        ] in language.no_labels:
            return None  # daughter of a Russian general, coach of the Year
        if name and not self._goes_on(name, end):
            return Organisation(name.text if role in language.nobility else name.full, "preposition", name)
        if name and end == first_end:
            return None
        if name or any(i in self.name_at for i in range(inner, end)):
            return Organisation(t.quotation(inner, end), "preposition")
        is_portfolio = inner == start + 1 and role in language.offices
        is_national = key(t.form[inner]) in language.places and inner > start + 1
        if is_portfolio or is_national:
            return Organisation(t.quotation(inner, end if is_national else first_end), "preposition")
        thing = self.references.thing_before(first_end - 1) if first_end == inner + 1 else None
        return Organisation(thing.full, "reference", thing) if thing else None  # chairman of the company

    def _goes_on(self, name: Name, end: int) -> bool:
        """Whether a name is only the start of its organisation's."""
        t, language, word = self.tokens, self.language, name.text.lower()
        is_half_quoted = t.form[name.start - 1] in QUOTES and t.tag[name.end] != "PUNCT"
        has_complement = t.lower[name.end] == language.of and name.tag != "PER" and end > name.end
        return is_half_quoted or has_complement or word in language.name_heads or word in language.kinds

    def _in_modifier(self, phrase: Phrase, role: str, holder: Name) -> Organisation | None:
        """*Kelmora's chairman*, *Ohio governor*."""
        t, language = self.tokens, self.language
        tags = ("ORG", "LOC") if role in language.titles or role in language.offices else ("ORG",)
        for i in range(phrase.noun_start - 1, phrase.start - 2, -1):
            if t.form[i] in GENITIVES and i - 1 not in self.name_at:
                break  # his son's wife
            name = self.name_at.get(i)
            if not name or name.full == holder.full:
                continue
            is_inside = name.start >= phrase.start and not t.plural[phrase.noun_start]
            is_body = name.tag in tags or (name.tag != "NORP" and role in language.positions)
            if t.relation[name.head] == "poss" or (is_inside and is_body):
                return Organisation(language.places.get(key(name.full), name.full), "modifier", name)
        return None

    def _after_name(self, phrase: Phrase, role: str, holder: Name) -> Organisation | None:
        """*chairman Ann Lee of Kelmora*, *king Leopold of Belgium*, *hoofd Financiën*."""
        language = self.language
        field = self.name_at.get(phrase.noun_end)
        if field and field.full != holder.full and self.phrases.is_portfolio(field):
            return Organisation(field.full, "comma", field)
        if holder.start != phrase.noun_end or role in language.kin:
            return None
        end = self.phrases.past_complements(holder.end, phrase.noun_end - 1)
        land = holder.text.partition(f" {language.of} ")[2] if role in language.nobility else ""
        if land:
            return Organisation(land, "name")
        return self._in_complement(holder.end, end, role) if end - 1 in self.name_at else None

    def _by_nationality(self, phrase: Phrase, role: str) -> Organisation | None:
        t, language = self.tokens, self.language
        if role not in language.offices or t.plural[phrase.noun_end - 1]:
            return None
        for i in range(phrase.noun_start - 1, phrase.start - 1, -1):
            if i + 1 < phrase.noun_start and t.entity[i + 1] == "NORP" and t.opens_entity[i + 1]:
                break  # a French Protestant minister
            if place := language.places.get(key(t.text(i - 1, i + 1))) or language.places.get(key(t.form[i])):
                return Organisation(place, "adjective")
        for genitive in t.form[phrase.start - 1 : phrase.start + 1]:  # Israëls premier
            if genitive.endswith("s") and genitive[:-1] in language.place_names:
                return Organisation(genitive[:-1], "modifier")
        return None

    def _by_reference(self, phrase: Phrase, role: str, holder: Name) -> Organisation | None:
        """*her father*, *its director*, *the company's director*."""
        t, language, references = self.tokens, self.language, self.references
        genitive = next((i for i in range(phrase.start, phrase.noun_start) if t.form[i] in GENITIVES), 0)
        if genitive:
            thing = references.thing_before(genitive - 1) if language.is_role(role) else None
            return Organisation(thing.full, "reference", thing) if thing else None
        if t.lower[phrase.start - 1] not in language.possessives:
            return None
        owner = references.owner(phrase.start - 1, holder)
        return Organisation(owner.full, "possessive", owner) if owner else None

    def _of_entry(self, noun: int, role: str, holder: Name) -> Organisation | None:
        text = rosters.organisation(noun, holder, self.references) if self.language.is_role(role) else None
        return Organisation(text, "heading") if text else None
