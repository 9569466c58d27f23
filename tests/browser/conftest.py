"""The built site, and browsers that fail a test on any error or third-party request."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from crownhead.site.build import build_site
from crownhead.site.server import SiteHandler, SiteServer

PATIENCE_MS = 60_000
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
REPORT_POLICY_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""

expect.set_options(timeout=PATIENCE_MS)


class HostedSite:
    """A server with the site under a sub-path. It notes each request, and can be switched off."""

    def __init__(self, root):
        self.directory = root / "some" / "path"
        self.requests = []
        self.running = True
        site = self

        class Handler(SiteHandler):
            def do_GET(self):
                if site.running:
                    site.requests.append(urlsplit(self.path).path.removeprefix("/some/path/"))
                    super().do_GET()
                else:
                    self.close_connection = True

        self.server = SiteServer(root, handler=Handler)
        self.origin = self.server.origin
        self.url = f"{self.origin}/some/path/"

    def stop(self):
        self.running = False


@pytest.fixture(scope="session")
def host_site(tmp_path_factory):
    with ExitStack() as servers:

        def host(relay=None):
            site = HostedSite(tmp_path_factory.mktemp("site"))
            build_site(site.directory, relay)
            servers.enter_context(site.server)
            return site

        yield host


@pytest.fixture(scope="session")
def site(host_site):
    return host_site().url


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name == "firefox":
        firefox = shutil.which("firefox-esr") or shutil.which("firefox")
        installed = {"channel": "moz-firefox", "executable_path": firefox}
    else:
        installed = {"executable_path": shutil.which("chromium")}  # None means Playwright's own.
    return browser_type_launch_args | installed


@pytest.fixture
def problems():
    """What went wrong in the browser. A test that provokes a problem clears the list."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_context(new_context, problems):
    def note_console_error(message):
        if message.type == "error":
            problems.append(f"{message.text} ({message.location['url']})")

    def note_third_party(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            problems.append(f"request to {request.url}")

    def watched(**options):
        context = new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_POLICY_VIOLATIONS)
        context.on("console", note_console_error)
        context.on("weberror", lambda event: problems.append(event.error.stack or str(event.error)))
        context.on("request", note_third_party)
        return context

    return watched


@pytest.fixture(scope="session")
def check_accessibility():
    axe = AXE.read_text(encoding="utf-8")

    def check(page):
        page.evaluate(axe)
        violations = page.evaluate("axe.run().then((results) => results.violations)")
        assert not [
            f"{violation['id']}: {node['html']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]

    return check
