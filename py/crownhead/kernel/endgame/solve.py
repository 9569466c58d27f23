"""Retrograde analysis, 64 positions at a time.

A table has a row for each army of the mover and a column for each of the opponent. A step
changes only the row, so one word of bits stands for 64 positions that all have the same steps.
The host first seeds a table and its twin, the one with the other side to move, and then sweeps
both once for each ply until nothing changes. Whatever is left is drawn.

Words run down a strip of 64 columns, then down the next, which keeps a sweep in the cache.
"""

from collections.abc import Iterator

from crownhead.compiler.language import Int64s, UInt8s, ctz, inline, popcount, wrap

from .. import KINGS_FLY, SOLVER_WORDS
from ..geometry import BITS, BLACK, BOARD, WHITE, bits
from ..moves import MAX_ROUTES, add_jumps, add_moves, jumpers, play, victims
from .armies import (
    FIRST_ARMY,
    FIRST_STEP,
    KINGS,
    LENGTH,
    LOSER,
    PASSED,
    PIECES,
    ROSTERS,
    STEPS,
    STEPS_END,
    TURNED_KINGS,
    TURNED_PIECES,
    WINNER,
    army_number,
)
from .index import turned
from .progress import DRAWN, GIFT_COST, MISSING, TO_THE_END, UNDECIDED, loser_seed, winner_seed

FIRST_WORD = Int64s(ROSTERS * ROSTERS)
DISTANCES = UInt8s(64 * SOLVER_WORDS)
OPEN = Int64s(SOLVER_WORDS)
"""The positions that their steps have yet to decide."""
SEEDED = Int64s(SOLVER_WORDS)
"""The positions whose distance came with the seeding, until the sweeps reach it."""
NEXT_DUE = UInt8s(SOLVER_WORDS)
"""The least distance among a word's seeded positions."""
DECIDED = Int64s(2 * SOLVER_WORDS)
"""The positions that the opponent, were it to move, is known to lose, and after those, to win."""
AWAKE_UNTIL = UInt8s(2 * SOLVER_WORDS)
"""By a strip's first word, the last even and odd plies at which it is known to need a sweep."""
MOVES = Int64s(MAX_ROUTES)
OCCUPANTS = Int64s(BITS)
"""For each square, the columns of the strip in hand whose army stands on it."""
WHOLE_WORD = tuple(range(64))


def place(mover: int, opponent: int, first_word: int) -> int:
    """Give a table its memory, and return how many words it takes."""
    FIRST_WORD[mover * ROSTERS + opponent] = first_word
    return LENGTH[mover] * ((LENGTH[opponent] + 63) >> 6)


@inline
def cell(mover: int, opponent: int, row: int, column: int) -> int:
    word = FIRST_WORD[mover * ROSTERS + opponent] + (column >> 6) * LENGTH[mover] + row
    return word << 6 | column & 63


@inline
def cell_of(mover: int, opponent: int, own: int, other: int, kings: int, side: int) -> int:
    row = army_number(mover, own, kings, side)
    column = army_number(opponent, other, kings, side ^ 1)
    return cell(mover, opponent, row, column)


@inline
def distance_in(mover: int, opponent: int, own: int, other: int, kings: int, side: int) -> int:
    return DISTANCES[cell_of(mover, opponent, own, other, kings, side)]


@inline
def distance(own: int, other: int, kings: int, side: int) -> int:
    """Look up a position whose table is solved."""
    return distance_in(popcount(own), popcount(other), own, other, kings, side) if own else 0


@inline
def merit(plies: int) -> int:
    """Order distances as the mover likes them: fast wins, draws, then slow losses."""
    if plies == DRAWN:
        return 0
    return DRAWN - plies if plies & 1 else plies - DRAWN


@inline
def best_distance(end: int, own: int, other: int, kings: int, side: int) -> int:
    """Return the distance of a position, from where the `MOVES` before `end` lead."""
    best = 0
    for index in range(end):
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        plies = min(distance(next_own, next_other, next_kings, side ^ 1) + 1, DRAWN)
        if merit(plies) > merit(best):
            best = plies
    return best


def perfect_move(mover: int, opponent: int, own: int, other: int, kings: int, side: int) -> int:
    """Return a move of the fastest win or the slowest loss, in a decided position that has one."""
    plies = distance_in(mover, opponent, own, other, kings, side)
    for index in range(add_moves(MOVES, 0, own, other, kings, side)):
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        if next_own == other:
            left = distance_in(opponent, mover, next_own, next_other, next_kings, side ^ 1)
        else:
            left = distance(next_own, next_other, next_kings, side ^ 1)
        if left == plies - 1:
            return MOVES[index]
    return 0


@inline
def counts_progress(mover: int) -> bool:
    return mover >= WINNER and GIFT_COST[0] != TO_THE_END


def columns(word: int) -> Iterator[int]:
    while word:
        yield ctz(word)
        word &= wrap(word - 1)


