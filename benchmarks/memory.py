"""Weigh the tab in Chromium: in the calculator, practice, games, every rule set, or refusals.

python benchmarks/memory.py calculator|practice|games|rules|refusals... [--first | --cores N]

Each line gives the peak of the tab's own memory, and that with its share of Chromium's code.
The tab is on its second visit, and so has threads, unless `--first`. All its workers live in its
process, so the memory that they share counts once.
Playwright has the tab keep a copy of every download, so this drives the browser without it.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import psutil
from bad_inputs import bad_files, bad_links
from page import EVALUATIONS, serve_site
from websockets.sync.client import ClientConnection, connect

from crownhead.app.practice import exercises
from crownhead.engine.levels import Level
from crownhead.rules.ruleset import RULE_SETS

SECONDS = 2.5
LONG_THINK = r"[2-9]\d(\.\d)?M positions"
"""The hash table has its full width after 17 million."""
SAMPLE_SECONDS = 0.02
GAMES, GAMES_A_ROUND = 200, 20
ADDRESS_BAR_PAGES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
SMALL_WINDOW = {"width": 320, "height": 200, "deviceScaleFactor": 1, "mobile": False}
REDUCED_MOTION = {"name": "prefers-reduced-motion", "value": "reduce"}
POSITIONS = (
    "size=8",
    "size=10",
    "fen=W:W18,31:B3,4",
    "fen=W:WK1,45:B4,20&size=10",
    "fen=B:W15:B7,10,14&size=10",
    "fen=B:W21,K22,26,31:B2,7,K10,12",
    "fen=W:W21,K22,26,K31:B2,K7,12",
    "fen=W:WK22,K26,K31,30:BK2,K7",
    "fen=W:W21,K22,26:B2,K7,12",
    "fen=W:WK17,K28,K29,K30:BK1,K15",
    "fen=W:WK14,K18,K23:BK4,K12,K29",
)
HELPERS = """
  window.all = (selector) => [...document.querySelectorAll(selector)];
  window.pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  new MutationObserver(() => window.onchanged?.())
    .observe(document, { subtree: true, childList: true, attributes: true });
  window.until = async (selector) => {
    while (!all(selector).some((element) => element.checkVisibility())) {
      await new Promise((resume) => (window.onchanged = resume));
    }
  };
  window.press = (name) => all("button").find((one) => one.innerText === name).click();
  window.clickAny = (selector) => {
    const found = all(selector);
    found[Math.floor(Math.random() * found.length)]?.click();
    return found.length;
  };
  window.playOut = async () => {
    all("[data-result] .button").at(-1)?.click(); // New game
    await until(".play-setup");
    while (await until(".movable, .forced, [data-result]"), clickAny(".movable, .forced")) {
      for (let hops = 0; hops < 99 && clickAny(".target, .landing"); hops++);
      await pause(0);
    }
  };
  window.playHint = async () => {
    await until(".movable, .forced");
    press("Hint");
    await until(".marks *");
    const [move] = all(".game-status")[0].innerText.match(/\\d+([-x]\\d+)+/);
    all(".move-entry input")[0].value = move;
    all(".move-entry")[0].requestSubmit();
    await until(".movable, .forced, .playout-feedback");
  };
  window.picker = Object.assign(document.createElement("input"), { type: "file" });
  window.drop = () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(picker.files[0]);
    const target = all(".library-backup")[0] ?? document.body;
    const event = { dataTransfer, bubbles: true, cancelable: true };
    target.dispatchEvent(new DragEvent("drop", event));
  };
"""
STANDING = 'all(".analyse-engine :is(h2, [data-depth])").map((each) => each.innerText).join("; ")'


def own_memory(process: psutil.Process) -> int:
    memory = process.memory_info()
    return int(memory.rss - memory.shared)


def largest_renderer(but: psutil.Process | None = None) -> psutil.Process:
    processes = [each for each in psutil.Process().children(recursive=True) if each != but]
    tabs = [each for each in processes if "--type=renderer" in " ".join(each.cmdline())]
    return max(tabs, key=lambda each: each.memory_info().rss)


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._process = largest_renderer()
        self._own = self._whole = 0
        self._settle()
        self._process = largest_renderer()  # By now, the tab has outgrown Chromium's own pages.

    def _settle(self) -> None:
        self.run(f"{HELPERS}; until('[data-offline=ready] [data-move]')")

    def visit_again(self, cores: int) -> None:
        """Reload into an isolated page, which Chromium gives a new process."""
        self.call("Emulation.setHardwareConcurrencyOverride", hardwareConcurrency=cores)
        first = self._process
        self.call("Page.reload")
        while not self.run("crossOriginIsolated"):
            time.sleep(0.2)
        self._settle()
        self._process = largest_renderer(but=first)
        self._own = self._whole = 0
        self.run("pause(3000)")
        threads = self.run("document.documentElement.dataset.threads")
        left = own_memory(first) if first.is_running() else 0
        self.report(f"{threads} threads; the first visit's process still has {left / 1e6:.0f} MB")

    def call(self, method: str, **params: Any) -> Any:
        """Run a DevTools command, and watch the tab's memory meanwhile."""
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while True:
            if (own := own_memory(self._process)) > self._own:
                self._own, self._whole = own, self._process.memory_full_info().pss
            with suppress(TimeoutError):
                answer = json.loads(self._socket.recv(timeout=SAMPLE_SECONDS))
                assert "result" in answer, answer
                return answer["result"]

    def run(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def go(self, fragment: str) -> None:
        self.run(f"location.hash = '{fragment}'; pause(300)")

    def pick(self, file: Path) -> None:
        """Have a file of the disk at hand for `drop`."""
        picker = self.call("Runtime.evaluate", expression="picker")["result"]["objectId"]
        self.call("DOM.setFileInputFiles", files=[str(file)], objectId=picker)

    def report(self, text: str) -> None:
        """Print the peaks since the last report."""
        print(f"{self._own / 1e6:4.0f} MB {self._whole / 1e6:4.0f} MB  {text}", flush=True)
        self._own = self._whole = 0

    def report_without_garbage(self, text: str) -> None:
        self.call("HeapProfiler.collectGarbage")
        self.run("pause(1000)")
        self._own = self._whole = 0
        counts = self.call("Memory.getDOMCounters")
        self.report(f"{text}, once garbage is collected: {counts}")


def loaded_page(address: str) -> dict[str, str]:
    """Wait for the tab to have its title: a script begun before that would be lost."""
    while True:
        time.sleep(SECONDS)
        targets: list[dict[str, str]] = json.load(urlopen(f"http://{address}/json"))
        for target in targets:
            if target["type"] == "page" and "Crownhead" in target["title"]:
                return target


@contextmanager
def plain_tab(url: str) -> Iterator[Tab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--no-sandbox", "--lang=en", "--remote-debugging-port=0"]
        options.append(f"--disable-features={ADDRESS_BAR_PAGES}")
        command = ["chromium", *options, f"--user-data-dir={profile}", url]
        browser = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            assert browser.stderr
            address = next(line for line in browser.stderr if "ws://" in line).split("/")[2]
            page = loaded_page(address)
            with connect(page["webSocketDebuggerUrl"], proxy=None, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            browser.terminate()
            browser.wait()


def calculator(tab: Tab) -> None:
    """Begin with a long think, so that the rest is weighed with the hash table at its largest."""
    tab.run("press('Until stopped')")
    while not re.search(LONG_THINK, tab.run(STANDING)):
        tab.run("pause(500)")
    tab.report(f"a long think: {tab.run(STANDING)}")
    tab.run("press('Standard')")
    for evaluation, positions in zip(EVALUATIONS, (POSITIONS, POSITIONS[:3]), strict=True):
        tab.run(f"press('{evaluation.title()}')")
        for position in positions:
            tab.go(position)
            tab.run(f"pause({1000 * SECONDS})")
            tab.report(f"{evaluation}  {position:34} {tab.run(STANDING)}")


def practice(tab: Tab) -> None:
    """Play the hinted move in every ending, three times over, after the calculator."""
    tab.go(POSITIONS[2])
    tab.run("until('[aria-busy=false] [data-move]')")
    tab.report("calculator")
    tab.run("all('[data-tab=practice]')[0].click(); until('.practice-endings')")
    for times in "once", "twice", "three times":
        for name in exercises():
            tab.go(f"mode=practice&ending={name}")
            tab.run("playHint()")
        tab.report(f"every ending, {times}")
    tab.report_without_garbage("at the end")


def games(tab: Tab) -> None:
    """Play random moves to the end on both boards, one game in ten against the computer."""
    tab.run("all('[data-tab=play]')[0].click(); until('.play-levels')")
    # Painting would take most of the time.
    tab.call("Emulation.setDeviceMetricsOverride", **SMALL_WINDOW)
    tab.call("Emulation.setEmulatedMedia", features=[REDUCED_MOTION])
    levels = cycle([*Level, *[Level.BEGINNER] * 5])
    for played in range(1, GAMES + 1):
        opponent = f"cpu&level={next(levels)}" if played % GAMES_A_ROUND in (1, 2) else "two"
        tab.go(f"mode={opponent}&size={10 if played % 4 == 2 else 8}")
        tab.run("playOut()")
        if played % GAMES_A_ROUND == 0:
            tab.report(f"{played} games")
        if played in (GAMES // 2, GAMES):
            tab.report_without_garbage(f"{played} games")


def rules(tab: Tab) -> None:
    """Analyse an opening and an ending under every rule set, three times over."""
    for times in "once", "twice", "three times":
        for each in RULE_SETS:
            for fen in "", "W:W21,K22,26:B2,K7":
                tab.go(f"rules={each.name}&size={each.size}&fen={fen}")
                tab.run("until('[data-move]').then(() => pause(1000))")
        tab.report(f"every rule set, {times}")
    tab.report_without_garbage("at the end")


def refusals(tab: Tab) -> None:
    def refuse(name: str, script: str) -> None:
        tab.run("for (const alert of all('[role=alert]')) alert.hidden = true")
        started = time.perf_counter()
        tab.run(f"{script}; until('[role=alert]')")
        seconds = time.perf_counter() - started
        words = tab.run("all('[role=alert]').find((each) => each.checkVisibility()).innerText")
        tab.report(f"{seconds:5.2f} s  {name:32} {words}")

    tab.run("until('[aria-busy=false] [data-move]')")
    tab.report("before")
    for name, game in bad_links():
        refuse(name, f"location.hash = 'game={game}'")
    tab.go(POSITIONS[0])
    with tempfile.TemporaryDirectory() as folder:
        for name, content in bad_files():
            if name.endswith(".crownhead"):
                tab.run("location.hash = 'view=library'; until('.library-backup')")
            (file := Path(folder, name)).write_bytes(content)
            tab.pick(file)
            refuse(name, "drop()")
            file.unlink()


def main() -> None:
    measures = {part.__name__: part for part in (calculator, practice, games, rules, refusals)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", choices=measures, nargs="+")
    parser.add_argument("--first", action="store_true", help="stay on the first visit")
    parser.add_argument("--cores", type=int, default=os.cpu_count(), help="tell the page of N")
    args = parser.parse_args()
    site = serve_site()
    for part in args.parts:
        with plain_tab(site + "analyse.html") as tab:
            if not args.first:
                tab.visit_again(args.cores)
            measures[part](tab)


if __name__ == "__main__":
    main()
