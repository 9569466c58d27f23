"""Real WebKit, as an iPhone: WebKitGTK under Selenium, on a display of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

PATIENCE_SECONDS = 180
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 16_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/16.5 Mobile/15E148 Safari/604.1"
)
"""Pyodide takes other paths under this user agent."""
LATE_OPTIMISING = {"JSC_thresholdForOMGOptimizeAfterWarmUp": "5000000"}
"""Optimising Python's interpreter would take most of a test's time. A search is still optimised."""
NO_COMPOSITING = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
"""A virtual display has no GPU, and imitating one is slow."""


@contextmanager
def virtual_display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb, which `build.py test` installs through apt")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def iphone(display, width, height):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.add_argument(f"--user-agent={IPHONE}")
    settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}
    settings |= LATE_OPTIMISING | NO_COMPOSITING
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(width, height)
        driver.set_script_timeout(PATIENCE_SECONDS)
        assert driver.execute_script("return navigator.userAgent") == IPHONE
        yield driver
