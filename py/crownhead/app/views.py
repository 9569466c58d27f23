"""The parts of a view that several screens draw. The page's types are derived from these."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from crownhead.errors import CrownheadError, excerpt
from crownhead.notation.marks import MARKS, begins_pair, move_number
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node, Outcome, OutcomeView
from crownhead.rules.move import Move, crowning_hop
from crownhead.rules.near_misses import dead_ends, lesser_jumps
from crownhead.rules.ruleset import RULE_SETS, Rules
from crownhead.rules.side import Side
from crownhead.rules.squares import LETTER_NAMES

Link = dict[str, str]
"""The parameters of an address."""


class Route(TypedDict):
    text: str
    path: tuple[int, ...]
    captures: tuple[int, ...]
    crowns: NotRequired[bool]
    crowning_hop: NotRequired[int]
    """Where in the path a man would be crowned, if that is before its end."""


class Arrow(TypedDict):
    path: tuple[int, ...]
    kind: str


class RulesView(TypedDict):
    name: str
    size: int
    first_mover: Side
    """Who sits at the bottom by default. Where it is White, the pieces are white and black."""
    letters: list[str]
    """The squares' names from square 1 on, or none where they go by their numbers."""
    has_ballots: bool
    kings_fly: bool


class Compulsion(TypedDict):
    refusals: dict[str, Literal["must_take_most", "must_go_on"]]
    """Why a jump may not be entered by these squares, such as `32,23`."""
    optional_under: str | None
    """The rules that differ from these only in that one need not capture."""


class BoardView(TypedDict):
    rules: RulesView
    size: int
    turn: Side
    fen: str
    pieces: dict[int, str]
    moves: list[Route]
    """What the user may play now."""
    last: Route | None
    arrows: list[Arrow]
    compulsion: NotRequired[Compulsion]
    """Present where the user must capture."""
    early: NotRequired[Literal[True]]
    """Drawn by the page ahead of Python, so its moves are not known yet."""


class MoveView(TypedDict):
    text: str
    side: Side
    number: int
    begins_pair: bool
    """Whether it is the first mover's, and so the first under its number."""
    ply: int
    mark: str
    taken: int


class QuietView(TypedDict):
    reason: Literal["move_count", "ending_count"]
    moves_left: int
    """The moves that the side to move still has before the count draws the game."""


class GameView(TypedDict):
    """What every screen with a game in progress draws."""

    board: BoardView
    moves: list[MoveView]
    ply: int
    """Of the position shown."""
    turn: Side
    """In the latest position."""
    quiet: QuietView | None
    outcome: OutcomeView | None


class PuzzleRecord(TypedDict):
    """How a player has done under one rule set."""

    rules: str
    size: int
    rating: int
    rated: int
    solved: int
    in_a_row: int
    best_run: int


class FaultView(TypedDict):
    code: str
    values: dict[str, Any]


def rules_view(rules: Rules) -> RulesView:
    letters = list(LETTER_NAMES.values()) if rules.is_lettered else []
    return {
        "name": rules.name,
        "size": rules.size,
        "first_mover": rules.first_mover,
        "letters": letters,
        "has_ballots": rules.has_ballots,
        "kings_fly": rules.kings_fly,
    }


def board_view(
    board: Board, last: Move | None = None, movable: bool = True, arrows: Iterable[Arrow] = ()
) -> BoardView:
    moves = board.legal_moves() if movable else ()
    view: BoardView = {
        "rules": rules_view(board.rules),
        "size": board.size,
        "turn": board.turn,
        "fen": board.fen(),
        "pieces": board.pieces(),
        "moves": [legal_route(board, move) for move in moves],
        "last": _route(last, board.turn.opponent, board.rules) if last else None,
        "arrows": list(arrows),
    }
    if movable and board.must_capture:
        view["compulsion"] = _compulsion(board)
    return view


def game_view(game: Game, movable: bool = True, arrows: Iterable[Arrow] = ()) -> BoardView:
    return board_view(game.board, game.node.move, movable, arrows)


def arrow(move: Move, kind: str = "best") -> Arrow:
    """`kind` is `best`, `hint`, `other` or `bad`."""
    return {"path": move.path, "kind": kind}


def move_view(node: Node) -> MoveView:
    """Describe the move that led to a node, for a move list."""
    assert node.parent
    assert node.move
    return {
        "text": str(node.move),
        "side": node.parent.board.turn,
        "number": move_number(node.parent),
        "begins_pair": begins_pair(node.parent),
        "ply": node.ply,
        "mark": "".join(MARKS.get(nag, "") for nag in node.nags),
        "taken": len(node.move.captures),
    }


def moves_view(game: Game) -> list[MoveView]:
    return [move_view(node) for node in game.main_line()]


def quiet_view(game: Game) -> QuietView | None:
    """Give the count that would draw first. That of king moves shows once a quarter has run."""
    node, rules = game.node, game.board.rules
    limit, draws = rules.quiet_ply_limit, rules.kernel("draws")
    counts: list[tuple[int, Literal["move_count", "ending_count"]]] = []
    if node.quiet_plies >= limit // 4:
        counts.append((limit - node.quiet_plies, "move_count"))
    if node.countdowns != draws.NO_COUNTDOWNS:
        counts.append((draws.plies_left(node.countdowns), "ending_count"))
    plies, reason = min(counts, default=(0, "move_count"))
    return {"reason": reason, "moves_left": (plies + 1) // 2} if plies > 0 else None


def bad_choice(name: str, value: str) -> CrownheadError:
    """Return the refusal of one of a `Link`'s parameters."""
    return CrownheadError("bad_choice", "{name} cannot be {value}", name=name, value=excerpt(value))


def fault_view(error: CrownheadError) -> FaultView:
    return {"code": error.code, "values": error.values}


def legal_route(board: Board, move: Move) -> Route:
    return {**_route(move, board.turn, board.rules), "crowns": board.crowns(move)}


def _route(move: Move, mover: Side, rules: Rules) -> Route:
    route: Route = {"text": str(move), "path": move.path, "captures": move.captures}
    if (hop := crowning_hop(move, mover, rules)) < len(move.captures):
        route["crowning_hop"] = hop
    return route


def _compulsion(board: Board) -> Compulsion:
    rules, legal = board.rules, board.legal_moves()
    begun = {move.path[:length] for move in legal for length in range(1, len(move.path) + 1)}
    lesser = set()
    for jump in lesser_jumps(board.position, legal, rules):
        stretches = (jump.path[:length] for length in range(1, len(jump.path) + 1))
        lesser |= {
            next(way for way in stretches if way not in begun),
            (jump.path[0], jump.path[-1]),
        }
    names = {each._replace(name=""): each.name for each in RULE_SETS}
    compulsion: Compulsion = {
        "refusals": {},
        "optional_under": names.get(rules._replace(name="", may_decline=True)),
    }
    for path in dead_ends(board.position, legal, rules):
        compulsion["refusals"][",".join(map(str, path))] = "must_go_on"
    for path in lesser:
        compulsion["refusals"].setdefault(",".join(map(str, path)), "must_take_most")
    return compulsion


def ending_of(game: Game) -> Outcome | None:
    """A set-up can give the move to the only side that has pieces, and that game is over too."""
    board = game.board
    own, other, *_ = board.position
    return (
        Outcome.under(board.rules, board.turn, "no_pieces") if own and not other else game.outcome
    )
