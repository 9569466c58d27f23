"""The rules of movement.

A move is one bitboard: the squares whose contents it changes. Those are its origin, its
destination and the pieces it takes, so a king's round trip is just the pieces taken, and two
routes are the same integer exactly when they reach the same position.
"""

from collections.abc import Iterator

from crownhead.compiler.language import Slots, ctz, inline

from .geometry import BLACK, BOARD, END_ROWS, LONG, SHORT, bits

MAX_ROUTES = 8192
"""More than any position has; a test derives the bound."""


@inline
def movers(pieces: int, kings: int, side: int) -> tuple[int, int]:
    """Return those of a side's pieces that may go down the board, and up: men only go forward."""
    crowned = pieces & kings
    return pieces if side == BLACK else crowned, crowned if side == BLACK else pieces


@inline
def victims(pieces: int, kings: int, side: int, prey: int, empty: int) -> int:
    """Return the prey that `pieces` can take with their next hop."""
    down, up = movers(pieces, kings, side)
    short = (down << SHORT) & (empty >> SHORT) | (up >> SHORT) & (empty << SHORT)
    long = (down << LONG) & (empty >> LONG) | (up >> LONG) & (empty << LONG)
    return (short | long) & prey


@inline
def jumpers(own: int, other: int, kings: int, side: int) -> int:
    """Return the pieces that can capture. If there is one, every legal move is a capture."""
    down, up = movers(own, kings, side)
    empty = BOARD ^ own ^ other
    below = (other & empty >> SHORT) >> SHORT | (other & empty >> LONG) >> LONG
    above = (other & empty << SHORT) << SHORT | (other & empty << LONG) << LONG
    return down & below | up & above


@inline
def step_targets(own: int, other: int, kings: int, side: int) -> tuple[int, int, int, int]:
    """Return the empty squares that a piece can step to, in each of the `DIRECTIONS`."""
    down, up = movers(own, kings, side)
    empty = BOARD ^ own ^ other
    return down << SHORT & empty, down << LONG & empty, up >> LONG & empty, up >> SHORT & empty


@inline
def steppers(own: int, other: int, kings: int, side: int) -> int:
    """Return the pieces that have an empty square to step to."""
    down_short, down_long, up_long, up_short = step_targets(own, other, kings, side)
    return down_short >> SHORT | down_long >> LONG | up_long << LONG | up_short << SHORT


def steps(own: int, other: int, kings: int, side: int) -> Iterator[int]:
    """Yield the moves that take nothing. They are legal only while there are no `jumpers`."""
    down_short, down_long, up_long, up_short = step_targets(own, other, kings, side)
    for target in bits(down_short):
        yield target | target >> SHORT
    for target in bits(down_long):
        yield target | target >> LONG
    for target in bits(up_long):
        yield target | target << LONG
    for target in bits(up_short):
        yield target | target << SHORT


def add_chains(
    found: Slots, end: int, at: int, move: int, crowned: int, side: int, prey: int, empty: int
) -> int:
    """Append every way to finish the jump of the piece on `at`, and return the list's new end.

    A taken piece leaves `prey` but never joins `empty`: it blocks until the move is over.
    `crowned` never changes, so a man who reaches the far row has nowhere to go on to.
    """
    next_victims = victims(at, crowned, side, prey, empty)
    if not next_victims:
        found[end] = move ^ at
        return end + 1
    for victim in bits(next_victims):
        landing = 1 << (2 * ctz(victim) - ctz(at))
        end = add_chains(found, end, landing, move | victim, crowned, side, prey ^ victim, empty)
    return end


@inline
def add_jumps(
    found: Slots, end: int, able: int, own: int, other: int, kings: int, side: int
) -> int:
    """Append a move for each route of the `able` jumpers, and return the list's new end."""
    for origin in bits(able):
        crowned = BOARD if origin & kings else 0
        empty = BOARD ^ own ^ other ^ origin
        end = add_chains(found, end, origin, origin, crowned, side, other, empty)
    return end


def add_moves(found: Slots, end: int, own: int, other: int, kings: int, side: int) -> int:
    """Append the legal moves, one for each route, and return the list's new end."""
    if able := jumpers(own, other, kings, side):
        return add_jumps(found, end, able, own, other, kings, side)
    for move in steps(own, other, kings, side):
        found[end] = move
        end += 1
    return end


@inline
def play(own: int, other: int, kings: int, move: int) -> tuple[int, int, int]:
    """Return `own`, `other` and `kings` after a move, as the next player sees them."""
    ends = move & ~other
    changed_kings = ends if ends & kings else ends & ~own & END_ROWS
    return other & ~move, own ^ ends, (kings & ~(move & other)) ^ changed_kings
