"""Grows the opening book from the ballots, always where sound play is likeliest to go next.

This is drop-out expansion: the deeper searches' scores are backed up the tree, and a line is
followed less far the more it gives up.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from heapq import heappop, heappush
from itertools import count, islice
from pathlib import Path

from crownhead import Board, Engine, Move
from crownhead.engine.book import FILE_NAME, pack
from crownhead.lab.players import packaged_data
from crownhead.lab.workers import in_processes
from crownhead.rules.ballots import ballots

CANDIDATES = 3
SOUND, SOUND_AT_FIRST = 4, 14
"""How far below the best a book move may score. Each side's first move may be freer."""
POINTS_A_PLY = 3
"""A line that gives up this much is followed one ply less far."""
ROUND = 500
"""The positions that are searched before the scores are backed up again."""

Scores = dict[Board, dict[Move, int]]
"""Those of each position's best moves."""


def grow_book(
    folder: Path, positions: int, nodes: int, processes: int | None = None
) -> Iterator[int]:
    """Search positions until `folder` has this many, yielding the count, then write the book."""
    folder.mkdir(parents=True, exist_ok=True)
    journal = folder / "book.jsonl"
    journal.touch()
    scores = dict(map(_entry, journal.read_text().splitlines()))
    search = partial(_search, Engine(loader=packaged_data, book=False), nodes)
    while len(scores) < positions:
        boards = islice(_frontier(scores), min(ROUND, positions - len(scores)))
        lines = list(in_processes(search, boards, processes))
        with journal.open("a") as file:
            file.writelines(lines)
        scores.update(map(_entry, lines))
        yield len(scores)
    (folder / FILE_NAME).write_bytes(pack(sound_moves(scores)))


def _search(engine: Engine, nodes: int, board: Board) -> str:
    """Return a line for the journal, the same whichever process has the job."""
    engine.clear()
    lines = engine.analyse(board, nodes=nodes, lines=CANDIDATES).lines
    return json.dumps([board.fen(), {str(line.move): line.score for line in lines}]) + "\n"


def _entry(line: str) -> tuple[Board, dict[Move, int]]:
    fen, scores = json.loads(line)
    board = Board.from_fen(fen)
    return board, {board.parse_move(move): score for move, score in scores.items()}


def _backed_up(scores: Scores) -> Callable[[Board], dict[Move, int]]:
    """Return what gives a position's moves the values that the book's deepest searches do."""

    @cache
    def values(board: Board) -> dict[Move, int]:
        known = dict(scores.get(board, {}))
        for move in board.legal_moves() if _is_forced(board) else list(known):
            if not board.kings and (replies := values(board.play_unchecked(move))):
                known[move] = -max(replies.values())
        return known

    return values


def _is_forced(board: Board) -> bool:
    return len(board.legal_moves()) <= 1


def _frontier(scores: Scores) -> Iterator[Board]:
    """Yield the positions that are yet to be searched, the most deserving first."""
    openings = [
        ballot.moves[:plies] for plies in range(4) for ballot in ballots() if ballot.accepted
    ]
    values, order, seen = _backed_up(scores), count(), set()
    queue = [(0.0, next(order), reduce(Board.play, moves, Board())) for moves in openings]
    while queue:
        cost, _, board = heappop(queue)
        if board in seen or board.kings:
            continue
        seen.add(board)
        if _is_forced(board):
            for move in board.legal_moves():
                heappush(queue, (cost, next(order), board.play_unchecked(move)))
        elif known := values(board):
            for move, value in known.items():
                step = 1 + (max(known.values()) - value) / POINTS_A_PLY
                heappush(queue, (cost + step, next(order), board.play_unchecked(move)))
        else:
            yield board


def sound_moves(scores: Scores) -> dict[Board, list[Move]]:
    """Keep the moves whose backed-up values are near the best."""
    values = _backed_up(scores)
    first = {Board(), *map(Board().play, Board().legal_moves())}

    def sound(board: Board) -> list[Move]:
        least = max(values(board).values()) - (SOUND_AT_FIRST if board in first else SOUND)
        return [move for move, value in values(board).items() if value >= least]

    return {board: sound(board) for board in scores}
