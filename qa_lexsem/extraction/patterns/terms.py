"""What a common noun means: *A glacier is a body of ice*, *a process called photosynthesis*."""

from collections.abc import Iterator

import polars as pl

from qa_lexsem.extraction.patterns.finder import NEAR, Finder, Match
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import COMMA, EDGE, QUOTES, SUBJECTS

_LONGEST_TERM = 3  # words


class Terms(Finder):
    def matches(self) -> Iterator[Match]:
        t, language = self.tokens, self.language
        for copula in t.where(pl.col("lower").is_in(list(language.be)) | (pl.col("relation") == "cop")):
            following = t.lower[copula + 1]
            if t.lower[copula] in language.past:
                may_define = following in language.indefinite
            else:
                may_define = following in language.articles or t.plural[t.head[copula]]
            if may_define or self.references.layout[t.sentence[copula]] == "entry":
                yield from self._defined(copula)
        cues = {cue.split()[-1] for cue in language.known_as}
        for last in t.where(pl.col("lower").is_in(list(cues))):
            if t.lower[last] in language.known_as:
                yield from self._named(last, last + 1)
            elif f"{t.lower[last - 1]} {t.lower[last]}" in language.known_as:
                yield from self._named(last - 1, last + 1)

    def _defined(self, copula: int) -> Iterator[Match]:
        t, phrases = self.tokens, self.phrases
        start = t.start_of(copula)
        if t.tag[start] == "PRON" or t.tag[copula - 1] not in ("NOUN", "PROPN", "PUNCT"):
            return
        subject = phrases.noun_from(start)
        if t.tag[start] == "ADP":  # In geology, a glacier is
            subject = t.child(t.head[copula], SUBJECTS)
        if not phrases.is_noun(subject) or subject > copula or not self._stands_alone(subject, copula):
            return
        genus = phrases.noun_from(copula + 1)
        if not genus or (t.plural[genus] and not t.plural[subject] and not phrases.is_partitive(copula + 1)):
            return
        if (term := self._term(subject)) and t.lemma[genus] != term.full and self._is_asserted(genus):
            cues = self._cues(subject, genus)
            yield Match(term, genus, "genus", cues)
            if synonym := self._synonym(subject):
                yield Match(synonym, genus, "genus", cues)

    def _synonym(self, subject: int) -> Name | None:
        """*A qanat or karez is ...* defines both."""
        t = self.tokens
        link = t.skip(t.past_brackets(subject + 1), COMMA)
        noun = self.phrases.noun_from(link + 1) if t.lower[link] == self.language.alternative else 0
        return self._term(noun) if noun else None

    def _cues(self, subject: int, genus: int) -> tuple[str, ...]:
        t, language = self.tokens, self.language
        determiner = self.phrases.determiner(subject)
        topic = self.references.topics.get(self.references.document_of(subject))
        signs = {
            "definite term": determiner in language.definite,
            "indefinite term": determiner in language.indefinite,
            "plural term": t.plural[subject],
            "term has adjective": t.tag[subject - 1] in ("ADJ", "VERB"),
            "term is marked": t.form[subject + 1] in ("(", ",", ":", language.alternative, *QUOTES),
            "term is topic": topic is not None and t.lemma[subject] in topic.full.lower(),
            "term is past": t.lower[t.child(genus, ("cop",))] in language.past,
        }
        return tuple(cue for cue, is_shown in signs.items() if is_shown)

    def _stands_alone(self, subject: int, copula: int) -> bool:
        """Only a bracket or another name for it may come between a term and its *is*."""
        t, language = self.tokens, self.language
        before = self.phrases.around(subject).start - 1
        if t.tag[t.skip_back(t.skip_back(before, QUOTES), language.articles)] not in (EDGE, "PUNCT"):
            return False
        after = t.past_brackets(t.skip(subject + 1, QUOTES))
        is_aside = t.form[after] == "," == t.form[copula - 1] or t.lower[after] == language.alternative
        return after == copula or (is_aside and copula - after <= 2 * NEAR)

    def _named(self, cue: int, start: int) -> Iterator[Match]:
        t, phrases = self.tokens, self.phrases
        noun = phrases.noun_from(start)
        if not noun or t.tag[t.skip(noun + 1, QUOTES)] not in ("PUNCT", EDGE) or t.relation[cue] != "acl":
            return
        genus = phrases.noun_ending_at(t.skip_back(cue - 1, COMMA) + 1)
        if genus and (term := self._term(noun)):
            yield Match(term, genus, "genus", ("called",))

    def _term(self, noun: int) -> Name | None:
        t, language = self.tokens, self.language
        start = self.phrases.around(noun).start
        words = t.lower[start:noun]
        is_general = all(
            t.tag[i] in ("ADJ", "NOUN", "VERB") and i not in self.name_at for i in range(start, noun)
        ) and not any(
            word in language.filler
            or word in language.stop_words
            or word in language.ordinals
            or word.endswith(language.superlative)
            for word in words
        )
        if not is_general or len(words) >= _LONGEST_TERM or t.lemma[noun] in language.no_labels:
            return None
        singular = t.lemma[noun] if t.plural[noun] else t.lower[noun]
        return Name(
            start, noun + 1, noun, t.text(start, noun + 1), "", " ".join([*words, singular]), is_term=True
        )
