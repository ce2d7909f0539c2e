"""When a role is held, and after whom."""

from typing import Any

import polars as pl

from qa_lexsem.extraction.careers import Careers, clause_of
from qa_lexsem.extraction.periods import Period, find_periods
from qa_lexsem.extraction.reference import References
from qa_lexsem.extraction.setting import Setting
from qa_lexsem.extraction.succession import Successions
from qa_lexsem.languages import offices
from qa_lexsem.syntax.spans import Name

COLUMNS = {
    "since": pl.Int32,
    "until": pl.Int32,
    "year": pl.Int32,  # in which the role was held
    "other_terms": pl.String,  # "1951:1955 1974:1976"
    "event": pl.String,  # `start` or `end`: the sentence tells of taking or leaving the role
    "predecessor": pl.String,
    "successor": pl.String,
    "context_year": pl.Int32,  # the last year that the text named before
    "document_year": pl.Int32,  # about when the document was written, by the years that it names
    "document_country": pl.String,  # which a bare title is likely to mean
    "born": pl.Int32,  # these four are the person's, from anywhere in the document
    "died": pl.Int32,
    "took_office": pl.Int32,
    "left_office": pl.Int32,
}
_EVENTS = {"took_office": "start", "left_office": "end", "died": "end"}
_MODIFIERS = 3  # tokens before a role
_ASIDE = 4  # tokens, as in *serving [in that post] from* or *until 1945 [and again] from*
_NEAR, _FAR = 12, 24  # tokens from a role to its years: as a rule, and at most


