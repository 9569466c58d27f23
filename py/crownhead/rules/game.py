"""A game: a tree of moves from a starting position, and how it ends."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from crownhead import kernel
from crownhead.errors import CrownheadError
from crownhead.rules.board import Board
from crownhead.rules.move import Move
from crownhead.rules.side import Side
from crownhead.rules.squares import SIZES

QUIET_PLY_LIMIT: dict[int, int] = {
    size: kernel.load("draws", size).QUIET_PLY_LIMIT for size in SIZES
}
"""By board size, the run of king moves without a capture that draws."""


class Outcome(NamedTuple):
    """How a game ended."""

    winner: Side | None
    reason: str
    """The rules give `no_pieces`, `no_moves`, `repetition` or `move_count`."""

    @property
    def result(self) -> str:
        """The result as PDN writes it, with Black's score first."""
        return {Side.BLACK: "1-0", Side.WHITE: "0-1", None: "1/2-1/2"}[self.winner]

    def as_json(self) -> dict[str, str | None]:
        return {"result": self.result, "winner": self.winner, "reason": self.reason}


class Node:
    """A position in a game, with the move that led to it. The first child is the main line."""

    def __init__(self, board: Board, move: Move | None = None, parent: Node | None = None) -> None:
        self.board = board
        self.move = move
        self.parent = parent
        self.children: list[Node] = []
        self.comment = ""
        self.starting_comment = ""
        """A comment that stands before the move, at the start of a variation."""
        self.nags: list[int] = []
        """Move marks, by their PDN numbers: 1 is `!` and 2 is `?`."""
        self.ply: int = parent.ply + 1 if parent else 0
        self.quiet_plies = 0
        """The run of king moves without a capture that ends here."""
        if parent and move:
            _, other, kings, _ = parent.board.position
            count = kernel.load("draws", board.size).quiet_plies_after
            self.quiet_plies = count(parent.quiet_plies, other, kings, move.bits)

    def add(self, move: Move | str) -> Node:
        """Return the child after a legal move, which is added as the last variation if new."""
        move = self.board.legal(move)
        for child in self.children:
            if child.move == move:
                return child
        child = Node(self.board.play_unchecked(move), move, self)
        self.children.append(child)
        return child

    def line(self) -> list[Node]:
        """Return the node after each move from the start to here."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def repeatable(self) -> list[Board]:
        """Return the earlier positions that could still come again, oldest first."""
        boards, node = [], self
        while node.quiet_plies and node.parent:
            node = node.parent
            boards.append(node.board)
        return boards[::-1]

    def promote(self) -> None:
        """Make the line that leads here the main line."""
        for node in self.line():
            assert node.parent
            node.parent.children.remove(node)
            node.parent.children.insert(0, node)

    def remove(self) -> None:
        """Delete this move and all that follow it."""
        if not self.parent:
            raise CrownheadError("nothing_to_undo", "there is no move to take back")
        self.parent.children.remove(self)

    @property
    def outcome(self) -> Outcome | None:
        """How the rules end the game here, if they do. A win outranks a draw."""
        board = self.board
        if not board.legal_moves():
            return Outcome(board.turn.opponent, "no_moves" if board.position[0] else "no_pieces")
        if self.quiet_plies >= QUIET_PLY_LIMIT[board.size]:
            return Outcome(None, "move_count")
        if self.repeatable().count(board) >= 2:
            return Outcome(None, "repetition")
        return None

    def __repr__(self) -> str:
        return f"<Node at ply {self.ply}: {self.board.fen()}>"


class Game:
    """A tree of moves, and a current place in it.

    A draw by the rules is reported by `outcome` but stops no move, as recorded games play on.
    """

    def __init__(self, start: Board | None = None, tags: Mapping[str, str] | None = None) -> None:
        self.tags = dict(tags or {})
        self.root = Node(start or Board())
        self.node = self.root
        """The current place. Assign any node of this game to go there."""

    @property
    def board(self) -> Board:
        return self.node.board

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the current place."""
        return [node.move for node in self.node.line() if node.move]

    @property
    def outcome(self) -> Outcome | None:
        return self.node.outcome

    def play(self, move: Move | str) -> Node:
        """Play a legal move. Where the game already goes on otherwise, it starts a variation."""
        self.node = self.node.add(move)
        return self.node

    def undo(self) -> Move:
        """Take back the move that led to the current place, and return it."""
        node = self.node
        node.remove()
        assert node.parent
        assert node.move
        self.node = node.parent
        return node.move

    def main_line(self) -> list[Node]:
        """Return the node after each move of the main line."""
        return self.by_ply()[1:]

    def by_ply(self) -> list[Node]:
        """Return the main line from the root, so that a node's index is its ply."""
        nodes = [self.root]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes
