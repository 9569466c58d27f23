"""Positions, moves and scores as Hub writes them."""

import re

from crownhead import Board, CrownheadError, Move, Rules, Side
from crownhead.engine.analysis import Line
from crownhead.errors import excerpt
from crownhead.rules.ruleset import RULE_SETS, RULES_NAMES

VARIANTS = {
    "normal": [Rules.of("english"), Rules.of("international")],  # Hub's name for the default.
    **{name: [rules for rules in RULE_SETS if rules.name == name] for name in RULES_NAMES},
    "standard": [Rules.of("international")],  # As pydraughts calls it.
}
"""The rules that each value of `variant` means, a board each."""
ORIENTATIONS = ("auto", "pydraughts", "standard")
START = "b" * 12 + "e" * 8 + "w" * 12
ORIENTATION_BY_START = {"W" + START: "pydraughts", "B" + START: "standard"}
"""Only the start of a game that Black begins shows how a client writes."""
SIZE_BY_LENGTH = {33: 8, 51: 10}
WON, MOST_UNPROVED = 10_000, 8_999
"""Scores, in hundredths of a man."""
SWAP_COLOURS = str.maketrans("bwBW", "wbWB")


def read_rules(position: str, variant: str) -> Rules:
    size = SIZE_BY_LENGTH.get(len(position))
    if not size or not re.fullmatch("[BW][bwBWe]+", position):
        raise CrownheadError(
            "hub_position", "a position is B or W, then 32 or 50 of the letters b, w, B, W and e"
        )
    boards = VARIANTS[variant]
    return Rules.of(next((rules for rules in boards if rules.size == size), boards[0]), size)


def read_position(text: str, rules: Rules, orientation: str) -> Board:
    if rules.size == 8 and rules.first_mover is Side.BLACK and orientation == "pydraughts":
        # It turns the board round so that "White" moves first, but numbers its moves as usual.
        text = (text[0] + text[:0:-1]).translate(SWAP_COLOURS)
    pieces = {square: letter for square, letter in enumerate(text[1:], 1) if letter != "e"}
    return Board.from_pieces(pieces, Side.BLACK if text[0] == "B" else Side.WHITE, rules=rules)


def write_move(move: Move, rules: Rules, orientation: str) -> str:
    """A capture is its two ends, then the squares of the pieces taken."""
    squares = [move.path[0], move.path[-1], *move.captures]
    if rules.is_lettered and orientation == "pydraughts":
        squares = [_counted_from_a1(square) for square in squares]
    return ("x" if move.captures else "-").join(map(str, squares[:2] + sorted(squares[2:])))


def _counted_from_a1(square: int) -> int:
    row, place = divmod(square - 1, 4)
    return 4 * (7 - row) + place + 1


def read_move(text: str, board: Board, orientation: str) -> Move:
    def key(move: str) -> tuple[list[str], list[str]]:
        squares = [square.lstrip("0") for square in re.split("[-x]", move)]
        return squares[:2], sorted(squares[2:])

    wanted = key(text)
    legal = {move: write_move(move, board.rules, orientation) for move in board.legal_moves()}
    for move, written in legal.items():
        if key(written) == wanted:
            return move
    raise CrownheadError(
        "hub_move",
        "{move} is not legal in {fen} under {rules} rules, where the moves are: {moves}",
        move=excerpt(text),
        fen=board.fen(),
        rules=board.rules.name,
        moves=excerpt(" ".join(legal.values()), 100) or "none",
    )


def write_score(line: Line) -> str:
    """In men. Beyond 90, it is 100 less a hundredth for each ply of a forced finish."""
    plies = line.plies or line.within
    if plies and line.result in ("win", "loss"):
        hundredths = (WON - plies) * (1 if line.verdict == "win" else -1)
    else:
        hundredths = max(-MOST_UNPROVED, min(line.score, MOST_UNPROVED))
    return f"{hundredths / 100:.2f}"
