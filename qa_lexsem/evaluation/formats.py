"""Question and gold files of every format, as records shaped like our JSON Lines."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.records import NIL, Record, whole_json
from qa_lexsem.evaluation.wording import QUESTION_WORDS
from qa_lexsem.files import format_suffix, json_lines, numbered_lines, read_text
from qa_lexsem.sheets import read_sheet
from qa_lexsem.sheets.tables import check_once

DISEQUA_LANGUAGES = {"nl": "DUT", "en": "ENG"}
CLEF_TYPES = {"F": "factoid", "D": "definition", "T": "temporal", "L": "list"}

# 2003: task and language. Later: type, source language and target language.
_CLEF_LINE = re.compile(r"(?:[MC]\s+[A-Z]{3}|([FDTL])\s+[A-Z]{2}\s+[A-Z]{2})\s+(\d+)\s+(.+)")
_NUMBERED_LINE = re.compile(r"(\d+(?:\.\d+)?)[.):]?\s+(.+)")
_QUESTION_WORD = "|".join(sorted(QUESTION_WORDS))
_QUESTION = re.compile(rf"(?i)\w[^\\|(]* [^\\|]* [^\\|]*\?$|(\w+ )?({_QUESTION_WORD}) \w")
_SHEET_COLUMNS = ("id", "type", "answers", "patterns", "doc")
_OPENING = 500  # characters of a line that tell its layout
TREC_DOCUMENT = re.compile(r"[A-Z_]{3,8}\d{8}\.\d{4}")


def read_records(path: Path, lang: str) -> list[Record]:
    """Tell the format by the content. `lang` chooses among DISEQuA's languages."""
    if format_suffix(path) in (".csv", ".tsv", ".xlsx"):
        return list(_sheet(path))
    text = read_text(path)
    opening = text.lstrip()
    if opening.startswith("<top>"):
        return list(_trec_topics(text, path))
    if opening.startswith("<"):
        return list(_disequa(text, path, lang))
    if is_json(text):
        return list(map(_from_beir, json_records(text, path)))
    return list(_lines(text, path))


def is_json(text: str) -> bool:
    """Any line may show it, so that JSON under a stray first line is refused, not read as questions."""
    return bool(re.match(r"\s*[{\[]", text) or re.search(r"^[{\[]", text, re.MULTILINE))


def json_records(text: str, path: Path) -> Iterator[Record]:
    """JSON Lines, one JSON list, or SQuAD."""
    document = whole_json(text, path)
    if isinstance(document, dict) and "data" in document:
        for article in Record(str(path), document).parts("data"):
            for paragraph in article.parts("paragraphs"):
                for entry in paragraph.parts("qas"):
                    impossible: dict[str, Any] = {"answers": []} if entry.fields.get("is_impossible") else {}
                    yield Record(entry.where, entry.fields | impossible)
    elif document is not None:
        yield from Record(str(path), {"questions": document}).parts("questions", short_for="question")
    else:
        yield from (Record(f"{path}, line {number}", fields) for number, fields in json_lines(text, path))


def _from_beir(record: Record) -> Record:
    """BEIR's queries have `_id` and `text`."""
    if not record.has("_id"):
        return record
    return Record(
        record.where, {"id": record.fields["_id"], "question": record.fields.get("text")} | record.fields
    )


def _is_question(cells: Mapping[str, str]) -> bool:
    return bool(_QUESTION.match(cells["question"][:_OPENING])) and cells["question"].endswith("?")


def _sheet(path: Path) -> Iterator[Record]:
    for row in read_sheet(path, ["question"], _is_question):
        row.check_width()
        check_once(row.header, _SHEET_COLUMNS, row.source)
        if not (row["question"] or row["answers"] or row["patterns"]):  # it would pass for a NIL question
            raise LexsemError(f"{row.where}: there is no question. Add it, or remove the row.")
        fields: dict[str, Any] = {name: cell or None for name, cell in row.cells.items()}
        if "answers" in row.cells or "patterns" in row.cells:
            fields["answers"] = [answer for answer in row["answers"].split("|") if answer.strip()]
        yield Record(row.where, fields)


