"""An analysis as the calculator shows it: who stands better, and what each move is worth."""

from bisect import bisect_right

from crownhead.app.screen import View
from crownhead.engine import Analysis, Line
from crownhead.engine.classic import terms
from crownhead.engine.explain import about_equal, black_chances, chances_of, explain_best
from crownhead.rules.board import Board
from crownhead.rules.game import QUIET_PLY_LIMIT, Node
from crownhead.rules.side import Side

STANDINGS = ("level", "slight", "better", "winning")
LEADS = (13, 50, 120)
"""The score at which each standing after the first begins: 60% of the bar, 83% and 98%."""


def analysis_view(analysis: Analysis, node: Node) -> View:
    best, board = analysis.lines[0], node.board
    chances = chances_of(best, board.size)
    if best.verdict:
        standing = "draw" if best.verdict == "draw" else "won"
    else:
        standing = STANDINGS[bisect_right(LEADS, abs(best.score))]
    return {
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "standing": standing,
        "leader": board.turn if chances >= 0.5 else board.turn.opponent,
        "black_chances": black_chances(analysis),
        "forced": bool(best.move.captures),
        "explanation": explain_best(analysis).view(),
        "lines": [_line_view(line, best, node) for line in analysis.lines],
    }


def _line_view(line: Line, best: Line, node: Node) -> View:
    return {
        "move": str(line.move),
        "path": line.move.path,
        "score": line.score,
        "verdict": line.verdict,
        "plies": line.plies,
        "within": line.within,
        "pv": [str(move) for move in line.pv],
        "played": any(child.board == node.board.play(line.move) for child in node.children[:1]),
        "book": line.book,
        "equal": line is not best and about_equal(line, best),
        "outlasts": _outlasts_the_count(line, node),
    }


def _outlasts_the_count(line: Line, node: Node) -> bool:
    """Whether the move count would draw the game before a proved line has been played out."""
    limit = QUIET_PLY_LIMIT[node.board.size]
    if line.verdict not in ("win", "loss") or node.quiet_plies + len(line.pv) < limit:
        return False
    for move in line.pv:
        node = Node(node.board.play_unchecked(move), move, node)
        if node.quiet_plies >= limit and node.board.legal_moves():
            return True
    return False


def terms_view(board: Board) -> list[View]:
    return [
        {"term": term, "black": points[Side.BLACK], "white": points[Side.WHITE]}
        for term, points in terms(board).items()
    ]
