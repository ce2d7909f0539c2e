"""The front page and the API page, in a real browser."""

import re

import pytest

from .steps import expect, follow, unfold, visit


def test_an_answer_shows_its_reasons_and_its_evidence_with_the_match_marked(page):
    page.goto("/")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("Who is the mayor of Paris?")
    page.keyboard.press("Enter")
    expect(page.locator(".best h3")).to_have_text("Jean Tiberi")
    quote = page.locator(".best blockquote").first
    expect(quote).to_contain_text("Jean Tiberi, the mayor of Paris, governs a large city.")
    expect(quote.locator("mark")).to_have_text(["Jean Tiberi"])
    expect(quote.locator("b")).to_have_text(["mayor", "Paris"])
    expect(page.locator(".best .reasons li").first).to_be_visible()
    expect(page.locator("#result")).to_contain_text("The percentage estimates")


def test_a_surname_is_marked_and_said_to_be_the_whole_name(page):
    visit(page, "Guus Hiddink")
    quote = unfold(page, "#roles", "PSV").locator("blockquote").first
    expect(quote.locator("b")).to_have_text(["Hiddink", "PSV"])
    expect(quote.locator(".resolved")).to_have_text("“Hiddink” is taken to be Guus Hiddink")
    best = visit(page, "Who was the coach of PSV?")
    expect(best.locator("h3")).to_have_text("Guus Hiddink")
    expect(best.locator("blockquote").first.locator("mark")).to_have_text(["Hiddink"])


def test_evidence_opens_its_passage_with_title_and_date(page):
    visit(page, "Swissair")
    quote = unfold(page, "#labels", "airline").locator("blockquote").first
    expect(quote.locator("cite")).to_have_text("Airlines of Belgium · 2001-11-07 · sabena")
    quote.get_by_role("button", name="Open passage").click()
    expect(quote).to_contain_text("thousands of people. In 1995 Swissair, a Swiss airline, bought")
    expect(quote).to_contain_text("Swissair lost money")
    expect(quote.locator("mark")).to_have_text(["airline"])


def test_a_long_sentence_is_trimmed_around_the_match_until_it_is_opened(page):
    visit(page, "Una Thorne")
    quote = unfold(page, "#labels", "sculptor").locator("blockquote p")
    expect(quote).to_have_text(re.compile(r"^The sculptor Una Thorne worked( endlessly){7} … $"))
    page.locator("#labels").get_by_role("button", name="Open passage").click()
    expect(quote).to_contain_text("endlessly yesterday.")


@pytest.mark.parametrize(
    ("name", "marked"),
    [("Ida Brack", "Union <mark>leader</mark> <b>Ida"), ("Otto Venn", "party <mark>leader</mark> <b>Otto")],
)
def test_the_mark_falls_on_this_persons_noun_alone(page, name, marked):
    visit(page, name)
    html = unfold(page, "#labels", "leader").locator("blockquote p").inner_html()
    assert marked in html and html.count("<mark>") == 1


@pytest.mark.parametrize(
    ("score", "words", "weak"), [(0.14, "weak guess, 14%", 1), (0.999, "likely, 99%", 0)]
)
def test_a_guess_does_not_look_like_an_answer(page, score, words, weak):
    def rescore(route):
        reply = route.fetch().json()
        route.fulfill(json=reply | {"answers": [reply["answers"][0] | {"score": score}]})

    page.route("**/api/answer", rescore)
    expect(visit(page, "What is Sabena?").locator(".confidence")).to_have_text(words)
    expect(page.get_by_text("No good answer was found")).to_have_count(weak)


def test_clicking_through_names_roles_classes_and_similar_words(page):
    visit(page, "Who was the coach of PSV?")
    follow(page, ".best", "Guus Hiddink")
    follow(page, "#roles", "coach")
    expect(page.locator("#holders")).to_contain_text("Guus Hiddink")
    follow(page, "#holders", "Guus Hiddink")
    follow(page, "#labels", "coach")
    expect(page.locator("#members")).to_contain_text("Guus Hiddink")
    page.get_by_role("textbox").fill("ferry")
    page.get_by_role("button", name="Look up").click()
    follow(page, "#neighbours", "ship")
    follow(page, "#members", "Petrel")
    expect(page.locator("h1")).to_have_text("Petrel")


def test_a_bare_name_is_looked_up_but_a_question_without_its_mark_is_answered(page):
    visit(page, "Sabena")
    expect(page.locator("#labels h3").first).to_have_text("airline")
    expect(visit(page, "who is the mayor of paris").locator("h3")).to_have_text("Jean Tiberi")


def test_the_first_screen_of_a_name_says_it_all(page):
    visit(page, "guus hiddink")
    expect(page.locator("h1")).to_have_text("Guus Hiddink")
    expect(page.locator("#definition h3")).to_contain_text("coach")
    for part in ("#definition", "#labels", "#roles"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("blockquote:visible")).to_have_count(0)


def test_namesakes_have_a_page_each(page, site, monkeypatch):
    bearers = [*site.lex.entities("Sabena"), *site.lex.entities("Estonia")]
    monkeypatch.setattr(site.lex, "entities", lambda name: bearers)
    visit(page, "Twin")
    expect(page.locator("#definition h3")).to_have_text("Belgian airline")
    follow(page, "#namesakes", "Estonia ferry")
    expect(page.locator("#definition h3")).to_contain_text("ferry")
    expect(page.locator("#labels h3")).to_have_text(["ferry"])


def test_a_yes_has_its_evidence_and_a_list_is_shown_whole(page):
    best = visit(page, "Is Sabena an airline?")
    expect(best.locator("h3")).to_have_text("yes")
    expect(best.locator("blockquote").first.locator("b, mark")).to_have_text(["Sabena", "airline"])
    visit(page, "Which airlines are mentioned?")
    for name in ("KLM", "Sabena", "Swissair"):
        expect(page.get_by_role("link", name=name)).to_be_visible()


