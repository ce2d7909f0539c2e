"""One Alpino tree of phrases as dependencies between content words."""

from typing import Any

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.alpino.labels import relation, word_class

# Old files have only the stem of a verb.
_BE = {"zijn", "ben"}
_PASSIVE = _BE | {"worden", "word"}
_MODALS = {"zullen", "zal", "kunnen", "kan", "moeten", "moet", "mogen", "mag"}
_AUXILIARIES = _PASSIVE | _MODALS | {"hebben", "heb"}
_BARE_VERBS = {"ppart", "inf", "VERB"}
_FEATURES = ("ntype", "spectype", "getal", "num", "vwtype", "conjtype")

Part = tuple[str | None, int, str | None]
"""A node's `rel`, its head word, and its category or tag."""


class TreeError(Exception):
    def __init__(self, node: Any, cause: str) -> None:
        super().__init__(cause)
        self.line: int = node.sourceline or 1


class Tree:
    """Words are numbered in the order of the file, which is not that of the sentence."""

    def __init__(self, top: Any) -> None:
        self.words: list[tuple[int, str, str, str, bool, str | None]] = []
        """Position, form, lemma, tag, plural and entity class."""
        self.heads: list[int] = []
        self.relations: list[str] = []
        self.links: list[tuple[int, int, str]] = []
        self._indexed: dict[str, tuple[int, str | None]] = {}
        self._shared: list[tuple[str, int, str | None, bool]] = []
        self._gapped: list[tuple[int, str, str]] = []
        self._fronted: set[int] = set()
        self._passives: set[int] = set()
        self._agents: list[int] = []
        self._phrase(top, None, 1)
        if len(self.words) > limits.SENTENCE_TOKENS:
            raise TreeError(top, limits.LONG_SENTENCE)
        if self._shared or self._gapped:
            self._resolve_shared()

    def _phrase(self, node: Any, rel: str | None, depth: int) -> Part | None:
        """Attach all within a phrase to its head word. Names of attributes are faster as bytes."""
        if depth > limits.XML_DEPTH:
            raise TreeError(node, limits.DEEP_XML)
        parts: list[Part] = []
        empty: list[tuple[str | None, str]] = []
        for child in node:
            role, form, index = child.get(b"rel"), child.get(b"word"), child.get(b"index")
            part = self._word(child, role, form) if form else self._phrase(child, role, depth + 1)
            if part:
                parts.append(part)
                if index:
                    self._indexed[index] = part[1:]
            elif index:
                empty.append((role, index))
        if not parts:
            return None

        cat = node.get(b"cat")
        head, kind, demoted = self._head(node, cat, parts)
        nominal = cat == "np" or (cat == "conj" and kind in ("np", "NOUN", "PROPN"))
        gap = self._note_shared(empty, parts, head, nominal) if empty else False
        for role, word, dependent in parts:
            if word != head:
                self.heads[word] = head
                self.relations[word] = (
                    "dep" if gap else relation(demoted if role == "hd" else role, dependent, nominal)
                )
                if role == "rhd" or role == "whd":
                    self._fronted.add(word)
        return rel, head, kind

    def _word(self, node: Any, rel: str | None, form: str) -> Part:
        postag = (
            node.get(b"postag")
            or f"{node.get('pt', '')}({','.join(node.get(name, '') for name in _FEATURES)})"
        )
        tag, kind, plural = word_class(postag, node.get(b"pos"))
        lemma = node.get(b"lemma") or _lemma_of_root(node.get("root", "_"), tag)
        try:
            begin = int(node.get(b"begin")) & 0xFFFFFF
        except TypeError, ValueError:
            raise TreeError(node, "a word needs its position as a number in `begin`. Correct it.") from None
        self.words.append((begin, form, lemma, tag, plural, node.get(b"neclass")))
        self.heads.append(-1)
        self.relations.append("root")
        return rel, len(self.heads) - 1, kind

    def _note_shared(
        self, empty: list[tuple[str | None, str]], parts: list[Part], head: int, nominal: bool
    ) -> bool:
        """Keep the empty nodes for later. Returns whether the head is one, as in "and Piet pears"."""
        for role, index in empty:
            if role == "hd":
                self._gapped += [(word, index, relation(rel, kind, nominal)) for rel, word, kind in parts]
                return True
        self._shared += [(index, head, role, nominal) for role, index in empty]
        return False

    def _head(self, node: Any, cat: str | None, parts: list[Part]) -> tuple[int, str | None, str | None]:
        """The head word, the kind of phrase, and what Alpino's `hd` becomes if it is a function word."""
        if cat == "mwu" or cat == "conj":
            members = [part for part in parts if part[0] in ("mwp", "cnj")] or parts
            if cat == "conj" and len(members) > limits.CONJUNCTS:
                raise TreeError(node, limits.MANY_CONJUNCTS)
            _, word, kind = min(members, key=lambda part: self.words[part[1]][0])
            return word, kind, None
        by_rel = {}
        for part in parts:
            by_rel[part[0]] = part
        if "hd" not in by_rel:
            named = by_rel.get("body") or by_rel.get("nucl") or by_rel.get("cnj") or max(parts, key=_weight)
            return named[1], cat, None
        word = by_rel["hd"][1]
        if cat == "np":
            return word, cat, None
        if cat == "pp":
            complement = by_rel.get("obj1") or by_rel.get("vc") or by_rel.get("predc")
            if not complement:
                return word, "ADV", None
            if self.words[word][2] == "door":
                self._agents.append(complement[1])
            return complement[1], cat if complement[0] == "obj1" else "cp", "case"
        lemma = self.words[word][2]
        if lemma in _BE and "predc" in by_rel:
            return by_rel["predc"][1], cat, "cop"
        if lemma in _AUXILIARIES and (verb := by_rel.get("vc")) and verb[2] in _BARE_VERBS:
            if lemma in _PASSIVE:
                self._passives.add(verb[1])
            return verb[1], cat, "aux"
        return word, cat, None

    def _resolve_shared(self) -> None:
        """An empty node repeats the node with its index. One that repeats nothing is passed over."""
        links = []
        for index, head, rel, nominal in self._shared:
            if found := self._indexed.get(index):
                word, kind = found
                links.append((word, head, relation(rel, kind, nominal)))
        links += [
            (word, self._indexed[gap][0], label) for word, gap, label in self._gapped if gap in self._indexed
        ]

        objects = {(word, head) for word, head, label in links if label == "obj" and head in self._passives}
        # Outer phrases come last, and they tell what a relative pronoun is to the clause as a whole.
        for word, head, label in reversed(links):
            if word == head or label == "dep":
                continue
            if label in ("nsubj", "obj") and (word, head) in objects:
                label = "nsubj:pass"
            if word in self._fronted and not self._dominates(word, head):
                self._fronted.remove(word)
                self.heads[word], self.relations[word] = head, label
            elif self.heads[word] != head:
                self.links.append((word, head, label))
            elif label == "nsubj:pass":
                self.relations[word] = label
        passives = {head for _, head in objects}
        for word in self._agents:
            if self.relations[word] == "obl:mod" and self.heads[word] in passives:
                self.relations[word] = "obl:agent"

    def _dominates(self, word: int, other: int) -> bool:
        while other >= 0 and other != word:
            other = self.heads[other]
        return other == word


def _weight(part: Part) -> int:
    """Which part heads a phrase that has no head: a main clause, else anything but punctuation."""
    return 2 if part[2] == "smain" else 0 if part[2] in ("PUNCT", "DET") else 1


def _lemma_of_root(root: str, tag: str) -> str:
    """`vind_plaats` has its particle last, and `huis_DIM` is *huisje*."""
    root = root.removesuffix("_DIM")
    return "_".join(reversed(root.split("_"))) if tag == "VERB" else root
