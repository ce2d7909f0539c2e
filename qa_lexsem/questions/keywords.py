"""A question's content words, each with the forms under which a sentence may have it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from qa_lexsem.languages import Language
from qa_lexsem.model import Question
from qa_lexsem.questions.analysis import frames
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key, words

MAX_KEYWORDS = 24
# A question keeps the names of its source, and is apt to choose other verbs.
_NAME_WEIGHT, _VERB_WEIGHT = 1.4, 0.7


@dataclass(slots=True)
class Keyword:
    word: str
    forms: list[str]
    frequency: int
    weight: float
    """Its share of the question's inverse document frequency."""
    is_name: bool
    is_focus: bool
    is_verb: bool


class Keywords:
    def __init__(self, question: Question, kb: KnowledgeBase) -> None:
        self.question, self._kb = question, kb
        self.language = language = kb.language
        self.words = words(question.text)
        self.vocabulary = frozenset(self.words)
        ends = [word for word in (self.words[:1] + self.words[-1:]) if word in language.prepositions]
        self.preposition = ends[0] if ends else None
        """The preposition of the answer: *in* which city, which team did he play *for*."""
        inverted = not language.inverters.isdisjoint(self.words)
        self.shape = (
            "oblique"
            if self.preposition
            else "object"
            if inverted
            else "holder"
            if question.type == "function"
            else "subject"
        )
        """The answer's likely part in its sentence."""
        named = {word for name in question.names for word in words(name)}
        skipped = language.stop_words.union(frames.of(language.code).frame_words)
        self.names = [language.name_key(name) for name in question.names]
        self.aliases: set[str] = set()
        """Other keys of the question's own names."""
        synonyms = self._synonyms()
        focus_words = words(question.focus or "") if question.type != "definition" else []
        focus = focus_words[-1:]

        self.all: list[Keyword] = []
        for word in dict.fromkeys(self.words):
            if (word in skipped and word not in synonyms) or (
                len(word) < 2 and word not in named and not word.isdigit()
            ):
                continue
            known = kb.words.get(word)
            is_focus = word in focus or key(known.noun or "") in focus
            is_name = (word in named or known.capital > 0.8) and not is_focus and word not in focus_words
            for part in self._parts(word):
                forms = self._forms(part, synonyms.get(word, ()), is_name, is_focus)
                frequency = sum(forms.values())
                weight = math.log(1 + (kb.passages.size + 1) / (frequency + 2))
                is_verb = known.verb > 0.5 and not is_name
                weight *= _NAME_WEIGHT if is_name else _VERB_WEIGHT if is_verb else 1
                self.all.append(Keyword(part, list(forms), frequency, weight, is_name, is_focus, is_verb))
        del self.all[MAX_KEYWORDS:]
        total = sum(keyword.weight for keyword in self.all)
        self.rarity = total
        self.index: dict[str, list[int]] = {}
        for number, keyword in enumerate(self.all):
            keyword.weight /= total
            for form in keyword.forms:
                self.index.setdefault(form, []).append(number)
        self.of_names = [number for number, keyword in enumerate(self.all) if keyword.is_name]
        self.of_focus = [number for number, keyword in enumerate(self.all) if keyword.is_focus]
        self.focus_forms = tuple(form for number in self.of_focus for form in self.all[number].forms)
        self.share_asked = cache(self._share_asked)
        self.weights = [keyword.weight for keyword in self.all]
        seen = [
            number for number, keyword in enumerate(self.all) if keyword.frequency and not keyword.is_focus
        ]
        self.rarest = min(seen, key=lambda number: self.all[number].frequency, default=None)
        groups = ([n for n in seen if self.all[n].word in name.split()] for name in self.names)
        self.anchors = [
            min(group, key=lambda number: self.all[number].frequency) for group in groups if group
        ]
        """The rarest word of each name."""

    def found_in(self, text: str | None) -> set[int]:
        index = self.index
        return {number for word in words(text) if word in index for number in index[word]} if text else set()

    def _share_asked(self, text: str | None) -> float:
        """How much of a name or title the question has."""
        own = [
            word for word in words((text or "").partition("(")[0]) if word not in self._kb.language.stop_words
        ]
        return sum(word in self.vocabulary for word in own) / len(own) if own else 0.0

    def has_focus(self, nouns: str) -> bool:
        """Whether any of some nouns is the focus, a synonym, or a compound that ends in one."""
        return any(word.endswith(self.focus_forms) for word in words(nouns))

    def weight(self, numbers: Iterable[int]) -> float:
        return sum(map(self.weights.__getitem__, numbers))

    def _forms(self, word: str, synonyms: Iterable[str], is_name: bool, is_focus: bool) -> dict[str, int]:
        lookup, language = self._kb.words, self._kb.language
        known = lookup.get(word)
        family = known.family or language.stem(word)
        forms = {word: known.frequency} | {
            form: n
            for form, n in lookup.family(family).items()
            if form.isalnum() and form not in language.stop_words
        }
        others = [*synonyms]
        if is_name:
            others += [
                word + ending for ending in language.place_endings if word + ending not in language.places
            ]
            endings = language.place_endings if word not in language.places else []
            others += [word.removesuffix(ending) for ending in endings if len(word) > len(ending) + 3]
        if is_focus and self.question.expects == "person" and self.question.focus:
            roles = [self.question.focus, *language.synonyms_of(self.question.focus)]
            others += [words(role)[-1] for role in roles[1:] if " " not in role]
            verbs = [family for family, role in language.role_families.items() if role in roles]
            verbs += [
                word.removesuffix(ending) for ending in language.agent_endings if len(word) > len(ending) + 4
            ]
            others += [
                form
                for family in verbs
                for form in lookup.family(family)
                if form.isalpha() and self.question.type == "function"
            ]
        others = [form for form in others if form not in language.stop_words]
        return forms | {form: n for form in others if (n := lookup.get(form).frequency)}

    def _parts(self, word: str) -> list[str]:
        """A compound that the corpus lacks may be there in two words: *Taipingopstand*."""
        lookup = self._kb.words
        if lookup.get(word).frequency or not self._kb.language.closed_compounds or len(word) > 40:
            return [word]
        for cut in range(3, len(word) - 3):
            if lookup.get(word[cut:]).noun:
                for first in (word[:cut], word[:cut].removesuffix("s")):
                    if lookup.get(first).frequency:
                        return [first, word[cut:]]
        return [word]

    def _synonyms(self) -> dict[str, list[str]]:
        """For the words of a name: its acronym or the rarest word of its expansion, and its adjectives."""
        kb = self._kb
        found: defaultdict[str, list[str]] = defaultdict(list)
        groups = _place_words(kb.language)
        for size in (1, 2):
            for i in range(len(self.words) - size + 1):
                for word in (
                    self.words[i : i + size]
                    if (phrase := " ".join(self.words[i : i + size])) in groups
                    else ()
                ):
                    found[word] += groups[phrase]
        for name in {*self.question.names, self.question.organisation or ""}:
            spelling = kb.language.name_key(name)
            for other, how in kb.entities.aliases(spelling):
                self.aliases.add(other)
                if how == "acronym":
                    for word in set(spelling.split()) - kb.language.stop_words:
                        found[word].append(other.replace(" ", ""))
                elif how == "expansion" and len(found[spelling]) < 2:
                    rarest = min(other.split(), key=lambda word: kb.words.get(word).frequency)
                    found[spelling] += (
                        [rarest]
                        if kb.words.get(rarest).frequency < 3 * kb.words.get(spelling).frequency
                        else []
                    )
        return found


@cache
def _place_words(language: Language) -> dict[str, list[str]]:
    """For a place and for each of its adjectives, the one-word spellings of them all."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for adjective, place in language.places.items():
        groups[key(place)].append(adjective)
    return {
        spelling: [
            word
            for word in (place, *adjectives)
            if " " not in word and word not in language.stop_words and word != "us"
        ]
        for place, adjectives in groups.items()
        for spelling in (place, *adjectives)
    }


@lru_cache(16)
def keywords_of(question: Question, kb: KnowledgeBase) -> Keywords:
    """Several plugins want the keywords of the same question."""
    return Keywords(question, kb)


Terms, terms_of = Keywords, keywords_of
