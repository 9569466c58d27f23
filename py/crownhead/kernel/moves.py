"""The rules of movement.

A move is one bitboard: the squares whose contents it changes. Those are its origin, its
destination and the pieces it takes, so a king's round trip is just the pieces taken, and two
routes are the same integer exactly when they reach the same position.
"""

from collections.abc import Iterator

from crownhead.compiler.language import Slots, ctz, inline

from .geometry import BLACK, BOARD, DIRECTIONS, END_ROWS, bits, shift

MAX_ROUTES = 8192
"""More than any position has; a test derives the bound."""


@inline
def movers(pieces: int, kings: int, side: int, direction: int) -> int:
    """Return those of a side's pieces that may go in a direction: men only go forward."""
    forward = side == BLACK if direction > 0 else side != BLACK
    return pieces if forward else pieces & kings


@inline
def victims(pieces: int, kings: int, side: int, prey: int, empty: int) -> int:
    """Return the prey that `pieces` can take with their next hop."""
    found = 0
    for direction in DIRECTIONS:
        ahead = shift(movers(pieces, kings, side, direction), direction)
        found |= ahead & shift(empty, -direction)
    return found & prey


@inline
def jumpers(own: int, other: int, kings: int, side: int) -> int:
    """Return the pieces that can capture. If there is one, every legal move is a capture."""
    empty = BOARD ^ own ^ other
    found = 0
    for direction in DIRECTIONS:
        open_prey = shift(empty, -direction) & other
        found |= movers(own, kings, side, direction) & shift(open_prey, -direction)
    return found


@inline
def steppers(own: int, other: int, kings: int, side: int) -> int:
    """Return the pieces that have an empty square to step to."""
    found = 0
    for direction in DIRECTIONS:
        found |= movers(own, kings, side, direction) & shift(BOARD ^ own ^ other, -direction)
    return found


def steps(own: int, other: int, kings: int, side: int) -> Iterator[int]:
    """Yield the moves that take nothing. They are legal only while there are no `jumpers`."""
    empty = BOARD ^ own ^ other
    for direction in DIRECTIONS:
        targets = shift(movers(own, kings, side, direction), direction) & empty
        for target in bits(targets):
            yield target | shift(target, -direction)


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
