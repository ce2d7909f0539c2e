"""Markdown, by way of HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lxml import etree

from qa_lexsem.corpus.text import entries, html
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.paragraphs import Paragraph

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FENCED = re.compile(r"\s*---[ \t]*\n((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*\n")
_YAML_LINE = re.compile(r"(?P<key>[\w.-]+):(?:\s.*)?|(?:[\s#]|- ).*|")
_FIELD = re.compile(r"^(id|title|date):[ \t\"']*(.*[^\s\"'])", re.MULTILINE | re.IGNORECASE)
_NOTE_DEFINITION = re.compile(r"^\[\^[\w-]+\]: ?", re.MULTILINE)


def read(text: str, file: str, conventions: Conventions) -> tuple[dict[str, str], list[Paragraph]]:
    """The `id`, `title` and `date` of a document, and its paragraphs."""
    fields: dict[str, str] = {}
    if (fenced := _FENCED.match(text)) and _is_front_matter(fenced[1]):
        fields = {key.lower(): value for key, value in _FIELD.findall(fenced[1])}
        text = text[fenced.end() :]
    tokens = _parser().parse(_NOTE_DEFINITION.sub("\n", text))
    for token in tokens:
        _part_entries(token, conventions)
    root = html.parse(_parser().renderer.render(tokens, _parser().options, {}), file)
    html.strip_scripts(root)
    etree.strip_elements(root, "pre", with_tail=False)
    return {"title": html.first_heading(root, conventions)} | fields, html.paragraphs(root, conventions)


def _is_front_matter(block: str) -> bool:
    """As against prose, or a roster, between two rules."""
    lines = [_YAML_LINE.fullmatch(line) for line in block.split("\n")]
    keys = [line["key"] for line in lines if line and line["key"]]
    return all(lines) and (bool(_FIELD.search(block)) or any(key.islower() for key in keys))


def _part_entries(token: Token, conventions: Conventions) -> None:
    """People write a roster a line each, though Markdown would run those lines together."""
    lines = token.content.split("\n")
    if token.children and all(entries.recognise(line.replace("**", ""), conventions) for line in lines):
        for child in token.children:
            if child.type == "softbreak":
                child.type = "hardbreak"


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # not at the top, where every build and worker would load it

    return MarkdownIt().enable(["table", "strikethrough"])
