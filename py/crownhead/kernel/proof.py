"""Proofs about a position alone, by a search with no evaluation, pruning or history.

Each call has a budget of nodes. One that runs out answers `UNSETTLED`, but keeps what it has
proved, so that the next call gets further.
"""

from crownhead.compiler.language import Int64s, inline, popcount, shared

from .endgame import probe as tables
from .hashing import key_of, stir
from .moves import MAX_ROUTES, add_moves, due_jumpers, play, steppers

UNSETTLED = -1
LONGEST_WIN, LONGEST_HOLD = 60, 12

# Only the leader proves, so its helpers need no copies of the large arrays.
MOVES = shared(Int64s((LONGEST_WIN + 42) * MAX_ROUTES))
LINE = Int64s(LONGEST_WIN)
FACTS = 1 << 18
KNOWN = shared(Int64s(3 * FACTS))
"""A key, the fewest plies known to be enough, and the most known to be too few."""

prover = must_win = table_pieces = budget = salt = 0


def set_goal(side: int, win: bool, most_pieces: int, nodes: int, edition: int) -> None:
    """Try to show that `side` ends the game as winner, or else that it reaches a proved draw
    or better. A new `edition` of the tables makes earlier failures void."""
    global prover, must_win, table_pieces, budget, salt
    prover, must_win, table_pieces, budget = side, win, most_pieces, nodes
    salt = stir(4 * edition + 2 * win + side)


@inline
def table_answer(own: int, other: int, kings: int, side: int) -> int:
    """Return whether the tables meet the goal, for a mover who has no capture due."""
    if popcount(own | other) > table_pieces:
        return UNSETTLED
    result = tables.probe(own, other, kings, side)
    if result == tables.UNKNOWN:
        return UNSETTLED
    if result == tables.DRAW:
        return not must_win
    if (result == tables.WIN) != (side == prover):
        return False
    return UNSETTLED if must_win else True


def succeeds(own: int, other: int, kings: int, side: int, plies: int, first: int) -> int:
    """Return whether the prover meets its goal within `plies`, or `UNSETTLED`."""
    global budget
    budget -= 1
    able = due_jumpers(own, other, kings, side)
    if not able:
        if not steppers(own, other, kings, side):
            return side != prover
        if (answer := table_answer(own, other, kings, side)) != UNSETTLED:
            return answer
    if plies <= 0 and (must_win or not able):
        return False
    key = key_of(own, other, kings, side) ^ salt
    at = 3 * (key >> 32 & FACTS - 1)
    if KNOWN[at] == key and not KNOWN[at + 2] < plies < KNOWN[at + 1]:
        return plies >= KNOWN[at + 1]
    if budget < 0:
        return UNSETTLED
    answer, end = side != prover, add_moves(MOVES, first, own, other, kings, side)
    for index in range(first, end):
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        answer = succeeds(next_own, next_other, next_kings, side ^ 1, max(plies - 1, 0), end)
        if answer == UNSETTLED:
            return UNSETTLED
        if answer == (side == prover):
            break
    if KNOWN[at] != key:
        KNOWN[at], KNOWN[at + 1], KNOWN[at + 2] = key, LONGEST_WIN + 1, -1
    KNOWN[at + (1 if answer else 2)] = plies
    return answer


def fewest_plies(own: int, other: int, kings: int, side: int, limit: int, first: int) -> int:
    """Return the fewest plies that the prover needs, more than `limit` if so, or `UNSETTLED`."""
    for plies in range(side == prover, limit + 1, 2):
        if answer := succeeds(own, other, kings, side, plies, first):
            return UNSETTLED if answer == UNSETTLED else plies
    return limit + 1


def perfect_line(own: int, other: int, kings: int, side: int, length: int) -> bool:
    """Write to `LINE` the best play for both sides in a win of exactly `length` plies."""
    for ply in range(length):
        left = length - ply - 1
        end = add_moves(MOVES, 0, own, other, kings, side)
        for index in range(end):
            next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
            needed = fewest_plies(next_own, next_other, next_kings, side ^ 1, left, end)
            if needed == UNSETTLED:
                return False
            if needed == left:
                LINE[ply] = MOVES[index]
                break
        own, other, kings, side = next_own, next_other, next_kings, side ^ 1
    return True
