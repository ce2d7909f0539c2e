"""How well a row of the function table agrees with a question: in role, organisation and time."""

import math

from qa_lexsem.languages import Language
from qa_lexsem.questions.keywords import Terms
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import NUMERAL, key, words

UNDERSTUDIES = ("vice", "candidate")


class Asked:
    """A function question, as far as a row can agree with it."""

    def __init__(self, terms: Terms, role: str, related: dict[str, str]) -> None:
        question, language = terms.question, terms.language
        self.question, self.terms, self.language = question, terms, language
        self.role, self.related = role, related
        restrictions = {
            *words(role),
            *language.ordinals,
            *language.statuses,
            *language.months,
            *language.role_verbs,
        }
        self.place = {
            number
            for number, term in enumerate(terms.all)
            if not term.is_focus
            and (term.word not in restrictions or any(term.word in name.split() for name in terms.names))
            and term.word != str(question.year)
            and language.role_verbs.keys().isdisjoint(term.forms)
        }
        self.organisation = terms.found_in(question.organisation) & self.place or self.place
        self.names = self.place.intersection(terms.of_names)
        named = (
            [terms.index[word][0] for word in name.split() if word in terms.index] for name in terms.names
        )
        self.persons = [name for name in named if name and role in language.kin]
        """The terms of each name that a surname may stand for."""
        self.nations = _nations(terms.words, language)
        self.numerals = set(NUMERAL.findall(key(question.organisation or "")))

    def _share(self, found: set[int], wanted: set[int]) -> float:
        return self.terms.weight(found & wanted) / self.terms.weight(wanted) if wanted else 1.0

    def features(self, fact: Claim) -> Features:
        question, terms, language = self.question, self.terms, self.language
        owner = fact.noun.removesuffix(fact.head) if fact.head else ""
        in_row = terms.found_in(f"{fact.phrase} {fact.organisation or ''} {owner} {owner.removesuffix('s')}")
        in_title, in_sentence = terms.found_in(fact.title), terms.found_in(fact.sentence)
        in_row |= {number for name in self.persons if name[-1] in in_row for number in name}
        anywhere = in_row | in_title | in_sentence
        own = [word for word in words(fact.organisation or "") if word not in language.stop_words]
        foreign = sum(word not in terms.index for word in own) / len(own) if own else 0.0
        relation = self.related.get(fact.noun) or f"compound of {self.related.get(fact.head or '', 'other')}"
        return {
            f"role {relation}": 1.0,
            f"by {fact.pattern}": 1.0,
            f"link {fact.link}": 1.0,
            "organisation in row": self._share(in_row, self.organisation),
            "whole organisation in row": self.organisation <= in_row,
            "organisation in title": 0.0 if fact.organisation else self._share(in_title, self.organisation),
            "all in row": self._share(in_row, self.place),
            "all anywhere": self._share(anywhere, self.place),
            "name missing": not self.names <= anywhere,
            "anchor missing": not anywhere.issuperset(terms.anchors),
            "rarest missing": terms.rarest in self.place - anywhere,
            "word missing": not self.place <= anywhere,
            "other organisation": foreign,
            "wholly other organisation": foreign == 1,
            "other modifier": any(
                word not in terms.index and word not in language.stop_words
                for word in words(fact.before or "")
            ),
            "doubtful": not fact.sure,
            "no person": not fact.person,
            "very organisation": bool(own) and terms.share_asked(fact.organisation) == 1,
            "very title": 0.0 if fact.organisation else terms.share_asked(fact.title),
            "very title, early": terms.share_asked(fact.title) / (1 + fact.position / 5),
            "other nation": self._other_nation(fact),
            "other numeral": not self.numerals
            <= set(NUMERAL.findall(key(f"{fact.phrase} {fact.organisation} {fact.title}"))),
            "other title": 0.0 if fact.organisation or not fact.topic else 1 - terms.share_asked(fact.title),
            "rival word": not self.place <= in_row
            and any(
                word not in terms.index for word in words(" ".join(filter(str.istitle, fact.phrase.split())))
            ),
            "said again": math.log(fact.frequency),
            "status missing": question.status in UNDERSTUDIES and fact.status != question.status,
            "past, asked present": bool(fact.past or fact.until)
            and not question.past
            and question.status != "former",
            "past, asked past": bool(fact.past or fact.until) and question.past,
            "same status": fact.status is not None and fact.status == question.status,
            "same ordinal": question.ordinal is not None and fact.ordinal == question.ordinal,
            "other ordinal": question.ordinal is not None and fact.ordinal != question.ordinal,
            "echo": all(word in terms.vocabulary for word in fact.key.split()),
            "one word": " " not in fact.key,
        } | self._time(fact)

    def rules_out(self, fact: Claim, features: Features) -> bool:
        """Another organisation or nationality, or a father-in-law for a father, whatever else fits."""
        language = self.language
        elsewhere = self.names and features["wholly other organisation"] and not features["all in row"]
        other_kin = self.role in language.kin and fact.noun not in self.related
        understudy = fact.status in UNDERSTUDIES and fact.status != self.question.status
        return bool(
            understudy or elsewhere or (features["other nation"] and features["name missing"]) or other_kin
        )

    def _other_nation(self, fact: Claim) -> bool:
        given = _nations(words(fact.before or ""), self.language)
        return bool(self.nations and given) and self.nations.isdisjoint(given)

    def _time(self, fact: Claim) -> Features:
        year = self.question.year
        dated = int(fact.date[:4]) if fact.date and fact.date[:4].isdigit() and not fact.past else None
        known = fact.since or fact.until or fact.year or dated
        if not year:
            recent = min(max((known - 1900) / 130, 0.0), 1.0) if known else 0.0
            return (
                {"ordinal, asked present": bool(fact.ordinal), "recent": recent - 1 if known else 0.0}
                if not self.question.past
                else {}
            )
        if not known and fact.context_year:
            return {"setting": 1.0, "setting apart": math.log1p(abs(fact.context_year - year))}
        if not known:
            return {"year in sentence" if str(year) in fact.sentence else "year unknown": 1.0}
        if fact.since and fact.until:
            return {"year within" if fact.since <= year <= fact.until else "year outside": 1.0}
        if year < (fact.since or 0) or year > (fact.until or year):
            return {"year outside": 1.0}
        return {"year within": 1.0} if known == year else {"year apart": math.log1p(abs(known - year))}


def _nations(said: list[str], language: Language) -> set[str]:
    """The places that some words name, or are the adjective of."""
    return {
        key(language.places.get(w, w))
        for w in said
        if w in language.places or w.title() in language.place_names
    }
