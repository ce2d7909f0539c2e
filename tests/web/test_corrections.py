"""Correcting the knowledge from a name's page and from the review, in a real browser."""

from qa_lexsem.corrections.doubts import Doubt
from qa_lexsem.store import corrections
from qa_lexsem.store.corrections import Correction

from .steps import expect, press, unfold, visit


def give(page, control, value):
    page.get_by_role("button", name=control).click()
    page.keyboard.insert_text(value)
    page.keyboard.press("Enter")


def test_reject_a_class_and_a_role_then_undo_and_withdraw(page, site):
    visit(page, "Floris Maljers")
    unfold(page, "#labels", "economist").get_by_role("button", name="Reject").click()
    expect(page.locator("#corrections li")).to_have_count(1)
    expect(page.locator("#labels h3")).to_have_text(["chairman"])
    unfold(page, "#roles", "Unilever").get_by_role("button", name="Reject").click()
    expect(page.locator("#corrections li")).to_have_count(2)
    assert site.corrections == [
        "Floris Maljers is not economist",
        "Floris Maljers is not chairman (Unilever)",
    ]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#corrections li")).to_have_count(1)
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#corrections")).to_have_count(0)
    expect(page.locator("#labels h3")).to_have_text(["chairman", "economist"])
    assert site.corrections == []


def test_an_answer_that_a_correction_took_away_is_said_to_be_missing(page, site):
    site.lex.correct("Jean Tiberi", "is not", "mayor", organisation="Paris")
    for address in ("/?role=mayor&organisation=Paris", "/?q=Who+is+the+mayor+of+Paris"):
        page.goto(address)
        expect(page.locator(".yours")).to_contain_text("because of the correction “Jean Tiberi is not mayor")


def test_merge_two_names_and_keep_them_apart_again(page, site):
    visit(page, "Sabena")
    give(page, "Merge with another name", "Belgian World Airlines")
    expect(page.locator("#aliases")).to_contain_text("Belgian World Airlines")
    visit(page, "Belgian World Airlines")
    expect(page.locator("h1")).to_have_text("Sabena")
    page.get_by_role("button", name="Keep Belgian World Airlines apart").click()
    expect(page.locator("#corrections")).to_contain_text("is not the same as")
    assert site.corrections == ["Sabena is not the same as Belgian World Airlines"]


def test_the_review_judges_doubtful_facts_as_it_does_nouns(tab, site):
    page = tab("/review?queue=facts")
    expect(page.locator("#examples mark").first).to_be_visible()
    accepted, rejected = press(page, "a"), press(page, "r")
    assert [each.action for each in site.lex.corrections()] == ["is indeed", "is not"]
    page.reload()
    expect(page.locator("#progress-text")).to_contain_text("2 of")
    press(page, "u")
    expect(page.locator("#word")).to_have_text(rejected)
    page.locator("#words button", has_text=accepted).click()
    expect(page.locator("#status")).to_have_text("accepted")
    page.keyboard.press("w")
    expect(page.locator("#status")).to_be_hidden()
    assert site.corrections == []


def test_the_review_judges_merges(tab, site, monkeypatch):
    accept, reject = (Correction("Sabena", action, "Swissair") for action in ("same as", "not same as"))
    sides = [site.lex.labels(name)[0].evidence for name in ("Sabena", "Swissair")]
    monkeypatch.setattr(site.lex, "doubts", lambda *_: [Doubt("merge", accept, reject, None, 2, *sides)])
    page = tab("/review?queue=merges")
    expect(page.locator("#word")).to_have_text("Sabena = Swissair")
    expect(page.locator("#examples section").last.locator("mark").first).to_have_text("Swissair")
    page.keyboard.press("r")
    expect(page.locator("#done")).to_be_visible()
    assert site.lex.corrections() == [reject]


def test_a_definition_stays_text_and_overrules_no_one_unseen(page, site):
    visit(page, "Sabena")
    page.locator("#definition").wait_for()
    corrections.write(site.lex.kb.path, [Correction("Sabena", "is", "former airline")])
    give(page, "Give a better definition", site.markup)
    expect(page.get_by_role("alert")).to_contain_text("It now says: Sabena is former airline")
    give(page, "Give a better definition", site.markup)
    expect(page.locator("#corrections")).to_contain_text(site.markup)
    expect(page.locator("#definition summary")).to_have_text(f"{site.markup}your definition")
    expect(page.locator("img")).to_have_count(0)
    assert site.corrections == [f"Sabena is {site.markup}"]


def test_a_mistake_in_a_correction_is_said_once_and_keeps_what_was_typed(page, site):
    visit(page, "Sabena")
    give(page, "Merge with another name", "?!")
    expect(page.get_by_role("alert")).to_contain_text("letter or digit")
    with page.expect_response("**/api/review/corrections"):
        page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_count(1)
    expect(page.get_by_label("Another name for Sabena")).to_have_value("?!")
    assert site.corrections == []
