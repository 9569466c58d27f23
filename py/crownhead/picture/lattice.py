"""Follows a grid of crossings outward from one of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, sqrt
from typing import NamedTuple

from crownhead.kernel.picture import crossings
from crownhead.picture.canvas import Canvas
from crownhead.picture.projection import Point, Projection

Place = tuple[int, int]
"""A column and a row: of a square, or of the crossing at its top left."""
Crossings = dict[Place, Point]
Contrast = Sequence[int]
"""The colour of a square whose column and row have an even sum, less that of the others."""

SPANS = (2, 4, 8, 16, 32)
"""Small boxes fit between the pieces, and large ones see through hatching and ruled lines."""
GAP = 4
"""Until a board is found, boxes keep this part of their width clear of its lines."""
RADIUS = 9
"""The grid is followed this far: across the larger board, and one more to see that it ends."""
STRAY = 0.2
"""How far, in squares, a crossing may be from where it is expected."""
MAX_REACH = 32
"""The same in pixels."""
ZONE = 14
"""Seeds this many pixels apart are on one grid."""
FINER_FROM, FINER_TO = 0.25, 0.8
"""A seed skips crossings if one beside it has squares of between these parts of its own."""
WELL_SUPPORTED = 6
MAX_TRIES = 20
TOO_FEW, TOO_MANY = 11, 125
"""Counts of crossings that cannot be a board's."""


class Lattice(NamedTuple):
    crossings: Crossings
    contrast: Contrast


class Seed(NamedTuple):
    start: Lattice
    span: int
    support: int
    square: float
    """Its width in pixels."""


def lattices_in(canvas: Canvas) -> Iterator[Lattice]:
    """Yield the grids of the picture, the likeliest first."""
    seeds = sorted(_finest(list(_seeds(canvas))), key=lambda seed: (-seed.support, -seed.square))
    for _ in range(MAX_TRIES):
        if not seeds:
            return
        first, *others = seeds
        lattice = _grow(canvas, first)
        if TOO_FEW < len(lattice.crossings) <= TOO_MANY:
            yield lattice
        seeds = [seed for seed in others if not _is_part_of(seed, first, lattice)]


def _seeds(canvas: Canvas) -> Iterator[Seed]:
    machine, area = canvas.machine, canvas.width * canvas.height
    for span in SPANS:
        if area > crossings.MAX_POINTS * (span // 2) ** 2:
            continue
        machine.call(crossings.use_boxes, span, span // GAP)
        count = machine.call(crossings.find_seeds)
        values = machine.read(crossings.SEEDS, 0, count * crossings.SEED)
        for at in range(0, len(values), crossings.SEED):
            x, y, *contrast, right_x, right_y, down_x, down_y, support = values[
                at : at + crossings.SEED
            ]
            start: Crossings = {
                (column, row): (
                    x + column * right_x + row * down_x,
                    y + column * right_y + row * down_y,
                )
                for column, row in product((0, 1), repeat=2)
            }
            square = sqrt(abs(right_x * down_y - right_y * down_x))
            yield Seed(Lattice(start, contrast), span, support, square)


def _finest(seeds: list[Seed]) -> list[Seed]:
    """Leave out seeds that skip crossings. Every third, or a knight's moves, alternate too."""

    def zones_of(seed: Seed) -> list[Place]:
        return [(int(x // ZONE), int(y // ZONE)) for x, y in seed.start.crossings.values()]

    squares = defaultdict(list)
    for seed in seeds:
        for zone in _around(zones_of(seed)[0]) if seed.support >= WELL_SUPPORTED else ():
            squares[zone].append(seed.square)
    return [
        seed
        for seed in seeds
        if not any(
            FINER_FROM < square / seed.square < FINER_TO
            for zone in zones_of(seed)
            for square in squares[zone]
        )
    ]


def _around(place: Place) -> Iterator[Place]:
    column, row = place
    return product(range(column - 1, column + 2), range(row - 1, row + 2))


def _is_part_of(seed: Seed, grown: Seed, lattice: Lattice) -> bool:
    origin, near = seed.start.crossings[0, 0], grown.square * STRAY
    return abs(seed.square - grown.square) < near and any(
        dist(origin, point) < near for point in lattice.crossings.values()
    )


def _grow(canvas: Canvas, seed: Seed) -> Lattice:
    found, contrast = dict(seed.start.crossings), seed.start.contrast
    canvas.machine.call(crossings.use_boxes, seed.span, seed.span // GAP)
    while len(found) <= TOO_MANY:
        around = {
            near for place in found for near in _around(place) if max(map(abs, near)) <= RADIUS
        }
        more = seek(canvas, Projection.through(found), around - found.keys(), contrast)
        if not more:
            break
        found |= more
    return Lattice(found, contrast)


def seek(
    canvas: Canvas, view: Projection, places: Iterable[Place], contrast: Contrast
) -> Crossings:
    """Return those crossings that are about where `view` puts them."""
    found: Crossings = {}
    for place in sorted(places):
        x, y = map(round, view(*place))
        if canvas.holds((x, y)):
            reach = min(round(STRAY * min(view.square_at(*place))), MAX_REACH)
            colour = (-part if sum(place) % 2 else part for part in contrast)
            point = canvas.machine.call(crossings.locate, x, y, reach, *colour)
            if any(point):
                found[place] = point
    return found
