"""Whether a verb or a role noun in a sentence says of a span what the question asks."""

from functools import cached_property
from typing import Literal

from qa_lexsem.host.parse import Parse
from qa_lexsem.host.reader import Reading
from qa_lexsem.host.spans import Span
from qa_lexsem.questions import relations
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.syntax.modality import SUBJECTS, is_asserted

type Voice = Literal["agent", "patient"]

PARTS: dict[str, Voice] = {"nsubj": "agent", "obl:agent": "agent", "obj": "patient", "nsubj:pass": "patient"}
_DEPUTIES = ("vice", "candidate")


class Statement:
    """A word of a sentence that may state the question's relation."""

    def __init__(self, reading: Reading, place: int, kb: KnowledgeBase) -> None:
        self._reading, self._place, self._kb = reading, place, kb
        self._text, self._keywords, self._language = reading.text, reading.keywords, kb.language
        self._sentence = self._text.positions(int(self._text.sentence_of[place]))

    def objection(self, span: Span, voice: Voice | None) -> str | None:
        text = self._text
        if text.tag(self._place) == "VERB":
            if voice and self._is_reversed(span, voice):
                return "direction"
        elif self._keywords.question.type == "function":
            if self._is_deputy() or self._is_of_another_nation() or self._is_elsewhere(span):
                return "another role"
            if text.nodes[span.end - 1] == text.nodes[self._place]:
                return None  # an apposition holds, whatever its clause denies
        return "denied" if self._is_denied else None

    def _is_reversed(self, span: Span, voice: Voice) -> bool:
        """Whether the span has the wrong part in the clause, or the part that is asked for is not its."""
        text, verb = self._text, self._place
        if text.words[span.end] in self._language.capacity:
            return False  # the film stars Ann Lee as Juliet
        dependents = self._dependents(verb)
        if text.relation(verb) == "conj" and not any(text.relation(i) in SUBJECTS for i in dependents):
            shared = self._dependents(int(text.heads[verb]))  # he was shot and killed
            has_object = any(text.relation(i) == "obj" for i in dependents)
            dependents += [i for i in shared if text.relation(i) == "nsubj:pass" and not has_object]
        arguments = {i: PARTS[text.relation(i)] for i in dependents if text.relation(i) in PARTS}
        if (node := int(text.nodes[span.end - 1])) in arguments:
            return arguments[node] != voice
        if voice == "patient":
            return text.words[span.start - 1] == self._language.by
        keywords = self._keywords
        if agents := [text.words[i] for i, part in arguments.items() if part == "agent"]:
            return any(agent in keywords.index and not keywords.has_focus(agent) for agent in agents)
        # A passive that names no doer does not say who did it.
        is_passive = any(text.relation(i) == "nsubj:pass" for i in arguments)
        is_unnamed = is_passive and self._language.by not in text.words[self._sentence.start : span.start]
        is_person = "person" in (keywords.question.expects, span.mention and span.mention.kind)
        return is_unnamed and is_person and text.words[verb] in keywords.index

    def _dependents(self, head: int) -> list[int]:
        start, stop = self._sentence.start, self._sentence.stop
        return (start + (self._text.heads[start:stop] == head).nonzero()[0]).tolist()

    def _is_deputy(self) -> bool:
        language, words = self._language, self._text.words
        statuses = {
            language.split_status(words[self._place])[0],
            language.statuses.get(words[self._place - 1]),
        }
        return any(status in statuses and status != self._keywords.question.status for status in _DEPUTIES)

    def _is_of_another_nation(self) -> bool:
        """*The Flemish minister*, where the question is about some other country's."""
        keywords, language = self._keywords, self._language
        adjective = self._text.words[self._place - 1]
        if adjective not in language.places or adjective in keywords.index:
            return False
        is_national = keywords.question.organisation in language.place_names
        return is_national or not keywords.vocabulary.isdisjoint(language.places)

    def _is_elsewhere(self, answer: Span) -> bool:
        """Whether the role is said to be held at some name that the question does not have."""
        text, keywords, language, after = self._text, self._keywords, self._language, self._place + 1
        if not keywords.question.organisation or text.words[after] != language.of:
            return False
        start = after + 2 if text.words[after + 1] in language.articles else after + 1
        name = next((span for span in self._reading.mentions if span.start == start), None)
        if not name or name.key in language.portfolios or name.key in keywords.aliases:
            return False
        if name is answer and not language.is_role(text.words[self._place]):
            return False  # under the leadership of Ann Lee
        is_one_of_several = (
            text.words[name.end] in (language.conjunction, language.of)
            or text.marks[name.end] == "("
            or any(text.relation(i) == "conj" for i in self._dependents(int(text.nodes[name.end - 1])))
        )
        is_asked = keywords.found_in(name.key) or self._reading.alignment.related[:, start : name.end].any()
        return not is_one_of_several and not is_asked

    @cached_property
    def _is_denied(self) -> bool:
        """Whether the word is negated, supposed or only hoped for, while the question asks for a fact."""
        language, asked = self._language, self._keywords.words
        lemmas = {relations.non_factive_lemma(word, self._kb) for word in asked}
        if not lemmas.isdisjoint(language.negation | language.modals | language.non_factive):
            return False
        parse = Parse(self._text, self._place, self._kb)
        return not is_asserted(parse.token, parse, language)
