"""The rules of movement.

A move is one bitboard: the squares whose contents it changes. Those are its origin, its
destination and the pieces it takes, so a king's round trip is just the pieces taken, and two
routes are the same integer exactly when they reach the same position.

Where men take backward, those squares do not tell whether a jump crowns: it may end on the man's
own back row, or be crowned in passing. One that does holds its last square from `CROWN_SHIFT` up.
"""

from collections.abc import Iterator

from crownhead.compiler.language import Slots, ctz, inline, popcount

from . import (
    CROWNS_IN_PASSING,
    KINGS_FLY,
    MAY_DECLINE,
    MEN_TAKE_BACKWARD,
    MUST_TAKE_MOST,
    SIZE,
    flying,
)
from .geometry import BLACK, BOARD, END_ROWS, LONG, ROWS, SHORT, bits

MAX_ROUTES = 1024 if SIZE == 8 else 4096
"""The room for a list of moves. A test proves it enough for kings that do not fly. Where they do,
no position is known with more than 300, and `add_merged` stops at this."""
MERGES_ROUTES = MEN_TAKE_BACKWARD or KINGS_FLY
"""Whether a list holds a move only once. Perft counts that way too, by each game's custom."""

CROWN_SHIFT = 56
MAN, KING, NEW_KING = 0, BOARD, -1
"""The rank of a jumping piece. Each also serves as `kings`, wherever the piece stands."""

first_jump = most_taken = 0
"""Of the list of jumps being made, where it begins and the most pieces that one takes."""


@inline
def movers(pieces: int, kings: int, side: int) -> tuple[int, int]:
    """Return those of a side's pieces that may go down the board, and up: men only go forward."""
    crowned = pieces & kings
    return pieces if side == BLACK else crowned, crowned if side == BLACK else pieces


@inline
def victims(pieces: int, kings: int, side: int, prey: int, empty: int) -> int:
    """Return the prey that `pieces`, all of one rank if kings fly, can take with their next hop."""
    if KINGS_FLY and pieces & kings:
        return flying.victims(pieces, prey, empty)
    down, up = (pieces, pieces) if MEN_TAKE_BACKWARD else movers(pieces, kings, side)
    short = (down << SHORT) & (empty >> SHORT) | (up >> SHORT) & (empty << SHORT)
    long = (down << LONG) & (empty >> LONG) | (up >> LONG) & (empty << LONG)
    return (short | long) & prey


@inline
def jumpers(own: int, other: int, kings: int, side: int) -> int:
    """Return the pieces that can capture."""
    down, up = (own, own) if MEN_TAKE_BACKWARD else movers(own, kings, side)
    empty = BOARD ^ own ^ other
    below = (other & empty >> SHORT) >> SHORT | (other & empty >> LONG) >> LONG
    above = (other & empty << SHORT) << SHORT | (other & empty << LONG) << LONG
    if KINGS_FLY and own & kings:
        return down & below | up & above | flying.jumpers(own & kings, other, empty)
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


@inline
def due_jumpers(own: int, other: int, kings: int, side: int) -> int:
    """Return the `jumpers` if every legal move is a capture, or else none."""
    if MAY_DECLINE and steppers(own, other, kings, side):
        return 0
    return jumpers(own, other, kings, side)


def steps(own: int, other: int, kings: int, side: int) -> Iterator[int]:
    """Yield the moves that take nothing. They are legal only while no capture is due."""
    down_short, down_long, up_long, up_short = step_targets(own, other, kings, side)
    for target in bits(down_short):
        yield target | target >> SHORT
    for target in bits(down_long):
        yield target | target >> LONG
    for target in bits(up_long):
        yield target | target << LONG
    for target in bits(up_short):
        yield target | target << SHORT
    if KINGS_FLY:
        for step in flying.far_steps(own & kings, BOARD ^ own ^ other):  # noqa: UP028
            yield step


