"""What a sentence shows of the odds that it bears a claim out. `pooling.screening` weighs these cues."""

from qa_lexsem.extraction.organisations import Organisation
from qa_lexsem.extraction.patterns.finder import Match
from qa_lexsem.extraction.patterns.verbs import RoleVerb
from qa_lexsem.extraction.reference import References
from qa_lexsem.syntax.paths import Paths
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import GENITIVES, QUOTES, SUBJECTS
from qa_lexsem.text import YEAR, key, words

_LONG_NAME = 4  # words
_DATES = 6  # tokens from a role to its years
SEPARATOR = "|"

CUES = {
    "path {relations}": "the way from the name to the noun in the tree",
    "before {shape}": "the noun comes first, with these small words between",
    "after {shape}": "the name comes first, with these small words between",
    "later noun": "the noun is a further conjunct",
    "later name": "the name is a further conjunct",
    "rival noun": "another plural could be the class",
    "word order": "word order gives the predicate, and the tree does not",
    "name before marker": "the name stands straight before *as*",
    "succession": "the verb hands a role on",
    "term of office": "the role is that of someone's term or career",
    "any verb": "the verb is not known to give roles",
    "definite term": "the term has a definite article",
    "indefinite term": "the term has an indefinite article",
    "plural term": "the term is plural",
    "term has adjective": "an adjective is part of the term",
    "term is marked": "the term is quoted, or a synonym or a colon follows it",
    "term is topic": "the term is in the document's title",
    "term is past": "the copula is in the past tense",
    "called": "the term follows its class, after *called*",
    "verb {lemma}": "the verb that gives the role",
    "no organisation": "the verb has no named object",
    "name in compound": "the name is the first part of a word, and the noun the last",
    "spelt out": "the letters of the name come in order in the longer one",
    "expansion in brackets": "the acronym comes first",
    "expansion after comma": "only a comma parts the acronym from its expansion",
    "noun is plural": "the noun is plural",
    "noun is {tag}": "the tagger took the noun for something else",
    "noun is {determiner}": "the noun's phrase is definite, indefinite, possessed or bare",
    "noun after preposition": "the noun's phrase is the object of a preposition",
    "noun modifies": "the noun modifies another word than the name",
    "noun opens clause": "the noun is a subject or an object of another clause",
    "noun has another name": "another name is apposed to the noun",
    "noun has complement": "a prepositional phrase follows the noun",
    "noun is compared": "the noun's phrase is a superlative or has an ordinal",
    "name is {tag}": "the entity tag of the name",
    "name is one word": "the name is a single word that the document does not complete",
    "name is long": "the name has many words",
    "name is ragged": "the entity tag begins or ends elsewhere than the name",
    "name goes on": "a capital, a number or an *of* follows the name, or a capital comes before it",
    "name is common": "the tagger took the head of the name for a common word",
    "name is embedded": "the name is the complement or the owner of some other noun",
    "name follows relative": "the name is the complement of a role or of a relative",
    "name is quoted": "the name stands in a quoted or foreign title",
    "refers to topic": "a pronoun is taken for the document's topic",
    "refers back": "a pronoun is taken for a name in an earlier sentence",
    "rival person": "another person is named between the pronoun and its name",
    "has dates": "a year stands near the noun",
    "no clause": "the sentence is a list item or a caption",
}
LINK_CUES = {
    "link {link}": "how the sentence ties the organisation to the role",
    "organisation {cue}": "one of the cues of a name, for the organisation",
    "organisation is phrase": "the organisation is more or less than one name",
    "organisation is shared": "the organisation stands with another role",
    "organisation is listed": "the organisation is a further conjunct",
    "organisation is elsewhere": "the organisation is named in another sentence",
    "organisation of wrong kind": "a relative is not of a person, or another role is",
    "organisation after {marker}": "the organisation follows *of*, or another preposition",
}