def subsets(squares: int) -> Iterator[int]:
    subset, has_more = squares, True
    while has_more:
        yield subset
        has_more, subset = subset != 0, subset - 1 & squares


@inline
def is_within(reach: int, army: int) -> bool:
    return PIECES[army] != 0 and not PIECES[army] & ~KINGS[army] & ~reach


def within(reach: int, opponent: int, first_column: int) -> int:
    """Return the columns of a strip whose army has no man outside `reach`."""
    found = 0
    for column in range(min(64, LENGTH[opponent] - first_column)):
        army = FIRST_ARMY[opponent] + first_column + column
        found |= wrap(1 << column) if is_within(reach, army) else 0
    return found


def survey(opponent: int, first_column: int) -> None:
    """Fill in `OCCUPANTS` for a strip."""
    for square in range(BITS):
        OCCUPANTS[square] = 0
    for column in range(min(64, LENGTH[opponent] - first_column)):
        for piece in bits(TURNED_PIECES[FIRST_ARMY[opponent] + first_column + column]):
            OCCUPANTS[ctz(piece)] |= wrap(1 << column)


@inline
def occupants_of(squares: int) -> int:
    found = 0
    for square in bits(squares):
        found |= OCCUPANTS[ctz(square)]
    return found


@inline
def squares_under_fire(own: int, kings: int) -> int:
    """Return the squares on which an army would take a lone piece."""
    free = BOARD ^ own
    return victims(own ^ kings, 0, BLACK, free, free) | victims(kings, kings, BLACK, free, free)


@inline
def wake(strip: int, ply: int) -> None:
    at = 2 * strip + (ply & 1)
    AWAKE_UNTIL[at] = max(AWAKE_UNTIL[at], ply)


@inline
def sow(at: int, row: int, plies: int) -> int:
    """Seed a cell with what the moves that leave the table say. Return the ply when it is due."""
    word, bit = at >> 6, wrap(1 << (at & 63))
    OPEN[word] &= ~bit
    if plies == DRAWN:
        return 0
    DISTANCES[at] = plies
    SEEDED[word] |= bit
    NEXT_DUE[word] = min(NEXT_DUE[word], plies)
    wake(word - row, plies)
    return plies


def seed_captures(mover: int, opponent: int, row: int, other: int, may_be_men: int) -> int:
    """Seed a row against each army that stands on the squares `other`, and return the longest.

    The captures are the same whichever of those pieces are kings, so they are listed only once.
    Nor does the result depend on the rank of a piece that every capture takes.
    """
    own, own_kings = PIECES[FIRST_ARMY[mover] + row], KINGS[FIRST_ARMY[mover] + row]
    end = add_jumps(MOVES, 0, jumpers(own, other, own_kings, BLACK), own, other, own_kings, BLACK)
    if not end:
        return 0
    longest, doomed = 0, other
    for index in range(end):
        doomed &= MOVES[index]
    for spared_men in subsets(other & may_be_men & ~doomed):
        plies = best_distance(end, own, other, own_kings | other ^ spared_men, BLACK)
        # Those two tables hold only the winner's wins.
        plies = DRAWN if mover == (LOSER if plies & 1 else WINNER) else plies
        for doomed_men in subsets(doomed & may_be_men):
            column = army_number(opponent, other, other ^ spared_men ^ doomed_men, WHITE)
            longest = max(longest, sow(cell(mover, opponent, row, column), row, plies))
    return longest


def seed_progress(mover: int, opponent: int, row: int, column: int) -> int:
    """Seed a position of a run of king moves. Return the ply when it is due, or `MISSING`."""
    army, enemy = FIRST_ARMY[mover] + row, FIRST_ARMY[opponent] + column
    own, other, kings = PIECES[army], TURNED_PIECES[enemy], KINGS[army] | TURNED_KINGS[enemy]
    plies = winner_seed(own, other, kings) if mover == WINNER else loser_seed(own, other, kings)
    if plies == MISSING:
        return MISSING
    if plies == UNDECIDED:
        return 0
    at = cell(mover, opponent, row, column)
    due = sow(at, row, plies)
    if plies != DRAWN and mover == WINNER and not jumpers(own, other, kings, BLACK):
        OPEN[at >> 6] |= wrap(1 << (at & 63))  # A king's step may be quicker than the man's gift.
    return due


