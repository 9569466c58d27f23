"""A finished review in the library, where its game finds it by its moves, however it is opened."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from crownhead.app.storage.contents import rules_summary
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Json, Record, new_id
from crownhead.engine.analysis import Analysis, Line
from crownhead.engine.review import Review
from crownhead.engine.tactics import Story
from crownhead.notation.versions import Format
from crownhead.rules.board import Board
from crownhead.rules.game import Game

REVIEWS = Format()


def review_id(game: Game) -> str:
    return _id_of(_moves_of(game))


def review_id_of_line(start: Board, moves: Iterable[str]) -> str:
    """Like `review_id`, without the cost of building the game."""
    return _id_of(_spelled(start, moves))


async def kept_review(library: Library, game: Game) -> Review | None:
    """Return None for one that cannot be read, as a review can always be made again."""
    [record] = await library.read([review_id(game)])
    if record and record.entry.place == "shelf":
        with suppress(*DAMAGE, StopIteration):
            content = REVIEWS.upgraded(record.content, record.content["version"])
            if content["game"] == _moves_of(game):
                return _read(content, game)
    return None


async def keep_review(library: Library, review: Review) -> None:
    content = {
        "version": REVIEWS.version,
        "game": _moves_of(review.game),
        "deepened": sorted(review.deepened),
        "positions": [
            {"depth": each.depth, "lines": [_write_line(line) for line in each.lines]}
            for _, each in sorted(review.analyses.items())
        ],
    }
    id = review_id(review.game)
    [record] = await library.read([id])
    text = json.dumps(content, separators=(",", ":"))
    record = record or Record.new("review", id)
    library.keep(record.edited(new_id(), text, summary=_summary(review), place="shelf"))


def _summary(review: Review) -> Json:
    """List the mistakes that had a remedy, for app/puzzles/mistakes.py."""
    mistakes = []
    for ply, judgement in review.mistakes().items():
        board, best = review.nodes[ply - 1].board, judgement.best
        if best and best.result != "loss":
            moves = list(map(str, Story(board, best.pv).excerpt(1)))
            played = str(review.nodes[ply].move)
            mistakes.append({"fen": board.fen(), "mistake": played, "moves": moves})
    rules = review.game.root.board.rules
    return {**rules_summary(rules), "plies": len(review.nodes) - 1, "mistakes": mistakes}


def _id_of(moves: str) -> str:
    return f"review-{zlib.crc32(moves.encode()):08x}"


def _moves_of(game: Game) -> str:
    return _spelled(game.root.board, (str(node.move) for node in game.main_line()))


def _spelled(start: Board, moves: Iterable[str]) -> str:
    return " ".join([start.rules.name, str(start.size), start.fen(), *moves])


def _read(content: Json, game: Game) -> Review:
    review = Review(game)
    for node, position in zip(review.nodes, content["positions"], strict=True):
        lines = tuple(_read_line(node.board, line) for line in position["lines"])
        review.take(node.ply, Analysis(node.board, position["depth"], 0, 0.0, lines))
    review.deepened = set(content["deepened"])
    review.chances()  # Whatever is amiss in the scores shows here, and not while drawing.
    return review


def _write_line(line: Line) -> list[Any]:
    moves = " ".join(map(str, line.pv))
    return [moves, line.score, line.verdict, line.plies, line.within, line.out_of_reach]


def _read_line(board: Board, written: list[Any]) -> Line:
    moves, score, verdict, plies, within, out_of_reach = written
    pv = []
    for text in moves.split():
        pv.append(board.parse_move(text))
        board = board.play_unchecked(pv[-1])
    return Line(pv[0], score, tuple(pv), verdict, plies, within, out_of_reach=out_of_reach)
