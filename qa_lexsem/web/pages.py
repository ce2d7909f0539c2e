"""HTML pages. Each template extends `base.html`, which has the header and the style sheet."""

import json
import zlib
from functools import partial
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

STATIC_FILES = Path(__file__).parent / "static"
# Their address changes with their content, so browsers may keep them, yet never use an older release's.
_CHECKSUM = zlib.crc32(b"".join(path.read_bytes() for path in sorted(STATIC_FILES.iterdir())))
STATIC = f"/static/{_CHECKSUM:08x}"

_templates = Environment(loader=PackageLoader("qa_lexsem.web"), autoescape=True)
# For people to read: Jinja's own `tojson` writes \u00e9 for é.
_templates.filters["json"] = partial(json.dumps, ensure_ascii=False)


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values, static=STATIC))
