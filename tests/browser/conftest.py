"""The built site, and browsers that fail a test on any error or third-party request."""

import shutil
import socket
import threading
from contextlib import ExitStack, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from crownhead.site import build
from crownhead.site.build import build_site

PATIENCE_MS = 180_000
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
REPORT_POLICY_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""
PROBE = """
import { bootPython } from "./boot.js";
const progress = [];
const python = bootPython((fraction) => progress.push(fraction));
python.catch(() => {});
onmessage = ({ data: { code, port } }) => python
  .then((pyodide) => pyodide.runPythonAsync(code))
  .then((value) => ({ value, progress }), (error) => ({ error: `${error}` }))
  .then((answer) => port.postMessage(answer));
"""
ASK_PROBE = """(code) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  window.worker ??= new Worker("probe.js", { type: "module" });
  worker.postMessage({ code, port: port2 }, [port2]);
})"""
# This switch replaces Playwright's own, whose features are therefore named again.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AvoidUnnecessaryBeforeUnloadCheckSync BoundaryEventDispatchTracksNodeRemoval
    DestroyProfileOnBrowserClose DialMediaRouteProvider GlobalMediaControls HttpsUpgrades
    LensOverlay MediaRouter OptimizationHints PaintHolding RenderDocument
    ThirdPartyStoragePartitioning Translate
"""
THRIFTY_CHROMIUM = [
    f"--disable-features={','.join(UNWANTED_FEATURES.split())}",
    "--js-flags=--wasm-tiering-budget=500000000 --no-wasm-inlining --no-wasm-loop-unrolling",
]
"""A third of a short test's time would else go on the address bar's own pages, and on optimising
Python's interpreter. Code that runs for long, such as a search, is still optimised."""

expect.set_options(timeout=PATIENCE_MS)


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, help="how long the random clicker runs")
    parser.addoption("--seed", type=int, default=0, help="the random clicker's seed")
    parser.addoption("--steady", action="store_true", help="the clicker keeps one page and worker")


def pytest_collection_modifyitems(items):
    """Firefox runs the main flows only."""
    items[:] = [
        item
        for item in items
        if item.get_closest_marker("main_flow")
        or not hasattr(item, "callspec")
        or item.callspec.params.get("browser_name") != "firefox"
    ]


class HostedSite:
    """A static host with the site under a sub-path. It notes the path of each request."""

    def __init__(self, root):
        self.directory = root / "some" / "path"
        self.requests = []
        self.is_stopped = False
        handler = partial(SiteRequest, self, directory=root)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self._server.socket.listen(socket.SOMAXCONN)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/some/path/"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    @property
    def code(self):
        """The folder, relative to `url`, that holds the modules of web/."""
        return next(self.directory.glob("app-*")).name + "/"

    def stop(self):
        self.is_stopped = True
        self._server.shutdown()
        self._server.server_close()


class SiteRequest(SimpleHTTPRequestHandler):
    """A page asks for many small files, which this serves more cheaply than an ASGI stack."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, site, *arguments, **options):
        self.site = site
        with suppress(ConnectionError):
            super().__init__(*arguments, **options)

    def send_head(self):
        if self.site.is_stopped:
            raise ConnectionAbortedError  # The browser may have kept this connection open.
        del self.headers["If-Modified-Since"]  # It would miss a rebuild within the same second.
        self.site.requests.append(urlsplit(self.path).path.removeprefix("/some/path/"))
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def host_site(tmp_path_factory):
    with ExitStack() as servers:

        def host(relay=None):
            site = HostedSite(tmp_path_factory.mktemp("site"))
            servers.callback(site.stop)
            build_site(site.directory, relay)
            return site

        yield host


@pytest.fixture(scope="session")
def site(host_site):
    return host_site().url


@pytest.fixture
def publish_update(tmp_path, monkeypatch):
    """Build a hosted site again, with one style changed."""

    def publish(site):
        shutil.copytree(build.WEB, tmp_path / "web")
        with (tmp_path / "web" / "styles" / "base.css").open("a") as styles:
            styles.write("html { --edition: second }")
        monkeypatch.setattr(build, "WEB", tmp_path / "web")
        build_site(site.directory)
        site.requests.clear()

    return publish


@pytest.fixture
def bare_site(host_site):
    site = host_site()
    (site.directory / "probe.js").write_text(PROBE.replace("./", f"./{site.code}"))
    (site.directory / "probe.html").write_text('<link rel="icon" href="data:,">')
    return site


@pytest.fixture
def python_in(bare_site):
    """Give a page a worker with only Python in it, and return a function that runs code there."""

    def start(page):
        page.goto(bare_site.url + "probe.html")
        return lambda code: page.evaluate(ASK_PROBE, code)

    return start


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    """Launch the browser on the path if there is one, and else Playwright's own."""
    if browser_name == "firefox" and (path := shutil.which("firefox-esr")):
        return browser_type_launch_args | {"executable_path": path, "channel": "moz-firefox"}
    if browser_name == "chromium":
        options = {"executable_path": shutil.which("chromium"), "args": THRIFTY_CHROMIUM}
        return browser_type_launch_args | options
    return browser_type_launch_args


@pytest.fixture
def problems():
    """What went wrong in the browser. A test that provokes a problem clears the list."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def new_context(new_context, problems):
    def note_console_error(message):
        if message.type == "error":
            problems.append(f"{message.text} ({message.location['url']})")

    def note_third_party(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            problems.append(f"request to {request.url}")

    def watched(**options):
        # Storing the whole site in each new context would double the time of most tests.
        context = new_context(**{"service_workers": "block"} | options)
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
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        # Its preloading of stylesheets would itself break the content security policy.
        violations = page.evaluate(
            "axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)"
        )
        assert not [
            f"{violation['id']}: {node['html']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]

    return check
