"""Tells an illegal move that another kind of draughts would allow from a typing error."""

from itertools import pairwise

from crownhead.errors import IllegalMoveError, InvalidMoveError
from crownhead.rules.board import Board
from crownhead.rules.move import possible_squares
from crownhead.rules.setup import side_of
from crownhead.rules.squares import row_and_column, square_count


def suggests_other_game(refusal: IllegalMoveError, board: Board) -> bool:
    if refusal.code in ("must_take_most", "must_go_on"):
        return True
    # In Czech or Spanish draughts, which are written in letters, a man need not take backward.
    if refusal.code == "must_capture" and board.rules.is_lettered:
        return True
    if refusal.code not in ("must_capture", "illegal_move"):
        return False
    try:
        routes = possible_squares(refusal.values["move"], board.rules.is_lettered)
    except InvalidMoveError:  # The refusal has only the start of a very long move.
        return False
    return any(_leaps_or_flies(board, route) for route in routes)


def _leaps_or_flies(board: Board, route: tuple[int, ...]) -> bool:
    """Whether each hop is a straight one to an empty square: over an enemy, or by a king."""
    pieces, size = board.pieces(), board.size
    places = {square: row_and_column(square, size) for square in range(1, square_count(size) + 1)}
    if route[0] not in pieces or not set(route[1:]) <= places.keys() - pieces.keys():
        return False
    enemies = {places[at] for at, piece in pieces.items() if side_of(piece) is not board.turn}
    for (row, column), (next_row, next_column) in pairwise(map(places.__getitem__, route)):
        rows, columns = abs(next_row - row), abs(next_column - column)
        # Only Frisian draughts, on the large board, takes along rows and columns.
        is_straight = rows == columns or (size == 10 and 0 in (rows, columns))
        is_leap = ((row + next_row) / 2, (column + next_column) / 2) in enemies
        if not (is_straight and (is_leap or pieces[route[0]].isupper())):
            return False
    return True
