"""Moves as players write them, and how the kernel's moves are spelled."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from crownhead import kernel
from crownhead.errors import InvalidMoveError, excerpt
from crownhead.rules.squares import BIT_OF, SIZES, SQUARE_OF


class Move(NamedTuple):
    """One route of one piece. Get moves from a `Board`."""

    path: tuple[int, ...]
    """The origin, then each square landed on."""
    captures: tuple[int, ...]
    """The squares of the pieces taken, in order."""
    bits: int
    """The kernel's form, which is equal for routes that reach the same position."""

    def __str__(self) -> str:
        return ("x" if self.captures else "-").join(map(str, self.path))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def fits(self, squares: tuple[int, ...]) -> bool:
        """Whether `squares` are this move's two ends, with any of its landings between."""
        if squares[0] != self.path[0] or squares[-1] != self.path[-1]:
            return False
        landings = iter(self.path[1:-1])
        return all(square in landings for square in squares[1:-1])


_MOVE_TEXT = re.compile(
    r"\s*\d{1,3}(?:(?:\s*[-x:\xd7\u2010-\u2015\u2212\u30fc]\s*|\s+)\d{1,3})+[\s!?*]*"
)


def read_squares(text: str) -> tuple[int, ...]:
    """Return the squares that move text names. Whether it says `-` or `x` does not matter."""
    plain = unicodedata.normalize("NFKC", text).lower()
    if not _MOVE_TEXT.fullmatch(plain):
        raise InvalidMoveError(
            "move_text", '"{text}" is not a move: write it like 11-15 or 15x22', text=excerpt(text)
        )
    return tuple(map(int, re.findall(r"\d+", plain)))


def _steps(size: int) -> dict[int, Move]:
    geometry, square_of = kernel.load("geometry", size), SQUARE_OF[size]
    return {
        (origin | target) << 1 | (origin > target): Move(
            (square, square_of[target]), (), origin | target
        )
        for square, origin in BIT_OF[size].items()
        for direction in geometry.DIRECTIONS
        if (target := geometry.shift(origin, direction)) in square_of
    }


STEPS = {size: _steps(size) for size in SIZES}
"""By board size, every step, keyed by its bits and then whether it leaves the higher square."""


def spell_jump(bits: int, own: int, other: int, size: int) -> Iterator[Move]:
    """Yield each route of a legal jump: every order in which its victims can be hopped over."""
    geometry, square_of = kernel.load("geometry", size), SQUARE_OF[size]
    ends = bits & ~other

    def hop(at: int, goal: int, left: int, route: Move) -> Iterator[Move]:
        if not left and at == goal:
            yield route
        for direction in geometry.DIRECTIONS if left else ():
            victim = geometry.shift(at, direction) & left
            if landing := geometry.shift(victim, direction) & geometry.BOARD:
                path = (*route.path, square_of[landing])
                longer = Move(path, (*route.captures, square_of[victim]), bits)
                yield from hop(landing, goal, left ^ victim, longer)

    # A round trip has no ends to name its piece; only that piece can close the loop.
    for origin in geometry.bits(ends & own or own):
        yield from hop(origin, ends ^ origin, bits & other, Move((square_of[origin],), (), bits))
