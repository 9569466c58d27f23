"""A site, a relay process on another host name, and a real OpenID provider."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

# The provider needs an older Authlib than the relay does, so it lives apart.
PROVIDER_PACKAGES = ["oidc-provider-mock==0.3.4", "authlib==1.9.12"]
NO_ICON = '<link rel="icon" href="data:,">'
PATIENCE = 60
# The command, in a process where a player who has left is not waited for,
# and the local provider goes by Google's name.
RELAY = """
import functools, os, sys
from crownhead import cli, relay
relay.signin.GOOGLE = os.environ.get("CROWNHEAD_OIDC_ISSUER")
relay.Settings.__init__ = functools.partialmethod(
    relay.Settings.__init__, limits=relay.Limits(claim=1)
)
sys.exit(cli.main())
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(httpx2.TransportError):
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.2)


@pytest.fixture(scope="session")
def relay_port(free_port):
    return free_port()


@pytest.fixture(scope="session")
def online_site(host_site, relay_port):
    return host_site(relay=f"http://localhost:{relay_port}")


def install_provider(home):
    """Install beside `home` and rename, so that no other test process sees half of it."""
    with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
        packages = Path(scratch, "packages")
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        subprocess.run([*install, "--target", packages, *PROVIDER_PACKAGES], check=True)
        # Its pages would fetch a style sheet from a third party, and an icon that it lacks.
        for template in packages.glob("oidc_provider_mock/templates/*.html"):
            html = re.sub("<link[^>]*>", NO_ICON, template.read_text("utf-8"))
            template.write_text(html, "utf-8")
        with suppress(OSError):  # Another process was first.
            packages.rename(home)


@pytest.fixture(scope="session")
def provider(pytestconfig, free_port, relay_port):
    """The variables that register the relay with a running provider."""
    home = pytestconfig.cache.mkdir("-".join(PROVIDER_PACKAGES)) / sys.implementation.cache_tag
    if not home.exists():
        install_provider(home)
    port = free_port()
    strict = ["--require-registration", "true", "--require-nonce", "true"]
    command = [sys.executable, "-S", "-m", "oidc_provider_mock", "--port", str(port), *strict]
    with subprocess.Popen(command, cwd=home) as process:
        try:
            issuer = f"http://127.0.0.1:{port}"
            wait_until(lambda: httpx2.get(issuer))
            callback = {"redirect_uris": [f"http://localhost:{relay_port}/callback"]}
            client = httpx2.post(f"{issuer}/oauth2/clients", json=callback, timeout=PATIENCE).json()
            yield {
                "CROWNHEAD_OIDC_ISSUER": issuer,
                "CROWNHEAD_OIDC_CLIENT_ID": client["client_id"],
                "CROWNHEAD_OIDC_CLIENT_SECRET": client["client_secret"],
            }
        finally:
            process.kill()


class RelayProcess:
    def __init__(self, port, database, origin, errors=None):
        self.url, self.database = f"http://localhost:{port}", database
        self.options = ["--port", str(port), "--database", database, "--origin", origin]
        self.process, self.errors = None, errors

    def start(self, **variables):
        command = [sys.executable, "-c", RELAY, "relay", *self.options]
        self.process = subprocess.Popen(command, env=os.environ | variables, stderr=self.errors)
        wait_until(lambda: httpx2.get(f"{self.url}/health"))

    def wait_for_connections(self, count):
        wait_until(lambda: httpx2.get(f"{self.url}/health").json()["connections"] == count)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()


@pytest.fixture
def relay(relay_port, online_site, tmp_path, problems):
    """Not yet started."""
    relay = RelayProcess(relay_port, tmp_path / "relay.sqlite3", online_site.origin)
    yield relay
    relay.kill()
    # Browsers log each attempt to reach a relay that is down.
    problems[:] = [text for text in problems if f"ws://localhost:{relay_port}" not in text]


class Player:
    """One person's browser."""

    def __init__(self, page, site):
        self.page, self._site = page, site

    def go(self, address):
        self.page.goto(address if ":" in address else f"{self._site.url}index.html#{address}")

    def square(self, number):
        return self.page.locator(f'[data-square="{number}"]')

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).filter(visible=True).last.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def move(self, *path):
        self.page.wait_for_selector(f'[data-square="{path[0]}"]:is(.movable, .forced)')
        for number in path:
            self.square(number).click()

    def side_at_bottom(self):
        first, last = (self.square(number).bounding_box()["y"] for number in (1, 32))
        return "black" if first > last else "white"

    def invitation(self):
        expect(self.page).to_have_url(re.compile("&room="))
        return self.page.url

    def resign(self):
        self.press("Resign")
        self.page.get_by_role("dialog").get_by_role("button", name="Resign").click()

    def result(self, result):
        expect(self.page.locator(f'[data-result="{result}"]')).to_be_visible()

    def connection(self, state):
        expect(self.page.locator(f'[data-connection="{state}"]')).to_be_visible()


@pytest.fixture
def visit(new_context, online_site, relay):
    def visit(address, **options):
        player = Player(new_context(**options).new_page(), online_site)
        player.go(address)
        return player

    return visit
