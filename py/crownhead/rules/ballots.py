"""The American Checker Federation's three-move openings, for 8x8."""

from functools import cache
from pkgutil import get_data
from typing import NamedTuple


class Ballot(NamedTuple):
    number: int
    moves: tuple[str, ...]
    accepted: bool
    """False for an opening that is barred because it loses."""
    name: str


@cache
def ballots() -> tuple[Ballot, ...]:
    table = get_data("crownhead", "data/ballots.tsv")
    assert table
    rows = (line.split("\t") for line in table.decode().splitlines()[1:])
    return tuple(
        Ballot(int(number), tuple(moves.split()), kind != "barred", name)
        for number, moves, kind, name in rows
    )
