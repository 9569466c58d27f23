"""A position while it is being set up, when it need not be a possible one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from crownhead.app.storage.records import Json
from crownhead.app.views import Arrow, BoardView, board_view
from crownhead.notation.colours import RED_FIRST, Colours, calls_first_mover_red
from crownhead.rules.board import Board
from crownhead.rules.fen import write_fen
from crownhead.rules.game import Game
from crownhead.rules.ruleset import Rules
from crownhead.rules.setup import crowded_side, side_of, uncrowned_men
from crownhead.rules.side import Side
from crownhead.rules.squares import row_and_column, square_count

Source = Literal["game", "hand", "picture"]

_NEXT_PIECE = {"": "b", "b": "w", "w": "B", "B": "W", "W": ""}


class Query(TypedDict):
    """What the user is asked about a position."""

    kind: Literal["sideways", "upside_down", "uncrowned", "crowded", "turn", "doubts"]
    side: Side
    count: int
    """Of that side's pieces which the query is about, or of the squares in doubt."""
    answers: list[str]
    """The intents that settle it, the likelier first."""


class SketchView(TypedDict):
    is_possible: bool
    is_pictured: bool
    keeps_places: bool
    """Whether the pieces stay where they are seen, if the other side is put at the bottom."""
    doubts: int


class Sketch(NamedTuple):
    rules: Rules
    pieces: Mapping[int, str]
    turn: Side
    red_first: bool = False
    source: Source = "game"
    """Where the pieces came from. One made by hand began with an empty board."""
    doubts: Mapping[int, str] = {}
    """The squares that a picture left in doubt, and the next likeliest piece, or nothing."""
    colours: Colours | None = None
    """Those of the picture's pieces."""

    @staticmethod
    def of(game: Game) -> Sketch:
        board, pieces = game.board, game.board.pieces()
        red_first = calls_first_mover_red(game.tags)
        return Sketch(board.rules, pieces, board.turn, red_first, "game" if pieces else "hand")

    @staticmethod
    def from_json(saved: Json) -> Sketch:
        pieces, doubts = (
            {int(square): piece for square, piece in saved[name].items()}
            for name in ("pieces", "doubts")
        )
        rules = Rules.of(saved["rules"], saved["size"])
        turn, red_first = Side(saved["turn"]), saved["red_first"]
        return Sketch(rules, pieces, turn, red_first, saved["source"], doubts, saved["colours"])

    def as_json(self) -> Json:
        return self._asdict() | {"rules": self.rules.name, "size": self.rules.size}

    def game(self) -> Game:
        """Raises `ImpossiblePositionError` unless it `is_possible`."""
        board = Board.from_pieces(self.pieces, self.turn, rules=self.rules)
        return Game(board, RED_FIRST if self.red_first else None)

    def placing(self, changes: Mapping[int, str | None]) -> Sketch:
        """Put pieces on squares, or nothing to empty them. That settles any doubt there."""
        if any(square > square_count(self.rules.size) for square in changes):
            return self  # The page still showed the larger board.
        pieces = {square: piece for square, piece in {**self.pieces, **changes}.items() if piece}
        doubts = {square: piece for square, piece in self.doubts.items() if square not in changes}
        source = self.source if pieces else "hand"
        return self._replace(pieces=pieces, doubts=doubts, source=source)

    def correcting(self, square: int) -> Sketch:
        """Try the next likeliest piece on a doubtful square, and else each piece in turn."""
        following = _NEXT_PIECE[self.pieces.get(square, "")]
        return self.placing({square: self.doubts.get(square, following)})

    def crowned(self) -> Sketch:
        return self.placing({square: self.pieces[square].upper() for square in self._uncrowned})

    def inverted(self) -> Sketch:
        """Number the squares from the other end, so that every man moves the other way."""
        mirror = square_count(self.rules.size) + 1
        return self._replace(
            pieces={mirror - square: piece for square, piece in self.pieces.items()},
            doubts={mirror - square: piece for square, piece in self.doubts.items()},
        )

    def transposed(self) -> Sketch:
        """Swap rows for columns, the men facing each other. Mirrored, it is a quarter turn."""
        size = self.rules.size

        def moved(pieces: Mapping[int, str]) -> dict[int, str]:
            places = ((row_and_column(square, size), piece) for square, piece in pieces.items())
            return {(column * size + row) // 2 + 1: piece for (row, column), piece in places}

        sketch = self._replace(pieces=moved(self.pieces), doubts=moved(self.doubts))
        return sketch.inverted() if sketch.advance > 0 else sketch

    def under(self, rules: Rules) -> Sketch:
        """The start gives way to that of other rules, and so does a position on another board."""
        red_first = self.red_first and rules.first_mover is Side.BLACK
        if self.is_start or (self.pieces and rules.size != self.rules.size):
            return Sketch(rules, Board(rules=rules).pieces(), rules.first_mover, red_first)
        return self._replace(rules=rules, red_first=red_first)

    @property
    def is_start(self) -> bool:
        start = Board(rules=self.rules)
        return (self.pieces, self.turn) == (start.pieces(), start.turn)

    @property
    def is_possible(self) -> bool:
        return not self._uncrowned and not crowded_side(self.pieces, self.rules)

    @property
    def advance(self) -> int:
        """How far all the men stand beyond the middle of the board, in half rows."""
        size = self.rules.size
        return sum(
            (2 * row_and_column(square, size)[0] + 1 - size) * (1 if piece == "b" else -1)
            for square, piece in self.pieces.items()
            if piece.islower()
        )

    @property
    def looks_upside_down(self) -> bool:
        """One man alone never does. docs/calculator.md says how often this is right."""
        return self.advance >= self.rules.size

    @property
    def looks_sideways(self) -> bool:
        """Whether the sides are parted much more from left to right than from top to bottom."""
        return -self.transposed().advance >= 2 * max(self.rules.size, abs(self.advance))

    @property
    def _uncrowned(self) -> list[int]:
        return uncrowned_men(self.pieces, self.rules.size)

    def query(self, bottom: Side, may_be_turned: bool) -> Query | None:
        sides = [side_of(self.pieces[square]) for square in self._uncrowned]
        if may_be_turned and self.source == "picture" and self.looks_sideways:
            answers = ["turn_upright", "confirm_upright"]
            return {"kind": "sideways", "side": bottom, "count": 0, "answers": answers}
        if may_be_turned and self.looks_upside_down:
            answers = ["invert", "confirm_upright"]
            return {"kind": "upside_down", "side": bottom.opponent, "count": 0, "answers": answers}
        if sides:
            is_turned = may_be_turned and self.advance > 0 and not self.inverted()._uncrowned
            answers = ["invert", "crown"] if is_turned else ["crown", "invert"]
            count = sides.count(sides[0])
            return {"kind": "uncrowned", "side": sides[0], "count": count, "answers": answers}
        if crowd := crowded_side(self.pieces, self.rules):
            count = crowd.pieces - crowd.limit
            return {"kind": "crowded", "side": crowd.side, "count": count, "answers": []}
        return None

    def view(self) -> SketchView:
        return {
            "is_possible": self.is_possible,
            "is_pictured": self.source == "picture",
            "keeps_places": self.source != "game" or self.looks_upside_down,
            "doubts": len(self.doubts),
        }

    def board_view(self) -> BoardView:
        queried = self._uncrowned or self.doubts  # The words speak of one kind of ring at a time.
        rings: list[Arrow] = [{"path": (square,), "kind": "hint"} for square in queried]
        return {
            **board_view(Board(rules=self.rules), movable=False, arrows=rings),
            "turn": self.turn,
            "fen": write_fen(self.turn, self.pieces, self.rules),
            "pieces": dict(self.pieces),
        }
