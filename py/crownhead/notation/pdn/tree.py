"""Plays written lines on the board, to make a game's tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from crownhead.errors import CrownheadError
from crownhead.notation.pdn.movetext import WrittenLine
from crownhead.rules.board import Board
from crownhead.rules.game import Node
from crownhead.rules.move import Move, distinct

MAX_READINGS = 16
"""How many ways to read a line's short jumps are followed at once."""

Fault = tuple[CrownheadError, Node]
"""Why a line stops, and the node at which it does."""


class Reading(NamedTuple):
    """One way to read a line so far, as a chain that leads back to its start."""

    board: Board
    move: Move | None = None
    before: Reading | None = None

    def moves(self) -> list[Move]:
        moves, reading = [], self
        while reading.move and reading.before:
            moves.append(reading.move)
            reading = reading.before
        return moves[::-1]


def grow(start: Node, line: WrittenLine) -> list[Fault]:
    """Add the legal part of a line and of its variations. The line's own fault comes first."""
    moves = _settled_moves(start.board, line)
    node, faults = start, []
    for step, move in zip(line.steps, moves, strict=False):
        parent, node = node, node.add(move)
        node.comment = joined([node.comment, *step.comments])
        node.nags += step.nags
        if parent is start:
            node.starting_comment = joined([node.starting_comment, *line.comments])
        for variation in step.variations:
            faults += grow(parent, variation)
    if len(moves) < len(line.steps):
        try:
            node.board.parse_move(line.steps[len(moves)].text)
        except CrownheadError as error:
            return [(error, node), *faults]
    return [(line.fault, node), *faults] if line.fault else faults


def joined(comments: list[str]) -> str:
    return " ".join(filter(None, comments))


def _settled_moves(board: Board, line: WrittenLine) -> list[Move]:
    """Return a line's moves up to the first that is illegal or that stays ambiguous."""
    readings = [Reading(board)]
    for step in line.steps:
        following = [longer for reading in readings for longer in _extended(reading, step.text)]
        if not 0 < len(following) <= MAX_READINGS:
            break
        readings = following
    settled = []
    for first, *others in zip(*(reading.moves() for reading in readings), strict=True):
        if any(other != first for other in others):
            break
        settled.append(first)
    return settled


def _extended(reading: Reading, text: str) -> Iterator[Reading]:
    for move in distinct(reading.board.matching_moves(text)):
        yield Reading(reading.board.play_unchecked(move), move, reading)
