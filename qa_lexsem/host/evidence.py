"""Whether a sentence really says what an answer would claim. The reader only finds what looks like one."""

import re
from functools import cache, partial

from qa_lexsem.host.naming import Naming
from qa_lexsem.host.reader import Reading
from qa_lexsem.host.retrieval import NEXT_CREDIT
from qa_lexsem.host.spans import Span
from qa_lexsem.host.statements import PARTS, Statement, Voice
from qa_lexsem.questions import relations
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import YEAR, words

_LONGEST_TERM = 25  # years; two that lie further apart are rather a birth and a death
_PARAPHRASE = 3  # other common words of the question that a sentence must have to do without its verb
_MOST = 0.6  # of the weight of the other keywords
_MENTIONS_OF_A_ROLE = 5  # that are looked at in one sentence


class Check:
    def __init__(self, reading: Reading, kb: KnowledgeBase) -> None:
        self._reading, self._kb = reading, kb
        self._text, self._keywords, self._question = reading.text, reading.keywords, reading.keywords.question
        self.relation = self._relation()
        """The keywords of which a sentence must have one: the role, or else the verbs."""
        self._voice = self._asked_voice()
        # Several spans stand in one sentence.
        self._naming = cache(partial(Naming, reading))
        self._statement = cache(partial(Statement, reading, kb=kb))

    def objection(self, span: Span) -> str | None:
        """Why the span's sentence is no evidence for it, if so."""
        sentence = int(self._text.sentence_of[span.start])
        if self._keywords.echo(span.key)[1]:
            return "echo"
        is_person = span.mention is not None and span.mention.kind == "person"
        if self._question.expects == "place" and is_person and self._is_topic(span, sentence):
            return "no place"
        places = self.statements(sentence)
        if self.relation and not places and not self._is_implied(span, sentence):
            return "no relation"
        if self._has_another_year(span, sentence):
            return "another year"
        naming = self._naming(sentence)
        if naming.lacks_a_name():
            return "missing name"
        if naming.has_another_name(span) or naming.only_modifies():
            return "another name"
        if self._voice:  # where the sentence has the very verb, that decides who did what
            places = [place for place in places if self._text.words[place] in self._keywords.index] or places
        statements = map(self._statement, places[:_MENTIONS_OF_A_ROLE])
        objections = [statement.objection(span, self._voice) for statement in statements]
        return objections[0] if objections and all(objections) else None

    def statements(self, sentence: int) -> list[int]:
        """The words of a sentence that may state the question's relation."""
        return [
            place for number in self.relation for place in self._reading.alignment.places(number, sentence)
        ]

    def _relation(self) -> list[int]:
        keywords = self._keywords
        if self._question.type == "function":
            return keywords.of_focus
        verbs = [
            n for n, each in enumerate(keywords.all) if each.is_verb and each.position not in keywords.gap
        ]
        is_light = all(relations.is_light(keywords.all[number].word, self._kb) for number in verbs)
        return [] if is_light else verbs

    def _asked_voice(self) -> Voice | None:
        """Whether the doer is asked for or what it is done to, where the question leaves no doubt."""
        keywords, language = self._keywords, self._kb.language
        if len(self.relation) != 1 or keywords.preposition or self._question.expects in ("date", "amount"):
            return None
        if keywords.shape == "object":
            return "patient" if self._question.type == "which" or self._question.expects == "person" else None
        if language.verb_final:  # word order does not tell subject from object, but *wie* is seldom an object
            return "agent" if self._question.type == "other" and self._question.expects == "person" else None
        return "agent" if keywords.all[self.relation[0]].position == keywords.gap.stop else None

    def _is_implied(self, span: Span, sentence: int) -> bool:
        """Whether a sentence has the relation without its verb."""
        keywords, text = self._keywords, self._text
        if self._question.type == "function":
            return False
        marks = {text.words[span.start - 1], text.marks[span.start], text.words[span.end]}
        if any(not marks.isdisjoint(relations.marks(keywords.all[n].word, self._kb)) for n in self.relation):
            return True  # a song by Ann Lee
        if self._is_topic(span, sentence):
            around = self._reading.hits[sentence].around
            if any(around[number] >= NEXT_CREDIT for number in self.relation):
                return True  # Ann Lee is an actress. She played ...
        is_name = not span.answer(text).islower()
        if self._question.type == "which" and is_name and self._is_unrivalled(span, sentence):
            return True
        # A long question puts its relation in many words, and a sentence may have all but the verb.
        shared = [
            number for number in self._reading.alignment.found(sentence) if not keywords.all[number].is_name
        ]
        return len(shared) >= _PARAPHRASE

    def _is_unrivalled(self, span: Span, sentence: int) -> bool:
        """Whether the sentence has most of a which-question but its verb, and no other deed in its place.

        The class noun does much of the verb's work there: a port in a sentence on a voyage is where it began.
        """
        keywords, text, alignment = self._keywords, self._text, self._reading.alignment
        things = {n for n, keyword in enumerate(keywords.all) if not keyword.is_verb and not keyword.is_focus}
        found = things & (alignment.found(sentence) | alignment.implied[sentence])
        if not found or keywords.weight(found) < _MOST * keywords.weight(things):
            return False
        node = int(text.nodes[span.end - 1])
        verb = text.words[text.heads[node]]
        if text.tag(int(text.heads[node])) != "VERB" or relations.is_light(verb, self._kb):
            return True
        if len(found) >= _PARAPHRASE:
            return True
        asked = (keywords.all[number].word for number in self.relation)
        are_distinct = relations.is_listed(verb, self._kb) and any(
            relations.is_listed(word, self._kb) for word in asked
        )
        return not are_distinct and text.relation(node) not in PARTS

    def _is_topic(self, span: Span, sentence: int) -> bool:
        """Whether the span opens a document that is named after it."""
        stored = self._text.sentences[sentence]
        is_first = stored.position == 0 and span.start == self._text.starts[sentence]
        return is_first and not set(words(stored.title or "")).isdisjoint(span.key.split())

    def _has_another_year(self, span: Span, sentence: int) -> bool:
        stored, asked = self._text.sentences[sentence], self._question.year
        if not asked or re.search(
            rf"{asked}|{asked - 1}[/–-]{asked % 100:02}\b", f"{stored.title} {stored.text}"
        ):
            return False
        years = [int(year) for year in YEAR.findall(stored.text)]
        if not years or (not self.statements(sentence) and self._is_topic(span, sentence)):
            return False  # or only those of a life
        is_within = min(years) < asked < max(years) < min(years) + _LONGEST_TERM
        return not is_within and not asked < min(years) <= (self._question.until or asked)