def landings(at: int, victim: int, rank: int, prey: int, empty: int) -> Iterator[int]:
    """Yield the squares on which the piece on `at` may land behind one of its `victims`."""
    if KINGS_FLY and rank:
        for landing in bits(flying.landings(at, victim, prey, empty)):  # noqa: UP028
            yield landing
    else:
        yield 1 << (2 * ctz(victim) - ctz(at))


@inline
def far_row(side: int) -> int:
    return ROWS[-1] if side == BLACK else ROWS[0]


@inline
def rank_on(landing: int, rank: int, side: int) -> int:
    """Return the rank with which a piece goes on from a landing.

    An English man on the far row stays one until the move is over, so has nowhere to go on to.
    """
    return NEW_KING if CROWNS_IN_PASSING and rank == MAN and landing & far_row(side) else rank


@inline
def finished(begun: int, at: int, rank: int, side: int) -> int:
    """Return the move of a jump that ends on `at`. `begun` is its origin and the pieces taken."""
    if MEN_TAKE_BACKWARD and (rank == NEW_KING or (rank == MAN and at & far_row(side))):
        return begun ^ at | at.bit_length() << CROWN_SHIFT
    return begun ^ at


@inline
def add_merged(found: Slots, end: int, move: int, taken: int) -> int:
    """Add a jump unless it is listed or outranked, drop any it outranks, and return the end."""
    global most_taken
    if MUST_TAKE_MOST and taken < most_taken:
        return end
    if MUST_TAKE_MOST and taken > most_taken:
        end, most_taken = first_jump, taken
    for index in range(first_jump, end):
        if found[index] == move:
            return end
    if end - first_jump == MAX_ROUTES:
        return end
    found[end] = move
    return end + 1


def add_chains(
    found: Slots, end: int, at: int, begun: int, rank: int, side: int, prey: int, empty: int
) -> int:
    """Append every way to finish a jump that goes on from `at`, and return the list's new end.

    A taken piece leaves `prey` but never joins `empty`: it blocks until the move is over.
    """
    for victim in bits(victims(at, rank, side, prey, empty)):
        for landing in landings(at, victim, rank, prey, empty):
            next_rank, so_far, spared = rank_on(landing, rank, side), begun | victim, prey ^ victim
            if victims(landing, next_rank, side, spared, empty):
                end = add_chains(found, end, landing, so_far, next_rank, side, spared, empty)
            elif MERGES_ROUTES:
                move = finished(so_far, landing, next_rank, side)
                end = add_merged(found, end, move, popcount(begun))
            else:
                found[end] = so_far ^ landing
                end += 1
    return end


@inline
def add_jumps(
    found: Slots, end: int, able: int, own: int, other: int, kings: int, side: int
) -> int:
    """Append the legal moves of the `able` jumpers, and return the list's new end."""
    global first_jump, most_taken
    if MERGES_ROUTES:
        first_jump, most_taken = end, 0
    for origin in bits(able):
        rank = KING if origin & kings else MAN
        empty = BOARD ^ own ^ other ^ origin
        end = add_chains(found, end, origin, origin, rank, side, other, empty)
    return end


def add_moves(found: Slots, end: int, own: int, other: int, kings: int, side: int) -> int:
    """Append the legal moves, and return the list's new end."""
    if able := jumpers(own, other, kings, side):
        end = add_jumps(found, end, able, own, other, kings, side)
        if not MAY_DECLINE:
            return end
    for move in steps(own, other, kings, side):
        found[end] = move
        end += 1
    return end


@inline
def play(own: int, other: int, kings: int, move: int) -> tuple[int, int, int]:
    """Return `own`, `other` and `kings` after a move, as the next player sees them."""
    ends = (move & BOARD if MEN_TAKE_BACKWARD else move) & ~other
    changed_kings = ends if ends & kings else ends & ~own & END_ROWS
    if MEN_TAKE_BACKWARD and move & other and not ends & kings:
        changed_kings = 1 << (move >> CROWN_SHIFT) >> 1
    return other & ~move, own ^ ends, (kings & ~(move & other)) ^ changed_kings
