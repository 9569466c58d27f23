"""What happens in a line of play: who gains pieces, and who gets a king.

Each finding is read off the moves themselves, and must still hold where the line ends.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from crownhead.rules.board import Board
from crownhead.rules.move import Move, crowning_hop
from crownhead.rules.side import Side
from crownhead.rules.squares import BIT_OF

HORIZON = 12
"""What comes later than this many plies is no longer the doing of the first move."""
SHOWN_PLIES = 6
AFTERMATH = 4
"""A sacrifice is paid back, or a new king trapped, within so many plies."""
FLYING_KING = 3
"""In men. A king that steps counts as a piece like any other."""


class Haul(NamedTuple):
    """What one side has captured."""

    pieces: int = 0
    flying_kings: int = 0
    """How many of those pieces."""

    @property
    def worth(self) -> int:
        return self.pieces + (FLYING_KING - 1) * self.flying_kings

    def after(self, board: Board, move: Move) -> Haul:
        bit_of, kings = BIT_OF[board.size], board.kings if board.rules.kings_fly else 0
        taken_kings = sum(bool(bit_of[square] & kings) for square in move.captures)
        return Haul(self.pieces + len(move.captures), self.flying_kings + taken_kings)


class Exchange(NamedTuple):
    """The captures at the start of a line, counted for one side."""

    moves: tuple[Move, ...]
    taken: Haul
    given: Haul

    @property
    def gain(self) -> int:
        return self.taken.worth - self.given.worth

    @property
    def is_gift(self) -> bool:
        """Whether the reply to the first move takes something, and nothing comes back."""
        return len(self.moves) == 2 and not self.given.pieces

    def is_forcing(self, start: int) -> bool:
        """Whether, from one of its moves on, no two in a row are quiet."""
        return all(one.captures or other.captures for one, other in pairwise(self.moves[start:]))


class Story:
    """A line, played out from a position."""

    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        self.moves, self.rules = tuple(moves), board.rules
        self.boards = [board]
        for move in moves:
            self.boards.append(self.boards[-1].play_unchecked(move))

    @cached_property
    def _rests(self) -> list[int]:
        """The plies after which there is no capture, or the line declines it."""
        declined = {ply for ply, move in enumerate(self.moves) if not move.captures}
        last = len(self.moves)
        return [
            ply
            for ply in range(1, last + 1)
            if ply in declined or (ply == last and not _captures(self.boards[ply]))
        ]

    def count(self, side: Side, plies: int) -> Exchange:
        hauls = {each: Haul() for each in Side}
        for board, move in zip(self.boards, self.moves[:plies], strict=False):
            if move.captures:
                hauls[board.turn] = hauls[board.turn].after(board, move)
        return Exchange(self.moves[:plies], hauls[side], hauls[side.opponent])

    def exchanges(self, side: Side) -> list[Exchange]:
        """Return the count so far at each point of rest."""
        return [self.count(side, ply) for ply in self._rests]

    def gain(self, side: Side, plies: int = HORIZON) -> Exchange | None:
        """Return the shortest start of the line that gains a side material for good."""
        counts = self.exchanges(side)
        if self.rules.may_decline:  # There, a line may end with a capture on offer.
            counts.append(self.count(side, len(self.moves)))
        for index, count in enumerate(counts[: len(self._rests)]):
            if len(count.moves) <= plies and 0 < count.gain == min(
                later.gain for later in counts[index:]
            ):
                return count
        return None

    def gained(self, side: Side, plies: int = HORIZON) -> int:
        gain = self.gain(side, plies)
        return gain.gain if gain else 0

    def reaches(self, side: Side, gain: int) -> Exchange | None:
        """Return where a side first has such a gain: by the first move, or at a point of rest."""
        counts = self.count(side, 1), *self.exchanges(side)
        return next((count for count in counts if count.gain >= gain), None)

    def excerpt(self, plies: int = SHOWN_PLIES) -> tuple[Move, ...]:
        """Return about so many plies, and never stop in the middle of a shot."""
        gains = {len(count.moves): count.gain for count in self.exchanges(Side.BLACK)}
        for ply, gain in gains.items():
            aftermath = range(ply, ply + AFTERMATH + 1)
            if ply >= plies and all(gains.get(later, gain) == gain for later in aftermath):
                return self.moves[:ply]
        return self.moves[: max(gains, default=1)]

    def crowning(self, side: Side) -> tuple[Move, ...]:
        """Return the line up to its first crowning, if that is a side's and the king survives."""
        for ply, move in enumerate(self.moves[:HORIZON], start=1):
            if self.boards[ply - 1].crowns(move):
                is_own = self.boards[ply - 1].turn is side
                return self.moves[:ply] if is_own and self._survives(ply) else ()
        return ()

    def crowning_square(self, plies: int) -> int:
        """Return where the move that ends so many plies crowns, which may be on its way."""
        mover, move = self.boards[plies - 1].turn, self.moves[plies - 1]
        return move.path[crowning_hop(move, mover, self.rules)]

    def holds_back(self, side: Side, plies: int) -> bool:
        """Whether the line runs for so many plies without a new king for a side."""
        played = zip(self.boards, self.moves[:plies], strict=False)
        crowns = any(board.turn is side and board.crowns(move) for board, move in played)
        return len(self.moves) >= plies and not crowns

    def _survives(self, plies: int) -> bool:
        """Whether the piece just moved cannot be taken at once, and is not taken soon after."""
        square = self.moves[plies - 1].path[-1]
        if any(square in reply.captures for reply in self.boards[plies].legal_moves()):
            return False
        for move in self.moves[plies : plies + AFTERMATH]:
            if square in move.captures:
                return False
            if move.path[0] == square:
                square = move.path[-1]
        return True


def threat(board: Board) -> Move | None:
    """Return the capture that would win material if the side to move could pass."""
    own, other, kings, side = board.position
    return winning_capture(
        Board.from_position_unchecked((other, own, kings, side ^ 1), board.rules)
    )


def winning_capture(board: Board) -> Move | None:
    """Return the mover's largest capture, if no reply takes as much back."""
    if not (capture := _largest_capture(board)):
        return None
    after = board.play_unchecked(capture)
    reply = _largest_capture(after)
    taken_back = Haul().after(after, reply) if reply else Haul()
    return capture if Haul().after(board, capture).worth > taken_back.worth else None


def _largest_capture(board: Board) -> Move | None:
    return max(_captures(board), key=lambda move: Haul().after(board, move).worth, default=None)


def _captures(board: Board) -> list[Move]:
    return [move for move in board.legal_moves() if move.captures]
