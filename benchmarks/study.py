"""Time work on a large PDN archive: the command beside pydraughts, ten times the size, the page.

python benchmarks/study.py ARCHIVE.pdn {command,scale,page}
"""

import argparse
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
from playwright.sync_api import Page, sync_playwright

from crownhead.notation.pdn import read_records
from crownhead.notation.pdn.mainline import main_line
from crownhead.site.build import build_site

PEER_GAMES = 100
REVIEWED_PLIES = 60
WATCH_PAUSES = """() => {
  let last = performance.now();
  window.longest = 0;
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 10);
}"""


def check(file: Path, *options: str) -> float:
    """Run `crownhead pdn`, print its time and peak memory, and return the time."""
    command = [sys.executable, "-m", "crownhead", "pdn", str(file), *options]
    started, peak = perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        sleep(0.02)
    seconds = perf_counter() - started
    print(f"pdn {file.name} {' '.join(options)}: {seconds:.1f} s, {peak / 1e6:.0f} MB")
    return seconds


def command(archive: Path) -> None:
    """The peer needs most of an hour for the whole archive, so it is timed on the first games."""
    seconds = check(archive)
    check(archive, "--json")
    plies = sum(len(main_line(record).moves) for record in read_records(archive))
    games = [main_line(record).moves for record in islice(read_records(archive), PEER_GAMES)]
    draughts, started = import_module("draughts"), perf_counter()
    for moves in games:
        board = draughts.Board("english")
        for move in moves:
            board.push(draughts.Move(board, pdn_move=move))
    ours, theirs = plies / seconds, sum(map(len, games)) / (perf_counter() - started)
    print(f"plies a second: {ours:,.0f} against {theirs:,.0f} in pydraughts: {ours / theirs:.0f}x")


def scale(archive: Path) -> None:
    with TemporaryDirectory() as folder:
        larger = Path(folder, "ten-times.pdn")
        larger.write_bytes(archive.read_bytes() * 10)
        print(f"{check(larger) / check(archive):.1f} times the time")


@contextmanager
def timed(page: Page, name: str, until: str) -> Iterator[None]:
    started = perf_counter()
    yield
    page.wait_for_function("until => document.querySelector(until)", arg=until, polling=10)
    print(f"{name}: {perf_counter() - started:.2f} s")


def use(page: Page, archive: Path) -> None:
    page.wait_for_selector("[data-engine=ready]")
    page.evaluate(WATCH_PAUSES)
    with timed(page, "listed", "[data-game]"):
        page.set_input_files("input[type=file]", archive)
    with timed(page, "then indexed", "[data-continuation]"):
        pass
    for move, reply in ("11-15", "23-19"), ("23-19", "8-11"):
        with timed(page, f"position after {move}", f'[data-continuation="{reply}"]'):
            page.click(f'[data-continuation="{move}"] button')
    print(f"longest pause of the page: {page.evaluate('longest'):.0f} ms")

    lines = (main_line(record).moves for record in read_records(archive))
    game = next(moves for moves in lines if len(moves) == REVIEWED_PLIES)
    page.get_by_role("button", name="Open PDN").click()
    page.get_by_label("Or paste").fill(" ".join(game))
    page.get_by_role("button", name="Open the text").click()
    page.wait_for_selector("[data-move]")
    with timed(page, f"review of {REVIEWED_PLIES} plies", "[data-review=done]"):
        page.get_by_role("button", name="Review").click()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def page(archive: Path) -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(service_workers="block")
        tab.goto(f"http://127.0.0.1:{server.server_port}/analyse.html#view=collection")
        use(tab, archive)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (command, scale, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("part", choices=parts)
    args = parser.parse_args()
    parts[args.part](args.archive)
