"""What happens in a line of play: who gains pieces, and who gets a king.

Each finding is read off the moves themselves, and must still hold where the line ends.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from crownhead.rules.board import Board
from crownhead.rules.move import Move
from crownhead.rules.side import Side

HORIZON = 12
"""What comes later than this many plies is no longer the doing of the first move."""


class Exchange(NamedTuple):
    """The captures at the start of a line, counted for one side."""

    moves: tuple[Move, ...]
    taken: int
    given: int

    @property
    def gain(self) -> int:
        return self.taken - self.given

    def is_forcing(self, start: int) -> bool:
        """Whether, from one of its moves on, no two in a row are quiet."""
        return all(one.captures or other.captures for one, other in pairwise(self.moves[start:]))


class Story:
    """A line, played out from a position."""

    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves)
        self.boards = [board]
        for move in moves:
            self.boards.append(self.boards[-1].play(move))

    def exchanges(self, side: Side) -> list[Exchange]:
        """Return the count so far at each point where no capture is due."""
        found, taken, given = [], 0, 0
        for ply, move in enumerate(self.moves, start=1):
            if self.boards[ply - 1].turn is side:
                taken += len(move.captures)
            else:
                given += len(move.captures)
            if not any(reply.captures for reply in self.boards[ply].legal_moves()):
                found.append(Exchange(self.moves[:ply], taken, given))
        return found

    def gain(self, side: Side) -> Exchange | None:
        """Return the shortest start of the line that gains a side pieces for good."""
        counts = self.exchanges(side)
        for index, count in enumerate(counts):
            if len(count.moves) <= HORIZON and 0 < count.gain == min(
                later.gain for later in counts[index:]
            ):
                return count
        return None

    def pieces_gained(self, side: Side) -> int:
        gain = self.gain(side)
        return gain.gain if gain else 0

    def crowning(self, side: Side) -> tuple[Move, ...]:
        """Return the line up to its first crowning, if that is a side's and the king survives."""
        for ply, move in enumerate(self.moves[:HORIZON]):
            if self.boards[ply].crowns(move):
                replies = self.boards[ply + 1].legal_moves()
                is_safe = not any(move.path[-1] in reply.captures for reply in replies)
                return self.moves[: ply + 1] if is_safe and self.boards[ply].turn is side else ()
        return ()

    def holds_back(self, side: Side, plies: int) -> bool:
        """Whether the line runs for so many plies without a new king for a side."""
        played = zip(self.boards, self.moves[:plies], strict=False)
        crowns = any(board.turn is side and board.crowns(move) for board, move in played)
        return len(self.moves) >= plies and not crowns
