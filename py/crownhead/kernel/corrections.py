"""Correction history: learns, as the search goes, where the evaluation is wrong.

Most positions of one search share either side's formation with many others. So for each formation,
this keeps by how much the searches have lately differed from the evaluation.
"""

from crownhead.compiler.language import Int32s, inline

from .hashing import stir
from .tuning import CORRECTION_RATE, MOST_CORRECTION

UNITS_A_POINT = 512
MOST, LONGEST_STRIDE = MOST_CORRECTION * UNITS_A_POINT, 3 * UNITS_A_POINT
"""For one side's formation: the largest correction, and the most that one search adds."""
TRUSTED_DEPTH = 8
"""A result counts for more the deeper its search, up to this."""
DECIDED = 400
"""A larger score says nothing about formations."""
CORRECTIONS = Int32s(1 << 14)
"""A correction above 16 bits of its key, without which each stranger would add its noise."""

is_frozen = 0


def freeze_corrections(frozen: bool) -> None:
    global is_frozen
    is_frozen = frozen


def clear_corrections() -> None:
    for slot in range(len(CORRECTIONS)):
        CORRECTIONS[slot] = 0


@inline
def formation_key(pieces: int, side: int, is_movers: int) -> int:
    return stir(4 * pieces + 2 * side + is_movers) >> 32


@inline
def slot_of(key: int) -> int:
    return key >> 16 & len(CORRECTIONS) - 1


@inline
def recalled(key: int) -> int:
    entry = CORRECTIONS[slot_of(key)]
    return 0 if (entry ^ key) & 0xFFFF else entry >> 16


@inline
def correction(own: int, other: int, side: int) -> int:
    both = recalled(formation_key(own, side, 1)) + recalled(formation_key(other, side, 0))
    return (both + UNITS_A_POINT // 2) // UNITS_A_POINT


@inline
def adjust(key: int, stride: int) -> None:
    old = recalled(key)
    CORRECTIONS[slot_of(key)] = old + stride - old * abs(stride) // MOST << 16 | key & 0xFFFF


def learn_error(own: int, other: int, side: int, error: int, depth: int) -> None:
    """A search to `depth` ended `error` points above the corrected evaluation."""
    if is_frozen:
        return
    stride = error * min(depth + 1, TRUSTED_DEPTH) * CORRECTION_RATE
    stride = max(-LONGEST_STRIDE, min(stride, LONGEST_STRIDE))
    adjust(formation_key(own, side, 1), stride)
    adjust(formation_key(other, side, 0), stride)
