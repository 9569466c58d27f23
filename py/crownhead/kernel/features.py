"""Lists what the network sees in a batch of positions, for the program that fits it."""

from crownhead.compiler.language import Int32s, Int64s

from .geometry import BLACK, SQUARES, bits
from .network import BIAS, INPUTS, head_of, input_of, layer_of, material

BATCH = 4096
POSITIONS = Int64s(4 * BATCH)

ACTIVE = Int32s(2 * BATCH * (SQUARES + 1))
"""The rows of weights that each view adds up, the mover's view first."""
STARTS = Int32s(2 * BATCH + 1)
"""Where each view's list begins."""
HEADS = Int32s(BATCH)
MATERIAL = Int32s(BATCH)


def describe(count: int) -> int:
    """Fill in the lists for so many `POSITIONS`, and return the length of `ACTIVE`."""
    end = 0
    for number in range(count):
        at = 4 * number
        own, other = POSITIONS[at], POSITIONS[at + 1]
        kings, side = POSITIONS[at + 2], POSITIONS[at + 3]
        HEADS[number] = head_of(own, other, kings, side)
        MATERIAL[number] = material(own, other, kings)
        black, white = own if side == BLACK else other, other if side == BLACK else own
        for view in range(2):
            first = layer_of(side ^ view, black, white, kings) * INPUTS
            ACTIVE[end] = first + BIAS
            end += 1
            for piece in bits(black | white):
                ACTIVE[end] = first + input_of(side ^ view, piece, white, kings)
                end += 1
            STARTS[2 * number + view + 1] = end
    return end
