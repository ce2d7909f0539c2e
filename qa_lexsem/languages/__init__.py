"""What is Dutch or English, as data: a folder of TOML files for each language."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import Stemmer

from qa_lexsem.errors import LexsemError
from qa_lexsem.text import by_word, key

CODES = ("nl", "en")


@cache
def data(lang: str, name: str) -> dict[str, Any]:
    if lang not in CODES:
        raise LexsemError(f"There is no language '{lang}'. Choose from: {', '.join(CODES)}.")
    return tomllib.loads((Path(__file__).parent / lang / f"{name}.toml").read_text(encoding="utf-8"))


def _list(text: str) -> list[str]:
    """Words stand apart by white space; an underscore is a space within one entry."""
    return [word.replace("_", " ") for word in text.split()]


def _set(text: str) -> frozenset[str]:
    return frozenset(_list(text))


class Language:
    """The word lists of one language. The TOML files say what each is for."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.name_key = lru_cache(1024)(self._name_key)  # each plugin asks for the same few
        grammar, names, roles = data(code, "grammar"), data(code, "names"), data(code, "roles")

        self.closed_compounds: bool = grammar["closed_compounds"]
        self.verb_final: bool = grammar["verb_final"]
        self._stemmer: str = grammar["stemmer"]
        self.superlative: str = grammar["superlative"]
        self.verb_endings = _list(grammar["verb_endings"])
        self.agent_endings = _list(grammar["agent_endings"])
        self.adjective_endings = _list(grammar["adjective_endings"])
        self.conjunction: str = grammar["conjunction"]
        self.between: str = grammar["between"]
        self.by: str = grammar["by"]
        self.of: str = grammar["of"]
        self.neuter_article: str | None = grammar.get("neuter_article")
        self.indefinite = _set(grammar["indefinite"])
        self.articles = self.indefinite | _set(grammar["definite"])
        self.prepositions = _set(grammar["prepositions"])
        self.auxiliaries = _set(grammar["auxiliaries"])
        self.inverters = _set(grammar["inverters"])
        self.be = _set(grammar["be"])
        self.past = _set(grammar["past"])
        self.becoming = _set(grammar["becoming"])
        self.acting = _set(grammar["acting"])
        self.capacity = _set(grammar["capacity"])
        self.posts = _set(grammar["posts"])
        self.doubt = _set(grammar["doubt"])
        self.personal_pronouns = _set(grammar["personal_pronouns"])
        self.also_plural: dict[str, str] = grammar.get("also_plural", {})
        self.neuter_pronouns = _set(grammar["neuter_pronouns"])
        self.possessives = _set(grammar["possessives"])
        self.relatives = _set(grammar["relatives"])
        self.relative: dict[str, str] = grammar["relative"]
        self.purpose: str = grammar["purpose"]
        self.examples = _set(grammar["examples"])
        self.one: str = grammar["one"]
        self.other: str = grammar["other"]
        self.since = _set(grammar["since"])
        self.until = _set(grammar["until"])
        self.months = _set(grammar["months"])
        self.calendar = self.months | _set(grammar["weekdays"])
        self.numbers = _set(grammar["numbers"])
        self.year_words = _set(grammar["year_words"])
        self.units = _list(grammar["units"])
        self.ordinals = {word: int(n) for word, n in by_word(grammar["ordinals"]).items()}
        self.plurals: list[list[str]] = grammar["plurals"]
        self.plural_endings = tuple(ending for ending, _ in self.plurals)
        self.stop_words = (
            _set(grammar["stop_words"]) | self.articles | self.prepositions | self.auxiliaries | self.be
        )

        self.particles = _set(names["particles"])
        self.connectors = _set(names["connectors"])
        self.name_heads = _set(names["heads"])
        self.honorifics = _set(names["honorifics"])
        self.genders = by_word(names["genders"])
        self.suffixes = _set(names["suffixes"])
        self.postnominals = _set(names["postnominals"])
        self.portfolios = _set(names["portfolios"])
        self.locatives = _set(grammar["locatives"])
        self.known_as = _set(names["known_as"])
        self.singling = _set(names["singling"])
        self.of_nouns = _set(names["of_nouns"])
        self.no_labels = _set(names["no_labels"]) | self.honorifics
        self.vague = _set(names["vague"])
        self.filler = _set(names["filler"])
        self.kinds = by_word(names["kinds"])
        self.place_endings = _list(names["place_endings"])
        self.places = {
            key(adjective): place.strip()
            for place, adjectives in (line.split(":") for line in names["demonyms"].strip().split(";"))
            for adjective in _list(adjectives)
        }

        self.place_names = frozenset(self.places.values())

        self.nobility = _set(roles["nobility"])
        self.leadership: str = roles["leadership"]
        self.successor: str = roles["successor"]
        self.leader: str = roles["leader"]
        self.kin = _set(roles["kin"])
        self.role_phrases = _set(roles["phrases"])
        self.roles = _set(roles["starter"]) | self.kin | self.role_phrases
        self.impersonal = _set(roles["impersonal"])
        self.bosses = _set(roles["bosses"])
        self.leading = _set(roles["leading"]) | self.bosses
        self.offices = _set(roles["offices"])
        self.titles = _set(roles["titles"])
        self.relational = _set(roles["relational"]) | self.kin
        self.statuses = by_word(roles["statuses"])
        self._status_prefixes = tuple(self.statuses)
        self.role_verbs = by_word(roles["verbs"])
        self.role_families = {self.stem(verb): role for verb, role in self.role_verbs.items()}
        self.synonyms = [_list(line) for line in roles["synonyms"].strip().splitlines()]
        self.converses = {role: _list(others) for role, others in roles["converses"].items()}

    def stem(self, word: str) -> str:
        # A stemmer is cheap to make, and must not be shared between threads.
        return Stemmer.Stemmer(self._stemmer, 0).stemWord(word)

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

    def is_role(self, word: str) -> bool:
        """Whether a word, or its last part, is on the starter list."""
        return word in self.roles or word.rpartition("-")[2] in self.roles or bool(self.compound_role(word))

    def compound_role(self, noun: str) -> str | None:
        """The role that a compound ends in: *trainer* in *jeugdtrainer*."""
        if self.closed_compounds:
            return next((noun[cut:] for cut in range(3, len(noun) - 4) if noun[cut:] in self.roles), None)
        return None

    def synonyms_of(self, noun: str) -> list[str]:
        return [word for group in self.synonyms if noun in group for word in group if word != noun]


@cache
def get(code: str) -> Language:
    return Language(code)
