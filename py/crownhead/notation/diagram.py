"""A position as an SVG picture that stands alone."""

from crownhead.rules.board import Board
from crownhead.rules.side import Side
from crownhead.rules.squares import row_and_column, square_count

_BLACK, _RED, _WHITE = ("#2e3136", "#8a909a"), ("#d63c2f", "#ffd0c6"), ("#fbf7ec", "#8f866e")
"""The colours of a piece's face and of its rim."""

_CROWN = "m-15 11-3.5-19 10.5 8 8-14 8 14 10.5-8-3.5 19z"


def diagram(board: Board, bottom: Side = Side.WHITE, *, tournament: bool = False) -> str:
    """Draw a board with its square numbers. A dot beside it marks the side to move."""
    colours = dict(zip("bw", (_RED, _WHITE) if tournament else (_BLACK, _RED), strict=True))
    count, width, pieces = square_count(board.size), 100 * board.size, board.pieces()
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width + 44} {width}" width="420"'
        ' role="img" font-family="sans-serif" font-size="16">',
        f"<title>{board.fen()}</title>",
        f'<rect width="{width}" height="{width}" fill="#efe8d4"/>',
    ]
    for square in range(1, count + 1):
        row, column = row_and_column(
            square if bottom is Side.WHITE else count + 1 - square, board.size
        )
        parts += (
            f'<g transform="translate({100 * column} {100 * row})">',
            f'<rect width="100" height="100" fill="#7a9a85"/><text x="3" y="15">{square}</text>',
            _piece(pieces[square], *colours[pieces[square].lower()]) if square in pieces else "",
            "</g>",
        )
    y, (face, _) = width - 20 if board.turn is bottom else 20, colours[board.turn[0]]
    parts.append(f'<circle cx="{width + 24}" cy="{y}" r="14" fill="{face}" stroke="#777"/></svg>')
    return "".join(parts)


def _piece(piece: str, face: str, rim: str) -> str:
    # The milled rim tells the sides apart in black-and-white print.
    milling = ' stroke-width="5" stroke-dasharray="3 5.1"' if piece in "wW" else ' stroke-width="2"'
    crown = f'<path d="M50 51{_CROWN}" fill="#f6c955" stroke="#101113"/>'
    return (
        f'<circle cx="50" cy="51" r="38" fill="{face}" stroke="#101113" stroke-width="1.5"/>'
        f'<circle cx="50" cy="51" r="31" fill="none" stroke="{rim}"{milling}/>'
        + (crown if piece.isupper() else "")
    )
