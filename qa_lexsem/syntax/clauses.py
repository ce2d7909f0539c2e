"""The clause that says more of a noun: whole, or not at all."""

from qa_lexsem.syntax.modality import is_asserted
from qa_lexsem.syntax.phrases import Phrases
from qa_lexsem.syntax.tokens import COMMA, EDGE

_SHORTEST, _LONGEST = 3, 16  # tokens
_STOPS = (",", ";", ":", "—", "–")
_DANGLING = ("ADP", "DET", "CCONJ", "SCONJ", "PART", "PRON")
_CORE = ("obj", "xcomp", "cop", "particle", "nsubj", "obl:agent")


class Clauses:
    def __init__(self, phrases: Phrases) -> None:
        self.tokens, self.language, self.name_at = phrases.tokens, phrases.language, phrases.name_at

    def after(self, i: int, *heads: int) -> str:
        """The relative, purpose or participle clause of one of `heads` that starts at `i`."""
        t, language = self.tokens, self.language
        i = t.skip(t.past_brackets(i), COMMA)
        word = t.lower[i]
        if word not in language.relatives and word != language.purpose and t.tag[i] not in ("VERB", "ADV"):
            return ""
        verb = i
        while t.head[verb] > i:
            verb = t.head[verb]
        is_clause = t.relation[verb] in ("relcl", "acl") and t.head[verb] in heads
        return self._text(i, verb, shortest=_SHORTEST) if is_clause else ""

    def predicate(self, subject: int, start: int, article: str) -> str:
        """What a sentence says of its subject, as a relative clause: *that sank the fleet*."""
        t, language = self.tokens, self.language
        verb, relative = t.head[subject], language.relative.get(article)
        is_plain = verb == start and t.tag[verb] == "VERB" and t.child(verb, ("obj",))
        if not relative or not is_plain or t.child(verb, ("particle",)) or not is_asserted(verb, t, language):
            return ""
        finite, _, rest = self._text(start, verb, shortest=2).partition(" ")
        if not rest:
            return ""
        return f"{relative} {rest} {finite}" if language.verb_final else f"{relative} {finite} {rest}"

    def _text(self, start: int, verb: int, shortest: int) -> str:
        """The longest stretch that is whole and short enough, without its brackets."""
        t = self.tokens
        for end in sorted(self._ends(verb), reverse=True):
            while t.tag[end - 1] == "PUNCT" and t.form[end - 1] not in (")", "]"):
                end -= 1
            kept = t.outside_brackets(start, end)
            if not shortest <= len(kept) <= _LONGEST or not self._is_whole(kept, end):
                continue
            return t.balanced("".join(t.form[i] + " " if t.space[i] else t.form[i] for i in kept).strip())
        return ""

    def _is_whole(self, kept: list[int], end: int) -> bool:
        t, last = self.tokens, kept[-1]
        cuts_name = end in self.name_at and self.name_at[end].start < end
        dangles = t.tag[last] in _DANGLING and t.relation[last] not in ("obj", "particle")
        runs_on = t.tag[end] not in (EDGE, "PUNCT", "ADP", "CCONJ", "SCONJ", "PRON", "AUX", "VERB", "ADV")
        has_stop = any(self._is_stop(i) for i in kept)
        return not (
            cuts_name
            or dangles
            or runs_on
            or has_stop
            or t.lower[end] == self.language.of
            or (t.form[end] == "–" and not t.space[end])
        )

    def _is_stop(self, mark: int) -> bool:
        """Whether a mark ends a clause, and is no comma in a list or dash in a word."""
        t, i = self.tokens, mark + 1
        if t.form[mark] not in _STOPS or (t.form[mark] == "–" and not t.space[mark]):
            return False
        while t.head[i] > i:
            i = t.head[i]
        return t.form[mark] != "," or t.relation[i] not in ("conj", "cc") or t.tag[i] == "VERB"

    def _ends(self, verb: int) -> set[int]:
        """Where a clause may end: with its last word, or before something that the verb can do without."""
        t = self.tokens
        later = [child for child in t.children(verb) if child > verb and t.tag[child] != "PUNCT"]
        core = [child for child in later if t.relation[child] in _CORE or t.tag[child] == "AUX"]
        core += [
            child for child in later if t.lower[t.child(child, ("mark", "aux"))] == self.language.purpose
        ][:1]
        if not t.child(verb, ("obj",)):
            core += [child for child in later if t.relation[child].startswith("obl")][:1]
        needed, last = max([verb, *core]), t.last_under(verb)
        ends = {t.last_under(child) + 1 for child in later if child >= needed} | {last + 1}
        if needed == verb and (self.language.verb_final or t.tag[verb] != "VERB"):
            ends.add(verb + 1)
        return ends | {i for i in range(needed + 1, last) if self._is_stop(i)}
