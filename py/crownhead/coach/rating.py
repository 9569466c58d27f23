"""A player's rating against the matched opponent, which follows from their results."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

WEAKEST, FIRST_RATING, STRONGEST = 400, 900, 2800
LONGEST_STEP, SHORTEST_STEP, SHRINKING = 320, 50, 0.8
STREAK = 3
"""So many wins or losses in a row show that the rating is off, and the step grows again."""


class Result(NamedTuple):
    opponent: int
    """The rating that it played at."""
    score: float
    """The player's: 1, 0.5 or 0."""


class Rating(NamedTuple):
    """Elo's formula with an adaptive step, long at first, so that a few games find any strength."""

    points: int = FIRST_RATING
    step: float = LONGEST_STEP
    """What a win against an equal gains, and a loss costs."""
    streak: int = 0
    """Wins in a row, or below zero, losses."""

    @property
    def is_settling(self) -> bool:
        return self.step > 2 * SHORTEST_STEP

    @staticmethod
    def of(results: Iterable[Result]) -> "Rating":
        """Follow the results, oldest first."""
        return reduce(Rating.after, results, Rating())

    def after(self, result: Result) -> "Rating":
        sign = round(2 * result.score - 1)  # 1 for a win, 0 for a draw, -1 for a loss
        streak = self.streak + sign if self.streak * sign > 0 else sign
        step = self.step
        if abs(streak) >= STREAK:
            step = min(step / SHRINKING, LONGEST_STEP)
        elif sign == 0 or self.streak * sign < 0:
            step = max(step * SHRINKING, SHORTEST_STEP)
        expected = 1 / (1 + 10 ** ((result.opponent - self.points) / 400))
        points = round(self.points + 2 * step * (result.score - expected))
        return Rating(min(max(points, WEAKEST), STRONGEST), step, streak)
