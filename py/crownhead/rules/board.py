"""A position, and the moves that can be played in it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from crownhead.errors import AmbiguousMoveError, IllegalMoveError
from crownhead.rules.fen import read_fen, write_fen
from crownhead.rules.listing import Lister, lister_for
from crownhead.rules.move import Move, distinct, possible_squares
from crownhead.rules.near_misses import dead_ends, lesser_jumps
from crownhead.rules.ruleset import Rules
from crownhead.rules.setup import bitboards
from crownhead.rules.side import Side
from crownhead.rules.squares import BIT_OF, squares_in
from crownhead.rules.svg import board_svg

_TURNS = (Side.BLACK, Side.WHITE)

Position = tuple[int, int, int, int]


class Board:
    """An immutable position under a rule set.

    `Board()` is the English start on 8x8, `Board(10)` on 10x10, and `Board(rules="russian")` the
    start of other rules, on their own board.
    """

    __slots__ = ("_lister", "_moves", "_position", "_rules")
    _lister: Lister
    _moves: tuple[Move, ...] | None
    _position: Position
    _rules: Rules

    def __init__(self, size: int | None = None, rules: Rules | str = "english") -> None:
        rules = Rules.of(rules, size)
        self._position, self._moves = _start(rules), None
        self._rules, self._lister = rules, lister_for(rules)

    @classmethod
    def from_fen(cls, text: str, size: int | None = None, rules: Rules | str = "english") -> Board:
        """Read a FEN, or raise an error that names the square or the cause."""
        rules = Rules.of(rules, size)
        turn, pieces = read_fen(text, rules)
        return cls.from_pieces(pieces, turn, rules=rules)

    @classmethod
    def from_pieces(
        cls,
        pieces: Mapping[int, str],
        turn: Side,
        size: int | None = None,
        rules: Rules | str = "english",
    ) -> Board:
        """Set up `b` and `w` for men, and `B` and `W` for kings, by square."""
        rules = Rules.of(rules, size)
        return cls.from_position_unchecked(_position(*bitboards(pieces, rules), turn), rules)

    @classmethod
    def from_position_unchecked(cls, position: Position, rules: Rules) -> Board:
        """Wrap a position that came from the kernel."""
        board = object.__new__(cls)
        board._position, board._rules, board._moves = position, rules, None
        board._lister = lister_for(rules)
        return board

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def size(self) -> int:
        return self._rules.size

    @property
    def turn(self) -> Side:
        return _TURNS[self._position[3]]

    @property
    def position(self) -> Position:
        """The kernel's form: `own`, `other`, `kings` and `side`."""
        return self._position

    @property
    def black(self) -> int:
        return self._position[self._position[3]]

    @property
    def white(self) -> int:
        return self._position[self._position[3] ^ 1]

    @property
    def kings(self) -> int:
        return self._position[2]

    def pieces(self) -> dict[int, str]:
        """Return the occupied squares, in the letters that `from_pieces` takes."""
        black, kings, bit_of = self.black, self.kings, BIT_OF[self.size]
        return {
            square: ("WB" if bit_of[square] & kings else "wb")[bool(bit_of[square] & black)]
            for square in squares_in(black | self.white, self.size)
        }

    def fen(self) -> str:
        return write_fen(self.turn, self.pieces(), self._rules)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the legal moves in order of their squares. Each route of a jump is a move."""
        if self._moves is None:
            self._moves = self._lister.legal_moves(self._position)
        return self._moves

    @property
    def must_capture(self) -> bool:
        """Whether a capture is there, and the rules allow no other move."""
        return not self._rules.may_decline and bool(self._lister.kernel.jumpers(*self._position))

    def distinct_moves(self) -> tuple[Move, ...]:
        """Return one legal move for each position that can be reached: the player's choices."""
        return distinct(self.legal_moves())

    def matching_moves(self, text: str) -> tuple[Move, ...]:
        """Return the legal moves that `text` may mean: a jump may leave out its landings."""
        moves, found = self.legal_moves(), []
        for squares in possible_squares(text, self._rules.is_lettered):
            exact = [move for move in moves if move.path == squares]
            found += exact or [move for move in moves if move.fits(squares)]
        return tuple(found)

    def parse_move(self, text: str) -> Move:
        """Return the legal move that `text` means, or raise an error that says why not."""
        moves = self.matching_moves(text)
        if not moves:
            raise self._refusal(self._likeliest_squares(text), " ".join(text.split()))
        if len(distinct(moves)) > 1:
            raise AmbiguousMoveError(
                "ambiguous_move",
                "{move} could be any of {moves}",
                move=text.strip(),
                moves=_listed(moves),
            )
        return moves[0]

    def legal(self, move: Move | str) -> Move:
        """Return a move, or the one that its text means, after checking that it is legal."""
        if isinstance(move, str):
            return self.parse_move(move)
        if move not in (self._moves or self.legal_moves()):
            raise self._refusal(move.path, str(move))
        return move

    def play(self, move: Move | str) -> Board:
        """Return the position after a legal move."""
        if self._moves and move in self._moves:  # The usual case, with one call less.
            return self.play_unchecked(move)
        return self.play_unchecked(self.legal(move))

    def play_unchecked(self, move: Move) -> Board:
        """Like `play`, for a move that is known to come from `legal_moves`."""
        own, other, kings, side = self._position
        own, other, kings = self._lister.kernel.play(own, other, kings, move.bits)
        board = object.__new__(type(self))
        board._position, board._moves = (own, other, kings, side ^ 1), None
        board._rules, board._lister = self._rules, self._lister
        return board

    def crowns(self, move: Move) -> bool:
        """Whether a legal move makes a new king."""
        bit_of = BIT_OF[self.size]
        was_king = self.kings & bit_of[move.path[0]]
        return not was_king and bool(self.play_unchecked(move).kings & bit_of[move.path[-1]])

    def _is_own(self, square: int) -> bool:
        return bool(self._position[0] & BIT_OF[self.size].get(square, 0))

    def _likeliest_squares(self, text: str) -> tuple[int, ...]:
        """Take shorthand to mean the mover's piece that is nearest to the target."""
        return min(
            possible_squares(text, self._rules.is_lettered),
            key=lambda squares: (not self._is_own(squares[0]), abs(squares[0] - squares[1])),
        )

    def _refusal(self, squares: tuple[int, ...], text: str) -> IllegalMoveError:
        moves, origin = self.legal_moves(), self._rules.square_name(squares[0])
        values: dict[str, Any] = {"move": text[:60], "square": origin, "side": self.turn.value}
        unfinished = [move for move in moves if move.path[: len(squares)] == squares]
        if not moves:
            code, reason = "game_over", "cannot be played: {side} has no moves"
        elif not self._is_own(squares[0]):
            code, reason = "not_own_piece", "is not allowed: {side} has no piece on {square}"
        elif unfinished:
            code, reason = "unfinished_jump", "is not finished: the jump goes on as {moves}"
        elif any(jump.fits(squares) for jump in lesser_jumps(self._position, moves, self._rules)):
            code, reason = "must_take_most", "is not allowed while more can be taken: {moves}"
        elif squares in dead_ends(self._position, moves, self._rules):
            code, reason = "must_go_on", "is not allowed: a king lands where it can go on: {moves}"
        elif self.must_capture:
            code, reason = "must_capture", "is not allowed while a capture is available: {moves}"
        else:
            code, reason = "illegal_move", "is not allowed: the legal moves are {moves}"
        return IllegalMoveError(
            code, "{move} " + reason, moves=_listed(tuple(unfinished) or moves), **values
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._position == other._position and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._position)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_position_unchecked, (self._position, self._rules)

    def __repr__(self) -> str:
        rules = "" if self._rules.is_english else f", rules={self._rules.name!r}"
        return f"Board.from_fen({self.fen()!r}, size={self.size}{rules})"

    def _repr_svg_(self) -> str:
        """Show as a diagram in a notebook."""
        return board_svg(self.pieces(), self.turn, self._rules)

    def __str__(self) -> str:
        """Draw the board with Black at the top."""
        pieces, per_row = self.pieces(), self.size // 2
        cells = [pieces.get(square, ".") for square in BIT_OF[self.size]]
        return "\n".join(
            "  " * (1 - row % 2) + "   ".join(cells[row * per_row : (row + 1) * per_row])
            for row in range(self.size)
        )


def _position(black: int, white: int, kings: int, turn: Side) -> Position:
    side = _TURNS.index(turn)
    return (white, black, kings, side) if side else (black, white, kings, side)


@cache
def _start(rules: Rules) -> Position:
    men, squares = rules.kernel("geometry").PIECES_A_SIDE, list(BIT_OF[rules.size].values())
    return _position(sum(squares[:men]), sum(squares[-men:]), 0, rules.first_mover)


def _listed(moves: tuple[Move, ...], most: int = 12) -> str:
    return ", ".join(map(str, moves[:most])) + ", …" * (len(moves) > most)
