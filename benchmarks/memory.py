"""Weigh the tab in Chromium through both boards, both evaluations and the endgame tables.

python benchmarks/memory.py

Playwright has the tab keep a copy of every download, so this drives the browser without it.
"""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import urlopen

import psutil
from page import EVALUATIONS, OVERHEAR, serve_site
from websockets.sync.client import connect

SECONDS = 2.5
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
)
STANDING = """[...document.querySelectorAll(".analyse-engine :is(h2, [data-depth])")]
  .map((element) => element.innerText).join("; ")"""

Evaluate = Callable[[str], Any]


@contextmanager
def plain_tab(url: str) -> Iterator[Evaluate]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--no-sandbox", "--lang=en", "--remote-debugging-port=0"]
        command = ["chromium", *options, f"--user-data-dir={profile}", url]
        browser = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            assert browser.stderr
            address = next(line for line in browser.stderr if "ws://" in line).split("/")[2]
            time.sleep(SECONDS)
            targets = json.load(urlopen(f"http://{address}/json"))
            tab = next(target for target in targets if target["type"] == "page")
            with connect(tab["webSocketDebuggerUrl"], proxy=None) as socket:

                def evaluate(expression: str) -> Any:
                    call = {"method": "Runtime.evaluate", "params": {"expression": expression}}
                    socket.send(json.dumps({"id": 1, **call}))
                    answer = json.loads(socket.recv())["result"]
                    assert "exceptionDetails" not in answer, answer
                    return answer["result"].get("value")

                yield evaluate
        finally:
            browser.terminate()
            browser.wait()


def peak_megabytes() -> float:
    """Watch the largest tab's proportional set size for a while."""
    processes = psutil.Process().children(recursive=True)
    tabs = [each for each in processes if "--type=renderer" in " ".join(each.cmdline())]
    tab, sizes = max(tabs, key=lambda each: each.memory_info().rss), []
    for _ in range(5):
        time.sleep(SECONDS / 5)
        sizes.append(tab.memory_full_info().pss / 1e6)
    return float(max(sizes))


def main() -> None:
    with plain_tab(serve_site() + "analyse.html") as evaluate:
        while not evaluate("!!document.querySelector('[data-offline=ready] [data-move]')"):
            time.sleep(0.1)
        evaluate(OVERHEAR)
        for evaluation, positions in zip(EVALUATIONS, (POSITIONS, POSITIONS[:3]), strict=True):
            evaluate(f"button('{evaluation.title()}').click()")
            for position in positions:
                evaluate(f"location.hash = '{position}'")
                megabytes = peak_megabytes()
                standing = evaluate(STANDING)
                print(f"{megabytes:4.0f} MB  {evaluation}  {position:34} {standing}", flush=True)


if __name__ == "__main__":
    main()
