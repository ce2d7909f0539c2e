"""Whether a sentence is about the very things that a question names."""

from qa_lexsem.host.reader import Reading
from qa_lexsem.host.spans import Span
from qa_lexsem.text import NUMERAL, key


class Naming:
    """One sentence of a reading, held against the question's names."""

    def __init__(self, reading: Reading, sentence: int) -> None:
        self._reading, self._sentence = reading, sentence
        self._keywords, self._language = reading.keywords, reading.keywords.language
        self._own = reading.alignment.found(sentence)
        self._implied = self._own | reading.alignment.implied[sentence]
        self._nearby = self._implied | {n for n, credit in enumerate(reading.hits[sentence].around) if credit}

    def lacks_a_name(self) -> bool:
        """Whether a name of the question is neither in the sentence, nor in its title, nor near it."""
        keywords = self._keywords
        numbers = filter(None, map(keywords.found_in, keywords.names))
        lacking = [each.isdisjoint(self._nearby) or self._numbered(each) - self._nearby for each in numbers]
        # Without capitals, which words are names is only a guess.
        return any(lacking) if keywords.is_cased else bool(lacking) and all(lacking)

    def _numbered(self, name: set[int]) -> set[int]:
        """The words of a name with a numeral, which alone may tell it from another: *A320*, *Willem II*."""
        return {number for number in name if NUMERAL.search(self._keywords.all[number].word)}

    def has_another_name(self, answer: Span) -> bool:
        """Whether it has only a name that looks like the question's: *Dunwick* for *East Dunwick*."""
        positions = self._reading.text.positions(self._sentence)
        mentions = [span for span in self._reading.mentions if span.start in positions and span is not answer]
        for name in self._keywords.names:
            head = name.rpartition(" ")[2]
            alike = [span for span in mentions if span.key.rpartition(" ")[2] == head]
            if alike and all(self._is_another(span, name) for span in alike):
                return True
        return False

    def _is_another(self, span: Span, name: str) -> bool:
        """Two names with the same head differ if either has a modifier that the other lacks."""
        keywords, language = self._keywords, self._language
        own = span.key.split()
        # The Kingdom of Torvia is Torvia.
        if span.key in keywords.aliases or not language.stop_words.isdisjoint(
            own[-1 - len(name.split()) : -1]
        ):
            return False
        optional = language.honorifics | language.places.keys()
        kept = [word for word in name.split() if not language.is_role(word) and word not in optional]
        wanted = keywords.found_in(" ".join(kept))
        is_person = span.mention is not None and span.mention.kind == "person"
        if any(word not in keywords.vocabulary and word not in keywords.index for word in own):
            if is_person:  # a relative, beside whom the title may imply the person asked about
                return not wanted <= self._implied
            modifiers = wanted - keywords.found_in(own[-1])
            return not modifiers <= self._own or not self._may_be_longer(name)
        is_shortened = (
            keywords.question.type != "function" and span.mention is not None and span.mention.kind != "place"
        )
        return not wanted <= (self._nearby if is_shortened else self._implied)

    def _may_be_longer(self, name: str) -> bool:
        """Whether a longer name may serve: what is in South Wales is in Wales."""
        asked = " ".join(self._keywords.words)
        is_location = any(f"{preposition} {name}" in asked for preposition in self._language.locatives)
        is_topic = name in key(self._reading.hits[self._sentence].sentence.title or "")
        return " " in name or (self._keywords.question.type != "function" and (is_location or is_topic))

    def only_modifies(self) -> bool:
        """Whether the one thing that is asked about only modifies another noun: *telephone exchange*."""
        keywords, text = self._keywords, self._reading.text
        things = [n for n, keyword in enumerate(keywords.all) if not keyword.is_verb and not keyword.is_focus]
        if len(things) != 1 or keywords.all[things[0]].is_name:
            return False
        places = self._reading.alignment.places(things[0], self._sentence)
        return bool(places) and all(
            text.relation(place) == "compound" and text.words[text.heads[place]] not in keywords.index
            for place in places
        )