def seed(mover: int, opponent: int, reach: int, start: int, stop: int) -> int:
    """Prepare a table's next words, for the armies whose men are within `reach`.

    Return the longest seed, or `MISSING` if a slice is.
    """
    longest, armed, kings_only, their_reach = 0, 0, 0, turned(reach)
    for offset in range(start, stop):
        word = FIRST_WORD[mover * ROSTERS + opponent] + offset
        row, first_column = offset % LENGTH[mover], offset // LENGTH[mover] * 64
        if offset == start or not row:
            survey(opponent, first_column)
            armed = within(reach, opponent, first_column)
            kings_only = within(0, opponent, first_column)
        if not row:
            AWAKE_UNTIL[2 * word], AWAKE_UNTIL[2 * word + 1] = 0, 0
        own, own_kings = PIECES[FIRST_ARMY[mover] + row], KINGS[FIRST_ARMY[mover] + row]
        possible = armed & ~occupants_of(own) if is_within(reach, FIRST_ARMY[mover] + row) else 0
        for column in WHOLE_WORD:
            DISTANCES[word << 6 | column] = DRAWN
        OPEN[word], SEEDED[word], NEXT_DUE[word] = possible, 0, DRAWN
        # A step onto a taken square counts as losing, so the sweeps need not test for one.
        DECIDED[word], DECIDED[SOLVER_WORDS + word] = 0, ~possible
        if counts_progress(mover):
            for column in columns(possible):
                due = seed_progress(mover, opponent, row, first_column + column)
                if due == MISSING:
                    return MISSING
                longest = max(longest, due)
        elif opponent == 1:  # Any capture wins at once.
            for column in columns(possible & occupants_of(squares_under_fire(own, own_kings))):
                longest = sow(word << 6 | column, row, 1)
        elif possible & kings_only:
            # These armies come last, so the words of all others on the same squares are ready.
            # Only one that could be jumped, were the square beyond it free, needs a closer look.
            under_fire = occupants_of(squares_under_fire(own, own_kings))
            for column in columns(possible & kings_only & under_fire):
                other = TURNED_PIECES[FIRST_ARMY[opponent] + first_column + column]
                longest = max(longest, seed_captures(mover, opponent, row, other, their_reach))
    return longest


def declare_drawn(mover: int, opponent: int, own: int, other: int, kings: int, side: int) -> None:
    """Take a position out of a table that is seeded and not yet swept."""
    at = cell_of(mover, opponent, own, other, kings, side)
    others = ~wrap(1 << (at & 63))
    DISTANCES[at] = DRAWN
    OPEN[at >> 6] &= others
    SEEDED[at >> 6] &= others


@inline
def take_due(word: int, ply: int) -> int:
    """Return the seeded positions of a word that are at this distance."""
    taken, due = 0, DRAWN
    for column in columns(SEEDED[word]):
        plies = DISTANCES[word << 6 | column]
        taken |= wrap(1 << column) if plies == ply else 0
        due = min(due, DRAWN if plies == ply else plies)
    NEXT_DUE[word] = due
    return taken


@inline
def barred_from(step: int, barred: int) -> int:
    """Return the columns whose army is in a step's way, given those of the step listed before."""
    return barred | OCCUPANTS[PASSED[step] - 1] if KINGS_FLY and PASSED[step] else 0


@inline
def reached(army: int, strip: int, ply: int, among: int) -> int:
    """Return where some step wins, on an odd ply, or where every step loses, on an even one."""
    barred = 0
    if ply & 1:
        some = 0
        for step in range(FIRST_STEP[army], STEPS_END[army]):
            barred = barred_from(step, barred)
            some |= DECIDED[strip + STEPS[step]] & ~barred
        return some & among
    every = among
    for step in range(FIRST_STEP[army], STEPS_END[army]):
        barred = barred_from(step, barred)
        every &= DECIDED[SOLVER_WORDS + strip + STEPS[step]] | barred
        if not every:
            break
    return every


def sweep(mover: int, opponent: int, ply: int, start: int, stop: int) -> int:
    """Decide the positions at one distance in some of a table's words. Return 1 if any are."""
    rows, first_army, found = LENGTH[mover], FIRST_ARMY[mover], 0
    twin, outcome = FIRST_WORD[opponent * ROSTERS + mover], (ply & 1) * SOLVER_WORDS
    for number in range(start // rows, (stop - 1) // rows + 1):
        strip = FIRST_WORD[mover * ROSTERS + opponent] + number * rows
        # Nothing happens in a strip unless a seed is due, or the last ply added to its `DECIDED`.
        if ply > AWAKE_UNTIL[2 * strip + (ply & 1)]:
            continue
        if KINGS_FLY:
            survey(opponent, 64 * number)
        for row in range(max(start - number * rows, 0), min(stop - number * rows, rows)):
            word = strip + row
            fresh = OPEN[word]
            if fresh:
                fresh = reached(first_army + row, strip, ply, fresh)
            if NEXT_DUE[word] == ply:
                fresh |= take_due(word, ply)
            if fresh:
                found = 1
                OPEN[word] &= ~fresh
                SEEDED[word] &= ~fresh
                twin_strip = twin + (row >> 6) * LENGTH[opponent]
                wake(twin_strip, ply + 1)
                across = outcome + twin_strip + 64 * number
                for column in columns(fresh):
                    DISTANCES[word << 6 | column] = ply
                    DECIDED[across + column] |= wrap(1 << (row & 63))
    return found
