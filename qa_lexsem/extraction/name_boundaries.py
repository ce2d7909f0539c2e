"""Where a name starts and ends. Capitals lead, since entity tags miss names or are absent."""

from qa_lexsem.extraction.name_parts import NAMED, NameParts
from qa_lexsem.languages import Language
from qa_lexsem.syntax.tokens import GENITIVES, QUOTES, Tokens

_GRAMMAR = ("DET", "PRON", "ADP", "AUX", "CCONJ", "SCONJ", "ADV", "PART")
_ARGUMENTS = ("nsubj", "nsubj:pass", "obj", "iobj")
_OPENERS = QUOTES | {"", ":", ".", "-", "–"}  # a capital after these proves nothing
_MAX_WORDS = 14
_MAX_BRIDGE = 3  # small words in a row
_SHORT = 4  # characters: fewer make a model's number or a foreign preposition
_LONG_HEAD = 6  # letters; such a word does not end another by chance


class Boundaries(NameParts):
    def __init__(self, tokens: Tokens, language: Language) -> None:
        super().__init__(tokens, language)
        self._small_words = language.particles | language.connectors
        self._ambiguous = language.articles | language.prepositions | language.auxiliaries
        self._long_heads = tuple(head for head in language.name_heads if len(head) >= _LONG_HEAD)

    def opens(self, i: int) -> bool:
        t, language = self.tokens, self.language
        initial = t.form[i - 1] in _OPENERS
        tag, entity = t.tag[i], t.entity[i]
        if t.lower[i] in language.stop_words and not t.form[i][1:].isupper():
            particle = t.lower[i] in language.particles and (entity == "PER" or tag == "PROPN")
            goes_on = self.capital(i + 1) or (t.form[i + 1] in language.particles and self.capital(i + 2))
            return (particle or not initial) and t.form[i] != "I" and goes_on
        if not self.capital(i) or (
            f"{t.lower[i]} {t.lower[i + 1]}" in language.role_phrases and t.form[i + 1].islower()
        ):
            return False
        if (tag == "ADJ" and entity not in NAMED) or self.is_nationality(i):
            goes_on = self._continues_adjective(i + 1) or not self.is_nationality(i)
            return self.capital(i + 1) and goes_on and (not initial or entity == "NORP")
        if tag == "NOUN" and not entity and t.lower[i - 1] in language.indefinite and not self.capital(i + 1):
            return False
        if not initial or tag == "PROPN" or t.form[i][1:] != t.lower[i][1:]:
            return True
        return tag not in _GRAMMAR and (
            entity in NAMED or (t.relation[i + 1] == "flat" and self.capital(i + 1))
        )

    def _continues_adjective(self, i: int) -> bool:
        """*Europese Commissie* is one name; *Amerikaanse Boeing* is an adjective and a name."""
        t, language = self.tokens, self.language
        common = t.lower[i] in language.name_heads or t.lower[i] in language.kinds
        return bool(t.entity[i] and not t.opens_entity[i]) or t.tag[i] != "PROPN" or common

    def extend(self, start: int) -> int:
        t, end = self.tokens, start + 1
        while end - start < _MAX_WORDS:
            if self.capital(end):
                if self._parts_names(start, end):
                    break
                end += 1
            elif t.form[end][:1].isdigit() and self._numbers_name(end):
                end += 1
            elif bridge := self._bridge(start, end):
                end = bridge + 1
            elif (t.form[end] in QUOTES or t.form[end] == "(") and (surname := self.past_nickname(end)):
                end = t.skip(t.skip(surname, self.language.particles), self.language.particles) + 1
            else:
                return self.past_suffix(end)
        return end

    def _parts_names(self, start: int, i: int) -> bool:
        """Whether another name starts at this capital: *minister van Justitie | Merrick Garland*."""
        t, language = self.tokens, self.language
        before, here = t.entity[i - 1], t.entity[i]
        if t.form[i] in language.postnominals and before == "PER":
            return True
        if self._is_realm(start, i) and (self.capital(i + 1) or t.lower[i] not in language.name_heads):
            return True
        if not t.form[i - 1].strip("IVX") and t.form[i] in language.place_names:
            return True  # toen Paulus II | Polen bezocht
        if t.lower[i - 1] in language.portfolios and t.lower[start - 1] in language.prepositions:
            return t.lower[i] not in language.portfolios and (here == "PER" or not self.continues_entity(i))
        if t.lower[i] in language.stop_words and t.tag[i] in ("PRON", "DET") and not self.continues_entity(i):
            return t.form[i] != "I" or t.tag[i + 1] in ("VERB", "AUX")
        if not t.opens_entity[i] or before == here or self.is_title(i - 1):
            return False
        if here == "PER":
            described = t.tag[i - 1] in ("NOUN", "ADJ") or t.relation[i] == "appos"
            is_titled = self.is_title(start - 1) and t.form[start] not in language.place_names
            given_name = i - start == 1 and (t.relation[i] == "flat" or is_titled) and before != "NORP"
            return (bool(before) and not given_name) or described or (self.capital(i + 1) and i - start > 1)
        surname = (
            before == "PER"
            and i - start == 1
            and not self.capital(i + 1)
            and t.form[i] not in language.place_names
        )
        joined = t.relation[i] in ("flat", "appos") or t.relation[i - 1] == "compound" or surname
        ruler = not t.form[i - 1].strip("IVX") and before == "PER"
        return here in NAMED and (before == "NUM" or (before in NAMED and (ruler or not joined)))

    def _is_realm(self, start: int, end: int) -> bool:
        """*president of the United States | Franklin Delano Roosevelt*."""
        t, language = self.tokens, self.language
        link = t.skip_back(start - 1, language.articles)
        follows_office = t.lower[link] == language.of and t.lower[link - 1] in language.offices
        return follows_office and t.text(start, end) in language.place_names

    def _numbers_name(self, i: int) -> bool:
        """Apollo 17, Me 262."""
        t = self.tokens
        own = t.head[i] == i - 1 and t.relation[i] in ("flat", "nummod")
        return self.continues_entity(i) or (
            own and len(t.form[i]) < _SHORT and (not t.entity[i] or not t.plural[i + 1])
        )

    def _past_small_words(self, i: int) -> int:
        t, language = self.tokens, self.language
        end = i
        while end - i < _MAX_BRIDGE and t.form[end] in self._small_words:
            end += 1
        if end > i:
            return end
        is_foreign = (
            t.tag[i] in ("PROPN", "X") and t.form[i].islower() and len(t.form[i]) < _SHORT
        )  # Holiday on Ice
        is_genitive = (
            t.form[i] in GENITIVES and t.entity[i + 1] != "PER" and t.form[i - 1] not in language.place_names
        )
        return i + 1 if is_foreign or is_genitive else i

    def _bridge(self, start: int, i: int) -> int:
        """The capital after the small words that start at `i`, if they are inside the name; else 0."""
        t, language = self.tokens, self.language
        if t.form[i] == "/" and not (t.space[i - 1] or t.space[i]) and self.capital(i + 1):  # GNU/Linux
            is_pair = "PER" in t.entity[i - 1 : i + 2] or self.is_title(i - 1) or self.is_title(i + 1)
            return 0 if is_pair else i + 1
        j = self._past_small_words(i)
        if j == i or not self.capital(j) or self.is_title(i - 1):
            return 0
        has_owner = t.entity[i - 1] == "PER" and i - start > 1 and not self.continues_entity(j)
        if t.form[i] in GENITIVES and (self.is_title(j) or has_owner):
            return 0  # Kelmora's President, Ida Marsh's Cabinet
        small = t.form[i:j]
        one_entity = all(map(self.continues_entity, range(i, j + 1)))
        if language.conjunction in small:
            portfolio = t.lower[i - 1] in language.portfolios and t.lower[j] in language.portfolios
            if (
                t.entity[j] == "ORG"
                and i - start == 1
                and t.form[start - 1] == ","
                and self.capital(start - 2)
            ):
                return 0  # Philips, Unilever and Heineken
            # The last firm of a list has an "and" before it already.
            ends_list = t.lower[start - 1] == language.conjunction and self.past_suffix(j + 1) > j + 1
            return (
                j
                if portfolio or ends_list or (one_entity and t.entity[j] != "PER" and not self.is_title(j))
                else 0
            )
        person = t.entity[i - 1] == "PER"
        if (
            person
            and t.entity[j] == "PER"
            and small == [t.lower[i]]
            and small[0] in language.particles - self._ambiguous
        ):
            return j  # Abd al Rahman
        is_given_name = i - start == 1 and (self.is_title(start - 1) or language.is_role(t.lower[start - 1]))
        if (
            is_given_name
            and language.particles.issuperset(small)
            and small != [language.of]
            and t.entity[j] in ("PER", "")
        ):
            return j  # architect Wolter te Riele
        has_surname = i - start > 1 and t.form[i - 1].strip("IVX") and not self.is_title(start)
        affiliation = t.form[j] in language.place_names or self.capital(j + 1)
        if person and has_surname and small == [language.of] and affiliation:
            return 0  # Zoran Zaev van Macedonië
        if one_entity or small == ["&"] or (i - start == 1 and t.lower[start] in language.particles):
            return j
        if t.lower[i - 1] in language.name_heads or (
            language.closed_compounds and t.lower[i - 1].endswith(self._long_heads)
        ):
            return j if t.form[i] == language.of or t.form[i] in language.posts else 0
        if (
            len(small) == 1
            and small[0] in language.articles
            and t.tag[i - 1] == "PROPN"
            and t.entity[i - 1] in ("PER", "")
        ):
            alone = t.tag[j + 1] not in ("PROPN", "NOUN", "ADJ") and t.entity[j] != "ORG"
            given_name = i - start == 1 and small[0] in language.particles and t.relation[j] not in _ARGUMENTS
            if alone and (given_name or (start <= t.head[j] < i and t.entity[j] != "LOC")):
                return j  # Michael the Brave, Jan de Vries
        if (
            t.opens_entity[j]
            and t.entity[j] != "PER"
            and t.entity[j] in NAMED
            and t.form[i] in language.stop_words
        ):
            return 0
        foreign = t.tag[i] in ("PROPN", "X") or t.form[i] not in language.stop_words
        return (
            j
            if t.relation[i] == "flat" == t.relation[j]
            or (foreign and t.form[i] not in language.connectors - language.particles)
            else 0
        )
