"""Measure several threads beside one: nodes a second, the time to a depth, and a match at odds.

python benchmarks/threads.py [--browser] [--threads N] [--size 8|10] [--openings N]

The games are called as by `crownhead match --adjudicate`.
"""

import argparse
import asyncio
import json
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import threads_job
from page import opened

from crownhead import Game, Move, Rules
from crownhead.lab.match import play_pair, random_openings
from crownhead.lab.referee import Referee
from crownhead.lab.tally import Tally

DEPTHS = {8: 30, 10: 24}
"""One thread takes about as long over these as the calculator does on Fast."""
ODDS = 1.6
"""The single thread gets so many times as long."""
START_A_SECOND_PYTHON = """async () => {
  const { bootPython, fetchData } = await import(new URL("../boot.js", location.href));
  Object.assign(globalThis, { fetchData, secondPython: await bootPython(() => {}) });
}"""
GIVE_THE_NETWORK = """
import json, js
from functools import partial
files = {{{network!r}: (await js.fetchData({network!r})).to_bytes()}}
Engine = partial(Engine, loader=files.get)
"""

Job = Callable[..., Coroutine[None, None, Any]]
Runner = Callable[..., Any]
"""Takes a function of `threads_job` and its arguments, and returns its result."""


def run_here(job: Job, *arguments: object) -> Any:
    return asyncio.run(job(*arguments))


@contextmanager
def runner_in_chromium(rules: Rules) -> Iterator[Runner]:
    """Only a second visit is isolated."""
    with opened("index.html#mode=two") as page:
        with page.expect_worker() as worker:
            page.reload()
        page.wait_for_selector("[data-engine=ready]")
        worker.value.evaluate(START_A_SECOND_PYTHON)
        run = partial(worker.value.evaluate, "(code) => secondPython.runPythonAsync(code)")
        run(Path(threads_job.__file__).read_text(encoding="utf-8"))
        run(GIVE_THE_NETWORK.format(network=rules.data_file("network")))
        yield lambda job, *given: json.loads(run(f"json.dumps(await {job.__name__}(*{given!r}))"))


def choose(run: Runner, threads: int, seconds: float, game: Game) -> Move:
    moves = [str(move) for move in game.moves]
    return game.board.parse_move(run(threads_job.reply, threads, game.board.size, moves, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--size", type=int, choices=DEPTHS, default=8)
    parser.add_argument("--openings", type=int, default=50)
    parser.add_argument("--time", type=float, default=0.025, help="the team's, a move")
    args = parser.parse_args()
    rules = Rules.of(size=args.size)
    openings, referee = random_openings(rules, args.openings, seed=21), Referee(rules)
    fens = [each.game().board.fen() for each in openings]
    with runner_in_chromium(rules) if args.browser else nullcontext(run_here) as run:
        speed_ups = run(threads_job.speed_ups, args.threads, args.size, fens, DEPTHS[args.size])
        print(", ".join(f"{name} {ratio:.2f}" for name, ratio in speed_ups.items()))
        team = partial(choose, run, args.threads, args.time)
        alone = partial(choose, run, 1, ODDS * args.time)
        tally = Tally(tuple(play_pair((team, alone), each, referee) for each in openings))
    low, high = tally.interval
    score = f"{tally.score:.1%} ({low:.1%} to {high:.1%}) over {2 * len(openings)} games"
    print(f"against one thread on {ODDS} times as long: {score}")


if __name__ == "__main__":
    main()
