"""Plays through a written game in one call, to check and index whole archives."""

from crownhead.compiler.language import Int64s, wrap

from . import SIZE
from .moves import MAX_ROUTES, add_moves, play

MAX_PLIES = 2048
ORIGIN_SHIFT = 56

WRITTEN = Int64s(MAX_PLIES)
"""Each move, with the index of its origin's bit above it. A jump may give only its two ends;
`replay` leaves the whole move in its place."""
KEYS = Int64s(MAX_PLIES + 1)
"""The key of each position, from the start to the end."""
MOVES = Int64s(MAX_ROUTES)


def position_key(own: int, other: int, kings: int, side: int) -> int:
    return mixed(mixed(mixed(own << 5 | SIZE << 1 | side) ^ other) ^ kings)


def mixed(value: int) -> int:
    value = wrap(value * 0x2545F4914F6CDD1D)
    return wrap((value ^ value >> 29 & 0x7FFFFFFFF) * 0x5851F42D4C957F2D)


def meant_move(own: int, other: int, kings: int, side: int, written: int) -> int:
    """Return the one legal move that fits what is written, or 0."""
    if not own >> (written >> ORIGIN_SHIFT) & 1:
        return 0
    squares = written & (1 << ORIGIN_SHIFT) - 1
    meant = 0
    for index in range(add_moves(MOVES, 0, own, other, kings, side)):
        move = MOVES[index]
        if move == squares or move & ~other == squares:
            if meant and move != meant:
                return 0
            meant = move
    return meant


def replay(own: int, other: int, kings: int, side: int, plies: int) -> tuple[int, int, int, int]:
    """Return the position after the `WRITTEN` moves; its side is -1 if one could not be played."""
    for ply in range(plies):
        KEYS[ply] = position_key(own, other, kings, side)
        move = meant_move(own, other, kings, side, WRITTEN[ply])
        if not move:
            return own, other, kings, -1
        WRITTEN[ply] = move
        own, other, kings = play(own, other, kings, move)
        side ^= 1
    KEYS[plies] = position_key(own, other, kings, side)
    return own, other, kings, side
