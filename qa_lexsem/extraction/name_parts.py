"""What a name may be made of or stand beside: capitals, titles, quotations, nicknames and suffixes."""

import re

from qa_lexsem.languages import Language
from qa_lexsem.syntax.tokens import EDGE, QUOTES, Tokens
from qa_lexsem.text import key

NAMED = ("PER", "ORG", "LOC", "MISC")
_RUN_ON = re.compile(r"[()\[\]]|\w{3}\W?\.[A-Z][a-z]")  # two sentences with no space between
_MAX_QUOTED = 8  # tokens


class NameParts:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens, self.language = tokens, language

    def capital(self, i: int) -> bool:
        t = self.tokens
        form = t.form[i]
        if form == t.lower[i] or (t.lower[i] in self.language.calendar and t.entity[i] not in NAMED):
            return False
        if not form.isalpha() and _RUN_ON.search(form):
            return False
        if "-" in form and form.rpartition("-")[2].islower():
            # Unilever-topman and Hawaii-based are no names, but Ban Ki-moon is.
            personal = t.entity[i] == "PER" or (t.relation[i] == "flat" and t.tag[i - 1] == "PROPN")
            return t.tag[i] == "PROPN" and personal and not self.language.is_role(t.lower[i])
        return True

    def continues_entity(self, i: int) -> bool:
        return self.tokens.entity[i] in NAMED and not self.tokens.opens_entity[i]

    def is_nationality(self, i: int) -> bool:
        t = self.tokens
        return t.relation[i] in ("amod", "compound") and (
            t.entity[i] == "NORP" or (t.tag[i] == "ADJ" and key(t.form[i]) in self.language.places)
        )

    def is_title(self, i: int) -> bool:
        t, language = self.tokens, self.language
        word = t.lower[i].rstrip(".")
        if word in language.titles or word in language.honorifics:
            return True
        if t.form[i] == t.lower[i] or not language.is_role(word):
            return False
        # Any other role may be a given name as well: Dean Martin.
        if (
            t.entity[i] == "PER"
            and t.tag[i] == "PROPN"
            and "-" not in word
            and word not in language.positions
        ):
            return False
        has_bearer = t.entity[i + 1] == "PER" or (t.lower[i + 1] == language.of and not self.capital(i - 1))
        is_listed = any(  # Founder and CEO
            t.lower[joiner] in (language.conjunction, "&", "/", ",") and language.is_role(t.lower[other])
            for joiner, other in ((i + 1, i + 2), (i - 1, i - 2))
        )
        is_position = word in language.positions and t.lower[i + 1] in (language.of, *language.posts)
        has_rank = t.lower[i - 1] in language.ranks and self.capital(i - 1) and not self.capital(i + 1)
        return has_bearer or is_listed or is_position or has_rank

    def quoted(self, i: int) -> int:
        """The end of the quoted title that starts here, or 0."""
        t = self.tokens
        if t.form[i - 1] not in QUOTES or (t.space[i - 1] and t.form[i - 1] != "«"):
            return 0
        end = i
        while end - i <= _MAX_QUOTED and t.tag[end] != EDGE and not self._closes_quote(i - 1, end):
            end += 1
        stop = t.skip_back(end - 1, (",", ".")) + 1
        content = [
            j for j in range(i, stop) if t.form[j].isalpha() and t.lower[j] not in self.language.stop_words
        ]
        if t.form[end] not in QUOTES or stop - i < 2 or not content:
            return 0
        # Where a title has one capital, only its place in the sentence tells it from speech.
        embedded = self.language.sentence_case_titles and t.tag[i - 2] not in ("PUNCT", "VERB", EDGE)
        if not embedded and any(t.form[j] == t.lower[j] for j in content):
            return 0
        return stop

    def _closes_quote(self, opener: int, i: int) -> bool:
        t = self.tokens
        is_genitive = t.tag[i] == "PART" and not t.space[i - 1] and t.form[i] != t.form[opener]
        return t.form[i] in QUOTES and not is_genitive

    def past_nickname(self, i: int) -> int:
        """The surname after a nickname that opens here: *Margaret (Peg) Oakhurst*. Or 0."""
        t, language = self.tokens, self.language
        closers = QUOTES if t.form[i] in QUOTES else (")",)
        close = next((j for j in (i + 2, i + 3) if t.form[j] in closers), 0)
        if not close or not all(
            t.form[j][:1].isupper() and t.entity[j] != "LOC" for j in range(i + 1, close)
        ):
            return 0
        surname = t.skip(t.skip(close + 1, language.particles), language.particles)
        is_person = "PER" in t.entity[i - 1 : surname + 1] and t.entity[i - 1] != "LOC"
        if t.form[i] == "(" and t.form[i + 1].isupper():
            return 0  # an acronym or a party
        is_name = t.form[surname].istitle() and t.tag[surname] == "PROPN" and not self.is_title(surname)
        return close + 1 if is_person and is_name and t.space[close] else 0

    def past_suffix(self, i: int) -> int:
        """The end of a *Jr.* or an *Inc.* that a comma or its lower case sets apart, or `i`."""
        t, language = self.tokens, self.language
        suffix = t.skip(i, (",",))
        word = t.lower[suffix].rstrip(".")
        if word not in language.suffixes:
            return i
        is_marked = t.form[suffix].endswith(".") or t.form[suffix].isupper() or t.tag[suffix + 1] == "PUNCT"
        return suffix + 1 if is_marked or (suffix == i and t.tag[i + 1] in ("VERB", "AUX")) else i
