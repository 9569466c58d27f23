"""Generating and playing moves through the Python API, beside the two draughts libraries.

    pip install --target PEER py-draughts==1.10.1
    python benchmarks/api.py PEER

Both libraries are imported as `draughts`, so one lives in a folder of its own, and each
contender runs in a fresh process.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from random import Random
from time import process_time
from typing import Any

SECONDS, LONGEST_GAME = 2, 80

Contender = tuple[Callable[[], Any], Callable[[Any], Any], Callable[[Any, Any], Any]]
"""How to get the starting board, a board's legal moves, and the board after a move."""


def crownhead(size: int) -> Contender:
    from crownhead import Board

    return lambda: Board(size), Board.legal_moves, Board.play


def pushed(board: Any, move: Any) -> Any:
    board.push(move)
    return board


def pydraughts() -> Contender:
    draughts = import_module("draughts")
    return lambda: draughts.Board("english"), lambda board: board.legal_moves(), pushed


def py_draughts(folder: str) -> Contender:
    sys.path.insert(0, folder)
    return import_module("draughts").AmericanBoard, lambda board: list(board.legal_moves), pushed


def plies_a_second(contender: Callable[..., Contender], *arguments: object) -> float:
    """Play random games: list the legal moves, then play one."""
    start, legal_moves, play = contender(*arguments)
    random, plies, started = Random(1), 0, process_time()
    while process_time() - started < SECONDS:
        board = start()
        for _ in range(LONGEST_GAME):
            if not (moves := legal_moves(board)):
                break
            board, plies = play(board, moves[int(random.random() * len(moves))]), plies + 1
    return plies / (process_time() - started)


def main(peer_folder: str) -> None:
    runs: dict[str, tuple[Any, ...]] = {
        "py-draughts": (py_draughts, peer_folder),
        "pydraughts": (pydraughts,),
        "crownhead 8x8": (crownhead, 8),
        "crownhead 10x10": (crownhead, 10),
    }
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        rates = {name: pool.submit(plies_a_second, *run).result() for name, run in runs.items()}
    for name, rate in rates.items():
        print(f"{name:<16} {rate:9,.0f} plies/s  {rate / rates['py-draughts']:6.2f}x py-draughts")


if __name__ == "__main__":
    main(sys.argv[1])
