"""What a score is worth. docs/engine.md gives the fit."""

from math import tanh
from typing import NamedTuple

from crownhead.rules.ruleset import Rules

ABOUT_EQUAL = 20
"""Moves this close to the best are as good as it, for all the search can tell."""


class Scale(NamedTuple):
    """In points, of which a man is about 100."""

    king: int
    unit_of_log_odds: int


SCALES = {
    Rules.of("english", 8): Scale(king=132, unit_of_log_odds=29),
    Rules.of("english", 10): Scale(king=121, unit_of_log_odds=31),
    Rules.of("casual", 8): Scale(king=108, unit_of_log_odds=28),
    Rules.of("casual", 10): Scale(king=109, unit_of_log_odds=30),
    Rules.of("international"): Scale(king=238, unit_of_log_odds=46),
    Rules.of("brazilian"): Scale(king=145, unit_of_log_odds=41),
    Rules.of("russian"): Scale(king=167, unit_of_log_odds=42),
}


def winning_chances(score: int, rules: Rules) -> float:
    """Return the share of the point that the mover can expect, a draw being half."""
    return 0.5 + 0.5 * tanh(score / SCALES[rules].unit_of_log_odds / 2)
