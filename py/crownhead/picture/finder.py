"""Finds the board in a picture, or between four corners, and tells its size."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist
from operator import mul
from typing import NamedTuple, TypeVar

from crownhead.errors import CrownheadError
from crownhead.kernel.picture import crossings, pixels
from crownhead.picture.canvas import Canvas
from crownhead.picture.lattice import SPANS, Contrast, Crossings, Lattice, Place, lattices_in, seek
from crownhead.picture.projection import Point, Projection
from crownhead.rules.squares import SIZES

Number = TypeVar("Number", int, float)
Colours = dict[Place, list[int]]

FOUND, POINTED_OUT, PLAIN = 0.64, 0.42, 0.9
"""The share of its crossings that a board must show: unaided, given corners, and beyond doubt."""
LEVEL = 0.04
"""Crossings that are in line with the picture's edges to this part of a square are made exact."""
WHOLE = 0.8
"""The share of them that must be within the picture."""
SAMPLES = 4
"""A square is sampled so often each way, and its corner samples give its colour."""
SAMPLE_BLUR = 0.6
BOXES_A_SQUARE = 7
"""Once a square's width is known, a crossing is sought with boxes of this part of it."""
MOSTLY_LEVEL, INLIERS = 2 / 3, 5 / 6
"""The share of crossings that makes a board level, and else that which its fit goes by."""
FAIR_PART, NOISE = 5, 20
"""Squares alternate if they differ by this part of the contrast, and by more than noise."""


class Grid(NamedTuple):
    """A board, whose top left corner is the origin of `view`."""

    view: Projection
    size: int
    seen: set[Place]
    """The inner crossings that show."""
    contrast: Contrast

    @property
    def clarity(self) -> float:
        return len(self.seen) / (self.size - 1) ** 2

    @property
    def corners(self) -> list[Point]:
        return [self.view(*place) for place in corners_of(self.size)]


def find_board(canvas: Canvas) -> Grid:
    """Of several plain boards, the largest is taken."""
    grids = []
    for grid in _boards_in(canvas):
        if grid.clarity >= PLAIN:
            return grid
        grids.append(grid)
    if grids:
        return max(grids, key=lambda grid: grid.clarity)
    raise CrownheadError("picture_no_board", "no 8x8 or 10x10 board was found in the picture")


def board_between(canvas: Canvas, corners: Sequence[Point]) -> Grid:
    """The corners, in pixels, may be a little out."""
    grids = [
        _snapped(
            canvas, Projection.through(dict(zip(corners_of(size), corners, strict=True))), size
        )
        for size in SIZES
    ]
    if all(grid.clarity < PLAIN for grid in grids):
        square = dist(*corners[:2]) / max(SIZES)
        grids += [g for g in _boards_in(canvas) if max(map(dist, g.corners, corners)) < square]
    best = max(grids, key=lambda grid: grid.clarity)
    if best.clarity < POINTED_OUT:
        raise CrownheadError("picture_not_between", "no 8x8 or 10x10 board has those corners")
    return best


def corners_of(size: int) -> list[Place]:
    return [(0, 0), (size, 0), (size, size), (0, size)]


def _inner(size: int, left: int = 0, top: int = 0) -> set[Place]:
    return set(product(range(left + 1, left + size), range(top + 1, top + size)))


def _boards_in(canvas: Canvas) -> Iterator[Grid]:
    return filter(None, (_board_on(canvas, lattice) for lattice in lattices_in(canvas)))


def _board_on(canvas: Canvas, lattice: Lattice) -> Grid | None:
    """Lay each size of board on the lattice, where it covers most crossings and fewest gaps."""
    view, reach = Projection.through(lattice.crossings), max(SIZES)
    chequered = _chequered(_colours(canvas, view, -reach, reach), lattice.contrast)
    seen = chequered | lattice.crossings.keys()

    def best_start(axis: int, size: int) -> int:
        lines = [place[axis] for place in seen]
        return max(
            range(1 - size, 1), key=lambda at: sum(map(lines.count, range(at + 1, at + size)))
        )

    size, left, top = max(
        ((size, best_start(0, size), best_start(1, size)) for size in SIZES),
        key=lambda window: 2 * len(seen & _inner(*window)) - len(_inner(*window)),
    )
    inside = seen & _inner(size, left, top)
    beyond = (chequered & _inner(size + 2, left - 1, top - 1)) - inside
    if len(inside) < FOUND * (size - 1) ** 2 or len(beyond) >= size:
        return None
    located = {place: lattice.crossings[place] for place in inside & lattice.crossings.keys()}
    if len(located) > 2 * size:
        view = _fit_without_strays(located)
    grid = _snapped(canvas, view.moved(left, top), size)
    shown = sum(canvas.holds(grid.view(*place)) for place in _inner(size))
    return grid if grid.clarity >= FOUND and shown >= WHOLE * (size - 1) ** 2 else None


