"""Where an expansion starts: the current list, or senses in a wordnet."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from qa_lexsem.errors import LexsemError
from qa_lexsem.store import KnowledgeBase, verdicts
from qa_lexsem.store.roles import widest_sense
from qa_lexsem.text import fold
from qa_lexsem.wordnet import Wordnet

Node = Literal["leader", "group"]
NODES: tuple[Node, ...] = ("leader", "group")
SAMPLES = 8
AMBIGUITY = 3  # the power of its number of senses that a sample word's frequency is divided by


@dataclass(frozen=True, slots=True)
class Sense:
    name: str
    """Such as `leader:1`."""
    synset: str
    synonyms: list[str]
    gloss: str | None
    size: int
    """The number of words under it."""
    samples: list[str]
    chosen: bool


class Senses:
    """The two wordnet nodes: words under *leader* are seeds, and words under *group* are suspect."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self.words: dict[Node, str] = {"leader": kb.language.leader, "group": kb.language.group}

    @cached_property
    def _loaded(self) -> Wordnet | None:
        return self._kb.wordnet.load()

    @property
    def available(self) -> bool:
        return self._loaded is not None

    @property
    def _wordnet(self) -> Wordnet:
        if self._loaded is None:
            raise LexsemError(f"{self._kb.path} has no wordnet. Build it again with --wordnet.")
        return self._loaded

    @property
    def default_source(self) -> str:
        return "wordnet" if self._kb.method == "paper" and self.available else "current"

    def seeds(self, source: str, names: Sequence[str] = ()) -> set[str]:
        """The `current` list, or the `wordnet`'s words under the named or chosen senses."""
        if source == "current":
            return self._kb.roles.current().words()
        if not (words := self.under("leader", names)) and not self._wordnet.senses.get(self.words["leader"]):
            raise LexsemError(f"The wordnet lacks '{self.words['leader']}'. Name another node with --leader.")
        return words

    def under(self, node: Node, names: Sequence[str] = ()) -> set[str]:
        """The words under the named senses, or else under those that the knowledge base uses."""
        return {word for words in (self._named(node, names) or self._in_use(node)).values() for word in words}

    def choose(
        self, names: Mapping[Node, Sequence[str]], seen: Mapping[Node, Collection[str]] | None = None
    ) -> str:
        """Make the knowledge base use these senses, and return the step. No senses means the default.

        `seen` holds the synsets that `of_nodes` showed as chosen, so that no later choice is dropped.
        """
        chosen: dict[str, dict[str, list[str]]] = {node: self._named(node, names[node]) for node in names}
        expected: dict[str, Collection[str]] = {}
        for node, synsets in (seen or {}).items():
            if node not in chosen:
                continue
            expected[node] = stored = verdicts.read_senses(self._kb.database, node)
            shown = {sense.synset for sense in self._of_node(node) if sense.chosen}
            if shown not in (set(synsets), set(chosen[node])):
                raise verdicts.senses_changed(node)
            # Senses from an earlier wordnet cannot be shown, so the person did not mean to drop them.
            chosen[node] |= {synset: words for synset, words in stored.items() if synset not in shown}
        return verdicts.write_senses(self._kb.path, chosen, expected)

    def of_nodes(self) -> dict[Node, list[Sense]]:
        """The senses of each node's own word, and any chosen senses of other words."""
        return {node: self._of_node(node) for node in NODES}

    def _of_node(self, node: Node) -> list[Sense]:
        own = self._wordnet.senses.get(self.words[node], [])
        chosen = self._in_use(node)
        others = [synset for synset in chosen if synset not in own and synset in self._wordnet.words]
        return [self._describe(synset, self.words[node], synset in chosen) for synset in own + others]

    def of_word(self, word: str) -> list[Sense]:
        chosen = self._in_use("leader") | self._in_use("group")
        word = self._entry(word)
        return [self._describe(synset, word, synset in chosen) for synset in self._wordnet.senses[word]]

    def _in_use(self, node: Node) -> dict[str, list[str]]:
        chosen = verdicts.read_senses(self._kb.database, node)
        if chosen or not self.available:
            return chosen
        return self._named(node, widest_sense(self._wordnet, self.words[node]))

    def _named(self, node: Node, names: Sequence[str]) -> dict[str, list[str]]:
        synsets = [self._synset(name.strip(), self.words[node]) for name in names]
        return {synset: sorted(self._wordnet.words_under([synset])) for synset in synsets}

    def _synset(self, name: str, node_word: str) -> str:
        """`name` is a synset's id, WORD:NUMBER, a number of the node's own word, or a word with one sense."""
        if name in self._wordnet.words or name in self._wordnet.hyponyms:
            return name
        numbered = re.fullmatch(r"(?:(.+):)?([0-9]{1,4})", name)
        word = self._entry(numbered[1] or node_word if numbered else name)
        senses = self._wordnet.senses[word]
        number = int(numbered[2]) if numbered else 1
        if not 1 <= number <= len(senses) or (not numbered and len(senses) > 1):
            raise LexsemError(
                f"'{name}' names no one sense. Choose from {word}:1 to {word}:{len(senses)}; "
                f"`qa-lexsem functions senses KB {word}` shows them."
            )
        return senses[number - 1]

    def _entry(self, word: str) -> str:
        for entry in (word, word.lower()):
            if entry in self._wordnet.senses:
                return entry
        raise LexsemError(f"The wordnet of {self._kb.path} has no noun '{word}'. Give it in the singular.")

    def _describe(self, synset: str, word: str, chosen: bool) -> Sense:
        wordnet = self._wordnet
        synonyms, under = wordnet.words[synset], wordnet.words_under([synset])
        word = word if word in synonyms else synonyms[0]
        samples = sorted(under - {*synonyms}, key=lambda each: (-self._familiarity(each), each))[:SAMPLES]
        name = f"{word}:{wordnet.senses[word].index(synset) + 1}"
        return Sense(name, synset, synonyms, wordnet.glosses.get(synset), len(under), samples, chosen)

    def _familiarity(self, word: str) -> float:
        """A frequent word with few other senses shows best what a node means."""
        seen = self._kb.words.get(fold(word))
        return seen.frequency / len(self._wordnet.senses[word]) ** AMBIGUITY if seen.noun == word else 0
