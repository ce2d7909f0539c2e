"""What a word refers to within its document: a surname, a pronoun, *the company*."""

from dataclasses import replace
from itertools import groupby

from qa_lexsem.corpus.normal import Batch
from qa_lexsem.extraction.names import Names
from qa_lexsem.extraction.surnames import Surnames
from qa_lexsem.extraction.topics import OPENING, find_topic
from qa_lexsem.syntax.phrases import Phrases
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import SUBJECTS

_REACH = 2  # sentences back, for an antecedent
_LONGEST_CHAIN = 8  # the same, where *he* follows *he*
_LOOK_BACK = 300  # tokens, however long the sentences are
_TAGS = {"organisation": ("ORG", "MISC", ""), "place": ("LOC",)}


class References:
    def __init__(self, batch: Batch, names: Names) -> None:
        self.names, self.tokens, self.language = names, names.tokens, names.language
        self.phrases = Phrases(self.tokens, self.language, names.at)
        self.document: list[int] = batch.sentences["document"].to_list()
        self.layout: list[str] = batch.sentences["layout"].to_list()
        self.heading: list[str | None] = batch.sentences["heading"].to_list()
        self._opens_paragraph: list[bool] = batch.sentences["opens_paragraph"].to_list()
        self.topics: dict[int, Name] = {}
        """The thing that a document's title names."""
        self.openings: dict[int, int] = {}
        """The verb of an opening sentence that says what the topic is."""
        self.sentences: dict[int, range] = {}
        for document, run in groupby(range(len(self.document)), self.document.__getitem__):
            numbers = list(run)
            self.sentences[document] = range(numbers[0], numbers[-1] + 1)

        by_document = groupby(names.all, lambda name: self.document_of(name.start))
        self.mentions = {document: list(group) for document, group in by_document}
        titles = batch.documents["title"].to_list()
        for document, sentences in self.sentences.items():
            mentions, title = self.mentions.get(document, []), titles[document]
            if title and (topic := find_topic(title, sentences, mentions, names)):
                self.topics[document] = topic.name
                if topic.copula:
                    self.openings[document] = topic.copula
            Surnames(mentions, self.topics.get(document), names).complete(is_one_text=bool(title))

    def document_of(self, token: int) -> int:
        return self.document[self.tokens.sentence[token]]

    def subject(self, predicate: int) -> int:
        """The subject of a predicate, which it may share with the one that it hangs on; or 0."""
        t = self.tokens
        while not (subject := t.child(predicate, SUBJECTS)) and t.relation[predicate] in ("conj", "xcomp"):
            predicate = t.head[predicate]
        return subject or t.child(t.child(predicate, ("aux",)), SUBJECTS)

    def referent(self, token: int, possessive: bool = False) -> Name | None:
        """The name that a subject or object stands for; on request, a possessive too."""
        t, language = self.tokens, self.language
        if name := self.names.at.get(token):
            return name
        word = t.lower[token]
        if t.tag[token] != "PRON":
            return self._named(token) if token and not t.plural[token] else None
        if word in language.relatives:
            clause = t.head[token]
            while t.relation[clause] == "conj":
                clause = t.head[clause]
            noun = t.head[clause]
            return self.described_by(noun) if t.relation[clause] == "relcl" and noun < token else None
        name = None
        is_personal = word in language.personal_pronouns or (possessive and word in language.genders)
        if is_personal and not self._is_plural(token):
            name = self.person_before(token)
        elif word in language.neuter_pronouns:
            name = self._opening_topic(token)
        return name and replace(name, text=t.form[token])

    def described_by(self, noun: int) -> Name | None:
        """The name that a noun is, or is said of: the *statesman* in *X was a statesman who ...*"""
        t = self.tokens
        if name := self.referent(noun):
            return name
        first = t.head[noun] if t.relation[noun] == "conj" else noun
        if t.relation[first] == "appos":
            return self.names.at.get(t.head[first])
        if not (copula := t.child(first, ("cop",))) or t.plural[noun] or t.child(first, ("case",)):
            return None
        document, subject = self.document_of(noun), self.subject(first)
        if self.openings.get(document) == copula:
            return self.topics[document]
        return (
            self.referent(subject)
            if subject < first and t.lower[subject] not in self.language.relatives
            else None
        )

    def _named(self, noun: int) -> Name | None:
        """*minister Kok*, *her father, Tomas Venn*."""
        t = self.tokens
        if name := self.names.at.get(noun + 1):
            return name
        name = self.names.at.get(t.child(noun, ("appos",)))
        return name if name and name.tag == "PER" and self.language.is_role(t.lower[noun]) else None

    def _is_plural(self, pronoun: int) -> bool:
        t, ending = self.tokens, self.language.also_plural.get(self.tokens.lower[pronoun])
        verb = t.child(t.head[pronoun], ("aux", "cop")) or t.head[pronoun]
        return ending is not None and t.lower[verb].endswith(ending)

    def _opening_topic(self, token: int) -> Name | None:
        """Just after an opening that says what a thing is, *it* means that thing."""
        document = self.document_of(token)
        topic = self.topics.get(document)
        is_early = self.tokens.sentence[token] - self.sentences[document].start < OPENING
        return topic if is_early and topic and topic.tag != "PER" and document in self.openings else None

    def _subjects_before(self, token: int, sentences: int) -> list[int]:
        """The subjects up to some sentences back in the paragraph, the nearest first."""
        t, first = self.tokens, self.tokens.sentence[token]
        earliest = max(first - sentences, self.sentences[self.document[first]].start)
        while first > earliest and not self._opens_paragraph[first]:
            first -= 1
        tokens = range(token - 1, max(t.start[first], token - _LOOK_BACK) - 1, -1)
        return [i for i in tokens if t.relation[i] in SUBJECTS]

    def person_before(self, pronoun: int) -> Name | None:
        """Whom *he* or *her* means: the nearest subject of that gender, or the document's own person."""
        t, language = self.tokens, self.language
        gender, last = language.genders.get(t.lower[pronoun]), t.sentence[pronoun]
        is_object = t.relation[pronoun] in ("obj", "iobj")
        topic = self.topics.get(self.document_of(pronoun))
        topic = topic if topic and topic.tag == "PER" and topic.gender in (None, gender) else None
        for subject in self._subjects_before(pronoun, _LONGEST_CHAIN):
            if last - t.sentence[subject] > _REACH:
                break
            word = t.lower[subject]
            if (is_object and t.head[subject] == t.head[pronoun]) or language.genders.get(
                word, gender
            ) != gender:
                continue
            if t.tag[subject] == "PRON":
                last = t.sentence[subject] if word in language.personal_pronouns else last
            elif (name := self.referent(subject)) and name.tag == "PER":
                if topic and _is_form_of(name, topic):
                    return topic
                # An earlier sentence is about its main subject only.
                is_prominent = t.sentence[subject] == t.sentence[pronoun] or not t.head[t.head[subject]]
                if is_prominent and name.gender in (None, gender):
                    return name
            elif word in language.kin and t.sentence[pronoun] - t.sentence[subject] <= 1:
                return None  # a relative without a name
        return topic

    def thing_before(self, token: int) -> Name | None:
        """What *it*, *its* or *the company* means: the last subject of that kind, or the topic."""
        t, language = self.tokens, self.language
        kind = language.kinds.get(t.lower[token])
        if kind and self.phrases.determiner(token) not in language.definite:
            return None
        if not kind and t.lower[token] not in language.neuter_pronouns:
            return None
        tags = _TAGS[kind] if kind else (*_TAGS["organisation"], *_TAGS["place"])
        for subject in self._subjects_before(token, _REACH):
            if (name := self.names.at.get(subject)) and name.tag in tags:
                return name
            if not kind and t.tag[subject] == "NOUN" and t.lower[subject] not in language.kinds:
                return None
        if not kind and t.relation[token] == "poss":  # Kelmora's name honours its founder
            earlier = filter(None, map(self.names.at.get, range(t.start_of(token), token)[-_LOOK_BACK:]))
            if name := next((each for each in earlier if each.tag == "ORG"), None):
                return name
        return self._topic_among(tags, token)

    def organisation_in_view(self, token: int, by_subject: bool) -> Name | None:
        """Where *the chairman* is chairman: at the last subject that is an organisation, or at the topic."""
        subjects = map(self.names.at.get, self._subjects_before(token, _REACH) if by_subject else ())
        named = (name for name in subjects if name and name.tag in _TAGS["organisation"])
        return next(named, None) or self._topic_among(("ORG",), token)

    def _topic_among(self, tags: tuple[str, ...], token: int) -> Name | None:
        document = self.document_of(token)
        topic = self.topics.get(document)
        return (
            topic if topic and topic.tag in tags and not topic.is_term and document in self.openings else None
        )

    def owner(self, possessive: int, owned: Name) -> Name | None:
        """Whose *his*, *her* or *its* it is, where little doubt is possible."""
        t, language = self.tokens, self.language
        if t.lower[possessive] in language.neuter_pronouns:
            return self.thing_before(possessive)
        before = range(max(t.start_of(possessive), possessive - _LOOK_BACK), possessive)
        persons = [name for name in map(self.names.at.get, before) if name and name.tag == "PER"]
        others = [name for name in persons if name.full != owned.full]
        if others and t.tag[possessive - 1] == "CCONJ" and t.past_brackets(others[-1].end) >= possessive - 1:
            is_alone = not any(t.lower[i] in language.kin for i in before)
            return others[-1] if is_alone else None  # X and his son
        if any(t.lower[i] in language.kin for i in before):
            return None  # with one relative in the sentence already, it may be theirs
        person = self.person_before(possessive)
        if person and t.lower[t.skip_back(person.start - 1, (",",))] in language.kin:
            return None  # after "his father Tom", "his mother" is not Tom's
        if person and person.full != owned.full and all(other.full == person.full for other in others):
            return person
        return None


def _is_form_of(name: Name, topic: Name) -> bool:
    """*Mary* for *Mary I of England*, *Flavius Josephus* for *Josephus*."""
    own, titles = set(name.full.split()), set(topic.full.split())
    return name.gender in (None, topic.gender) and (own <= titles or titles <= own)