def _snapped(canvas: Canvas, view: Projection, size: int) -> Grid:
    """Move a board onto the crossings near its own, if that makes it clearer."""
    colours = _colours(canvas, view, 0, size)
    contrast = _contrast_of(colours)
    rough = Grid(view, size, _chequered(colours, contrast), contrast)
    square = min(view.square_at(size / 2, size / 2))
    span = max(min(SPANS), min(round(square / BOXES_A_SQUARE), max(SPANS)))
    canvas.machine.call(crossings.use_boxes, span, 0)
    found = seek(canvas, view, _inner(size), contrast)
    if 2 * len(found) < len(_inner(size)):
        return rough
    view = _fit_without_strays(found)
    seen = _chequered(_colours(canvas, view, 0, size), contrast)
    if len(seen) < PLAIN * len(rough.seen):
        return rough
    exact = {place for place in found if dist(view(*place), found[place]) < 2 * LEVEL * square}
    return Grid(view, size, seen | exact, contrast)


def _fit_without_strays(found: Crossings) -> Projection:
    view = Projection.through(found)
    level = _levelled(found)
    tolerance = max(1, LEVEL * min(view.square_at(0, 0)))
    in_line = sum(dist(level[place], found[place]) <= tolerance for place in found)
    if in_line / len(found) > MOSTLY_LEVEL:
        return Projection.through(level)
    nearest = sorted(found, key=lambda place: dist(view(*place), found[place]))
    inliers = nearest[: int(len(found) * INLIERS)]
    return Projection.through({place: found[place] for place in inliers})


def _levelled(found: Crossings) -> Crossings:
    """Give each column one x and each row one y, as in a screenshot."""
    xs, ys = (
        {
            line: _median([point[axis] for place, point in found.items() if place[axis] == line])
            for line in {place[axis] for place in found}
        }
        for axis in (0, 1)
    )
    return {(column, row): (xs[column], ys[row]) for column in xs for row in ys}


def _median(values: list[Number]) -> Number:
    return sorted(values)[len(values) // 2]


def _colours(canvas: Canvas, view: Projection, start: int, stop: int) -> Colours:
    """Return each square's own colour: the median of its corners, which pieces leave bare."""
    side, last = (stop - start) * SAMPLES, SAMPLES - 1
    canvas.straighten(view.moved(start, start, 1 / SAMPLES), side, blur=SAMPLE_BLUR)
    samples = canvas.machine.read_bytes(pixels.STRAIGHT, 0, 3 * side * side)
    right, down = 3 * last, 3 * last * side

    def median(at: int) -> int:
        four = samples[at], samples[at + right], samples[at + down], samples[at + right + down]
        return (sum(four) - min(four) - max(four)) // 2

    return {
        (start + column, start + row): [
            median(3 * SAMPLES * (row * side + column) + channel) for channel in range(3)
        ]
        for column, row in product(range(stop - start), repeat=2)
    }


def _contrast_of(colours: Colours) -> Contrast:
    def median(parity: int, channel: int) -> int:
        values = [colour[channel] for place, colour in colours.items() if sum(place) % 2 == parity]
        return _median(values)

    return [median(0, channel) - median(1, channel) for channel in range(3)]


def _chequered(colours: Colours, contrast: Contrast) -> set[Place]:
    """Return the crossings whose four squares alternate by a fair part of the contrast."""
    shades = {place: sum(map(mul, colour, contrast)) for place, colour in colours.items()}
    least, seen = max(sum(map(mul, contrast, contrast)) / FAIR_PART, NOISE), set()
    for column, row in shades:
        if (column - 1, row - 1) in shades:
            even = shades[column, row], shades[column - 1, row - 1]
            odd = shades[column - 1, row], shades[column, row - 1]
            high, low = (odd, even) if (column + row) % 2 else (even, odd)
            if min(high) - max(low) > least:
                seen.add((column, row))
    return seen
