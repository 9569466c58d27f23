"""Lists a position's legal moves, from the steps and jumps that are kept for its pieces."""

from __future__ import annotations

from bisect import bisect
from functools import cache, partial

from crownhead.rules.jumps import PieceJumps
from crownhead.rules.move import Moves
from crownhead.rules.ruleset import Rules
from crownhead.rules.steps import PieceSteps, mens_steps


class Lister:
    def __init__(self, rules: Rules) -> None:
        self.kernel, geometry = rules.kernel("moves"), rules.kernel("geometry")
        self._board, self._one_row = geometry.BOARD, geometry.ROWS[0]
        self._may_decline, self._must_take_most = rules.may_decline, rules.must_take_most
        sides = geometry.BLACK, geometry.WHITE
        self._mens_steps = [mens_steps(rules, side) for side in sides]
        self._mens_jumps = [cache(partial(PieceJumps, rules, is_king=False, side=s)) for s in sides]
        # A king moves alike for either side.
        self._kings_steps = cache(partial(PieceSteps, rules, is_king=True, side=geometry.BLACK))
        self._kings_jumps = cache(partial(PieceJumps, rules, is_king=True, side=geometry.BLACK))

    def legal_moves(self, position: tuple[int, int, int, int]) -> Moves:
        own, other, kings, side = position
        occupied = own | other

        jumps: Moves = ()
        if jumpers := self.kernel.jumpers(own, other, kings, side):
            while jumpers:
                origin = jumpers & -jumpers
                jumpers ^= origin
                jumps_from = self._kings_jumps if origin & kings else self._mens_jumps[side]
                jumps += jumps_from(origin).find(other, self._board ^ occupied ^ origin)
            if self._must_take_most and len(jumps) > 1:
                jumps = _longest(jumps)
            if not self._may_decline:
                return jumps

        steps: Moves = ()
        own_kings = own & kings
        men, one_row = own ^ own_kings, self._one_row
        for row, ahead, table in self._mens_steps[side]:
            if pattern := men >> row & one_row:
                steps += table[pattern][occupied >> ahead & one_row]
        while own_kings:
            origin = own_kings & -own_kings
            own_kings ^= origin
            known = self._kings_steps(origin)
            if found := known[occupied & known.reach]:
                place = bisect(steps, found[0])
                steps = steps[:place] + found + steps[place:]
        return tuple(sorted(jumps + steps)) if jumps else steps


def _longest(jumps: Moves) -> Moves:
    most = max([len(jump.captures) for jump in jumps])
    return tuple([jump for jump in jumps if len(jump.captures) == most])


lister_for = cache(Lister)
