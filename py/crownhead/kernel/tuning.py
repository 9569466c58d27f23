"""The search's tuned constants. `crownhead train search` fits them.

Margins are in points. Reductions are in hundredths of a ply, so that small ones can add up.
"""

from . import KINGS_FLY


def _tuned(stepping: int, flying: int) -> int:
    """Where kings fly, men take backward too: scores are less steady, and shots commoner."""
    return flying if KINGS_FLY else stepping


ASPIRATION = _tuned(8, 7)
"""How far the root's first window reaches on either side of the last score."""

FUTILE_MARGIN = _tuned(6, 5)
FUTILE_MARGIN_A_PLY = _tuned(17, 15)
"""Near the horizon, an evaluation this far from the window is taken at its word."""

PROBCUT_DEPTH_PERCENT = _tuned(19, 16)
PROBCUT_MARGIN = _tuned(14, 28)
PROBCUT_MARGIN_TEN_PLIES = _tuned(32, 37)
"""A search of that share of the depth is taken at its word if it ends this far above beta."""
PROBCUT_BELOW_PERCENT = _tuned(181, 167)
"""Of that margin, how far below beta it must end."""

LEAST_REDUCTION = _tuned(46, 53)
REDUCTION_GROWTH = _tuned(79, 67)
"""Times the logarithms of the depth and of the number of steps tried."""
MAIN_LINE_RELIEF = _tuned(99, 124)
POOR_STEP = _tuned(15, 19)
"""A step is poor if it looks this far short of alpha."""
POOR_STEP_REDUCTION = _tuned(152, 147)
GOOD_STEP_RELIEF = _tuned(142, 116)
SACRIFICE_REDUCTION = _tuned(251, 116)
EXCHANGE_REDUCTION = _tuned(151, -62)
"""For a step that offers a capture: a sacrifice is poor once the captures are played out."""

CORRECTION_RATE = _tuned(12, 14)
MOST_CORRECTION = _tuned(16, 20)
"""How fast `corrections` learns, and how many points it may add for one side's formation."""
