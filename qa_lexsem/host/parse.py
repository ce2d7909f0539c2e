"""One sentence of a `Text` in the shape that `syntax.modality` reads."""

from collections.abc import Collection

from qa_lexsem.host.text import Text
from qa_lexsem.questions import relations
from qa_lexsem.store import KnowledgeBase, trees


class Parse:
    """Tokens count from 1, and 0 stands for none. A stored tree has words alone, and no lemmas."""

    def __init__(self, text: Text, position: int, kb: KnowledgeBase) -> None:
        sentence = int(text.sentence_of[position])
        positions = text.positions(sentence)
        offset = positions.start - 1
        self.token = position - offset
        """The word at `position`."""
        whole = slice(offset, positions.stop + 1)
        self.lower = text.words[whole]
        self.tag = [trees.TAGS[tag] for tag in text.tags[whole].tolist()]
        self.relation = [trees.RELATIONS[relation] for relation in text.relations[whole].tolist()]
        heads = (text.heads[whole] - offset).tolist()
        self.head = [head if head != i and 0 < head <= len(positions) else 0 for i, head in enumerate(heads)]
        marks = text.marks[whole]
        self.form = ["," if mark == "," else word for mark, word in zip(marks, self.lower, strict=True)]
        """A comma takes the place of the word after it, and a question mark that of the last."""
        if text.sentences[sentence].text.endswith("?"):
            self.form[-2] = "?"
        self.lemma = [
            relations.non_factive_lemma(word, kb) if tag == "VERB" else word
            for word, tag in zip(self.lower, self.tag, strict=True)
        ]
        contractions = {
            word.replace("'", " ").split()[-1]: word for word in kb.language.negation if "'" in word
        }
        self._children: dict[int, list[int]] = {}
        for i, word in enumerate(self.lower):
            if word in contractions and marks[i] == "'":  # the end of "didn't" belongs where its start does
                self.lower[i] = contractions[word]
                self.head[i] = self.head[i - 1] if self.relation[i - 1] in ("aux", "cop") else i - 1
            self._children.setdefault(self.head[i], []).append(i)
        self._end_the_path()

    def _end_the_path(self) -> None:
        """Whoever climbs from the token must come to a root, also where the stored tree is broken."""
        token, seen = self.token, set()
        while token not in seen and self.head[token]:
            seen.add(token)
            token = self.head[token]
        self.relation[token] = "root"

    def children(self, token: int) -> list[int]:
        return self._children.get(token, []) if token else []

    def child(self, token: int, relations: Collection[str]) -> int:
        return next((child for child in self.children(token) if self.relation[child] in relations), 0)

    def start_of(self, token: int) -> int:
        return 1

    def end_of(self, token: int) -> int:
        return len(self.lower) - 1
