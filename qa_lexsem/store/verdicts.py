"""Decisions on function nouns: verdicts on words, and the chosen wordnet senses."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from qa_lexsem.store import decisions
from qa_lexsem.store.database import Database
from qa_lexsem.store.decisions import Conflict


def read(database: Database) -> dict[str, bool]:
    """Oldest first."""
    return {word: bool(accepted) for word, accepted in decisions.read(database, "verdicts")}


def ever_given(database: Database) -> set[tuple[str, bool]]:
    return {(word, bool(accepted)) for word, accepted in decisions.ever_in_force(database, "verdicts")}


def write(
    path: Path,
    verdicts: Mapping[str, bool | None],
    expected: Mapping[str, bool | None] | None = None,
    step_id: str | None = None,
) -> str:
    """Save all or none, and return the step for `decisions.undo`. None withdraws a verdict.

    `expected` holds what the person saw before deciding, so that they overrule no one unawares.
    """
    with decisions.step(path, step_id) as step:
        for word, seen in (expected or {}).items():
            if step.get("verdicts", word) not in (_rows(word, seen), _rows(word, verdicts.get(word))):
                raise Conflict(f"The verdict on '{word}' was just changed elsewhere. Decide again.")
        for word, accepted in verdicts.items():
            step.put("verdicts", word, _rows(word, accepted))
    return step.id


def _rows(word: str, accepted: bool | None) -> decisions.Rows:
    return [] if accepted is None else [[word, accepted]]


def read_senses(database: Database, node: str) -> dict[str, list[str]]:
    """The synsets chosen for `leader` or `group`, each with the words under it; empty if none are."""
    rows = decisions.read(database, "chosen_senses")
    return {synset: json.loads(words) for of_node, synset, words in rows if of_node == node}


def write_senses(
    path: Path,
    chosen: Mapping[str, Mapping[str, Collection[str]]],
    expected: Mapping[str, Collection[str]] | None = None,
) -> str:
    """Replace the senses of each given node, and return the step. A node with none goes back to its default.

    `expected` holds the synsets that were stored when the person chose.
    """
    with decisions.step(path) as step:
        for node, seen in (expected or {}).items():
            if {synset for _, synset, _ in step.get("chosen_senses", node)} != set(seen):
                raise senses_changed(node)
        for node, senses in chosen.items():
            rows = [[node, synset, json.dumps(sorted(words))] for synset, words in senses.items()]
            step.put("chosen_senses", node, rows)
    return step.id


def senses_changed(node: str) -> Conflict:
    return Conflict(f"The senses of {node} were just changed elsewhere. Choose again.")
