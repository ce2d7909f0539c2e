"""How like the question a sentence is around a candidate: by shared words, their order and nearness."""

import math

from qa_lexsem.host.structure import Tree
from qa_lexsem.languages import Language
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store.passages import Mention
from qa_lexsem.text import YEAR, words

_FAR = 1_000
_LONGEST_TERM = 25  # years


class Reading:
    """One sentence, read against one question."""

    def __init__(self, text: str, tree: bytes, terms: Keywords) -> None:
        self.terms, self.language = terms, terms.language
        self.words = words(text)
        self._joined = f" {' '.join(self.words)} "
        self.places: dict[int, list[int]] = {}
        """Where each term of the question stands."""
        index = terms.index
        for position, word in enumerate(self.words):
            if word in index:
                for number in index[word]:
                    self.places.setdefault(number, []).append(position)
        self._focus = self._find_focus()
        places, names = self.places, terms.of_names
        self._tree = Tree(tree, places, terms) if tree and len(tree) == 2 * len(self.words) else None
        pairs = [(a, a + 1) for a in places if a + 1 in places]
        self.features: Features = {
            "covered": terms.weight(places),
            "names covered": sum(n in places for n in names) / len(names) if names else 0.0,
            "in order": sum(
                terms.weight(pair)
                for pair in pairs
                if any(0 < b - a <= 3 for a in places[pair[0]] for b in places[pair[1]])
            ),
            "has focus": bool(self._focus),
            "whole names": sum(f" {name} " in self._joined for name in terms.names if " " in name),
        }
        if terms.question.year:
            self.features |= _dated(terms.question.year, [int(year) for year in YEAR.findall(text)])

    def in_passage(self, title: str | None, around: list[float], mentions: list[Mention]) -> Features:
        """The sentence's features, with what it leaves to its title and, by `around`, to its neighbours."""
        terms = self.terms
        # A full name that the sentence gives as a surname counts as one in the title does.
        implied = " ".join([title or "", *(each.name for each in mentions if each.name != each.text)])
        in_title = terms.found_in(implied) - self.places.keys()
        credits = [
            1.0 if n in self.places else 0.7 if n in in_title else credit for n, credit in enumerate(around)
        ]
        weighed = list(zip(terms.weights, credits, strict=True))
        weakest_name = min(map(credits.__getitem__, terms.of_names), default=1.0)
        return self.features | {
            "in title": terms.weight(in_title),
            "title asked": terms.share_asked(title),
            "nearby": sum([weight * credit for weight, credit in weighed if credit <= 0.5]),
            "missing": max([weight for weight, credit in weighed if not credit], default=0.0),
            "missing name": not weakest_name,
            "weakest name": weakest_name,
            "no anchor": bool(terms.anchors) and not any(map(credits.__getitem__, terms.anchors)),
            "rarest": credits[terms.rarest] if terms.rarest is not None else 0.0,
            "length": math.log1p(min(len(self.words), 60)) - 3,
        }

    def _find_focus(self) -> list[int]:
        """Where the focus stands, also as the end of a compound."""
        found: list[int] = []
        for number in self.terms.of_focus:
            focus = self.terms.all[number].word
            ends_word = self.language.closed_compounds and len(focus) > 3 and f"{focus} " in self._joined
            if ends_word and number not in self.places:
                self.places[number] = [at for at, word in enumerate(self.words) if word.endswith(focus)]
            found += self.places.get(number, ())
        return found

    def span(self, key: str) -> tuple[int, int] | None:
        """Where a candidate stands, in words."""
        at = self._joined.find(f" {key} ")
        if at < 0 or not key:
            return None
        start = self._joined.count(" ", 0, at)
        return start, start + key.count(" ") + 1

    def around(self, start: int, end: int) -> Features:
        terms, language = self.terms, self.language
        near = follows = names_near = verb_before = verb_after = 0.0
        for number, positions in self.places.items():
            gap, after = _FAR, False
            for position in positions:
                if position < start and start - position < gap:
                    gap, after = start - position, False
                elif position >= end and position - end + 1 < gap:
                    gap, after = position - end + 1, True
            term = terms.all[number]
            if gap == _FAR or term.is_focus:
                continue
            nearness = term.weight / (1 + gap / 6)
            near += nearness
            follows += nearness if after else -nearness
            if term.is_verb:
                verb_before, verb_after = max(verb_before, (not after) / gap), max(verb_after, after / gap)
            names_near += nearness * term.is_name
        before = min((start - p for p in self._focus if p < start), default=_FAR)
        behind = min((p - end + 1 for p in self._focus if p >= end), default=_FAR)
        previous = self.words[start - 1] if start else ""
        if previous in language.articles and start > 1:
            previous = self.words[start - 2]
        asked = terms.preposition
        return {
            "near": near,
            "verb before": verb_before,
            "verb after" if asked is None else "verb after, oblique": verb_after,
            "agent": previous == language.by and asked is None,
            "names near": names_near,
            "follows" if asked is None else "follows, oblique": follows,
            "focus just before": before == 1,
            "focus just after": behind == 1,
            "focus before": 1 / (1 + before / 3),
            "focus after": 1 / (1 + behind / 3),
            "focus within": any(start <= p < end for p in self._focus),
            "same preposition": previous == asked,
            "after of": previous == language.of,
            "opens": start <= 1 and previous not in language.prepositions,
        } | (self._tree.around(start, end) if self._tree else {})

    def called(self, mentions: list[Mention]) -> dict[str, Features]:
        """What the sentence's own labels say of each of its names."""
        fitting = {each.text for each in mentions if each.nouns and self.terms.has_focus(each.nouns)}
        return {
            each.text: {"called focus": 1.0}
            if each.text in fitting
            else {"called otherwise": bool(each.nouns), "focus is another's": bool(fitting)}
            for each in mentions
        }


def _dated(asked: int, years: list[int]) -> Features:
    if not years or asked in years:
        return {"has year": bool(years)}
    if min(years) < asked < max(years) < min(years) + _LONGEST_TERM:
        return {"spans year": 1.0}
    return {"other year": 1.0, "years apart": math.log(min(abs(year - asked) for year in years))}


def echo(key: str, terms: Keywords, language: Language) -> Features:
    """An answer is seldom something that the question names itself."""
    parts = [word for word in key.split() if word not in language.stop_words] or key.split()
    repeated = [word for word in parts if word in terms.vocabulary or word in terms.index]
    others = [word for word in repeated if word not in terms.focus_forms]
    return {
        "echo": 0 < len(repeated) == len(parts) or key in terms.aliases,
        "partial echo": len(others) / len(parts) if parts else 0.0,
    }
