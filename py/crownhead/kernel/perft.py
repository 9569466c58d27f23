"""Counts the move tree, to check the rules against other programs."""

from crownhead.compiler.language import Int64s

from .moves import MAX_ROUTES, add_moves, play

MAX_DEPTH = 32
MOVES = Int64s(MAX_DEPTH * MAX_ROUTES)


def perft(own: int, other: int, kings: int, side: int, depth: int, first: int) -> int:
    """Count the lines of `depth` plies, at least one, using `MOVES` from `first` on."""
    end = add_moves(MOVES, first, own, other, kings, side)
    if depth == 1:
        return end - first
    lines = 0
    for index in range(first, end):
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        lines += perft(next_own, next_other, next_kings, side ^ 1, depth - 1, end)
    return lines
