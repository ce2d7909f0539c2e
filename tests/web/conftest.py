"""One knowledge base, one server and one Chromium for all tests of the pages."""

import shutil
import threading
from pathlib import Path

import pytest

import qa_lexsem
from qa_lexsem import web
from qa_lexsem.store import corrections, verdicts

HERE = Path(__file__).parent
MARKUP = "<img src=x onerror=alert(1)>"
PROXIED = "desk.localhost"
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first takes half the time
SCREEN = {"width": 1280, "height": 720}
TWO_LEADERS = (
    "Union/NOUN/2/compound leader/NOUN/3/compound Ida/PROPN/5/nsubj/B-PER Brack/PROPN/3/flat/I-PER "
    "met/VERB/0/root party/NOUN/7/compound leader/NOUN/8/compound Otto/PROPN/5/obj/B-PER "
    "Venn+/PROPN/8/flat/I-PER ./PUNCT/5/punct"
)
VERY_LONG = (
    "The/DET/2/det sculptor/NOUN/3/compound Una/PROPN/5/nsubj/B-PER Thorne/PROPN/3/flat/I-PER "
    f"worked/VERB/0/root {'endlessly/ADV/5/advmod ' * 40} yesterday+/ADV/5/advmod ./PUNCT/5/punct"
)
# The review takes no verdict on a card that has only just come up. Here a second passes whenever it looks.
UNHURRIED = "let now = 0; window.pace = 1000; performance.now = () => (now += window.pace);"


class Site:
    """The application on a real port, in a thread of this process."""

    markup, proxied = MARKUP, PROXIED

    def __init__(self, lex, listener):
        self.lex, self.port = lex, listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"

    @property
    def verdicts(self):
        return self.lex.kb.roles.current().verdicts

    @property
    def corrections(self):
        return [str(correction) for correction in self.lex.kb.corrections.current()]

    def forget_decisions(self):
        kb = self.lex.kb
        if self.verdicts:
            verdicts.write(kb.path, dict.fromkeys(self.verdicts))
        if self.corrections:
            corrections.write(kb.path, withdrawn=list(kb.corrections.current()))
        if verdicts.read_senses(kb.database, "leader"):
            verdicts.write_senses(kb.path, {"leader": {}})


@pytest.fixture(scope="package")
def running(tmp_path_factory, parsed):
    uvicorn = pytest.importorskip("uvicorn")
    from qa_lexsem.web.app import create_app

    folder = tmp_path_factory.mktemp("site")
    news = (HERE.parents[1] / "fixtures/en/news.conllu").read_text("utf-8")
    news = news.replace("Wednesday", MARKUP).replace("poor", MARKUP)
    news = news.replace("newdoc id = estonia", f"newdoc id = {MARKUP}")
    news = news.replace("# title = Sabena\n", "# title = Airlines of Belgium\n# date = 2001-11-07\n")
    (folder / "news.conllu").write_text(news, "utf-8")
    corpus = [folder / "news.conllu", parsed(TWO_LEADERS, VERY_LONG)]
    qa_lexsem.build(corpus, folder / "en.kb", lang="en", wordnet=HERE / "leaders.xml", jobs=1)
    with qa_lexsem.load(folder / "en.kb") as lex, web.listen("127.0.0.1", 0) as listener:
        app = create_app(lex, allowed_hosts=[PROXIED])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield Site(lex, listener)
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(running):
    yield running
    running.forget_decisions()


@pytest.fixture(scope="package")
def chromium(running):
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=30_000)
    if not (program := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        pytest.skip("chromium is not installed")
    only_loopback = f"--host-resolver-rules=MAP {PROXIED} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(
            executable_path=program,
            args=[only_loopback, "--no-proxy-server", "--disable-gpu", "--enable-bfcache"],
            ignore_default_args=["--disable-back-forward-cache"],  # people's browsers have it
        ) as browser,
    ):
        context = browser.new_context(base_url=running.address, viewport=SCREEN)
        context.add_init_script(UNHURRIED)
        yield context


@pytest.fixture
def new_page(chromium, site):
    """Gives tabs in which no script may fail, or try to load anything from elsewhere.

    A new tab costs a process, so tests take over those of earlier ones.
    """
    spare, used, faults = list(chromium.pages), [], []

    def take():
        used.append(spare.pop(0) if spare else chromium.new_page())
        return used[-1]

    def on_error(failure):
        faults.append(failure.error)

    def on_console(line):
        if "Content Security Policy" in line.text:
            faults.append(line.text)

    chromium.on("weberror", on_error)
    chromium.on("console", on_console)
    yield take
    for page in set(used) & set(chromium.pages):
        page.unroute_all()
        page.evaluate("sessionStorage.clear()")
        if page.viewport_size != SCREEN:
            page.set_viewport_size(SCREEN)
    chromium.remove_listener("weberror", on_error)
    chromium.remove_listener("console", on_console)
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def tab(new_page):
    """Opens the review."""

    def open_tab(address="/review"):
        page = new_page()
        page.goto(address)
        page.locator("#card:focus").wait_for()
        return page

    return open_tab
