"""What a word refers to within its document: a surname, a pronoun, the subject of the title."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.extraction.names import Name, Names
from qa_lexsem.syntax.tokens import EDGE
from qa_lexsem.text import key, words

SUBJECTS = ("nsubj", "nsubj:pass")
_QUALIFIER = re.compile(r"\s*\([^()]*\)$")
_REACH = 6  # sentences, where a surname has namesakes or the document may be a bag of unrelated ones
_LONGEST_NAME = 5  # words
_TITLE_WORDS = 6  # more make a headline
_OPENING = 3  # sentences; a splitter often cuts the first one at a bracket or an initial


class References:
    def __init__(self, batch: Batch, names: Names) -> None:
        self.names, self.tokens, self.language = names, names.tokens, names.language
        self.document: list[int] = batch.sentences["document"].to_list()
        self._opens_paragraph: list[bool] = batch.sentences["opens_paragraph"].to_list()
        self._first_sentence = {d: s for s, d in reversed(list(enumerate(self.document)))}
        self.topics: dict[int, Name] = {}
        """The thing that a document's title names."""
        self.openings: dict[int, int] = {}
        """The verb of an opening sentence that says what the topic is."""

        by_document = groupby(names.all, lambda name: self.document_of(name.start))
        mentions = {document: list(group) for document, group in by_document}
        for document, title in enumerate(batch.documents["title"]):
            found = mentions.get(document, [])
            if title and document in self._first_sentence:
                self._find_topic(document, _QUALIFIER.sub("", title), found)
            self._strip_genitives(found)
            self._complete_surnames(found, self.topics.get(document), titled=bool(title))

    def document_of(self, token: int) -> int:
        return self.document[self.tokens.sentence[token]]

    def referent(self, token: int) -> Name | None:
        """The name that a subject or object stands for."""
        t, language = self.tokens, self.language
        if name := self.names.at.get(token):
            return name
        word = t.lower[token]
        if t.tag[token] != "PRON":
            return self.names.at.get(token + 1) if token and not t.plural[token] else None  # minister Kok
        if word in language.relatives:
            clause = t.head[token]
            while t.relation[clause] == "conj":
                clause = t.head[clause]
            noun = t.head[clause]
            return self.referent(noun) if t.relation[clause] == "relcl" and noun < token else None
        if word in language.personal_pronouns:
            verb = t.child(t.head[token], ("aux", "cop")) or t.head[token]
            is_plural = word in language.also_plural and t.lower[verb].endswith(language.also_plural[word])
            person = None if is_plural else self.person_before(token)
            return person and replace(person, text=t.form[token])
        document = self.document_of(token)
        if word in language.neuter_pronouns and t.sentence[token] - self._first_sentence[document] < _OPENING:
            topic = self.topics.get(document)
            if topic and topic.tag != "PER" and document in self.openings:
                return replace(topic, text=t.form[token])
        return None

    def subject(self, predicate: int) -> int:
        """The subject of a predicate, which it may share with the one that it hangs on; or 0."""
        t = self.tokens
        while not (subject := t.child(predicate, SUBJECTS)) and t.relation[predicate] in ("conj", "xcomp"):
            predicate = t.head[predicate]
        return subject

    def person_before(self, token: int) -> Name | None:
        """Whom *he* or *her* means: the subject earlier in its sentence, or the document's own person."""
        t, sentence = self.tokens, self.tokens.sentence[token]
        document = self.document[sentence]
        first = sentence
        while first > max(sentence - 2, self._first_sentence[document]) and not self._opens_paragraph[first]:
            first -= 1
        topic = self.topics.get(document)
        for i in range(token - 1, t.start[first] - 1, -1):
            name = self.referent(i) if t.relation[i] in SUBJECTS and t.tag[i] != "PRON" else None
            if name and name.tag == "PER":
                # A fact must be evident from its own sentence and the title.
                evident = t.sentence[i] == sentence or (topic and name.full == topic.full)
                return name if evident else None
        return topic if topic and topic.tag == "PER" else None

    def owner(self, possessive: int, owned: Name) -> Name | None:
        """Whose *his* or *her* it is, where little doubt is possible."""
        t, language = self.tokens, self.language
        document = self.document_of(possessive)
        topic = self.topics.get(document)
        if t.lower[possessive] in language.neuter_pronouns:
            early = t.sentence[possessive] - self._first_sentence[document] < _OPENING
            return topic if early and document in self.openings and topic and topic.tag != "PER" else None
        before = range(t.start[t.sentence[possessive]], possessive)
        if any(t.lower[i] in language.kin for i in before):
            return None  # with one relative in the sentence already, it may be theirs
        named = {
            name.full: name for name in filter(None, map(self.names.at.get, before)) if name.tag == "PER"
        }
        persons = [name for name in named.values() if name.full != owned.full]
        if (
            persons
            and t.past_brackets(persons[-1].end) >= possessive - 1
            and t.tag[possessive - 1] == "CCONJ"
        ):
            return persons[-1]  # X and his son
        person = self.person_before(possessive)
        return (
            person
            if person and person.full != owned.full and all(p.full == person.full for p in persons)
            else None
        )

    def _find_topic(self, document: int, title: str, mentions: list[Name]) -> None:
        language = self.language
        title_words = [word for word in words(title) if word not in language.stop_words]
        if not 0 < len(title_words) <= _TITLE_WORDS:
            return
        is_name = all(
            not word.islower() or word in language.particles | language.connectors for word in title.split()
        )
        last = title.partition(",")[0].rpartition(" ")[2]
        own = [
            name
            for name in mentions
            if name.text == title or (is_name and f" {name.text}".endswith(f" {last}"))
        ]
        tags = Counter(name.tag for name in own if name.tag)
        tag = (
            tags.most_common(1)[0][0]
            if tags and is_name and title_words[0] not in language.name_heads
            else ""
        )
        verb, subject = self._opening(document)
        said = set(words(" ".join(self.tokens.form[i] for i in subject))) - language.stop_words
        by_surname = tag == "PER" and key(last) in said and language.of not in title.split()[1:2]
        if verb and (said.issuperset(title_words) or (is_name and (by_surname or not said))):
            self.openings[document] = verb
        elif not any(name.text == title or (name.text == last and tag == "PER") for name in own):
            return
        if tag == "PER":  # Pope Adrian VI; John Jellicoe, 1st Earl Jellicoe
            first, _, rest = title.partition(" ")
            title = (rest if first.lower() in language.titles and " " in rest else title).partition(",")[0]
        start = self.tokens.start[self._first_sentence[document]]
        self.topics[document] = Name(start, start, 0, title, tag, title)
        if document in self.openings and tag == "PER":
            # Michael Kenneth Moore, known as Mike Moore, is ...
            name = next((self.names.at[i] for i in subject if i in self.names.at), None)
            if name and (name.tag == "PER" or name in own):
                name.full, name.tag = title, "PER"

    def _opening(self, document: int) -> tuple[int, list[int]]:
        """The first *is* or *was* of a document, and the tokens before it outside brackets."""
        t, first = self.tokens, self._first_sentence[document]
        before: list[int] = []
        for sentence in range(first, min(first + _OPENING, len(self.document))):
            if self.document[sentence] != document:
                break
            i = t.start[sentence]
            while t.tag[i := t.past_brackets(i)] != EDGE:
                if t.lower[i] in self.language.be and t.tag[i] != "PRON":
                    return i, before
                before.append(i)
                i += 1
            if t.form[i - 1] == "." and len(before) > 8:
                break
        return 0, []

    def _strip_genitives(self, mentions: list[Name]) -> None:
        """*Frankrijks* is Frankrijk, but *Philips* stays whole unless the document has a Philip."""
        plain = {name.text for name in mentions}
        for name in mentions:
            if self.language.closed_compounds and name.text.endswith("s"):
                owner = name.text[:-1].rstrip("'’")
                owns = self.tokens.relation[name.head] == "poss"
                if owns and (owner != name.text[:-1] or owner in plain or owner in self.language.place_names):
                    name.full = owner

    def _complete_surnames(self, mentions: list[Name], topic: Name | None, titled: bool) -> None:
        bearers = self._bearers(mentions, topic)
        full_names = {surname: Counter(name.full for name in found) for surname, found in bearers.items()}
        for name in mentions:
            surname = name.text.lower()
            if surname not in bearers or name.full != name.text or not self._may_be_surname(name, topic):
                continue
            if topic and topic.full in full_names[surname]:
                name.full, name.tag = topic.full, "PER"
            elif titled and len({key(full).partition(" ")[0] for full in full_names[surname]}) == 1:
                name.full, name.tag = full_names[surname].most_common(1)[0][0], "PER"
            elif before := bisect(bearers[surname], name.start, key=lambda bearer: bearer.start):
                last = bearers[surname][before - 1]
                if self.tokens.sentence[name.start] - self.tokens.sentence[last.start] <= _REACH:
                    name.full, name.tag = last.full, "PER"

    def _bearers(self, mentions: list[Name], topic: Name | None) -> dict[str, list[Name]]:
        """For each short form of a person's name, the mentions in full that it may stand for."""
        language = self.language
        bearers: defaultdict[str, list[Name]] = defaultdict(list)
        own = [topic] if topic and topic.tag == "PER" else []
        persons = [name for name in mentions if name.tag == "PER" and name.end - name.start > 1]
        for name in own + persons:
            parts = name.text.lower().split()
            plain = len(parts) <= _LONGEST_NAME and language.name_heads.isdisjoint(parts)
            if plain and parts[0] not in language.particles and not name.text.rstrip(".")[-1].isupper():
                for cut in range(1, len(parts)):
                    # Two plain words are a whole name: Pim Fortuyn is not short for Lijst Pim Fortuyn.
                    if cut == len(parts) - 1 or not language.particles.isdisjoint(parts[cut:]):
                        bearers[" ".join(parts[cut:])].append(name)
        for name in own:  # some are known by the first word of their name
            first, _, rest = name.text.partition(" ")
            if rest and all(
                other.full.endswith(rest) for other in persons if other.text.startswith(f"{first} ")
            ):
                bearers[first.lower()].insert(0, name)
        return bearers

    def _may_be_surname(self, name: Name, topic: Name | None) -> bool:
        """Washington, France and Rice are surnames too, but not after *in*, *queen* or *his son*."""
        t, language = self.tokens, self.language
        is_place = name.text in language.place_names or (name.tag == "LOC" and t.tag[name.start - 1] == "ADP")
        is_given_name = (
            t.lower[name.start - 1] in language.kin or t.lower[name.start - 1] in language.nobility
        )
        in_title = topic is not None and topic.tag != "PER" and name.text in topic.text.split()
        return not (is_place or is_given_name or in_title)
