"""What a score is worth. docs/engine.md gives the fit."""

from math import tanh

ABOUT_EQUAL = 20
"""Moves this close to the best are as good as it, for all the search can tell."""

POINTS_PER_LOG_ODDS = {8: 32, 10: 32}
KING_WORTH = {8: 144, 10: 110}


def winning_chances(score: int, size: int) -> float:
    """Return the share of the point that the mover can expect, a draw being half."""
    return 0.5 + 0.5 * tanh(score / POINTS_PER_LOG_ODDS[size] / 2)
