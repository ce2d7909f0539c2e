"""Corrections: what a person says of a name. They are kept as words, and applied on reading."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Literal, get_args

from qa_lexsem import languages
from qa_lexsem.errors import LexsemError
from qa_lexsem.languages.schema import CODES
from qa_lexsem.store import decisions
from qa_lexsem.store.database import Database
from qa_lexsem.store.decisions import Conflict
from qa_lexsem.text import key

Action = Literal["is", "is not", "is indeed", "same as", "not same as"]
ACTIONS: tuple[Action, ...] = get_args(Action)
ON_CLASSES = ("is not", "is indeed")
ON_PAIRS = ("same as", "not same as")
LONGEST = 500  # characters in a name or a description


@dataclass(frozen=True, slots=True)
class Correction:
    """A name `is` a description, `is not` or `is indeed` a class or role noun, or is (`not`) the `same as`
    another name."""

    name: str
    action: Action
    value: str
    organisation: str = ""
    """With a role noun: it holds for this organisation only."""
    namesake: str = ""
    """A class or kind that says which bearer of the name is meant: *country* for one of the Georgias."""

    def __post_init__(self) -> None:
        texts = {field.name: _tidy(getattr(self, field.name), field.name) for field in fields(self)}
        texts |= {"action": texts["action"].lower(), "namesake": _noun(texts["namesake"])}
        if texts["action"] in ON_CLASSES:
            texts["value"] = _noun(texts["value"])
        for field, text in texts.items():
            object.__setattr__(self, field, text)
        if self.action not in ACTIONS:
            raise LexsemError(f"{self.action!r} is no action. Write one of: {', '.join(ACTIONS)}.")
        if not key(self.name) or not key(self.value):
            raise LexsemError("A correction needs a name and a value, each with a letter or digit.")
        if self.organisation and self.action not in ON_CLASSES:
            raise LexsemError(
                f"An organisation goes only with a role noun. Leave it out with `{self.action}`."
            )
        if self.action == "not same as" and key(self.name) == key(self.value):
            raise LexsemError(f"'{self.name}' and '{self.value}' are one spelling. Give two different names.")

    @property
    def subject(self) -> str:
        """What it decides. A later correction on the same subject takes its place."""
        name = _qualified(key(self.name), self.namesake)
        if self.action == "is":
            return f"definition of {name}"
        if self.action in ON_CLASSES:
            return f"{name} as {_qualified(self.value, key(self.organisation))}"
        return " / ".join(sorted([name, key(self.value)]))

    def agrees_with(self, other: Correction | None) -> bool:
        """Whether the two decide the same, however they spell and order the names."""
        if other is None or (self.subject, self.action) != (other.subject, other.action):
            return False
        return self.action != "is" or self.value == other.value

    def __str__(self) -> str:
        verb = {"same as": "is the same as", "not same as": "is not the same as"}.get(
            self.action, self.action
        )
        return f"{_qualified(self.name, self.namesake)} {verb} {_qualified(self.value, self.organisation)}"


def _tidy(typed: object, field: str) -> str:
    if not isinstance(typed, str):
        raise LexsemError(f"The {field} of a correction must be text, not {typed!r}.")
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(text) > LONGEST:
        raise LexsemError(f"The {field} has {len(text):,} characters; the limit is {LONGEST}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise LexsemError(f"The {field} {text!r} holds a character that is not text. Remove it.")
    return text


def _noun(typed: str) -> str:
    """As the tables spell it: people write *is not a ferry*."""
    match typed.lower().split():
        case [first, noun] if any(first in languages.get(code).articles for code in CODES):
            return noun
    return typed.lower()


def _qualified(text: str, qualifier: str) -> str:
    return f"{text} ({qualifier})" if qualifier else text


class Corrections:
    """The corrections in force at one moment, oldest first. False if there are none."""

    def __init__(self, corrections: Iterable[Correction] = ()) -> None:
        self.by_subject = {correction.subject: correction for correction in corrections}
        self._by_name = defaultdict[str, list[Correction]](list)
        for correction in self:
            self._by_name[key(correction.name)].append(correction)
            if correction.action in ON_PAIRS:
                self._by_name[key(correction.value)].append(correction)

    def __iter__(self) -> Iterator[Correction]:
        return iter(self.by_subject.values())

    def __len__(self) -> int:
        return len(self.by_subject)

    def of(self, action: Action) -> list[Correction]:
        return [correction for correction in self if correction.action == action]

    def naming(self, spellings: Iterable[str]) -> list[Correction]:
        """Those that have one of these spellings as their name, or as the other name of a pair."""
        found = (each for spelling in spellings for each in self._by_name.get(key(spelling), ()))
        return list(dict.fromkeys(found))

    def merged_with(self, name: str) -> set[str]:
        """The keys of a name and of all that `same as` joins to it, directly or through others."""
        reached, waiting = set(), {key(name)}
        while waiting:
            reached |= waiting
            pairs = [each for each in self.naming(waiting) if each.action == "same as"]
            waiting = {key(spelling) for pair in pairs for spelling in (pair.name, pair.value)} - reached
        return reached


class CorrectionTables:
    def __init__(self, database: Database, *, obeying: bool = True) -> None:
        """Without `obeying` there are none, which shows what the corpus alone would give."""
        self._database, self._obeying = database, obeying
        self._current: tuple[object, Corrections] | None = None

    def current(self) -> Corrections:
        """The same object until any process saves a decision."""
        revision = self._database.revision()
        if self._current is None or self._current[0] != revision:
            rows = decisions.read(self._database, "corrections") if self._obeying else []
            self._current = revision, Corrections(_from_rows(rows))
        return self._current[1]

    def ever_given(self) -> set[Correction]:
        return set(_from_rows(decisions.ever_in_force(self._database, "corrections")))


def write(
    path: Path,
    given: Collection[Correction] = (),
    withdrawn: Collection[Correction] = (),
    expected: Mapping[str, Correction | None] | None = None,
    step_id: str | None = None,
) -> str:
    """Save all or none, and return the step for `decisions.undo`.

    `expected` holds what the person saw on each subject, so that they overrule no one unawares.
    """
    changes = {each.subject: None for each in withdrawn} | {each.subject: each for each in given}
    with decisions.step(path, step_id) as step:
        for subject, seen in (expected or {}).items():
            stored = next(_from_rows(step.get("corrections", subject)), None)
            if stored not in (seen, changes.get(subject)):
                now = f"It now says: {stored}" if stored else "It was withdrawn"
                raise Conflict(f"This correction was just changed elsewhere. {now}. Decide again.")
        for subject, correction in changes.items():
            step.put("corrections", subject, [[subject, *astuple(correction)]] if correction else [])
        if given:
            _check_consistent(Corrections(_from_rows(step.all("corrections"))))
    return step.id


def _from_rows(rows: decisions.Rows) -> Iterator[Correction]:
    return (Correction(*words) for _, *words in rows)


def _check_consistent(corrections: Corrections) -> None:
    for apart in corrections.of("not same as"):
        if not apart.namesake and key(apart.value) in (joined := corrections.merged_with(apart.name)):
            chain = "; ".join(str(each) for each in corrections.naming(joined) if each.action == "same as")
            raise LexsemError(f"These corrections contradict each other: {apart}; {chain}. Withdraw one.")
