"""How well the wording of a claim agrees with a question, in role and organisation."""

import re

from qa_lexsem.languages import Language, offices
from qa_lexsem.model import Question
from qa_lexsem.questions.keywords import keywords_of
from qa_lexsem.scoring.features import Features
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.claims import Claim
from qa_lexsem.text import NUMERAL, key, words

FEATURES = {
    "role {relation}": "how the claim's noun relates to the role asked for: the same, a synonym, its head",
    "link {link}": "how the sentence ties the role to its organisation",
    "organisation in claim": "the share of the asked organisation that the claim's phrase has",
    "whole organisation in claim": "it has all of it",
    "very organisation": "and the question has all of the claim's organisation",
    "organisation in title": "the share of the asked organisation in the title, for a claim without one",
    "very title": "the share of the title that the question has, for a claim without an organisation",
    "very title, early": "that share, the more the earlier the sentence stands",
    "other title": "the share of the title that the question lacks, for a claim without an organisation",
    "all in claim": "the share of the question's other words that the claim's phrase has",
    "all anywhere": "the share of them in the phrase, the sentence or the title",
    "word missing": "one of them is in none of the three",
    "name missing": "that word is part of a name",
    "name inflected": "a name is there only in another form, as Queens for Queen",
    "rarest missing": "or it is the rarest",
    "other organisation": "the share of the claim's organisation that the question lacks",
    "wholly other organisation": "it lacks all of it",
    "other modifier": "the claim's noun has a modifier that the question lacks",
    "other name in claim": "the phrase lacks words of the question, and has a name of its own",
    "other numeral": "the asked organisation has a numeral that the claim lacks",
    "office, other words missing": "for the very office: the share of other words that sentences lack",
    "office, word missing": "for the very office: they lack any of them",
}
_OPENING = 5  # sentences, after which a title counts for half


