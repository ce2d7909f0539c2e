"""HTML pages. Each template extends `base.html`, which has the header and the style sheet."""

import json
import secrets
from functools import partial
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

# New for each run, so that browsers may keep scripts and styles, yet never use those of an older release.
STATIC = f"/static/{secrets.token_hex(4)}"

_templates = Environment(loader=PackageLoader("qa_lexsem.web"), autoescape=True)
# For people to read: Jinja's own `tojson` writes \u00e9 for é.
_templates.filters["json"] = partial(json.dumps, ensure_ascii=False)


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values, static=STATIC))
