"""Turns a solved slice into the runs that `probe` reads.

Positions that are impossible, or where the mover has a capture, are never probed. They take
whichever verdict makes the runs longest.
"""

from crownhead.compiler.language import Int64s, UInt8s, inline

from ..geometry import BLACK
from ..moves import jumpers
from .armies import FIRST_ARMY, KINGS, PIECES, TURNED_KINGS, TURNED_PIECES
from .probe import DRAW, LENGTHS, LOSS, UNKNOWN, WIN
from .progress import DRAWN
from .solve import DISTANCES, cell

SAMPLES, SAMPLED_ONE_IN = 509, 48

AXIS_LENGTH = Int64s(4)
ROW_STEP = Int64s(4)
COLUMN_STEP = Int64s(4)
"""The slice's four sets, fastest first: how many of each there are, and how each moves a cell."""
OUTPUT = UInt8s(16 << 20)


@inline
def verdict_of(plies: int) -> int:
    return DRAW if plies == DRAWN else WIN if plies & 1 else LOSS


@inline
def stored_verdict(mover: int, opponent: int, row: int, column: int) -> int:
    army, enemy = FIRST_ARMY[mover] + row, FIRST_ARMY[opponent] + column
    own, other = PIECES[army], TURNED_PIECES[enemy]
    if not own or not other or own & other:
        return UNKNOWN
    if jumpers(own, other, KINGS[army] | TURNED_KINGS[enemy], BLACK):
        return UNKNOWN
    return verdict_of(DISTANCES[cell(mover, opponent, row, column)])


def emit(end: int, verdict: int, covered: int, least: int, most: int) -> tuple[int, int]:
    """Append runs until they cover at least `least` positions and at most `most`."""
    while covered < least:
        place = 0
        while place + 1 < len(LENGTHS) and covered + LENGTHS[place + 1] <= most:
            place += 1
        OUTPUT[end] = 3 * place + verdict - LOSS
        end += 1
        covered += LENGTHS[place]
    return end, covered


def encode(
    mover: int, opponent: int, first_row: int, first_column: int, start: int, stop: int
) -> int:
    """Write the runs for a range of the slice to `OUTPUT`, and return how many there are."""
    end, covered, current, needed = 0, start, DRAW, start
    line_length = AXIS_LENGTH[0]
    for line in range(start // line_length, stop // line_length):
        row, column, digits = first_row, first_column, line
        for axis in range(1, 4):
            row += digits % AXIS_LENGTH[axis] * ROW_STEP[axis]
            column += digits % AXIS_LENGTH[axis] * COLUMN_STEP[axis]
            digits //= AXIS_LENGTH[axis]
        for number in range(line * line_length, (line + 1) * line_length):
            if verdict := stored_verdict(mover, opponent, row, column):
                if verdict != current:
                    end, covered = emit(end, current, covered, needed, number)
                    current = verdict
                needed = number + 1
            row += ROW_STEP[0]
            column += COLUMN_STEP[0]
    end, covered = emit(end, current, covered, stop, stop + LENGTHS[-1])
    return end


def estimate(mover: int, opponent: int, first_row: int, first_column: int, positions: int) -> int:
    """Estimate what `encode` would return for the whole slice, from samples spread over it."""
    line_length, runs = AXIS_LENGTH[0], 0
    lines = positions // line_length
    window = min(max(lines // (SAMPLES * SAMPLED_ONE_IN), 1 + 1024 // line_length), lines)
    samples = min(SAMPLES, lines // window)
    for sample in range(samples):
        start = sample * lines // samples * line_length
        stop = start + window * line_length
        runs += encode(mover, opponent, first_row, first_column, start, stop) - 1
    return runs * lines // (samples * window)
