"""A tab in WebKit, with the few things that the tests do there."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from .driver import PATIENCE_SECONDS, iphone, virtual_display

MATCHING = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].filter((one) =>
  one.getClientRects().length && `${one.textContent} ${one.ariaLabel}`.includes(text));"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.find("[data-engine=ready]")

    def reload(self):
        self.driver.refresh()
        self.find("[data-engine=ready]")

    def until(self, condition, what):
        ignored = [StaleElementReferenceException]
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, ignored)
        return waiting.until(lambda _: condition(), f"no {what}")

    def all(self, selector, text=""):
        """Return the visible elements that match, and have the text in them or as their label."""
        return self.driver.execute_script(MATCHING, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text), f"{selector} {text}")[0]

    def click(self, selector, text=""):
        def clicked():
            self.find(selector, text).click()
            return True

        self.until(clicked, f"click on {selector} {text}")

    def pick_file(self, path):
        def pickers():
            return self.driver.find_elements(By.CSS_SELECTOR, "input[type=file]")

        self.until(pickers, "file picker")[0].send_keys(str(path))


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture
def tab(display):
    with iphone(display, 1200, 1000) as driver:
        tab = Tab(driver)
        yield tab
        assert not [notice.text for notice in tab.all(".notice.error, .engine-failure")]
