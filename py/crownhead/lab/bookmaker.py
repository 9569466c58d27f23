"""Grows the opening book from the ballots, always where sound play is likeliest to go next."""

import json
from collections.abc import Iterator
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import count
from pathlib import Path

from crownhead import Board, Engine, Move
from crownhead.engine.book import FILE_NAME, pack
from crownhead.rules.ballots import ballots

CANDIDATES = 3
SOUND, SOUND_AT_FIRST = 4, 14
"""How far below the best a book move may score. Each side's first move may be freer."""
POINTS_A_PLY = 3
"""A line that gives up this much is followed one ply less far."""

Scores = dict[str, dict[str, int]]
"""By FEN, the scores of the best moves."""


def grow_book(folder: Path, positions: int, nodes: int) -> Iterator[int]:
    """Search positions until `folder` has this many, yielding the count, then write the book."""
    folder.mkdir(parents=True, exist_ok=True)
    journal, engine = folder / "book.jsonl", Engine(book=False)
    journal.touch()
    scores: Scores = dict(map(json.loads, journal.read_text().splitlines()))
    for board in _frontier(scores):
        if len(scores) >= positions:
            break
        lines = engine.analyse(board, nodes=nodes, lines=CANDIDATES).lines
        scores[board.fen()] = {str(line.move): line.score for line in lines}
        with journal.open("a") as file:
            print(json.dumps([board.fen(), scores[board.fen()]]), file=file)
        yield len(scores)
    (folder / FILE_NAME).write_bytes(pack(sound_moves(scores)))


def _choices(board: Board, scores: Scores) -> dict[Move, int] | None:
    if len(moves := board.legal_moves()) <= 1:
        return dict.fromkeys(moves, 0)
    found = scores.get(board.fen())
    return {board.parse_move(move): score for move, score in found.items()} if found else None


def _frontier(scores: Scores) -> Iterator[Board]:
    """Yield the positions to search, each of which must then be added to `scores`."""
    openings = [
        ballot.moves[:plies] for plies in range(4) for ballot in ballots() if ballot.accepted
    ]
    order, seen = count(), set()
    queue = [(0.0, next(order), reduce(Board.play, moves, Board())) for moves in openings]
    while queue:
        cost, _, board = heappop(queue)
        if board in seen or board.kings:
            continue
        seen.add(board)
        if _choices(board, scores) is None:
            yield board
        choices = _choices(board, scores) or {}
        for move, score in choices.items():
            step = (len(choices) > 1) + (max(choices.values()) - score) / POINTS_A_PLY
            heappush(queue, (cost + step, next(order), board.play_unchecked(move)))


def sound_moves(scores: Scores) -> dict[Board, list[Move]]:
    """Back the deeper positions' scores up the tree, and keep the moves near the best."""

    @cache
    def values(board: Board) -> dict[Move, int]:
        known = {}
        for move, score in (_choices(board, scores) or {}).items():
            if replies := values(board.play_unchecked(move)):
                known[move] = -max(replies.values())
            elif len(board.legal_moves()) > 1:
                known[move] = score
        return known

    first = {Board(), *map(Board().play, Board().legal_moves())}

    def sound(board: Board) -> list[Move]:
        least = max(values(board).values()) - (SOUND_AT_FIRST if board in first else SOUND)
        return [move for move, value in values(board).items() if value >= least]

    return {board: sound(board) for board in map(Board.from_fen, scores)}