class Cues:
    def __init__(self, references: References) -> None:
        self.references, self.phrases = references, references.phrases
        self.tokens, self.language, self.name_at = references.tokens, references.language, references.names.at
        self.paths = Paths(self.tokens, self.language)

    def of_match(self, match: Match) -> list[str]:
        name, noun = match.name, match.noun
        cues = [*match.cues, *self._of_noun(noun, name)]
        if name.is_term or match.pattern == "opening":
            return cues
        if self._is_reference(name):
            return cues + self._of_reference(name, noun)
        phrase = self.phrases.around(noun)
        cues += self.of_name(name) + self._of_setting(name, noun)
        if noun < name.start:
            cues.append(f"before {self.paths.shape(min(phrase.end, name.start), name.start)}")
        else:
            cues.append(f"after {self.paths.shape(self.phrases.past_name(name), phrase.start)}")
        return [*cues, f"path {self.paths.path(name.head, noun)}"]

    def of_verb(self, found: RoleVerb) -> list[str]:
        person, verb = found.person, found.verb
        cues = self._of_reference(person, verb) if self._is_reference(person) else self.of_name(person)
        return [
            *cues,
            f"verb {self.tokens.lemma[verb]}",
            *([] if found.organisation else ["no organisation"]),
        ]

    def of_acronym(self, short: Name, expansion: str) -> list[str]:
        initials = [word[0] for word in words(expansion) if word not in self.language.stop_words]
        signs = {
            "spelt out": "".join(initials) == key(short.text).replace(" ", ""),
            "expansion in brackets": self.tokens.form[short.end] == "(",
            "expansion after comma": self.tokens.form[short.start - 1] != "("
            and self.tokens.form[short.end] == ",",
        }
        return _shown(signs)

    def of_link(self, organisation: Organisation, role: str, token: int, is_listed: bool) -> list[str]:
        t, name = self.tokens, organisation.name
        signs = {"organisation is shared": organisation.is_shared, "organisation is listed": is_listed}
        cues = [f"link {organisation.link}"]
        if not name:
            signs["organisation is phrase"] = organisation.link in ("preposition", "verb")
        elif self._is_reference(name) or t.sentence[name.start] != t.sentence[token]:
            signs["organisation is elsewhere"] = True
        else:
            cues += [f"organisation {cue}" for cue in self.of_name(name)]
            is_personal = role in self.language.kin or role == self.language.successor
            signs["organisation of wrong kind"] = is_personal != (name.tag == "PER")
            marker = t.lower[t.skip_back(name.start - 1, self.language.articles)]
            if marker in self.language.prepositions:
                cues.append(f"organisation after {'of' if marker == self.language.of else 'another'}")
        return cues + _shown(signs)

    def of_name(self, name: Name) -> list[str]:
        """Whether the name is likely to be whole, and a name at all."""
        t, language, start, end = self.tokens, self.language, name.start, name.end
        is_cut = (
            t.entity[start] and not t.opens_entity[start] and not language.is_role(t.lower[start - 1])
        ) or (t.entity[end] and not t.opens_entity[end] and t.form[end] not in GENITIVES)
        following = t.skip(end, language.particles | {"-"} if name.tag == "PER" else language.connectors)
        signs = {
            f"name is {name.tag or 'untagged'}": True,
            "name is one word": " " not in name.full,
            "name is long": end - start > _LONG_NAME,
            "name is ragged": bool(is_cut) or any(t.opens_entity[start + 1 : end]),
            "name goes on": t.form[end][:1].isdigit()
            or (t.tag[following] == "PROPN" and t.lower[end] != language.conjunction)
            or start - 1 in self.name_at,
            "name is common": t.tag[name.head] != "PROPN",
        }
        return _shown(signs)

    def _of_setting(self, name: Name, noun: int) -> list[str]:
        t, language = self.tokens, self.language
        marker = t.skip_back(name.start - 1, language.articles)
        is_embedded = (
            t.tag[marker] == "ADP" and t.lower[marker] not in language.examples and noun > name.start
        )
        signs = {
            "name is embedded": is_embedded or t.form[name.end] in GENITIVES[:2],
            "name follows relative": is_embedded and language.is_role(t.lower[marker - 1]),
            "name is quoted": "X" in t.tag[name.start - 2 : name.end + 1]
            or self._is_inside_quote(name, noun),
            "has dates": any(
                YEAR.match(form)
                for form in t.form[max(noun - _DATES, t.start_of(noun)) : min(noun + _DATES, t.end_of(noun))]
            ),
            "no clause": t.tag[t.end_of(noun) - 1] != "PUNCT" or t.form[t.end_of(noun) - 1] == ")",
        }
        return _shown(signs)

    def _is_inside_quote(self, name: Name, noun: int) -> bool:
        """Whether a quotation opens with a capital just before the noun, and runs on over the name."""
        t = self.tokens
        marks = [
            i for i in range(noun - _LONG_NAME, name.start) if t.form[i] in QUOTES and t.tag[i] == "PUNCT"
        ]
        return (
            len(marks) == 1 and marks[0] < noun and not t.space[marks[0]] and t.form[marks[0] + 1].istitle()
        )

    def _of_noun(self, noun: int, name: Name) -> list[str]:
        t, language, phrases = self.tokens, self.language, self.phrases
        phrase, other = phrases.around(noun), self.name_at.get(t.child(noun, ("appos", "flat")))
        before = phrases.before(noun)
        modifies = t.relation[noun] in ("compound", "amod", "poss") and t.head[noun] not in self.name_at
        signs = {
            f"noun is {self._determiner(noun)}": True,
            f"noun is {t.tag[noun]}": t.tag[noun] != "NOUN" and not language.is_role(t.lower[noun]),
            "noun is plural": t.plural[noun],
            "noun after preposition": t.tag[before] == "ADP" and t.lower[before] not in language.capacity,
            "noun modifies": modifies
            or t.form[noun + 1] in GENITIVES[:2]
            or phrases.is_noun(phrase.noun_end),
            "noun opens clause": noun > name.start and t.relation[noun] in (*SUBJECTS, "obj"),
            "noun has another name": other is not None and other.full != name.full and not t.plural[noun],
            "noun has complement": phrase.end > phrase.noun_end,
            "noun is compared": any(
                word in language.ordinals or word.endswith(language.superlative)
                for word in t.lower[phrase.start : phrase.noun_start]
            ),
        }
        return _shown(signs)

    def _determiner(self, noun: int) -> str:
        language, word = self.language, self.phrases.determiner(noun)
        if word in language.articles:
            return "definite" if word in language.definite else "indefinite"
        return "possessed" if word in language.possessives else "bare"

    def _is_reference(self, name: Name) -> bool:
        """Whether a name stands in for a pronoun or for the title."""
        return self.name_at.get(name.start) is not name

    def _of_reference(self, name: Name, token: int) -> list[str]:
        t = self.tokens
        topic = self.references.topics.get(self.references.document_of(token))
        is_topic = topic is not None and topic.full == name.full
        is_near = t.sentence[name.start] == t.sentence[token]
        since = max(name.end, t.start[max(t.sentence[token] - 1, 0)])
        others = filter(None, map(self.name_at.get, range(since, token)))
        signs = {
            "refers to topic": is_topic,
            "refers back": not is_topic and not is_near,
            "rival person": any(other.tag == "PER" and other.full != name.full for other in others),
        }
        return _shown(signs)


def _shown(signs: dict[str, bool]) -> list[str]:
    return [cue for cue, is_shown in signs.items() if is_shown]
