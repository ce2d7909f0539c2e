"""Each page once more, in Firefox. Selenium drives it, since Playwright cannot drive Firefox ESR."""

import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")

from selenium.webdriver.common.by import By  # noqa: E402
from selenium.webdriver.common.keys import Keys  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

# No name is looked up and no proxy is asked, so updates, telemetry and the like reach nothing.
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}


class Geckodriver(webdriver.FirefoxService):
    def send_remote_shutdown_command(self):
        """It has none, and Selenium would leave its refusal unclosed. A signal stops it."""


@pytest.fixture(scope="module")
def firefox():
    program, geckodriver = shutil.which("firefox") or shutil.which("firefox-esr"), shutil.which("geckodriver")
    if not (program and geckodriver):
        pytest.skip("firefox and geckodriver are not both installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, Geckodriver(geckodriver)) as driver:
        yield driver


@pytest.fixture
def find(firefox):
    def element(path, text=""):
        """Waits until there is such an element with the text in it."""
        wanted = f"//{path}[contains(., '{text}')]"
        return WebDriverWait(firefox, 30, 0.05).until(lambda _: firefox.find_element(By.XPATH, wanted))

    return element


def test_ask_go_back_check_and_correct(firefox, find, site):
    firefox.get(f"{site.address}/?q=Who+is+the+mayor+of+Paris%3F")
    find("mark", "Jean Tiberi")
    find("input").clear()
    find("input").send_keys("Swissair", Keys.ENTER)
    find("h1", "Swissair")
    firefox.back()
    find("mark", "Jean Tiberi")
    assert find("input").get_property("value") == "Who is the mayor of Paris?"

    firefox.forward()
    find("*[@id='labels']//summary", "airline").send_keys(Keys.ENTER)
    find("*[@id='labels']//button", "Open passage").click()
    find("*[@id='labels']//blockquote", "Swissair lost money")
    find("button", "Reject").click()
    find("*[@id='corrections']", "Swissair is not airline")

    firefox.get(f"{site.address}/docs")
    find("*[@id='define']//button").click()
    find("*[@id='define']//pre", "200 OK")


def test_the_click_that_gives_a_window_the_focus_meets_a_conflict(firefox, find, site):
    def open_card():
        firefox.get(f"{site.address}/review")
        find("*[@id='card'][not(@hidden)]").send_keys("/almoner", Keys.ENTER)
        find("h1", "almoner")

    open_card()
    firefox.execute_script("addEventListener('focus', (event) => (window.focused = event.isTrusted))")
    left_behind = firefox.current_window_handle
    firefox.switch_to.new_window("window")
    open_card()
    find("button", "Accept").click()
    find("*[@id='tally']", "1 accepted")

    firefox.switch_to.window(left_behind)
    find("*[@id='tally']", "1 accepted")  # the focus event has refreshed the page
    assert firefox.execute_script("return window.focused")
    find("button", "Reject").click()
    find("*[@id='error']", "changed elsewhere")
    find("*[@id='status']", "accepted")
    assert site.verdicts == {"almoner": True}
