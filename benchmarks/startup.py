"""Time the page's start in Chromium, beside a bare boot of the same trimmed Pyodide.

python benchmarks/startup.py [--slow]
"""

import argparse
import asyncio
import gzip
import mimetypes
import shutil
import socket
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median

import psutil
import uvicorn
from playwright.sync_api import Browser, Page, sync_playwright
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from crownhead.site.build import build_site
from crownhead.site.files import read_tree
from crownhead.site.npm import PYODIDE

BARE = {
    "bare.html": b'<link rel="icon" href="data:,"><script type="module" src="bare.js"></script>',
    "bare.js": b"""new Worker("bare-worker.js", { type: "module" }).onmessage = () => {
      document.documentElement.dataset.engine = "ready" }""",
    "bare-worker.js": b"""import { loadPyodide } from "./pyodide-%b/pyodide.mjs";
      await loadPyodide(); postMessage(0)"""
    % PYODIDE.version.encode(),
}
MILESTONES = {
    "board": "[data-piece]",
    "engine ready": "[data-engine=ready]",
    "answer": "[data-move]",
}
WATCH = """(milestones) => {
  window.reached = {};
  new MutationObserver(() => {
    for (const [name, selector] of Object.entries(milestones)) {
      if (document.querySelector(selector)) reached[name] ??= performance.now() / 1000;
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""
CHUNK = 32_768


class Host:
    """Serves gzipped files, as GitHub Pages does, over one line that all requests share."""

    def __init__(self, files: dict[str, bytes], megabits: float, round_trip: float) -> None:
        self._files = {name: gzip.compress(content, 6) for name, content in files.items()}
        self._seconds_a_byte, self._round_trip = 8e-6 / megabits, round_trip
        self._free_at = 0.0
        self.sent = 0
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        application = Starlette(routes=[Route("/{name:path}", self._respond)])
        server = uvicorn.Server(uvicorn.Config(application, log_level="error"))
        threading.Thread(target=server.run, args=[[listener]], daemon=True).start()

    async def _respond(self, request: Request) -> Response:
        await asyncio.sleep(self._round_trip)
        name = request.path_params["name"]
        headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=600", "ETag": '"1"'}
        if "If-None-Match" in request.headers:
            return Response(status_code=304, headers=headers)
        chunks = self._trickle(self._files[name])
        return StreamingResponse(chunks, headers=headers, media_type=mimetypes.guess_type(name)[0])

    async def _trickle(self, content: bytes) -> AsyncIterator[bytes]:
        for start in range(0, len(content), CHUNK):
            chunk = content[start : start + CHUNK]
            self._free_at = max(self._free_at, time.monotonic()) + len(chunk) * self._seconds_a_byte
            if (wait := self._free_at - time.monotonic()) > 0.002:
                await asyncio.sleep(wait)
            self.sent += len(chunk)
            yield chunk


@contextmanager
def quarter_speed() -> Iterator[None]:
    """Pause our browser three quarters of the time. DevTools' throttle would spare the worker."""
    finished = threading.Event()

    def throttle() -> None:
        while not finished.is_set():
            processes = psutil.Process().children(recursive=True)
            for action, seconds in [("suspend", 0.015), ("resume", 0.005)] * 10:
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        getattr(process, action)()
                time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def visit(page: Page, url: str, last: str, slow: bool) -> dict[str, float]:
    page.goto("about:blank")
    with quarter_speed() if slow else nullcontext():
        page.goto(url)
        page.wait_for_function(f"() => reached['{last}']", polling=100)
    return dict(page.evaluate("reached"))


def measure(browser: Browser, host: Host, slow: bool) -> dict[str, float]:
    figures = {}
    for name, entrance, last in [
        ("bare", "bare.html", "engine ready"),
        ("ours", "analyse.html", "answer"),
    ]:
        with browser.new_context() as context:
            context.set_default_timeout(120_000)
            context.add_init_script(f"({WATCH})({MILESTONES})")
            page, host.sent = context.new_page(), 0
            visits = {"cold": visit(page, host.url + entrance, last, slow)}
            figures[f"{name} cold: MB"] = host.sent / 1e6
            if name == "ours":
                page.wait_for_selector("[data-offline=ready]")
            visits["warm"] = visit(page, host.url + entrance, last, slow)
        for state, times in visits.items():
            figures |= {f"{name} {state}: {event}, s": at for event, at in times.items()}
    for state in visits:
        ours, bare = (figures[f"{name} {state}: engine ready, s"] for name in ("ours", "bare"))
        figures[f"ratio {state}"] = ours / bare
    return figures


def site_with_bare_page() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder))
        files = read_tree(Path(folder))
    stdlib = next(files[name] for name in files if name.startswith("python/stdlib."))
    runtime = f"pyodide-{PYODIDE.version}/"
    files[runtime + "python_stdlib.zip"] = gzip.decompress(stdlib)
    files[runtime + "pyodide-lock.json"] = PYODIDE.read("pyodide-lock.json")
    return files | BARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--slow", action="store_true", help="10 Mbit/s, 20 ms, a quarter of the CPU"
    )
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    host = Host(site_with_bare_page(), *((10, 0.02) if args.slow else (float("inf"), 0)))
    runs = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(args.runs):
            for name, figure in measure(browser, host, args.slow).items():
                runs[name].append(figure)
    for name, figures in runs.items():
        print(f"{name:30} {median(figures):6.2f}   ({min(figures):.2f} to {max(figures):.2f})")


if __name__ == "__main__":
    main()
