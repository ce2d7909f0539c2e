"""Make questions from the true terms in offices/terms.txt: python benchmarks/office_questions.py KBS

A question is kept if the corpus's text can answer it, which is checked by word search and not by extraction.
One about a holder whom the text never names with the role gets NIL. Every fourth office is held out.
"""

import argparse
import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from qa_lexsem.pooling.offices.roles import parse_role
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import YEAR, key, words

HERE = Path(__file__).parent
LANGUAGES = ("en", "nl")
PRESENT = {"en": (2017, 2020), "nl": (2022, 2024)}  # a current holder is in office in all of these years
PER_OFFICE = {"year": 3, "start": 2, "period": 1, "ordinal": 2, "succession": 3, "current": 1, "nil": 2}
NEAR = 4  # years from one that a sentence names
TEMPLATES = {
    "en": {
        "year": ["Who was {office} in {year}?", "Who was the {office} in {year}?"],
        "start": ["Who became {office} in {year}?"],
        "period": [
            "Who was {office} from {year} to {until}?",
            "Who was {office} between {year} and {until}?",
        ],
        "ordinal": ["Who was the {ordinal} {office}?"],
        "after": ["Who succeeded {other} as {office}?", "Who was {office} after {other}?"],
        "before": ["Who was {office} before {other}?", "Who was {other}'s predecessor as {office}?"],
        "current": ["Who is the current {office}?"],
    },
    "nl": {
        "year": ["Wie was in {year} {office}?", "Wie was de {office} in {year}?"],
        "start": ["Wie werd in {year} {office}?"],
        "period": ["Wie was van {year} tot {until} {office}?", "Wie was tussen {year} en {until} {office}?"],
        "ordinal": ["Wie was de {ordinal} {office}?"],
        "after": ["Wie volgde {other} op als {office}?", "Wie was de opvolger van {other} als {office}?"],
        "before": ["Wie was {office} vóór {other}?", "Wie was de voorganger van {other} als {office}?"],
        "current": ["Wie is de huidige {office}?"],
    },
}


@dataclass
class Holder:
    names: list[str]
    since: int
    until: int
    ordinal: int | None
    pattern: str = ""
    sentences: list[str] = field(default_factory=list)
    """Those that have the role, and the holder in their text or title."""

    @property
    def years(self) -> set[int]:
        named = {int(year) for sentence in self.sentences for year in YEAR.findall(sentence)}
        return {year for year in named if self.since <= year <= self.until}


def read_terms(lang: str) -> dict[str, list[Holder]]:
    lines = (HERE / "offices" / "terms.txt").read_text(encoding="utf-8").splitlines()
    found = {}
    for heading, line in pairwise(lines):
        if heading.startswith("="):
            entries = [entry.strip().split(" ", 1) for entry in line.removeprefix("^").split(";")]
            holders, is_counted = [], line.startswith("^")
            for (since, name), (until, _) in pairwise(entries):
                is_counted = is_counted and name != "-" and all(name != "/".join(h.names) for h in holders)
                if name != "-":
                    ordinal = len(holders) + 1 if is_counted else None
                    holders.append(Holder(name.split("/"), int(since), int(until), ordinal))
            _set_patterns(holders)
            found[heading[1:].split("|")[LANGUAGES.index(lang)].strip()] = holders
    return found


def _set_patterns(holders: list[Holder]) -> None:
    """A surname identifies a holder, unless the office has another of that name or it is a numeral."""
    surnames = Counter(name.split()[-1] for name in {name for each in holders for name in each.names[:1]})
    for holder in holders:
        forms = []
        for name in holder.names:
            last = name.split()[-1]
            if not last.strip("IVX") or last in ("Great", "Grote"):
                forms.append(re.escape(name))
            elif surnames[last] > 1:
                forms.append(r"\b.*\b".join(re.escape(part.rstrip(".")) for part in name.split()))
            else:
                forms.append(re.escape(last))
        holder.pattern = rf"\b(?:{'|'.join(dict.fromkeys(forms))})\b"


