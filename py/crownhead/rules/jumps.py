"""Lists one piece's jumps. The kernel finds them, and this keeps what it can reuse."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from crownhead.rules.move import Move, Moves, spell_route
from crownhead.rules.ruleset import Rules

if TYPE_CHECKING:
    from crownhead.kernel.routes import Route

KEPT_ROUTES = 1 << 12
KEPT_PATTERNS = 256
"""For each piece and square."""


class PieceJumps:
    """The jumps of a piece on one square, kept by the pattern of squares that decides them."""

    def __init__(self, rules: Rules, origin: int, is_king: bool, side: int) -> None:
        self._rules, self._origin, self._side = rules, origin, side
        self._kernel, self._routes = rules.kernel("moves"), rules.kernel("routes")
        self._rank = self._kernel.KING if is_king else self._kernel.MAN
        self._flies = is_king and rules.kings_fly
        self._ground = 0 if self._flies else self._routes.hopping_ground(origin, self._rank, side)
        self._spell = _speller(rules)
        self._known: dict[int, Moves] = {}

    def find(self, other: int, empty: int) -> Moves:
        """Return the jumps of a piece that has some, in order, however few pieces they take.

        Its own square counts as `empty`.
        """
        if self._flies:
            pattern = self._routes.lone_flights(self._origin, other, empty)
        else:
            # All that counts is the prey that lies between two empty squares of its ground.
            free = self._ground & empty
            pattern = self._kernel.victims(free, self._rank, self._side, other, free)
        return self._known.get(pattern) or self._walk(pattern, other, empty)

    def _walk(self, pattern: int, other: int, empty: int) -> Moves:
        routes = self._routes.routes_from(self._origin, self._rank, self._side, other, empty)
        jumps = tuple(sorted(map(self._spell, routes)))
        if pattern and not self._is_crowned_in_passing(routes):
            if len(self._known) >= KEPT_PATTERNS:
                self._known.clear()
            self._known[pattern] = jumps
        return jumps

    def _is_crowned_in_passing(self, routes: list[Route]) -> bool:
        """Then it may fly from its ground, and the whole board counts."""
        landings = 0
        for route in routes:
            for landing in route.path[1:]:
                landings |= landing
        return bool(self._kernel.rank_on(landings, self._rank, self._side) != self._rank)


@cache
def _speller(rules: Rules) -> Callable[[Route], Move]:
    return lru_cache(KEPT_ROUTES)(partial(spell_route, rules=rules))
