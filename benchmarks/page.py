"""Measure the page in Chromium while the engine searches: its answers, frames and speed.

python benchmarks/page.py [--size 8|10]
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from startup import Host

from crownhead import Board, Engine
from crownhead.app.host import Evaluation
from crownhead.site.build import build_site
from crownhead.site.files import read_tree

ROUNDS = 8
EVALUATIONS: tuple[Evaluation, ...] = ("learned", "classic")
EMBEDDING = b"""<link rel="icon" href="data:,"><script src="embed.js" async></script>
<crownhead-calculator></crownhead-calculator>"""
OVERHEAR = """
  window.heard = [];
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => {
        const nodes = data[0] === "{" && JSON.parse(data).view?.analysis?.nodes;
        if (nodes) heard.push([performance.now() / 1000, nodes]);
      });
    }
  };
  window.button = (name) =>
    [...document.querySelectorAll("button")].find((one) => one.innerText === name);
  window.square = (selector) => document.querySelector(`[data-square]${selector}`);
  window.frame = () => new Promise(requestAnimationFrame);
"""
TIME_TO_FRAME = """async () => {
  const [address, started] = [location.href, performance.now()];
  %s;
  do await frame(); while (!(%s));
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - started;
}"""
FRAME_GAPS = """async () => {
  const times = [];
  while (times.length < 20) times.push(await frame());
  return times.slice(1).map((time, index) => time - times[index]);
}"""
ANSWERED = "location.href !== address"
SELECT = "square(':is(.movable, .forced)').click()"

Samples = dict[str, list[float]]


def milliseconds(page: Page, action: str, shown: str) -> float:
    return float(page.evaluate(TIME_TO_FRAME % (action, shown)))


def press(page: Page, name: str) -> None:
    page.evaluate("(name) => button(name).click()", name)


def let_search(page: Page) -> None:
    page.wait_for_selector("[aria-busy=true] [data-move]")
    page.wait_for_timeout(250)


def answers(page: Page) -> Samples:
    """Time from a click during a search to the frame that shows Python's answer."""
    stops, edits, switches = [], [], []
    press(page, "Until stopped")
    press(page, "Set up")
    for _ in range(ROUNDS):
        let_search(page)
        edits.append(milliseconds(page, "square('[data-square=\"2\"]').click()", ANSWERED))
        let_search(page)
        stops.append(milliseconds(page, "button('Stop').click()", "!button('Stop').offsetParent"))
        press(page, "Analyse")
    press(page, "Done")
    for _ in range(ROUNDS):
        for action, name in ("Play from here", "play"), ("Analyse", "analyse"):
            shown = f"document.querySelector('[data-screen={name}] .movable')"
            switches.append(milliseconds(page, f"button('{action}').click()", shown))
            page.wait_for_timeout(250)
    return {"edit, ms": edits, "stop, ms": stops, "to or from a game, ms": switches}


def answers_with_threads(page: Page) -> Samples:
    """Only a second visit has them."""
    press(page, "Learned")
    page.reload()
    page.wait_for_selector("[data-engine=ready] [data-move]")
    threads = page.locator("html").get_attribute("data-threads")
    return {f"{threads} threads: {name}": times for name, times in answers(page).items()}


def throttled(page: Page) -> Samples:
    """Select and move, during a search, with the page's thread at a quarter of its speed."""
    inputs, gaps = [], []
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for _ in range(ROUNDS):
        let_search(page)
        inputs.append(milliseconds(page, SELECT, "square('.target')"))
        inputs.append(milliseconds(page, "square('.target').click()", "!square('.target')"))
        gaps += page.evaluate(FRAME_GAPS)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return {"input at 4x, ms": inputs, "frame at 4x, ms": gaps}


def speeds(page: Page, size: int) -> Samples:
    """Search the start with each evaluation, in the page and then under wasmtime."""
    samples: Samples = {}
    for name in "Set up", "Start position", "Done":
        press(page, name)
    for evaluation in EVALUATIONS:
        press(page, evaluation.title())
        press(page, "Until stopped")
        let_search(page)
        page.evaluate("heard.length = 0")
        page.wait_for_timeout(3000)
        (start, first), *_, (end, last) = page.evaluate("heard")
        press(page, "Stop")
        engine = Engine(evaluation)
        engine.analyse(Board(size), depth=1)
        native = engine.analyse(Board(size), time=3)
        ours, theirs = (last - first) / (end - start), native.nodes / native.seconds
        samples[f"{evaluation}, M nodes/s"] = [ours / 1e6]
        samples[f"{evaluation} / wasmtime"] = [ours / theirs]
    return samples


@cache
def serve_site() -> str:
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder))
        return Host(read_tree(Path(folder)) | {"host.html": EMBEDDING}, inf, 0).url


@contextmanager
def new_tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(locale="en")


@contextmanager
def opened(entrance: str) -> Iterator[Page]:
    """Open a page in a fresh browser, and wait until the site has stored itself."""
    url = serve_site() + entrance
    with new_tab() as page:
        page.add_init_script(OVERHEAR)
        page.goto(url)
        page.wait_for_selector("[data-offline=ready]")
        yield page


def print_samples(samples: Samples) -> None:
    print(f"{'':34}{'median':>8}{'worst':>8}")
    for name, figures in samples.items():
        print(f"{name:34}{median(figures):8.2f}{max(figures):8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, choices=(8, 10), default=8)
    size = parser.parse_args().size
    with opened(f"analyse.html#size={size}") as page:
        print_samples(
            answers(page) | throttled(page) | speeds(page, size) | answers_with_threads(page)
        )


if __name__ == "__main__":
    main()
