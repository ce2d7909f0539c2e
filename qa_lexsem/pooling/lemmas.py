"""Noun lemmas checked against the words that the corpus really has, and the heads of compounds."""

import re
from collections import Counter, defaultdict
from functools import cache

import polars as pl

from qa_lexsem.languages import schema
from qa_lexsem.languages.compounds import LONGEST_WORD, SHORTEST_MODIFIER, splits
from qa_lexsem.languages.lexicon import Morphology

NOUNS = pl.Schema({"lemma": pl.String, "noun": pl.String, "head": pl.String, "count": pl.Int64})
TRUSTED = 0.9  # a parser that is right this often where the corpus can tell is believed elsewhere
SURE_HEAD = 7  # a noun of this length does not end another by chance
_OWN_USES, _OWN_SHARE = 3, 0.05  # they make a parser's lemma a word in its own right
_USUAL = 4  # times; a form's usual number outweighs one that is this much rarer
_PARSER_VOTES = 10  # the weight of the parser's lemma among the possible singulars
_SHORTEST_TAIL = 5  # letters of a compound's last part that can show how it inflects
_SHORTEST_PREFIX = 2
_SHORT_WORD = 4  # letters; a longer word is seldom part of another by chance
_SHORT_COMPOUND = 6  # the same for a whole of two short parts
_COMMON, _ATTESTED = 10, 2  # uses
_RARER, _RARER_IF_LONG = 4, 20  # times; a head may be this much rarer than its compound


def nouns(words: pl.DataFrame, lang: str) -> pl.DataFrame:
    """For each noun lemma of the parser: the noun that it stands for, that noun's head, and a count."""
    lowered = words.lazy().with_columns(
        pl.col("form", "lemma", "last_part").str.to_lowercase(), pl.col("count").cast(pl.Int64)
    )
    keys = ["lemma", "form", "plural"]
    uses = (
        lowered.filter(pl.col("tag") == "NOUN")
        .with_columns(pl.col("plural").fill_null(False))
        .group_by(keys)
        .agg(pl.col("count").sum(), pl.col("last_part").min())
        .sort(keys)
        .collect()
    )
    if not uses["plural"].any():  # a corpus without features
        uses = uses.with_columns(plural=pl.col("form") != pl.col("lemma"))
    speller = _Speller(uses, lang)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, form, plural, count, _ in uses.iter_rows():
        votes[lemma][speller.noun(lemma, form, plural)] += count
    repaired = {lemma: _elected(lemma, found) for lemma, found in votes.items()}

    counts: Counter[str] = Counter()
    for lemma, noun in repaired.items():
        counts[noun] += votes[lemma].total()
    last_parts = {
        repaired[lemma]: repaired.get(part, part)
        for lemma, part in uses.select("lemma", "last_part").drop_nulls().iter_rows()
    }
    splitter = _Splitter(counts, _first_parts(lowered), last_parts, lang)
    rows = [(lemma, noun, splitter.head(noun), votes[lemma].total()) for lemma, noun in repaired.items()]
    return pl.DataFrame(rows, NOUNS, orient="row")


def _elected(lemma: str, votes: Counter[str]) -> str:
    """A lemma that is a word in its own right stays: *gunst*, though *ten gunste* is commoner."""
    return (
        lemma
        if votes[lemma] >= max(_OWN_USES, votes.total() * _OWN_SHARE)
        else max(votes, key=votes.__getitem__)
    )


