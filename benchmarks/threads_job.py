"""The engines' side of threads.py. It runs under CPython and in the page, which has no `lab`."""

import asyncio
from statistics import geometric_mean

from crownhead import Board, Engine, Game

_engines: dict[int, Engine] = {}


async def warmed(threads: int, size: int) -> Engine:
    """A browser's workers, and its best compiler, take a moment."""
    if threads not in _engines:
        _engines[threads] = Engine(threads=threads, memory=16, book=False, tables=False)
        for _ in range(4):
            _engines[threads].analyse(Board(size), time=0.25)
            await asyncio.sleep(0.1)
    return _engines[threads]


async def speed_ups(threads: int, size: int, fens: list[str], depth: int) -> dict[str, float]:
    alone, team = await warmed(1, size), await warmed(threads, size)
    runs = []
    for fen in fens:
        for engine in alone, team:
            engine.clear()
            runs.append(engine.analyse(Board.from_fen(fen, size), depth=depth, lines=1))
    ones, teams = runs[::2], runs[1::2]
    rates = [sum(r.nodes for r in each) / sum(r.seconds for r in each) for each in (ones, teams)]
    sooner = geometric_mean(a.seconds / b.seconds for a, b in zip(ones, teams, strict=True))
    return {"M nodes/s alone": rates[0] / 1e6, "nodes/s": rates[1] / rates[0], "sooner": sooner}


async def reply(threads: int, size: int, moves: list[str], seconds: float) -> str:
    """Return the move to play after these."""
    engine, game = await warmed(threads, size), Game(Board(size))
    for move in moves:
        game.play(move)
    is_forced = len(game.board.distinct_moves()) == 1
    if is_forced:
        return str(game.board.legal_moves()[0])
    return str(engine.analyse(game, time=seconds, lines=1).best.move)
