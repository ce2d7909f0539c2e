"""The nouns of a wordnet as plain data, read with wn from a WN-LMF file or an installed lexicon."""

import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError

UP = ("hypernym", "instance_hypernym")
DOWN = ("hyponym", "instance_hyponym")


@dataclass
class Wordnet:
    """Words, synsets and is-a links. There may be cycles, several roots and synsets with no word."""

    senses: dict[str, list[str]] = field(default_factory=dict)
    """The synsets of each word, in sense order."""
    words: dict[str, list[str]] = field(default_factory=dict)
    """The words of each synset."""
    hypernyms: dict[str, list[str]] = field(default_factory=dict)
    glosses: dict[str, str] = field(default_factory=dict)
    ili: dict[str, str] = field(default_factory=dict)

    @cached_property
    def hyponyms(self) -> dict[str, list[str]]:
        below = defaultdict(list)
        for synset, parents in self.hypernyms.items():
            for parent in parents:
                below[parent].append(synset)
        return dict(below)

    def words_under(self, synsets: Iterable[str]) -> set[str]:
        """The words of these synsets and of all below them."""
        return {word for synset in _distances(synsets, self.hyponyms) for word in self.words.get(synset, ())}

    def ancestors(self, synset: str) -> dict[str, int]:
        """Each synset above this one with the fewest edges to it, nearest first; itself at 0."""
        return _distances([synset], self.hypernyms)

    def wu_palmer(self, a: str, b: str) -> float | None:
        """2·D3 / (D1 + D2 + 2·D3) in edges, for two words or synset ids; None if either is unknown.

        The best pair of senses counts. Words under different roots score 0.
        """
        above_a, above_b = self._above(a), self._above(b)
        if not above_a or not above_b:
            return None
        best = 0.0
        for common in above_a.keys() & above_b.keys():
            apart, depth = above_a[common] + above_b[common], 2 * self._depth(common)
            best = max(best, depth / (apart + depth) if apart else 1.0)
        return best

    def _above(self, word: str) -> dict[str, int]:
        if word not in self._known_above:
            is_synset = word in self.words or word in self.hypernyms or word in self.hyponyms
            synsets = self.senses.get(word, [word] if is_synset else [])
            self._known_above[word] = _distances(synsets, self.hypernyms)
        return self._known_above[word]

    def _depth(self, synset: str) -> int:
        if synset not in self._known_depths:
            above = self.ancestors(synset)
            to_roots = [distance for top, distance in above.items() if not self.hypernyms.get(top)]
            self._known_depths[synset] = min(to_roots, default=max(above.values()))  # a cycle has no root
        return self._known_depths[synset]

    @cached_property
    def _known_above(self) -> dict[str, dict[str, int]]:
        return {}

    @cached_property
    def _known_depths(self) -> dict[str, int]:
        return {}


def _distances(starts: Iterable[str], links: dict[str, list[str]]) -> dict[str, int]:
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for synset in queue:
        for linked in links.get(synset, ()):
            if linked not in found:
                found[linked] = found[synset] + 1
                queue.append(linked)
    return found


def check(source: str) -> None:
    """Fail quickly if `source` is neither a WN-LMF file nor the id of an installed lexicon."""
    if Path(source).exists():
        with _reading(source):
            list(_lmf_files(source))
    else:
        _installed(source)


def load(source: str, lang: str | None = None) -> Wordnet:
    """Read a wordnet. With `lang`, only its lexicons in that language count."""
    import wn.lmf

    with _reading(source):
        if Path(source).exists():
            files = _lmf_files(source)
            lexicons: list[Any] = [part for path in files for part in wn.lmf.load(path, None)["lexicons"]]
        else:
            lexicons = [_as_lmf(lexicon) for lexicon in _installed(source)]
        own = _in_language(lexicons, lang, source)
        wordnet = _nouns(own)
        if not wordnet.hypernyms:
            for required in dict.fromkeys(need["id"] for part in own for need in part.get("requires", ())):
                beside = [lexicon for lexicon in lexicons if lexicon["id"] == required]
                _borrow_links(wordnet, _nouns(beside or [_as_lmf(_installed(required, source)[-1])]))
    if not wordnet.senses or not wordnet.hypernyms:
        raise LexsemError(f"{source} has no nouns with hypernyms. Use a wordnet that has its is-a links.")
    return wordnet


@contextmanager
def _reading(source: str) -> Iterator[None]:
    import wn

    try:
        yield
    # wn checks the attributes that an element must have with assertions.
    except (wn.Error, AssertionError, KeyError, EOFError, UnicodeError, tarfile.TarError) as error:
        cause = str(error.__cause__ or error) or "an element lacks a required attribute"
        raise LexsemError(
            f"{source} cannot be read as a wordnet: {cause}. Give a whole WN-LMF file, in UTF-8 without a "
            "byte-order mark, that opens with its XML declaration and DOCTYPE lines."
        ) from error


