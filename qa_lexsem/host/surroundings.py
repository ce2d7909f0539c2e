"""A host's context, read against a question: what its sentence has of the question, and where."""

import math
from itertools import pairwise

from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.scoring.features import Features
from qa_lexsem.text import YEAR, words

OF_SENTENCE = {
    "covered": "the weight of the question's keywords that the sentence has",
    "pairs": "the share of the question's pairs of words that it has",
    "in title": "the weight of the keywords that only its title has",
    "title asked": "the share of its title that the question has",
    "nearby": "the weight of the keywords that only the text around it has",
    "heaviest missing": "the weight of the heaviest keyword that none of these has",
    "missing name": "that holds for a word of one of the question's names",
    "missing rarest": "that holds for the rarest keyword",
    "missing verb": "that holds for a verb",
    "has focus": "it has the noun that is asked for",
    "sentence length": "the logarithm of its number of words",
    "has year": "it has the year of the question",
    "spans year": "it has a year shortly before that one and a year shortly after",
    "other year": "it has only other years",
}
OF_PLACE = {
    "near": "the nearness of the keywords to the candidate, by weight",
    "names near": "likewise for the words of names",
    "keywords follow, for {role}": "the same with a sign for the side, by the answer's part in the question",
    "verb before, for {role}": "the nearness of a verb of the question before it",
    "verb after, for {role}": "likewise after it",
    "focus just before": "the noun that is asked for stands right before it: *the ferry Estonia*",
    "focus just after": "or right after it",
    "focus before": "the nearness of that noun before it",
    "focus after": "likewise after it",
    "same preposition": "it follows the preposition of the question phrase",
    "after {word}, for {role}": "it follows this preposition, or a form of *be*",
    "opens": "it opens its sentence",
}
_FAR = 1_000  # words
_REACH, _CLOSE = 6, 3  # words, at which the nearness of any keyword and that of the focus are halved
_USUAL_LENGTH, _LONGEST = 20, 60  # words
_LONGEST_TERM = 25  # years


class Surroundings:
    def __init__(self, sentence: str, keywords: Keywords) -> None:
        self.sentence, self.keywords = sentence, keywords
        self.words = words(sentence)
        self._joined = f" {' '.join(self.words)} "
        self.places: dict[int, list[int]] = {}
        """Where each keyword stands, by its number."""
        index = keywords.index
        for position, word in enumerate(self.words):
            if word in index:
                for number in index[word]:
                    self.places.setdefault(number, []).append(position)
        for number in keywords.of_focus if keywords.language.closed_compounds else ():
            focus = keywords.all[number].word
            if number not in self.places and f"{focus} " in self._joined:
                self.places[number] = [at for at, word in enumerate(self.words) if word.endswith(focus)]

    def of_sentence(self, title: str | None, around: str) -> Features:
        keywords, found = self.keywords, self.places.keys()
        features = {
            "covered": keywords.weight(found),
            "pairs": len(keywords.pairs.intersection(pairwise(self.words))) / (len(keywords.pairs) or 1),
            "has focus": not found.isdisjoint(keywords.of_focus),
            "sentence length": math.log(min(len(self.words) or 1, _LONGEST) / _USUAL_LENGTH),
        }
        missing = set(range(len(keywords.all))) - found
        if title:
            features["title asked"] = keywords.share_asked(title)
        for name, text in (("in title", title), ("nearby", around)):
            if text and missing and (there := keywords.found_in(text) & missing):
                features[name] = keywords.weight(there)
                missing -= there
        if missing:
            features["heaviest missing"] = max([keywords.weights[number] for number in missing])
            features["missing name"] = not missing.isdisjoint(keywords.of_names)
            features["missing rarest"] = keywords.rarest in missing
            features["missing verb"] = any(keywords.all[number].is_verb for number in missing)
        if (asked := keywords.question.year) and (years := list(map(int, YEAR.findall(self.sentence)))):
            features[_dating(asked, years)] = 1.0
        return features

    def of_place(self, spelling: str) -> Features:
        """Empty if the sentence lacks the candidate."""
        at = self._joined.find(f" {spelling} ")
        if at < 0 or not spelling:
            return {}
        start = self._joined.count(" ", 0, at)
        features = self._nearness(start, start + spelling.count(" ") + 1)
        if lead := self._lead(start):
            features[lead] = 1.0
        return features

    def _nearness(self, start: int, end: int) -> Features:
        keywords, role = self.keywords, self.keywords.shape
        found: Features = {}
        near = follow = names_near = 0.0
        for number, positions in self.places.items():
            before = after = _FAR
            for position in positions:
                if position < start:
                    before = start - position
                elif position >= end:
                    after = position - end + 1
                    break
            keyword = keywords.all[number]
            if keyword.is_focus:
                found |= _near_focus(before, after)
                continue
            follows = after < before
            distance = after if follows else before
            nearness = keyword.weight / (1 + distance / _REACH)
            near += nearness
            follow += nearness if follows else -nearness
            if keyword.is_name:
                names_near += nearness
            elif keyword.is_verb:
                name = f"verb after, for {role}" if follows else f"verb before, for {role}"
                found[name] = max(found.get(name, 0.0), 1 / distance)
        found["near"], found["names near"], found[f"keywords follow, for {role}"] = near, names_near, follow
        return found

    def _lead(self, start: int) -> str | None:
        """The feature for what leads up to a candidate, its article aside."""
        keywords, language = self.keywords, self.keywords.language
        if start and self.words[start - 1] in language.articles:
            start -= 1
        if not start:
            return "opens"
        previous = self.words[start - 1]
        if previous == keywords.preposition:
            return "same preposition"
        is_telling = previous in language.prepositions or previous in language.be
        return f"after {previous}, for {keywords.shape}" if is_telling else None


def _near_focus(before: int, after: int) -> Features:
    return {
        "focus just before": before == 1,
        "focus just after": after == 1,
        "focus before": 1 / (1 + before / _CLOSE),
        "focus after": 1 / (1 + after / _CLOSE),
    }


def _dating(asked: int, years: list[int]) -> str:
    if asked in years:
        return "has year"
    return "spans year" if min(years) < asked < max(years) < min(years) + _LONGEST_TERM else "other year"
