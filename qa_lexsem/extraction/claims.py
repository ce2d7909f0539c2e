"""One row for each time that a batch says what a name is."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from qa_lexsem.extraction import tenure, traits
from qa_lexsem.extraction.acronyms import acronyms
from qa_lexsem.extraction.cues import SEPARATOR, Cues
from qa_lexsem.extraction.name_claims import NameClaims
from qa_lexsem.extraction.organisations import Organisation, Organisations
from qa_lexsem.extraction.patterns import matches
from qa_lexsem.extraction.patterns.finder import Match
from qa_lexsem.extraction.patterns.verbs import RoleVerb, Verbs
from qa_lexsem.extraction.reference import References
from qa_lexsem.extraction.roles import read_role
from qa_lexsem.syntax.clauses import Clauses
from qa_lexsem.syntax.coordination import Coordination
from qa_lexsem.syntax.modifiers import modifiers
from qa_lexsem.syntax.spans import Name, Phrase

type Row = dict[str, Any]

CLAIMS = pl.Schema(
    {
        "name": pl.String,
        "mention": pl.String,  # what stands for the name in the sentence: itself, a surname or a pronoun
        "gender": pl.String,
        "tag": pl.String,  # of this mention of the name
        "term": pl.Boolean,  # the name is a common noun
        "noun": pl.String,  # lower case; the parser's lemma if `plural`
        "plural": pl.Boolean,
        "pattern": pl.String,
        "sentence": pl.UInt32,
        "before": pl.String,  # the phrase is before + word + after
        "word": pl.String,  # the noun as written; null if `plural`
        "after": pl.String,
        "locative": pl.String,  # the museum Hermitage "in St Petersburg"
        "clause": pl.String,
        "organisation": pl.String,
        "link": pl.String,
        "status": pl.String,
        "ordinal": pl.Int32,
        "past": pl.Boolean,
        "cues": pl.String,  # for the chance that the name is the noun
        "link_cues": pl.String,  # for the chance that the organisation is right
        "chance": pl.Float64,  # only where the pattern gives one itself
        **tenure.COLUMNS,
    }
)


class Claims:
    def __init__(self, references: References) -> None:
        self.references, self.tokens, self.language = references, references.tokens, references.language
        self.phrases = references.phrases
        self.clauses, self.coordination = Clauses(self.phrases), Coordination(self.phrases)
        self.organisations, self.cues = Organisations(references), Cues(references)
        self.tenure = tenure.Tenure(references)

    def frame(self) -> pl.DataFrame:
        layout = self.references.layout
        return pl.DataFrame(
            [row for row in self._rows() if layout[row["sentence"]] != "heading"], schema=CLAIMS
        )

    def _rows(self) -> Iterator[Row]:
        for match in matches(self.references):
            if self._is_class(match):
                yield from self._labels(match)
        yield from map(self._by_verb, Verbs(self.references).matches())
        yield from traits.rows(self.references)
        expanded = set()
        for short, expansion in acronyms(self.references.names):
            expanded.add(short)
            yield self._row(short, short.start, "acronym", "", self.cues.of_acronym(short, expansion)) | {
                "name": short.text,
                "word": expansion,
            }
        for name, pattern, noun, word, after, clause, cues in NameClaims(self.references).matches():
            if name not in expanded:
                row = self._row(name, name.start, pattern, noun, [*cues, *self.cues.of_name(name)])
                yield row | {"word": word, "after": after, "clause": clause}

    def _row(self, name: Name, token: int, pattern: str, noun: str, cues: list[str]) -> Row:
        return {
            "name": name.full,
            "mention": name.text,
            "gender": name.gender,
            "tag": name.tag,
            "term": name.is_term,
            "noun": noun,
            "pattern": pattern,
            "sentence": self.tokens.sentence[token],
            "cues": SEPARATOR.join(cues),
        }

    def _is_class(self, match: Match) -> bool:
        t, language, name, noun = self.tokens, self.language, match.name, match.noun
        if t.lower[noun].rpartition("-")[2] in language.no_labels or t.lemma[noun] in language.no_labels:
            return False
        # In "de Brit, die ..." and "the Greeks" a people stands for some of its members.
        is_bare = name.end - name.start == 1 and t.tag[name.start - 1] == "DET" and name.text == name.full
        is_people = name.tag == "NORP" or (is_bare and name.tag != "ORG" and not name.is_term)
        return not (is_people and noun > name.start and language.is_role(t.lemma[noun]))

    def _labels(self, match: Match) -> Iterator[Row]:
        """One row for each organisation of the noun, or one without."""
        t, name, token = self.tokens, match.name, match.noun
        phrase, is_plural = self.phrases.around(token), self._is_plural(match)
        written = self._written(phrase)
        role = read_role(phrase, written, t.lemma[token] if is_plural else written.lower(), self.phrases)
        row = self._row(name, token, match.pattern, role.noun, self.cues.of_match(match))
        row |= {"plural": is_plural, "word": None if is_plural else _lowered(written)}
        if match.pattern == "comparison":
            yield row
            return
        row |= role._asdict() | self._phrase(match, phrase, is_plural)
        if name.is_term or match.pattern == "of":
            yield row
            return
        row["past"] = role.past or self._is_past(match)
        row |= self.tenure.columns(token, name, role.noun)
        organisations = self.organisations.of(token, role.noun, name)
        if match.rank is not None and organisations[1:]:
            organisations = organisations[match.rank : match.rank + 1]
        for number, organisation in enumerate(organisations):
            linked = row | self._link(organisation, role.noun, token, is_listed=number > 0)
            if organisations[1:] or match.rank is not None or self._is_unsaid(organisation, row):
                linked |= {"after": f"{self.language.of} {organisation.text}", "locative": None}
            if organisation.link == "compound" and not is_plural and not written.istitle():
                linked["word"] = written
            yield linked
        if not organisations:
            yield row

    def _by_verb(self, found: RoleVerb) -> Row:
        person, role, organisation, verb = found
        row = self._row(person, verb, "verb", role, self.cues.of_verb(found)) | {"word": role}
        if organisation:
            row |= self._link(organisation, role, verb, is_listed=False)
            row["after"] = f"{self.language.of} {organisation.text}"
        return row | self.tenure.columns(verb, person, role)

    def _link(self, organisation: Organisation, role: str, token: int, is_listed: bool) -> Row:
        cues = SEPARATOR.join(self.cues.of_link(organisation, role, token, is_listed))
        return {"organisation": organisation.text, "link": organisation.link, "link_cues": cues}

    @staticmethod
    def _is_unsaid(organisation: Organisation, row: Row) -> bool:
        """Whether the phrase needs its organisation spelt out: *her father* is *father of Orla Venn*."""
        if organisation.link == "reference":
            return not row["before"]
        is_apart = (
            organisation.link in ("possessive", "name", "heading", "comma", "relative")
            or organisation.is_shared
        )
        return is_apart and not row["after"] and organisation.text not in row["before"]

    def _written(self, phrase: Phrase) -> str:
        t, noun = self.tokens, phrase.noun_start
        is_abbreviated = t.lower[noun] != t.form[noun].lower()
        return t.lower[noun] if is_abbreviated else t.text(noun, phrase.noun_end)

    def _is_plural(self, match: Match) -> bool:
        """A tagger takes many a title for a plural."""
        t, language, word = self.tokens, self.language, self.tokens.lower[match.noun]
        is_title = match.pattern == "apposition" and not word.endswith(language.plural_endings)
        return bool(t.plural[match.noun]) and word not in language.roles and not is_title

    def _phrase(self, match: Match, phrase: Phrase, is_plural: bool) -> Row:
        t, name = self.tokens, match.name
        after = locative = ""
        if name.start - 1 <= phrase.noun_end <= name.start:  # the museum Hermitage in St Petersburg
            end = self.phrases.past_complements(name.end, match.noun)
            if end > name.end and end - 1 in self.phrases.name_at:
                locative = t.quotation(name.end, end)
            else:
                end = name.end
        elif phrase.noun_end <= name.start < phrase.end:  # the city of Leeds
            end = name.end
        else:
            end = self.coordination.past_list(phrase.noun_end, phrase.end)
            after = t.quotation(phrase.noun_end, end)
            end = name.end if end == name.start else end
        # A name that modifies its own class is no part of the description: the Sun Tran bus system.
        if phrase.start <= name.start < name.end <= phrase.noun_start:
            phrase = Phrase(name.end, phrase.noun_start, phrase.noun_end, phrase.end)
        is_singular = not is_plural or name.is_term
        return {
            "before": modifiers(phrase, self.phrases),
            "after": after,
            "locative": locative or None,
            "clause": self.clauses.after(end, match.noun, name.head) if is_singular else "",
        }

    def _is_past(self, match: Match) -> bool:
        """*X was chairman*, *Y succeeded chairman X*."""
        t, language, head = self.tokens, self.language, match.name.head
        is_succeeded = t.relation[head] == "obj" and t.lemma[t.head[head]] in language.succeeding
        noun = t.head[match.noun] if t.relation[match.noun] == "conj" else match.noun
        return is_succeeded or t.lower[t.child(noun, ("cop",))] in language.past


def _lowered(noun: str) -> str:
    """A title loses its capitals, an acronym keeps them."""
    return noun.lower() if noun.istitle() or noun[1:].islower() else noun
