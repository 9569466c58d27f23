"""An analysis as the calculator shows it: who stands better, and what each move is worth."""

from bisect import bisect_right
from typing import TypedDict

from crownhead.engine import Analysis, Line
from crownhead.engine.analysis import Verdict
from crownhead.engine.classic import terms
from crownhead.engine.explain import (
    CLEAR_LEAD,
    about_equal,
    black_chances,
    chances_of,
    explain_best,
    giveaway,
)
from crownhead.rules.board import Board
from crownhead.rules.game import Node
from crownhead.rules.side import Side

STANDINGS = ("level", "slight", "better", "winning")
LEADS = (13, CLEAR_LEAD, 120)
"""The score at which each standing after the first begins: 60% of the bar, 83% and 98%."""
DEEPEST_TOLD = 60
"""Only a search that meets the same few positions again and again goes deeper."""
TRUSTED_DEPTH_SHARE = 0.5
"""A move searched to less of the best move's depth has had only a glance."""


class RankedMove(TypedDict):
    move: str
    path: tuple[int, ...]
    score: int
    pv: list[str]
    verdict: Verdict | None
    """For the position alone, as are `plies`."""
    plies: int | None
    out_of_reach: bool | None
    reach_in_doubt: bool
    result: Verdict | None
    """As the rules will call this game."""
    moves_to_end: int | None
    moves_at_most: int | None
    played: bool
    """Whether the game goes on with it."""
    book: bool
    equal: bool
    """About as good as the best move."""
    depth: int | None
    """Its own, where it is not proved, and that is less than the ranking's `open_depth`."""


class RankingView(TypedDict):
    depth: int
    open_depth: int | None
    """That of the moves which are not proved. None past `DEEPEST_TOLD`, where it misleads."""
    nodes: int
    is_solved: bool
    """Whether every move is proved, so that the depth and the nodes say nothing."""
    standing: str
    leader: Side
    black_chances: float
    forced: bool
    explanation: dict[str, str]
    """By language."""
    lines: list[RankedMove]


class TermView(TypedDict):
    term: str
    black: int
    white: int


def ranking_view(analysis: Analysis, node: Node) -> RankingView:
    best, board = analysis.best, node.board
    chances = chances_of(best, board.rules)
    if best.out_of_reach is None:
        standing = "wonIfInTime"
    elif best.outlook:
        standing = "draw" if best.outlook == "draw" else "won"
    else:
        standing = STANDINGS[bisect_right(LEADS, abs(best.score))]
    depths = [line.depth or analysis.depth for line in analysis.lines if not line.verdict]
    open_depth = max(depths, default=0)
    return {
        "depth": analysis.depth,
        "open_depth": open_depth if 0 < open_depth <= DEEPEST_TOLD else None,
        "nodes": analysis.nodes,
        "is_solved": not depths,
        "standing": standing,
        "leader": board.turn if chances >= 0.5 else board.turn.opponent,
        "black_chances": black_chances(analysis),
        "forced": bool(best.move.captures) and not board.rules.may_decline,
        "explanation": explain_best(analysis).view(),
        "lines": [_ranked(line, analysis, node, open_depth) for line in analysis.lines],
    }


def _is_as_good(line: Line, analysis: Analysis) -> bool:
    """Whether a review would call it good, by a search that can be trusted."""
    best, depth = analysis.best, line.depth or analysis.depth
    is_trusted = line.verdict or depth >= TRUSTED_DEPTH_SHARE * analysis.depth
    if line is best or not is_trusted:
        return False
    return about_equal(line, best) and not giveaway(analysis.board, line, best)


def _ranked(line: Line, analysis: Analysis, node: Node, open_depth: int) -> RankedMove:
    is_decisive = line.result in ("win", "loss")
    return {
        "move": str(line.move),
        "path": line.move.path,
        "score": line.score,
        "pv": [str(move) for move in line.pv],
        "verdict": line.verdict,
        "plies": line.plies,
        "out_of_reach": line.out_of_reach,
        "reach_in_doubt": line.out_of_reach is None,
        "result": line.outlook,
        "moves_to_end": line.moves_to_end if is_decisive else None,
        "moves_at_most": line.moves_at_most if is_decisive else None,
        "played": any(child.board == node.board.play(line.move) for child in node.children[:1]),
        "book": line.book,
        "equal": _is_as_good(line, analysis),
        "depth": None if line.verdict or line.depth == open_depth else line.depth,
    }


def terms_view(board: Board) -> list[TermView]:
    points = terms(board)
    points["total"] = {side: sum(each[side] for each in points.values()) for side in Side}
    return [
        {"term": term, "black": each[Side.BLACK], "white": each[Side.WHITE]}
        for term, each in points.items()
    ]
