"""Corpus text on a terminal."""

import re
from collections.abc import Iterable

from qa_lexsem.model import Answer, Evidence
from qa_lexsem.scoring.nil import WEAK

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def show(line: str) -> None:
    print(_CONTROL.sub(" ", line))


def show_answer(answer: Answer) -> None:
    label = "Weak guess: " if answer.score < WEAK else ""
    show(f"{label}{answer.text}  ({'; '.join([f'{answer.score:.2f}', *answer.reasons])})")
    show_evidence(answer.evidence[:1])


def show_evidence(evidence: Iterable[Evidence]) -> None:
    for each in evidence:
        show(f"    {each.sentence}  [{', '.join(filter(None, (each.doc, each.date)))}]")
