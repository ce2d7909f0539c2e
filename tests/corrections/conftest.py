import shutil
from pathlib import Path

import pytest

import qa_lexsem


@pytest.fixture
def path(en_kb, tmp_path):
    """An English knowledge base, free to write to."""
    return Path(shutil.copy(en_kb, tmp_path))


@pytest.fixture
def lex(path):
    with qa_lexsem.load(path) as loaded:
        yield loaded
