"""The English 8x8 opening book: for each position, the moves that deep searches found sound."""

import zlib
from bisect import bisect
from collections.abc import Mapping, Sequence

from crownhead.engine.loading import Loader, unpack
from crownhead.rules.board import Board
from crownhead.rules.move import Move
from crownhead.rules.ruleset import Rules

RULES = Rules.of("english", 8)
FILE_NAME = RULES.data_file("book")
HEADER = b"CHBOOK\x01"
"""With the format's version. Lines of a FEN and its moves follow, sorted and deflated."""


def pack(entries: Mapping[Board, Sequence[Move]]) -> bytes:
    lines = (" ".join([board.fen(), *map(str, moves)]) for board, moves in entries.items())
    return HEADER + zlib.compress("\n".join(sorted(lines)).encode(), 9)


class Book:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._lines: list[str] = []

    def moves(self, board: Board) -> list[Move]:
        if board.rules != RULES or board.kings:
            return []
        if not self._lines and (file := self._loader(FILE_NAME)) is not None:
            self._lines = unpack(FILE_NAME, HEADER, file).decode().splitlines()
        start = f"{board.fen()} "
        index = bisect(self._lines, start)
        if index == len(self._lines) or not self._lines[index].startswith(start):
            return []
        return [board.parse_move(move) for move in self._lines[index].split()[1:]]