class Agreement:
    """The words of a function question that say which office is meant."""

    def __init__(self, question: Question, kb: KnowledgeBase) -> None:
        self.question, self.language = question, kb.language
        self.keywords = keywords = keywords_of(question, kb)
        language = kb.language
        status, base = language.split_status(question.focus or "")
        self.role = base if status == "former" else question.focus or ""
        self.related = related_roles(self.role, kb)

        vocabulary = offices.of(language.code)
        times = (re.search(each, question.text) for each in (vocabulary.present, vocabulary.decades))
        self._said_of_time = {word for found in times if found for word in words(found[0])}
        named = {word for name in keywords.names for word in name.split()}
        neighbour = words(question.before or question.after or "")
        neighbour = [] if neighbour == words(question.organisation or "") else neighbour
        self.content = {
            number
            for number, keyword in enumerate(keywords.all)
            if not keyword.is_focus
            and keyword.word not in neighbour
            and (keyword.word in named or not self._restricts(keyword.word, keyword.is_verb))
            and language.role_verbs.keys().isdisjoint(keyword.forms)
            and keyword.word not in language.legal_forms
        }
        """The keywords besides the role and the time."""
        self.of_organisation = keywords.found_in(question.organisation) & self.content
        self.names = self.content.intersection(keywords.of_names)
        self._name_words = {keywords.all[number].word for number in self.names}
        self._nations = _nations(keywords.words, language)
        self._numerals = set(NUMERAL.findall(key(question.organisation or "")))

    def _restricts(self, word: str, is_verb: bool) -> bool:
        language, question = self.language, self.question
        if word in self._said_of_time or word in words(self.role) or word in language.statuses:
            return True
        is_date = bool(question.year) and (word[:1].isdigit() or word in language.months)
        tells_event = is_verb and bool(question.event or question.before or question.after)
        return is_date or tells_event or word in language.ordinals

    def _share(self, found: set[int], wanted: set[int]) -> float:
        return self.keywords.weight(found & wanted) / self.keywords.weight(wanted) if wanted else 1.0

    def in_office(self, claims: list[Claim], is_placed: bool, is_strict: bool) -> Features | None:
        """For a holder of the very office: what the question says besides.

        If `is_strict`, None where no sentence has a name of the question: *ambassador to Germany*.
        """
        wanted = self.content - self.of_organisation if is_placed else self.content
        found = [self.keywords.found_in(_text_of(claim)) for claim in claims]
        if is_strict and not (wanted & self.names).issubset(set().union(*found)):
            return None
        share = max(self._share(each, wanted) for each in found)
        if share < 1 and self.question.ordinal:
            return None  # the first president is not the first female one
        return {"office, other words missing": 1 - share, "office, word missing": share < 1}

    def in_wording(self, claim: Claim) -> Features | None:
        """For any other claim. None if it is about another role or place, whatever else agrees."""
        keywords, language = self.keywords, self.language
        organisation = self.of_organisation or self.content
        in_claim, in_title = self._in_claim(claim), keywords.found_in(claim.title)
        anywhere = in_claim | in_title | keywords.found_in(claim.sentence)
        own = [word for word in words(claim.organisation or "") if word not in language.stop_words]
        foreign = [word for word in own if word not in keywords.index and word not in language.legal_forms]
        is_elsewhere = bool(own) and len(foreign) == len(own)
        if self.names and is_elsewhere and self.content.isdisjoint(in_claim):
            return None
        if self._is_other_nation(claim) and (self.role in language.offices or not self.names <= anywhere):
            return None
        if self.role in language.kin and claim.noun not in self.related:
            return None  # a father-in-law
        relation = (
            self.related.get(claim.noun) or f"compound of {self.related.get(claim.head or '', 'other')}"
        )
        title_share = 0.0 if claim.organisation else keywords.share_asked(claim.title)
        capitalised = words(" ".join(filter(str.istitle, claim.phrase.split())))
        modifiers = set(words(claim.before or "")) - language.stop_words
        return {
            f"role {relation}": 1.0,
            f"link {claim.link}": 1.0,
            "organisation in claim": self._share(in_claim, organisation),
            "whole organisation in claim": organisation <= in_claim,
            "very organisation": bool(own) and not foreign,
            "organisation in title": 0.0 if claim.organisation else self._share(in_title, organisation),
            "very title": title_share,
            "very title, early": title_share / (1 + claim.position / _OPENING),
            "other title": 1 - title_share if claim.topic and not claim.organisation else 0.0,
            "all in claim": self._share(in_claim, self.content),
            "all anywhere": self._share(anywhere, self.content),
            "word missing": not self.content <= anywhere,
            "name missing": not self.names <= anywhere,
            "name inflected": self.names <= anywhere and not self._name_words <= set(words(_text_of(claim))),
            "rarest missing": keywords.rarest in self.content - anywhere,
            "other organisation": len(foreign) / len(own) if own else 0.0,
            "wholly other organisation": is_elsewhere,
            "other modifier": not modifiers <= keywords.index.keys(),
            "other name in claim": not self.content <= in_claim
            and not keywords.index.keys() >= set(capitalised),
            "other numeral": not self._numerals <= set(NUMERAL.findall(key(f"{claim.phrase} {claim.title}"))),
        }

    def _in_claim(self, claim: Claim) -> set[int]:
        keywords = self.keywords
        modifier = claim.noun.removesuffix(claim.head) if claim.head else ""  # Senaats-voorzitter
        found = keywords.found_in(f"{claim.phrase} {claim.organisation or ''} {modifier} {modifier[:-1]}")
        if self.role in self.language.kin:  # a surname stands for the whole name
            for name in keywords.names:
                if keywords.found_in(name.rpartition(" ")[2]) & found:
                    found |= keywords.found_in(name)
        return found

    def _is_other_nation(self, claim: Claim) -> bool:
        given = _nations(words(claim.before or ""), self.language)
        return bool(self._nations and given) and self._nations.isdisjoint(given)


def _text_of(claim: Claim) -> str:
    return f"{claim.organisation or ''} {claim.sentence} {claim.title or ''}"


def related_roles(role: str, kb: KnowledgeBase) -> dict[str, str]:
    """Nouns that may stand for a role, and how each relates to it."""
    language = kb.language
    base = language.split_status(role)[1]
    synonyms = language.synonyms_of(base)
    # A role with synonyms of its own needs no looser ones: a minister-president is no president.
    head = None if synonyms else language.compound_role(base) or kb.words.get(key(base)).head
    related: dict[str, str] = {}
    if base in language.bosses:
        related |= dict.fromkeys(sorted(language.leading), "alike")
    elif (head or base) in language.leading:
        related |= dict.fromkeys(sorted(language.bosses), "alike")
    if head:
        related |= dict.fromkeys(language.synonyms_of(head), "synonym of head") | {head: "head"}
    return related | dict.fromkeys(synonyms, "synonym") | {base: "same", role: "same"}


def _nations(said: list[str], language: Language) -> set[str]:
    """The places that some words name, or are the adjective of."""
    return {
        key(language.places.get(word, word))
        for word in said
        if word in language.places or word.title() in language.place_names
    }
