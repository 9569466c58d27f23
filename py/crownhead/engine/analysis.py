"""What the engine is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import Any, Literal, NamedTuple

from crownhead.errors import CrownheadError
from crownhead.rules.board import Board
from crownhead.rules.move import Move

DEFAULT_SECONDS = 0.8

Verdict = Literal["win", "loss", "draw"]


class Limits(NamedTuple):
    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    lines: int | None = None
    average: float | None = None

    def bounded(self) -> Limits:
        is_open = all(limit is None for limit in (self.time, self.depth, self.nodes, self.average))
        return self._replace(time=DEFAULT_SECONDS) if is_open else self

    def check(self) -> None:
        for name, value in self._asdict().items():
            if value is not None and not 0 < value < inf:
                raise CrownheadError(
                    "limit", "{name} must be above zero, not {value}", name=name, value=value
                )


class Line(NamedTuple):
    """One move, and what follows it."""

    move: Move
    score: int
    """From the mover's side, with a man about 100. Proved wins score above 10,000."""
    pv: tuple[Move, ...]
    """The expected play, starting with `move`."""
    verdict: Verdict | None = None
    """Given only when proved, and for the position alone."""
    plies: int | None = None
    """To the end of the game with best play, this move included, when known exactly."""
    within: int | None = None
    """The most plies that the end can take, when one is in sight."""
    book: bool = False

    def as_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "score": self.score,
            "verdict": self.verdict,
            "plies": self.plies,
            "pv": [str(move) for move in self.pv],
        }


class Analysis(NamedTuple):
    board: Board
    depth: int
    """The deepest search that was finished, in plies."""
    nodes: int
    seconds: float
    lines: tuple[Line, ...]
    """Best first. There are none when the side to move has lost."""

    @property
    def best(self) -> Line:
        if not self.lines:
            side = self.board.turn.value
            raise CrownheadError("no_moves", "the game is over: {side} has no moves", side=side)
        return self.lines[0]

    def as_json(self) -> dict[str, Any]:
        return {
            "fen": self.board.fen(),
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
            "lines": [line.as_json() for line in self.lines],
        }


def spell_line(board: Board, moves: Iterable[int]) -> tuple[Move, ...]:
    """Turn the kernel's moves into `Move`s, as far as the first zero."""
    line = []
    for bits in moves:
        if not bits:
            break
        line.append(next(move for move in board.legal_moves() if move.bits == bits))
        board = board.play_unchecked(line[-1])
    return tuple(line)
