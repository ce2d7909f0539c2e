"""What the text says near a name, in wordings that no pattern knows. Every noun is a candidate, with its
path to the name and the words in between as features."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from qa_lexsem.answering import links
from qa_lexsem.answering.parsed import NOUNS, Parsed
from qa_lexsem.model import Question
from qa_lexsem.scoring.weights import Features
from qa_lexsem.store import KnowledgeBase, trees
from qa_lexsem.store.passages import Sentence
from qa_lexsem.text import fold, words

_SENTENCES = 12
_LONGEST = 200  # words; more make a list, and the time grows with their square
_NEAR = 3  # words between two names


class Description(NamedTuple):
    noun: str
    text: str
    sentence: Sentence
    features: Features


def descriptions(question: Question, kb: KnowledgeBase) -> list[Description]:
    parts = words(question.focus or "")
    sentences = kb.passages.with_phrase(parts, _SENTENCES) if parts else []
    found: list[Description] = []
    for sentence in sentences:
        reader = _Reader(sentence, question, kb)
        if (
            reader.parsed.size <= _LONGEST
            and not sentence.text.endswith("?")
            and (name := reader.parsed.find(parts))
        ):
            found += [*reader.nouns(name), *reader.own_noun(name), *reader.other_names(name)]
    said = Counter(noun for noun, _ in {(each.noun, each.sentence.id) for each in found})
    for each in found:
        each.features["mentions"] = math.log(len(sentences))
        each.features["said again"] = math.log(said[each.noun])
    return found


class _Reader:
    def __init__(self, sentence: Sentence, question: Question, kb: KnowledgeBase) -> None:
        self.sentence, self.question, self.kb, self.language = sentence, question, kb, kb.language
        self.parsed = Parsed(sentence.text, sentence.tree, kb.language)

    def nouns(self, name: range) -> Iterator[Description]:
        parsed = self.parsed
        named = [span for each in self.sentence.mentions if (span := parsed.find(words(each.text)))]
        others = [span for span in named if set(span).isdisjoint(name)]
        taken = {word for span in others if span[1:] for word in span}
        titles = {span.start for span in others if not parsed.gap(span.start)}
        for word in range(parsed.size):
            is_free = word not in name and word not in taken and parsed.past_token(word) not in titles
            if is_free and (noun := self._noun(word)) and self._may_describe(word, noun, name):
                span = range(parsed.modified_from(word, name), parsed.past_token(word))
                yield self._description(noun, word, name, self._place(name, word, span))

    def own_noun(self, name: range) -> Iterator[Description]:
        """The *Marshall Plan* is a plan, and in *the Thalys-train* the Thalys is a train."""
        parsed, kb = self.parsed, self.kb
        is_compound = name.stop < parsed.size and parsed.gap(name.stop) == "-"
        if is_compound:
            guesses = [parsed.form[name.stop]]
        else:
            last = parsed.form[name[-1]].lower()
            tails = (last[cut:] for cut in range(3, len(last) - 3) if self.language.closed_compounds)
            guesses = [parsed.form[name.start].lower(), last, *tails] if name[1:] else [*tails]
        if self.question.expects != "person" and (noun := next(filter(kb.entities.kinds_of, guesses), None)):
            clause = self._clause(parsed.chief(name), name.start)
            after = clause or parsed.complement(name.stop + is_compound, name, name)
            features = {"own noun": 1.0, "own compound": is_compound, "own clause": bool(clause)}
            if after or is_compound:
                yield Description(noun, f"{noun} {after}".strip(), self.sentence, features)

    def other_names(self, name: range) -> Iterator[Description]:
        """A longer name may say what a short one is: *the Fishing League, or Fishle*."""
        parsed, letters = self.parsed, "".join(self.parsed.lower[name.start : name.stop])
        for mention in self.sentence.mentions:
            span = parsed.find(words(mention.text))
            if not span or len(span) <= len(name) or mention.kind == "person":
                continue
            spelling = iter("".join(parsed.lower[span.start : span.stop]))
            is_spelt_out = all(letter in spelling for letter in letters)
            noun = max((parsed.form[i].lower() for i in span), key=self.kb.entities.size_of)
            is_listed = any(
                "conj" in step for step in parsed.path(parsed.chief(name), parsed.chief(span)) or ()
            )
            is_near = 0 <= max(span.start - name.stop, name.start - span.stop) <= _NEAR
            if is_near and (is_spelt_out or (self.kb.entities.size_of(noun) and not is_listed)):
                features = self._place(name, parsed.chief(span), span)
                features |= {"a name": 1.0, "a name, spelt out": is_spelt_out}
                yield Description(noun, mention.text, self.sentence, features)

    def _may_describe(self, word: int, noun: str, name: range) -> bool:
        """*A base in Brussels* is not Brussels, and neither is what Brussels buys or what is sent there."""
        parsed, language = self.parsed, self.language
        chief = parsed.chief(name)
        if parsed.path(chief, word) == [">nsubj", "<obj"] or parsed.is_doubted(word):
            return False
        chain = parsed.ancestors(chief)
        follows = 0 <= word - name.stop < 2 * _NEAR and bool(parsed.gap(name.stop))
        if follows or parsed.past_token(word) == name.start or chief in parsed.ancestors(word):
            return True
        # Through all that hangs on the noun by a preposition: a riot in the streets of Brussels.
        below = chain[: chain.index(word)] if word in chain else [chief]
        cases = (parsed.child(each, ("case",)) for each in below)
        said = [parsed.lower[case] for case in cases if case is not None and case not in name]
        links = [link for link in said if link in language.prepositions - language.capacity]
        return not links or (links == [language.of] and noun in language.of_nouns)  # the city of Brussels

    def _noun(self, word: int) -> str | None:
        """The singular of a word that could be a class."""
        parsed = self.parsed
        tag, written = parsed.tag[word], parsed.written(word, parsed.past_token(word))
        last = written.rpartition("-")[2].lower()
        mistagged = tag in ("PROPN", "ADJ") and (
            self.language.is_role(last) or self.kb.entities.size_of(last) > 1
        )
        modifies = parsed.relation[word] in ("compound", "amod") and parsed.tag[parsed.head[word]] in NOUNS
        if (
            not (tag in NOUNS or mistagged)
            or modifies
            or not last.isalpha()
            or last in self.language.ordinals
            or len(last) < 3
        ):
            return None
        noun = written.lower() if written[1:].islower() else written
        if tag == trees.PLURAL:
            noun = noun.removesuffix(last) + (self.kb.words.get(fold(last)).noun or last)
        return None if noun in self.language.no_labels else noun

    def _description(self, noun: str, word: int, name: range, features: Features) -> Description:
        parsed, language = self.parsed, self.language
        start, end = parsed.modified_from(word, name), parsed.past_token(word)
        opener, before = parsed.lower[start - 1] if start else "", parsed.written(start, word)
        is_plural = parsed.tag[word] == trees.PLURAL
        if before and language.neuter_article and (is_plural or opener == language.neuter_article):
            before = "" if is_plural else f"{opener} {before}"  # its adjectives agree with both
        after = parsed.complement(name.stop if end == name.start else end, (word, *name), name)
        clause = "" if after or before or is_plural else self._clause(word, start)
        if set(words(clause)).issuperset(parsed.lower[name.start : name.stop]):
            clause = ""
        case, owner = parsed.child(word, ("case", "mark")), parsed.child(word, ("appos", "flat"))
        features |= {
            "plural": is_plural,
            "indefinite": opener in language.indefinite,
            "definite": opener in language.articles - language.indefinite,
            "possessed": opener in language.possessives,
            "in capacity": case is not None and parsed.lower[case] in language.capacity,
            "after preposition": case is not None and parsed.lower[case] not in language.capacity,
            "predicate": parsed.child(word, ("cop",)) is not None,
            "another's": owner is not None and owner not in name and parsed.tag[owner] == "PROPN",
            "modified": bool(before),
            "complement": bool(after),
            "clause": bool(clause),
            "capital": word > 0 and parsed.form[word].istitle(),
        }
        text = " ".join(filter(None, (before, noun, after, clause)))
        return Description(noun.lower(), text, self.sentence, features)

    def _clause(self, word: int, start: int) -> str:
        opener = "person" if self.question.expects == "person" else self.parsed.lower[max(start - 1, 0)]
        relative = self.language.relative.get(opener)
        return self.parsed.clause(word, relative) if relative else ""

    def _place(self, name: range, word: int, span: range) -> Features:
        parsed = self.parsed
        # The name may be one part of a longer one, or no name at all.
        goes_on = any(
            0 <= beside < parsed.size and not parsed.gap(edge) and parsed.tag[beside] == "PROPN"
            for beside, edge in ((name.start - 1, name.start), (name.stop, name.stop))
        )
        return links.features(parsed, name, word, span) | {"name goes on": goes_on}
