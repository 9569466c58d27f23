"""How a game's time is shared among its moves.

Strong players' games are decided while many men are left, whose moves cannot be taken back.
Most of their moves come later, in endings that both sides know to be drawn.
"""

from crownhead.rules.board import Board

EARLY_SHARE = {8: 4.0, 10: 1.6}
"""Set so that a game between strong players comes to about the average."""
EARLY_MEN = {8: 16, 10: 26}
"""With fewer, the share falls fast: to one while a side is ahead, and further while neither is."""
LEVEL_SHARE = 0.1


def share_of_average(board: Board, is_level: bool = False) -> float:
    """Return the multiple of the average time that a move deserves."""
    men = ((board.black | board.white) & ~board.kings).bit_count()
    by_stage = EARLY_SHARE[board.size] * min(men / EARLY_MEN[board.size], 1) ** 2
    return max(by_stage, LEVEL_SHARE if is_level else 1)
