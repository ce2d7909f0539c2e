"""Which organisation the roles of a roster belong to."""

import pytest

from qa_lexsem.corpus import read
from qa_lexsem.extraction import extract

ENTRY = "Treasurer: Orla Venn"


@pytest.mark.parametrize(
    ("lang", "text", "organisation"),
    [
        ("en", f"# Kelmora Shipyards\n\n## Board\n\n{ENTRY}", "Kelmora Shipyards"),
        ("en", f"# Kelmora Employee Handbook\n\n## Senior Staff\n\n{ENTRY}", "Kelmora"),
        (
            "en",
            f"# Clubs\n\n## Dunwick Rowing Club\n\n### History\n\n### Officers\n\n{ENTRY}",
            "Dunwick Rowing Club",
        ),
        ("en", f"# Kelmora Handbook\n\n## Torvia Marine\n\n## Officers\n\n{ENTRY}", "Kelmora"),
        ("en", "The board of Kelmora consists of:\n\n- Orla Venn, Treasurer", "Kelmora"),
        ("en", "|Company|Director|\n|-|-|\n|Dunwick Towage|Orla Venn|", "Dunwick Towage"),
        ("en", f"# Our Team\n\n{ENTRY}", None),
        ("en", f"# Annual Report\n\n## Honorary Members\n\n{ENTRY}", None),
        ("en", f"# Kelmora Handbook\n\n## Former officers\n\n{ENTRY}", None),
        (
            "nl",
            "# Het bestuur van de Roeivereniging Brenninga\n\nPenningmeester: Orla Venn",
            "Roeivereniging Brenninga",
        ),
    ],
)
def test_the_organisation_comes_from_above(tmp_path, lang, text, organisation):
    pytest.importorskip({"en": "en_core_web_md", "nl": "nl_core_news_md"}[lang])
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    (batch,) = read(tmp_path, lang)
    claims = extract(batch, lang)["facts"].filter(name="Orla Venn")
    assert claims["organisation"].to_list() == [organisation]
