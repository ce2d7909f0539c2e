"""The noun phrase around a label. It is read off the tags, which are right more often than the tree."""

from dataclasses import dataclass

from qa_lexsem.extraction.names import Names
from qa_lexsem.syntax.tokens import EDGE, GENITIVES, QUOTES
from qa_lexsem.text import YEAR, key

_MAX_MODIFIERS = 7
_MAX_CLAUSE = 11


@dataclass(slots=True)
class Phrase:
    """Tokens `start` to `end`, around the noun from `noun_start` to `noun_end`."""

    start: int
    noun_start: int
    noun_end: int
    end: int


class Phrases:
    def __init__(self, names: Names) -> None:
        self.tokens, self.language, self.name_at = names.tokens, names.language, names.at
        language = names.language
        self._small_words = language.stop_words | language.particles | language.connectors | language.calendar

    def is_noun(self, i: int) -> bool:
        t = self.tokens
        tag, form = t.tag[i], t.form[i]
        if (
            i in self.name_at
            or not form[-1:].isalpha()
            or len(form) < 2
            or (form[0].isdigit() and "-" not in form)
        ):
            return False
        if t.lower[i] in self._small_words:
            return False
        if tag == "ADJ":
            return self.language.is_role(t.lower[i]) and not self._is_nominal(i + 1)
        if tag == "PROPN":
            return form.rpartition("-")[2].islower() or self.language.is_role(t.lower[i])
        return tag == "NOUN"

    def _is_nominal(self, i: int) -> bool:
        return self.tokens.tag[i] == "NOUN" or (self.tokens.tag[i] == "PROPN" and i not in self.name_at)

    def _modifies(self, i: int) -> bool:
        """Whether a token can stand between an article and its noun."""
        t = self.tokens
        tag = t.tag[i]
        if tag == "ADJ" or (
            t.relation[i] == "amod" and tag in ("VERB", "NOUN", "PROPN", "NUM") and t.head[i] > i
        ):
            return True
        if tag == "ADV":
            return t.head[i] == i + 1 and t.tag[i + 1] in ("ADJ", "VERB") and self._modifies(i + 1)
        if t.form[i] == self.language.conjunction or t.form[i] == ",":
            shared = t.relation[i - 1] in ("amod", "compound", "nmod") and t.head[i - 1] > i + 1
            return t.form[i - 1].endswith("-") or (shared and (t.form[i] != "," or t.tag[i - 1] == "ADJ"))
        if self.language.closed_compounds:
            return (t.form[i].endswith("-") and len(t.form[i]) > 1) or t.lower[i] in self.language.ordinals
        return (
            tag in ("NOUN", "PROPN", "NUM") or i in self.name_at or (t.form[i] in GENITIVES and tag == "PART")
        )

    def noun_from(self, i: int) -> int:
        """The head of the noun phrase that starts here, or 0."""
        t, language = self.tokens, self.language
        while t.tag[i] == "ADV" and t.lower[i] not in language.doubt and not self._modifies(i):
            i += 1
        if key(t.form[i]) == language.one and t.lower[i + 1] == language.of:
            i += 2
        i += t.lower[i] in language.articles or t.lower[i] in language.possessives
        noun = 0
        for j in range(i, i + _MAX_MODIFIERS + 2):
            if noun and j in self.name_at and self.name_at[j].tag == "PER":
                break
            if self.is_noun(j):
                noun = j
                if (
                    language.closed_compounds
                    and t.relation[j] != "amod"
                    and not (t.head[j] == j + 1 and self.is_noun(j + 1))
                ):
                    break
            elif (
                self._modifies(j)
                or t.tag[j] == "NUM"
                or (not noun and (t.form[j] in QUOTES or t.tag[j] == "ADV"))
            ):
                noun = 0 if t.form[j] in GENITIVES else noun
            elif not (j in self.name_at and t.relation[self.name_at[j].head] == "poss"):
                break
        return noun

    def around(self, noun: int) -> Phrase:
        t, phrases = self.tokens, self.language.role_phrases
        noun_start, noun_end = noun, noun + 1
        for a, b in ((noun - 2, noun + 1), (noun - 1, noun + 1), (noun, noun + 3), (noun, noun + 2)):
            if " ".join(t.lower[a:b]) in phrases:
                noun_start, noun_end = a, b
                break
        start = noun_start
        while noun_start - start < _MAX_MODIFIERS and self._modifies(start - 1):
            start -= 1
        while start < noun_start and (
            t.tag[start] in ("CCONJ", "PUNCT", "PART", "ADP")
            or (start in self.name_at and self.name_at[start].start < start)
        ):
            start += 1
        return Phrase(start, noun_start, noun_end, self.past_complements(noun_end, noun))

    def past_complements(self, i: int, noun: int) -> int:
        """The end of the one or two prepositional phrases of `noun` that start at `i`."""
        t = self.tokens
        for second in (False, True):
            if (
                t.lower[i] not in self.language.prepositions
                or i in self.name_at
                or not (end := self.past_noun_phrase(i + 1))
            ):
                break
            if t.lower[i] == self.language.between and t.lower[end] == self.language.conjunction:
                end = self.past_noun_phrase(end + 1) or end
            attached = any(noun <= t.head[j] < i and t.relation[j] == "nmod" for j in range(i + 1, end))
            if t.lower[i] != self.language.of and (not attached or (second and end - 1 not in self.name_at)):
                break
            i = end
        return i

    def past_noun_phrase(self, i: int) -> int:
        """The end of the simple noun phrase or name that starts here, or 0. A date is neither."""
        t, language = self.tokens, self.language
        i += t.lower[i] in language.articles and i not in self.name_at
        end = 0
        limit = i + _MAX_MODIFIERS + 2
        while i < limit and t.lower[i] not in language.calendar:
            complete = end == i and language.closed_compounds
            if name := self.name_at.get(i):
                if (
                    end == i
                    and name.tag == "PER"
                    and (i - 1 in self.name_at or self._is_no_person(i - 1, name.head))
                ):
                    break  # the speaker of the parliament | Ali Larijani
                i = end = name.end
                if language.closed_compounds and t.relation[name.head] != "poss":
                    break
                end *= not language.closed_compounds
            elif self._is_nominal(i) and not complete:
                i = end = i + 1
            elif self._modifies(i) and not complete and not YEAR.match(t.form[i]):
                i += 1
            elif t.form[i] in QUOTES and i + 1 in self.name_at and not end:
                return self.name_at[i + 1].end
            else:
                break
        return end

    def _is_no_person(self, noun: int, name: int) -> bool:
        t, language = self.tokens, self.language
        belongs_further_back = t.relation[name] == "appos" and t.head[name] < noun - 1
        word = t.lower[noun]
        return not language.is_role(word) and (
            belongs_further_back or word in language.kinds or word in language.portfolios
        )

    def clause(self, i: int, *heads: int) -> str:
        """The core of a relative, purpose or participle clause of one of `heads` that starts at `i`."""
        t, language = self.tokens, self.language
        i += t.form[i] == ","
        if not (t.lower[i] in language.relatives or t.lower[i] == language.purpose or t.tag[i] == "VERB"):
            return ""
        verbs = [v for h in heads for v in t.children(h) if v >= i and t.relation[v] in ("relcl", "acl")]
        if not verbs:
            return ""
        verb = verbs[0]
        after = [child for child in t.children(verb) if child > verb]
        core = [c for c in after if t.relation[c] in ("obj", "xcomp", "aux", "cop", "particle", "nsubj")]
        has_object = bool(t.child(verb, ("obj",)))
        core += [] if has_object else [c for c in after if t.relation[c].startswith("obl")][:1]
        last = max([verb, *core])
        end = self.name_at[last].end if last in self.name_at else last + 1
        end = self.past_complements(end, last) if self.is_noun(last) else end
        kept = []
        while (i := t.past_brackets(i)) < end:
            if t.tag[i] == EDGE or t.form[i] in ",;:()":
                return ""
            kept.append(t.form[i] + " " * (t.space[i] or t.form[i + 1] == "("))
            i += 1
        return "".join(kept).strip() if 2 < len(kept) <= _MAX_CLAUSE else ""

    def modifiers(self, phrase: Phrase) -> str:
        """The words before the noun that still hold outside their sentence."""
        t, language = self.tokens, self.language
        start = phrase.start
        for i in range(phrase.start, phrase.noun_start):
            counts = t.tag[i] == "NUM" and (t.plural[phrase.noun_end - 1] or t.lower[i] in language.numbers)
            if i not in self.name_at and (
                t.lower[i] in language.filler or counts or t.lower[i] in language.honorifics
            ):
                start = i + 1
        start += t.tag[start] in ("CCONJ", "PUNCT")
        if start >= phrase.noun_start:
            return ""
        article = t.lower[start - 1]
        if language.neuter_article and t.plural[phrase.noun_end - 1]:
            return ""  # the adjectives would not agree with the singular
        text = t.text(start, phrase.noun_start)
        if t.tag[start - 1] == EDGE and start not in self.name_at and t.entity[start] == "":
            text = (
                text
                if key(t.form[start]) in language.places or text[1:2].isupper()
                else text[0].lower() + text[1:]
            )
        return f"{article} {text}" if article == language.neuter_article else text
