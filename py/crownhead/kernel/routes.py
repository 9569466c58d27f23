"""Moves square by square, as players see them. This runs uncompiled: a search needs no routes."""

from collections.abc import Iterator
from typing import NamedTuple

from . import flying
from .geometry import BOARD, bits
from .moves import KING, MAN, finished, jumpers, landings, rank_on, victims


class Route(NamedTuple):
    path: tuple[int, ...]
    """The bit of the origin, then of each landing."""
    taken: tuple[int, ...]
    move: int


def routes_from(origin: int, rank: int, side: int, other: int, empty: int) -> list[Route]:
    """List each way for one piece to finish a jump. `empty` includes its origin."""
    routes = []
    begun: list[tuple[tuple[int, ...], tuple[int, ...], int, int]] = [((origin,), (), rank, other)]
    while begun:
        path, taken, rank, prey = begun.pop()
        at = path[-1]
        if next_victims := victims(at, rank, side, prey, empty):
            for victim in bits(next_victims):
                for landing in landings(at, victim, rank, prey, empty):
                    next_rank = rank_on(landing, rank, side)
                    begun.append(((*path, landing), (*taken, victim), next_rank, prey ^ victim))
        else:
            routes.append(Route(path, taken, finished(origin | other ^ prey, at, rank, side)))
    return routes


def every_route(own: int, other: int, kings: int, side: int) -> Iterator[Route]:
    """Yield each way to finish a jump, however few pieces it takes."""
    for origin in bits(jumpers(own, other, kings, side)):
        rank = KING if origin & kings else MAN
        yield from routes_from(origin, rank, side, other, BOARD ^ own ^ other ^ origin)


def lone_flights(king: int, other: int, empty: int) -> int:
    """Return a flying king's victims and landings if each of its jumps is one hop, or else none."""
    taken = flying.victims(king, other, empty)
    behind = flying.behind(king, taken, empty)
    return 0 if flying.jumpers(behind, other ^ taken, empty) else taken | behind


def hopping_ground(origin: int, rank: int, side: int) -> int:
    """Return the squares that a piece can ever stand on in a jump, if it does not fly."""
    ground, reached = origin, [origin]
    while reached:
        at = reached.pop()
        for victim in bits(victims(at, rank, side, BOARD, BOARD)):
            for landing in landings(at, victim, rank, BOARD, BOARD):
                if not landing & ground:
                    ground |= landing
                    reached.append(landing)
    return ground
