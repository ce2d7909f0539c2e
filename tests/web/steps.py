"""What a user does on the pages."""

from urllib.parse import urlencode

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def visit(page, text, **query):
    page.goto(f"/?{urlencode({'q': text, **query})}")
    return page.locator(".best")


def follow(page, section, text):
    page.locator(section).get_by_role("link", name=text, exact=True).first.click()


def unfold(page, section, text):
    row = page.locator(f"{section} .row", has=page.locator("h3", has_text=text)).first
    row.locator("summary").press("Enter")
    return row


def press(page, key):
    """Press a key that brings up another card, and return the word that was up."""
    word = page.inner_text("#word")
    page.keyboard.press(key)
    expect(page.locator("#word")).not_to_have_text(word)
    return word


def look_up(page, typed, word=None):
    page.keyboard.press("/")
    page.keyboard.insert_text(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#word")).to_have_text(word or typed.lower())
    expect(page.locator("#card")).to_be_focused()
