"""What a document tells of a person apart from any role: birth, death, and taking or leaving office."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from qa_lexsem.extraction.periods import Period
from qa_lexsem.extraction.reference import References
from qa_lexsem.languages import offices
from qa_lexsem.syntax.modality import is_asserted
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import Tokens

LONGEST_BRACKETED_TERM = 25  # years; a longer span in brackets after a name is a life
_LONGEST_LIFE = 110


def clause_of(token: int, tokens: Tokens) -> int:
    """The predicate of the clause that a token stands in."""
    while tokens.head[token] and not _is_predicate(token, tokens):
        token = tokens.head[token]
    return token


def _is_predicate(token: int, tokens: Tokens) -> bool:
    is_verb = tokens.tag[token] in ("VERB", "AUX") and tokens.relation[token] not in ("amod", "cop", "aux")
    return is_verb or bool(tokens.child(token, ("cop",)))


class Careers:
    def __init__(self, references: References, periods: dict[int, list[Period]]) -> None:
        self.references, self.tokens, self.periods = references, references.tokens, periods
        self.words = offices.of(references.language.code)
        self._years: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
        for token, person, event, year in (*self._brackets(), *self._verbs(), *self._deaths()):
            self._years[references.document_of(token), person.full].setdefault(event, year)

    def of(self, person: Name, document: int) -> dict[str, int]:
        """The years `born`, `died`, `took_office` and `left_office`, as far as the document has them."""
        return self._years.get((document, person.full), {})

    def bracketed(self, token: int) -> list[Period]:
        """The periods in the brackets that open at a token."""
        end = self.tokens.past_brackets(token)
        periods = self.periods.get(self.tokens.sentence[token], ()) if end > token else ()
        return [period for period in periods if token < period.last < end]

    def is_term(self, period: Period) -> bool:
        """Whether years in brackets after a name are a term. A life is longer, or given to the day."""
        if not self.words.reign_marks.isdisjoint(self.tokens.lower[period.start - 2 : period.start]):
            return True
        if period.since is None or period.until is None or period.has_days:
            return False
        return period.until - period.since <= LONGEST_BRACKETED_TERM

    def _brackets(self) -> Iterator[tuple[int, Name, str, int]]:
        """A life is given once, so later brackets are those of a relative with the same surname."""
        t, words = self.tokens, self.words
        seen: set[tuple[int, str]] = set()
        for bracket in t.where(pl.col("form") == "("):
            person = self.references.names.at.get(bracket - 1)
            periods = self.bracketed(bracket) if person and person.tag == "PER" else ()
            if not person or not periods or self.is_term(periods[0]):
                continue
            if (who := (self.references.document_of(bracket), person.full)) in seen:
                continue
            seen.add(who)
            first, last = periods[0].first_year, periods[-1].until or periods[-1].first_year
            marks = t.lower[bracket : periods[0].last]
            if LONGEST_BRACKETED_TERM / 2 < last - first < _LONGEST_LIFE:
                yield bracket, person, "born", first
                yield bracket, person, "died", last
            elif not words.death_marks.isdisjoint(marks):
                yield bracket, person, "died", first
            elif periods[0].has_days or not words.birth_marks.isdisjoint(marks):
                yield bracket, person, "born", first

    def _verbs(self) -> Iterator[tuple[int, Name, str, int]]:
        t, words, references = self.tokens, self.words, self.references
        phrases = words.entering | words.leaving | words.reigning | words.dying | words.killing
        for verb in t.where(pl.col("lemma").is_in([phrase.partition(" ")[0] for phrase in phrases])):
            period = self.period_of(verb)
            person = references.referent(references.subject(verb)) if period else None
            if (
                not period
                or not person
                or person.tag != "PER"
                or not is_asserted(verb, t, references.language)
            ):
                continue
            if t.lemma[verb] in words.reigning:
                ends = {"took_office": period.since, "left_office": period.until}
                yield from ((verb, person, event, year) for event, year in ends.items() if year)
            elif period.year and (event := self.event_of(verb)):
                yield verb, person, event, period.year

    def event_of(self, verb: int) -> str | None:
        """What a verb without a role tells of its subject: `died`, `took_office` or `left_office`."""
        t, words = self.tokens, self.words
        lemma = t.lemma[verb]
        wordings = {f"{lemma} {t.lower[child]}" for child in t.children(verb)}
        if not t.child(verb, ("obj",)):  # else it happened to the object
            wordings.add(lemma)
        is_passive = t.relation[self.references.subject(verb)] == "nsubj:pass"
        if lemma in words.dying or (lemma in words.killing and is_passive):
            return "died"
        if wordings & words.entering:
            return "took_office"
        return "left_office" if wordings & words.leaving else None

    def _deaths(self) -> Iterator[tuple[int, Name, str, int]]:
        """*After the death of Stalin in 1953*."""
        t = self.tokens
        for noun in t.where(pl.col("lower").is_in(list(self.words.death))):
            periods = self.periods.get(t.sentence[noun], ())
            if periods and (person := self.owner(noun)):
                follows = (noun + 1, person.end)
                for period in periods:
                    if period.year and period.start in follows:
                        yield noun, person, "died", period.year

    def owner(self, noun: int) -> Name | None:
        """The person whose death or departure it is."""
        t = self.tokens
        named = (self.references.referent(c) for c in t.children(noun) if t.relation[c] in ("poss", "nmod"))
        return next((name for name in named if name and name.tag not in ("ORG", "LOC")), None)

    def period_of(self, predicate: int, near: int = 0) -> Period | None:
        """The period of a clause that stands nearest to a token, or else to its predicate."""
        t = self.tokens
        own = [p for p in self.periods.get(t.sentence[predicate], ()) if self.is_in_clause(p, predicate)]
        if not own and t.relation[predicate] == "conj" and not t.child(predicate, ("nsubj", "nsubj:pass")):
            # In 2023 X was dismissed and replaced.
            shared = self.period_of(t.head[predicate])
            return shared if shared and shared.start == t.start[t.sentence[predicate]] else None
        return min(own, key=lambda period: abs(period.last - (near or predicate)), default=None)

    def is_in_clause(self, period: Period, predicate: int) -> bool:
        t = self.tokens
        return t.form[period.start - 1] != "(" and clause_of(period.last, t) == predicate