def find_sentences(office: str, holders: list[Holder], kb: KnowledgeBase) -> None:
    role = parse_role(office.partition(f" {kb.language.of} ")[0], kb.language)
    wordings = [words(noun) for noun in role.wordings(kb.language)]
    sentences = [each for wording in wordings for each in kb.passages.containing_all(wording, -1)]
    for holder in holders:
        named = re.compile(holder.pattern).search
        holder.sentences = [each.text for each in sentences if named(each.text) or named(each.title or "")]


def possible(holders: list[Holder], kb: KnowledgeBase, rng: random.Random) -> Iterator[tuple]:
    """The kind, template, right holder and slots of every question that the text can answer."""
    language = kb.language
    for holder in holders:
        inside, years = range(holder.since + 1, holder.until), holder.years
        if not holder.sentences and len(inside) > 1:
            yield "nil", "year", None, {"year": rng.choice(inside)}
        if near := [year for year in inside if years and min(years) - NEAR <= year <= max(years) + NEAR]:
            yield "year", "year", holder, {"year": rng.choice(near)}
        if holder.since in years and sum(other.since == holder.since for other in holders) == 1:
            yield "start", "start", holder, {"year": holder.since}
        if inside and {holder.since, holder.until} <= years:
            yield "period", "period", holder, {"year": holder.since, "until": holder.until}
        said = {word for sentence in holder.sentences for word in words(sentence)}
        if ordinals := sorted(
            word for word in said if language.ordinals.get(word) == holder.ordinal is not None
        ):
            yield "ordinal", "ordinal", holder, {"ordinal": ordinals[0]}
        if years and holder.since <= PRESENT[language.code][0] and holder.until >= PRESENT[language.code][1]:
            yield "current", "current", holder, {}
    terms = Counter(holder.pattern for holder in holders)
    for first, second in pairwise(holders):
        together = any(re.search(first.pattern, sentence) for sentence in second.sentences)
        if first.until == second.since and (together or (first.years and second.since in second.years)):
            side, asked, other = rng.choice([("after", second, first), ("before", first, second)])
            if terms[other.pattern] == 1:
                yield "succession", side, asked, {"other": _spelling(other)}


def _spelling(holder: Holder) -> str:
    return max(holder.names, key=lambda name: sum(name in sentence for sentence in holder.sentences))


def questions(office: str, holders: list[Holder], kb: KnowledgeBase) -> Iterator[dict]:
    lang, rng = kb.language.code, random.Random(office)
    find_sentences(office, holders, kb)
    found, taken = list(possible(holders, kb, rng)), Counter[str]()
    rng.shuffle(found)
    if sum(bool(holder.sentences) for holder in holders) < 2:
        return
    for kind, template, holder, slots in found:
        if taken[kind] < PER_OFFICE[kind]:
            taken[kind] += 1
            yield {
                "id": f"{lang}-{key(office).replace(' ', '-')}-{kind}-{taken[kind]}",
                "type": "function",
                "kind": kind,
                "question": rng.choice(TEMPLATES[lang][template]).format(office=office, **slots),
                "answers": holder.names if holder else [],
                "patterns": [holder.pattern] if holder else [],
                "doc": office,
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kbs", type=Path, help="a folder with nl.kb and en.kb")
    folder = parser.parse_args().kbs
    held_out = [zlib.crc32(office.encode()) % 4 == 0 for office in read_terms("en")]
    for lang in LANGUAGES:
        files: dict[str, list[str]] = {"": [], "-held-out": []}
        with KnowledgeBase(folder / f"{lang}.kb") as kb:
            for (office, holders), is_held_out in zip(read_terms(lang).items(), held_out, strict=True):
                lines = (
                    json.dumps(each, ensure_ascii=False) + "\n" for each in questions(office, holders, kb)
                )
                files["-held-out" if is_held_out else ""] += lines
        for suffix, lines in files.items():
            (HERE / "questions" / f"{lang}-offices{suffix}.jsonl").write_text(
                "".join(lines), encoding="utf-8"
            )


if __name__ == "__main__":
    main()