def _lines(text: str, path: Path) -> Iterator[Record]:
    lines = {f"{path}, line {n}": line for n, line in numbered_lines(text) if not line.startswith("#")}
    if _mostly(_CLEF_LINE, list(lines.values())):
        for where, match in _matches(_CLEF_LINE, lines, "D NL NL 0007 Wat is Sabena?"):
            yield Record(where, {"id": match[2], "question": match[3], "type": CLEF_TYPES.get(match[1])})
    elif _mostly(_NUMBERED_LINE, list(lines.values())):
        numbered = list(_matches(_NUMBERED_LINE, lines, "a number, a space, and a question or pattern"))
        if _mostly(_QUESTION, [match[2] for _, match in numbered]):
            yield from (Record(where, {"id": match[1], "question": match[2]}) for where, match in numbered)
        else:
            yield from _trec_patterns(numbered)
    else:
        yield from (Record(where, {"question": line}) for where, line in lines.items())


def _mostly(layout: re.Pattern[str], lines: list[str]) -> bool:
    matching = [line for line in lines if layout.match(line[:_OPENING])]
    return len(matching) > len(lines) / 2


def _matches(
    layout: re.Pattern[str], lines: dict[str, str], hint: str
) -> Iterator[tuple[str, re.Match[str]]]:
    for where, line in lines.items():
        if not (match := layout.match(line)):
            raise LexsemError(f"{where}: not laid out like the other lines ({hint}). Mend or remove it.")
        yield where, match


def _trec_patterns(lines: list[tuple[str, re.Match[str]]]) -> Iterator[Record]:
    """A question has a line for each pattern, which may end in the documents that hold it."""
    records: dict[str, Record] = {}
    for where, match in lines:
        id, words = match[1], re.split(r"(\s+)", match[2])
        fields = records.setdefault(
            id, Record(where, {"id": id, "answers": [], "patterns": [], "doc": []})
        ).fields
        while len(words) > 1 and TREC_DOCUMENT.fullmatch(words[-1]):
            fields["doc"].append(words.pop())
            words.pop()
        if words != [NIL]:
            fields["patterns"].append("".join(words))
    return iter(records.values())


def _trec_topics(text: str, path: Path) -> Iterator[Record]:
    for number, topic in enumerate(text.split("<top>")[1:], 1):
        tags = re.findall(r"<(num|type|desc)>\s*(?:\w+:)?([^<]*)", topic)
        fields = {tag: " ".join(value.split()) for tag, value in tags}
        yield Record(
            f"{path}, topic {number}",
            {"id": fields.get("num"), "question": fields.get("desc"), "type": fields.get("type")},
        )


def _disequa(text: str, path: Path, lang: str) -> Iterator[Record]:
    # Our decoding, not the declaration's: editors save in another encoding and leave that as it was.
    data = text.lstrip().encode()
    try:
        root = etree.fromstring(data, etree.XMLParser(encoding="utf-8", resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise LexsemError(f"{path}: broken XML ({error.msg}). Mend it or copy it again.") from error
    code = DISEQUA_LANGUAGES[lang]
    versions = root.findall(f".//qa/language[@val='{code}']")
    if not versions:
        raise LexsemError(f'{path} is not DISEQuA XML with <qa><language val="{code}"> questions.')
    for version in versions:
        question = " ".join(version.findtext("question", "").split())
        if not question.strip("- "):  # a placeholder for a missing translation
            continue
        entry = next(version.iterancestors("qa"))
        answers, docs = [], []
        for answer in version.iterfind("answer"):
            given, doc = " ".join((answer.text or "").split()), answer.get("idx", "")
            # NIL [x] was not found in the corpus; SEARCH [x] is an answer that nobody looked up there.
            if re.match(r"NIL\b|-*$", given):
                continue
            answers.append(re.sub(r"^SEARCH\s*\[(.*)\]$", r"\1", given))
            if doc not in ("", "0", "-1"):
                docs.append(doc)
        yield Record(
            f"{path}, line {version.sourceline}",
            {"id": entry.get("cnt"), "type": entry.get("type"), "question": question}
            | {"answers": answers, "doc": docs, "version": lang},
        )
