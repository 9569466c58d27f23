"""Lists the moves that take nothing. The kernel finds them, and this keeps what it can reuse."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from operator import add

from crownhead.compiler.language import ctz
from crownhead.rules.move import Moves, spell_route
from crownhead.rules.ruleset import Rules

KEPT_SURROUNDINGS = 512
"""For each piece and square. Only a flying king can have more."""

RowSteps = tuple[int, int, list[list[Moves]]]
"""The lowest bits of a row and of the one ahead, and the steps of the row's men.

Those are found by the pattern of the men, and then by that of the occupied squares ahead.
"""


class PieceSteps(dict[int, Moves]):
    """One piece's steps from one square, in order, by the occupied squares within its `reach`."""

    __slots__ = ("_find", "_moves", "reach")

    def __init__(self, rules: Rules, origin: int, is_king: bool, side: int) -> None:
        self._find = partial(rules.kernel("moves").steps, origin, kings=origin * is_king, side=side)
        self._moves = {
            step: spell_route(((origin, step ^ origin), (), step), rules) for step in self._find(0)
        }
        self.reach = sum(step ^ origin for step in self._moves)

    def __missing__(self, occupied: int) -> Moves:
        if len(self) >= KEPT_SURROUNDINGS:
            self.clear()
        self[occupied] = steps = tuple(sorted(map(self._moves.__getitem__, self._find(occupied))))
        return steps


def mens_steps(rules: Rules, side: int) -> list[RowSteps]:
    """Tabulate a side's steps for each row that its men can stand on, from square 1 onward."""
    geometry = rules.kernel("geometry")
    return [
        _row_steps(rules, *(rows if side == geometry.BLACK else rows[::-1]), side=side)
        for rows in pairwise(geometry.ROWS)
    ]


def _row_steps(rules: Rules, row: int, ahead: int, side: int) -> RowSteps:
    patterns = [pattern << ctz(ahead) for pattern in range(1 << ahead.bit_count())]
    table: list[list[Moves]] = [[()] * len(patterns)]
    for origin in rules.kernel("geometry").bits(row):
        steps = PieceSteps(rules, origin, is_king=False, side=side)
        of_this_man = [steps[occupied & steps.reach] for occupied in patterns]
        # Each further man doubles the table: every pattern so far, without him and with him.
        table += [list(map(add, of_others, of_this_man)) for of_others in table]
    return ctz(row), ctz(ahead), table