def _lmf_files(source: str) -> Iterator[Path]:
    import wn.project

    return (package.resource_file() for package in wn.project.iterpackages(source))


def _installed(specifier: str, needed_by: str | None = None) -> list[Any]:
    import wn

    # Asking wn would create its database.
    has_database = wn.config.database_path.exists()
    with _reading(specifier):
        if has_database and specifier.strip() and (found := wn.lexicons(lexicon=specifier)):
            return found
        known = ", ".join(lexicon.specifier() for lexicon in wn.lexicons()) if has_database else ""
    problem = (
        f"{needed_by} takes its is-a links from the wordnet {specifier}, which is not installed"
        if needed_by
        else f"{specifier} is neither a file nor an installed wordnet"
    )
    raise LexsemError(
        f"{problem} (installed: {known or 'none'}). Install one with `python -m wn download ID`."
    )


def _in_language(lexicons: list[Any], lang: str | None, source: str) -> list[Any]:
    if lang is None:
        required = {need["id"] for lexicon in lexicons for need in lexicon.get("requires", ())}
        return [lexicon for lexicon in lexicons if lexicon["id"] not in required]
    if own := [lexicon for lexicon in lexicons if lexicon["language"].lower().startswith(lang)]:
        return own
    found = ", ".join(sorted({lexicon["language"] for lexicon in lexicons}))
    raise LexsemError(f"{source} is a wordnet for '{found}', not for '{lang}'. Give one for '{lang}'.")


def _as_lmf(lexicon: Any) -> dict[str, Any]:
    """The nouns of an installed lexicon, in the shape that `wn.lmf.load` gives."""
    import wn

    installed = wn.Wordnet(lexicon.specifier(), expand="")
    entries = [
        {
            "lemma": {"writtenForm": word.lemma(), "partOfSpeech": "n"},
            "senses": [{"synset": synset.id} for synset in word.synsets()],
        }
        for word in installed.words(pos="n")
    ]
    synsets = [
        {
            "id": synset.id,
            "partOfSpeech": "n",
            "ili": synset.ili,
            "definitions": [{"text": text} for text in synset.definitions()],
            "relations": [
                {"relType": kind, "target": target.id}
                for kind, targets in synset.relations(*UP, *DOWN).items()
                for target in targets
            ],
        }
        for synset in installed.synsets(pos="n")
    ]
    requires = [{"id": specifier.partition(":")[0]} for specifier in lexicon.requires()]
    about = {"id": lexicon.id, "language": lexicon.language, "requires": requires}
    return about | {"entries": entries, "synsets": synsets}


def _nouns(lexicons: list[Any]) -> Wordnet:
    wordnet = Wordnet()
    for entry in (entry for lexicon in lexicons for entry in lexicon.get("entries", ())):
        if (lemma := entry.get("lemma")) and lemma["partOfSpeech"] == "n":
            for sense in _in_order(entry.get("senses", ())):
                _add(wordnet.senses, lemma["writtenForm"], sense["synset"])
                _add(wordnet.words, sense["synset"], lemma["writtenForm"])
    for synset in (synset for lexicon in lexicons for synset in lexicon.get("synsets", ())):
        if synset.get("partOfSpeech", "n") != "n":
            continue
        if synset.get("definitions"):
            wordnet.glosses[synset["id"]] = synset["definitions"][0]["text"]
        if synset.get("ili") not in (None, "", "in"):  # "in" marks a proposed concept
            wordnet.ili[synset["id"]] = synset["ili"]
        for relation in synset.get("relations", ()):
            if relation["relType"] in UP:
                _add(wordnet.hypernyms, synset["id"], relation["target"])
            elif relation["relType"] in DOWN:
                _add(wordnet.hypernyms, relation["target"], synset["id"])
    return wordnet


def _in_order(senses: Iterable[Any]) -> list[Any]:
    """Since WN-LMF 1.4 a sense may give its rank as `n`; otherwise its place in the entry counts."""
    ranked = sorted(enumerate(senses, 1), key=lambda placed: placed[1].get("n", placed[0]))
    return [sense for _, sense in ranked]


def _add(lists: dict[str, list[str]], key: str, item: str) -> None:
    if item not in (items := lists.setdefault(key, [])):
        items.append(item)


def _borrow_links(wordnet: Wordnet, lender: Wordnet) -> None:
    """Take over the lender's hierarchy by interlingual index; its other synsets come without words."""
    by_ili = {ili: synset for synset, ili in wordnet.ili.items()}
    own = {synset: by_ili.get(ili, synset) for synset, ili in lender.ili.items()}
    for synset, parents in lender.hypernyms.items():
        for parent in parents:
            _add(wordnet.hypernyms, own.get(synset, synset), own.get(parent, parent))
    for theirs, ours in ((lender.glosses, wordnet.glosses), (lender.ili, wordnet.ili)):
        for synset, text in theirs.items():
            ours.setdefault(own.get(synset, synset), text)
