"""The parts of a view that several screens draw. web/board/types.js describes the board's."""

from collections.abc import Iterable

from crownhead.app.screen import View
from crownhead.notation.marks import MARKS, move_number
from crownhead.rules.board import Board
from crownhead.rules.game import QUIET_PLY_LIMIT, Game, Node, Outcome
from crownhead.rules.move import Move


def board_view(
    board: Board, last: Move | None = None, movable: bool = True, arrows: Iterable[View] = ()
) -> View:
    moves = board.legal_moves() if movable else ()
    return {
        "size": board.size,
        "turn": board.turn,
        "fen": board.fen(),
        "pieces": board.pieces(),
        "moves": [{**_route(move), "crowns": board.crowns(move)} for move in moves],
        "last": _route(last) if last else None,
        "arrows": list(arrows),
    }


def game_view(game: Game, movable: bool = True, arrows: Iterable[View] = ()) -> View:
    return board_view(game.board, game.node.move, movable, arrows)


def arrow(move: Move, kind: str = "best") -> View:
    """`kind` is `best`, `hint`, `other` or `bad`."""
    return {"path": move.path, "kind": kind}


def outcome_view(outcome: Outcome | None) -> View | None:
    return outcome.as_json() if outcome else None


def move_view(node: Node) -> View:
    """Describe the move that led to a node, for a move list."""
    assert node.parent
    return {
        "text": str(node.move),
        "side": node.parent.board.turn,
        "number": move_number(node.parent),
        "ply": node.ply,
        "mark": "".join(MARKS.get(nag, "") for nag in node.nags),
    }


def moves_view(game: Game) -> list[View]:
    return [move_view(node) for node in game.main_line()]


def quiet_view(game: Game) -> View | None:
    """Give the count toward a move-count draw, once a quarter of it has run."""
    plies, limit = game.node.quiet_plies, QUIET_PLY_LIMIT[game.board.size]
    return {"plies": plies, "limit": limit} if plies >= limit // 4 else None


def _route(move: Move) -> View:
    return {"text": str(move), "path": move.path, "captures": move.captures}
