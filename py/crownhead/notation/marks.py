"""What stands beside a written move: its number and its mark."""

from crownhead.rules.game import Node
from crownhead.rules.side import Side

MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
"""Move marks by their PDN numbers."""


def move_number(before: Node) -> int:
    """Return the number of the move that is played from a node. Black's move begins a pair."""
    return (before.ply + (before.board.turn is Side.BLACK)) // 2 + 1