class Tenure:
    def __init__(self, references: References) -> None:
        self.references, self.tokens, self.language = references, references.tokens, references.language
        self.words = offices.of(self.language.code)
        self.periods = find_periods(self.tokens, self.language)
        self.careers = Careers(references, self.periods)
        self.successions = Successions(self.careers)
        self.setting = Setting(references, self.periods)

    def columns(self, token: int, name: Name, noun: str) -> dict[str, Any]:
        """The `COLUMNS` of the claim that `name` is a `noun`, made by the noun or verb at `token`."""
        if name.tag != "PER" and not self.language.is_role(noun):
            return {}
        document = self.references.document_of(token)
        known = self.careers.of(name, document) | self.setting.of_document(document)
        predicate = self._predicate(token, name)
        if self._is_of_other_time(token, predicate):
            return known
        if self._is_term_noun(token):
            term = self._years(self._following(token, 0), None)
        else:
            term = self._predicated(token, predicate, name) if predicate else self._presupposed(token, name)
        context = {"context_year": self.setting.context_year(self.tokens.sentence[token])}
        return known | term | context | self.successions.neighbours(token, name)

    def _is_term_noun(self, token: int) -> bool:
        """The years of a clause are not those of *his presidency* or *his time as mayor* in it."""
        t = self.tokens
        is_derived = t.lower[token].endswith(self.words.term_endings)
        is_capacity = t.lower[t.child(token, ("case", "mark"))] in self.language.capacity
        return is_derived or (is_capacity and t.lower[t.head[token]] in self.words.terms)

    def _is_of_other_time(self, role: int, predicate: int) -> bool:
        """*The future king*, *X, later pope Y*; but *X later became pope in 1492* has its own year."""
        t = self.tokens
        marks = (i for i in range(role - _MODIFIERS, role) if t.lower[i] in self.words.other_time)
        return any(not predicate or t.tag[i] == "ADJ" for i in marks)

    def _predicate(self, role: int, name: Name) -> int:
        """The predicate that gives the role: *elected* in *X was elected mayor*. A title has none."""
        t = self.tokens
        if t.tag[role] == "VERB":
            return role
        while t.relation[role] == "conj" and t.tag[t.head[role]] != "VERB" and not t.child(role, ("cop",)):
            role = t.head[role]
        is_beside = (
            name.start == role + 1
            or t.relation[role] in ("appos", "compound", "flat")
            or (t.head[name.head] == role and t.relation[name.head] in ("appos", "flat"))
        )
        predicate = clause_of(role, t)
        is_inverted = predicate in (role, name.head) and t.child(predicate, ("cop",))  # the head is king X
        return 0 if is_beside and not is_inverted else predicate

    def _predicated(self, role: int, predicate: int, name: Name) -> dict[str, Any]:
        """*X was mayor from 1990 to 1994*, *in 1990 X became mayor*."""
        event = None if self._is_record(role) else self._event(predicate, name)
        following, preceding = self._following(role, predicate), self._preceding(role, predicate)
        # A start or an end says more than a year; of two alike, the one after the role is its own.
        period = min(
            filter(None, (following, preceding)), key=lambda each: each.year is not None, default=None
        )
        if not period and event:
            period = self._period_of_event(predicate)
        return self._years(period, event) | {"event": event}

    def _period_of_event(self, predicate: int) -> Period | None:
        """A year far from its role: anywhere in the clause, or opening a sentence that has no other."""
        t = self.tokens
        periods = [p for p in self.periods.get(t.sentence[predicate], ()) if not p.is_in_brackets]
        if len(periods) != 1 or not periods[0].year:
            return None
        opens = periods[0].start == t.start[t.sentence[predicate]]
        is_later = not self.words.other_time.isdisjoint(t.lower[periods[0].last : predicate])
        return periods[0] if (opens and not is_later) or self.careers.period_of(predicate) else None

    def _is_record(self, role: int) -> bool:
        """Who becomes *the only president to do so* is president already."""
        t = self.tokens
        return bool(t.child(role, ("amod",)) and t.child(role, ("acl", "relcl")) > role)

    def _presupposed(self, role: int, name: Name) -> dict[str, Any]:
        """*Mayor X (1990–94)*, *X, mayor since 1990*, *in 1992 mayor X opened a bridge*."""
        t = self.tokens
        land = self.references.names.at.get(name.end + 1) if t.lower[name.end] == self.language.of else None
        for period in self.careers.bracketed((land or name).end):
            if self.careers.is_term(period):
                return self._years(period, None)
        before = (p for p in self.periods.get(t.sentence[role], ()) if p.last == role - 1)
        own = (next(before, None) or self._following(role, 0)) if role > name.start else None
        if own and not own.year:
            return self._years(own, None)
        predicate = clause_of(role, t)
        is_clause = t.tag[predicate] in ("VERB", "AUX") or t.child(predicate, ("cop",))
        if not is_clause:
            return {}
        event = self.successions.event(predicate, name) or self._event_of_subject(predicate, role, name)
        dated = self.careers.period_of(predicate, near=role)
        if (
            not dated
            or abs(dated.last - role) > _FAR
            or not dated.year
            or (t.lower[dated.start] == self.language.of and not dated.has_days)
        ):
            return {"event": event}  # the year in *the Act of 1970* is part of a name
        return self._years(dated, event) | {"event": event}

    def _event_of_subject(self, verb: int, role: int, name: Name) -> str | None:
        """*Mayor X resigned* is about the mayor's office; *mayor X resigned as treasurer* is not."""
        t, subject = self.tokens, self.references.subject(verb)
        if subject not in (role, name.head) or t.child(verb, ("xcomp", "cop")) or self._has_capacity(verb):
            return None
        if t.relation[subject] == "nsubj:pass" and t.lemma[verb] in self.words.ending:
            return "end"
        return _EVENTS.get(self.careers.event_of(verb) or "")

    def _has_capacity(self, predicate: int) -> bool:
        t = self.tokens
        markers = (t.child(child, ("case", "mark")) for child in t.children(predicate))
        return any(t.lower[marker] in self.language.capacity for marker in markers)

    def _event(self, predicate: int, name: Name) -> str | None:
        t, words = self.tokens, self.words
        if event := self.successions.event(predicate, name):
            return event
        lemma = t.lemma[t.child(predicate, ("cop",)) or predicate]
        if lemma in words.ending:
            return "end"
        is_renewed = t.lower[predicate] in words.again or t.lemma[predicate] in words.again
        return "start" if lemma in words.starting and not is_renewed else None

    def _years(self, period: Period | None, event: str | None) -> dict[str, Any]:
        if not period:
            return {}
        if period.year:
            return {{"start": "since", "end": "until", None: "year"}[event]: period.year}
        return {"since": period.since, "until": period.until, "other_terms": self._other_terms(period)}

    def _other_terms(self, first: Period) -> str | None:
        """*From 1940 to 1945 and again from 1951 to 1955*. Another role after them takes them for itself."""
        t, terms = self.tokens, []
        joiners = self.words.again | {",", self.language.conjunction}
        previous = first
        for period in self.periods[t.sentence[first.last]]:
            if period.start <= first.last:
                continue
            if not period.since or not joiners.issuperset(t.lower[previous.last + 1 : period.start]):
                break
            opens_next_role = t.tag[period.last + 1] not in ("PUNCT", "CCONJ", "EDGE")
            if opens_next_role and self.language.verb_final and not self._is_role_after(period, first):
                break
            terms.append(f"{period.since}:{period.until or ''}")
            previous = period
        return " ".join(terms) or None

    def _is_role_after(self, period: Period, first: Period) -> bool:
        """Whether no role stands before the first period, so that the one after the last has them all."""
        t = self.tokens
        return not any(map(self._is_role, range(t.start[t.sentence[first.last]], first.start)))

    def _is_role(self, token: int) -> bool:
        return self.language.is_role(self.tokens.lower[token])

    def _following(self, role: int, predicate: int) -> Period | None:
        """The first period after a role, unless another clause or role begins before it."""
        t, words = self.tokens, self.words
        period = next((p for p in self.periods.get(t.sentence[role], ()) if p.last > role), None)
        if not period or period.start - role > _FAR:
            return None
        between = range(role + 1, period.start)
        verbs = [i for i in between if t.tag[i] == "VERB" and i != predicate and t.relation[i] != "amod"]
        if verbs:
            goes_on = (
                len(verbs) == 1 and t.lemma[verbs[0]] in words.serving and period.start - verbs[0] <= _ASIDE
            )
            if not goes_on or any(map(self._is_role, between)):
                return None
            if period.year and t.lemma[verbs[0]] in words.starting:
                return period._replace(since=period.year, year=None)
            return period
        if period.start - role > _NEAR or t.tag[period.start - 1] == "CCONJ":
            return None
        if any(t.relation[i] in ("cop", "nsubj", "nsubj:pass") and t.head[i] != predicate for i in between):
            return None
        if t.form[period.start - 1] == "(" and not self.careers.is_term(period):
            return None
        # In *chairman of A and president of B from 1990* the year is of the second role alone.
        other_roles = [i for i in between if self._is_role(i) and t.relation[i] == "conj"]
        return None if any(i - role > _MODIFIERS for i in other_roles) else period

    def _preceding(self, role: int, predicate: int) -> Period | None:
        """The last period before a role in its clause, unless that has gone to another role."""
        t = self.tokens
        before = [p for p in self.periods.get(t.sentence[role], ()) if p.last < role]
        if not before or before[-1].is_in_brackets:
            return None
        period = before[-1]
        is_adjacent = all(t.tag[i] in ("DET", "ADJ", "ADV", "PRON") for i in range(period.last + 1, role))
        if not is_adjacent:
            is_taken = any(t.relation[i] == "cc" for i in range(period.last + 1, role)) and any(
                map(self._is_role, range(period.start - _NEAR, period.start))
            )
            clauses = (predicate, t.head[predicate] if t.relation[predicate] == "xcomp" else predicate)
            if is_taken or clause_of(period.last, t) not in clauses:
                return None
        return self._first_of_series(before)

    def _first_of_series(self, periods: list[Period]) -> Period:
        t, first = self.tokens, periods[-1]
        for earlier in reversed(periods[:-1]):
            if not (earlier.until and first.since and first.start - earlier.last <= _ASIDE):
                break
            if any(map(self._is_role, range(earlier.last, first.start))) or t.tag[earlier.last + 1] == "NOUN":
                break
            first = earlier
        return first
