"""Drives the pages of page.test in headless Chromium, by keyboard."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
flags = "headless disable-gpu disable-quic no-first-run disable-sync"
flags += " disable-background-networking disable-component-update"
flags += " disable-dev-shm-usage window-size=1360,860"
for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
    options.add_argument("--" + flag)
driver = Service(shutil.which("chromedriver"))

with webdriver.Chrome(service=driver, options=options) as browser:

    def find(selector):
        return browser.find_elements("css selector", selector)

    def text(selector):
        return find(selector)[0].text

    def press(*keys):
        webdriver.ActionChains(browser).send_keys(*keys).perform()

    def background():
        return find("body")[0].value_of_css_property("background-color")

    browser.get(Path("hostile.html").resolve().as_uri())
    assert browser.title == "Overthrow: 2 findings." and not find("img")
    assert "</script><img src=x" in text(".failure .marked")
    assert "]]></failure>" in text(".fault .marked") and "<img" in text("pre")
    assert "replay --point" in text(".replay code")
    press("/", Keys.DOWN, Keys.DOWN)
    assert text("#detail .kind") == "leak"
    press("/", "ASSERTION")
    assert text("#matches") == "1 of 2 findings"
    assert text("#detail .kind") == "assertion"
    find(".copy")[0].send_keys(Keys.ENTER)
    WebDriverWait(browser, 60).until(lambda _: text(".copy") == "Copied")
    before = background()
    find("#theme")[0].send_keys(Keys.ENTER)
    assert background() != before
    press("/", Keys.BACKSPACE)
    find("#show-map")[0].send_keys(Keys.ENTER)
    assert text("#legend").split("\n") == ["2 faulty", "1 never reached"]
    assert not browser.get_log("browser")

    # It stays quick by drawing the source of only what is open.
    browser.get(Path("large.html").resolve().as_uri() + "#map")
    assert text("#matches") == "10003 of 10003 sites" and not find(".site")
    press("/", "maker9876")
    WebDriverWait(browser, 60).until(lambda _: len(find(".site")) == 1)
