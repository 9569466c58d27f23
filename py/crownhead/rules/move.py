"""Moves as players write them, and how the kernel's moves are spelled."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from crownhead.errors import InvalidMoveError, excerpt
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side
from crownhead.rules.squares import LETTER_NAMES, SQUARE_OF, row_and_column, square_named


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


Moves = tuple[Move, ...]


class LetteredMove(Move):
    """A move that is written as in chess. Its squares are still numbers."""

    __slots__ = ()

    def __str__(self) -> str:
        return ("x" if self.captures else "-").join(map(LETTER_NAMES.__getitem__, self.path))


def distinct(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Keep the first of the routes that reach the same position."""
    first: dict[int, Move] = {}
    for move in moves:
        first.setdefault(move.bits, move)
    return tuple(first.values())


def crowning_hop(move: Move, mover: Side, rules: Rules) -> int:
    """If the move crowns a man, return where in its path: at the end, or on the way."""
    far_row, last = rules.size - 1 if mover is Side.BLACK else 0, len(move.path) - 1
    on_the_way = range(1, last) if rules.crowns_in_passing else ()
    rows = ((hop, row_and_column(move.path[hop], rules.size)[0]) for hop in on_the_way)
    return next((hop for hop, row in rows if row == far_row), last)


_SEPARATOR = r"(?:->|--|[-x:\xd7\u2010-\u2015\u2212\u30fc\u2192])"
_MOVE_TEXT = re.compile(rf"\s*\d{{1,3}}(?:(?:\s*{_SEPARATOR}\s*|\s+)\d{{1,3}})+[\s!?*]*")
_LETTERED_SQUARE = re.compile(r"[a-h][1-8](?!\d)")
_SHORTHAND = re.compile(r"\s*([a-h])([:x]?[a-h][1-8].*)")
CYRILLIC_TWINS = str.maketrans("\u0430\u0441\u0435\u0445", "acex")


@lru_cache(1 << 12)
def read_squares(text: str, is_lettered: bool = False) -> tuple[int, ...]:
    """Return the squares that move text names. Whether it says `-` or `x` does not matter."""
    plain = unicodedata.normalize("NFKC", text).lower()
    if is_lettered:
        plain = plain.translate(CYRILLIC_TWINS)
        plain = _LETTERED_SQUARE.sub(lambda name: f" {square_named(name[0])}", plain)
    if not _MOVE_TEXT.fullmatch(plain):
        code, advice = "move_text", "11-15 or 15x22"
        if is_lettered:
            code, advice = "move_letters", "c3-d4 or d4xf6"
        raise InvalidMoveError(
            code, '"{text}" is not a move: write it like ' + advice, text=excerpt(text)
        )
    return tuple(map(int, re.findall(r"\d+", plain)))


@lru_cache(1 << 12)
def possible_squares(text: str, is_lettered: bool) -> tuple[tuple[int, ...], ...]:
    """Return each way to read move text. Russian books give only the origin's file, as in cd4."""
    short = is_lettered and _SHORTHAND.fullmatch(text.lower().translate(CYRILLIC_TWINS))
    if not short:
        return (read_squares(text, is_lettered),)
    origins = (name for name in LETTER_NAMES.values() if name[0] == short[1])
    return tuple(read_squares(origin + short[2], is_lettered) for origin in origins)


@cache
def neighbours(rules: Rules) -> frozenset[tuple[int, ...]]:
    """Return the pairs of squares that are one step apart."""
    geometry, square_of = rules.kernel("geometry"), SQUARE_OF[rules.size]
    return frozenset(
        (square_of[origin], square_of[target])
        for origin in square_of
        for direction in geometry.DIRECTIONS
        if (target := geometry.shift(origin, direction)) in square_of
    )


def spell_route(route: tuple[tuple[int, ...], tuple[int, ...], int], rules: Rules) -> Move:
    """Turn one of the kernel's routes into a `Move`."""
    path, taken, bits = route
    square_of, kind = SQUARE_OF[rules.size].__getitem__, LetteredMove if rules.is_lettered else Move
    return kind(tuple(map(square_of, path)), tuple(map(square_of, taken)), bits)
