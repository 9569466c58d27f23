"""The learned evaluation: material, corrected by a small neural network.

Each player's view of the board, turned so that the player is Black, goes through the same
hidden layer. The layer's sums are kept for the position evaluated last, and the next one is
nearly always a few pieces away. The clipped and squared sums of both views, the mover's first,
are then weighed by one of several heads, chosen by the stage of the game.
"""

from crownhead.compiler.language import (
    Int64s,
    Sums,
    Vectors,
    clip,
    ctz,
    dot,
    inline,
    popcount,
    total,
)

from . import SIZE
from .geometry import BITS, BLACK, PIECES_A_SIDE
from .hashing import key_of
from .scores import MAX_EVALUATION

MAN, KING = (85, 110) if SIZE == 8 else (100, 130)
"""Set so that with its correction a man comes to about 100."""

WIDTH = 128
KINDS = 4
"""The viewer's man, the opponent's man, the viewer's king, the opponent's king."""
STAGES = 6
HEADS = 2 * STAGES
ONE, HEAD_ONE = 255, 64
"""How 1.0 is written in the hidden layer, and in a head."""
POINTS_PER_UNIT = 34 if SIZE == 8 else 50
"""The network's output is in units of log-odds of winning."""

ROW = WIDTH // 8
PLACES = tuple(range(ROW))
GROUP = PLACES[:4]
NO_SUMS = Sums(0, 0, 0, 0)
BIAS = BITS * KINDS * ROW
FIRST_HEAD = BIAS + ROW
WEIGHTS = Vectors(FIRST_HEAD + HEADS * 2 * ROW)
"""A row for each bit and kind, a row of biases, and two rows for each head."""
SUMS = Vectors(2 * ROW)
"""Black's view, then White's."""
NO_PIECE = 1 << SIZE
"""A spare bit. Its rows are zero in both views."""

RECENT = Int64s(1 << 15)
"""Lately evaluated positions: the high bits of a key, and the score in the low 16."""

summed_black = summed_white = summed_kings = 0


def reset_sums() -> None:
    """Start from the empty board, as is needed after `WEIGHTS` changes."""
    global summed_black, summed_white, summed_kings
    summed_black, summed_white, summed_kings = 0, 0, 0
    for place in range(2 * ROW):
        SUMS[place] = WEIGHTS[BIAS + place % ROW]
    for slot in range(len(RECENT)):
        RECENT[slot] = 0


@inline
def material(own: int, other: int, kings: int) -> int:
    crowned = popcount(own & kings) - popcount(other & kings)
    return MAN * (popcount(own) - popcount(other)) + (KING - MAN) * crowned


@inline
def head_of(own: int, other: int, kings: int) -> int:
    return 2 * (popcount(own | other) * STAGES // (2 * PIECES_A_SIDE + 1)) + (kings != 0)


@inline
def rows_of_first(pieces: int, white: int, kings: int) -> tuple[int, int]:
    """Return the rows of the lowest of these pieces, if any, in Black's view and in White's."""
    index = ctz(pieces if pieces else NO_PIECE)
    kind = (white >> index & 1) + 2 * (kings >> index & 1)
    return (index * KINDS + kind) * ROW, ((BITS - 1 - index) * KINDS + (kind ^ 1)) * ROW


@inline
def update_sums(black: int, white: int, kings: int) -> None:
    global summed_black, summed_white, summed_kings
    changed = (black ^ summed_black) | (white ^ summed_white) | (kings ^ summed_kings)
    came, went = changed & (black | white), changed & (summed_black | summed_white)
    while came | went:
        black_in, white_in = rows_of_first(came, white, kings)
        black_out, white_out = rows_of_first(went, summed_white, summed_kings)
        for place in PLACES:
            SUMS[place] += WEIGHTS[black_in + place] - WEIGHTS[black_out + place]
            SUMS[ROW + place] += WEIGHTS[white_in + place] - WEIGHTS[white_out + place]
        came &= came - 1
        went &= went - 1
    summed_black, summed_white, summed_kings = black, white, kings


def compute(own: int, other: int, kings: int, side: int) -> int:
    update_sums(own if side == BLACK else other, other if side == BLACK else own, kings)
    head, output = FIRST_HEAD + head_of(own, other, kings) * 2 * ROW, NO_SUMS
    # Unrolled any further, the loads would outnumber the registers.
    for first in range(0, 2 * ROW, len(GROUP)):
        sums, weights = first ^ side * ROW, head + first
        for place in GROUP:
            active = clip(SUMS[sums + place], ONE)
            output += dot(active * WEIGHTS[weights + place], active)
    correction = total(output) * POINTS_PER_UNIT // (ONE * ONE * HEAD_ONE)
    return max(-MAX_EVALUATION, min(material(own, other, kings) + correction, MAX_EVALUATION))


@inline
def evaluate(own: int, other: int, kings: int, side: int) -> int:
    key = key_of(own, other, kings, side)
    slot = key & len(RECENT) - 1
    if RECENT[slot] >> 16 != key >> 16:
        RECENT[slot] = key >> 16 << 16 | compute(own, other, kings, side) + MAX_EVALUATION
    return (RECENT[slot] & 0xFFFF) - MAX_EVALUATION
