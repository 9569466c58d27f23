"""Measure the play screen in Chromium: input while Master thinks, replies, and many saved games.

python benchmarks/play.py {thinking,saved} [--size 8|10]
"""

import argparse
from collections import defaultdict
from random import Random
from time import perf_counter
from urllib.parse import urldefrag

from page import FRAME_GAPS, SELECT, Samples, milliseconds, opened, press, print_samples
from playwright.sync_api import Page

from crownhead.app.play.records import write_record
from crownhead.app.play.sitting import Setup, Sitting
from crownhead.engine.levels import Level

ROUNDS = 6
SAVED_GAMES = 5000
MY_TURN = "square(':is(.movable, .forced)')"
MOVE = "square('.target').click()"
STORE = """([record, count]) => new Promise((resolve) => {
  const request = indexedDB.open("crownhead-games");
  request.onsuccess = () => {
    const transaction = request.result.transaction("games", "readwrite");
    for (let started = 0; started < count; started++) {
      transaction.objectStore("games").put({ ...record, started }, [started]);
    }
    transaction.oncomplete = resolve;
  };
})"""


def thinking(page: Page, url: str, size: int) -> Samples:
    samples: Samples = defaultdict(list)
    for level in Level:
        page.goto(f"{url}#level={level}&size={size}")
        page.wait_for_selector(f".seat:has-text('{level}')")
        for _ in range(2):
            page.evaluate(SELECT)
            samples[f"{level}'s reply, ms"].append(milliseconds(page, MOVE, MY_TURN))
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    # Away from the opening book, so that Master has to think.
    fen = {8: "B:W22-24,26-32:B1-8,11,12", 10: "B:W33-50:B1-18"}[size]
    page.goto(f"{url}#size={size}&fen={fen}")
    page.wait_for_function("() => !location.hash.includes('fen')")
    for _ in range(ROUNDS):
        samples["select at 4x, ms"].append(milliseconds(page, SELECT, "square('.target')"))
        samples["move at 4x, ms"].append(milliseconds(page, MOVE, "!square('.target')"))
        samples["frame at 4x, ms"] += page.evaluate(FRAME_GAPS)
        samples["undo at 4x, ms"].append(milliseconds(page, "button('Undo').click()", MY_TURN))
        page.wait_for_timeout(300)
    return samples


def saved(page: Page, url: str, size: int) -> Samples:
    def resumes() -> list[float]:
        times = []
        for _ in range(3):
            started = perf_counter()
            page.reload()
            page.wait_for_selector("[data-ply]")
            times.append(1000 * (perf_counter() - started))
        return times

    sitting, random = Sitting.begin(Setup(size=size)), Random(0)
    while not sitting.outcome:
        sitting.play(random.choice(sitting.game.board.legal_moves()))
    page.goto(f"{url}#mode=two&size={size}")
    page.wait_for_selector(".seat:has-text('Red')")
    page.evaluate(f"{SELECT}, {MOVE}")
    page.wait_for_selector("[data-ply]")
    samples = {"resume, no games, ms": resumes()}
    page.evaluate(STORE, [write_record(sitting), SAVED_GAMES])
    samples["resume, 5,000, ms"] = resumes()
    listed = "document.querySelector('.play-games li')"
    samples["list, ms"] = [milliseconds(page, "button('Your games').click()", listed)]
    started = perf_counter()
    with page.expect_download(timeout=0):
        press(page, "Export as PDN")
    return samples | {f"export, {sitting.game.node.ply} plies, s": [perf_counter() - started]}


def main() -> None:
    measures = {"thinking": thinking, "saved": saved}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--size", type=int, choices=(8, 10), default=8)
    args = parser.parse_args()
    with opened("index.html") as page:
        print_samples(measures[args.measure](page, urldefrag(page.url).url, args.size))


if __name__ == "__main__":
    main()
