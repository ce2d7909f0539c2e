from pathlib import Path

import pytest

import qa_lexsem

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(scope="session")
def dated_paths(tmp_path_factory):
    """The knowledge bases of the dated news, by language."""
    paths = {lang: tmp_path_factory.mktemp("dated") / f"{lang}.kb" for lang in ("en", "nl")}
    for lang, path in paths.items():
        qa_lexsem.build([FIXTURES / f"dated-{lang}"], path, lang=lang, jobs=1)
    return paths


@pytest.fixture(scope="session")
def news(dated_paths):
    with qa_lexsem.load(dated_paths["en"]) as en, qa_lexsem.load(dated_paths["nl"]) as nl:
        yield {"en": en, "nl": nl}
