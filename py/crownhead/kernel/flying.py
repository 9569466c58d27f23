"""Kings that fly: they cross any number of empty squares, before a capture and after it.

`Board` runs this uncompiled, where a call costs more than a shift, so the loops shift in place.
"""

from collections.abc import Iterator

from crownhead.compiler.language import inline

from .geometry import DIRECTIONS, LONG, SHORT, bits, shift


@inline
def slide(pieces: int, direction: int, empty: int) -> int:
    """Return the empty squares that `pieces` can reach in one direction."""
    reached = 0
    while pieces := (pieces << direction if direction > 0 else pieces >> -direction) & empty:
        reached |= pieces
    return reached


def far_targets(king: int, empty: int) -> int:
    """Return the squares that a king reaches by more than one step."""
    targets = 0
    for direction in DIRECTIONS:
        targets |= slide(shift(king, direction) & empty, direction, empty)
    return targets


def far_steps(kings: int, empty: int) -> Iterator[int]:
    for king in bits(kings):
        for target in bits(far_targets(king, empty)):
            yield target | king


def victims(kings: int, prey: int, empty: int) -> int:
    """Return the prey that kings see first along a diagonal, with an empty square behind it."""
    found = 0
    for step in (SHORT, LONG):
        down, up = kings << step, kings >> step
        below, above = down, up
        while down := (down & empty) << step:
            below |= down
        while up := (up & empty) >> step:
            above |= up
        found |= below & empty >> step | above & empty << step
    return found & prey


def jumpers(kings: int, prey: int, empty: int) -> int:
    """Look back from each prey with an empty square behind it, for the kings that see it."""
    found = 0
    for step in (SHORT, LONG):
        up = (prey & empty >> step) >> step
        while up:
            found |= up
            up = (up & empty) >> step
        down = (prey & empty << step) << step
        while down:
            found |= down
            down = (down & empty) << step
    return found & kings


@inline
def behind(king: int, targets: int, empty: int) -> int:
    """Return the empty squares behind some of a king's `victims`."""
    found = 0
    for direction in DIRECTIONS:
        if victim := slide(king, direction, empty | targets) & targets:
            found |= slide(victim, direction, empty)
    return found


def landings(king: int, victim: int, prey: int, empty: int) -> int:
    """Return the squares behind a victim. A king must choose one from which it can go on."""
    squares = behind(king, victim, empty)
    onward = jumpers(squares, prey ^ victim, empty)
    return onward if onward else squares