class _Speller:
    """Finds the singular of a form, trusting the corpus's spelling over the parser's."""

    def __init__(self, uses: pl.DataFrame, lang: str) -> None:
        morphology = schema.load(lang, "morphology", Morphology)
        self.rules = {
            kind: [(re.compile(ending), singular) for ending, singular in getattr(morphology, kind)]
            for kind in ("irregular", "regular", "rare")
        }
        self.diminutives = morphology.diminutives
        self.singulars: Counter[str] = Counter()
        self.plurals: Counter[str] = Counter()
        for form, plural, count in uses.select("form", "plural", "count").iter_rows():
            (self.plurals if plural else self.singulars)[form] += count
        self.attested = cache(self._attested)
        plurals = uses.filter("plural", pl.col("form").str.len_chars() <= LONGEST_WORD).select(
            "lemma", "form"
        )
        right = [lemma == noun for lemma, form in plurals.iter_rows() if (noun := self.attested(lemma, form))]
        self.trusts_parser = sum(right) >= TRUSTED * len(right)

    def noun(self, lemma: str, form: str, plural: bool) -> str:
        if len(form) > LONGEST_WORD:
            return lemma
        # The tagger errs too, so a form's usual number outweighs a rare one.
        if self.plurals[form] * (_USUAL if plural else 1 / _USUAL) >= self.singulars[form]:
            form = self.attested(lemma, form) or self._guessed(lemma, form)
        is_diminutive = form.startswith(lemma) and form[len(lemma) :] in self.diminutives
        return lemma if is_diminutive and self.singulars[lemma] >= self.singulars[form] else form

    def _options(self, form: str, *kinds: str) -> list[str]:
        rules = (rule for kind in kinds for rule in self.rules[kind])
        return [ending.sub(singular, form) for ending, singular in rules if ending.search(form)]

    def _attested(self, lemma: str, form: str) -> str | None:
        """The singular of a plural, if the corpus has it or its last part."""
        if irregular := self._options(form, "irregular"):
            return irregular[0]
        options = self._options(form, "regular", "rare") or [lemma]
        # A compound inflects as its last part does: beleidscellen as cellen.
        for cut in (0, *(len(first) for first, _ in splits(form, _SHORTEST_TAIL, _SHORTEST_PREFIX))):
            if cut and self.singulars[form[cut:]] > self.plurals[form[cut:]]:
                return form  # no plural after all
            if self.plurals[form[cut:]]:
                best = max(
                    options,
                    key=lambda noun: self.singulars[noun[cut:]] * (_PARSER_VOTES if noun == lemma else 1),
                )
                if self.singulars[best[cut:]]:
                    return best
        return None

    def _guessed(self, lemma: str, form: str) -> str:
        options = self._options(form, "regular")
        if lemma != form and (self.singulars[lemma] or (lemma in options and lemma in self.plurals)):
            return lemma
        if self.trusts_parser and lemma != form[:-1]:  # cutting one letter is a parser's last resort
            return lemma
        return (options[0] if options else form) or form


def _first_parts(words: pl.LazyFrame) -> dict[str, int]:
    """The words that can open a compound, with their counts."""
    # Nearly any three letters are some name or acronym.
    is_name = (pl.col("tag") == "PROPN") & (pl.col("form").str.len_chars() > SHORTEST_MODIFIER)
    content = words.filter(is_name | pl.col("tag").is_in(["NOUN", "ADJ", "VERB"]))
    return dict(content.group_by("form").agg(pl.col("count").sum()).collect().iter_rows())


class _Splitter:
    """Finds the last part of a compound: the parser's, or else one that the vocabulary bears out."""

    def __init__(self, nouns: Counter[str], words: dict[str, int], parsed: dict[str, str], lang: str) -> None:
        morphology = schema.load(lang, "morphology", Morphology)
        self.nouns, self.words, self.parsed = nouns, words, parsed
        self.links, self.shortest = morphology.links, SHORTEST_MODIFIER
        self.prefixes, self.no_first_parts = morphology.prefixes, morphology.no_first_parts
        self.suffixes, self.postposed = morphology.suffixes, morphology.postposed

    def head(self, noun: str) -> str | None:
        part = self._last_part(noun) if len(noun) <= LONGEST_WORD else None
        return part and (self.head(part) or part)

    def _last_part(self, noun: str) -> str | None:
        if "-" in noun.strip("-"):
            parts = noun.strip("-").split("-")
            after = next((at for at, part in enumerate(parts) if at and part in self.postposed), len(parts))
            part = parts[after - 1]
            is_word = len(part) > SURE_HEAD or (len(part) >= self.shortest and part in self.nouns)
            return part if is_word else None
        if (parsed := self.parsed.get(noun)) and parsed != noun and noun.endswith(parsed):
            return parsed
        for first, last in splits(noun, self.shortest, _SHORTEST_PREFIX):
            if last in self.nouns and first in self.no_first_parts:
                return None
            if last in self.nouns and self._is_compound(first, last):
                return last
        return None

    def _is_compound(self, first: str, last: str) -> bool:
        whole, head = self.nouns[first + last], self.nouns[last]
        if last in self.suffixes or first[-1] + last in self.suffixes:
            return False
        if first in self.prefixes:
            return len(last) > _SHORT_WORD and head * _RARER >= whole
        stems = [first.removesuffix(link) for link in self.links if first.endswith(link)]
        opener = max((self.words.get(stem, 0) for stem in stems if len(stem) >= self.shortest), default=0)
        if len(last) >= SURE_HEAD:
            return (
                head * _RARER_IF_LONG >= whole
                if opener
                else len(first) > _SHORT_WORD and head >= max(_COMMON, whole)
            )
        # Short parts must be common words, and together commoner than the whole.
        least = _COMMON if min(len(first), len(last)) == self.shortest else _ATTESTED
        return (
            len(first + last) > _SHORT_COMPOUND
            and min(opener, head) >= least
            and head * _RARER >= whole
            and opener * head > whole**2
        )
