"""Armies, the placements of one side's pieces, listed in rosters with the steps between them.

Roster n holds every army of n pieces. `WINNER` and `LOSER` hold armies whose men stand still, so
that only the kings vary. Armies are kept as Black's. A number stays empty if its men and kings
would share a square, or if a man is out of the roster's reach: the squares where it lets men stand.
"""

from crownhead.compiler.language import Int16s, Int32s, Int64s, UInt8s, ctz, inline, popcount

from .. import KINGS_FLY, SIZE
from ..geometry import BITS, BLACK, BOARD, DIRECTIONS, ROWS, WHITE, bits, shift
from ..moves import play, step_targets, steps
from .index import COUNTS, KING_SETS, MEN_SETS, MOST_A_SIDE, rank, turned

WINNER, LOSER = COUNTS, COUNTS + 1
ROSTERS = COUNTS + 2
CROWNING_ROW = ROWS[-1]


def _armies(pieces: int, below_kings: int) -> int:
    return sum(MEN_SETS[pieces - k] * KING_SETS[k] for k in range(min(below_kings, pieces + 1)))


FIRST_WITH_KINGS = tuple(_armies(n, kings) for n in range(COUNTS) for kings in range(COUNTS))
_CAPACITIES = (*(_armies(n, COUNTS) for n in range(COUNTS)), KING_SETS[-1], KING_SETS[-1])
FIRST_ARMY = tuple(sum(_CAPACITIES[:roster]) for roster in range(ROSTERS + 1))
MOST_STEPS = (2 * SIZE - 3 if KINGS_FLY else 4) * MOST_A_SIDE

LENGTH = Int64s(ROSTERS)
PIECES = Int64s(FIRST_ARMY[-1])
KINGS = Int64s(FIRST_ARMY[-1])
TURNED_PIECES = Int64s(FIRST_ARMY[-1])
TURNED_KINGS = Int64s(FIRST_ARMY[-1])
PAIR_NUMBERS = Int16s(8 * BITS * BITS)
"""The numbers of the armies of one or two pieces, which most captures leave, by `pair_key`."""
FIRST_STEP = Int32s(FIRST_ARMY[-1])
STEPS_END = Int32s(FIRST_ARMY[-1])
STEPS = Int32s(FIRST_ARMY[-1] * MOST_STEPS)
"""The numbers of the armies one step away, on an otherwise empty board."""
PASSED = UInt8s(len(STEPS) if KINGS_FLY else 1)
"""The `bit_length` of the last square that a step flies over. The step to it is listed before."""


@inline
def numbered(pieces: int, kings: int, men_rank: int, kings_rank: int) -> int:
    """Return an army's number from how many pieces and kings it has, and their ranks."""
    return FIRST_WITH_KINGS[pieces * COUNTS + kings] + men_rank * KING_SETS[kings] + kings_rank


@inline
def pair_key(pieces: int, kings: int, side: int) -> int:
    low, high = ctz(pieces), pieces.bit_length() - 1
    return ((side << 2 | (kings >> low & 1) << 1 | kings >> high & 1) * BITS + low) * BITS + high


@inline
def army_number(roster: int, pieces: int, kings: int, side: int) -> int:
    if roster <= 2:
        return PAIR_NUMBERS[pair_key(pieces, kings, side)]
    return counted_number(roster, pieces, kings, side)


@inline
def counted_number(roster: int, pieces: int, kings: int, side: int) -> int:
    number = rank(pieces & kings, side)
    if roster < WINNER:
        number = numbered(roster, popcount(pieces & kings), rank(pieces & ~kings, side), number)
    return number


def reach_of(men: int) -> int:
    """Return the squares that these men can stand on, unless one takes backward."""
    for _ in range(len(ROWS)):
        short, long, _, _ = step_targets(men, 0, 0, BLACK)
        men |= short | long
    return men & BOARD & ~CROWNING_ROW


def add_armies(roster: int, pieces: int, kings: int, missing: int, free: int, reach: int) -> None:
    """Record every army that adds `missing` pieces on `free` squares, men within `reach`."""
    if not missing:
        number = counted_number(roster, pieces, kings, BLACK)
        army = FIRST_ARMY[roster] + number
        PIECES[army], TURNED_PIECES[army] = pieces, turned(pieces)
        KINGS[army], TURNED_KINGS[army] = kings, turned(kings)
        if roster <= 2:
            PAIR_NUMBERS[pair_key(pieces, kings, BLACK)] = number
            PAIR_NUMBERS[pair_key(TURNED_PIECES[army], TURNED_KINGS[army], WHITE)] = number
        return
    for bit in bits(free):
        higher = free & ~(2 * bit - 1)
        add_armies(roster, pieces | bit, kings | bit, missing - 1, higher, reach)
        if bit & reach:
            add_armies(roster, pieces | bit, kings, missing - 1, higher, reach)


def add_step(roster: int, army: int, end: int, step: int, passed: int) -> int:
    _, pieces, kings = play(PIECES[army], 0, KINGS[army], step)
    STEPS[end] = army_number(roster, pieces, kings, BLACK)
    if KINGS_FLY:
        PASSED[end] = passed.bit_length()
    return end + 1


def add_flights(roster: int, army: int, end: int) -> int:
    """List the steps of an army's flying kings, outward along each diagonal."""
    empty = BOARD ^ PIECES[army]
    for king in bits(KINGS[army]):
        for direction in DIRECTIONS:
            passed, target = 0, shift(king, direction) & empty
            while target:
                end = add_step(roster, army, end, king | target, passed)
                passed, target = target, shift(target, direction) & empty
    return end


def fill_roster(roster: int, men: int, missing: int, reach: int) -> int:
    """Fill a roster with the armies that add `missing` pieces to `men`, and return its length.

    The added pieces are kings, or men within `reach`.
    """
    first = FIRST_ARMY[roster]
    LENGTH[roster] = FIRST_ARMY[roster + 1] - first if roster < WINNER else KING_SETS[missing]
    for army in range(first, first + LENGTH[roster]):
        PIECES[army], TURNED_PIECES[army] = 0, 0
    add_armies(roster, men, 0, missing, BOARD ^ men, reach)
    end = first * MOST_STEPS
    for army in range(first, first + LENGTH[roster]):
        FIRST_STEP[army] = end
        fliers = KINGS[army] if KINGS_FLY else 0
        for step in steps(PIECES[army] ^ fliers, fliers, KINGS[army], BLACK):
            if not step & men:
                end = add_step(roster, army, end, step, 0)
        STEPS_END[army] = add_flights(roster, army, end) if KINGS_FLY else end
        end = STEPS_END[army]
    return LENGTH[roster]
