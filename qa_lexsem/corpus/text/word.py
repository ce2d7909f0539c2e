"""Word documents, which Mammoth turns into HTML."""

import io
import re
import zipfile

from lxml import etree

from qa_lexsem.corpus import limits
from qa_lexsem.corpus.text import html
from qa_lexsem.corpus.text.conventions import Conventions
from qa_lexsem.corpus.text.paragraphs import Paragraph
from qa_lexsem.errors import LexsemError, import_extra

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0")
_TAB_STOP = re.compile(r"(?<=[^\W\d]{2})\t+(?=\S)")  # parts two columns, where HTML would see a space
_PROPERTIES = "docProps/core.xml"
_STYLES = "\n".join(
    ["p[style-name='Title'] => h1:fresh", "p[style-name^='toc'] => !", "p[style-name^='TOC'] => !"]
)


def read(data: bytes, file: str, conventions: Conventions) -> tuple[dict[str, str], list[Paragraph]]:
    """The title and date of a document, and its paragraphs."""
    mammoth = import_extra("mammoth", "documents")
    if data.startswith(_OLE_SIGNATURE):
        raise LexsemError(
            f"{file} is encrypted, or in Word's old format. Save it as .docx without a password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.unpacked_bytes(len(data)):
                raise LexsemError(f"{file} {limits.LARGE_UNPACKED}")
            fields = _fields(archive)
        converted = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            convert_image=lambda _: [],
            include_embedded_style_map=False,
            external_file_access=False,
        )
    except LexsemError:
        raise
    except Exception as error:  # Mammoth passes on whatever a missing or broken part raises
        raise LexsemError(f"{file} is no Word document, or is damaged ({error}). Save it again.") from error
    root = html.parse(_TAB_STOP.sub(" | ", converted.value), file)
    html.strip_scripts(root)
    for back_link in root.xpath("//a[contains(@href, 'note-ref-')]"):
        back_link.clear(keep_tail=True)
    fields["title"] = fields.get("title") or html.first_heading(root, conventions)
    return fields, html.paragraphs(root, conventions)


def _fields(archive: zipfile.ZipFile) -> dict[str, str]:
    if _PROPERTIES not in archive.namelist():
        return {}
    core = etree.fromstring(archive.read(_PROPERTIES), etree.XMLParser(resolve_entities=False))
    # The later date, since the date of creation is often that of a template.
    date = max(core.findtext(f"{{*}}{name}") or "" for name in ("created", "modified"))
    return {"title": core.findtext("{*}title") or "", "date": date}
