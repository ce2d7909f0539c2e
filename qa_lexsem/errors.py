"""The one error that users see."""

import importlib
import shlex
import sys
from types import ModuleType


class LexsemError(Exception):
    """A mistake that the user can mend. The message gives the place, the cause and the remedy."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise LexsemError(
            f"This needs the '{extra}' extra ({error}). Install it from the qa_lexsem folder with: "
            f'uv pip install ".[{extra}]" --python {shlex.quote(sys.executable)}'
        ) from error
