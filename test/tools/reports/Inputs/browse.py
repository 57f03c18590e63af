"""Uses the pages of page.test, in the working folder, as a reader would."""

import os
import pathlib
import shutil

from make_report import finding
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
--disable-background-networking --disable-component-update --window-size=1400,900"""


def start() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                            options=options)


class Reader:
    def __init__(self, browser: webdriver.Chrome, page: str) -> None:
        self.browser = browser
        browser.get(pathlib.Path(page).resolve().as_uri())

    def count(self, selector: str) -> int:
        script = "return document.querySelectorAll(arguments[0]).length"
        return int(self.browser.execute_script(script, selector))

    def text(self, selector: str) -> str:
        return self.browser.find_element("css selector", selector).text

    def click(self, selector: str) -> None:
        self.browser.find_element("css selector", selector).click()

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()


def check_findings(page: Reader) -> None:
    assert page.count(".entry") == 4
    assert "crash (known from the baseline)" in page.text("#list")
    assert "leak (suppressed)" in page.text("#list")
    assert "/*éé*/get();" in page.text(".failure .marked")
    assert "use(); // </script><!-- \ufffd?" in page.text(".fault .marked")
    assert "turns into success" in page.text(".path")
    for words in ["<img src=x>", "Suite.<b>", "Flaky", "freed in drop"]:
        assert words in page.text("#detail"), words
    assert page.count("img") == 0
    page.click(".copy")
    page.press("/")
    keys = webdriver.ActionChains(page.browser)
    keys.key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    pasted = page.browser.switch_to.active_element.get_attribute("value")
    assert pasted == finding("")["replay"], pasted


def check_keyboard(page: Reader) -> None:
    page.press("/", Keys.ENTER, Keys.DOWN)
    assert page.text("#detail h2").startswith("hang")
    page.press(Keys.UP, Keys.RIGHT, *[Keys.TAB] * 4, Keys.DOWN)
    assert "main();" in page.text(".fault .marked")
    page.press("/", "HUSHED")
    assert page.text("#matches") == "1 of 4 findings"


def check_map(page: Reader) -> None:
    page.click("#show-map")
    legend = page.text("#legend").split("\n")
    assert legend == ["1 faulty", "1 gave up", "1 handled", "1 never reached"], legend
    page.click(".site .link")
    assert page.text("#detail h2").startswith("crash first")


def check_themes(page: Reader) -> None:
    script = "return getComputedStyle(document.body).backgroundColor"
    before = page.browser.execute_script(script)
    page.click("#theme")
    assert page.browser.execute_script(script) != before


def check_large(page: Reader) -> None:
    assert page.count(".entry") == 200
    page.click("#list .more")
    assert page.count(".entry") == 400
    page.click("#show-map")
    assert page.count(".strip .cell") == 10000 and page.count(".site") == 200
    page.press("/", "f9999_")
    assert page.text("#matches") == "1 of 10000 sites"


def check_incomplete(page: Reader) -> None:
    assert page.text("h1.unsure") == "No findings, but the sweep is incomplete."
    assert "3 points not judged: the time ran out" in page.text("#notices")


if __name__ == "__main__":
    with start() as chromium:
        for check in [check_findings, check_keyboard, check_map, check_themes]:
            check(Reader(chromium, "odd.html"))
        check_large(Reader(chromium, "large.html"))
        check_incomplete(Reader(chromium, "incomplete.html"))
        errors = chromium.get_log("browser")
        assert not errors, errors
