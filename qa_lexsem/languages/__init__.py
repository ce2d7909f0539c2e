"""What is Dutch or English, as data: a folder of TOML files for each language."""

from collections.abc import Iterable
from functools import cache, lru_cache

import Stemmer

from qa_lexsem.languages.compounds import SHORTEST_HEAD, splits
from qa_lexsem.languages.lexicon import Grammar, Names, Roles
from qa_lexsem.languages.schema import CODES as CODES
from qa_lexsem.languages.schema import load
from qa_lexsem.text import by_word, key

_SHORTEST_ROLE = 5  # letters; a shorter role ends too many other words
_HIGHEST_ORDINAL = 300  # in digits


class Language(Grammar, Names, Roles):
    """The word lists of one language, and the look-up tables that follow from them."""

    def __init__(self, code: str) -> None:
        self.code = code
        for name, schema in (("grammar", Grammar), ("names", Names), ("roles", Roles)):
            vars(self).update(vars(load(code, name, schema)))
        self.name_key = lru_cache(1024)(self._name_key)  # each plugin asks for the same few
        self.is_role = lru_cache(1 << 16)(self._is_role)

        self.articles = self.definite | self.indefinite
        self.stop_words = self.function_words | self.articles | self.prepositions | self.auxiliaries | self.be
        self.doubt = self.negation | self.modals
        self.calendar = self.months | self.weekdays
        self.plural_endings = tuple(ending for ending, _ in self.plurals)
        self.ordinals = (
            {f"{n}{ending}": n for n in range(1, _HIGHEST_ORDINAL) for ending in self.ordinal_endings}
            | {word: n for n, word in enumerate(self.ordinal_words, 1)}
            | self.ordinal_synonyms
        )

        self.suffixes = self.generations | self.legal_forms
        self.no_labels = self.non_classes | self.honorifics
        self.genders = by_word(self.gender_words)
        self.kinds = by_word(self.kind_nouns)
        self.places = {
            key(adjective): place.strip()
            for place, adjectives in (entry.split(":") for entry in self.demonyms.split(";"))
            for adjective in adjectives.split()
        }
        self.place_names = frozenset(self.places.values())

        self.roles = self.starter | self.kin | self.role_phrases
        self.relational = self.relational_nouns | self.kin
        self.leading = self.leading_roles | self.bosses
        self.statuses = by_word(self.status_words)
        self._status_prefixes = tuple(self.statuses)
        self.role_verbs = by_word(self.verbs)
        self.role_families = {self.stem(verb): role for verb, role in self.role_verbs.items()}

    def stem(self, word: str) -> str:
        # A stemmer is cheap to make, and must not be shared between threads.
        return Stemmer.Stemmer(self.stemmer, 0).stemWord(word)

    def _name_key(self, name: str) -> str:
        """The spelling under which a name is stored: *the Beatles* and *Beatles* are one."""
        spelling = key(name)
        first, _, rest = spelling.partition(" ")
        # The "De" of "De Boer" is part of the name.
        is_article = (
            first in self.articles
            and first not in self.particles
            and name.lstrip("\"' ")[len(first) :][:1] == " "
        )
        return rest if rest and is_article else spelling

    def split_status(self, noun: str) -> tuple[str | None, str]:
        """*oud-minister* is (former, minister) and *vicepremier* is (vice, premier)."""
        if not noun.startswith(self._status_prefixes):
            return None, noun
        for prefix, status in self.statuses.items():
            rest = noun.removeprefix(prefix)
            if rest != noun and (rest[:1] in ("-", " ") or rest in self.roles) and rest[1:]:
                return status, rest.lstrip("- ")
        return None, noun

    def _is_role(self, word: str) -> bool:
        """Whether a word, or its last part, is on the starter list."""
        return word in self.roles or word.rpartition("-")[2] in self.roles or bool(self.compound_role(word))

    def compound_splits(self, word: str, shortest_head: int = SHORTEST_HEAD) -> Iterable[tuple[str, str]]:
        """The possible modifiers and heads of a word; none in a language that writes compounds apart."""
        return splits(word, shortest_head) if self.closed_compounds else ()

    def compound_role(self, noun: str) -> str | None:
        """The role that a compound ends in: *trainer* in *jeugdtrainer*."""
        heads = (head for _, head in self.compound_splits(noun, _SHORTEST_ROLE))
        return next((head for head in heads if head in self.roles), None)

    def synonyms_of(self, noun: str) -> list[str]:
        return [word for group in self.synonyms if noun in group for word in group if word != noun]


@cache
def get(code: str) -> Language:
    return Language(code)
