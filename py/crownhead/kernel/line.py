"""The line being searched, a ply at a time, with the game's last positions before its root.

Plies are numbered so that `ply & 1` is the side to move: the root is `ROOT + side`.
"""

from crownhead.compiler.language import Int64s, inline

from .draws import QUIET_PLY_LIMIT
from .moves import jumpers, steppers

ROOT = QUIET_PLY_LIMIT + 2
MAX_PLY = ROOT + 128
"""The search evaluates here. Captures, of which there are fewer than 40, are still played out."""
PLIES = MAX_PLY + 42

ROOT_SIDE = Int64s(1)
KEYS = Int64s(PLIES)
QUIET_PLIES = Int64s(PLIES)

BEST_LINES = Int64s(PLIES * PLIES)
"""For each ply, the best moves found from there on, ended by a zero."""


@inline
def is_drawn(own: int, other: int, kings: int, ply: int) -> bool:
    """Whether the move count has run out, or the position repeats.

    A position that comes again within the search is as good as drawn, since the same moves
    would bring it a third time. One from the game so far must have come twice already.
    """
    quiet_plies = QUIET_PLIES[ply]
    if quiet_plies >= QUIET_PLY_LIMIT:
        return jumpers(own, other, kings, ply & 1) | steppers(own, other, kings, ply & 1) != 0
    seen = 0
    for earlier in range(ply - 4, ply - quiet_plies - 1, -2):
        if KEYS[earlier] == KEYS[ply]:
            seen += 1
            if seen == 2 or earlier > ROOT + ROOT_SIDE[0]:
                return True
    return False


@inline
def end_best_line(ply: int) -> None:
    BEST_LINES[ply * PLIES] = 0


def extend_best_line(ply: int, move: int) -> None:
    """Make the best line from `ply` this move, followed by the best line from the next."""
    length = 0
    while move:
        BEST_LINES[ply * PLIES + length] = move
        move = BEST_LINES[(ply + 1) * PLIES + length]
        length += 1
    BEST_LINES[ply * PLIES + length] = 0
