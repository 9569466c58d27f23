"""Time `crownhead analyse --depth 8`, with its start, on the largest endings in the package.

    python benchmarks/endings.py

It counts the command's CPU time, which is what an idle machine takes.
"""

import resource
import subprocess
import sys
from random import Random
from statistics import median

from inputs import random_ending

from crownhead import Board
from crownhead.engine.tables.slices import packaged_pieces
from crownhead.rules.ruleset import RULE_SETS

ENDINGS, GOAL = 30, 0.5


def seconds_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_for(board: Board) -> float:
    options = [f"--rules={board.rules.name}", f"--size={board.size}", "--depth=8"]
    command = [sys.executable, "-m", "crownhead", "analyse", board.fen(), *options]
    before = seconds_so_far()
    subprocess.run(command, capture_output=True, check=True)
    return seconds_so_far() - before


def main() -> None:
    random = Random(2)
    for rules in filter(packaged_pieces, RULE_SETS):
        boards = [random_ending(random, rules, packaged_pieces(rules)) for _ in range(ENDINGS)]
        seconds_for(boards[0])  # This puts the kernels in the cache.
        times = list(map(seconds_for, boards))
        late = sum(seconds > GOAL for seconds in times)
        print(
            f"{rules.name} {rules.size}x{rules.size}, {packaged_pieces(rules)} pieces: "
            f"median {median(times):.2f} s, slowest {max(times):.2f} s, "
            f"{late} of {ENDINGS} over {GOAL} s"
        )


if __name__ == "__main__":
    main()