def test_an_office_is_drawn_as_a_timeline(page):
    visit(page, "Who is the chairman of Unilever?")
    follow(page, "#result", "All holders")
    expect(page.locator("#timeline h3 a")).to_have_text(["Floris Maljers", "Morris Tabaksblat"])
    expect(page.locator("#timeline .years").first).to_have_text("1984–1994")
    earlier, later = (bar.bounding_box() for bar in page.locator("#timeline .bar").all())
    assert earlier["x"] + earlier["width"] == pytest.approx(later["x"], abs=1)
    expect(unfold(page, "#timeline", "Maljers")).to_contain_text("from 1984 to 1994")


def test_back_shows_the_question_that_was_answered(page):
    visit(page, "What is Sabena?").wait_for()
    page.evaluate("""() => {
        const find = (tag) => document.querySelector(tag);
        const shown = () => `${find("input").value} | ${find("h3").innerText}`;
        window.restored = new Promise((resolve) => addEventListener("pageshow", () => resolve(shown())));
    }""")
    page.get_by_role("textbox").fill("Who is the mayor of Paris?")
    page.keyboard.press("Enter")
    expect(page.locator(".best h3")).to_have_text("Jean Tiberi")
    # Playwright loses track of a page that comes out of the cache, so speak to Chromium itself.
    session = page.context.new_cdp_session(page)
    with page.expect_event("framenavigated"):
        session.send("Runtime.evaluate", {"expression": "setTimeout(() => history.back())"})
    shown = session.send("Runtime.evaluate", {"expression": "restored", "awaitPromise": True})
    assert shown["result"].get("value") == "What is Sabena? | Belgian airline"
    page.close()


def test_more_rows_stay_open_on_reload_and_an_error_goes_when_mended(page):
    total = page.request.get("/api/neighbours?word=ferry").json()["total"]
    visit(page, "ferry")
    rows, more = page.locator("#neighbours tbody tr"), page.locator("#neighbours button")
    expect(rows).to_have_count(5)
    page.route("**/api/neighbours*", lambda route: route.abort())
    for _ in range(3):
        with page.expect_event("requestfailed"):
            more.click()
        expect(page.get_by_role("alert")).to_have_count(1)
    page.unroute_all()
    more.click()
    expect(rows).to_have_count(total)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.url.endswith(f"&neighbours={total}")
    page.reload()
    expect(rows).to_have_count(total)
    expect(more).to_be_hidden()


def test_similar_words_have_headings_and_whole_scores(page):
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, "ferry")
    expect(page.locator("#neighbours th")).to_have_text(["Word", "Similarity", "Shared contexts"])
    lines = """(cell) => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        return text.getClientRects().length;
    }"""
    assert {cell.evaluate(lines) for cell in page.locator("#neighbours td:nth-child(2)").all()} == {1}


def test_nil_an_unsupported_question_and_a_stopped_server_are_said_in_words(page):
    visit(page, "Who is Zork?")
    expect(page.locator("#result")).to_contain_text("The corpus does not say.")
    visit(page, "Why did Sabena go bankrupt?")
    expect(page.locator("#result")).to_contain_text("Questions that ask why are not answered.")
    expect(page.locator("#search")).to_contain_text("went bankrupt in 2001")
    page.route("**/api/answer", lambda route: route.abort())
    visit(page, "What is Sabena?")
    expect(page.get_by_role("alert")).to_contain_text("still running")


def test_a_limit_is_said_in_plain_words(page):
    question, refusal = "Who " * 262 + "x?", "The question has 1,050 characters; the limit is 1,000."
    page.goto("/")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.insert_text(question)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text(refusal)
    expect(page.get_by_role("textbox")).to_have_value(question)
    visit(page, question)
    expect(page.get_by_role("alert")).to_have_text(refusal)
    visit(page, "x" * 250, browse="")
    expect(page.get_by_role("alert")).to_have_text("The name has 250 characters; the limit is 200.")


def test_markup_in_the_corpus_and_the_address_stays_text(page, site):
    quote = visit(page, "Which ferry sank south-east of Utö?").locator("blockquote").first
    expect(quote).to_contain_text(f"Utö on {site.markup}")
    expect(quote.locator("cite")).to_contain_text(site.markup)
    expect(page.locator("img")).to_have_count(0)
    visit(page, site.markup, browse="")
    expect(page.locator("h1")).to_have_text(site.markup)
    expect(page.locator("img")).to_have_count(0)


def test_the_api_page_sends_its_examples_and_explains_a_large_one(page):
    page.goto("/docs")
    page.locator("#rerank button").click()
    expect(page.locator("#rerank pre")).to_contain_text(re.compile(r'200 OK.*"candidate": 1', re.DOTALL))
    page.locator("#labels [name=name]").fill("Sabena")
    page.keyboard.press("Enter")
    expect(page.locator("#labels pre")).to_contain_text('"label": "airline"')
    page.locator("#answer textarea").evaluate(
        "(box) => { box.hidden = true; box.value = 'x'.repeat(2000001) }"
    )
    page.locator("#answer button").click()
    expect(page.locator("#answer pre")).to_contain_text("has 2,000,001 bytes; the limit is 2,000,000 bytes.")


def test_pages_fit_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    office = "/?role=chairman&organisation=Unilever"
    for path in ("/?q=Which+ferry+sank", "/?q=ferry&browse", "/?q=Guus+Hiddink", office, "/docs"):
        page.goto(path)
        page.locator("#result, .api").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
