"""Real WebKit, as an iPhone: WebKitGTK under Selenium, on a display of its own."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 16_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/16.5 Mobile/15E148 Safari/604.1"
)
"""Pyodide takes other paths under this user agent."""
LATE_OPTIMISING = {"JSC_thresholdForOMGOptimizeAfterWarmUp": "5000000"}
"""Optimising Python's interpreter would take most of a test's time. A search is still optimised."""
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
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb, which `build.py test` installs through apt")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def tab(display):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.add_argument(f"--user-agent={IPHONE}")
    settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"} | LATE_OPTIMISING
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(1200, 1000)
        assert driver.execute_script("return navigator.userAgent") == IPHONE
        tab = Tab(driver)
        yield tab
        assert not [notice.text for notice in tab.all(".notice.error, .engine-failure")]
