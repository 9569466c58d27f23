"""The list of games that a query finds."""

from __future__ import annotations

from typing import NamedTuple

from crownhead.app.screen import View
from crownhead.notation.collection import Collection, continuations, year_of
from crownhead.notation.pdn import GameError, Record
from crownhead.notation.pdn.movetext import parse_movetext
from crownhead.rules.board import Board

PAGE = 50
SHOWN_LENGTH = 100


class Query(NamedTuple):
    player: str = ""
    event: str = ""
    year: str = ""
    result: str = ""
    faulty: bool = False
    by_position: bool = False


class Listing:
    """What the tags find and, once the collection is indexed, what the position finds."""

    def __init__(self, collection: Collection, query: Query, board: Board) -> None:
        self.collection = collection
        self.records = collection.search(query.player, query.event, query.year, query.result)
        if query.faulty:
            self.records = [each for each in self.records if each.number in collection.errors]
        self.plies: dict[int, int] = {}
        """By game number, where the position stands in the game."""
        self.moves: list[View] | None = None
        if collection.indexed < len(collection.records):
            self.records = [] if query.by_position else self.records
            return
        matching = set(self.records)
        found = [each for each in collection.occurrences(board) if each.record in matching]
        self.moves = [
            {"text": str(move), "games": results.total(), "results": results}
            for move, results in continuations(found)
        ]
        if query.by_position:
            self.records = [each.record for each in found]
            self.plies = {each.record.number: each.ply for each in found}

    def view(self, page: int) -> View:
        pages = -(-len(self.records) // PAGE)
        page = max(0, min(page, pages - 1))
        first = page * PAGE
        return {
            "found": len(self.records),
            "page": page,
            "pages": pages,
            "rows": [self._row(record) for record in self.records[first : first + PAGE]],
            "continuations": self.moves,
        }

    def _row(self, record: Record) -> View:
        names = "Black", "White", "Event", "Result"
        return {
            **{name.lower(): record.tags.get(name, "")[:SHOWN_LENGTH] for name in names},
            "number": record.number,
            "year": year_of(record),
            "solvable": is_solvable(record),
            "problem": is_solvable(record) and not parse_movetext(record.movetext).steps,
            "error": error_view(self.collection.errors.get(record.number)),
        }


def is_solvable(record: Record) -> bool:
    return bool(record.tags.get("FEN"))


def error_view(error: GameError | None) -> View | None:
    if not error:
        return None
    return {"code": error.code, "values": error.values, "game": error.game, "move": error.move}
