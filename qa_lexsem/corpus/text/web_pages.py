"""A web page without its menus, banners and footers."""

import re

from qa_lexsem.corpus.text import entries, html
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.html import Element
from qa_lexsem.corpus.text.paragraphs import Paragraph, clean

_FURNITURE = """
    .//nav | .//footer | .//dialog | .//label | .//pre | .//*[@hidden] | .//*[@aria-hidden = 'true']
    | (.//header | .//aside)[not(ancestor::main | ancestor::article | ancestor::section)]
    | .//*[@role = 'navigation' or @role = 'banner' or @role = 'contentinfo' or @role = 'search']
"""
_FURNITURE_NAME = re.compile(
    r"(?:\b|_)(?:nav(?:bar|box|header|footer|igation)?|menu|breadcrumbs?|\w{0,20}sidebar|cookies?|consent|footer|toc"
    r"|pagination|share|skip|headerlink|editsection)(?:\b|_)",
    re.IGNORECASE,
)
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_DATE_NAMES = (
    "article:published_time",
    "datepublished",
    "date",
    "dc.date",
    "dcterms.date",
    "dcterms.issued",
    "dcterms.created",
)


def read(markup: str, file: str, conventions: Conventions) -> tuple[dict[str, str], list[Paragraph]]:
    """The title and date of a page, and its paragraphs."""
    root = html.parse(markup, file)
    title, date = clean(root.findtext("head/title") or ""), _date(root)
    html.strip_scripts(root)
    content = next(iter(root.xpath("//main | //*[@role = 'main']")), root)
    _strip_furniture(content, conventions)
    heading = html.first_heading(content, conventions)
    if not title or (heading and title.startswith(heading)):  # without the name of the site
        title = heading
    return {"title": title, "date": date}, html.paragraphs(content, conventions)


def _strip_furniture(content: Element, conventions: Conventions) -> None:
    """By its tag, role or class. Themes give such classes to their outer frames too, and those must stay."""
    size = _size(content)
    named = [
        element
        for element in content.xpath(".//*[@class or @id]")
        if _FURNITURE_NAME.search(f"{element.get('class', '')} {_own_id(element)}")
    ]
    links = [item for item in content.iter("li") if _is_bare_link(item, conventions)]
    for element in [*content.xpath(_FURNITURE), *named, *links]:
        is_frame = element.tag in ("div", "body", "section", "article", "pre") and 2 * _size(element) > size
        if not is_frame and element.find(".//h1") is None:
            element.clear(keep_tail=True)


def _own_id(element: Element) -> str:
    """The id of a section is made of its heading, whatever that is about."""
    return "" if element.xpath("self::section | h1 | h2 | h3 | h4") else element.get("id", "")


def _is_bare_link(item: Element, conventions: Conventions) -> bool:
    text = clean(html.text_of(item))
    return sum(map(_size, item.iter("a"))) >= _size(item) and not entries.recognise(text, conventions)


def _size(element: Element) -> int:
    return len("".join(element.xpath("string()").split()))


def _date(root: Element) -> str:
    """Only a date that the page states as its own. A guess could make an old holder the current one."""
    stated = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(): meta.get("content")
        for meta in root.iter("meta")
    }
    linked_data = _PUBLISHED.findall("".join(root.xpath("//script[@type = 'application/ld+json']/text()")))
    times = root.xpath("//time[@pubdate or @itemprop = 'datePublished' or ancestor::header]/@datetime")
    return str(next(filter(None, [*map(stated.get, _DATE_NAMES), *linked_data, *times]), ""))
