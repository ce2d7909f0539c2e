"""The review of function nouns, in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

import qa_lexsem
from qa_lexsem import Neighbour
from qa_lexsem.functions.proposals import Proposal
from qa_lexsem.store import verdicts

from .steps import expect, look_up, press


def lose_reply(route):
    route.fetch()
    route.abort()


def test_accept_reject_skip_and_undo_by_keyboard(tab, site):
    page = tab()
    accepted = press(page, "a")
    assert site.verdicts == {accepted: True}
    rejected, skipped = press(page, "r"), press(page, "s")
    assert site.verdicts == {accepted: True, rejected: False}
    expect(page.locator("#tally")).to_have_text("1 accepted · 1 rejected · 1 skipped")
    expect(page.locator("#progress-text")).to_contain_text("2 of")
    for word in (skipped, rejected):
        press(page, "u")
        expect(page.locator("#word")).to_have_text(word)
    assert site.verdicts == {accepted: True}
    page.reload()
    expect(page.locator("#word")).to_have_text(rejected)


def test_a_card_shows_its_evidence_as_text_and_the_table_grows(tab, site):
    page = tab()
    look_up(page, "almoner")
    expect(page.locator("#examples")).to_contain_text(site.markup)
    expect(page.locator("#examples mark").first).to_have_text("almoner")
    expect(page.locator("#rows td")).to_have_text(["Agnes Thistlewood", "almoner", "Ouzel Hospital"])
    expect(page.locator("#score")).to_contain_text("score")
    assert page.locator("main img").count() == 0
    press(page, "a")
    expect(page.locator("#growth")).to_contain_text("+1 (")
    look_up(page, "ship")
    expect(page.locator("#voters")).to_contain_text("chairman")


def test_add_a_word_then_find_change_and_withdraw_its_verdict(tab, site):
    page = tab()
    look_up(page, "Constructor")
    press(page, "a")
    assert site.verdicts == {"constructor": True}
    page.keyboard.type("/constr")
    expect(page.locator("#words button")).to_have_text(["constructoraccepted", "constradd…"])
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#status")).to_have_text("accepted")
    press(page, "r")
    assert site.verdicts == {"constructor": False}
    look_up(page, "constructor")
    page.keyboard.press("w")
    expect(page.locator("#status")).to_be_hidden()
    assert site.verdicts == {}


def test_search_ignores_accents_and_warns_of_a_plural(tab, site):
    verdicts.write(site.lex.kb.path, {"jezuïet": True})
    page = tab()
    look_up(page, "jezuiet", "jezuïet")
    look_up(page, "ferries")
    expect(page.locator("#warning")).to_contain_text("no such noun")
    page.get_by_role("button", name="Open “ferry”").click()
    expect(page.locator("#word")).to_have_text("ferry")
    expect(page.locator("#warning")).to_be_hidden()


def test_expanding_again_lets_accepted_words_vote(tab):
    page = tab()
    look_up(page, "ship")
    press(page, "a")
    page.keyboard.press("e")
    expect(page.locator("#notice")).to_contain_text("are new")
    look_up(page, "ferry")
    expect(page.locator("#voters")).to_contain_text("ship")


def test_a_proposal_with_an_inner_capital_goes_like_any_other(tab, site, monkeypatch):
    nearest = [Neighbour("eTranslate", 1, 0.5), Neighbour("ship", 2, 0.4)]
    monkeypatch.setattr(site.lex.kb.thesaurus, "paper_neighbours", lambda _: {"chairman": nearest})
    page = tab("/review?method=paper")
    for key in "sar":
        assert press(page, key) == "etranslate"
        assert press(page, "u") == "ship"


def test_a_reload_keeps_the_settings_the_count_and_the_skipped_words(tab):
    page = tab()
    page.click("summary")
    page.select_option("[name=seeds]", "wordnet")
    page.select_option("[name=method]", "paper")
    page.click("#settings button")
    expect(page.locator("#notice")).to_contain_text("are new")
    skipped, _ = press(page, "s"), press(page, "r")
    before = [page.inner_text(part) for part in ("#word", "#judged")]
    page.reload()
    expect(page.locator("#card")).to_be_focused()
    assert [page.inner_text(part) for part in ("#word", "#judged")] == before
    assert [page.input_value(f"[name={name}]") for name in ("seeds", "method")] == ["wordnet", "paper"]
    expect(page.locator("#words")).to_contain_text(f"{skipped}skipped")
    page.get_by_role("button", name="Back to the skipped").click()
    expect(page.locator("#word")).to_have_text(skipped)


def test_a_key_that_is_held_down_judges_one_card(tab, site):
    page = tab()
    for _ in range(5):
        page.keyboard.down("a")
    expect(page.locator("#tally")).to_contain_text("1 accepted")
    press(page, "s")
    assert len(site.verdicts) == 1


def test_typing_on_after_the_down_key_gives_no_verdict(tab, site):
    page = tab()
    page.keyboard.type("/ch")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("airman")
    expect(page.locator("#search")).to_have_value("chairman")
    assert site.verdicts == {}


def test_a_double_click_judges_one_card(tab, site):
    page = tab()
    page.click("[data-action=accept]")
    expect(page.locator("#tally")).to_contain_text("1 accepted")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "s")
    assert len(site.verdicts) == 1


def test_a_verdict_that_comes_before_its_card_was_seen_is_refused(tab, site):
    page = tab()
    page.evaluate("window.pace = 0")
    page.keyboard.type("ea")
    expect(page.locator("#hint")).to_have_text("“Accept” came too soon, and was not taken.")
    expect(page.locator("#notice")).to_contain_text("are new")
    page.keyboard.press("r")
    expect(page.locator("#hint")).to_contain_text("“Reject” came too soon")
    assert site.verdicts == {}


def test_two_tabs_do_not_overrule_each_other(tab, site):
    """test_firefox.py does this with two real windows, where a click also moves the focus."""
    first, second = tab(), tab()
    word = press(first, "a")
    second.click("[data-action=reject]")
    expect(second.locator("#error")).to_contain_text("changed elsewhere")
    expect(second.locator("#status")).to_have_text("accepted")
    assert site.verdicts == {word: True}
    press(second, "r")
    assert site.verdicts == {word: False}


def test_undo_in_one_tab_leaves_the_other_tabs_verdict(tab, site):
    first, second = tab(), tab()
    word = press(first, "a")
    assert press(second, "a") == word
    press(second, "u")
    assert site.verdicts == {word: True}
    press(second, "a")
    press(first, "u")
    expect(first.locator("#error")).to_contain_text("decided again")
    assert site.verdicts == {word: True}


def test_saving_senses_does_not_drop_those_chosen_elsewhere(tab, site):
    page = tab()
    page.click("summary")
    page.check("[value=article]")
    verdicts.write_senses(site.lex.kb.path, {"leader": {"boss": ["chairman"], "bargain": ["leader"]}})
    page.click("#settings button")
    expect(page.locator("#error")).to_contain_text("changed elsewhere")
    expect(page.locator("[value=bargain]")).to_be_checked()
    page.check("[value=article]")
    page.click("#settings button")
    expect(page.locator("#notice")).to_contain_text("are new")
    assert set(verdicts.read_senses(site.lex.kb.database, "leader")) == {"boss", "bargain", "article"}


@pytest.mark.parametrize(
    ("path", "failure"),
    [("undo", lose_reply), ("verdicts", lambda route: route.abort())],
    ids=["reply", "card"],
)
def test_an_undo_that_was_saved_as_the_server_stopped_is_not_taken_twice(tab, site, path, failure):
    page = tab()
    first, second = press(page, "a"), press(page, "r")
    page.route(f"**/api/review/{path}*", failure, times=1)
    page.keyboard.press("u")
    expect(page.locator("#error")).to_contain_text("does not answer")
    press(page, "u")
    expect(page.locator("#word")).to_have_text(second)
    assert site.verdicts == {first: True}


def test_a_verdict_that_is_repeated_after_a_lost_reply_can_be_undone(tab, site):
    page = tab()
    page.route("**/api/review/verdicts", lose_reply, times=1)
    page.keyboard.press("a")
    expect(page.locator("#error")).to_contain_text("Repeat your last step")
    press(page, "a")
    press(page, "u")
    assert site.verdicts == {}


def test_a_hung_server_gets_a_message_and_so_does_each_key(tab):
    page = tab()
    page.evaluate("() => { window.timers = []; setTimeout = (ring, ms) => timers.push({ ring, ms }) }")
    wait = "(passed) => timers.filter(({ ms }) => ms <= passed).forEach(({ ring }) => ring())"
    held = []
    page.route("**/api/review/verdicts", lambda route: held.append(route))
    with page.expect_request("**/api/review/verdicts"):
        page.keyboard.press("a")
    page.evaluate(wait, 1000)
    expect(page.locator("#waiting")).to_be_visible()
    page.keyboard.press("r")
    expect(page.locator("#hint")).to_contain_text("not taken")
    page.evaluate(wait, 15_000)
    expect(page.locator("#error")).to_contain_text("does not answer within 15 seconds")
    for route in held:
        route.abort()


@contextmanager
def killed_afterwards(path, port):
    command = [sys.executable, "-m", "qa_lexsem", "serve", path, "--port", port]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:(\d+)", server.stderr.readline())[1]
        finally:
            server.kill()


def test_when_the_server_is_killed_the_page_stays_and_nothing_is_lost(tab, en_kb, tmp_path):
    path = shutil.copy(en_kb, tmp_path)
    with killed_afterwards(path, "0") as port:
        page = tab(f"http://127.0.0.1:{port}/review")
        first, second = press(page, "a"), page.inner_text("#word")
    page.keyboard.press("r")
    expect(page.locator("#error")).to_contain_text("does not answer")
    expect(page.locator("#word")).to_have_text(second)
    with killed_afterwards(path, port):
        press(page, "r")
    with qa_lexsem.load(path) as lex:
        assert lex.kb.roles.current().verdicts == {first: True, second: False}


def test_to_the_end_on_a_narrow_screen(tab, site, monkeypatch):
    proposals = [Proposal(word, 1, []) for word in ("ship", "harbourmaster", "almoner")]
    monkeypatch.setattr("qa_lexsem.web.review.propose", lambda *_: proposals)
    page = tab()
    page.set_viewport_size({"width": 320, "height": 568})
    skipped = press(page, "s")
    for judged in (1, 2):
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        expect(page.locator("[data-action=accept]")).to_be_in_viewport()
        page.click("[data-action=accept]")
        expect(page.locator("#progress-text")).to_have_text(f"{judged} of 3 judged")
    expect(page.locator("#done")).to_be_visible()
    page.click("[data-action=revisit]")
    expect(page.locator("#word")).to_have_text(skipped)
    assert len(site.verdicts) == 2
